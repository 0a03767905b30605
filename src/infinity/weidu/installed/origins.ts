// Follows each cell or field of today's file back through its versions, to the one that first had its value.
import { byPosition } from "../../../core/merging/align.ts";
import { extensionOf } from "../../../core/paths.ts";
import { binaryRecord } from "../../../core/schema/binary-format.ts";
import type { FileLayouts } from "../../../core/schema/binary-layout.ts";
import { matchItems } from "../../../core/schema/diff-items.ts";
import { fieldsByLabel, fieldText, sameField } from "../../../core/schema/diff-values.ts";
import { ownEntry, type Schema } from "../../../core/schema/schema.ts";
import { describePath, type Field, type FieldPath, fieldIn, type Struct } from "../../../core/schema/tree.ts";
import { columnsOf, followRows, hasRepeatedLabels } from "../../../core/tables/match.ts";
import type { Table } from "../../../core/tables/table.ts";
import { WESTERN } from "../../../core/text.ts";
import { isReadByPosition } from "../../formats/row-order.ts";
import { parseInfinityTable } from "../../formats/table.ts";
import { layoutsOf } from "../../schemas/records.ts";

/** A value, in a file of any kind. Its key is the same for the same cell or field only within one version. */
export interface Leaf {
  readonly key: string;
  readonly value: string;
}

/** How two versions of one kind of file compare. */
export interface Kind<Parsed> {
  parse(bytes: Uint8Array): Parsed;
  leaves(version: Parsed): Leaf[];
  /** For each value of `after` that `before` had already, its key there. */
  kept(before: Parsed, after: Parsed): Map<string, string>;
  /** The rows, or the items of lists, that `after` no longer has. */
  removed(before: Parsed, after: Parsed): string[];
}

export const cellKey = (row: number, column: number): string => `${row} ${column}`;

/** Undefined for a file that has neither cells nor fields. */
export function kindOf(name: string, encoding: string | undefined): Kind<unknown> | undefined {
  const layouts = layoutsOf(name);
  return layouts ? recordKind(layouts) : extensionOf(name) === "2da" ? tableKind(name, encoding) : undefined;
}

export function tableKind(name: string, encoding = WESTERN): Kind<Table> {
  const isByPosition = isReadByPosition(name);
  const oldRowsOf = (before: Table, after: Table): readonly (number | undefined)[] => {
    const isSameShape = after.rows.every((row, at) => row.label === (before.rows[at] ?? row).label);
    if (isSameShape && after.rows.length >= before.rows.length)
      return byPosition(before.rows.length, after.rows.length);
    return isByPosition || hasRepeatedLabels(before) || hasRepeatedLabels(after)
      ? followRows(before, after)
      : after.rows.map(({ label }) => before.findRow(label)?.index);
  };
  return {
    parse: (bytes) => parseInfinityTable(bytes, encoding),
    leaves: (table) =>
      table.rows.flatMap(({ index, written }) =>
        written
          .slice(0, table.columns.length)
          .map((value, column) => ({ key: cellKey(index, column), value: value ?? "" })),
      ),
    kept(before, after) {
      const rows = oldRowsOf(before, after);
      const positions = new Map(columnsOf(before).map(({ key }, at) => [key, at]));
      const columns = columnsOf(after).map(({ key }) => positions.get(key));
      const kept = new Map<string, string>();
      for (const [row, oldRow] of rows.entries())
        for (const [column, oldColumn] of oldRow === undefined ? [] : columns.entries())
          if (oldColumn !== undefined && before.cell(oldRow, oldColumn) === after.cell(row, column))
            kept.set(cellKey(row, column), cellKey(oldRow ?? 0, oldColumn));
      return kept;
    },
    removed(before, after) {
      const left = new Set(oldRowsOf(before, after));
      return before.rows.filter(({ index }) => !left.has(index)).map(({ label }) => `row ${label}`);
    },
  };
}

export interface RecordVersion {
  readonly root: Struct;
  readonly schema: Schema;
}

function leavesIn({ fields }: Struct, path: FieldPath): Leaf[] {
  return fields.flatMap((field) => {
    const own = [...path, field.label];
    if (field.type === "list") return field.value.flatMap((item, at) => leavesIn(item, [...own, at]));
    return field.type === "struct" ? leavesIn(field.value, own) : { key: describePath(own), value: fieldText(field) };
  });
}

/** WeiDU's patches put the names around the one that they add in capitals, which changes nothing for the game. */
function isSameName(old: Field | undefined, field: Field): boolean {
  return old?.type === "resref" && field.type === "resref" && old.value.toLowerCase() === field.value.toLowerCase();
}

function removedFrom(before: Struct, after: Struct, schema: Schema | undefined, path: FieldPath): string[] {
  const fields = fieldsByLabel(after);
  return before.fields.flatMap((old) => {
    const [field, meaning] = [fields.get(old.label), schema && ownEntry(schema, old.label)];
    if (old.type !== "list" || field?.type !== "list") return [];
    const successors = new Map(matchItems(old.value, field.value, meaning).map((from, at) => [from, field.value[at]]));
    return old.value.flatMap((item, at) => {
      const [successor, place] = [successors.get(at), [...path, old.label, at]];
      if (successor) return removedFrom(item, successor, meaning?.fields, place);
      const name = fieldIn(item, meaning?.identity?.[0] ?? "");
      return `${describePath(place)}${name ? ` (${name.label} ${fieldText(name)})` : ""}`;
    });
  });
}

function keptIn(
  before: Struct,
  after: Struct,
  schema: Schema | undefined,
  paths: readonly [FieldPath, FieldPath],
): [string, string][] {
  const olds = fieldsByLabel(before);
  return after.fields.flatMap((field): [string, string][] => {
    const [old, meaning] = [olds.get(field.label), schema && ownEntry(schema, field.label)];
    const [was, is] = [
      [...paths[0], field.label],
      [...paths[1], field.label],
    ];
    if (field.type === "struct" && old?.type === "struct")
      return keptIn(old.value, field.value, meaning?.fields, [was, is]);
    if (field.type !== "list" || old?.type !== "list")
      return sameField(old, field) || isSameName(old, field) ? [[describePath(is), describePath(was)]] : [];
    return matchItems(old.value, field.value, meaning).flatMap((from, at) => {
      const [oldItem, item] = [old.value[from ?? -1], field.value[at]];
      return oldItem && item
        ? keptIn(oldItem, item, meaning?.fields, [
            [...was, from ?? 0],
            [...is, at],
          ])
        : [];
    });
  });
}

export function recordKind(layouts: FileLayouts): Kind<RecordVersion> {
  const format = binaryRecord(layouts);
  return {
    parse(bytes) {
      const tree = format.parse(bytes, WESTERN);
      return { root: tree.root, schema: format.schemaOf(tree) };
    },
    leaves: ({ root }) => leavesIn(root, []),
    kept: (before, after) => new Map(keptIn(before.root, after.root, after.schema, [[], []])),
    removed: (before, after) => removedFrom(before.root, after.root, after.schema, []),
  };
}
