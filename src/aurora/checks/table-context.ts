// A table against the copies that it hides.
import { advice } from "../../core/advice.ts";
import type { Check, Fault, Rule } from "../../core/finding.ts";
import { layerNameOf, type Resource, type TableOutline } from "../../core/layer.ts";
import { extensionOf } from "../../core/paths.ts";
import { outlineOfCopy } from "../../core/references/presence.ts";
import type { Table } from "../../core/tables/table.ts";
import { counted, listed } from "../../core/words.ts";

const LOST_COLUMN: Rule = {
  id: "table/lost-column",
  severity: "warning",
  summary: "A table lacks a column that the game's own copy has, as old or badly merged copies do.",
  needsGameIndex: true,
};
const INSERTED_COLUMN: Rule = {
  id: "table/inserted-column",
  severity: "warning",
  summary: "A table has a column of its own among the game's, which moves those that the game reads by position.",
  needsGameIndex: true,
};
const FEWER_ROWS: Rule = {
  id: "table/fewer-rows",
  severity: "warning",
  summary: "A table has fewer rows than the game's own copy, as one made for an older version does.",
  needsGameIndex: true,
};
const HIDES_LONGER: Rule = {
  id: "table/hides-longer",
  severity: "warning",
  summary: "A table hides a longer custom copy. Rows never merge, so the extra ones are gone.",
};

export const tableContext: Check = {
  rules: [LOST_COLUMN, INSERTED_COLUMN, FEWER_ROWS, HIDES_LONGER],
  reads: (name) => extensionOf(name) === "2da",
  *inspect(resource, workspace) {
    const table = workspace.parse(resource, workspace.engine.parseTable);
    const [winner, ...hidden] = workspace.copies(resource.name);
    if (winner !== resource) return;
    const stock = hidden.find(({ layer }) => layer.role === "game");
    for (const copy of hidden) {
      const other = outlineOfCopy(workspace, copy);
      if (!other || (copy.layer.role === "game" && copy !== stock)) continue;
      if (copy === stock) yield* columnFaults(table, other, copy.name);
      yield* rowFaults(table, other, copy);
    }
  },
};

function* columnFaults(table: Table, stock: TableOutline, name: string): Generator<Fault> {
  const lost = stock.columns.filter((column) => table.columnIndex(column) === undefined);
  if (lost.length > 0)
    yield {
      rule: LOST_COLUMN,
      line: table.headerLine,
      message: `It lacks ${listed(lost, { most: 6 })}, which the game's copy has, so the game finds nothing there in any row.`,
      hint: advice(`Add ${lost.length === 1 ? "it" : "them"};`, `modscry which ${name} --diff`, " shows the rest."),
      cause: `${name} ${lost.join(" ").toLowerCase()}`,
    };
  const stockAt = (column: string): number =>
    stock.columns.findIndex((each) => each.toLowerCase() === column.toLowerCase());
  const lastMoved = table.columns.findLastIndex((column, at) => stockAt(column) >= 0 && stockAt(column) < at);
  const inserted = table.columns.slice(0, Math.max(0, lastMoved)).filter((column) => stockAt(column) < 0);
  if (inserted.length > 0)
    yield {
      rule: INSERTED_COLUMN,
      line: table.headerLine,
      message: `${listed(inserted, { most: 6 })} ${inserted.length === 1 ? "stands" : "stand"} among the game's columns. Wherever the game reads a later one by position, it gets the wrong cell.`,
      hint: "Put new columns after the last of the game's.",
      cause: `${name} ${inserted.join(" ").toLowerCase()}`,
    };
}

function* rowFaults({ rows }: Table, other: TableOutline, copy: Resource): Generator<Fault> {
  const beyond = Array.from({ length: other.rowCount - rows.length }, (_, at) => rows.length + at);
  const gone = beyond.filter((row) => !other.isBlank(row));
  if (gone.length === 0) return;
  const lostRows = `${counted(gone.length, "filled row")} from row ${gone[0]} on`;
  yield copy.layer.role === "game"
    ? {
        rule: FEWER_ROWS,
        message: `It has ${counted(rows.length, "row")} and the game's copy ${other.rowCount}, so ${lostRows} ${gone.length === 1 ? "is" : "are"} gone.`,
        hint: advice("Add the game's newer rows;", `modscry which ${copy.name} --diff`, " shows them."),
        cause: copy.name,
      }
    : {
        rule: HIDES_LONGER,
        message: `It hides the copy in ${layerNameOf(copy)}, and with it ${lostRows}.`,
        hint: "Merge the two with modscry merge --haks, or modscry merge.",
        cause: `${copy.name} ${layerNameOf(copy)}`,
      };
}
