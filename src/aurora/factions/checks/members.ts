// The faults of blueprints and placed objects that hold a faction's id.
import { advice } from "../../../core/advice.ts";
import type { Check, Fault, Rule } from "../../../core/finding.ts";
import { describePath } from "../../../core/schema/tree.ts";
import { isHoldingArea } from "../../areas/module-areas.ts";
import { type Factions, knownFactions } from "../loaded.ts";
import { type Holder, holderName, holdersOf, holdsFactions, isDangling } from "../members.ts";
import { isStandard, NO_FACTION, PC } from "../table.ts";

const DANGLING: Rule = {
  id: "factions/dangling-id",
  severity: "error",
  summary: "An object's faction id is past the end of the list. On a blueprint this is a warning.",
};
const CREATURE_IN_PC: Rule = {
  id: "factions/creature-in-pc",
  severity: "warning",
  summary: "A creature is in the PC faction, from which the game moves it to Hostile.",
};
const NO_FACTION_SET: Rule = {
  id: "factions/no-faction",
  severity: "warning",
  summary: "An object has no faction, which is normal only for static placeables.",
};
const NEVER_FIRES: Rule = {
  id: "factions/never-fires",
  severity: "warning",
  summary: "An encounter or a trap is in a faction that is not hostile to players, so they do not set it off.",
};
const CUSTOM_IN_HAK: Rule = {
  id: "factions/custom-id-in-hak",
  severity: "warning",
  summary: "A hak's blueprint holds a custom faction's id, which means something else in each module.",
};

export const membersCheck: Check = {
  rules: [DANGLING, CREATURE_IN_PC, NO_FACTION_SET, NEVER_FIRES, CUSTOM_IN_HAK],
  reads: holdsFactions,
  *inspect(resource, workspace) {
    const holders = holdersOf(workspace, resource);
    const factions = knownFactions(workspace);
    for (const holder of holders) {
      const fault = faultOf(holder, factions);
      if (fault && !(fault.rule === NEVER_FIRES && isHoldingArea(workspace, resource)))
        yield { ...fault, path: describePath(holder.path) };
    }
  },
};

function faultOf(holder: Holder, factions: Factions | undefined): Fault | undefined {
  const { id, kind, isPlaced, resource } = holder;
  const what = isPlaced ? `The ${kind} ${holderName(holder)}` : `This ${kind}`;
  const choose = "Choose its faction in the toolset.";
  if (id === NO_FACTION) {
    if (kind === "trap" || holder.isStatic) return undefined;
    const message = `${what} has no faction, though it is not a static placeable. How creatures treat it is untested.`;
    return { rule: NO_FACTION_SET, message, hint: choose, cause: kind };
  }
  if (id === PC && kind === "creature") {
    const message = `${what} is in the PC faction. The game moves it to Hostile, so it attacks players.`;
    return { rule: CREATURE_IN_PC, message, hint: choose, cause: holder.blueprint };
  }
  if (resource.layer.role === "hak" && !isPlaced && !isStandard(id)) {
    const here = !factions ? "" : id < factions.count ? ` Here it is ${factions.label(id)}.` : " Here it is none.";
    const message = `${what} holds the custom faction id ${id}, which means another faction in each module.${here}`;
    return {
      rule: CUSTOM_IN_HAK,
      message,
      hint: "Give it a standard faction, or move it to the module.",
      cause: `id ${id}`,
    };
  }
  if (!factions) return undefined;
  if (isDangling(id, factions.count))
    return {
      rule: DANGLING,
      ...(!isPlaced && { severity: "warning" }),
      message: `${what} is in faction ${id}, but the ids end at ${factions.count - 1}. It probably becomes Hostile (untested).`,
      hint: advice("Run", `modscry factions reassign ${id} FACTION`),
      cause: `id ${id}`,
    };
  const waitsForEnemies = kind === "encounter" || (kind === "trigger" && holder.isTrap);
  if (!waitsForEnemies || (id !== PC && factions.feelings.isHostile({ perceiver: id, subject: PC }))) return undefined;
  return {
    rule: NEVER_FIRES,
    message: `${what} is in ${factions.label(id)}, which is not hostile to players, so it does not fire for them until that changes.`,
    hint: "Put it in Hostile, unless it is meant for others or a script turns its faction.",
    cause: `${kind} in ${factions.name(id)}`,
  };
}
