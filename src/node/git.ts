// Runs git.
import { spawnSync } from "node:child_process";
import { ModscryError } from "../core/errors.ts";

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
