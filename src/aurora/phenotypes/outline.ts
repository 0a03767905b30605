import { attempt, type ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import { cached } from "../../core/maps.ts";
import type { Workspace } from "../../core/workspace.ts";
import type { Mesh } from "../formats/mdl/mdl.ts";
import { parseModel } from "../formats/mdl/read.ts";

/** The little of a model that look-ups need, small enough to keep for every model in a game. */
export interface Outline {
  readonly name: string;
  readonly supermodel: string | null;
  readonly isSkinmesh: boolean;
  /** What each mesh that is drawn asks for. */
  readonly surfaces: readonly Pick<Mesh, "bitmap" | "material">[];
}

/** False where the BIF is absent, and on a dedicated server, which lists models and textures but stores them empty. */
export function hasContent(resource: Resource): boolean {
  const size = resource.size();
  return size !== null && (size > 0 || resource.layer.role !== "game");
}

/** Undefined where the model's bytes are not loaded. */
export function outlineOf(workspace: Workspace, resource: Resource): Outline | ModscryError | undefined {
  const key = `${resource.file}\0${resource.name}`;
  return cached(workspace.remember(outlines), key, () =>
    attempt(() => (hasContent(resource) ? workspace.parse(resource, parseOutline) : undefined)),
  );
}

const outlines = (): Map<string, Outline | ModscryError | undefined> => new Map();

export function parseOutline(bytes: Uint8Array): Outline {
  const { name, supermodel, nodes } = parseModel(bytes);
  const meshes = nodes.flatMap(({ mesh }) => mesh ?? []);
  const surfaces = meshes.filter(({ isDrawn }) => isDrawn).map(({ bitmap, material }) => ({ bitmap, material }));
  // A slice of a string keeps the whole file's text alive; a clone does not.
  return structuredClone({ name, supermodel, isSkinmesh: meshes.some(({ isSkin }) => isSkin), surfaces });
}
