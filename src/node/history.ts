// Which past writes belong to a project, and in what order.
import { basename, dirname, join } from "node:path";
import { attempt, ModscryError } from "../core/errors.ts";
import { Disk } from "../core/files.ts";
import { cached } from "../core/maps.ts";
import { defaultInputs } from "./default-inputs.ts";
import { diskFiles, libraryPath } from "./disk-files.ts";
import { Entry, type State, touches, type WriteRecord } from "./journal.ts";
import { open } from "./open.ts";
import { realPath } from "./real-paths.ts";
import { hashOfFile } from "./staging.ts";

/** A write that can be undone or redone. */
export interface PastWrite {
  /** Names it to `undoWrite`, `redoWrite` and `isInForce`. */
  readonly id: string;
  readonly description: string;
  /** ISO 8601. */
  readonly time: string;
  /** It never ended, so some of its files may be old and some new. */
  readonly interrupted: boolean;
  /** It never ended, and changed no file. Undoing it only clears away what it left. */
  readonly stopped: boolean;
  readonly files: readonly { readonly file: string; readonly wasNew: boolean; readonly wasRemoved: boolean }[];
}

export interface Recorded {
  readonly entry: Entry;
  readonly record: WriteRecord;
}

export const UNDOABLE: readonly State[] = ["writing", "done", "preparing", "redoing"];

/** The writes that `undo` would reverse, one call after another. */
export function undoHistory(paths: string | readonly string[] = []): PastWrite[] {
  return writesTo([paths].flat(), UNDOABLE).map(pastWrite);
}

/** The undone writes, in the order in which `redo` would take them. */
export function redoHistory(paths: string | readonly string[] = []): PastWrite[] {
  return writesTo([paths].flat(), ["undone", "redoing"]).map(pastWrite);
}

/** Whether a write has not been undone, and its files still hold what it wrote. It reads them all. */
export function isInForce(id: string): boolean {
  const record = Entry.all()
    .find((entry) => entry.id === id && entry.state === "done")
    ?.tryRead();
  return record?.files.every(({ path, after }) => attempt(() => hashOfFile(path)) === after) ?? false;
}

/** The latest first, but an interrupted write before all: nothing else can be trusted until it is undone. */
export function writesTo(named: readonly string[], states: readonly State[]): Recorded[] {
  const disk = new Disk(diskFiles);
  const paths = named.length > 0 ? named.map(libraryPath).map((path) => disk.locate(path) ?? path) : defaultInputs();
  const [realPaths, cwd] = [paths.map(realPath), named.length === 0 && realPath(".")];
  let sources: Set<string> | undefined;
  const isSource = ({ path }: { readonly path: string }): boolean => {
    sources ??= new Set(paths.filter((each) => disk.isFolder(each)).flatMap(sourcesOf));
    return sources.has(path);
  };
  const found = Entry.all().flatMap((entry) => {
    const record = states.includes(entry.state) ? entry.tryRead() : undefined;
    return record && (record.cwd === cwd || touches(record, realPaths) || record.files.some(isSource))
      ? { entry, record }
      : [];
  });
  const isInterrupted = ({ entry }: Recorded): number => Number(entry.state === "writing");
  return found.sort((a, b) => isInterrupted(b) - isInterrupted(a) || lastMoment(b) - lastMoment(a));
}

/** When it was last written, undone or redone. */
export function lastMoment({ entry, record }: Recorded): number {
  return record.reversedAt ?? entry.time;
}

/** The real paths of a module's files, which may lie outside its folder: behind a link, or included from next door. */
function sourcesOf(folder: string): string[] {
  const workspace = attempt(() => open(folder, { host: undefined }));
  if (workspace instanceof ModscryError) return [];
  const realFolders = new Map<string, string>();
  return workspace.layers
    .filter(({ role }) => role === "module")
    .flatMap((layer) => [...layer.names()].flatMap((name) => layer.find(name)))
    .map(({ file }) =>
      join(
        cached(realFolders, dirname(file), () => realPath(dirname(file))),
        basename(file),
      ),
    );
}

export function pastWrite({ entry, record }: Recorded): PastWrite {
  return {
    id: entry.id,
    description: record.description,
    time: new Date(entry.time).toISOString(),
    interrupted: entry.state === "writing",
    stopped: entry.isStaging,
    files: record.files.map(({ path, before, after }) => ({
      file: libraryPath(path),
      wasNew: before === null,
      wasRemoved: after === null,
    })),
  };
}
