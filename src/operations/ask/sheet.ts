import type { Source } from "../../core/layer.ts";
import type { TableDiff } from "../../core/tables/diff.ts";
import type { Workspace } from "../../core/workspace.ts";
import { diffHidden } from "../files/diff-paths.ts";

export interface SheetRow {
  readonly label: string;
  readonly line: number;
  readonly cells: readonly (string | null)[];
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
  /** `diff` is null for the same table, and a sentence where the two cannot be compared. */
  readonly hides: { readonly layer: string; readonly diff: TableDiff | string | null } | null;
}

export function sheet(workspace: Workspace, name: string): Sheet {
  const resource = workspace.resolve(name, ["2da"]);
  const table = workspace.tableOf(resource);
  const hides = hiddenBy(workspace, resource.name);
  const diff = typeof hides?.diff === "object" ? hides.diff : null;
  const added = new Set(diff?.addedRows.map(({ row }) => row));
  const was = new Map<number, Record<number, string>>();
  for (const { row, column, before } of diff?.cells ?? [])
    was.set(row, { ...was.get(row), [table.columnIndex(column) ?? -1]: before ?? "****" });
  const rows = table.rows.map((row): SheetRow => {
    const marks = added.has(row.index) ? { isNew: true as const } : was.has(row.index) && { was: was.get(row.index) };
    return { label: row.label, line: row.line, cells: table.cells(row), ...marks };
  });
  return { source: workspace.source(resource), columns: table.columns, rows, hides };
}

function hiddenBy(workspace: Workspace, name: string): Sheet["hides"] {
  const [next] = diffHidden(workspace, name);
  if (!next) return null;
  const { layer, difference, problem } = next;
  const diff = difference === null || difference.kind === "table" ? difference : "It cannot be read as a table.";
  const isAbsent = workspace.copies(name)[1]?.size() === null;
  return { layer, diff: isAbsent ? "That archive is absent, so the two cannot be compared." : (problem ?? diff) };
}
