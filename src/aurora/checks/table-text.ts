// How a 2DA V2.0 is laid out. Tabs, "" and blank lines round the header are no faults.
import { BLANK_LINE, rowName, SHAPE_RULES, shapeFaults } from "../../core/checks/table-shape.ts";
import type { Check, Fault, Rule } from "../../core/finding.ts";
import { extensionOf } from "../../core/paths.ts";
import type { Row, Table } from "../../core/tables/table.ts";
import { counted } from "../../core/words.ts";

const MISNUMBERED: Rule = {
  id: "table/misnumbered",
  severity: "warning",
  summary: "A row's label is not its position. The game goes by position, so the number that people read is wrong.",
};
const UNCLOSED_QUOTE: Rule = {
  id: "table/unclosed-quote",
  severity: "warning",
  summary: "A quote is never closed, so the rest of its row becomes one cell.",
};
const STARS: Rule = {
  id: "table/stars",
  severity: "note",
  summary: "A cell of three or five stars is text. Only four make an empty cell.",
};
const UTF_8: Rule = {
  id: "table/utf-8",
  severity: "note",
  summary: "A table is saved as UTF-8, which the game reads a byte at a time.",
};

/** The first two bytes of a UTF-8 letter, as windows-1252 shows them. */
const MOJIBAKE = /[ÃÅÄÐÑ][\u0080-¿ŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™]|â€/;

export const tableText: Check = {
  rules: [...SHAPE_RULES, MISNUMBERED, UNCLOSED_QUOTE, STARS, UTF_8],
  reads: (name) => extensionOf(name) === "2da",
  *inspect(resource, workspace) {
    const { name } = resource;
    const table = workspace.parse(resource, workspace.engine.parseTable);
    // The quote is the cause; that its row comes out short is only the effect.
    const unclosed = new Set(
      table.irregularities.filter(({ kind }) => kind === "unclosed-quote").map(({ line }) => line),
    );
    for (const fault of shapeFaults(table, name)) if (!unclosed.has(fault.line ?? 0)) yield fault;
    yield* irregularityFaults(table, name);
    yield* numberingFaults(table, name);
    yield* cellFaults(table, name);
  },
};

function* irregularityFaults(table: Table, cause: string): Generator<Fault> {
  for (const { kind, line } of table.irregularities) {
    if (kind === "blank-line") {
      const below = counted((table.rows.at(-1)?.line ?? line) - line, "row");
      const message = `This blank line counts as a row (neverwinter.nim; not seen in the game), which shifts the ${below} below it by one.`;
      yield { rule: BLANK_LINE, line, message, hint: "Delete it, or make it a row of ****.", cause };
    } else if (kind === "unclosed-quote") {
      const message = "A quote is not closed, so the rest of this row is one cell and the columns after it are empty.";
      yield { rule: UNCLOSED_QUOTE, line, message, hint: "Close the quote.", cause };
    } else if (kind === "bom") {
      const message = "It starts with a UTF-8 byte-order mark. Whether the game then knows the signature is unknown.";
      yield { rule: UTF_8, line, message, hint: "Save it as ANSI text.", cause };
    }
  }
}

/** One fault for each run of rows that are off by the same amount. A shift that a blank line explains is its own. */
function* numberingFaults({ rows }: Table, name: string): Generator<Fault> {
  const runs: { first: Row; last: Row; shift: number }[] = [];
  let blanks = 0;
  for (const row of rows) {
    if (row.label === "") blanks++;
    const shift = /^\d+$/.test(row.label) ? row.index - Number(row.label) : Number.NaN;
    if (row.label === "" || shift === 0 || shift === blanks) continue;
    const run = runs.at(-1);
    const continues =
      run?.last.index === row.index - 1 && (Object.is(run.shift, shift) || run.last.label === row.label);
    if (run && continues) run.last = row;
    else runs.push({ first: row, last: row, shift });
  }
  for (const { first, last } of runs) {
    const following = last === first ? "" : `, and the labels are off down to line ${last.line}`;
    yield {
      rule: MISNUMBERED,
      line: first.line,
      message: `The row labelled ${first.label} is row ${first.index} to the game${following}. Whatever refers to it as ${first.label} gets another row.`,
      hint: "Renumber the labels if the positions are right. If not, add or remove rows above.",
      cause: `${name} label ${first.label}`,
    };
  }
}

function* cellFaults(table: Table, cause: string): Generator<Fault> {
  for (const row of table.rows)
    for (const cell of row.written) {
      if (cell === "***" || cell === "*****") {
        const message = `${rowName(table, row)} has ${cell}, which is text and not an empty cell.`;
        yield { rule: STARS, line: row.line, message, hint: "Use four stars.", cause };
      } else if (cell !== null && cell.length > 1 && MOJIBAKE.test(cell)) {
        const message = `${rowName(table, row)} seems to be UTF-8, so players will see "${cell}".`;
        yield { rule: UTF_8, line: row.line, message, hint: "Save the table as ANSI text.", cause };
      }
    }
}
