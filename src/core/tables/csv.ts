// A 2DA as CSV and back. A first column holds the row numbers or labels, under the signature and the default value.
// nwn_twoda's form has no such column.
import { type Csv, type CsvRow, readCsv, SPREADSHEET_ERROR, writeCsv } from "../csv.ts";
import { atPlace, attempt, damaged, ModscryError } from "../errors.ts";
import { withinLimit } from "../limits.ts";
import { encodeText, WESTERN } from "../text.ts";
import { counted, listed } from "../words.ts";
import { alignedLine, type Cell, type TableForm } from "./form.ts";
import type { Dialect, Table } from "./table.ts";

type Warn = (message: string) => void;

const CORNER = /^2DA\s+V([12])\.0(\s+UTF-8)?(?:\s+default\s+(.+))?$/i;
const UNLIKE_A_NAME = /^$|[\s,;|]/;
/** Heads a last column that holds an Infinity table's order, since many are read by position. */
const ORDER = "(row)";
const GAP = 3;

export interface CsvExport {
  /** Noted in the first cell, so that the way back gives the same bytes. */
  readonly isUtf8: boolean;
  /** Without them it is nwn_twoda's form. */
  readonly rowNumbers: boolean;
  readonly warn: Warn;
}

export function tableToCsv(table: Table, form: TableForm, { isUtf8, rowNumbers, warn }: CsvExport): string {
  const { columns, rows, dialect } = table;
  const long = rows.filter((row) => row.written.length > columns.length).map((row) => String(row.line));
  if (long.length > 0)
    warn(
      `What lies past the last column, where the game does not read, is left out: line${long.length > 1 ? "s" : ""} ${listed(long, { most: 5 })}.`,
    );
  if (dialect === "aurora" && rows.some((row) => row.label !== String(row.index)))
    warn("Some row numbers are not the rows' positions. The game ignores them, and the CSV has the positions.");

  const fitsPlainForm =
    dialect === "aurora" &&
    table.default === null &&
    !isUtf8 &&
    columns.length > 1 &&
    !columns.some((name) => UNLIKE_A_NAME.test(name));
  if (!rowNumbers && !fitsPlainForm && dialect === "aurora")
    warn("nwn_twoda's form cannot hold this table, so the first column was kept.");
  const isPlain = !rowNumbers && fitsPlainForm;
  const corner = [form.signature, isUtf8 && "UTF-8", table.default && `default ${table.default}`]
    .filter(Boolean)
    .join(" ");
  const hasOrder = rowNumbers && dialect === "infinity";
  const body = rows.map((row) => [
    dialect === "aurora" ? row.index : row.label,
    ...table.cells(row).map((cell) => cell ?? "****"),
    ...(hasOrder ? [row.index] : []),
  ]);
  return writeCsv(
    [[corner, ...columns, ...(hasOrder ? [ORDER] : [])], ...body].map((cells) => (isPlain ? cells.slice(1) : cells)),
    !isPlain,
  );
}

export interface CsvImport {
  readonly forms: Readonly<Record<Dialect, TableForm>>;
  /** For a CSV that does not say. */
  readonly dialect: Dialect | undefined;
  readonly encoding: string | undefined;
  readonly warn: Warn;
}

