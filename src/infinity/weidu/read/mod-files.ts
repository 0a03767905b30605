// The files that an installer can name: the mod's, the game folder's, and those that it makes as it runs.
import type { Disk } from "../../../core/files.ts";
import { withinLimit } from "../../../core/limits.ts";
import { cached } from "../../../core/maps.ts";
import { baseName, joinPath, parentOf } from "../../../core/paths.ts";
import { type Content, lazyText } from "./content.ts";
import type { Statement } from "./statements.ts";
import { HOLE, isKnown, patternOf } from "./variables.ts";

/** An installer's paths start at the game's folder, and WeiDU heeds neither their case nor their kind of slash. */
export function plainPath(path: string): string {
  const parts = path.toLowerCase().split(/[\\/]+/);
  return parts.filter((part) => part !== "" && part !== ".").join("/");
}

/** The files on disk. */
export class ShippedFiles {
  readonly disk: Disk;
  /** The mod's folders on disk, by the name that the installer has for each. */
  readonly mounts: ReadonlyMap<string, string>;
  /** Where other paths lie: the game's folder, or the one that holds the mod. */
  readonly #roots: readonly string[];
  readonly #isLeftOut: (folder: string) => boolean;
  readonly #contents = new Map<string, Content>();
  #all: ReadonlyMap<string, string> | undefined;

  constructor(disk: Disk, mounts: ShippedFiles["mounts"], roots: readonly string[], backup: string) {
    this.disk = disk;
    this.mounts = mounts;
    this.#roots = roots;
    // WeiDU keeps the files that a mod replaced there. They are the game's, not the mod's.
    const backups = this.find(plainPath(backup), "folder");
    this.#isLeftOut = (folder) => folder === backups || /^(backup|weidu_external)$/i.test(baseName(folder));
  }

  /** Each of the mod's own files, by the installer's path for it. */
  all(): ReadonlyMap<string, string> {
    this.#all ??= new Map(
      [...this.mounts].flatMap(([name, folder]) =>
        [...this.disk.walk(folder, (each) => !this.#isLeftOut(each))].map((file) => {
          const inside = folder === "." ? file : file.slice(folder.length + 1);
          return [plainPath(`${name}/${inside}`), file] as const;
        }),
      ),
    );
    return this.#all;
  }

  isInMod(path: string): boolean {
    return this.mounts.has(path.split("/")[0] ?? "");
  }

  find(path: string, kind: "file" | "folder"): string | undefined {
    const [first = "", ...rest] = path.split("/");
    const mount = this.mounts.get(first);
    if (mount === undefined) return this.#roots.map((root) => this.disk[kind](root, path)).find(Boolean);
    return rest.length > 0 ? this.disk[kind](mount, rest.join("/")) : kind === "folder" ? mount : undefined;
  }

  content(file: string): Content {
    return cached(this.#contents, file, () => ({
      shipped: file,
      text: lazyText(() => {
        withinLimit("parsedBytes", this.disk.open(file).size);
        return this.disk.read(file);
      }),
    }));
  }
}

/** A file that the installer wrote. It is not `certain` under a condition that could not be settled. */
export interface Written {
  readonly content: Content;
  readonly certain: boolean;
}

/** The same files during one install. Paths are plain. */
export class ModFiles {
  readonly shipped: ShippedFiles;
  /** The files on disk that something read, or may read. */
  readonly used = new Set<string>();
  /** For each path or bare resource that was needed, whether or not it was there, the statements that need it. */
  readonly neededBy = new Map<string, Set<Statement>>();
  /** Null for a file that was deleted. */
  written = new Map<string, Written | null>();
  /** Paths with holes that were written to. */
  readonly #builtPaths = new Map<string, RegExp>();
  readonly #folders = new Set<string>();
  readonly #matches = new Map<string, string[]>();

  constructor(shipped: ShippedFiles) {
    this.shipped = shipped;
  }

  read(path: string): Content | undefined {
    if (this.written.has(path)) return this.written.get(path)?.content;
    const file = this.shipped.find(path, "file");
    if (file) this.used.add(file);
    return file ? this.shipped.content(file) : undefined;
  }

  write(path: string, content: Content, certain: boolean): void {
    if (!isKnown(path)) cached(this.#builtPaths, path, () => patternOf(path));
    else this.written.set(path, { content, certain: certain || this.exists(path) === true });
    this.makeFolder(parentOf(path));
  }

  makeFolder(path: string): void {
    this.#folders.add(path);
  }

  /** After another program has run, any file may be there. */
  allowAnything(): void {
    this.write(HOLE, { text: () => undefined }, false);
  }

  /** Undefined where that cannot be told. */
  exists(path: string): boolean | undefined {
    const written = this.written.get(path);
    if (written) return written.certain || undefined;
    if (written === undefined && this.shipped.find(path, "file")) return true;
    // Bytes beyond ASCII are in a code page that is not known, and a hole is beyond it too.
    const mayBeThere = /[^\0-~]/.test(path) || [...this.#builtPaths.values()].some((pattern) => pattern.test(path));
    return mayBeThere ? undefined : false;
  }

  isFolder(path: string): boolean {
    return this.#folders.has(path) || this.shipped.find(path, "folder") !== undefined;
  }

  /** The paths of the files in a folder itself. */
  filesIn(folder: string): string[] {
    const onDisk = this.shipped.find(folder, "folder");
    const names = onDisk ? this.shipped.disk.filesIn(onDisk).map((file) => baseName(file).toLowerCase()) : [];
    const made = [...this.written.keys()].filter((path) => path.startsWith(folder) && parentOf(path) === folder);
    const paths = new Set([...names.map((name) => joinPath(folder, name)), ...made]);
    return [...paths].filter((path) => this.written.get(path) !== null);
  }

  /** The files that a path with holes may stand for, or lie in the folder that it may stand for. */
  matching(path: string): string[] {
    const pattern = patternOf(path);
    const fits = (each: string): boolean => pattern.test(each) || pattern.test(parentOf(each));
    const onDisk = cached(this.#matches, path, () => [...this.shipped.all().keys()].filter(fits));
    return [...new Set([...onDisk, ...[...this.written].flatMap(([each, file]) => (file && fits(each) ? each : []))])];
  }
}
