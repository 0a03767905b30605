// The patterns of nasher.cfg, as the Nim library `glob` reads them.
import picomatch from "picomatch/posix";
import type { Disk } from "../../core/files.ts";
import { baseName, isAbsolutePath, joinPath, withoutDots } from "../../core/paths.ts";

const MAGIC = /[*?[{]|[!@+]\(/;

/** Unlike a shell's, these braces may hold one choice, and plain brackets and a leading `!` are only text. */
export function matcherOf(patterns: readonly string[]): (path: string) => boolean {
  const translated = patterns.map((pattern) =>
    pattern.replace(/\{([^{},]*)\}/g, "$1").replace(/(?<![?!@+*])\(([^()]*)\)/g, "[(]$1[)]"),
  );
  return picomatch(translated.filter(Boolean), { nocase: true, nonegate: true });
}

/** The path up to a pattern's first wildcard, and the rest. */
function split(root: string, pattern: string): { base: string; glob: string } {
  const parts = withoutDots(pattern).split("/");
  const firstMagic = parts.findIndex((part) => MAGIC.test(part));
  const glob = firstMagic < 0 ? "" : parts.splice(firstMagic).join("/");
  const base = parts.join("/") || ".";
  return { base: isAbsolutePath(base) ? base : joinPath(root, base), glob };
}

/** One spelling for a path, since one pattern may be absolute and another relative. */
export function placeOf(disk: Disk, path: string): string {
  return disk.files.absolute?.(path) ?? withoutDots(path);
}

/** Tells whether a pattern would name a file that is not there yet. */
export function wouldMatch(disk: Disk, root: string, pattern: string): (file: string) => boolean {
  const { base, glob } = split(root, pattern);
  const [start, matches] = [placeOf(disk, base).toLowerCase(), matcherOf([glob || "**"])];
  const lead = joinPath(start, "");
  return (file) => {
    const place = placeOf(disk, file).toLowerCase();
    return place === start || (place.startsWith(lead) && matches(place.slice(lead.length)));
  };
}

/** The files that a pattern names. A folder stands for all that lies under it. */
export function filesMatching(disk: Disk, root: string, pattern: string): string[] {
  const { base, glob } = split(root, pattern);
  const start = disk.locate(base);
  if (start === undefined) return [];
  if (!disk.isFolder(start)) return glob === "" && !baseName(start).startsWith(".") ? [start] : [];
  const below = (path: string): string => (start === "." ? path : path.slice(joinPath(start, "").length));
  const levels = glob === "" || glob.includes("**") ? Number.POSITIVE_INFINITY : glob.split("/").length;
  const files = [...disk.walk(start, (folder) => !disk.isLink(folder) && below(folder).split("/").length < levels)];
  const matches = matcherOf([glob]);
  return glob === "" ? files : files.filter((file) => matches(below(file)));
}
