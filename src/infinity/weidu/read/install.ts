// Writing a file, which installs it if it lands where the game looks.
import { baseName, extensionOf, parentOf } from "../../../core/paths.ts";
import { RESOURCE_TYPES } from "../../formats/resource-types.ts";
import type { Content, PatchStep } from "./content.ts";
import { describeStep, type Run } from "./run.ts";
import { HOLE, isKnown, patternOf, withStars } from "./variables.ts";

/** `user` is what `%USER_DIRECTORY%` is set to. */
const GAME_FOLDER = /^(user\/|lang\/[^/]+\/)?(override|characters|portraits|sounds|scripts|movies|fonts)$/;

export function isGameFolder(path: string): boolean {
  return GAME_FOLDER.test(path);
}

export function write(run: Run, step: PatchStep, path: string, content: Content): void {
  const [folder, name] = [parentOf(path), baseName(path)];
  if (isGameFolder(folder)) install(run, step, name, content);
  else if (patternOf(folder).test("override")) {
    const unknown = `The installer copies ${withStars(name)} to a folder that was not worked out (${describeStep(step)}).`;
    install(run, step, name, { ...content, unknown });
  }
  run.files.write(path, content, run.doubt === 0);
}

/** `name` may have holes. */
export function install({ installation, doubt }: Run, step: PatchStep, name: string, content: Content): void {
  const where = describeStep(step);
  if (!RESOURCE_TYPES.has(extensionOf(name)) && !name.endsWith(HOLE)) return;
  if (!isKnown(name))
    installation.doubt(patternOf(name), true, `The installer builds names like ${withStars(name)} (${where}).`);
  else if (doubt === 0 || content.unknown !== undefined) installation.put(name, content, step, doubt === 0);
  else {
    // A new file is either there, as it is, or not. Only one that replaces another leaves open what the name holds.
    const earlier = installation.content(name);
    const isSame = !earlier || (earlier.text === content.text && earlier.unknown === undefined);
    const unknown = isSame
      ? undefined
      : `The installer changes ${name} under a condition that was not worked out (${where}).`;
    installation.put(name, { ...content, unknown }, step, false);
  }
}
