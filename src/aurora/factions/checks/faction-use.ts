// What only the module as a whole shows.
import { advice } from "../../../core/advice.ts";
import { attempt } from "../../../core/errors.ts";
import type { Check, Fault, Rule } from "../../../core/finding.ts";
import type { Resource } from "../../../core/layer.ts";
import { describePath } from "../../../core/schema/tree.ts";
import { listed } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { type Factions, factionFileOf, loadFactions } from "../loaded.ts";
import { blueprintId, type Holder, holderName, holdersOf, loadedHolderFiles } from "../members.ts";
import { isStandard, PC } from "../table.ts";
import { FACTION_LIST } from "../table-gff.ts";
import { argumentFor } from "./command.ts";

const UNUSED: Rule = {
  id: "factions/unused",
  severity: "note",
  summary: "No blueprint or placed object is in a custom faction.",
};
const BRAWL: Rule = {
  id: "factions/enemies-in-area",
  severity: "note",
  summary: "Creatures that are hostile to each other are placed in one area, and fight if they meet.",
};
const UNLIKE_BLUEPRINT: Rule = {
  id: "factions/unlike-blueprint",
  severity: "note",
  summary: "A placed creature is in another faction than its blueprint.",
};

type Placed = Fault & { readonly resource: Resource };

export const factionUseCheck: Check = {
  rules: [UNUSED, BRAWL, UNLIKE_BLUEPRINT],
  *survey(workspace) {
    const file = factionFileOf(workspace);
    if (!file) return;
    const { factions } = loadFactions(workspace);
    // A file that cannot be read is a finding already.
    const read = loadedHolderFiles(workspace).map((resource) => attempt(() => holdersOf(workspace, resource)));
    const files = read.filter((holders) => Array.isArray(holders));
    if (files.length > 0 && files.length === read.length) yield* unused(factions, files.flat(), file);
    for (const holders of files) {
      const creatures = holders.filter(
        ({ kind, isPlaced, id }) => isPlaced && kind === "creature" && id < factions.count,
      );
      yield* brawl(factions, creatures);
      for (const creature of creatures) yield* unlikeBlueprint(workspace, factions, creature);
    }
  },
};

function* unused(factions: Factions, holders: readonly Holder[], resource: Resource): Generator<Placed> {
  const used = new Set(holders.map(({ id }) => id));
  for (let id = 0; id < factions.count; id++)
    if (!isStandard(id) && !used.has(id))
      yield {
        rule: UNUSED,
        resource,
        path: describePath([FACTION_LIST, id]),
        message: `Nothing here is in ${factions.label(id)}, so players never meet it.`,
        hint: advice(
          "If no script or other area needs it, run",
          `modscry factions remove ${argumentFor(factions, id)}`,
        ),
        cause: factions.name(id),
      };
}

function* brawl(factions: Factions, creatures: readonly Holder[]): Generator<Placed> {
  const ids = [...new Set(creatures.map(({ id }) => id))].filter((id) => id !== PC).sort((a, b) => a - b);
  const hates = (perceiver: number, subject: number): boolean => factions.feelings.isHostile({ perceiver, subject });
  const pairs = ids.flatMap((one) =>
    ids
      .filter((other) => one < other && hates(one, other) && hates(other, one))
      .map((other) => `${factions.label(one)} with ${factions.label(other)}`),
  );
  if (creatures[0] && pairs.length > 0)
    yield {
      rule: BRAWL,
      resource: creatures[0].resource,
      message: `Creatures here fight if they see each other: ${listed(pairs, { most: 4 })}.`,
      hint: advice("Nothing, if that is meant. Otherwise keep them apart, or use", "modscry factions set"),
      cause: creatures[0].resource.name,
    };
}

function* unlikeBlueprint(workspace: Workspace, factions: Factions, creature: Holder): Generator<Placed> {
  const blueprint = workspace.find(creature.blueprint);
  // Builders change a stock creature's faction on placing it as a matter of course.
  const id = blueprint?.layer.role === "game" ? undefined : blueprintId(workspace, blueprint);
  if (id !== undefined && id !== creature.id)
    yield {
      rule: UNLIKE_BLUEPRINT,
      resource: creature.resource,
      path: describePath(creature.path),
      message: `${holderName(creature)} is in ${factions.label(creature.id)}, but ${creature.blueprint} is in ${factions.label(id)}. One respawned from the blueprint changes sides.`,
      hint: "If that is not meant, update the placed creature from its blueprint in the toolset.",
      cause: creature.blueprint,
    };
}
