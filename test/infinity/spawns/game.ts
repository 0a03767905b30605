import { are, install } from "../../../scripts/examples/infinity/write.ts";
import { inMemory } from "../../support/files.ts";

/** A BG2:EE install that holds these resources, with a mod over it if one is given. */
export function gameWith(resources, { mod, ...options } = {}) {
  const under = (folder, files) => Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]);
  const files = [...under("game", install({ "oh6000.are": are(), ...resources })), ...under("mod", mod ?? {})];
  return inMemory(Object.fromEntries(files), mod ? ["game", "mod"] : ["game"], options);
}
