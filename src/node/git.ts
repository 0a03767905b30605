// Runs git.
import { spawnSync } from "node:child_process";
import { isAbsolute, join } from "node:path";
import { ModscryError } from "../core/errors.ts";
import { libraryPath } from "./disk-files.ts";

export interface GitRun {
  readonly status: number;
  readonly bytes: Uint8Array;
  readonly complaint: string;
}

export function runGit(folder: string, args: readonly string[], input?: string): GitRun {
  const { status, stdout, stderr, error } = spawnSync("git", args, { cwd: folder, input, maxBuffer: Infinity });
  if (error)
    throw new ModscryError("unavailable", `git could not be run (${error.message}).`, {
      remedy: "Install it, and see that it is on the PATH.",
    });
  return { status: status ?? 128, bytes: stdout, complaint: stderr.toString().trim() };
}

/** What git prints, or undefined where it says no. */
export function askGit(folder: string, ...args: readonly string[]): string | undefined {
  const { status, bytes } = runGit(folder, args);
  return status === 0 ? Buffer.from(bytes).toString().trimEnd() : undefined;
}

/** The layer of a planned change to one of git's own files. */
export const GIT_OWN = "git";

/** Where git keeps one of its own files, such as `hooks/pre-commit`. */
export function gitPath(folder: string, name: string): string {
  const path = askGit(folder, "rev-parse", "--git-path", name) ?? name;
  return libraryPath(isAbsolute(path) ? path : join(folder, path));
}

/** The top folder of the repository that holds a folder. */
export function requireRepository(folder: string): string {
  const { status, bytes, complaint } = runGit(folder, ["rev-parse", "--show-toplevel"]);
  if (status === 0) return Buffer.from(bytes).toString().trimEnd();
  throw new ModscryError("not-found", `git finds no repository here (${complaint.split("\n")[0]}).`, {
    remedy: "Run this in the folder that you cloned.",
  });
}

/** The hash of each plain file of a commit, by its path; without a commit, of each that is staged. */
export function listedFiles(root: string, commit?: string): Map<string, string> {
  const listing = commit ? askGit(root, "ls-tree", "-r", "-z", commit) : askGit(root, "ls-files", "--stage", "-z");
  return new Map(
    (listing ?? "").split("\0").flatMap((line) => {
      const [, hash, path] = /^100\d+ (?:blob )?(\w+)(?: 0)?\t(.*)$/s.exec(line) ?? [];
      return hash && path ? [[path, hash] as const] : [];
    }),
  );
}

/** Starting git costs more than most files do, so they are fetched many at a time. */
export class Blobs {
  static readonly #BATCH = 64;
  readonly #root: string;
  #expected: readonly string[] = [];
  #kept = new Map<string, Uint8Array>();

  constructor(root: string) {
    this.#root = root;
  }

  /** The order in which they are likely to be read. */
  expect(hashes: readonly string[]): void {
    this.#expected = [...new Set(hashes)];
  }

  read(hash: string): Uint8Array {
    const known = this.#kept.get(hash);
    if (known) return known;
    const at = this.#expected.indexOf(hash);
    const batch = at < 0 ? [hash] : this.#expected.slice(Math.max(0, at - 2), at + Blobs.#BATCH);
    const { bytes, complaint } = runGit(this.#root, ["cat-file", "--batch"], `${batch.join("\n")}\n`);
    const fetched = new Map<string, Uint8Array>();
    for (let start = 0, end = bytes.indexOf(10); end > 0; end = bytes.indexOf(10, start)) {
      const [name = "", , size] = Buffer.from(bytes.subarray(start, end)).toString().split(" ");
      start = end + 1 + (size ? Number(size) + 1 : 0);
      if (size) fetched.set(name, new Uint8Array(bytes.subarray(end + 1, start - 1)));
    }
    if (at >= 0) this.#kept = fetched;
    const blob = fetched.get(hash);
    if (blob) return blob;
    throw new ModscryError("unavailable", `git cannot read its object ${hash}. ${complaint}`.trim(), {
      remedy: "Run git fsck.",
    });
  }
}
