import { type FSWatcher, watch } from "node:fs";
import { attempt } from "../core/errors.ts";
import { Disk } from "../core/files.ts";
import { baseName, parentOf } from "../core/paths.ts";
import { diskFiles, onDisk } from "./disk-files.ts";

/** Editors save in several steps, so a change counts once the disk has been quiet for this long. */
const SETTLE_MILLISECONDS = 150;

/**
 * Calls back after anything changes in these files or under these folders, until the returned function is called.
 * Folders are watched, never files, because saving by rename would leave a file's watcher on the old one.
 */
export function watchPaths(paths: readonly string[], onChange: () => void): () => void {
  let watchers: FSWatcher[] = [];
  let timer: NodeJS.Timeout | undefined;

  const stop = (): void => {
    clearTimeout(timer);
    for (const watcher of watchers) watcher.close();
    watchers = [];
  };
  const changed = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      start();
      onChange();
    }, SETTLE_MILLISECONDS);
  };
  const add = (folder: string, only?: string): void => {
    const listener = (_: string, name: string | null): void => {
      if (only === undefined ? !name?.startsWith(".") : name?.toLowerCase() === only) changed();
    };
    // A folder can vanish between being listed and being watched.
    attempt(() => onDisk(folder, () => watchers.push(watch(folder, listener).on("error", changed))));
  };
  const start = (): void => {
    stop();
    const disk = new Disk(diskFiles);
    const folders = new Set<string>();
    const descend = (folder: string): void => {
      if (folders.has(folder)) return;
      folders.add(folder);
      for (const inner of disk.foldersIn(folder)) if (!baseName(inner).startsWith(".")) descend(inner);
    };
    for (const path of paths)
      attempt(() => (disk.isFolder(path) ? descend(path) : add(parentOf(path), baseName(path).toLowerCase())));
    for (const folder of folders) add(folder);
  };

  start();
  return stop;
}
