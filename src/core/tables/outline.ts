import type { TableOutline } from "../layer.ts";
import type { Row, Table } from "./table.ts";

/** Padding: a row with nothing in it, or with only a label such as `USER` or `RESERVED` to hold its place. */
export function isBlankRow(table: Pick<Table, "columns">, row: Row): boolean {
  const first = row.written.findIndex((cell) => cell !== null);
  if (first < 0) return true;
  if (row.written.findLastIndex((cell) => cell !== null) !== first) return false;
  const isPadding = /reserved|padding|deleted|unused|^user$/i.test(row.written[first] ?? "");
  return isPadding && table.columns.length > 2 && /^label$/i.test(table.columns[first] ?? "");
}

/** `rowAt` is asked only for the rows that are wanted. */
export function outlineOf(
  columns: readonly string[],
  rowCount: number,
  rowAt: (position: number) => Row,
): TableOutline {
  return { columns, rowCount, isBlank: (row) => row >= 0 && row < rowCount && isBlankRow({ columns }, rowAt(row)) };
}
