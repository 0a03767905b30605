// Plans what it takes to follow the numbers that git's merge, pick or commit has moved.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { baseName } from "../core/paths.ts";
import type { Change, Plan } from "../core/plan.ts";
import { hashOf } from "../core/sha256.ts";
import { resourceNameOf } from "../operations/files/file-kind.ts";
import { CatchUp } from "../operations/merging/catch-up.ts";
import { carriedOn, type Repairs } from "../operations/merging/later-changes.ts";
import { leftBehind } from "../operations/merging/left-behind.ts";
import type { MergedFile, PathMergeOptions } from "../operations/merging/merge-paths.ts";
import { libraryPath } from "./disk-files.ts";
import { askGit, Blobs, GIT_OWN, gitPath, requireRepository } from "./git.ts";
import {
  areFactionsBrought,
  filesNow,
  type GitMerge,
  mergeAt,
  mergeInProgress,
  pathsOf,
  patternsOf,
  renamesOf,
  treeOf,
} from "./git-state.ts";

export interface FollowOptions extends Omit<PathMergeOptions, "onProgress"> {
  /** A commit of this branch, or another that was picked by hand. Without it, what is in progress, or else HEAD. */
  readonly commit?: string | undefined;
  /** Judges only the commit that is being made, by the files that are staged, as a hook must. */
  readonly staged?: boolean | undefined;
  /** Where a commit renumbers factions, says that the objects which kept their ids were forgotten. */
  readonly renumber?: boolean | undefined;
}

export interface Following {
  readonly plan: Plan;
  /** `editing` where changes that are not yet committed renumber factions. */
  readonly state: "merging" | "picking" | "editing" | "committed";
  /** The files with a conflict or a warning. */
  readonly files: readonly MergedFile[];
}

const NOTHING: Repairs = { edits: new Map(), files: [] };

/**
 * Git shows a merge driver only the files that both sides changed. This plans the rest: each side's other files are
 * brought to the rows, factions, strings and names of the merged result.
 *
 * @example
 * apply(followMerge("mymodule").plan);
 */
export function followMerge(folder: string, options: FollowOptions = {}): Following {
  const root = requireRepository(folder);
  const [blobs, source] = [new Blobs(root), options.staged ? ("staged" as const) : ("disk" as const)];
  const planned = (state: Following["state"], { edits, files }: Repairs, more: readonly Change[] = []): Following => {
    const up = edits.size > 0 ? (askGit(folder, "rev-parse", "--show-cdup") ?? "") : "";
    const changes = [...edits.values()].map(({ path, before, bytes, details }) => ({
      ...{ resource: resourceNameOf(path), layer: "merge", inArchive: false },
      ...{ file: libraryPath(join(folder, up, path)), before: hashOf([before]), bytes, details },
    }));
    const description = "Follow the numbers and names that have changed.";
    return {
      plan: { description, changes: [...changes, ...(options.staged ? [] : more)], warnings: [] },
      state,
      files,
    };
  };
  /** A stash or an edit by hand can renumber factions with no merge to show for it. */
  const renumbered = (from: string, to: Parameters<typeof filesNow>[2]): Repairs => {
    const span = typeof to === "object" ? [from, to.commit] : to === "staged" ? ["--cached", from] : [from];
    if (pathsOf(root, ...span, "--", ...patternsOf("fac")).length === 0) return NOTHING;
    const then = treeOf(root, blobs, "before", from);
    blobs.expect(then.files.flatMap(({ hash }) => hash ?? []));
    const isCommitted = typeof to === "object";
    return leftBehind(then, filesNow(root, new Blobs(root), to, from), {
      ...options,
      isCommitted,
      isBrought: !isCommitted && areFactionsBrought(root),
      unstaged: new Set(to === "staged" ? pathsOf(root) : []),
    });
  };

  const current = options.commit === undefined ? mergeInProgress(root) : undefined;
  const hasOwnFactions = ({ base, sides }: GitMerge): boolean =>
    !base || pathsOf(root, base, sides[1] ?? base, "--", ...patternsOf("fac")).length > 0;
  // Git notes only the last of several commits that are reverted as one.
  if (options.commit === undefined && (!current || (current.state === "editing" && !hasOwnFactions(current)))) {
    const edited = planned("editing", renumbered("HEAD", source));
    if ((options.staged && !current) || edited.plan.changes.length + edited.files.length > 0) return edited;
  }
  const merge = current ?? mergeAt(root, options.commit ?? "HEAD");
  if (!merge) return planned("committed", NOTHING);
  const choices = choicesFor(folder, merge, options);
  const { state, base, sides, result } = merge;
  if (result === undefined) {
    const repairs = caughtUp(root, blobs, merge, source, { ...options, ...choices.made });
    return planned(state, repairs, [...choices.changes, ...(state === "picking" ? withoutRepeatedPick(folder) : [])]);
  }
  const then =
    sides.length > 0
      ? caughtUp(root, blobs, merge, { commit: result }, { ...options, ...choices.made })
      : base
        ? renumbered(base, { commit: result })
        : NOTHING;
  if (then.edits.size + then.files.length === 0) return planned(state, NOTHING, choices.changes);
  const [tree, changed] = [treeOf(root, blobs, "committed", result), new Set(pathsOf(root, result, "--"))];
  return planned(
    state,
    carriedOn(then, tree, changed, filesNow(root, blobs, "disk", result), { ...options, ...choices.made }),
    choices.changes,
  );
}

