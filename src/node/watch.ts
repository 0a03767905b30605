import { type Dirent, type FSWatcher, readdirSync, realpathSync, statSync, watch } from "node:fs";
import { resolve } from "node:path";
import { attempt } from "../core/errors.ts";
import { Disk } from "../core/files.ts";
import { cached } from "../core/maps.ts";
import { baseName, joinPath, normalizePath, parentOf } from "../core/paths.ts";
import type { Workspace } from "../core/workspace.ts";
import { diskFiles, onDisk } from "./disk-files.ts";

/** Editors save in several steps, so a change counts once the disk has been quiet for this long. */
const SETTLE_MILLISECONDS = 150;

/** By folder, the names that matter in it, in lower case. */
type Watched = Map<string, Set<string>>;
const EVERY_NAME = "/";

export interface Watcher {
  /** Also covers what this newer opening of the same files has found or looked for. */
  follow(workspace: Workspace): void;
  stop(): void;
}

/**
 * Calls back after anything changes that could change a workspace.
 * Folders are watched, never files, because saving by rename would leave a file's watcher on the old one.
 */
export function watchWorkspace(first: Workspace, onChange: () => void): Watcher {
  let workspace = first;
  let watchers: FSWatcher[] = [];
  let timer: NodeJS.Timeout | undefined;

  const changed = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      start();
      onChange();
    }, SETTLE_MILLISECONDS);
  };
  const watchFolder = (folder: string, names: ReadonlySet<string>): FSWatcher[] => {
    const listener = (event: string, name: string | null): void => {
      if (name === null || (names.has(EVERY_NAME) && !name.startsWith("."))) changed();
      // Windows says that a folder has changed whenever anything in it has.
      else if (names.has(name.toLowerCase()) && (event === "rename" || !isFolder(joinPath(folder, name)))) changed();
    };
    // A folder can vanish between being listed and being watched.
    const made: FSWatcher[] = [];
    attempt(() => onDisk(folder, () => made.push(watch(folder, listener).on("error", changed))));
    return made;
  };
  // The old watchers close last, so that no change falls between the two.
  const start = (): void => {
    const old = watchers;
    watchers = [...foldersToWatch(workspace)].flatMap(([folder, names]) => watchFolder(folder, names));
    for (const watcher of old) watcher.close();
  };

  start();
  return {
    follow(newer) {
      const isSame = ownPaths(newer).join() === ownPaths(workspace).join();
      const seeksMore = [...newer.disk.sought.keys()].some((folder) => !workspace.disk.sought.has(folder));
      workspace = newer;
      if (!isSame || seeksMore) start();
    },
    stop() {
      clearTimeout(timer);
      for (const watcher of watchers) watcher.close();
    },
  };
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

export function watchPaths(inputs: readonly string[], onChange: () => void): () => void {
  return watchWorkspace({ inputs, layers: [], disk: new Disk(diskFiles) } as unknown as Workspace, onChange).stop;
}
