import type { Layer, Resource } from "../../core/layer.ts";
import { extensionOf } from "../../core/paths.ts";
import type { Workspace } from "../../core/workspace.ts";
import { indexOf } from "../references/rules.ts";
import type { EditScope } from "./scope.ts";
import { nameMatcher } from "./where.ts";

/** The copies that the game will load, as loose files over all the rest. */
export function patchScope(workspace: Workspace, what: string): EditScope {
  const below = workspace.layers.filter(({ role }) => role !== "save");
  const game = workspace.withLayers(below);
  const fits = nameMatcher(what.replace(/(\.2da)?:.*/i, ".2da"));
  const copies = new Map<string, Resource[]>();
  const layer: Layer = {
    ...{ name: "the patch", role: "loose", path: "the patch", problems: () => [] },
    names: (extension) =>
      [...copies.keys()].filter((name) => extension === undefined || extensionOf(name) === extension),
    find: (name) => copies.get(name) ?? [],
  };
  for (const name of game.names().filter(fits)) {
    const copy = game.require(name);
    copies.set(name, [
      { name, layer, file: `the patch/${name}`, storage: "file", size: () => copy.size(), read: () => game.read(copy) },
    ]);
  }
  const installed = workspace.withLayers([layer, ...below]);
  return { index: indexOf(installed), installed, editable: [...copies.values()].flat(), others: [] };
}
