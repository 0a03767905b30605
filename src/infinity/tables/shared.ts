// What the known tables' files have in common.

import { inFile } from "../../core/errors.ts";
import type { Check, Fault, Rule } from "../../core/finding.ts";
import { locationOf, type Resource, type Source } from "../../core/layer.ts";
import type { Row, Table } from "../../core/tables/table.ts";
import { counted } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isEnhanced } from "../open/game.ts";
import { isVariable, outsideComments } from "../references.ts";

/** A forum thread, and for many years the only account of these tables. */
export const THREAD = "2DA File Notes thread";

/** For a table that came with Baldur's Gate II: a copy put into an older game may never be read. */
export function sinceBg2({ game }: Workspace): "used" | "unconfirmed" {
  return game.id === "bg2" || isEnhanced(game.id) ? "used" : "unconfirmed";
}

/** Answers from the copy in use, and names that file in the answer and in any error. */
export function fromTable<Answer>(
  workspace: Workspace,
  name: string,
  answer: (table: Table) => Answer,
): Answer & { readonly source: Source } {
  workspace.requireEngine("infinity", `The table ${name}`);
  const resource = workspace.require(`${name}.2da`);
  return {
    ...inFile(locationOf(resource), () => answer(workspace.tableOf(resource))),
    source: workspace.source(resource),
  };
}

export function tableCheck(
  name: string,
  rules: Readonly<Record<string, Rule>>,
  faults: (table: Table, within: { workspace: Workspace; holder: Resource }) => Iterable<Fault>,
): Check {
  return {
    rules: Object.values(rules),
    reads: (resource) => resource === `${name}.2da`,
    inspect(holder, workspace) {
      if (holder.isStub?.()) return [];
      const table = workspace.tableOf(holder);
      return outsideComments(table, faults(table, { workspace, holder }));
    },
  };
}

export const NOT_A_NUMBER: Rule = {
  id: "table/not-a-number",
  severity: "warning",
  summary: "A cell that the engine reads as a number holds other text, which counts as 0 or as its leading digits.",
};

export function* numberFaults(table: Table, row: Row, columns: readonly (string | number)[]): Iterable<Fault> {
  for (const column of columns) {
    const text = table.cell(row, column) ?? "";
    if (/^[+-]?\d+$/.test(text) || isVariable(text)) continue;
    const label = typeof column === "number" ? table.columns[column] : column;
    const message = `Row ${row.label} has "${text}" in column ${label}, which is read as ${table.integer(row, column) ?? 0}.`;
    yield {
      rule: NOT_A_NUMBER,
      line: row.line,
      ...(label !== undefined && { column: label }),
      message,
      hint: "Write a whole number there.",
      cause: `${row.label} ${label}`,
    };
  }
}

/** The doubts that go with an answer from such cells. */
export function misreadCells(table: Table, row: Row, columns: readonly (string | number)[]): string[] {
  return [...numberFaults(table, row, columns)].map(({ line, message }) => `Line ${line}: ${message}`);
}

/** For a table that the engine reads by position. */
export function* rowCountFaults(table: Table, rule: Rule, expected: number, effect: string): Iterable<Fault> {
  const { length } = table.rows;
  if (length === expected) return;
  const message = `It has ${counted(length, "row")} where the engine reads ${expected}, so ${effect}.`;
  yield {
    rule,
    line: table.rows[expected]?.line ?? table.headerLine,
    message,
    hint: `Keep exactly ${expected} rows, in their stock order.`,
    cause: "rows",
  };
}
