import type { ByteSource } from "./bytes.ts";
import { ModscryError } from "./errors.ts";
import { withinLimit } from "./limits.ts";
import { cached, groupBy } from "./maps.ts";
import { baseName, joinPath, normalizePath, parentOf } from "./paths.ts";

export interface FolderEntry {
  readonly name: string;
  readonly kind: "file" | "folder";
  /** Whether it is a symbolic link to that. */
  readonly isLink?: boolean;
}

/** What shows that a file was changed, without reading it. Times are in milliseconds. */
export interface FileTimes {
  /** Of its content. Programs can set this to anything. */
  readonly modified: number;
  /** Of anything about it. Only the system sets this. */
  readonly changed: number;
  readonly size: number;
  readonly inode: number;
}

/** All that the library needs from a platform. Paths use `/`. Failures are thrown as `ModscryError`. */
export interface Files {
  /** What a folder holds, or undefined where the path is no folder. */
  list(folder: string): readonly FolderEntry[] | undefined;
  /** A file's length in bytes, or undefined where the path is no file. */
  size(file: string): number | undefined;
  /** `length` bytes from `offset`; fewer only at the end of the file. */
  read(file: string, offset: number, length: number): Uint8Array;
  /** Undefined where the path is no file. */
  times?(file: string): FileTimes | undefined;
  /** A path from the top of its disk. */
  absolute?(path: string): string;
  /** An environment variable, of which a nasher project's paths can be made. */
  variable?(name: string): string | undefined;
}

/** Files that live in memory, keyed by path. */
export function memoryFiles(contents: Readonly<Record<string, Uint8Array>>): Files {
  const byPath = new Map(Object.entries(contents));
  const list = folderTree(byPath.keys());
  return {
    list,
    size: (file) => byPath.get(file)?.length,
    read: (file, offset, length) => byPath.get(file)?.subarray(offset, offset + length) ?? new Uint8Array(),
  };
}

/** Gives `Files.list` to a flat set of relative paths, such as a zip's or a browser's. */
export function folderTree(paths: Iterable<string>): Files["list"] {
  const folders = new Map<string, FolderEntry[]>([[".", []]]);
  for (const file of paths) {
    let [path, kind]: [string, FolderEntry["kind"]] = [file, "file"];
    while (!folders.has(parentOf(path))) {
      folders.set(parentOf(path), [{ name: baseName(path), kind }]);
      [path, kind] = [parentOf(path), "folder"];
    }
    folders.get(parentOf(path))?.push({ name: baseName(path), kind });
  }
  return (folder) => folders.get(folder);
}

/** Among names that differ only in case: the one in lower case, else the first in sorted order. */
function steadyOrder(a: string, b: string): number {
  const [lowerA, lowerB] = [a.toLowerCase(), b.toLowerCase()];
  if (lowerA !== lowerB) return lowerA < lowerB ? -1 : 1;
  return Number(b === lowerB) - Number(a === lowerA) || (a < b ? -1 : Number(a > b));
}

/** `Files` as the games see them: letter case and the kind of slash never matter. */
export class Disk {
  readonly files: Files;
  /** By folder, the names in lower case that were looked for in it. A watcher waits for those that were absent. */
  readonly sought = new Map<string, Set<string>>();
  readonly #byName = new Map<string, ReadonlyMap<string, readonly FolderEntry[]>>();
  readonly #listings = new Map<string, readonly FolderEntry[]>();

  constructor(files: Files) {
    this.files = files;
  }

  /** Sorted, and empty where there is no such folder. */
  list(folder: string): readonly FolderEntry[] {
    return cached(this.#listings, folder, () =>
      (this.files.list(folder) ?? []).toSorted((a, b) => steadyOrder(a.name, b.name)),
    );
  }

  isFolder(path: string): boolean {
    return this.files.size(path) === undefined && (this.list(path).length > 0 || this.files.list(path) !== undefined);
  }

  isLink(path: string): boolean {
    return this.#entries(parentOf(path), baseName(path).toLowerCase()).some(({ isLink }) => isLink);
  }

  file(folder: string, relative: string): string | undefined {
    return this.#descend(folder, normalizePath(relative).toLowerCase().split("/"), "file");
  }

  folder(folder: string, relative: string): string | undefined {
    return this.#descend(folder, normalizePath(relative).toLowerCase().split("/"), "folder");
  }

  /** The real spelling of a path that a person typed. */
  locate(typed: string): string | undefined {
    const path = normalizePath(typed);
    if (this.files.size(path) !== undefined || this.isFolder(path)) return path;
    const name = baseName(path);
    if (name === "" || name === "." || name === "..") return undefined;
    const folder = this.locate(parentOf(path));
    return folder && (this.file(folder, name) ?? this.folder(folder, name));
  }

  /** The paths of the files in a folder itself. */
  filesIn(folder: string): string[] {
    return this.#pathsIn(folder, "file");
  }

  foldersIn(folder: string): string[] {
    return this.#pathsIn(folder, "folder");
  }

  /** Every file at any depth, in the order of their paths. Those such as `.git` are left out, unless `withHidden`. */
  *walk(root: string, enter: (folder: string) => boolean = () => true, withHidden = false): Generator<string> {
    const pending = [{ path: root, kind: "folder", depth: 0 }];
    let seen = 0;
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { path, kind, depth } = next;
      withinLimit("folderFiles", ++seen);
      withinLimit("folderDepth", depth);
      if (kind === "file") yield path;
      else if (depth === 0 || enter(path))
        for (const entry of this.list(path).toReversed())
          if (withHidden || !entry.name.startsWith("."))
            pending.push({ path: joinPath(path, entry.name), kind: entry.kind, depth: depth + 1 });
    }
  }

  open(file: string): ByteSource {
    const size = this.files.size(file);
    if (size === undefined) throw new ModscryError("not-found", "There is no such file.", { file });
    return { size, read: (offset, length) => this.files.read(file, offset, length) };
  }

  read(file: string, limit: "resourceBytes" | "parsedBytes" = "resourceBytes"): Uint8Array {
    const source = this.open(file);
    withinLimit(limit, source.size);
    return source.read(0, source.size);
  }

  #pathsIn(folder: string, kind: FolderEntry["kind"]): string[] {
    const lead = joinPath(folder, "");
    return this.list(folder)
      .filter((entry) => entry.kind === kind)
      .map(({ name }) => lead + name);
  }

  #entries(folder: string, lowerName: string): readonly FolderEntry[] {
    cached(this.sought, folder, () => new Set()).add(lowerName);
    const byName = cached(this.#byName, folder, () => groupBy(this.list(folder), ({ name }) => name.toLowerCase()));
    return byName.get(lowerName) ?? [];
  }

  #descend(folder: string, parts: readonly string[], kind: FolderEntry["kind"]): string | undefined {
    for (const entry of this.#entries(folder, parts[0] ?? "")) {
      const path = joinPath(folder, entry.name);
      if (parts.length === 1 && entry.kind === kind) return path;
      const found = parts.length > 1 && entry.kind === "folder" && this.#descend(path, parts.slice(1), kind);
      if (found) return found;
    }
    return undefined;
  }
}
