import { type TableForm, unfitCell } from "../../core/tables/form.ts";
import { EMPTY_CELL, parseAuroraTable } from "./table.ts";

/** 2DA V2.0 quotes a cell that holds blanks, and has no escape (BioWare). */
export const AURORA_TABLE: TableForm = {
  dialect: "aurora",
  signature: "2DA V2.0",
  token: /(?:[^ \t\r"]+|"[^"]*"?)+/g,
  parse: parseAuroraTable,
  spell,
  blank: () => EMPTY_CELL,
  defaultLine: (value) => (value ? `DEFAULT: ${spell(value)}` : ""),
  unwrap: (plain) => ({ plain, wrap: (bytes) => bytes }),
};

function spell(value: string): string {
  if (/["\r\n\0]/.test(value)) throw unfitCell(value, "a 2DA has no way to write a quote mark or a line break");
  return value === "" ? EMPTY_CELL : /[ \t]/.test(value) ? `"${value}"` : value;
}
