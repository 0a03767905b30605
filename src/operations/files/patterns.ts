// Windows leaves patterns such as `*.2da` to the program.
import picomatch from "picomatch/posix";
import { ModscryError } from "../../core/errors.ts";
import type { Disk } from "../../core/files.ts";
import { baseName, joinPath, normalizePath, parentOf } from "../../core/paths.ts";
import { locateInput } from "../open.ts";

const WILDCARD = /[*?]/;

/** The files and folders that `*` and `?` stand for, at any level of a path. None where the path is no pattern. */
export function matching(disk: Disk, path: string): string[] {
  return WILDCARD.test(path) && disk.locate(path) === undefined ? expanded(disk, normalizePath(path)) : [];
}

function expanded(disk: Disk, path: string): string[] {
  if (!WILDCARD.test(path)) return [disk.locate(path) ?? []].flat();
  // Brackets are common in the names of downloads, and no Windows user means them as a pattern.
  const matches = picomatch(baseName(path).replace(/[()[\]{}!+@]/g, "\\$&"), { nocase: true });
  return expanded(disk, parentOf(path)).flatMap((folder) =>
    disk.list(folder).flatMap(({ name }) => (matches(name) ? joinPath(folder, name) : [])),
  );
}

/** The real paths for those that a person typed, each once. */
export function locateAll(disk: Disk, typed: readonly string[]): string[] {
  const paths = typed.flatMap((path) => {
    const matches = matching(disk, path);
    if (matches.length > 0) return matches;
    if (!WILDCARD.test(path) || disk.locate(path) !== undefined) return locateInput(disk, path);
    throw new ModscryError("not-found", "No file fits this pattern.", { file: path, remedy: "Check the folder." });
  });
  return [...new Set(paths)];
}
