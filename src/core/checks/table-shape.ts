// The faults that a 2DA of either dialect can have.
import type { Fault, Rule } from "../finding.ts";
import type { Row, Table } from "../tables/table.ts";
import { counted, listed } from "../words.ts";

const TABLE_ENCODING: Rule = {
  id: "table/encoding",
  severity: "error",
  summary: "A table is saved as UTF-16 or with bare CR line ends, so the game cannot read it.",
};
const ODD_SIGNATURE: Rule = {
  id: "table/odd-signature",
  severity: "note",
  summary: "A table's first line is not spelled as the game's own are.",
};
export const BLANK_LINE: Rule = {
  id: "table/blank-line",
  severity: "warning",
  summary: "A blank line among the rows may count as a row, which shifts all those below it.",
};
const LONG_ROW: Rule = {
  id: "table/long-row",
  severity: "warning",
  summary: "A row has more cells than the table has columns, so the last ones are dropped.",
};
export const SHORT_ROW: Rule = {
  id: "table/short-row",
  severity: "warning",
  summary:
    "A row has fewer cells than the table has columns. Only a note in the Infinity Engine, where that is common.",
};
export const REPEATED_LABEL: Rule = {
  id: "table/repeated-label",
  severity: "warning",
  summary: "Two columns, or in the Infinity Engine two rows, share a name, so the second cannot be found by it.",
};

export const SHAPE_RULES = [TABLE_ENCODING, ODD_SIGNATURE, BLANK_LINE, LONG_ROW, SHORT_ROW, REPEATED_LABEL];

export function* shapeFaults(table: Table, name: string): Generator<Fault> {
  for (const { kind, line } of table.irregularities) {
    const at = { line, cause: name };
    if (kind === "utf-16" || kind === "cr-line-ends") {
      const form = kind === "utf-16" ? "as UTF-16" : "with bare CR line ends";
      const message = `It is saved ${form}, so the game finds no rows in it.`;
      yield { rule: TABLE_ENCODING, ...at, message, hint: "Save it as ANSI text with Windows (CRLF) line ends." };
    } else if (kind === "odd-signature") {
      const isInfinity = table.dialect === "infinity";
      const message = `The signature is spelled oddly. ${isInfinity ? "The game skips that line." : "Whether the game minds is unknown; some tools do."}`;
      yield { rule: ODD_SIGNATURE, ...at, message, hint: `Make it read 2DA ${isInfinity ? "V1.0" : "V2.0"}.` };
    }
  }
  for (const [at, column] of table.columns.entries())
    if (table.columnIndex(column) !== at) {
      const message = `The column ${column} is there twice, and a look-up by name finds only the first.`;
      const cause = `${name} column ${column.toLowerCase()}`;
      yield { rule: REPEATED_LABEL, line: table.headerLine, message, hint: "Rename one of them.", cause };
    }
  yield* widthFaults(table, name);
}

/** A row as its dialect's users know it: by label in the Infinity Engine, and by position in Aurora. */
export function rowName({ dialect }: Table, row: Row): string {
  return `Row ${dialect === "infinity" ? row.label : row.index}`;
}

/** What word processors and web pages put in place of a space or a quote, which the eye cannot tell apart. */
function lookAlikeIn(cells: readonly (string | null)[]): string | undefined {
  const text = cells.join(" ");
  if (text.includes("\u00a0"))
    return "This line has a no-break space, which the game takes for a letter. Retype its spaces.";
  return /[“”]|â€œ/.test(text) ? "This line has curly quotes, which the game takes for letters." : undefined;
}

function* widthFaults(table: Table, name: string): Generator<Fault> {
  const { columns, dialect } = table;
  const long = table.rows.filter((row) => row.written.length > columns.length).length;
  const isHeaderShort = long > 2 && long * 2 > table.rows.length;
  if (isHeaderShort) {
    const message = `${long} of its ${table.rows.length} rows have more cells than there are columns, and the game drops the last ones.`;
    const hint = lookAlikeIn(columns) ?? "A column's name is probably missing from this line.";
    yield { rule: LONG_ROW, line: table.headerLine, message, hint, cause: `${name} header` };
  }
  for (const row of table.rows) {
    const surplus = row.written.length - columns.length;
    if (surplus === 0 || row.label === "" || (surplus > 0 && isHeaderShort)) continue;
    const at = { line: row.line, cause: `${name} row ${row.label.toLowerCase()}` };
    const lookAlike = lookAlikeIn([row.label, ...row.written]);
    if (surplus > 0) {
      const dropped = listed(
        row.written.slice(columns.length).map((cell) => cell ?? "****"),
        { most: 3 },
      );
      const message = `${rowName(table, row)} has ${counted(surplus, "cell")} more than there are columns, so the game drops ${dropped}.`;
      const hint =
        dialect === "aurora"
          ? "Put quotes round text with spaces, or add the missing column name."
          : "Remove the surplus, or add the missing column name.";
      yield { rule: LONG_ROW, ...at, message, hint: lookAlike ?? hint };
    } else {
      const reading = dialect === "aurora" ? "empty" : `the default, ${table.default || "nothing"}`;
      const message = `${rowName(table, row)} is ${counted(-surplus, "cell")} short, so from ${columns[row.written.length]} on it reads as ${reading}.`;
      const hint = "Fill in the row. If a cell was skipped in the middle, those after it are in the wrong columns.";
      const severity = dialect === "infinity" && !lookAlike ? "note" : "warning";
      yield { rule: SHORT_ROW, ...at, severity, message, hint: lookAlike ?? hint };
    }
  }
}
