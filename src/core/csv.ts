// CSV for spreadsheets, both ways.
import Papa from "papaparse";
import { damaged } from "./errors.ts";
import { withinLimit } from "./limits.ts";
import { decodeFile } from "./text.ts";

export interface CsvRow {
  /** From 1. */
  readonly line: number;
  /** Trimmed, and without the empty cells at its end. */
  readonly cells: readonly string[];
}

export interface Csv {
  /** Titles and the like. */
  readonly above: readonly CsvRow[];
  readonly header: CsvRow;
  /** Empty rows are left out. */
  readonly rows: readonly CsvRow[];
  readonly separator: string;
}

/** How to know the header among the first rows. */
export interface CsvHeader {
  matches(cells: readonly string[], next: readonly CsvRow[]): boolean;
  /** Completes "No header was found: …", such as `it should start with "Faction"`. */
  readonly expected: string;
}

const SEPARATORS = [",", ";", "\t", "|"];
const ROWS_SEARCHED = 50;
const NUMBER = /^-(\d+\.?\d*|\.\d+)$/;

/** Whether a spreadsheet would run it or reading would trim it. Leading apostrophes count too, or they would be lost. */
function needsApostrophe(cell: string): boolean {
  return /^'*[=+\-@\s]|\s$/.test(cell) && !NUMBER.test(cell);
}

/** An apostrophe keeps `=1+1` text. The byte-order mark, where there are accents, tells Excel that it is UTF-8. */
export function writeCsv(rows: readonly (readonly (string | number)[])[]): string {
  const safe = rows.map((row) => row.map(String).map((cell) => (needsApostrophe(cell) ? `'${cell}` : cell)));
  // Other separators are quoted too, or a spreadsheet that splits at them could find a formula inside a cell.
  const text = `${Papa.unparse(safe, { newline: "\r\n", quotes: (cell: string) => /[;\t|]/.test(cell) })}\r\n`;
  return /[^\0-\x7f]/.test(text) ? `\ufeff${text}` : text;
}

/** Reads a CSV as spreadsheets save it. Its separator is the one that shows the widest header. */
export function readCsv(bytes: Uint8Array, wanted: CsvHeader): Csv {
  const text = csvText(bytes);
  const [best] = SEPARATORS.flatMap((separator) => {
    const first = rowsOf(text, separator, ROWS_SEARCHED);
    const at = first.findIndex(({ cells }, each) => wanted.matches(cells, first.slice(each + 1)));
    const header = first[at];
    return header ? [{ separator, at, header }] : [];
  }).sort((a, b) => b.header.cells.length - a.header.cells.length || a.at - b.at);
  if (!best) throw damaged(`No header was found: ${wanted.expected}.`, { remedy: "Add it, or mend it." });
  const { separator, at, header } = best;
  const rows = rowsOf(text, separator);
  return { above: rows.slice(0, at), header, rows: rows.slice(at + 1), separator };
}

function csvText(bytes: Uint8Array): string {
  withinLimit("tableBytes", bytes.length);
  const text = decodeFile(bytes, "utf-8").replace(/\r\n?/g, "\n");
  if (text.trim() === "") throw damaged("The file is empty.");
  const bad = text.search(/[\ufffd\0]/);
  if (bad < 0) return text;
  throw damaged("This is not UTF-8 text.", {
    line: text.slice(0, bad).split("\n").length,
    remedy: 'In your spreadsheet, save it as "CSV UTF-8".',
  });
}

/** With `preview`, only that many rows are read, and leniently, since the separator may be the wrong one. */
function rowsOf(text: string, delimiter: string, preview = 0): CsvRow[] {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n", preview });
  withinLimit("tableRows", data.length);
  const rows: CsvRow[] = [];
  let line = 1;
  for (const [at, written] of data.entries()) {
    if (preview === 0 && errors[0]?.row === at)
      throw damaged("A quote mark is not closed, or stands in the middle of a cell.", { line, remedy: "Mend it." });
    const cells = written.map((cell) =>
      cell[0] === "'" && needsApostrophe(cell.slice(1)) ? cell.slice(1) : cell.trim(),
    );
    while (cells.at(-1) === "") cells.pop();
    if (cells.length > 0) rows.push({ line, cells });
    line += written.join("").split("\n").length;
  }
  return rows;
}
