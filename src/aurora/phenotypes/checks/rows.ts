import { advice } from "../../../core/advice.ts";
import type { Check, Fault, Rule } from "../../../core/finding.ts";
import type { Row, Table } from "../../../core/tables/table.ts";
import { counted } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { inventory } from "../inventory.ts";
import { modelName } from "../names.ts";
import { FALLBACK_COLUMN, HIGHEST, isInUse } from "../rows.ts";
import { SECOND_STEP, unlessInAbsentHak } from "./shared.ts";

const LOST_COLUMN: Rule = {
  id: "phenotype/lost-column",
  severity: "error",
  summary: "The rows of phenotype.2da give fallbacks, but its header has lost that column's name, so they are ignored.",
};
const BAD_FALLBACK: Rule = {
  id: "phenotype/bad-fallback",
  severity: "error",
  summary: "A DefaultPhenoType is not a row of phenotype.2da.",
};
const HIGH_ROW: Rule = {
  id: "phenotype/high-row",
  severity: "error",
  summary: "A named phenotype lies above row 255, which the engine cannot store. Above 99 this is only a note.",
};

export const rowCheck: Check = {
  rules: [LOST_COLUMN, BAD_FALLBACK, HIGH_ROW, SECOND_STEP],
  reads: (name) => name === "phenotype.2da",
  *inspect(resource, workspace) {
    const table = workspace.tableOf(resource);
    yield* lostColumn(table);
    for (const row of table.rows) if (isInUse(table, row.index)) yield* rowFaults(workspace, table, row);
  },
};

function* lostColumn(table: Table): Generator<Fault> {
  if (table.columnIndex(FALLBACK_COLUMN) !== undefined) return;
  const orphans = table.rows.filter(({ written }) => written.slice(2).some((cell) => /^[1-9]\d*$/.test(cell ?? "")));
  if (orphans.length === 0) return;
  yield {
    rule: LOST_COLUMN,
    line: table.headerLine,
    message: `The header lacks ${FALLBACK_COLUMN}, so the fallbacks of ${counted(orphans.length, "row")} are ignored and those phenotypes borrow the wrong models.`,
    hint: `Put ${FALLBACK_COLUMN} back as the name of the third column.`,
    cause: FALLBACK_COLUMN,
  };
}

function* rowFaults(workspace: Workspace, table: Table, row: Row): Generator<Fault> {
  const { index, line } = row;
  const title = `Phenotype ${index} (${table.cell(row, "Label") ?? "no label"})`;
  const fallback = table.integer(row, FALLBACK_COLUMN) ?? 0;
  if (!table.rows[fallback])
    yield {
      rule: BAD_FALLBACK,
      line,
      message: `${title} falls back to ${fallback}, but the table ends at row ${table.rows.length - 1}. Parts that it lacks may be invisible.`,
      hint: "Give it the row whose models it should borrow, usually 0 or 2.",
      cause: String(fallback),
    };
  if (table.cell(row, "Name") === null) return;

  const isUnreachable = index > HIGHEST.phenotype;
  if (index > HIGHEST.wellTried)
    yield {
      rule: HIGH_ROW,
      severity: isUnreachable ? "error" : "note",
      line,
      message: isUnreachable
        ? `${title} does not fit the one byte that the engine keeps a phenotype in, so creatures get another.`
        : `${title} lies above ${HIGHEST.wellTried}, the last row that is known to be safe.`,
      hint: "Move it to a lower row, and rename its models to match.",
      cause: isUnreachable ? "above 255" : "above 99",
    };

  const further = table.integer(fallback, FALLBACK_COLUMN) ?? 0;
  const missed = workspace.hasGameIndex ? missedParts(workspace, [index, fallback], further) : [];
  if (missed.length > 0)
    yield unlessInAbsentHak(workspace, {
      rule: SECOND_STEP,
      // Tables are often copied whole from large haks, with rows that nobody means to use.
      severity: workspace.remember(inventory).modelled.has(index) ? "warning" : "note",
      line,
      message: `${title} falls back to ${fallback}, which only borrows ${counted(missed.length, "model")} from ${further}, such as ${missed[0]}. The engine takes one step, so these are invisible.`,
      hint: advice(`Fall back to ${further}, or supply them:`, `modscry phenotypes gaps --phenotype ${index}`, ""),
      cause: `${index} ${fallback}`,
    });
}

/** The game's own large body lacks some odd parts too, so this is a fault only where most of the bare body is lost. */
function missedParts(workspace: Workspace, reached: readonly number[], further: number): string[] {
  const bare = [...workspace.remember(inventory).pieces.values()]
    .filter(({ piece }) => (piece.number ?? 1) === 1)
    .flatMap(({ piece, bodies }) =>
      bodies.filter((body) => body.phenotype === further).map((body) => ({ body, piece })),
    );
  const missed = bare.filter(
    ({ body, piece }) => !reached.some((phenotype) => workspace.has(`${modelName({ ...body, phenotype }, piece)}.mdl`)),
  );
  return missed.length * 2 > bare.length ? missed.map(({ body, piece }) => `${modelName(body, piece)}.mdl`) : [];
}
