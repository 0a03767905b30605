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
 * permissions and owner, and reaches the disk itself before this returns. A file that replaces nothing can spare that wait.
 */
export function writePieces(
  path: string,
  pieces: Iterable<Piece>,
  like: string | undefined,
  onStep?: () => void,
): string {
  let hash: ReturnType<typeof createHash> | undefined = createHash("sha256");
  onStep?.();
  const descriptor = createFile(path);
  try {
    let end = 0;
    for (const piece of pieces) {
      onStep?.();
      const { offset, bytes } = piece instanceof Uint8Array ? { offset: end, bytes: piece } : piece;
      hash = offset === end ? hash?.update(bytes) : undefined;
      for (let done = 0; done < bytes.length; )
        done += writeSync(descriptor, bytes, done, bytes.length - done, offset + done);
      end = Math.max(end, offset + bytes.length);
    }
    if (like !== undefined) {
      copyModeAndOwner(like, descriptor);
      fsyncSync(descriptor);
    }
  } finally {
    closeSync(descriptor);
  }
  return hash?.digest("hex") ?? hashOfFile(path, onStep) ?? "";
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
  fchmodSync(descriptor, mode);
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
