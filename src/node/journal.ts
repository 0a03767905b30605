// The undo store: one folder for each write, with a record of it and the bytes that it replaced.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { uptime } from "node:os";
import { basename, join } from "node:path";
import { attempt, damaged, ModscryError } from "../core/errors.ts";
import type { Notice } from "../core/layer.ts";
import { libraryPath, onDisk } from "./disk-files.ts";
import { inHome } from "./home.ts";
import { patiently } from "./patience.ts";
import { holds, realPath } from "./real-paths.ts";

const FORMAT_VERSION = 2;
/** The list of files can be long, and pruning reads every summary. In version 1 the summary holds the list. */
const [SUMMARY, FILES] = ["record.json", "files.json"];
const LONGEST_WRITE_SECONDS = 600;

/**
 * The end of a folder's name. It changes by a rename, which is atomic and needs no free space.
 *
 * - `preparing`, `redoing`: new files are being made, and no target has been touched.
 * - `writing`: some targets may be as before the write, and some as after.
 * - `done`, `undone`: all are as after, or all as before.
 * - `dropped`: the folder is being removed.
 */
export type State = "preparing" | "redoing" | "writing" | "done" | "undone" | "dropped";

export interface RecordedFile {
  /** Absolute, with links followed. */
  readonly path: string;
  /** SHA-256 hashes. Null before: the file was new. Null after: it was removed. */
  readonly before: string | null;
  readonly after: string | null;
}

export interface WriteSummary {
  readonly description: string;
  /** The folder that the command was run in. */
  readonly cwd: string;
  /** The folders that the write made, outermost first. */
  readonly folders: readonly string[];
  /** The size of the kept files together. */
  readonly bytesKept: number;
  /** The links that its paths led through. This and the fields below are absent in version 1. */
  readonly links?: readonly string[];
  /** A plan; a command's results that replaced or removed files; or results that were all new. */
  readonly kind?: "edit" | "replace" | "create";
  /** Its one file, or the folder that holds them all. */
  readonly place?: string;
  /** When it was last undone or redone, in milliseconds since 1970. */
  readonly reversedAt?: number;
}

export interface WriteRecord extends WriteSummary {
  readonly files: readonly RecordedFile[];
}

export function storeFolder(): string {
  return inHome("undo");
}

let latestMoment = 0;

/** The time, but later than every write so far, even within one millisecond or after the clock was put back. */
export function nextMoment(): number {
  latestMoment = Math.max(Date.now(), latestMoment + 1, (Entry.all()[0]?.time ?? 0) + 1);
  return latestMoment;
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
    const entry = new Entry(`${nextMoment()}-${process.pid}`, "preparing");
    onDisk(storeFolder(), () => {
      mkdirSync(storeFolder(), { recursive: true, mode: 0o700 });
      mkdirSync(entry.folder, { mode: 0o700 });
    });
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
        const [, id, state] = /^(\d+-\d+)\.(preparing|redoing|writing|done|undone|dropped)$/.exec(name) ?? [];
        return id === undefined ? [] : new Entry(id, state as State);
      });
  }

  /** Its folder, less the state. */
  get address(): string {
    return join(storeFolder(), this.id);
  }

  get folder(): string {
    return `${this.address}.${this.state}`;
  }

  get time(): number {
    return Number.parseInt(this.id, 10);
  }

  /** Whether it touched no target and never ended. It was stopped, unless its writer still holds the lock. */
  get isStaging(): boolean {
    return this.state === "preparing" || this.state === "redoing";
  }

  /** A guess, for the wording of a warning. Only the lock can be sure. */
  get seemsInProgress(): boolean {
    const pid = Number(this.id.split("-")[1]);
    const seconds = (Date.now() - this.time) / 1000;
    return pid !== process.pid && seconds < Math.min(uptime(), LONGEST_WRITE_SECONDS) && isRunning(pid);
  }

  /** Where the bytes are kept that the file at this position in the record had before the write, or after it. */
  copyOf(side: "before" | "after", position: number, path: string): string {
    return join(this.folder, `${side === "after" ? "undone-" : ""}${position}-${basename(path)}`);
  }

  summary(): WriteSummary & Partial<WriteRecord> {
    const { version, ...summary } = Object(this.#load(SUMMARY));
    if (version === 1 || version === FORMAT_VERSION) return summary;
    throw new ModscryError("unsupported", "This undo record is from a later modscry.", {
      file: join(this.folder, SUMMARY),
      remedy: "Update modscry.",
    });
  }

  read(): WriteRecord {
    const summary = this.summary();
    const files = summary.files ?? this.#load(FILES);
    if (Array.isArray(files) && files.every((file) => typeof file?.path === "string")) return { ...summary, files };
    throw damagedRecord(join(this.folder, FILES));
  }

  /** Undefined where it cannot be read, so that one bad record does not block every other project. */
  tryRead(): WriteRecord | undefined {
    const record = attempt(() => this.read());
    return record instanceof ModscryError ? undefined : record;
  }

  save({ files, ...summary }: WriteRecord): void {
    this.#store(FILES, files);
    this.#store(SUMMARY, { version: FORMAT_VERSION, ...summary });
  }

  become(state: State): void {
    if (state === this.state) return;
    onDisk(this.folder, () => patiently(() => renameSync(this.folder, `${this.address}.${state}`)));
    this.state = state;
  }

  /** Half a removed folder must never pass for a record, so it first takes the state in which nothing counts. */
  remove(): void {
    this.become("dropped");
    onDisk(this.folder, () => rmSync(this.folder, { recursive: true, force: true }));
  }

  #load(name: string): unknown {
    const file = join(this.folder, name);
    const text = onDisk(file, () => readFileSync(file, "utf8"));
    try {
      return JSON.parse(text);
    } catch {
      throw damagedRecord(file);
    }
  }

  #store(name: string, value: unknown): void {
    const file = join(this.folder, name);
    onDisk(file, () => {
      // The first draft only serves to clear up, so it need not wait for the disk.
      writeFileSync(`${file}.new`, JSON.stringify(value), { flush: this.state !== "preparing" || existsSync(file) });
      patiently(() => renameSync(`${file}.new`, file));
    });
  }
}

function damagedRecord(file: string): ModscryError {
  return damaged("This undo record is damaged.", {
    file,
    remedy: "The old files lie beside it; copy them back by hand.",
  });
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** For an entry's `address`, in any store. */
export function isHalfDone(address: string): boolean {
  return existsSync(`${address}.writing`);
}

/** Whether a write touched any of these real paths, or anything under them. */
export function touches({ files, links = [] }: WriteRecord, paths: readonly string[]): boolean {
  return paths.some(
    (outer) => files.some(({ path }) => holds(outer, path)) || links.some((link) => holds(outer, link)),
  );
}

/** A warning for each write to these paths that began and never ended. */
export function interruptedWrites(paths: readonly string[]): Notice[] {
  return Entry.all().flatMap((entry): Notice[] => {
    const record = entry.state === "writing" ? entry.tryRead() : undefined;
    const path = record && paths.find((each) => touches(record, [realPath(each)]));
    if (!record || path === undefined) return [];
    const message = entry.seemsInProgress
      ? "Another modscry is writing here now. Wait for it to finish."
      : `A write was interrupted ("${record.description}"), so only some files may have changed. Run modscry undo with this path as --in to restore them.`;
    return [{ kind: "interrupted-write", file: libraryPath(path), message }];
  });
}
