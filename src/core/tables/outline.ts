import type { TableOutline } from "../layer.ts";
import type { Row, Table } from "./table.ts";

/** Padding: a row with nothing in it, or with only a label such as `USER` or `RESERVED` to hold its place. */
export function isBlankRow(table: Table, row: Row): boolean {
  const first = row.written.findIndex((cell) => cell !== null);
  if (first < 0) return true;
  if (row.written.findLastIndex((cell) => cell !== null) !== first) return false;
  const isPadding = /reserved|padding|deleted|unused|^user$/i.test(row.written[first] ?? "");
  return isPadding && table.columns.length > 2 && /^label$/i.test(table.columns[first] ?? "");
}

export function outlineOf(table: Table): TableOutline {
  const blank = table.rows.filter((row) => isBlankRow(table, row));
  return { columns: table.columns, rowCount: table.rows.length, blankRows: new Set(blank.map(({ index }) => index)) };
}