function caughtUp(
  root: string,
  blobs: Blobs,
  { base, sides }: GitMerge,
  source: Parameters<typeof filesNow>[2],
  options: FollowOptions,
): Repairs {
  const callsForIt = (side: string): boolean =>
    !base ||
    pathsOf(root, base, side, "--", ...patternsOf("2da", "fac", "tlk", "gic", "git")).length > 0 ||
    pathsOf(root, "--diff-filter=D", base, side, "--").length > 0;
  if (!sides.some(callsForIt) && (typeof source === "object" || pathsOf(root, "--diff-filter=U").length === 0))
    return NOTHING;
  const original = treeOf(root, blobs, "base", base);
  const others = sides.map((side, at) => ({
    ...treeOf(root, blobs, at === 0 ? "ours" : "theirs", side),
    renames: base ? renamesOf(root, base, side) : new Map<string, string>(),
  }));
  const byPath = [original, ...others].map(({ files }) => new Map(files.map(({ path, hash }) => [path, hash])));
  const paths = new Set(byPath.flatMap((hashes) => [...hashes.keys()]));
  const changed = [...paths].filter((path) => byPath.some((hashes) => hashes.get(path) !== byPath[0]?.get(path)));
  blobs.expect(changed.flatMap((path) => byPath.flatMap((hashes) => hashes.get(path) ?? [])));
  return new CatchUp([original, ...others], filesNow(root, blobs, source), options);
}

type Choices = Pick<FollowOptions, "prefer" | "leaveReferences">;

/** A choice can leave every file as it was, so it is noted for the hook and for `check`. Only the latest merge's is kept. */
function choicesFor(
  folder: string,
  { sides }: GitMerge,
  { prefer, leaveReferences }: Choices,
): { made: Choices; changes: Change[] } {
  const file = gitPath(folder, "MODSCRY_CHOICES");
  const before = existsSync(file) ? readFileSync(file) : undefined;
  const heading = `version 1: ${sides.join(" ")}`;
  const [first, ...noted] = before?.toString().split("\n") ?? [];
  const words = first === heading ? noted : [];
  const made = {
    prefer: prefer ?? (["ours", "theirs"] as const).find((side) => words.includes(side)),
    leaveReferences: leaveReferences || words.includes("leave-references"),
  };
  const bytes = Buffer.from(
    [heading, made.prefer, made.leaveReferences && "leave-references"].filter(Boolean).join("\n"),
  );
  if (!(prefer || leaveReferences) || before?.equals(bytes)) return { made, changes: [] };
  return { made, changes: [ownChange(file, before, bytes, "this choice is noted for the hooks")] };
}

/** When a hook stops a rebase, git leaves the commit's changes staged and also puts it on its list once more. */
function withoutRepeatedPick(folder: string): Change[] {
  const [file = "", done = ""] = ["git-rebase-todo", "done"].map((name) => gitPath(folder, `rebase-merge/${name}`));
  if (!existsSync(file) || !existsSync(done)) return [];
  const before = readFileSync(file);
  const last = Buffer.from(`${readFileSync(done, "latin1").trimEnd().split("\n").at(-1)}\n`, "latin1");
  if (!last.equals(before.subarray(0, last.length))) return [];
  return [ownChange(file, before, before.subarray(last.length), "the stopped commit is not picked a second time")];
}

function ownChange(file: string, before: Uint8Array | undefined, bytes: Uint8Array, detail: string): Change {
  return {
    resource: baseName(file),
    layer: GIT_OWN,
    file,
    inArchive: false,
    before: before ? hashOf([before]) : null,
    bytes,
    details: [detail],
  };
}
