// A 2DA as CSV and back. An Aurora table is laid out as nwn_twoda does it: a header, `****` and no row numbers.
// Where that would lose something, a first column holds the labels, under the signature and the default value.
import { type Csv, type CsvRow, readCsv, writeCsv } from "../csv.ts";
import { atPlace, damaged, type ModscryError } from "../errors.ts";
import { withinLimit } from "../limits.ts";
import { encodeText, WESTERN } from "../text.ts";
import { counted, listed } from "../words.ts";
import { alignedLine, type Cell, type TableForm } from "./form.ts";
import type { Dialect, Table } from "./table.ts";

type Warn = (message: string) => void;

const CORNER = /^2DA\s+V([12])\.0(\s+UTF-8)?(?:\s+default\s+(.+))?$/i;
const UNLIKE_A_NAME = /^$|[\s,;|]/;
const SPREADSHEET_ERROR = /^#(DIV\/0!|NAME\?|VALUE!|REF!|NUM!|NULL!|N\/A)$/;
/** `1.2E+09`, `1,200`, `(1)` and `1-`. */
const REFORMATTED = /^(-?[\d.]+E[+-]\d+|-?\d{1,3}(,\d{3})+|\([\d.]+\)|[\d.]+-)$/;
const GAP = 3;

/** `isUtf8` is noted in the first cell, so that the way back gives the same bytes. */
export function tableToCsv(table: Table, form: TableForm, isUtf8: boolean, warn: Warn): string {
  const { columns, rows, dialect } = table;
  const long = rows.filter((row) => row.written.length > columns.length).map((row) => String(row.line));
  if (long.length > 0)
    warn(
      `What lies past the last column, where the game does not read, is left out: line${long.length > 1 ? "s" : ""} ${listed(long, { most: 5 })}.`,
    );
  if (dialect === "aurora" && rows.some((row) => row.label !== String(row.index)))
    warn("Some row numbers are not the rows' positions. The game ignores them, and they are left out.");

  const isPlain =
    dialect === "aurora" &&
    table.default === null &&
    !isUtf8 &&
    columns.length > 1 &&
    !columns.some((name) => UNLIKE_A_NAME.test(name));
  const corner = [form.signature, isUtf8 && "UTF-8", table.default && `default ${table.default}`]
    .filter(Boolean)
    .join(" ");
  const body = rows.map((row) => [
    dialect === "aurora" ? row.index : row.label,
    ...table.cells(row).map((cell) => cell ?? "****"),
  ]);
  return writeCsv([[corner, ...columns], ...body].map((cells) => (isPlain ? cells.slice(1) : cells)));
}

export interface CsvImport {
  readonly forms: Readonly<Record<Dialect, TableForm>>;
  /** For a CSV that does not say. */
  readonly dialect: Dialect | undefined;
  readonly encoding: string | undefined;
  readonly warn: Warn;
}

export function csvToTable(bytes: Uint8Array, { forms, dialect: given, encoding: named, warn }: CsvImport): Uint8Array {
  const csv = readCsv(bytes, { matches: isHeader, expected: "a row of column names should stand above the cells" });
  const { header, rows, above } = csv;
  if (above.length > 0) warn(`The header is taken to be line ${header.line}, and what stands above it is left out.`);
  const [first = ""] = header.cells;
  const [isSigned, version, isUtf8, fallback] = CORNER.exec(first) ?? [];
  const encoding = named ?? (isUtf8 ? "utf-8" : WESTERN);
  const dialect = isSigned ? (version === "1" ? "infinity" : "aurora") : (given ?? "aurora");
  const hasLabels = isSigned !== undefined || first === "" || dialect === "infinity";
  const form = forms[dialect];
  const defaultValue = fallback ?? (isSigned || dialect === "aurora" ? null : "*");
  if (!isSigned) requireNames(header, hasLabels);
  if (!isSigned && dialect === "infinity")
    warn('The default value is set to *. For another, put "2DA V1.0 default 0" in the first cell.');
  if (!hasLabels) requireNoGaps(csv);
  if (!hasLabels && /^id$/i.test(first))
    warn(`"${first}" is kept as a column. If it only numbers the rows, empty that header cell.`);
  warnOfReformatting(rows, warn);
  withinLimit("tableCells", rows.length * header.cells.length);

  const spelled = ({ line }: CsvRow, cells: readonly Cell[]): string[] =>
    atPlace(
      () => ({ line }),
      () => {
        const tokens = cells.map((cell) => (cell ? form.spell(cell) : form.blank(defaultValue)));
        // Only to refuse a character that the code page lacks, while its line is known.
        encodeText(tokens.join(""), encoding);
        return tokens;
      },
    );
  const columns = spelled(header, header.cells.slice(Number(hasLabels)));
  const body = rows.map((row, position) => {
    requireCells(row, csv);
    const [label = "", ...cells] = hasLabels ? row.cells : [String(position), ...row.cells];
    requireLabel(label, position, dialect, row);
    // With no default value, only a short row can hold nothing.
    const length = dialect === "infinity" && defaultValue === null ? cells.length : columns.length;
    return spelled(row, [label, ...Array.from({ length }, (_, at) => cells[at] ?? null)]);
  });
  const lines = [form.signature, form.defaultLine(defaultValue), ...laidOut([["", ...columns], ...body])];
  return encodeText(lines.map((line) => `${line}\r\n`).join(""), encoding);
}