export function csvToTable(bytes: Uint8Array, { forms, dialect: given, encoding: named, warn }: CsvImport): Uint8Array {
  const sheet = readCsv(bytes, { matches: isHeader, expected: "a row of column names should stand above the cells" });
  requireHeaderOnTop(sheet);
  const csv = withoutOrderColumn(sheet);
  const { header, above } = csv;
  if (above.length > 0) warn(`The header is taken to be line ${header.line}, and what stands above it is left out.`);
  const [first = ""] = header.cells;
  const [isSigned, version, isUtf8, fallback] = CORNER.exec(first) ?? [];
  if (!isSigned) requireNoLostCorner(sheet, given);
  const encoding = named ?? (isUtf8 ? "utf-8" : WESTERN);
  const dialect = isSigned ? (version === "1" ? "infinity" : "aurora") : (given ?? "aurora");
  const hasLabels = isSigned !== undefined || first === "" || dialect === "infinity";
  const form = forms[dialect];
  const defaultValue = fallback ?? (isSigned || dialect === "aurora" ? null : "*");
  if (!isSigned) requireNames(header, hasLabels);
  if (!isSigned && dialect === "infinity")
    warn('The default value is set to *. For another, put "2DA V1.0 default 0" in the first cell.');
  if (!isSigned && !given)
    warn("Its first cell names no dialect, so it became 2DA V2.0, for Neverwinter Nights. --game says which you mean.");
  if (!hasLabels) requireNoGaps(csv);
  for (const row of csv.rows) requireCells(row, csv);
  // nwn_twoda can add such a column, but effectanim.2da has a real one.
  const hasIds = !hasLabels && /^id$/i.test(first) && !(attempt(() => inRowOrder(csv.rows)) instanceof ModscryError);
  if (hasIds)
    warn(`"${first}" orders the rows, and is kept as a column. If it only numbers them, empty that header cell.`);
  const rows = dialect === "aurora" && (hasLabels || hasIds) ? inRowOrder(csv.rows) : csv.rows;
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
    const [label = "", ...cells] = hasLabels ? row.cells : [String(position), ...row.cells];
    if (label === "") throw problemAt("This row has no label.", row.line, "Give it one in the first column.");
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

function problemAt(problem: string, line: number, remedy: string): ModscryError {
  return damaged(problem, { line, remedy });
}

function requireNames({ cells, line }: CsvRow, hasLabels: boolean): void {
  const odd = cells.slice(Number(hasLabels)).find((name) => UNLIKE_A_NAME.test(name));
  if (odd !== undefined)
    throw problemAt(
      odd === "" ? "A column of the header has no name." : `"${odd}" is no column name, which is one word.`,
      line,
      "Fix the header, or delete this line if it is a title.",
    );
}

/** Without row numbers, an emptied row cannot be told from a stray one, and the difference moves every later row. */
function requireNoGaps({ header, rows }: Csv): void {
  const at = rows.findIndex(({ line, cells }, each) => {
    return line !== header.line + 1 + each || cells.some((cell) => cell.includes("\n"));
  });
  if (at >= 0 && rows[at]?.line !== header.line + 1 + at)
    throw problemAt(
      "This row is empty, and rows count by position.",
      header.line + 1 + at,
      "Delete it, or put **** in it to keep its place.",
    );
}

function requireCells({ cells, line, rewritten }: CsvRow, { header }: Csv): void {
  if (cells.length > header.cells.length)
    throw problemAt(
      `This row has ${counted(cells.length, "cell")}, but the header on line ${header.line} has ${header.cells.length}.`,
      line,
      "Name every column, and delete any title above the header.",
    );
  if (cells.length > 1 && cells.join() === header.cells.join())
    throw problemAt("The header is repeated here.", line, "Delete it.");
  if (rewritten && SPREADSHEET_ERROR.test(rewritten))
    throw problemAt(
      `${rewritten} is a formula that failed, or a column too narrow.`,
      line,
      "Fix it in the spreadsheet.",
    );
  if (rewritten)
    throw problemAt(
      `${rewritten} looks rewritten by a spreadsheet, and the game would misread it.`,
      line,
      `Put the old value back, in plain digits with a decimal point. If the text is meant, write '${rewritten}.`,
    );
}

/** A sheet that was sorted together with its header. */
function requireHeaderOnTop({ above, header, rows }: Csv): void {
  const isSigned = ({ cells }: CsvRow): boolean => CORNER.test(cells[0] ?? "");
  const isRow = ({ cells }: CsvRow): boolean => cells.length > 1 && cells.length * 2 > header.cells.length;
  const stray = isSigned(header) ? above.some(isRow) && header : rows.find(isSigned);
  if (stray) throw problemAt("The header stands among the rows.", stray.line, "Move it to the top.");
}

/** Without its first cell, an Infinity table would be taken for nwn_twoda's form. */
function requireNoLostCorner({ header, rows }: Csv, given: Dialect | undefined): void {
  const [first = ""] = header.cells;
  const holds = (cell: string): boolean => rows.some(({ cells }) => cells.includes(cell));
  const remedy =
    'Write "2DA V1.0 default *" there, with the table\'s own default, or "2DA V2.0" for Neverwinter Nights.';
  if (/^2DA|^V[12]\.0/i.test(first))
    throw problemAt(`The first cell, "${first}", is no signature.`, header.line, remedy);
  if (!given && (header.cells.includes(ORDER) || (holds("*") && !holds("****"))))
    throw problemAt(
      "The first cell names no dialect, and the rest looks like an Infinity Engine table.",
      header.line,
      remedy,
    );
}

/** A sorted sheet is put back in order. A row without a number then goes last; in an unsorted sheet it keeps its place. */
function withoutOrderColumn(csv: Csv): Csv {
  const at = csv.header.cells.indexOf(ORDER);
  if (at < 0) return csv;
  const odd = csv.rows.find(({ cells }) => !/^(\d+(\.\d+)?)?$/.test(cells[at] ?? ""));
  if (odd)
    throw problemAt(`"${odd.cells[at]}" under ${ORDER} is no number.`, odd.line, "Give the row's place, or none.");
  const orderOf = ({ cells }: CsvRow): number => (cells[at] ? Number(cells[at]) : Number.MAX_VALUE);
  const orders = csv.rows.filter(({ cells }) => cells[at]).map(orderOf);
  const isInOrder = orders.every((order, each) => order >= (orders[each - 1] ?? 0));
  const without = (row: CsvRow): CsvRow => {
    const cells = row.cells.toSpliced(at, 1);
    return { ...row, cells: cells.slice(0, cells.findLastIndex(Boolean) + 1) };
  };
  const rows = isInOrder ? csv.rows : csv.rows.toSorted((a, b) => orderOf(a) - orderOf(b));
  return { ...csv, header: without(csv.header), rows: rows.map(without) };
}

/** Aurora rows count by position, so a sorted sheet is put back in the order of its numbers. */
function inRowOrder(rows: readonly CsvRow[]): CsvRow[] {
  const unnumbered = rows.find(({ cells }) => !/^\d+$/.test(cells[0] ?? ""));
  if (unnumbered)
    throw problemAt(
      `This row starts with "${unnumbered.cells[0]}", which is no row number.`,
      unnumbered.line,
      "Number it. For an Infinity Engine table, name the game with --game.",
    );
  const numberOf = (row: CsvRow): number => Number(row.cells[0]);
  const sorted = rows.toSorted((a, b) => numberOf(a) - numberOf(b));
  const at = sorted.findIndex((row, position) => numberOf(row) !== position);
  const odd = sorted[at];
  if (!odd) return sorted;
  if (numberOf(odd) < at)
    throw problemAt(
      `Row ${numberOf(odd)} is also on line ${sorted[at - 1]?.line}.`,
      odd.line,
      "Give one a new number.",
    );
  throw problemAt(
    `There is no row ${at}, and rows count by position.`,
    odd.line,
    "Add a row that holds only that number, or number the rows anew.",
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
