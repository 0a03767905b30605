import { type Dirent, type FSWatcher, readdirSync, realpathSync, statSync, watch } from "node:fs";
import { resolve } from "node:path";
import { attempt } from "../core/errors.ts";
import { cached } from "../core/maps.ts";
import { baseName, joinPath, normalizePath, parentOf } from "../core/paths.ts";
import type { Workspace } from "../core/workspace.ts";
import { onDisk } from "./disk-files.ts";

/** Editors save in several steps, so a change counts once the disk has been quiet for this long. */
const SETTLE_MILLISECONDS = 150;

/** By folder, the names that matter in it, in lower case. */
type Watched = Map<string, Set<string>>;
const EVERY_NAME = "/";

/**
 * Calls back after anything changes that could change a workspace, with the paths; undefined stands for one that is not known.
 * Folders are watched, never files, because saving by rename would leave a file's watcher on the old one.
 */
export class Watcher {
  readonly #onChange: (paths: ReadonlySet<string | undefined>) => void;
  #watchers: FSWatcher[] = [];
  #paths = new Set<string | undefined>();
  #timer: NodeJS.Timeout | undefined;

  constructor(onChange: (paths: ReadonlySet<string | undefined>) => void) {
    this.#onChange = onChange;
  }

  /** Replaces what was watched. The old watchers close last, so that no change falls between the two. */
  watch(workspace: Workspace): void {
    const old = this.#watchers;
    this.#watchers = [];
    // A folder can vanish between being listed and being watched.
    for (const [folder, names] of foldersToWatch(workspace))
      attempt(() => onDisk(folder, () => this.#watchFolder(folder, names)));
    for (const watcher of old) watcher.close();
  }

  stop(): void {
    clearTimeout(this.#timer);
    for (const watcher of this.#watchers) watcher.close();
  }

  #watchFolder(folder: string, names: ReadonlySet<string>): void {
    const listener = (event: string, name: string | null): void => {
      const path = joinPath(folder, name ?? "");
      const matters = name && ((names.has(EVERY_NAME) && !name.startsWith(".")) || names.has(name.toLowerCase()));
      if (name === null) this.#note(undefined);
      // Windows says that a folder has changed whenever anything in it has.
      else if (matters && (event === "rename" || !isFolder(path))) this.#note(path);
    };
    this.#watchers.push(watch(folder, listener).on("error", () => this.#note(undefined)));
  }

  #note(path: string | undefined): void {
    this.#paths.add(path);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const paths = this.#paths;
      this.#paths = new Set();
      this.#onChange(paths);
    }, SETTLE_MILLISECONDS);
  }
}

function ownPaths({ inputs, layers }: Workspace): string[] {
  return [...new Set([...inputs, ...layers.filter(({ role }) => role !== "game").map(({ path }) => path)])];
}

function foldersToWatch(workspace: Workspace): Watched {
  const watched: Watched = new Map();
  const namesIn = (folder: string): Set<string> => cached(watched, normalizePath(resolve(folder)), () => new Set());
  /** Any folder on the way to it may be deleted and made again. */
  const addWayTo = (path: string): void => {
    for (let step = normalizePath(resolve(path)); parentOf(step) !== step && step !== "."; step = parentOf(step))
      namesIn(parentOf(step)).add(baseName(step).toLowerCase());
  };
  const addTargetOf = (link: string): void => void attempt(() => onDisk(link, () => addWayTo(realpathSync(link))));
  const addTree = (folder: string): void => {
    if (namesIn(folder).has(EVERY_NAME)) return;
    namesIn(folder).add(EVERY_NAME);
    for (const entry of entriesIn(folder)) {
      const path = joinPath(folder, entry.name);
      if (entry.name.startsWith(".")) continue;
      if (entry.isSymbolicLink()) addTargetOf(path);
      if (entry.isDirectory()) addTree(path);
      else if (entry.isSymbolicLink() && isFolder(path)) addTree(realpathSync(path));
    }
  };
  for (const path of ownPaths(workspace)) {
    addWayTo(path);
    addTargetOf(path);
    if (isFolder(path)) addTree(path);
  }
  for (const [folder, names] of workspace.disk.sought) for (const name of names) namesIn(folder).add(name);
  return watched;
}

function entriesIn(folder: string): Dirent[] {
  const entries = attempt(() => onDisk(folder, () => readdirSync(folder, { withFileTypes: true })));
  return Array.isArray(entries) ? entries : [];
}

function isFolder(path: string): boolean {
  return attempt(() => onDisk(path, () => statSync(path).isDirectory())) === true;
}
