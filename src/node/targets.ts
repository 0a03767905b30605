// Which real file each result of a command goes to.
import { statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ModscryError } from "../core/errors.ts";
import { Disk } from "../core/files.ts";
import { cached } from "../core/maps.ts";
import type { Output } from "../core/output.ts";
import { normalizePath } from "../core/paths.ts";
import type { FileSwap } from "./commit.ts";
import { diskFiles, onDisk } from "./disk-files.ts";
import { stampOf } from "./reads.ts";
import { isLink, linksIn, realPath } from "./real-paths.ts";
import { requireWritable } from "./staging.ts";

/** Node would make such a file, which Explorer could then neither open nor delete. After a colon is a hidden stream. */
const NOT_FOR_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)|[<>:"|?*]|[. ]$/i;

export interface Target extends FileSwap {
  readonly output: Output;
  /** The links that lead to it. */
  readonly links: readonly string[];
}

/** Refuses, before anything is touched, where one of them may not be written. */
export function targetsOf(outputs: readonly Output[], mayReplace: boolean): Target[] {
  const disk = new Disk(diskFiles);
  const folders = new Map<string, { real: string; links: string[] }>();
  const seen = new Set<string>();
  return outputs.flatMap((output): Target[] => {
    const refuse = (problem: string, remedy: string): ModscryError =>
      new ModscryError("refused", problem, { file: output.file, remedy });
    // As on Windows, a name in another letter case is the same file. A twin beside it would hide it, or be hidden.
    const typed = resolve(output.file);
    if (process.platform === "win32" && !output.removed && NOT_FOR_WINDOWS.test(basename(typed)))
      throw refuse("Windows does not allow a file of this name.", "Choose another name.");
    const exists = onDisk(output.file, () => statSync(typed, { throwIfNoEntry: false }));
    const twin = exists ? typed : disk.file(normalizePath(dirname(typed)), basename(typed));
    const given = resolve(twin ?? typed);
    const parent = dirname(given);
    const folder = cached(folders, parent, () => ({ real: realPath(parent), links: linksIn(parent) }));
    const [stamp, removes] = [twin && stampOf(given), output.removed === true];
    const path = stamp === undefined ? join(folder.real, basename(given)) : realPath(given);
    if (seen.has(path.toLowerCase()))
      throw refuse("Two results would get this one name.", "Write them to separate folders.");
    seen.add(path.toLowerCase());
    if (stamp === undefined) return removes ? [] : [{ output, path, stamp, removes, links: folder.links }];

    if (!mayReplace && removes) throw refuse("It would be removed.", "Add --force to remove it.");
    if (!mayReplace) throw refuse("It exists already.", "Add --force to replace it.");
    requireWritable(path);
    if (!isLink(given)) return [{ output, path, stamp, removes, links: folder.links }];
    if (removes)
      throw refuse(`It is a link to ${path}, which others may use.`, "Put a copy in the link's place first.");
    return [{ output, path, stamp, removes, links: linksIn(given) }];
  });
}
