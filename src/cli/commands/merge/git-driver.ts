// `merge --git`: git gives three temporary files, and takes ours back as the result.
import { existsSync } from "node:fs";
import { attempt, ModscryError } from "../../../core/errors.ts";
import { MARKER_SIZE, withConflictMarkers } from "../../../core/merging/conflict-markers.ts";
import { outputOf } from "../../../core/output.ts";
import { baseName } from "../../../core/paths.ts";
import { diskFiles, libraryPath } from "../../../node/disk-files.ts";
import { askGit, gitPath, runGit } from "../../../node/git.ts";
import { writeFiles } from "../../../node/write-files.ts";
import type { NamedBytes } from "../../../operations/files/file-kind.ts";
import { markedConflicts, merge } from "../../../operations/files/merge.ts";
import type { DraftOptions } from "../../../operations/merging/draft.ts";
import { isText } from "../../../operations/merging/draft-text.ts";
import type { Session } from "../../session.ts";
import { dim, wrapped } from "../../text.ts";
import { readFile } from "../convert/inputs.ts";
import { gitAdviceOn, outcomeOf, reportOf, reportText } from "./merge-text.ts";

export type DriverPaths = readonly [base: string, ours: string, theirs: string, name?: string, markerSize?: string];

/** Whether a hook will see the commit that git is making. None sees `git stash pop`, for one. */
export function isFollowedByHooks(): boolean {
  return (
    Object.keys(process.env).some((name) => name.startsWith("GITHEAD_")) || existsSync(gitPath(".", "rebase-merge"))
  );
}

/** Git gives an empty base where both branches added the file. */
export function mergeForGit(session: Session, paths: DriverPaths, options: DraftOptions, all = false): void {
  const [, file, , name = file, givenSize] = paths;
  const named = (side: string, path: string): NamedBytes => ({
    name: `${side}:${baseName(libraryPath(name))}`,
    bytes: readFile(diskFiles, path).bytes,
  });
  const [base, ours, theirs] = [named("base", paths[0]), named("ours", file), named("theirs", paths[2])];
  const [common, rules] = [base.bytes.length > 0 ? base : undefined, { ...options, name }];
  const markerSize = (): number =>
    Number(givenSize ?? askGit(".", "check-attr", "conflict-marker-size", "--", name)?.split(": ").at(-1)) ||
    MARKER_SIZE;
  const leave = (bytes: Uint8Array, isMerged: boolean): void => {
    writeFiles(`Merge ${name}.`, [outputOf(libraryPath(file), bytes)], { replace: true, undoable: false });
    if (!isMerged) session.exitCode = 1;
  };

  const outcome = attempt(() => {
    const result = merge(common, [ours, theirs], rules);
    if (result.kind === "text") return undefined;
    return { result, bytes: result.bytes ?? markedConflicts(common, [ours, theirs], rules, markerSize()) };
  });
  if (outcome && !(outcome instanceof ModscryError)) {
    leave(outcome.bytes, outcome.result.bytes !== null);
    session.answer({ name, ...reportOf(outcome.result) }, (shown) => [
      reportText(`${shown.name}: ${outcomeOf(shown)}.`, shown, all),
      shown.conflicts.length > 0 &&
        !isText(ours) &&
        wrapped("A binary file takes no markers: it has ours at each conflict.").map(dim),
      gitAdviceOn(shown, shown.name, options.isFollowed),
    ]);
    return;
  }

  const labels = ["ours", "base", "theirs"].flatMap((label) => ["-L", label]);
  const preferred = options.prefer ? [`--${options.prefer}`] : [];
  const byLine = [base, ours, theirs].every(isText)
    ? runGit(".", [
        "merge-file",
        "-p",
        `--marker-size=${markerSize()}`,
        ...preferred,
        ...labels,
        "--",
        file,
        paths[0],
        paths[2],
      ])
    : undefined;
  // Where the base could be read and a side cannot, a clean merge of lines would pass the damage on.
  const isDamaged = !!outcome && !!common && !(attempt(() => merge(common, [common], rules)) instanceof ModscryError);
  const isMerged = byLine?.status === 0 && !isDamaged;
  if (!byLine) session.exitCode = 1;
  else if (isMerged || (byLine.status > 0 && byLine.status < 128)) leave(byLine.bytes, isMerged);
  else leave(withConflictMarkers(ours.bytes, theirs.bytes, markerSize()), false);
  session.answer({ name, byLine: !!byLine, merged: isMerged, problem: outcome?.message ?? null }, (shown) => [
    byLine
      ? `${shown.name}: merged by line, with ${isMerged ? "no conflict" : "conflicts"}.`
      : `${shown.name}: not merged. It is left as ours; git checkout --theirs takes the other copy.`,
    shown.problem !== null && wrapped(shown.problem, { indent: 2 }).map(dim),
  ]);
}
