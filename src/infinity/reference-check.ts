// The check of links that both engines share, weighed for the Infinity Engine.
import { asAdvice } from "../core/advice.ts";
import type { Check, Fault } from "../core/finding.ts";
import type { Resource } from "../core/layer.ts";
import { stemOf } from "../core/paths.ts";
import { referenceCheck } from "../core/references/checks.ts";
import type { Workspace } from "../core/workspace.ts";
import { hasKnownDice } from "./loot/steps.ts";
import { treasureOf } from "./loot/treasure.ts";
import { LOSSES } from "./losses.ts";
import { excused, isVariable } from "./references.ts";
import { INFINITY_RULES } from "./schemas/index.ts";

const OWN_RULES = Object.values(LOSSES).map(({ rule }) => rule);
const shared = referenceCheck(INFINITY_RULES, OWN_RULES);

export const references: Check = {
  ...shared,
  *inspect(resource, workspace) {
    for (const { rank, ...fault } of shared.inspect?.(resource, workspace) ?? []) {
      if (isNoFault(fault, resource, workspace)) continue;
      // A file that nothing names is not ranked lower here: installers, saves and the console all bring files into play.
      // A save copies the faults of the game's own creatures, and nobody can fix them there.
      const isNote = fault.severity === "note" || (resource.layer.role === "save" && !OWN_RULES.includes(fault.rule));
      yield { ...fault, ...excused(resource, asAdvice(fault.hint).text), ...(isNote && { severity: "note" as const }) };
    }
  },
};

function isNoFault({ rule, cause, target, path }: Fault, { name, layer }: Resource, workspace: Workspace): boolean {
  // Real files hold scraps of memory in fields that the engine never comes to.
  const isField = path !== undefined && !name.endsWith(".dlg");
  if (isVariable(cause) || (isField && /[^ -~]/.test(cause) && !OWN_RULES.includes(rule))) return true;
  // A mod's installer sets the strings of its files.
  if (layer.role === "mod" && target?.startsWith("strref:")) return true;
  // Placeholders have checks of their own. In the other games, any name may be a row of a table that we do not follow.
  return (
    rule === LOSSES.heldItem.rule &&
    (!hasKnownDice(workspace.game.id) || treasureOf(workspace).held(stemOf(cause)).kind !== "item")
  );
}
