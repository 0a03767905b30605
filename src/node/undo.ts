import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { attempt, ModscryError } from "../core/errors.ts";
import { listed } from "../core/words.ts";
import { abandon, cannotRedo, orRollBack, requireNoInterruptedWrite, restore, withAdviceToUndo } from "./commit.ts";
import { libraryPath } from "./disk-files.ts";
import { lastMoment, type PastWrite, pastWrite, type Recorded, UNDOABLE, writesTo } from "./history.ts";
import { Entry, nextMoment, type State } from "./journal.ts";
import { type Lock, removeIfEmpty, withLock } from "./lock.ts";
import { pruneJournal } from "./prune.ts";
import { forgetReads } from "./reads.ts";
import { requireNotInToolset } from "./toolset.ts";

export { isInForce, type PastWrite, redoHistory, undoHistory } from "./history.ts";

export interface UndoOptions {
  /** Drops the record and its backups, and leaves the files as they are. */
  readonly forget?: boolean | undefined;
}

/**
 * Gives back the bytes from before the latest write to these files or folders, and removes the files that it made.
 * With no paths: the latest write under the current folder or made from it. It refuses to overwrite work done since.
 * If that write was `stopped`, it only clears away what was left.
 *
 * @example
 * undo("mymodule.mod").description // "Remove the faction Rats."
 */
export function undo(paths: string | readonly string[] = [], { forget }: UndoOptions = {}): PastWrite {
  const [latest] = writesTo([paths].flat(), UNDOABLE);
  if (!latest) throw nothingTo("undo", [paths].flat(), ["done", "writing"]);
  return forget ? forgetRecorded(latest) : undoRecorded(latest);
}

/** Undoes one write and no other, so asking twice reverses only one. */
export function undoWrite(id: string): PastWrite {
  const write = recordedAs(id, ["done", "writing"], "That write has been undone already, or is no longer kept.");
  const paths = write.record.files.map(({ path }) => path);
  const own = new Set(paths);
  for (const entry of Entry.all()) {
    const record = entry.state === "done" ? entry.tryRead() : undefined;
    if (record && lastMoment({ entry, record }) > lastMoment(write) && record.files.some(({ path }) => own.has(path)))
      throw new ModscryError("refused", `A later write changed the same files ("${record.description}").`, {
        remedy: "Undo that one first.",
      });
  }
  return undoRecorded(write);
}

/** Makes again the write to these files or folders that was undone last. It refuses to overwrite work done since. */
export function redo(paths: string | readonly string[] = []): PastWrite {
  const writes = writesTo([paths].flat(), ["undone", "redoing", "done"]);
  const latest = writes.find(({ entry }) => entry.state !== "done");
  if (!latest) throw nothingTo("redo", [paths].flat(), ["undone"]);
  // Though it changed other files, it may rest on what the undo brought back, such as a faction's number.
  const later = writes.find(
    ({ entry, record }) => entry.state === "done" && record.kind === "edit" && entry.time > lastMoment(latest),
  );
  if (later && latest.record.kind !== "create")
    throw cannotRedo(`Another edit was made after that undo ("${later.record.description}")`, latest.entry);
  return redoRecorded(latest);
}

/** Redoes one undone write and no other. */
export function redoWrite(id: string): PastWrite {
  return redoRecorded(recordedAs(id, ["undone", "redoing"], "That write is not undone, or is no longer kept."));
}

function undoRecorded(write: Recorded): PastWrite {
  const [{ entry, record }, undone] = [write, pastWrite(write)];
  whileLocked(write, (lock) => {
    if (entry.isStaging) return abandon(entry, entry.state === "redoing");
    requireNoInterruptedWrite(lock, []);
    if (entry.state === "done") requireNotInToolset(record.files.map(({ path }) => path));
    try {
      restore(entry, lock, "before");
    } catch (error) {
      throw withAdviceToUndo(error, entry);
    }
    // A write that never ended has no whole result to give back.
    const isKept = record.files.every(
      ({ path, before, after }, position) =>
        after === null || after === before || existsSync(entry.copyOf("after", position, path)),
    );
    if (undone.interrupted) abandon(entry, isKept);
  });
  removeIfEmpty(record.folders);
  attempt(pruneJournal);
  return undone;
}

function forgetRecorded(write: Recorded): PastWrite {
  const forgotten = pastWrite(write);
  if (write.entry.state === "done") write.entry.remove();
  else whileLocked(write, () => abandon(write.entry, false));
  return forgotten;
}

function redoRecorded(write: Recorded): PastWrite {
  const { entry, record } = write;
  whileLocked(write, (lock) => {
    const paths = record.files.map(({ path }) => path);
    requireNoInterruptedWrite(lock, paths);
    requireNotInToolset(paths);
    entry.become("redoing");
    const failure = attempt(() =>
      orRollBack(entry, lock, () => {
        entry.save({ ...record, reversedAt: nextMoment() });
        restore(entry, lock, "after");
      }),
    );
    if (!(failure instanceof ModscryError)) return;
    if (entry.state === "undone") attempt(() => entry.save(record));
    throw failure;
  });
  return pastWrite(write);
}

function whileLocked({ entry, record }: Recorded, work: (lock: Lock) => void): void {
  withLock(
    record.files.map(({ path }) => dirname(path)),
    (lock) => {
      if (!existsSync(entry.folder) || entry.summary().reversedAt !== record.reversedAt)
        throw new ModscryError("refused", "Another modscry has just written here, so nothing was changed.", {
          remedy: "See the writes with modscry undo --list.",
        });
      try {
        work(lock);
      } finally {
        forgetReads();
      }
    },
  );
}

function recordedAs(id: string, states: readonly State[], otherwise: string): Recorded {
  const entry = Entry.all().find((each) => each.id === id && states.includes(each.state));
  if (!entry) throw new ModscryError("refused", otherwise, { remedy: "See the writes with modscry undo --list." });
  return { entry, record: entry.read() };
}

function nothingTo(verb: string, named: readonly string[], states: readonly State[]): ModscryError {
  // An unreadable record might be the one wanted, so its own error says more.
  const latest = Entry.all()
    .find((entry) => states.includes(entry.state))
    ?.read().files[0]?.path;
  return new ModscryError(
    "not-found",
    `There is no write to ${verb} in ${listed(named, { joiner: "or" }) || "this folder"}.`,
    { remedy: latest && `The latest anywhere was to ${libraryPath(latest)}; name that with --in.` },
  );
}
