// An area's actors and containers. Its spawn points and ways out are checked with spawns.
import { exact } from "../../../core/distribution.ts";
import { ModscryError } from "../../../core/errors.ts";
import type { Check, Fault, Rule } from "../../../core/finding.ts";
import type { Resource } from "../../../core/layer.ts";
import { percent } from "../../../core/numbers.ts";
import { extensionOf } from "../../../core/paths.ts";
import { counted } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { type Area, parseArea } from "../../schemas/are.ts";
import { oddsOfName } from "../odds.ts";
import { hasKnownDice } from "../steps.ts";
import { treasureOf } from "../treasure.ts";
import { creatureFaults, creatures } from "./creatures.ts";
import { heldFault } from "./names.ts";

const DAMAGED_ACTOR: Rule = {
  id: "area/damaged-actor",
  severity: "error",
  summary: "An area's own copy of a creature cannot be read.",
};
const BAD_RANGE: Rule = {
  id: "area/container-range",
  severity: "error",
  summary: "A container's items run past the end of the area's list.",
};
const SHARED: Rule = {
  id: "area/shared-items",
  severity: "warning",
  summary: "Two containers claim the same items of the area's list.",
};
const STAR: Rule = {
  id: "loot/star-in-container",
  severity: "warning",
  summary: "A container's placeholder can roll *, which leaves an unseen item that cannot be taken out.",
};

export const areaContents: Check = {
  rules: [...creatures.rules, DAMAGED_ACTOR, BAD_RANGE, SHARED, STAR],
  reads: (name) => extensionOf(name) === "are",
  *inspect(resource, workspace) {
    const area = workspace.parse(resource, parseArea);
    yield* actorFaults(workspace, resource, area);
    yield* containerFaults(workspace, resource, area);
  },
};

function* actorFaults(workspace: Workspace, resource: Resource, area: Area): Generator<Fault> {
  for (const [at, { name, own }] of area.actors.entries()) {
    const path = `actors[${at}]`;
    if (own instanceof ModscryError) {
      const message = `The area's own copy of the creature "${name}" cannot be read. ${own.problem}`;
      yield {
        rule: DAMAGED_ACTOR,
        path,
        message,
        hint: "TableLine the creature again.",
        cause: `${resource.name} ${name}`,
      };
    } else if (own)
      for (const fault of creatureFaults(workspace, resource, own))
        yield { ...fault, path: `${path}.own.${fault.path}`, message: `${name || "An actor"}: ${fault.message}` };
  }
}

function* containerFaults(workspace: Workspace, resource: Resource, { containers, items }: Area): Generator<Fault> {
  // In the order of their items, so that each item is looked at once however many containers claim it.
  let claimed = { by: "", upTo: 0 };
  for (const [at, container] of [...containers.entries()].sort(([, a], [, b]) => a.firstItem - b.firstItem)) {
    const { name, firstItem, itemCount } = container;
    if (itemCount === 0) continue;
    const place = { path: `containers[${at}]`, cause: `${resource.name} ${name}` };
    const end = Math.min(firstItem + itemCount, items.length);
    if (end < firstItem + itemCount) {
      const message = `The container "${name}" holds items ${firstItem} to ${firstItem + itemCount - 1}, but the area has ${counted(items.length, "item")}, counted from 0. The game may crash on it.`;
      yield { rule: BAD_RANGE, ...place, message, hint: "Correct its first item and its count." };
    }
    if (firstItem < claimed.upTo) {
      const message = `The items of "${name}" are also those of "${claimed.by}", so the player finds them twice.`;
      yield { rule: SHARED, ...place, message, hint: "Give each container its own items." };
    }
    for (let own = Math.max(firstItem, claimed.upTo); own < end; own++) {
      const item = items[own]?.item ?? "";
      const fault = heldFault(workspace, resource, item) ?? starFault(workspace, item);
      if (fault) yield { ...fault, path: `${place.path}.items[${own - firstItem}].item` };
    }
    if (end > Math.max(claimed.upTo, firstItem)) claimed = { by: name, upTo: end };
  }
}

function starFault(workspace: Workspace, item: string): Fault | undefined {
  if (!hasKnownDice(workspace.game.id)) return undefined;
  const star = oddsOfName(treasureOf(workspace), item).results.find(({ ending }) => ending.kind === "nothing");
  if (!star) return undefined;
  const message = `${item.toUpperCase()} rolls * ${percent(exact(star.chance))} of the time, which in a container leaves an unseen item that cannot be taken out (IESDP).`;
  return {
    rule: STAR,
    message,
    hint: `Put 001 in place of * in ${star.path.at(-1)?.step.table}, or use another row.`,
    cause: item,
  };
}
