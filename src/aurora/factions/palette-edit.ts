import { attempt, ModscryError } from "../../core/errors.ts";
import { chainPlans, type Plan } from "../../core/plan.ts";
import type { Workspace } from "../../core/workspace.ts";
import { FactionEdit } from "./faction-edit.ts";
import { blueprintId } from "./members.ts";
import { requireAllRead } from "./outside.ts";

/** A plan that changes creatures' factions, with the names that the palettes show for them. */
export function withPalettesUpdated(workspace: Workspace, plan: Plan): Plan {
  // A hak's creatures, for one, are in no palette of a module that can be edited.
  const edit = attempt(() => new FactionEdit(workspace.with(plan)));
  if (edit instanceof ModscryError) return plan;
  const changed = new Set(plan.changes.map(({ resource }) => resource));
  const palettes = edit.relabelPalettes(({ blueprint }) => {
    const id = changed.has(blueprint) ? blueprintId(edit.workspace, edit.own(blueprint)) : undefined;
    return id === undefined ? undefined : edit.factions.name(id);
  });
  requireAllRead(palettes, "It may show the old faction");
  return chainPlans(plan, { description: "", changes: palettes.changes, warnings: [] });
}
