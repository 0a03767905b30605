// 2DA V2.0. A row's number is its position: the label at its start is ignored (BioWare, nwn.wiki).
import { damaged } from "../../core/errors.ts";
import type { TableOutline } from "../../core/layer.ts";
import { withinLimit } from "../../core/limits.ts";
import { outlineOf } from "../../core/tables/outline.ts";
import { type Irregularity, type Row, Table } from "../../core/tables/table.ts";
import { isBlank, refuseLateSignature, refuseOtherSeparator, tableLines, words } from "../../core/tables/text.ts";
import { WESTERN } from "../../core/text.ts";

export const EMPTY_CELL = "****";
const SPACE = 32;
const STAR = 42;
const SEPARATORS = Uint8Array.from({ length: SPACE + 1 }, (_, code) => Number(isBlank(String.fromCharCode(code))));

export function parseAuroraTable(bytes: Uint8Array, encoding: string = WESTERN): Table {
  const irregularities: Irregularity[] = [];
  const { body, firstLine, ...head } = splitTable(bytes, encoding, irregularities);
  const rows = body.map((text, index) => parseRow(text, index, firstLine + index, irregularities));
  return new Table({ dialect: "aurora", ...head, rows, irregularities });
}

/** A padded table has megabytes of rows that nothing points at. */
export function parseAuroraOutline(bytes: Uint8Array, encoding: string): TableOutline {
  const { columns, body, firstLine } = splitTable(bytes, encoding, []);
  return outlineOf(columns, body.length, (index) => parseRow(body[index] ?? "", index, firstLine + index, []));
}

interface SplitTable extends Pick<Table, "default" | "columns" | "headerLine"> {
  /** A line for each row. */
  readonly body: readonly string[];
  readonly firstLine: number;
}

function splitTable(bytes: Uint8Array, encoding: string, irregularities: Irregularity[]): SplitTable {
  const lines = tableLines(bytes, encoding, irregularities);
  readSignature(lines, irregularities);
  const nextFilled = (from: number): number => lines.findIndex((text, at) => at >= from && !isBlank(text));

  let header = nextFilled(1);
  const defaultLine = /^\s*DEFAULT:(.*)/is.exec(lines[header] ?? "");
  if (defaultLine) header = nextFilled(header + 1);
  if (header < 0) throw damaged("The table is cut short: it has no line of column names.", { line: lines.length });
  const columns = tokens(lines[header] ?? "");
  refuseOtherSeparator(columns, header + 1);

  const first = nextFilled(header + 1);
  const body = first < 0 ? [] : lines.slice(first, lines.findLastIndex((text) => !isBlank(text)) + 1);
  withinLimit("tableCells", body.length * columns.length);
  const defaultValue = cellOf(tokens(defaultLine?.[1] ?? "")[0]);
  return { default: defaultValue, columns, headerLine: header + 1, body, firstLine: first + 1 };
}

function parseRow(text: string, index: number, line: number, irregularities: Irregularity[]): Row {
  const written = text.includes('"') ? quotedCells(text, line, irregularities) : plainCells(text);
  if (written.length > 0) return { index, label: written.shift() ?? EMPTY_CELL, line, written };
  irregularities.push({ kind: "blank-line", line });
  return { index, label: "", line, written };
}

function quotedCells(text: string, line: number, irregularities: Irregularity[]): (string | null)[] {
  if (text.split('"').length % 2 === 0) irregularities.push({ kind: "unclosed-quote", line });
  return tokens(text).map(cellOf);
}

function readSignature(lines: readonly string[], irregularities: Irregularity[]): void {
  const signature = words(lines[0] ?? "").join(" ");
  if (signature === "2DA V2.0") return;
  refuseLateSignature(lines);
  if (signature.toUpperCase() === "2DA V2.0") irregularities.push({ kind: "odd-signature", line: 1 });
  else {
    if (/^"?2DA[\s,;"]+V2/i.test(signature)) refuseOtherSeparator([signature], 1);
    throw damaged('This is not a Neverwinter Nights table: its first line must be "2DA V2.0".', {
      line: 1,
      remedy: /^2DA V1/i.test(signature)
        ? "It is from the Infinity Engine."
        : "Add that line, and a blank one after it.",
    });
  }
}

/** Quotes group words and are dropped. There is no escape, and an unclosed one runs to the end of the line. */
function tokens(line: string): string[] {
  if (!line.includes('"')) return words(line);
  return (line.match(/(?:[^ \t\r"]+|"[^"]*"?)+/g) ?? []).map((token) => token.replace(/["\r]/g, ""));
}

/** `words(line).map(cellOf)`, by hand: most of a big table is padding and empty cells, and this makes no string of them. */
function plainCells(line: string): (string | null)[] {
  const cells: (string | null)[] = [];
  for (let at = 0; at < line.length; at++) {
    if (isSeparator(line.charCodeAt(at))) continue;
    const start = at;
    let stars = 0;
    for (; at < line.length && !isSeparator(line.charCodeAt(at)); at++) if (line.charCodeAt(at) === STAR) stars++;
    cells.push(stars === EMPTY_CELL.length && stars === at - start ? null : line.slice(start, at));
  }
  return cells;
}

function isSeparator(code: number): boolean {
  return code <= SPACE && SEPARATORS[code] === 1;
}

function cellOf(token: string | null | undefined): string | null {
  return !token || token === EMPTY_CELL ? null : token;
}