/** A title is much narrower than the rows below it, or is the only row that this separator splits. */
function isHeader(cells: readonly string[], next: readonly CsvRow[]): boolean {
  if (CORNER.test(cells[0] ?? "")) return true;
  if (next.some((row) => CORNER.test(row.cells[0] ?? ""))) return false;
  const widest = Math.max(0, ...next.map((row) => row.cells.length));
  return cells.length * 2 > widest && (widest !== 1 || cells.length === 1);
}

function mend(problem: string, line: number, remedy: string): ModscryError {
  return damaged(problem, { line, remedy });
}

function requireNames({ cells, line }: CsvRow, hasLabels: boolean): void {
  const odd = cells.slice(Number(hasLabels)).find((name) => UNLIKE_A_NAME.test(name));
  if (odd !== undefined)
    throw mend(
      odd === "" ? "A column of the header has no name." : `"${odd}" is no column name, which is one word.`,
      line,
      "Mend the header, or delete this line if it is a title.",
    );
}

/** Without row numbers, an emptied row cannot be told from a stray one, and the difference moves every later row. */
function requireNoGaps({ header, rows }: Csv): void {
  const at = rows.findIndex(({ line, cells }, each) => {
    return line !== header.line + 1 + each || cells.some((cell) => cell.includes("\n"));
  });
  if (at >= 0 && rows[at]?.line !== header.line + 1 + at)
    throw mend(
      "This row is empty, and rows count by position.",
      header.line + 1 + at,
      "Delete it, or put **** in it to keep its place.",
    );
}

function requireCells({ cells, line }: CsvRow, { header, separator }: Csv): void {
  if (cells.length > header.cells.length)
    throw mend(
      `This row has ${counted(cells.length, "cell")}, but the header on line ${header.line} has ${header.cells.length}.`,
      line,
      "Name every column, and delete any title above the header.",
    );
  if (cells.length > 1 && cells.join() === header.cells.join())
    throw mend("The header is repeated here.", line, "Delete it.");
  const failed = cells.find((cell) => SPREADSHEET_ERROR.test(cell));
  if (failed) throw mend(`${failed} is a formula that failed.`, line, "Mend it in the spreadsheet.");
  const number = separator === "," ? undefined : cells.find((cell) => /^-?\d+,\d+$/.test(cell));
  if (number) throw mend(`The game would read ${number} only up to the comma.`, line, "Write it with a decimal point.");
}

/** A table may hold such text on purpose, so it is copied as it is. */
function warnOfReformatting(rows: readonly CsvRow[], warn: Warn): void {
  const found = rows.flatMap(({ line, cells }) =>
    cells.filter((cell) => REFORMATTED.test(cell)).map((cell) => `${cell} (line ${line})`),
  );
  if (found.length > 0)
    warn(`The game does not read ${listed(found, { most: 3 })} as a spreadsheet does. Write plain digits.`);
}

function requireLabel(label: string, position: number, dialect: Dialect, { line }: CsvRow): void {
  if (dialect === "infinity" && label === "")
    throw mend("This row has no label.", line, "Give it one in the first column.");
  if (dialect === "aurora" && label !== String(position))
    throw mend(
      `This is row ${position}, but its first cell says "${label}".`,
      line,
      "Number the rows from 0 without gaps. For an Infinity Engine table, name the game with --game.",
    );
}

function laidOut(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [at, token] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, Math.min(token.length, 60));
  const offsets = [0];
  for (const width of widths) offsets.push((offsets.at(-1) ?? 0) + width + GAP);
  return rows.map((row) => alignedLine(row, offsets));
}
