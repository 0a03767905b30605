// Keeps writers apart, whoever runs them and wherever their undo stores lie. Node has no file locks, so each writer
// puts a file with a name of its own into every folder that it will change, and steps back if it sees another's.
// No name is ever shared, so removing a dead writer's lock cannot remove a live one's.
import { createHash, randomBytes } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { threadId } from "node:worker_threads";
import { attempt, ModscryError } from "../core/errors.ts";
import { cached } from "../core/maps.ts";
import { libraryPath, onDisk } from "./disk-files.ts";
import { isHalfDone, isRunning } from "./journal.ts";
import { pause } from "./patience.ts";
import { stampOf } from "./reads.ts";
import { STAGED_ENDING } from "./staging.ts";

const LOCK_NAME = /^\.modscry-lock-([\da-f]+)-(\d+)-(\d+)-[\da-f]+$/;
const RENEW_MILLISECONDS = 1000;
/** A lock that nobody renews for this long is dead: its process may be on another computer, or its number reused. */
const DEAD_MILLISECONDS = 15_000;
const WAIT_MILLISECONDS = 30_000;

/** The locks that this thread holds. To wait for one of them would be to wait for ever. */
const held = new Set<string>();

/** Runs `work` while no other modscry can change these folders. Missing ones are made, and removed if left empty. */
export function withLock<Value>(folders: Iterable<string>, work: (lock: Lock) => Value): Value {
  const lock = new Lock([...new Set(folders)]);
  try {
    lock.acquire();
    return work(lock);
  } finally {
    lock.release();
  }
}

export class Lock {
  readonly folders: readonly string[];
  /** The folders that had to be made, outermost first. */
  readonly madeFolders: string[] = [];
  readonly #computer = computerId();
  readonly #name = `.modscry-lock-${this.#computer}-${process.pid}-${threadId}-${randomBytes(6).toString("hex")}`;
  /** Others' locks, and since when each has not changed. */
  readonly #watched = new Map<string, number>();
  /** The writes that died here half done, by the lock that each left behind. */
  readonly halfDone = new Map<string, string>();
  #entry = "";
  #renewed = 0;

  constructor(folders: readonly string[]) {
    this.folders = folders;
  }

  acquire(): void {
    const start = performance.now();
    for (let busy = this.#tryToAcquire(); busy !== undefined; busy = this.#tryToAcquire()) {
      this.#removeOwn();
      if (performance.now() - start > WAIT_MILLISECONDS) throw anotherWriter(busy);
      // At random, or two that met once would meet again.
      pause(5 + Math.random() * 45);
    }
    held.add(this.#name);
  }

  /** Notes which entry of the undo store describes the work, for whoever finds this lock after a crash. */
  describeBy(entry: string): void {
    this.#entry = entry;
    this.renew();
  }

  /** To be called often during the work. */
  keepAlive(): void {
    if (Math.abs(Date.now() - this.#renewed) > RENEW_MILLISECONDS) this.renew();
  }

  /** Throws if this process stood still for so long that another took it for dead. */
  renew(): void {
    for (const folder of this.folders) {
      if (!existsSync(join(folder, this.#name))) throw anotherWriter(folder);
      this.#write(folder, "r+");
    }
    this.#renewed = Date.now();
  }

  get isHeld(): boolean {
    return this.folders.every((folder) => existsSync(join(folder, this.#name)));
  }

  /** Never throws: the work stands, and a lock that is left behind soon counts as dead. */
  release(): void {
    held.delete(this.#name);
    this.#removeOwn();
    for (const file of this.halfDone.keys()) attempt(() => this.#removeDead(file));
    removeIfEmpty(this.madeFolders);
  }

  /** Gives a folder that is busy, if there is one. */
  #tryToAcquire(): string | undefined {
    for (const folder of this.folders) {
      this.#makeFolder(folder);
      const failure = attempt(() => this.#write(folder, "w"));
      // The writer that made the folder may have removed it again.
      if (failure instanceof ModscryError && !existsSync(folder)) return folder;
      if (failure instanceof ModscryError) throw failure;
    }
    const others = this.folders.flatMap((folder) =>
      onDisk(libraryPath(folder), () => readdirSync(folder))
        .filter((name) => name !== this.#name && LOCK_NAME.test(name))
        .map((name) => ({ folder, name })),
    );
    const [live] = others.filter(({ folder, name }) => this.#isLive(folder, name));
    if (live) return live.folder;
    for (const folder of new Set(others.map((other) => other.folder))) removeStagedIn(folder);
    for (const { folder, name } of others) this.#removeDead(join(folder, name));
    return undefined;
  }

  #isLive(folder: string, name: string): boolean {
    if (held.has(name)) throw anotherWriter(folder);
    const [, computer, pid, thread] = LOCK_NAME.exec(name) ?? [];
    const isThisThread = Number(pid) === process.pid && Number(thread) === threadId;
    if (computer === this.#computer && (isThisThread || !isRunning(Number(pid)))) return false;
    const file = join(folder, name);
    // Timed by our own clock, since another computer's may be wrong.
    const since = cached(this.#watched, `${file} ${stampOf(file)}`, () => performance.now());
    return performance.now() - since < DEAD_MILLISECONDS;
  }

  /** Removes a dead writer's lock, unless its write is half done: the lock is all that tells other users so. */
  #removeDead(file: string): void {
    onDisk(libraryPath(file), () => {
      const entry = file.includes(`-${this.#computer}-`) && existsSync(file) ? readFileSync(file, "utf8").trim() : "";
      if (entry && isHalfDone(entry)) this.halfDone.set(file, entry);
      else rmSync(file, { force: true });
    });
  }

  #write(folder: string, flag: string): void {
    onDisk(libraryPath(folder), () => writeFileSync(join(folder, this.#name), `${this.#entry}\n`, { flag }));
  }

  #makeFolder(folder: string): void {
    if (existsSync(folder) || dirname(folder) === folder) return;
    this.#makeFolder(dirname(folder));
    onDisk(libraryPath(folder), () => mkdirSync(folder, { recursive: true }));
    this.madeFolders.push(folder);
  }

  #removeOwn(): void {
    for (const folder of this.folders)
      attempt(() => onDisk(folder, () => rmSync(join(folder, this.#name), { force: true })));
  }
}

/** `folders` has the outermost first. */
export function removeIfEmpty(folders: readonly string[]): void {
  for (const folder of folders.toReversed()) attempt(() => onDisk(folder, () => rmdirSync(folder)));
}

function removeStagedIn(folder: string): void {
  onDisk(libraryPath(folder), () => {
    for (const name of readdirSync(folder)) if (name.endsWith(STAGED_ENDING)) rmSync(join(folder, name));
  });
}

/** The same wherever process numbers mean the same. WSL and containers can share a host's name but not its numbers. */
function computerId(): string {
  const numbering = existsSync("/proc/self/ns/pid") ? readlinkSync("/proc/self/ns/pid") : process.platform;
  return createHash("sha256").update(`${hostname()} ${numbering}`).digest("hex").slice(0, 12);
}

function anotherWriter(folder: string): ModscryError {
  return new ModscryError("refused", "Another modscry is writing here.", {
    file: libraryPath(folder),
    remedy: "Wait for it to finish, then try again.",
  });
}
