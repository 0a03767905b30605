import { closeSync, type Dirent, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { ModscryError } from "../core/errors.ts";
import type { Files, FolderEntry } from "../core/files.ts";
import { joinPath, normalizePath } from "../core/paths.ts";
import { noteBusy, noteRead, noteStats } from "./reads.ts";

const NOT_THERE = new Set(["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"]);

const DISK_PROBLEMS: Readonly<Record<string, readonly [problem: string, remedy: string]>> = {
  EACCES: ["You do not have permission for it.", "Change its permissions, or work on a copy."],
  EPERM: ["It is read-only or in use.", "Close the game and the toolset, and see that it is not marked read-only."],
  EBUSY: ["Another program has it open.", "Close the game and the toolset, then try again."],
  EROFS: ["Its disk is read-only.", "Work on a copy."],
  ENOSPC: ["The disk is full.", "Free some space, then try again."],
  ENOTDIR: ["Its path leads through a file, where a folder is needed.", "Name a folder."],
  ENOENT: ["There is no such file or folder.", "See whether it was moved."],
};

/** This computer's files. No file is held open, so nothing is ever locked against the toolset. */
export const diskFiles: Files = {
  list: (folder) =>
    unlessAbsent(folder, () =>
      readdirSync(folder, { withFileTypes: true })
        .map((entry) => listed(folder, entry))
        .filter((entry) => entry !== undefined),
    ),
  size: (file) =>
    unlessAbsent(file, () => {
      const stats = statSync(file, { throwIfNoEntry: false });
      noteStats(file, stats);
      return stats?.isFile() ? stats.size : undefined;
    }),
  times: (file) =>
    unlessAbsent(file, () => {
      const stats = statSync(file, { throwIfNoEntry: false });
      if (!stats?.isFile()) return undefined;
      return { modified: stats.mtimeMs, changed: stats.ctimeMs, size: stats.size, inode: stats.ino };
    }),
  absolute: (path) => normalizePath(resolve(path)),
  variable: (name) => process.env[name],
  read: (file, offset, length) =>
    onDisk(file, () => {
      noteRead(file);
      const bytes = new Uint8Array(length);
      const descriptor = openSync(file, "r");
      try {
        let filled = 0;
        for (let count = -1; filled < length && count !== 0; filled += count)
          count = readSync(descriptor, bytes, filled, length - filled, offset + filled);
        return bytes.subarray(0, filled);
      } finally {
        closeSync(descriptor);
      }
    }),
};

/** Runs a call to the file system, and puts its failure in a user's words. */
export function onDisk<Value>(file: string, call: () => Value): Value {
  try {
    return call();
  } catch (error) {
    const code = systemCode(error);
    if (code === undefined) throw error;
    const [problem, remedy] = DISK_PROBLEMS[code] ?? [
      `The system reported ${code}.`,
      "Check the disk, then try again.",
    ];
    const failure = new ModscryError("disk", problem, { file, remedy });
    if (code === "EBUSY") noteBusy(failure);
    throw failure;
  }
}

/** How the library spells a path of this computer: with `/`, and relative where it lies under the current folder. */
export function libraryPath(path: string): string {
  // Windows hands over "C:\My Game\", as Tab completes it, with a quote in place of the last backslash.
  const absolute = resolve(normalizePath(process.platform === "win32" ? path.replace(/"$/, "") : path));
  const below = relative(process.cwd(), absolute);
  return normalizePath(isAbsolute(below) || below.split(sep)[0] === ".." ? absolute : below || ".");
}

function systemCode(error: unknown): string | undefined {
  return error instanceof ModscryError ? undefined : (error as NodeJS.ErrnoException).code;
}

function unlessAbsent<Value>(path: string, call: () => Value): Value | undefined {
  return onDisk(path, () => {
    try {
      return call();
    } catch (error) {
      if (NOT_THERE.has(systemCode(error) ?? "")) return undefined;
      throw error;
    }
  });
}

function listed(folder: string, entry: Dirent): FolderEntry | undefined {
  const { name } = entry;
  if (entry.isFile()) return { name, kind: "file" };
  if (!entry.isSymbolicLink()) return entry.isDirectory() ? { name, kind: "folder", isLink: false } : undefined;
  const path = joinPath(folder, name);
  const target = unlessAbsent(path, () => statSync(path));
  if (target?.isFile()) return { name, kind: "file" };
  const leadsOn = target?.isDirectory() && !(realpathSync(folder) + sep).startsWith(realpathSync(path) + sep);
  return leadsOn ? { name, kind: "folder", isLink: true } : undefined;
}
