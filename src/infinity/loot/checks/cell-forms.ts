// Treasure cells that are written in a way that the engine does not read.
import type { Fault, Rule } from "../../../core/finding.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { isVariable } from "../../references.ts";
import type { Ending, TreasureRow } from "../treasure.ts";

export const BAD_CELL: Rule = {
  id: "loot/bad-cell",
  severity: "error",
  summary: "A treasure cell is written as something other than gold, ITEM or ITEM*count, so it gives nothing.",
};
export const BAD_COUNT: Rule = {
  id: "loot/bad-count",
  severity: "warning",
  summary: "The count after a treasure cell's * is no number from 1, or follows a placeholder.",
};

/** Habits from spreadsheets, file lists and other tables. */
const TYPOS: readonly (readonly [RegExp, string])[] = [
  [/^[+-]?\d[\d.,-]*(gp?|d\d+)?$/, "Write gold as digits alone, from 1 to 255."],
  [/^["'].*["']$/, "Leave out the quotes."],
  [/\.itm$/, "Leave out .itm."],
  [/[,;:]\d+$/, "Put a star before a count: ITEM*5."],
];

export function formFault(workspace: Workspace, cell: string, target: TreasureRow | Ending): Fault | undefined {
  if (isVariable(cell)) return undefined;
  const cause = cell.toLowerCase();
  const isNoItem = target.kind === "item" && !workspace.has(`${target.item}.itm`);
  const hint = isNoItem && TYPOS.find(([form]) => form.test(target.item))?.[1];
  if (hint) return { rule: BAD_CELL, message: `${cell} is read as an item's name, so it gives nothing.`, hint, cause };

  const [name, count] = cell.split("*");
  if (count === undefined) return undefined;
  if (target.kind === "row") {
    const message = `No source says that ${cell} rolls more than once.`;
    return { rule: BAD_COUNT, message, hint: `Write ${name} alone.`, cause };
  }
  if (target.kind !== "item" || /^0*[1-9]\d*$/.test(count)) return undefined;
  const message = `The count in ${cell} is no whole number from 1, so it may not give what is meant.`;
  return { rule: BAD_COUNT, message, hint: `Write ${name} alone, or as ${name}*5.`, cause };
}
