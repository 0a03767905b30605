import type { Workspace } from "../core/workspace.ts";
import { type OpenOptions, openWorkspace } from "../operations/open.ts";
import { defaultInputs } from "./default-inputs.ts";
import { diskFiles, libraryPath } from "./disk-files.ts";
import { thisComputer } from "./host.ts";
import { interruptedWrites } from "./journal.ts";
import { noteOpening } from "./reads.ts";

/**
 * Opens paths on this computer as `--in` does. With none, it opens the current folder, or the project or install that
 * holds it. An install or user folder that is needed but not named is looked for in the usual places, unless `host` is
 * given as `undefined`.
 *
 * @example
 * const workspace = open(["C:/Games/Baldur's Gate II", "mymod"]);
 */
export function open(paths: string | readonly string[] = [], options: OpenOptions = {}): Workspace {
  noteOpening();
  const named = [paths].flat().map(libraryPath);
  const inputs = named.length > 0 ? named : defaultInputs();
  const workspace = openWorkspace(diskFiles, inputs, { host: thisComputer(), ...options });
  interruptedWrites([...workspace.inputs, ...workspace.layers.map((layer) => layer.path)]).forEach(workspace.notify);
  return workspace;
}
