import { existsSync, mkdirSync, renameSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { attempt, ModscryError } from "../core/errors.ts";
import { Disk } from "../core/files.ts";
import { cached } from "../core/maps.ts";
import type { Output } from "../core/output.ts";
import { normalizePath } from "../core/paths.ts";
import type { Progress } from "../core/workspace.ts";
import { changedSinceRead } from "../operations/plan-outputs.ts";
import { diskFiles, libraryPath, onDisk } from "./disk-files.ts";
import { Entry, interruptedWrites, pruneJournal, type RecordedFile, realPath, type WriteRecord } from "./journal.ts";
import { piecesOfFile, requireWritable, stagedPath, withoutInterruption, writePieces } from "./staging.ts";
import { clearAbandoned, restore } from "./undo.ts";

export interface WriteOptions {
  /** Without it, a file that exists is an error. */
  readonly replace?: boolean | undefined;
  /** False for a file that is another program's to keep, such as git's: the write then leaves no record. */
  readonly undoable?: boolean | undefined;
  readonly onProgress?: Progress | undefined;
}

interface Target {
  readonly output: Output;
  readonly path: string;
  /** Undefined for a new file. */
  readonly stamp: string | undefined;
}

/**
 * Writes all the files or none, so that `undo` can take them back. Every new file and every backup is complete before
 * the first rename. If the process dies among the renames, the record stays open and later commands say so.
 */
export function writeFiles(description: string, outputs: readonly Output[], options: WriteOptions = {}): void {
  if (outputs.length === 0) return;
  const targets = targetsOf(outputs, options);
  clearAbandoned();
  const files = targets.map(({ path }) => ({ path, before: null, after: "" }));
  const draft = { description, cwd: realPath("."), files, folders: missingFolders(targets), bytesKept: 0 };
  const entry = Entry.begin(draft);
  try {
    entry.save(prepare(entry, draft, targets, options.onProgress));
    for (const { path, stamp } of targets) if (stampOf(path) !== stamp) throw changedSinceRead(libraryPath(path));
    withoutInterruption(() => {
      entry.become("writing");
      for (const { path, output } of targets) onDisk(output.file, () => renameSync(stagedPath(path), path));
      entry.become("done");
    });
  } catch (error) {
    const failure = attempt(() => (entry.state === "preparing" ? clearAbandoned() : restore(entry)));
    if (!(error instanceof ModscryError) || !(failure instanceof ModscryError) || entry.state !== "writing")
      throw error;
    const remedy = `${error.details.remedy ?? ""} Only some files were changed: run modscry undo to restore them.`;
    throw new ModscryError(error.code, error.problem, { ...error.details, remedy: remedy.trim() });
  }
  // The write itself stands, whether or not older records can be dropped now.
  attempt(() => (options.undoable === false ? entry.remove() : pruneJournal()));
}

function targetsOf(outputs: readonly Output[], { replace }: WriteOptions): Target[] {
  const disk = new Disk(diskFiles);
  const folders = new Map<string, string>();
  const seen = new Set<string>();
  const targets = outputs.map((output) => {
    // As on Windows, a name in another letter case is the same file. A twin beside it would hide it, or be hidden.
    const typed = resolve(output.file);
    const given = existsSync(typed)
      ? typed
      : resolve(disk.file(normalizePath(dirname(typed)), basename(typed)) ?? typed);
    const folder = cached(folders, dirname(given), () => realPath(dirname(given)));
    const stamp = stampOf(given);
    const path = stamp === undefined ? join(folder, basename(given)) : realPath(given);
    const refuse = (problem: string, remedy: string): ModscryError =>
      new ModscryError("refused", problem, { file: output.file, remedy });
    if (seen.has(path.toLowerCase()))
      throw refuse("Two results would get this one name.", "Write them to separate folders.");
    seen.add(path.toLowerCase());
    if (stamp !== undefined && !replace) throw refuse("It exists already.", "Add --force to replace it.");
    if (stamp !== undefined) requireWritable(path);
    return { output, path, stamp };
  });
  const paths = targets.length > 100 ? [...folders.values()] : targets.map(({ path }) => path);
  const [interrupted] = interruptedWrites(paths);
  if (interrupted) throw unfinishedWrite(interrupted.file);
  return targets;
}

export function unfinishedWrite(file?: string): ModscryError {
  const remedy = "If it was interrupted, run modscry undo first.";
  return new ModscryError("refused", "Another write here is unfinished, so nothing was written.", { file, remedy });
}

function stampOf(path: string): string | undefined {
  const stats = onDisk(path, () => statSync(path, { throwIfNoEntry: false }));
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}

function missingFolders(targets: readonly Target[]): string[] {
  const missing = new Set<string>();
  for (const parent of new Set(targets.map(({ path }) => dirname(path))))
    for (let folder = parent; !missing.has(folder) && !existsSync(folder); folder = dirname(folder))
      missing.add(folder);
  return [...missing].sort();
}

function prepare(entry: Entry, draft: WriteRecord, targets: readonly Target[], progress?: Progress): WriteRecord {
  for (const folder of draft.folders) onDisk(libraryPath(folder), () => mkdirSync(folder));
  let bytesKept = 0;
  const files = targets.map(({ output, path, stamp }, position): RecordedFile => {
    progress?.("Writing", position, targets.length);
    const old = stamp === undefined ? undefined : path;
    const after = onDisk(output.file, () => writePieces(stagedPath(path), output.pieces(), old));
    if (old === undefined) return { path, before: null, after };
    const backup = entry.backup(position, path);
    bytesKept += onDisk(output.file, () => statSync(path).size);
    return { path, before: onDisk(backup, () => writePieces(backup, piecesOfFile(path), path)), after };
  });
  progress?.("Writing", targets.length, targets.length);
  return { ...draft, files, bytesKept };
}
