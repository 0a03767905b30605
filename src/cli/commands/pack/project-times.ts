// When a project's sources last agreed with an archive. The toolset's saves hide that from the archive's own time.
import { resolve } from "node:path";
import { baseName } from "../../../core/paths.ts";
import { diskFiles } from "../../../node/disk-files.ts";
import { CacheEntry } from "./cache.ts";

interface Times {
  readonly packed: number;
  /** By full path, the sources that `unpack` has written since. */
  readonly unpacked: ReadonlyMap<string, number>;
}

const MOST_ARCHIVES = 200;

/** An archive is known by its name alone, since it is copied to the game's folder. */
function entryFor(project: string, archive: string): CacheEntry<Times> {
  const name = baseName(archive)
    .toLowerCase()
    .replace(/\.mod$/, "");
  return new CacheEntry("agreed", [resolve(project), name], MOST_ARCHIVES);
}

export function notePacked(project: string, archive: string, started: number): void {
  entryFor(project, archive).save({ packed: started, unpacked: new Map() });
}

export function noteUnpacked(project: string, archive: string, files: readonly string[]): void {
  const entry = entryFor(project, archive);
  const { packed = 0, unpacked = [] } = entry.read() ?? {};
  const written = files.map((file) => [resolve(file), diskFiles.times?.(file)?.modified ?? 0] as const);
  entry.save({ packed, unpacked: new Map([...unpacked, ...written]) });
}

/** For `UnpackOptions.agreedAt`. */
export function agreedTimes(project: string, archive: string): (file: string) => number | undefined {
  const times = entryFor(project, archive).read();
  return (file) => times?.unpacked.get(resolve(file)) || times?.packed || undefined;
}
