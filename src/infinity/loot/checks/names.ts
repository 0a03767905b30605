// What can be wrong with an item's or placeholder's name, wherever it stands.
import type { Fault, Rule } from "../../../core/finding.ts";
import type { Resource } from "../../../core/layer.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { RESREF_LENGTH } from "../../formats/resource-types.ts";
import { LOSSES } from "../../losses.ts";
import { excused, isMissing, isVariable, missingName } from "../../references.ts";
import { hasKnownDice, NAMED_ROWS, rowNumber } from "../steps.ts";
import { placeholders } from "../summaries.ts";
import { type Ending, type TreasureRow, treasureOf } from "../treasure.ts";

const BAD_ROW: Rule = {
  id: "loot/bad-row",
  severity: "error",
  summary: "A treasure placeholder calls a row that its table does not have, so it gives nothing.",
};
const TWO_DIGIT_ROW: Rule = {
  id: "loot/two-digit-row",
  severity: "error",
  summary: "A placeholder numbers its row with two digits, but the game reads only the last: RNDTRE12 is row 2.",
};
const NEVER_ROLLED: Rule = {
  id: "loot/never-rolled",
  severity: "error",
  summary:
    "A cell calls its own table, an earlier one or one that this game lacks, so the placeholder is left as it is.",
};
const MISSING_ITEM = LOSSES.heldItem.rule;
const LONG_NAME: Rule = {
  id: "loot/long-name",
  severity: "error",
  summary: "A cell of a treasure table names an item with more than 8 characters, which no item can have.",
};
const NO_DUMMY: Rule = {
  id: "loot/no-dummy-item",
  severity: "warning",
  summary:
    "A placeholder on a creature or in a container has no ITM file, which the stock games and big mods always supply.",
  needsGameIndex: true,
};

export const CELL_NAME_RULES = [BAD_ROW, TWO_DIGIT_ROW, NEVER_ROLLED, MISSING_ITEM, LONG_NAME];
export const HELD_NAME_RULES = [BAD_ROW, TWO_DIGIT_ROW, NEVER_ROLLED, NO_DUMMY];

/** The fault of a name, given what the engine makes of it. */
export function nameFault(
  workspace: Workspace,
  resource: Resource,
  name: string,
  target: TreasureRow | Ending,
): Fault | undefined {
  if (isVariable(name)) return undefined;
  const shown = name.toUpperCase();
  const isNumbered = target.kind === "broken" || (target.kind === "row" && target.step !== NAMED_ROWS);
  if (name.length > RESREF_LENGTH && (target.kind === "item" || isNumbered)) {
    const message = `${shown} is longer than the ${RESREF_LENGTH} characters that a name can have.`;
    return { rule: LONG_NAME, message, hint: "Shorten it, or put a space between two cells.", cause: name };
  }
  if (isNumbered && /^.{6}[1-9]\d$/.test(name)) {
    const message = `${shown} calls row ${rowNumber(name, 1)}, not ${rowNumber(name, 2)}: the game reads the last character only.`;
    const hint = "Use a row from 1 to 9, or in the Enhanced Editions a row of rndtres with this label.";
    return { rule: TWO_DIGIT_ROW, message, ...excused(resource, hint), cause: name };
  }
  if (target.kind === "broken") {
    const hint = "Add the row, or call one that exists.";
    const fault = { rule: BAD_ROW, message: `${capitals(target.problem, name)} It gives nothing.`, hint, cause: name };
    return name.length < RESREF_LENGTH
      ? { ...fault, hint: `Did you mean ${shown.slice(0, 6)}0${shown.slice(6) || 1}?` }
      : { ...fault, ...excused(resource, hint) };
  }
  if (target.kind === "unrolled") {
    const hint = "Call a later table: the order is rndtres, rndequip, rndtreas, rndmagic, rndwep, rndscrol.";
    return {
      rule: NEVER_ROLLED,
      message: `${capitals(target.problem, name)} The player gets no treasure.`,
      hint,
      cause: name,
    };
  }
  if (target.kind !== "item" || !isMissing(workspace, `${name}.itm`)) return undefined;
  const message = `There is no ${name}.itm, so ${LOSSES.heldItem.effect}.`;
  const within = { workspace, holder: resource };
  return { rule: MISSING_ITEM, message, ...missingName(within, name, "itm", workspace.remember(placeholders)) };
}

/** The fault of a placeholder in a creature's or container's item record. */
export function heldFault(workspace: Workspace, resource: Resource, name: string): Fault | undefined {
  // In the other games, any name may be a row of a table that we do not follow.
  if (name === "" || !hasKnownDice(workspace.game.id)) return undefined;
  const target = treasureOf(workspace).held(name);
  if (target.kind === "item") return undefined;
  const fault = nameFault(workspace, resource, name, target);
  if (fault || target.kind !== "row" || workspace.has(`${name}.itm`)) return fault;
  const message = `There is no ${name}.itm for the placeholder ${name.toUpperCase()}, so the game may discard it unrolled.`;
  return { rule: NO_DUMMY, message, hint: `Copy rndtre01.itm as ${name}.itm.`, cause: name, target: `${name}.itm` };
}

function capitals(text: string, name: string): string {
  return text.replaceAll(name, () => name.toUpperCase());
}
