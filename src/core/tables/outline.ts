import type { TableOutline } from "../layer.ts";
import type { Row, Table } from "./table.ts";

/** Padding: a row with nothing in it, or with only a label such as `USER` or `RESERVED` to hold its place. */
export function isBlankRow(table: Table, row: Row): boolean {
  const filled = row.written.flatMap((cell, at) => (cell === null ? [] : [table.columns[at] ?? ""]));
  if (filled.length === 0) return true;
  const isPadding = /reserved|padding|deleted|unused|^user$/i.test(row.written.find((cell) => cell !== null) ?? "");
  return filled.length === 1 && table.columns.length > 2 && /^label$/i.test(filled[0] ?? "") && isPadding;
}

export function outlineOf(table: Table): TableOutline {
  const blank = table.rows.filter((row) => isBlankRow(table, row));
  return { columns: table.columns, rowCount: table.rows.length, blankRows: new Set(blank.map(({ index }) => index)) };
}
