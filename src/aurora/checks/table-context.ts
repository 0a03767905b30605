// A table against what is round it: the copies that it hides, and the talk tables that it points into.
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Check, Fault, Rule } from "../../core/finding.ts";
import { layerNameOf, type Resource } from "../../core/layer.ts";
import { extensionOf } from "../../core/paths.ts";
import type { Table } from "../../core/tables/table.ts";
import { counted, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";

const LOST_COLUMN: Rule = {
  id: "table/lost-column",
  severity: "warning",
  summary: "A table lacks a column that the game's own copy has, as old or badly merged copies do.",
  needsGameIndex: true,
};
const HIDES_LONGER: Rule = {
  id: "table/hides-longer",
  severity: "warning",
  summary: "A table hides a longer custom copy. Rows never merge, so the extra ones are gone.",
};
const BAD_STRREF: Rule = {
  id: "table/bad-strref",
  severity: "warning",
  summary: "A cell names a string past the end of its talk table.",
};

/** The names that the game's tables give to columns of string references. */
const STRREF_COLUMN = /str(ing)?_?ref|^(name|desc|description|spelldesc|plural|lower|feat|hint|biography|convername)$/i;

export const tableContext: Check = {
  rules: [LOST_COLUMN, HIDES_LONGER, BAD_STRREF],
  reads: (name) => extensionOf(name) === "2da",
  *inspect(resource, workspace) {
    const table = workspace.parse(resource, workspace.engine.parseTable);
    const [winner, ...hidden] = workspace.copies(resource.name);
    if (winner === resource) for (const copy of hidden) yield* againstHidden(table, copy, workspace);
    yield* strrefFaults(table, resource.name, workspace);
  },
};

function* againstHidden(table: Table, copy: Resource, workspace: Workspace): Generator<Fault> {
  const other = attempt(() => workspace.parse(copy, workspace.engine.parseTable));
  if (other instanceof ModscryError) return;
  const lost = other.columns.filter((column) => table.columnIndex(column) === undefined);
  const gone = other.rows.slice(table.rows.length).filter((row) => row.written.some((cell) => cell !== null));
  if (copy.layer.role === "game" && lost.length > 0)
    yield {
      rule: LOST_COLUMN,
      line: table.headerLine,
      message: `It lacks ${listed(lost, { most: 6 })}, which the game's copy has, so the game finds nothing there in any row.`,
      hint: `Add ${lost.length === 1 ? "it" : "them"}; modscry which ${copy.name} --diff shows the rest.`,
      cause: `${copy.name} ${lost.join(" ").toLowerCase()}`,
    };
  if (copy.layer.role !== "game" && gone.length > 0)
    yield {
      rule: HIDES_LONGER,
      message: `It hides the copy in ${layerNameOf(copy)}, and with it ${counted(gone.length, "filled row")} from row ${gone[0]?.index} on.`,
      hint: "Merge the two with modscry merge --haks, or modscry merge.",
      cause: `${copy.name} ${layerNameOf(copy)}`,
    };
}

function* strrefFaults(table: Table, name: string, { talk }: Workspace): Generator<Fault> {
  for (const [at, column] of table.columns.entries()) {
    if (!STRREF_COLUMN.test(column)) continue;
    for (const row of table.rows) {
      const cell = row.written[at] ?? "";
      if (!/^\d{1,9}$/.test(cell) || !talk.isPastEnd(Number(cell))) continue;
      yield {
        rule: BAD_STRREF,
        line: row.line,
        message: `${column} of row ${row.index} is string ${cell}, past the end of its talk table, so players see "Bad Strref" or the wrong text.`,
        hint: "Add the string, or correct the number. The module's own strings start at 16777216.",
        cause: `${name} ${cell}`,
      };
    }
  }
}
