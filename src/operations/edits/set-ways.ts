// Whether `set` leaves a door, a trigger or a travel region that leads nowhere.
import { transitionCheck } from "../../aurora/checks/transitions.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Fault } from "../../core/finding.ts";
import type { Resource } from "../../core/layer.ts";
import type { Plan } from "../../core/plan.ts";
import type { Workspace } from "../../core/workspace.ts";
import { travelCheck } from "../../infinity/spawns/checks/travel.ts";
import type { Assignment } from "./where.ts";

type DeadWay = Fault & { readonly resource: Pick<Resource, "name" | "file"> };

const LEADS_SOMEWHERE = /LinkedTo|entrance|destination/i;

/** As `check` judges it, so that a destination which a script or an installer makes will do. */
export function requireWaysLead(before: Workspace, plan: Plan, assignments: readonly Assignment[]): void {
  if (plan.changes.length === 0 || !assignments.some(({ path }) => LEADS_SOMEWHERE.test(path))) return;
  const keyOf = ({ resource, path, cause }: DeadWay): string => `${resource.name} ${path} ${cause}`;
  const known = new Set(deadWays(before).map(keyOf));
  const fresh = deadWays(before.with(plan)).find((way) => !known.has(keyOf(way)));
  if (fresh) throw new ModscryError("refused", fresh.message, { file: fresh.resource.file, remedy: fresh.hint });
}

function deadWays(workspace: Workspace): DeadWay[] {
  const ways =
    workspace.engine.id === "aurora"
      ? [...(transitionCheck.survey?.(workspace, { includesGame: false }) ?? [])]
      : workspace.names("are").flatMap((name) => deadExits(workspace, workspace.require(name)));
  return ways.filter(({ rule, severity = rule.severity }) => severity === "error");
}

/** An area that cannot be read, as in an absent BIF, has none. */
function deadExits(workspace: Workspace, resource: Resource): DeadWay[] {
  const faults = attempt(() => [...(travelCheck.inspect?.(resource, workspace) ?? [])]);
  return faults instanceof ModscryError ? [] : faults.map((fault) => ({ ...fault, resource }));
}
