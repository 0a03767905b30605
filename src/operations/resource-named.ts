import { ModscryError } from "../core/errors.ts";
import type { Resource } from "../core/layer.ts";
import { singleFileLayer } from "../core/layers/file-layer.ts";
import { baseName, extensionOf, stemOf, withoutJson } from "../core/paths.ts";
import { didYouMean, listed } from "../core/words.ts";
import type { Workspace } from "../core/workspace.ts";

/** A resource of any type. Without its extension, a name means its table, or else its only resource. */
export function resourceNamed(workspace: Workspace, typed: string): Resource {
  const name = withoutJson(typed.toLowerCase());
  const talkTable = workspace.has(name) ? undefined : talkTableNamed(workspace, name);
  if (talkTable) return talkTable;
  if (extensionOf(name) !== "") return workspace.require(name);
  const table = workspace.find(`${name}.2da`);
  if (table) return table;
  const names = workspace.names();
  const [only, ...others] = names.filter((each) => stemOf(each) === name);
  if (only === undefined) {
    const error = workspace.unknownName(typed, []);
    throw new ModscryError(error.code, error.problem, {
      remedy: didYouMean(name, names.map(stemOf)) ?? error.advice,
    });
  }
  if (others.length === 0) return workspace.require(only);
  throw new ModscryError("usage", `Several resources are called ${typed}.`, {
    remedy: `Choose ${listed([only, ...others], { joiner: "or" })}.`,
  });
}

function talkTableNamed({ talk }: Workspace, name: string): Resource | undefined {
  const place = talk.places?.find(({ file }) => baseName(file).toLowerCase() === name);
  const naming = { longestName: name.length, resourceName: () => name };
  return place && singleFileLayer(place.disk, place.file, naming).find(name)[0];
}
