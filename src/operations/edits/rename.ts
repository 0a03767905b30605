import { advice } from "../../core/advice.ts";
import { ModscryError } from "../../core/errors.ts";
import type { Workspace } from "../../core/workspace.ts";
import { targetNamed } from "../references/target.ts";
import type { RenamePlan } from "./follow.ts";
import { renameResource } from "./rename-resource.ts";
import { renameRow } from "./rename-row.ts";
import { renameTag } from "./rename-tag.ts";
import { editScope } from "./scope.ts";

const RENAMES = { resource: renameResource, tag: renameTag, row: renameRow } as const;

/**
 * Plans a new name for a resource or a tag, or a new number for a row, with all that certainly points at it.
 * It refuses where a reference would be left wrong.
 *
 * @example
 * rename(workspace, "guard.utc", "sentry").changes.map(({ file }) => file)
 */
export function rename(workspace: Workspace, from: string, to: string): RenamePlan {
  const scope = editScope(workspace);
  const target = targetNamed(scope.index.workspace, from);
  if (target.kind === "resource" || target.kind === "tag" || target.kind === "row")
    return RENAMES[target.kind](scope, target, to);
  throw new ModscryError("usage", `${from} is not a resource, a tag or a row.`, {
    remedy: target.kind === "faction" ? advice("Use", "modscry factions rename") : undefined,
  });
}
