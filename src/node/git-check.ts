import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { attempt, ModscryError } from "../core/errors.ts";
import type { Finding } from "../core/finding.ts";
import { parentOf } from "../core/paths.ts";
import type { Workspace } from "../core/workspace.ts";
import { resourceNameOf } from "../operations/files/file-kind.ts";
import { UNFOLLOWED_MERGE } from "../operations/merging/unfollowed-rule.ts";
import { followMerge } from "./git-follow.ts";
import { ancestorsOf } from "./real-paths.ts";

/** The workspace's files that a merge commit at HEAD left with a wrong number. */
export function unfollowedMerges(workspace: Workspace): Finding[] {
  const { layers, disk, encoding } = workspace;
  const paths = layers.flatMap(({ role, path }) =>
    role === "game" ? [] : disk.isFolder(path) ? path : parentOf(path),
  );
  const roots = paths.flatMap(
    (path) =>
      ancestorsOf(resolve(path))
        .filter((each) => existsSync(join(each, ".git")))
        .sort((a, b) => b.length - a.length)[0] ?? [],
  );
  return [...new Set(roots)].flatMap((root) => {
    const following = attempt(() => followMerge(root, { encoding, workspace, commit: "HEAD" }));
    if (following instanceof ModscryError) return [];
    const faults = [
      ...following.plan.changes.map(({ file, details }) => ({
        file,
        message: `The merge or commit at HEAD left this file behind (${details[0]}).`,
        hint: "Run modscry git follow --write.",
      })),
      ...following.files.flatMap(({ path, conflicts }) =>
        conflicts.map(({ message }) => ({
          file: join(root, path),
          message: `After the merge at HEAD: ${message}`,
          hint: "Correct the file.",
        })),
      ),
    ];
    return faults.flatMap(({ file, message, hint }): Finding | [] => {
      const copy = workspace
        .copies(resourceNameOf(file.replaceAll("\\", "/")))
        .find((each) => resolve(each.file) === resolve(file));
      const { id: rule, severity } = UNFOLLOWED_MERGE;
      return copy
        ? {
            rule,
            severity,
            resource: copy.name,
            file: copy.file,
            layer: copy.layer.name,
            message,
            hint,
            cause: "merge",
          }
        : [];
    });
  });
}
