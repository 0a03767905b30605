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
  /** The first cell that a spreadsheet has plainly rewritten, such as `2-Jan`. One marked as text does not count. */
  readonly rewritten?: string | undefined;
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

/** Excel's in most of its languages, LibreOffice's, and a column too narrow for its number. */
export const SPREADSHEET_ERROR = /^(#(DIV\/0!|N\/A|NV|[\p{Lu}¡¿]{3,}[!?])|Err:\d{3}|#{3,})$/u;

const MONTH = "(jan|feb|mar|mär|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])\\.?";

/** What spreadsheets make of numbers and of what they take for dates. The game reads none of it as they mean it. */
const REWRITTEN = new RegExp(
  `^(${[
    /-?\d+,\d+/.source,
    /-?\d+([.,]\d+)?E[+-]\d\d/.source,
    /-?\d{1,3}((,\d{3})+(\.\d+)?|(\.\d{3})+(\.\d{3}|,\d+)|([ '\xa0\u202f]\d{3})+)/.source,
    /\(\d[\d.]*\)|\d[\d.]*-/.source,
    /\d{1,2}[./]\d{1,2}[./]\d{2,4}|\d{4}-\d\d-\d\d/.source,
    `\\d{1,2}(-|\\. ?)${MONTH}(-\\d{2,4})?|${MONTH}[- ]\\d{2,4}`,
  ].join("|")})$`,
  "i",
);

const isRewritten = (cell: string): boolean => REWRITTEN.test(cell) || SPREADSHEET_ERROR.test(cell);

/** What they would change on sight: `003` to 3, `1-2` and `mar1` to dates, `1E5`, and numbers of over 11 digits. */
const AT_RISK = new RegExp(`^(0\\d+|\\d+[-/]\\d+|\\d+E\\d+|\\d{12,}|${MONTH}\\d{1,2})$`, "i");

/** Whether a spreadsheet would run it or reading would trim it. Leading apostrophes count too, or they would be lost. */
function needsApostrophe(cell: string, guardsNumbers = true): boolean {
  const bare = cell.replace(/^'+/, "");
  if (AT_RISK.test(bare)) return guardsNumbers || bare !== cell;
  return (/^[=+\-@\s]|\s$/.test(bare) && !NUMBER.test(cell)) || isRewritten(bare);
}

/**
 * An apostrophe keeps `=1+1` text, and with `guardsNumbers` also `003`. The byte-order mark, where there are accents,
 * tells Excel that it is UTF-8.
 */
export function writeCsv(rows: readonly (readonly (string | number)[])[], guardsNumbers = true): string {
  const safe = rows.map((row) =>
    row.map(String).map((cell) => (needsApostrophe(cell, guardsNumbers) ? `'${cell}` : cell)),
  );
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
  if (!best) throw damaged(`No header was found: ${wanted.expected}.`, { remedy: "Add it, or fix it." });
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
      throw damaged("A quote mark is not closed, or stands in the middle of a cell.", { line, remedy: "Fix it." });
    const cells = written.map((cell) =>
      cell[0] === "'" && needsApostrophe(cell.slice(1)) ? cell.slice(1) : cell.trim(),
    );
    while (cells.at(-1) === "") cells.pop();
    if (cells.length > 0) rows.push({ line, cells, rewritten: written.find((cell) => isRewritten(cell.trim())) });
    line += written.join("").split("\n").length;
  }
  return rows;
}
