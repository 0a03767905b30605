import { ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import type { Workspace } from "../../core/workspace.ts";

/** The copy of a resource that lies in `file`, whether or not it wins; without `file`, the winner. */
export function copyIn(workspace: Workspace, winner: Resource, file: string | undefined): Resource {
  const copy = file === undefined ? winner : workspace.copies(winner.name).find((each) => each.file === file);
  if (copy) return copy;
  throw new ModscryError("not-found", `No open copy of ${winner.name} lies in ${file}.`);
}
