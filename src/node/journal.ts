// The undo store: one folder for each write, with a record of it and the bytes that it replaced.
// It lies in the user's own application data, where neither git, nasher nor a game will ever meet it.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { homedir, uptime } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { attempt, damaged, ModscryError } from "../core/errors.ts";
import type { Notice } from "../core/layer.ts";
import { libraryPath, onDisk } from "./disk-files.ts";

const FORMAT_VERSION = 1;
const RECORD = "record.json";
const LONGEST_WRITE_SECONDS = 600;
const MOST_WRITES = 100;
const MOST_BYTES = 2 * 2 ** 30;

/**
 * The end of a folder's name. It changes by a rename, which is atomic and needs no free space.
 * `preparing`: no file has been touched. `writing`: some may have been. `done`: all were.
 */
export type State = "preparing" | "writing" | "done";

export interface RecordedFile {
  /** Absolute. */
  readonly path: string;
  /** SHA-256 hashes. Null before: the file was new. */
  readonly before: string | null;
  readonly after: string;
}

export interface WriteRecord {
  readonly description: string;
  /** The folder that the command was run in. */
  readonly cwd: string;
  readonly files: readonly RecordedFile[];
  /** The folders that the write made, outermost first. */
  readonly folders: readonly string[];
  /** The size of the old files together. */
  readonly bytesKept: number;
}

function storeFolder(): string {
  const { MODSCRY_HOME, LOCALAPPDATA, XDG_STATE_HOME } = process.env;
  return resolve(
    MODSCRY_HOME || join(LOCALAPPDATA || XDG_STATE_HOME || join(homedir(), ".local", "state"), "modscry"),
    "undo",
  );
}

export class Entry {
  /** The time and the process, which also sorts. */
  readonly id: string;
  state: State;

  constructor(id: string, state: State) {
    this.id = id;
    this.state = state;
  }

  static begin(record: WriteRecord): Entry {
    const latest = Number.parseInt(Entry.all()[0]?.id ?? "0", 10);
    const entry = new Entry(`${Math.max(Date.now(), latest + 1)}-${process.pid}`, "preparing");
    onDisk(storeFolder(), () => mkdirSync(entry.folder, { recursive: true, mode: 0o700 }));
    entry.save(record);
    return entry;
  }

  /** The latest first. */
  static all(): Entry[] {
    const names = existsSync(storeFolder()) ? onDisk(storeFolder(), () => readdirSync(storeFolder())) : [];
    return names
      .sort()
      .reverse()
      .flatMap((name) => {
        const [, id, state] = /^(\d+-\d+)\.(preparing|writing|done)$/.exec(name) ?? [];
        return id === undefined ? [] : new Entry(id, state as State);
      });
  }

  get folder(): string {
    return join(storeFolder(), `${this.id}.${this.state}`);
  }

  get time(): Date {
    return new Date(Number.parseInt(this.id, 10));
  }

  /** Whether another process is still at work on it. Process numbers are reused, so a restart or time ends all doubt. */
  get isInProgress(): boolean {
    const pid = Number(this.id.split("-")[1]);
    const seconds = (Date.now() - this.time.getTime()) / 1000;
    if (this.state === "done" || pid === process.pid || seconds > Math.min(uptime(), LONGEST_WRITE_SECONDS))
      return false;
    try {
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  }

  /** Where the old bytes of the file at this position in the record are kept. */
  backup(position: number, path: string): string {
    return join(this.folder, `${position}-${basename(path)}`);
  }

  read(): WriteRecord {
    const file = join(this.folder, RECORD);
    const text = onDisk(file, () => readFileSync(file, "utf8"));
    let stored: WriteRecord & { version?: unknown };
    try {
      stored = Object(JSON.parse(text));
    } catch {
      throw damaged("This undo record is damaged.", {
        file,
        remedy: "The old files lie beside it; copy them back by hand.",
      });
    }
    if (stored.version === FORMAT_VERSION) return stored;
    throw new ModscryError("unsupported", "This undo record is from a later modscry.", {
      file,
      remedy: "Update modscry.",
    });
  }

  /** Undefined where it cannot be read, so that one bad record does not block every other project. */
  tryRead(): WriteRecord | undefined {
    const record = attempt(() => this.read());
    return record instanceof ModscryError ? undefined : record;
  }

  save(record: WriteRecord): void {
    const file = join(this.folder, RECORD);
    onDisk(file, () => {
      writeFileSync(`${file}.new`, JSON.stringify({ version: FORMAT_VERSION, ...record }), { flush: true });
      renameSync(`${file}.new`, file);
    });
  }

  become(state: State): void {
    onDisk(this.folder, () => renameSync(this.folder, new Entry(this.id, state).folder));
    this.state = state;
  }

  /** Half a removed folder must never pass for a record, so it first takes the state in which nothing counts. */
  remove(): void {
    if (this.state !== "preparing") this.become("preparing");
    onDisk(this.folder, () => rmSync(this.folder, { recursive: true, force: true }));
  }
}

/** Drops the oldest finished writes. The latest always stays, as does any that was interrupted. */
export function pruneJournal(): void {
  let bytes = 0;
  for (const [age, entry] of Entry.all().entries()) {
    bytes += entry.tryRead()?.bytesKept ?? 0;
    if (entry.state === "done" && age > 0 && (age >= MOST_WRITES || bytes > MOST_BYTES)) entry.remove();
  }
}

/** A path with its links followed, as far as it exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return onDisk(path, () => realpathSync.native(absolute));
  return dirname(absolute) === absolute ? absolute : join(realPath(dirname(absolute)), basename(absolute));
}

/** Whether a write touched any of these files, or anything under these folders. */
export function touches({ files }: WriteRecord, paths: readonly string[]): boolean {
  const holds = (outer: string, inner: string): boolean => {
    const below = relative(outer, inner);
    return !isAbsolute(below) && below.split(sep)[0] !== "..";
  };
  return paths.map(realPath).some((outer) => files.some(({ path }) => holds(outer, path)));
}

/** A warning for each write to these paths that began and never ended. */
export function interruptedWrites(paths: readonly string[]): Notice[] {
  return Entry.all().flatMap((entry): Notice[] => {
    const record = entry.state === "writing" ? entry.tryRead() : undefined;
    const path = record && paths.find((each) => touches(record, [each]));
    if (!record || path === undefined) return [];
    const message = entry.isInProgress
      ? "Another modscry is writing here now. Wait for it to finish."
      : `A write was interrupted ("${record.description}"), so only some files may have changed. Run modscry undo with this path as --in to restore them.`;
    return [{ kind: "interrupted-write", file: libraryPath(path), message }];
  });
}
