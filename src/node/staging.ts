// A file is never written in place: its new bytes go to a neighbour, which one rename then puts in its stead.
import { createHash } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  openSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { attempt, ModscryError } from "../core/errors.ts";
import type { Piece } from "../core/output.ts";
import { diskFiles, libraryPath, onDisk } from "./disk-files.ts";

const READ_STEP = 4 * 2 ** 20;
/** Well under the 256 that macOS allows a process. */
const MOST_OPEN = 64;

/** No game or tool loads a file with this ending. */
export const STAGED_ENDING = ".modscry-new";

export function stagedPath(path: string): string {
  return path + STAGED_ENDING;
}

export function discardStaged(paths: readonly { readonly path: string }[]): void {
  for (const { path } of paths) onDisk(libraryPath(path), () => rmSync(stagedPath(path), { force: true }));
}

export function* piecesOfFile(path: string): Generator<Uint8Array> {
  const size = diskFiles.size(path) ?? 0;
  for (let offset = 0; offset < size; offset += READ_STEP)
    yield diskFiles.read(path, offset, Math.min(READ_STEP, size - offset));
}

/** Null where there is no such file. */
export function hashOfFile(path: string, onStep?: () => void): string | null {
  if (diskFiles.size(path) === undefined) return null;
  const hash = createHash("sha256");
  for (const piece of piecesOfFile(path)) {
    onStep?.();
    hash.update(piece);
  }
  return hash.digest("hex");
}

/**
 * Makes a file and gives its hash. `like` is the file that it will replace or stand in for: it then gets that file's
 * permissions and owner, and must reach the disk itself. A file that replaces nothing can spare that wait.
 */
export type MakeFile = (path: string, pieces: Iterable<Piece>, like: string | undefined) => string;

/** The files that `work` makes are on the disk when this returns. Synced in batches, they share their folder's write. */
export function makingFiles<Value>(onStep: () => void, work: (make: MakeFile) => Value): Value {
  const open: { readonly path: string; readonly descriptor: number; readonly mustSync: boolean }[] = [];
  const settle = (): void => {
    for (let file = open.shift(); file; file = open.shift()) {
      const { path, descriptor, mustSync } = file;
      onDisk(path.replace(STAGED_ENDING, ""), () => {
        try {
          onStep();
          if (mustSync) fsyncSync(descriptor);
        } finally {
          closeSync(descriptor);
        }
      });
    }
  };
  const make: MakeFile = (path, pieces, like) => {
    if (open.length === MOST_OPEN) settle();
    onStep();
    const descriptor = createFile(path);
    open.push({ path, descriptor, mustSync: like !== undefined });
    const hash = writePieces(descriptor, pieces, onStep);
    if (like !== undefined) copyModeAndOwner(like, descriptor);
    return hash ?? hashOfFile(path, onStep) ?? "";
  };
  try {
    const value = work(make);
    settle();
    return value;
  } finally {
    for (const { path, descriptor } of open) attempt(() => onDisk(path, () => closeSync(descriptor)));
  }
}

/** Gives their hash, if they came in order. */
function writePieces(descriptor: number, pieces: Iterable<Piece>, onStep: () => void): string | undefined {
  let hash: ReturnType<typeof createHash> | undefined = createHash("sha256");
  let end = 0;
  for (const piece of pieces) {
    onStep();
    const { offset, bytes } = piece instanceof Uint8Array ? { offset: end, bytes: piece } : piece;
    hash = offset === end ? hash?.update(bytes) : undefined;
    for (let done = 0; done < bytes.length; )
      done += writeSync(descriptor, bytes, done, bytes.length - done, offset + done);
    end = Math.max(end, offset + bytes.length);
  }
  return hash?.digest("hex");
}

/** Never opens what lies there already, which could be a link to some other file. */
function createFile(path: string): number {
  try {
    return openSync(path, "wx");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    rmSync(path);
    return openSync(path, "wx");
  }
}

function copyModeAndOwner(from: string, descriptor: number): void {
  const [{ mode, uid, gid }, made] = [statSync(from), fstatSync(descriptor)];
  // Only root may give a file away. Anyone may give it to a group of theirs.
  if (made.gid !== gid) attempt(() => onDisk(from, () => fchownSync(descriptor, -1, gid)));
  if (made.uid !== uid) attempt(() => onDisk(from, () => fchownSync(descriptor, uid, -1)));
  if (made.mode !== mode) fchmodSync(descriptor, mode);
}

/** A rename would go straight over a read-only file, and would meet a lock only half-way through the job. */
export function requireWritable(path: string): void {
  const file = libraryPath(path);
  onDisk(file, () => {
    const stats = statSync(path);
    if (!stats.isFile())
      throw new ModscryError("refused", "This is not a file.", { file, remedy: "Name a file to write." });
    if ((stats.mode & constants.S_IWUSR) === 0)
      throw new ModscryError("refused", "It is read-only, so nothing was written.", {
        file,
        remedy: "Make it writable.",
      });
    accessSync(path, constants.W_OK);
    closeSync(openSync(path, "r+"));
  });
}
