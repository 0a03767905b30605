import { existsSync, readdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { damaged, ModscryError } from "../core/errors.ts";
import { Disk } from "../core/files.ts";
import { listed } from "../core/words.ts";
import { defaultInputs } from "./default-inputs.ts";
import { diskFiles, libraryPath, onDisk } from "./disk-files.ts";
import { Entry, realPath, touches, type WriteRecord } from "./journal.ts";
import {
  discardStaged,
  hashOfFile,
  piecesOfFile,
  requireWritable,
  stagedPath,
  withoutInterruption,
  writePieces,
} from "./staging.ts";

export interface UndoOptions {
  /** Drops the record and its backups, and leaves the files as they are. */
  readonly forget?: boolean | undefined;
}

/** A write that can be undone. */
export interface PastWrite {
  readonly description: string;
  /** ISO 8601. */
  readonly time: string;
  readonly interrupted: boolean;
  readonly files: readonly { readonly file: string; readonly wasNew: boolean }[];
}

/**
 * Gives back the bytes from before the latest write to these files or folders, and removes the files that it made.
 * With no paths: the latest write under the current folder or made from it. It refuses to overwrite work done since.
 *
 * @example
 * undo("mymodule.mod").description // "Remove the faction Rats."
 */
export function undo(paths: string | readonly string[] = [], { forget }: UndoOptions = {}): PastWrite {
  clearAbandoned();
  const [entry] = entriesFor([paths].flat());
  if (!entry) throw nothingToUndo([paths].flat());
  if (entry.isInProgress)
    throw new ModscryError("refused", "Another modscry is writing here now.", { remedy: "Wait for it to finish." });
  const write = pastWrite(entry);
  if (forget) finish(entry);
  else restore(entry);
  return write;
}

/** The writes that `undo` would reverse, one call after another. */
export function undoHistory(paths: string | readonly string[] = []): PastWrite[] {
  return entriesFor([paths].flat()).map(pastWrite);
}

/** Puts back every file that the write changed. Safe to run again after a failure, wherever that came. */
export function restore(entry: Entry): void {
  const files = entry.read().files.map((file, position) => ({ ...file, position, now: hashOfFile(file.path) }));
  const pending = files.filter(({ now, before }) => now !== before);
  const since = pending.filter(({ now, after }) => now !== after).map(({ path }) => libraryPath(path));
  if (since.length > 0)
    throw new ModscryError(
      "refused",
      `${listed(since, { most: 5 })} changed after that write, so nothing was undone.`,
      {
        remedy: `The old files are in ${entry.folder}, to copy by hand. modscry undo --forget drops them and moves on.`,
      },
    );

  for (const { path } of pending) requireWritable(path);
  try {
    for (const { path, before, position } of pending) {
      if (before === null) continue;
      const backup = entry.backup(position, path);
      if (onDisk(libraryPath(path), () => writePieces(stagedPath(path), piecesOfFile(backup), path)) !== before)
        throw damaged("This backup is lost or damaged, so nothing was undone.", { file: backup, remedy: undefined });
    }
  } catch (error) {
    discardStaged(pending);
    throw error;
  }
  withoutInterruption(() => {
    if (entry.state !== "writing") entry.become("writing");
    for (const { path, before } of pending)
      onDisk(libraryPath(path), () => (before === null ? rmSync(path) : renameSync(stagedPath(path), path)));
  });
  finish(entry);
}

/** Tidies up after writes that ended before they touched any file. */
export function clearAbandoned(): void {
  for (const entry of Entry.all()) if (entry.state === "preparing" && !entry.isInProgress) finish(entry);
}

function finish(entry: Entry): void {
  const record = entry.tryRead();
  discardStaged(record?.files ?? []);
  for (const folder of record?.folders.toReversed() ?? [])
    onDisk(libraryPath(folder), () => existsSync(folder) && readdirSync(folder).length === 0 && rmdirSync(folder));
  entry.remove();
}

/** An interrupted write comes first: nothing else can be trusted until it is undone. */
function entriesFor(named: readonly string[]): Entry[] {
  const disk = new Disk(diskFiles);
  const paths = named.length > 0 ? named.map(libraryPath).map((path) => disk.locate(path) ?? path) : defaultInputs();
  const fits = (record: WriteRecord | undefined): boolean =>
    record !== undefined && (touches(record, paths) || (named.length === 0 && record.cwd === realPath(".")));
  return ["writing", "done"].flatMap((state) =>
    Entry.all().filter((entry) => entry.state === state && fits(entry.tryRead())),
  );
}

function pastWrite(entry: Entry): PastWrite {
  const { description, files } = entry.read();
  return {
    description,
    time: entry.time.toISOString(),
    interrupted: entry.state === "writing",
    files: files.map(({ path, before }) => ({ file: libraryPath(path), wasNew: before === null })),
  };
}

function nothingToUndo(named: readonly string[]): ModscryError {
  // An unreadable record might be the one wanted, so its own error says more.
  const latest = Entry.all()
    .find((entry) => entry.state !== "preparing")
    ?.read().files[0]?.path;
  return new ModscryError(
    "not-found",
    `There is no write to undo in ${listed(named, { joiner: "or" }) || "this folder"}.`,
    {
      remedy: latest && `The latest write anywhere was to ${libraryPath(latest)}; name that with --in.`,
    },
  );
}
