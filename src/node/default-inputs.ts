import { dirname, resolve } from "node:path";
import { attempt } from "../core/errors.ts";
import { Disk } from "../core/files.ts";
import { extensionOf } from "../core/paths.ts";
import { ENGINES } from "../operations/choose-engine.ts";
import { diskFiles, libraryPath } from "./disk-files.ts";

/**
 * The project, module or install that holds a folder; empty where there is none.
 * A WeiDU mod lives inside the game that it changes, so from within one, both are opened.
 */
export function holdersOf(folder: string): string[] {
  const disk = new Disk(diskFiles);
  const ancestors: string[] = [];
  for (let at = resolve(folder); !ancestors.includes(at); at = dirname(at)) ancestors.push(at);
  const paths = ancestors.map(libraryPath);
  const holds = (test: (path: string) => boolean): string | undefined =>
    paths.find((path) => attempt(() => test(path)) === true);

  // A project's source folder may itself look like a module.
  const project = holds((path) => disk.file(path, "nasher.cfg") !== undefined);
  if (project !== undefined) return [project];
  const holder = holds((path) => Object.values(ENGINES).some((engine) => engine.ownsFolder(disk, path)));
  if (holder === undefined) return [];
  const mod = paths[paths.indexOf(holder) - 1];
  const isMod = mod !== undefined && disk.filesIn(mod).some((file) => extensionOf(file) === "tp2");
  return isMod ? [holder, mod] : [holder];
}

/** What is opened when nothing is named. */
export function defaultInputs(): string[] {
  const holders = holdersOf(".");
  return holders.length > 0 ? holders : ["."];
}
