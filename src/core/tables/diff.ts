import { type Pairs, unpaired } from "../merging/align.ts";
import type { Cell } from "./form.ts";
import { type Column, columnsOf, followRows, hasRepeatedLabels, isPadding, marginsOf, titleOf } from "./match.ts";
import type { Dialect, Row, Table } from "./table.ts";

export interface DiffRow {
  /** Position, from 0. */
  readonly row: number;
  /** Its label, or in Aurora the cell that names it. Empty for a padding row. */
  readonly title: string;
}

export interface CellChange extends DiffRow {
  readonly column: string;
  readonly before: Cell;
  readonly after: Cell;
}

/** `count` rows that began at `from` now begin at `to`. */
export interface Shift {
  readonly from: number;
  readonly to: number;
  readonly count: number;
}

export interface TableDiff {
  readonly kind: "table";
  readonly dialect: Dialect;
  readonly matchedBy: "position" | "label";
  readonly default: { readonly before: Cell; readonly after: Cell } | null;
  readonly addedColumns: readonly string[];
  readonly removedColumns: readonly string[];
  readonly renamedColumns: readonly { readonly before: string; readonly after: string }[];
  readonly columnsReordered: boolean;
  readonly addedRows: readonly (DiffRow & { readonly cells: readonly Cell[] })[];
  /** These have their old positions; all other rows have their new ones. */
  readonly removedRows: readonly (DiffRow & { readonly cells: readonly Cell[] })[];
  readonly shifts: readonly Shift[];
  /** A new column's cells are here too, where they hold something. */
  readonly cells: readonly CellChange[];
}

/** Undefined where the engine reads the same in both. Rows go by label only if `byLabel` and no label repeats. */
export function diffTables(before: Table, after: Table, byLabel: boolean): TableDiff | undefined {
  const isByLabel = byLabel && !hasRepeatedLabels(before) && !hasRepeatedLabels(after);
  const rows = isByLabel ? after.rows.map((row) => before.findRow(row.label)?.index) : followRows(before, after);
  const [oldColumns, newColumns] = [columnsOf(before), columnsOf(after)];
  const sources = pairColumns(oldColumns, newColumns);
  const columns = newColumns.map((column, at) => ({ column, old: oldColumns[sources[at] ?? -1] }));
  const oldMargins = marginsOf(before);
  const margins = marginsOf(after).map((column, at) => ({ column, old: oldMargins[at] }));
  const compared = [...columns, ...(isByLabel ? margins.slice(1) : margins)];

  // A row written into padding is a new row, and one that is blanked is gone.
  const replacesPadding = (row: Row, other: Row): boolean =>
    isPadding(after, other) && row.written.filter(Boolean).length > 1;
  const [added, removed]: [Row[], Row[]] = [
    [],
    unpaired(rows, before.rows.length).flatMap((at) => before.rows[at] ?? []),
  ];
  const cells: CellChange[] = [];
  const absent = after.dialect === "infinity" ? after.default : null;
  for (const row of after.rows) {
    const oldRow = before.rows[rows[row.index] ?? -1];
    if (!oldRow || replacesPadding(row, oldRow)) added.push(row);
    else if (replacesPadding(oldRow, row)) removed.push(oldRow);
    else
      for (const { column, old } of compared) {
        const [was, is] = [old ? old.cell(oldRow) : null, column.cell(row)];
        if (is !== (old ? was : absent))
          cells.push({ row: row.index, title: titleOf(after, row), column: column.name, before: was, after: is });
      }
  }

  const kept = sources.filter((at) => at !== undefined);
  const changes = {
    default: before.default === after.default ? null : { before: before.default, after: after.default },
    addedColumns: columns.flatMap(({ column, old }) => (old ? [] : column.name)),
    removedColumns: unpaired(sources, oldColumns.length).flatMap((at) => before.columns[at] ?? []),
    renamedColumns: columns.flatMap(({ column, old }) =>
      old && old.key !== column.key ? { before: old.name, after: column.name } : [],
    ),
    columnsReordered: kept.some((at, each) => at < (kept[each - 1] ?? 0)),
    addedRows: added.map((row) => wholeRow(after, row)),
    removedRows: removed.sort((a, b) => a.index - b.index).map((row) => wholeRow(before, row)),
    shifts: shiftsOf(rows),
    cells,
  };
  if (Object.values(changes).every((change) => (Array.isArray(change) ? change.length === 0 : !change)))
    return undefined;
  return { kind: "table", dialect: after.dialect, matchedBy: isByLabel ? "label" : "position", ...changes };
}

/** By name. A new name in the place of one that is gone is that column, renamed. */
function pairColumns(before: readonly Column[], after: readonly Column[]): Pairs {
  const positions = new Map(before.map(({ key }, at) => [key, at]));
  const byName = after.map(({ key }) => positions.get(key));
  const gone = new Set(unpaired(byName, before.length));
  return byName.map((old, at) => old ?? (gone.has(at) ? at : undefined));
}

function wholeRow(table: Table, row: Row): DiffRow & { cells: Cell[] } {
  return { row: row.index, title: titleOf(table, row), cells: table.cells(row) };
}

function shiftsOf(rows: Pairs): Shift[] {
  const shifts: { from: number; to: number; count: number }[] = [];
  for (const [to, from = to] of rows.entries()) {
    const last = shifts.at(-1);
    if (from === to) continue;
    if (last && last.from + last.count === from && last.to + last.count === to) last.count++;
    else shifts.push({ from, to, count: 1 });
  }
  return shifts;
}
