// Which rows and columns of two copies of a table are the same ones. Diff and merge share it.
import { align, byPosition, type Keys, type Pairs } from "../merging/align.ts";
import type { Cell } from "./form.ts";
import type { Row, Table } from "./table.ts";

/** What a row holds besides its cells is compared under these names, as if it were a column. */
export const LABEL = "(row label)";
export const SURPLUS = "(past the last column)";

const FNV_PRIME = 0x01000193;

export interface Column {
  /** The same in every copy: its name in lower case, with a count where the name repeats. */
  readonly key: string;
  readonly name: string;
  cell(row: Row): Cell;
}

export function columnsOf(table: Table): Column[] {
  const counts = new Map<string, number>();
  return table.columns.map((name, at) => {
    const count = counts.get(name.toLowerCase()) ?? 0;
    counts.set(name.toLowerCase(), count + 1);
    return { key: `${count} ${name.toLowerCase()}`, name, cell: (row) => table.cell(row, at) };
  });
}

/** Aurora ignores a row's label, so there it is mere layout. */
export function marginsOf({ columns, dialect }: Table): Column[] {
  const surplus = (row: Row): Cell =>
    row.written.length > columns.length ? row.written.slice(columns.length).filter(Boolean).join(" ") || null : null;
  const label: Column = { key: LABEL, name: LABEL, cell: (row) => row.label };
  return [...(dialect === "infinity" ? [label] : []), { key: SURPLUS, name: SURPLUS, cell: surplus }];
}

export function hasRepeatedLabels(table: Table): boolean {
  return table.rows.some((row) => table.findRow(row.label) !== row);
}

/** Whether the labels only count along, and so say nothing that a row's position does not. */
export function isNumbered({ rows }: Table): boolean {
  return rows.length > 0 && rows.every(({ label, index }) => label === String(index));
}

/** Aurora's `****` rows, which hold a number for later. */
export function isPadding(table: Table, row: Row): boolean {
  return table.dialect === "aurora" && row.written.every((cell) => cell === null);
}

/** A row in a word: its label, or in Aurora the cell that names it. */
export function titleOf(table: Table, row: Row): string {
  if (table.dialect === "infinity") return row.label;
  return table.cell(row, table.columnIndex("label") ?? 0) ?? row.written.find(Boolean) ?? "";
}

/** The columns that both copies have. */
export function sharedColumns(before: Table, after: Table): (readonly [Column, Column])[] {
  const earlier = new Map(columnsOf(before).map((column) => [column.key, column]));
  return columnsOf(after).flatMap((column) => {
    const old = earlier.get(column.key);
    return old ? [[old, column] as const] : [];
  });
}

/** Follows rows by their content. Padding that has only slid along counts as not having moved. */
export function followRows(before: Table, after: Table): Pairs {
  const shared = sharedColumns(before, after);
  const contents = (table: Table, side: 0 | 1): number[] =>
    table.rows.map((row) => shared.reduce((hash, pair) => hashed(hash, pair[side].cell(row) ?? ""), 0));
  const titles = (table: Table): string[] => table.rows.map((row) => titleOf(table, row));
  const content = { before: contents(before, 0), after: contents(after, 1) };
  const name = { before: titles(before), after: titles(after) };
  if (isEditedInPlace(content, name)) return byPosition(before.rows.length, after.rows.length);
  const pairs = align(content, name);
  const hasMoved = after.rows.some((row, at) => (pairs[at] ?? at) !== at && !isPadding(after, row));
  return hasMoved ? pairs : byPosition(before.rows.length, after.rows.length);
}

/** The usual case, and far cheaper than aligning: each row that changed has kept a name that no other row has. */
function isEditedInPlace(content: Keys, { before, after }: Keys): boolean {
  const isEdited = (at: number): boolean => at < before.length && content.before[at] !== content.after[at];
  const edited = new Set(after.filter((_, at) => isEdited(at)));
  return (
    after.every((name, at) => !isEdited(at) || name === before[at]) &&
    [before, after].every((names) => names.filter((name) => edited.has(name)).length === edited.size)
  );
}

/** FNV-1a's step. A number for each row saves a copy of the table, and paired rows are compared cell by cell anyway. */
function hashed(start: number, text: string): number {
  let hash = Math.imul(start ^ 0xffff, FNV_PRIME);
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
  return hash;
}
