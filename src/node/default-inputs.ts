import { dirname, resolve } from "node:path";
import { isProject } from "../aurora/open/nasher-project.ts";
import { attempt } from "../core/errors.ts";
import { Disk } from "../core/files.ts";
import { extensionOf, normalizePath } from "../core/paths.ts";
import { hasOwnTp2 } from "../infinity/open/mod-folder.ts";
import { ENGINES } from "../operations/choose-engine.ts";
import { diskFiles, libraryPath } from "./disk-files.ts";

/**
 * The project, module, mod or install that holds a folder; empty where there is none.
 * A WeiDU mod lives inside the game that it changes, so from within one, both are opened.
 */
export function holdersOf(folder: string, disk: Disk = new Disk(diskFiles)): string[] {
  const ancestors: string[] = [];
  for (let at = resolve(folder); !ancestors.includes(at); at = dirname(at)) ancestors.push(at);
  const paths = ancestors.map(libraryPath);
  const holds = (test: (path: string) => boolean): string | undefined =>
    paths.find((path) => attempt(() => test(path)) === true);

  // A project's source folder may itself look like a module.
  const project = holds((path) => isProject(disk, path));
  if (project !== undefined) return [project];
  const holder = holds((path) => Object.values(ENGINES).some((engine) => engine.ownsFolder(disk, path)));
  const isMod = (path: string): boolean =>
    hasOwnTp2(disk, path) || disk.filesIn(path).some((file) => extensionOf(file) === "tp2");
  // Outside a game, a stray tp2 in Downloads must not make a mod of all that lies there, so the folder's name must fit.
  const mod =
    holder === undefined
      ? ancestors.find((path) => attempt(() => hasOwnTp2(disk, normalizePath(path))) === true)
      : ancestors.slice(0, paths.indexOf(holder)).findLast((path) => isMod(normalizePath(path)));
  return [holder, mod && libraryPath(mod)].filter((path) => path !== undefined);
}

/** What is opened when nothing is named. */
export function defaultInputs(): string[] {
  const holders = holdersOf(".");
  return holders.length > 0 ? holders : ["."];
}
