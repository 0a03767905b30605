import { statSync } from "node:fs";
import { dirname } from "node:path";
import { attempt, ModscryError } from "../core/errors.ts";
import type { Output } from "../core/output.ts";
import type { Progress } from "../core/workspace.ts";
import { changedSinceRead } from "../operations/plan-outputs.ts";
import { abandon, commit, orRollBack, requireNoInterruptedWrite } from "./commit.ts";
import { libraryPath, onDisk } from "./disk-files.ts";
import { type PastWrite, pastWrite } from "./history.ts";
import { Entry, type RecordedFile, type WriteRecord } from "./journal.ts";
import { type Lock, withLock } from "./lock.ts";
import { pruneJournal } from "./prune.ts";
import { changedInput, forgetReads, requireNoneBusy, restsOnReads } from "./reads.ts";
import { ancestorsOf, holds, realPath } from "./real-paths.ts";
import { type MakeFile, makingFiles, piecesOfFile, stagedPath } from "./staging.ts";
import { type Target, targetsOf } from "./targets.ts";
import { requireNotInToolset } from "./toolset.ts";

export interface WriteOptions {
  /** Without it, a file that exists is an error. */
  readonly replace?: boolean | undefined;
  /** False for a file that is another program's to keep, such as git's: the write then leaves no record. */
  readonly undoable?: boolean | undefined;
  readonly onProgress?: Progress | undefined;
}

/** What `apply` adds. */
interface EditOptions {
  /** Folders to lock beside those that are written to. */
  readonly projects: readonly string[];
  /** Throws unless the files are still those that the plan was made from. It runs with the lock held. */
  readonly verify: () => void;
}

/**
 * Writes all the files or none, so that `undo` can take them back. Every new file and every backup is complete before
 * the first rename. It waits for any other modscry that is writing there, and refuses if that changed what it read.
 */
export function writeFiles(
  description: string,
  outputs: readonly Output[],
  options: WriteOptions = {},
): PastWrite | undefined {
  return write(description, outputs, options);
}

export function write(
  description: string,
  outputs: readonly Output[],
  options: WriteOptions,
  edit?: EditOptions,
): PastWrite | undefined {
  const hasInputs = restsOnReads(outputs.map(({ file }) => file));
  const requireSameInputs = (): void => {
    const changed = hasInputs ? changedInput() : undefined;
    if (changed !== undefined) throw changedSinceRead(libraryPath(changed));
  };
  try {
    if (edit) requireNoneBusy();
    const targets = targetsOf(outputs, options.replace === true);
    if (targets.length === 0) return undefined;
    requireNotInToolset(targets.flatMap(({ output, path }) => [output.file, path]));
    const folders = [...new Set(targets.map(({ path }) => dirname(path)))];
    const written = withLock([...folders, ...(edit?.projects ?? [])], (lock) => {
      requireNoInterruptedWrite(lock, targets.length > 100 ? folders : targets.map(({ path }) => path));
      edit?.verify();
      const draft = draftOf(description, targets, lock, edit !== undefined);
      const entry = Entry.begin(draft);
      let record = draft;
      orRollBack(entry, lock, () => {
        const prepared = attempt(() => prepare(entry, draft, targets, lock, options.onProgress));
        // First, because a file that changed while it was being read would pass for a damaged one.
        requireSameInputs();
        if (prepared instanceof ModscryError) throw prepared;
        record = prepared;
        entry.save(record);
        commit(entry, lock, targets, "done");
      });
      attempt(() => clearStoppedWrites(lock));
      return { entry, record };
    });
    // The write itself stands, whether or not older records can be dropped now.
    attempt(() => (options.undoable === false ? written.entry.remove() : pruneJournal()));
    return pastWrite(written);
  } finally {
    forgetReads();
  }
}

function draftOf(description: string, targets: readonly Target[], lock: Lock, isEdit: boolean): WriteRecord {
  const holdsAll = (outer: string): boolean => lock.folders.every((folder) => holds(outer, folder));
  const [first = ""] = targets.map(({ path }) => path);
  return {
    description,
    cwd: realPath("."),
    files: targets.map(({ path }) => ({ path, before: null, after: "" })),
    folders: lock.madeFolders,
    bytesKept: 0,
    links: [...new Set(targets.flatMap(({ links }) => links))],
    kind: isEdit ? "edit" : targets.some(({ stamp }) => stamp !== undefined) ? "replace" : "create",
    place: targets.length === 1 ? first : (ancestorsOf(first).find(holdsAll) ?? first),
  };
}

function prepare(
  entry: Entry,
  draft: WriteRecord,
  targets: readonly Target[],
  lock: Lock,
  progress: Progress | undefined,
): WriteRecord {
  let bytesKept = 0;
  const prepared = (make: MakeFile, { output, path, stamp, removes }: Target, position: number): RecordedFile => {
    progress?.("Writing", position, targets.length);
    const like = output.renamedFrom ?? (stamp === undefined ? undefined : path);
    const after = removes ? null : onDisk(output.file, () => make(stagedPath(path), output.pieces(), like));
    if (stamp === undefined) return { path, before: null, after };
    const backup = entry.copyOf("before", position, path);
    bytesKept += onDisk(output.file, () => statSync(path).size);
    return { path, before: onDisk(backup, () => make(backup, piecesOfFile(path), path)), after };
  };
  const files = makingFiles(
    () => lock.keepAlive(),
    (make) => targets.map((target, position) => prepared(make, target, position)),
  );
  progress?.("Writing", targets.length, targets.length);
  return { ...draft, files, bytesKept };
}

/** Only those under this lock. Any other may be at work still, and is for an `undo` there to report. */
function clearStoppedWrites(lock: Lock): void {
  for (const entry of Entry.all())
    if (entry.isStaging && entry.tryRead()?.files.every(({ path }) => lock.folders.includes(dirname(path))))
      abandon(entry, entry.state === "redoing");
}
