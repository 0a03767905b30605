import { attempt, ModscryError } from "../../core/errors.ts";
import type { Resource, Source } from "../../core/layer.ts";
import { append } from "../../core/maps.ts";
import { cellOf } from "../../core/references/shown.ts";
import type { TableDiff } from "../../core/tables/diff.ts";
import type { Table } from "../../core/tables/table.ts";
import type { Workspace } from "../../core/workspace.ts";
import { diffLeniently } from "../files/diff.ts";
import { namedBytes } from "../files/file-kind.ts";
import { indexOf } from "../references/rules.ts";
import { copyIn } from "./copy.ts";
import { shownLink } from "./record/shown-link.ts";

export interface SheetRow {
  /** From 0. */
  readonly position: number;
  readonly label: string;
  readonly line: number;
  /** The number that the game knows it by, where the label says another. */
  readonly number?: number;
  readonly cells: readonly (string | null)[];
  /** The columns whose cells name something that does not exist. */
  readonly missing?: readonly number[];
  /** The hidden copy lacks the row. */
  readonly isNew?: true;
  /** By column, the hidden copy's cells where they differ. */
  readonly was?: Readonly<Record<number, string>>;
}

/** A table for a grid, with what it changes in the copy that it hides. */
export interface Sheet {
  readonly source: Source;
  readonly columns: readonly string[];
  readonly rows: readonly SheetRow[];
  /** The copy that the engine loads instead, if any. */
  readonly hiddenBy: Source | null;
  /** `diff` is null for the same table, and a sentence where the two cannot be compared. */
  readonly hides: { readonly source: Source; readonly diff: TableDiff | string | null } | null;
}

export function sheet(workspace: Workspace, name: string, file?: string): Sheet {
  const winner = workspace.resolve(name, ["2da"]);
  const resource = copyIn(workspace, winner, file);
  const table = workspace.tableOf(resource);
  const hides = nextCopy(workspace, resource);
  const diff = typeof hides?.diff === "object" ? hides.diff : null;
  const added = new Set(diff?.addedRows.map(({ row }) => row));
  const was = new Map<number, Record<number, string>>();
  for (const { row, column, before } of diff?.cells ?? [])
    was.set(row, { ...was.get(row), [table.columnIndex(column) ?? -1]: before ?? "****" });
  const missing = missingCells(workspace, resource, table);
  const rows = table.rows.map((row): SheetRow => {
    const marks = added.has(row.index) ? { isNew: true as const } : was.has(row.index) && { was: was.get(row.index) };
    const number = table.dialect === "aurora" && Number(row.label) !== row.index && { number: row.index };
    const lost = missing.has(row.index) && { missing: missing.get(row.index) };
    return {
      ...lost,
      position: row.index,
      label: row.label,
      line: row.line,
      cells: table.cells(row),
      ...marks,
      ...number,
    };
  });
  const hiddenBy = resource === winner ? null : workspace.source(winner);
  return { source: workspace.source(resource), columns: table.columns, rows, hiddenBy, hides };
}

function missingCells(workspace: Workspace, resource: Resource, table: Table): Map<number, number[]> {
  const missing = new Map<number, number[]>();
  for (const link of indexOf(workspace).linksOf(resource)) {
    const cell = cellOf(link);
    if (cell && shownLink(workspace, link)?.state === "missing")
      append(missing, cell.row, table.columnIndex(cell.column) ?? -1);
  }
  return missing;
}

/** Only the next one down is compared: a stack of haks may hold a dozen. */
function nextCopy(workspace: Workspace, resource: Resource): Sheet["hides"] {
  const copies = workspace.copies(resource.name);
  const next = copies[copies.indexOf(resource) + 1];
  if (!next) return null;
  const source = workspace.source(next);
  if (next.size() === null) return { source, diff: "That archive is absent, so the two cannot be compared." };
  const rules = { game: workspace.game.id, encoding: workspace.encoding };
  const diff = attempt(() => diffLeniently(namedBytes(next), namedBytes(resource), rules));
  if (diff instanceof ModscryError) return { source, diff: diff.message };
  return { source, diff: diff === null || diff.kind === "table" ? diff : "It cannot be read as a table." };
}
