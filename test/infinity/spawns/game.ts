import { inMemory, under } from "../../support/files.ts";
import { gameFiles } from "../loot/support.ts";

/** A BG2:EE install that holds these resources, with a mod over it if one is given. */
export function gameWith(resources, { mod, ...options } = {}) {
  return inMemory({ ...gameFiles(resources), ...under("mod", mod ?? {}) }, mod ? ["game", "mod"] : ["game"], options);
}
