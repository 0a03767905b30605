import type { Check, Fault, Rule } from "../../../core/finding.ts";
import type { Resource } from "../../../core/layer.ts";
import { extensionOf } from "../../../core/paths.ts";
import { counted, listed } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { type Creature, parseCreature } from "../../schemas/cre.ts";
import { slotLabel, slotName } from "../../schemas/cre-sections.ts";
import { recordStacks } from "../holdings.ts";
import { hasKnownDice } from "../steps.ts";
import { treasureOf } from "../treasure.ts";
import { HELD_NAME_RULES, heldFault } from "./names.ts";

const BAD_SLOT: Rule = {
  id: "creature/bad-slot",
  severity: "error",
  summary: "A creature's slot points past the end of its list of items.",
};
const NO_SLOT: Rule = {
  id: "creature/item-in-no-slot",
  severity: "warning",
  summary: "A creature lists an item that no slot holds, so it neither uses nor drops it.",
};
const TWO_SLOTS: Rule = {
  id: "creature/item-in-two-slots",
  severity: "warning",
  summary: "Two of a creature's slots point at the same item.",
};
const KEPT_TREASURE: Rule = {
  id: "creature/undroppable-treasure",
  severity: "warning",
  summary: "A treasure placeholder is flagged undroppable, so whatever it rolls is lost.",
};
const BAD_NAME: Rule = {
  id: "creature/name-past-talk-table",
  severity: "warning",
  summary: "A creature's name lies past the end of the talk table. Not checked in a mod, whose installer sets names.",
};

export const creatures: Check = {
  rules: [...HELD_NAME_RULES, BAD_SLOT, NO_SLOT, TWO_SLOTS, KEPT_TREASURE, BAD_NAME],
  reads: (name) => extensionOf(name) === "cre",
  inspect: (resource, workspace) => creatureFaults(workspace, resource, workspace.parse(resource, parseCreature)),
};

/** `resource` is the creature's own file, or the area that holds it. */
export function* creatureFaults(workspace: Workspace, resource: Resource, creature: Creature): Generator<Fault> {
  const { slots, items } = creature;
  for (const [slot, position] of slots.entries()) {
    if (position === null || position < items.length) continue;
    const message = `The slot points at item ${position}, but the creature has ${counted(items.length, "item")}, counted from 0. The game may crash on it.`;
    yield {
      rule: BAD_SLOT,
      path: `slots.${slotLabel(slotName(creature, slot))}`,
      message,
      hint: "Empty the slot.",
      cause: `${resource.name} slots`,
    };
  }
  for (const [at, { item, place }] of recordStacks(workspace, creature).entries()) {
    if (item === "") continue;
    const [path, shown, cause] = [`items[${at}]`, item.toUpperCase(), `${resource.name} ${item}`];
    const fault = heldFault(workspace, resource, item);
    if (fault) yield { ...fault, path: `${path}.item` };
    const holding =
      place === "no-slot" ? [] : slots.flatMap((position, slot) => (position === at ? slotName(creature, slot) : []));
    if (place === "no-slot") {
      const message = `${shown} is in no slot, so the creature neither uses nor drops it.`;
      yield { rule: NO_SLOT, path, message, hint: "Put it in a slot, or delete it.", cause };
    } else if (holding.length > 1) {
      const message = `The one ${shown} is in ${listed(holding)}, so it may be worn or dropped twice.`;
      yield { rule: TWO_SLOTS, path, message, hint: "Empty all but one, or give each its own item.", cause };
    }
    if (
      place === "undroppable" &&
      hasKnownDice(workspace.game.id) &&
      treasureOf(workspace).held(item).kind !== "item"
    ) {
      const message = `${shown} is flagged undroppable, and so is whatever it rolls (GemRB).`;
      yield { rule: KEPT_TREASURE, path, message, hint: "Clear the flag.", cause };
    }
  }
  const strref = [creature.name, creature.tooltip].find(
    (id) => id !== null && resource.layer.role !== "mod" && workspace.talk.isPastEnd(id),
  );
  if (strref !== undefined) {
    const message = `Its name is string ${strref}, past the end of the talk table, so the player sees none.`;
    yield {
      rule: BAD_NAME,
      path: "name",
      message,
      hint: "Reinstall the mod that it came from.",
      cause: `string ${strref}`,
    };
  }
}
