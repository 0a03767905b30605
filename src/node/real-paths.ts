import { existsSync, lstatSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { onDisk } from "./disk-files.ts";

/** A path with its links followed, as far as it exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return onDisk(path, () => realpathSync.native(absolute));
  return dirname(absolute) === absolute ? absolute : join(realPath(dirname(absolute)), basename(absolute));
}

export function isLink(path: string): boolean {
  return existsSync(path) && onDisk(path, () => lstatSync(path).isSymbolicLink());
}

/** A full path and each folder above it, innermost first. */
export function ancestorsOf(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...ancestorsOf(dirname(path))];
}

/** Where the links lie that a path leads through. */
export function linksIn(path: string): string[] {
  return ancestorsOf(resolve(path))
    .filter(isLink)
    .map((link) => join(realPath(dirname(link)), basename(link)));
}

/** Whether one full path is the other, or lies under it. */
export function holds(outer: string, inner: string): boolean {
  const below = relative(outer, inner);
  return !isAbsolute(below) && below.split(sep)[0] !== "..";
}
