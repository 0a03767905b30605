// The steps that writing, undoing and redoing share. Each needs the lock.
import { existsSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { attempt, damaged, ModscryError } from "../core/errors.ts";
import { listed } from "../core/words.ts";
import { changedSinceRead } from "../operations/plan-outputs.ts";
import { libraryPath, onDisk } from "./disk-files.ts";
import { type Entry, interruptedWrites, isHalfDone, nextMoment, type RecordedFile, storeFolder } from "./journal.ts";
import type { Lock } from "./lock.ts";
import { patiently } from "./patience.ts";
import { stampOf } from "./reads.ts";
import {
  discardStaged,
  hashOfFile,
  type MakeFile,
  makingFiles,
  piecesOfFile,
  requireWritable,
  stagedPath,
} from "./staging.ts";

/** A file that is about to be replaced by its staged one, or removed. */
export interface FileSwap {
  readonly path: string;
  readonly removes: boolean;
  /** What `stampOf` gave when the file was looked at. */
  readonly stamp: string | undefined;
}

/** Stopping among the renames would leave some files old and some new. SIGHUP is a console window being closed. */
const IGNORED_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Puts the staged files in place. If the process dies here, the entry stays `writing` and later commands say so. */
export function commit(entry: Entry, lock: Lock, steps: readonly FileSwap[], outcome: "done" | "undone"): void {
  for (const { path, stamp } of steps) if (stampOf(path) !== stamp) throw changedSinceRead(libraryPath(path));
  lock.describeBy(entry.address);
  const ignore = (): void => {};
  for (const signal of IGNORED_SIGNALS) process.on(signal, ignore);
  try {
    entry.become("writing");
    for (const { path, removes } of steps.toSorted((a, b) => Number(a.removes) - Number(b.removes))) {
      lock.keepAlive();
      onDisk(libraryPath(path), () => patiently(() => (removes ? rmSync(path) : renameSync(stagedPath(path), path))));
    }
    entry.become(outcome);
  } finally {
    for (const signal of IGNORED_SIGNALS) process.off(signal, ignore);
  }
}

/** Runs a write or a redo. After a failure it puts every file back, and the entry as it was. */
export function orRollBack(entry: Entry, lock: Lock, work: () => void): void {
  const isRedo = entry.state === "redoing";
  try {
    work();
  } catch (error) {
    // Without the lock, the staged files may be another writer's.
    if (lock.isHeld)
      attempt(() => {
        if (entry.state === "writing") restore(entry, lock, "before");
        abandon(entry, isRedo);
      });
    throw withAdviceToUndo(error, entry);
  }
}

export function withAdviceToUndo(error: unknown, entry: Entry): unknown {
  if (!(error instanceof ModscryError) || entry.state !== "writing") return error;
  const remedy = `${error.details.remedy ?? ""} Only some files were changed: run modscry undo to restore them.`;
  return new ModscryError(error.code, error.problem, { ...error.details, remedy: remedy.trim() });
}

/** Clears away a write whose targets are all as they were before it. */
export function abandon(entry: Entry, canBeRedone: boolean): void {
  discardStaged(entry.tryRead()?.files ?? []);
  if (canBeRedone) entry.become("undone");
  else entry.remove();
}

/** Gives every file its bytes from one side of the write. Safe to run again after a failure, wherever that came. */
export function restore(entry: Entry, lock: Lock, side: "before" | "after"): void {
  const [record, keepAlive] = [entry.read(), (): void => lock.keepAlive()];
  const files = record.files.map((file, position) => {
    const stamp = stampOf(file.path);
    return { ...file, position, stamp, now: hashOfFile(file.path, keepAlive), removes: file[side] === null };
  });
  const pending = files.filter((file) => file.now !== file[side] && file.before !== file.after);
  const changed = pending.filter(({ now, before, after }) => now !== before && now !== after);
  if (changed.length > 0) throw changedSince(changed, entry, side);
  for (const { path, stamp } of pending) if (stamp !== undefined) requireWritable(path);

  let bytesKept = record.bytesKept;
  const stage = (make: MakeFile): void => {
    const copy = (from: string, to: string, like: string): string =>
      onDisk(libraryPath(to), () => make(to, piecesOfFile(from), like));
    for (const { path, position, now, [side]: wanted } of pending) {
      const [kept, forRedo] = [entry.copyOf(side, position, path), entry.copyOf("after", position, path)];
      if (wanted !== null && !(existsSync(kept) && copy(kept, stagedPath(path), now ? path : kept) === wanted))
        throw damaged("This kept file is lost or damaged, so nothing was changed.", { file: kept, remedy: undefined });
      if (entry.state !== "done" || now === null) continue;
      if (!existsSync(forRedo)) bytesKept += onDisk(path, () => statSync(path).size);
      copy(path, forRedo, path);
    }
  };
  try {
    makingFiles(keepAlive, stage);
    // Redo gives back what undo found, so it passes over a file that had been put back by hand.
    const found = files.map(({ path, before, after, now }) => ({ path, before, after: now === before ? now : after }));
    if (entry.state === "done") entry.save({ ...record, files: found, bytesKept, reversedAt: nextMoment() });
    commit(entry, lock, pending, side === "after" ? "done" : "undone");
  } catch (error) {
    if (lock.isHeld) attempt(() => discardStaged(pending));
    throw error;
  }
}

function changedSince(files: readonly RecordedFile[], entry: Entry, side: "before" | "after"): ModscryError {
  const names = listed(
    files.map(({ path }) => libraryPath(path)),
    { most: 5 },
  );
  return side === "before"
    ? new ModscryError("refused", `${names} changed after that write, so nothing was undone.`, {
        remedy: `The old files are in ${entry.folder}, to copy by hand. modscry undo --forget drops them and moves on.`,
      })
    : cannotRedo(`${names} changed after that write was undone`, entry);
}

export function cannotRedo(reason: string, entry: Entry): ModscryError {
  return new ModscryError("refused", `${reason}, so nothing was redone.`, {
    remedy: `Make the edit again, or copy the files named undone-* from ${entry.address}.undone.`,
  });
}

/** `paths` are checked against this user's store, and the locked folders against everyone else's. */
export function requireNoInterruptedWrite(lock: Lock, paths: readonly string[]): void {
  const [interrupted] = interruptedWrites(paths);
  if (interrupted) throw unfinishedWrite(interrupted.file);
  for (const [file, address] of lock.halfDone)
    if (!isHalfDone(join(storeFolder(), basename(address))))
      throw new ModscryError("refused", "A write here was interrupted, so nothing was written.", {
        file: libraryPath(dirname(file)),
        remedy: `Run modscry undo on this folder, with MODSCRY_HOME set to ${dirname(dirname(address))}.`,
      });
}

export function unfinishedWrite(file?: string): ModscryError {
  const remedy = "If it was interrupted, run modscry undo first.";
  return new ModscryError("refused", "Another write here is unfinished, so nothing was written.", { file, remedy });
}
