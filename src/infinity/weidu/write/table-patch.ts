import { columnsOf, hasRepeatedLabels } from "../../../core/tables/match.ts";
import type { Row, Table } from "../../../core/tables/table.ts";
import { isReadByPosition } from "../../formats/row-order.ts";
import { notPatchable, type Patch } from "./patch.ts";
import { quoted } from "./quote.ts";

/**
 * The patch that turns one copy of a table into another. It finds columns by name, and rows as the engine does, so it
 * also fits a copy that other mods have lengthened, widened or realigned.
 */
export function tablePatch(resource: string, before: Table, after: Table, { byPosition = false } = {}): Patch {
  const isByPosition =
    byPosition || isReadByPosition(resource) || hasRepeatedLabels(before) || hasRepeatedLabels(after);
  const oldRowOf = (row: Row): Row | undefined => (isByPosition ? before.rows[row.index] : before.findRow(row.label));
  const kept = after.rows.flatMap((row) => oldRowOf(row) ?? []);
  refuseRearranging(resource, before, after, kept);

  const rowArguments = ({ index, label }: Row): string =>
    `${isByPosition ? `INT_VAR position = ${index} ` : ""}STR_VAR row = ${quoted(label)}`;
  const setCell = (old: Row, column: string | undefined, value: string): string =>
    `LPF modscry_set_cell ${rowArguments(old)}${column ? ` column = ${quoted(column)}` : ""} value = ${quoted(value)} END`;

  const cells = after.rows.flatMap((row) => {
    const old = oldRowOf(row);
    if (!old) return [];
    const surplus = (each: Row): string => each.written.slice(after.columns.length).join(" ");
    if (surplus(old) !== surplus(row)) throw notPatchable(resource, `row ${row.label} differs past the last column`);
    const changed = after.columns.flatMap((column, at) => {
      const value = after.cell(row, at) ?? "";
      if (value === (old.written[at] ?? after.default)) return [];
      if (after.columnIndex(column) !== at) throw notPatchable(resource, `two columns are named ${column}`);
      if (after.default === "" && (value === "" || old.written.length < after.columns.length))
        throw notPatchable(resource, `row ${row.label} is short, and the table has no default value to fill it with`);
      return setCell(old, column, value);
    });
    return row.label === old.label ? changed : [...changed, setCell(old, undefined, row.label)];
  });

  const addRow = (row: Row): string => {
    const next = after.rows.find((later) => later.index > row.index && oldRowOf(later));
    const place = next ? ` before = ${quoted(next.label)}` : "";
    const values = quoted(row.written.join(" "));
    return `LPF modscry_add_row ${isByPosition ? "INT_VAR may_repeat = 1 " : ""}STR_VAR row = ${quoted(row.label)} values = ${values}${place} END`;
  };

  const staying = new Set(kept);
  const lines = [
    ...(after.default === before.default
      ? []
      : [`LPF modscry_set_default STR_VAR value = ${quoted(after.default ?? "")} END`]),
    ...after.columns
      .slice(before.columns.length)
      .map((column) => `LPF modscry_add_column STR_VAR column = ${quoted(column)} END`),
    ...cells,
    ...before.rows
      .filter((row) => !staying.has(row))
      .reverse()
      .map((row) => `LPF modscry_remove_row ${rowArguments(row)} END`),
    ...after.rows.filter((row) => !oldRowOf(row)).map(addRow),
  ];
  return { resource, lines };
}

/** Other mods find cells by counting, so these changes would break them. */
function refuseRearranging(resource: string, before: Table, after: Table, kept: readonly Row[]): void {
  const columns = columnsOf(after);
  const lost = columnsOf(before).find(({ key }, at) => key !== columns[at]?.key);
  if (lost) throw notPatchable(resource, `column ${lost.name} is moved, renamed or removed`);
  const repeated = after.columns.find((name, at) => at >= before.columns.length && after.columnIndex(name) !== at);
  if (repeated) throw notPatchable(resource, `two columns are named ${repeated}`);
  const moved = kept.find((row, at) => row.index < (kept[at - 1]?.index ?? 0));
  if (moved) throw notPatchable(resource, `row ${moved.label} is moved`);
}
