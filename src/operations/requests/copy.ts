import { ModscryError } from "../../core/errors.ts";
import type { Layer, Resource } from "../../core/layer.ts";
import type { Workspace } from "../../core/workspace.ts";

/** The copy of a resource that lies in `file`, whether or not it wins; without `file`, the winner. */
export function copyIn(workspace: Workspace, winner: Resource, file: string | undefined): Resource {
  const copy = file === undefined ? winner : workspace.copies(winner.name).find((each) => each.file === file);
  if (copy) return copy;
  throw new ModscryError("not-found", `No open copy of ${winner.name} lies in ${file}.`);
}

/** A mod is shown as it will install, so its installer, and what that renames or leaves out, lie only in it as shipped. */
export function workspaceHolding(workspace: Workspace, name: string, file?: string): Workspace {
  const holds = (each: Workspace): boolean =>
    each.copies(name).some((copy) => file === undefined || (copy.file === file && !copy.built));
  const shipped = workspace.remember(asShipped);
  return !holds(workspace) && holds(shipped) ? shipped : workspace;
}

function asShipped(workspace: Workspace): Workspace {
  return workspace.withLayers(workspace.layers.map((layer) => layer.shipped ?? layer));
}

/** The workspace as it would be if that copy were the one in use. */
export function withCopyInUse(workspace: Workspace, name: string, file: string | undefined): Workspace {
  const winner = workspace.find(name);
  const copy = winner && copyIn(workspace, winner, file);
  if (!copy || copy === winner) return workspace;
  const top: Layer = {
    ...copy.layer,
    names: () => [],
    find: (wanted) => (wanted === copy.name ? [copy] : []),
    problems: () => [],
  };
  return workspace.withLayers([top, ...workspace.layers]);
}
