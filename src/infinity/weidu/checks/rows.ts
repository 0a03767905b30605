// Rows that an installer appends. Where the table can be read, the table's own checks see them in it too.
import { attempt, ModscryError } from "../../../core/errors.ts";
import type { Fault, Rule } from "../../../core/finding.ts";
import type { Layer, Resource } from "../../../core/layer.ts";
import type { Table } from "../../../core/tables/table.ts";
import { encodeText } from "../../../core/text.ts";
import { counted } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { parseInfinityTable } from "../../formats/table.ts";
import { treasureTables } from "../../loot/checks/tables.ts";
import { LAST_LABEL, NAMED_ROWS, stepOfTable } from "../../loot/steps.ts";
import { knownText } from "../read/content.ts";
import type { Run } from "../read/run.ts";
import { rowsOf } from "../read/table-patches.ts";
import { isKnown } from "../read/variables.ts";
import { type PlacedFault, placeOf } from "./place.ts";

export const BAD_ROW: Rule = {
  id: "weidu/bad-row",
  severity: "warning",
  summary: "An installer appends a row that has fewer cells than the table's other rows, or appends to no table.",
};

export function* badRows(workspace: Workspace, layer: Layer, { events, installation }: Run): Generator<PlacedFault> {
  for (const event of events) {
    if (event.kind !== "append" || !event.table.endsWith(".2da") || !isKnown(event.table + event.rows)) continue;
    const { table: name, rows, before, step } = event;
    const text = knownText(before);
    const faults =
      text !== undefined ? shortRows(name, text, rows) : before ? faultsAlone(workspace, layer, name, rows) : [];
    for (const fault of faults) yield { ...fault, ...placeOf(layer, step) };
    if (!before && event.certain && installation.has(name) === false) {
      const message = `It appends to ${name}, which the game does not have, so the install fails.`;
      yield {
        rule: BAD_ROW,
        ...placeOf(layer, step),
        severity: "error",
        message,
        hint: "Correct the name, or add IF_EXISTS.",
        cause: name,
      };
    }
  }
}

function shortRows(name: string, text: string, rows: string): Fault[] {
  const table: Table | ModscryError = attempt(() => parseInfinityTable(encodeText(text, "iso-8859-1")));
  if (
    table instanceof ModscryError ||
    treasureTables.reads?.(name) ||
    table.irregularities.some(({ kind }) => kind === "no-signature")
  )
    return [];
  const width = table.columns.length;
  // Many tables have rows of any length, and the game fills them with the default value.
  if (table.rows.length === 0 || table.rows.some(({ written }) => written.length < width)) return [];
  return rowsOf(rows, 1).flatMap(([label = "", ...cells]) => {
    if (cells.length >= width) return [];
    const message = `The row ${label} has ${counted(cells.length, "cell")}, and ${name} has ${width} columns. The rest read as ${table.default}, and patches that count columns miss the row.`;
    return { rule: BAD_ROW, message, hint: "Fill the row.", cause: `${name} ${label.toLowerCase()}` };
  });
}

/** A treasure table's header is known without the table, so rows for one that cannot be read are judged under that. */
function faultsAlone(workspace: Workspace, layer: Layer, name: string, rows: string): Fault[] {
  const step = stepOfTable(name);
  if (!step || step === NAMED_ROWS) return [];
  const columns = Array.from({ length: LAST_LABEL - step.firstLabel + 1 }, (_, at) => step.firstLabel + at);
  const bytes = encodeText(`2DA V1.0\n*\n${columns.join(" ")}\n${rows}\n`, "iso-8859-1");
  const table: Resource = { name, layer, file: name, storage: "file", size: () => bytes.length, read: () => bytes };
  const faults: Fault[] = [];
  attempt(() => {
    for (const fault of treasureTables.inspect?.(table, workspace) ?? []) faults.push(fault);
  });
  return faults;
}
