import picomatch from "picomatch/posix";
import type { GameId } from "../core/engine.ts";
import { attempt, inFile, ModscryError } from "../core/errors.ts";
import { layerNameOf, type Resource } from "../core/layer.ts";
import type { Workspace } from "../core/workspace.ts";

export interface ListedResource {
  readonly name: string;
  /** Null where its BIF is absent or unreadable. */
  readonly size: number | null;
  readonly layer: string;
}

export interface Listing {
  readonly game: GameId;
  readonly resources: readonly ListedResource[];
}

/**
 * The resources that the engine would load, by name.
 *
 * @example
 * listResources(workspace, "rnd*.2da").resources[0]?.layer // "override"
 */
export function listResources(workspace: Workspace, glob = "*"): Listing {
  for (const layer of workspace.layers)
    if (layer.role !== "game") for (const problem of layer.problems()) workspace.notify(problem);
  const matches = picomatch(glob.includes(".") ? glob : [glob || "*", `${glob}.*`], { nocase: true, dot: true });
  const names = workspace.names().filter((name) => glob === "*" || matches(name));
  return { game: workspace.game.id, resources: names.map((name) => listed(workspace, workspace.require(name))) };
}

export function listed(workspace: Workspace, resource: Resource): ListedResource {
  const size = attempt(() => inFile(resource.file, () => resource.size()));
  if (size instanceof ModscryError) workspace.leaveOut(resource, size);
  return { name: resource.name, size: size instanceof ModscryError ? null : size, layer: layerNameOf(resource) };
}
