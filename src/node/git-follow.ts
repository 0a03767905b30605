// Finds the merge that git is making or has just made, and what it takes to follow the numbers that it moved.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ModscryError } from "../core/errors.ts";
import { baseName } from "../core/paths.ts";
import { type Change, hashOf, type Plan } from "../core/plan.ts";
import { resourceNameOf } from "../operations/files/file-kind.ts";
import { CatchUp } from "../operations/merging/catch-up.ts";
import type { MergedFile, PathMergeOptions } from "../operations/merging/merge-paths.ts";
import { libraryPath } from "./disk-files.ts";
import { askGit, Blobs, GIT_OWN, gitPath, listedFiles, requireRepository } from "./git.ts";

export interface FollowOptions extends Omit<PathMergeOptions, "onProgress"> {
  /** A merge commit that is already made. Without it, the merge in progress, or else HEAD. */
  readonly commit?: string | undefined;
  /** Judges the files that are staged, as a hook must, rather than those on disk. */
  readonly staged?: boolean | undefined;
}

export interface Following {
  readonly plan: Plan;
  /** Null where there is no merge to follow. */
  readonly state: "merging" | "picking" | "committed" | null;
  /** The files with a conflict or a warning. */
  readonly files: readonly MergedFile[];
}

interface GitMerge {
  readonly state: NonNullable<Following["state"]>;
  readonly base: string | undefined;
  /** Ours first. */
  readonly sides: readonly string[];
}

/** Only a change to one of these can call for following. */
const WATCHED = ["2da", "fac", "tlk", "gic", "git"].flatMap((type) => [`:(icase)*.${type}`, `:(icase)*.${type}.json`]);

/**
 * Git shows a merge driver only the files that both sides changed. This plans the rest: each side's other files are
 * brought to the rows, factions and strings of the merged result.
 *
 * @example
 * apply(followMerge("mymodule").plan);
 */
export function followMerge(folder: string, options: FollowOptions = {}): Following {
  const root = requireRepository(folder);
  const merge = mergeIn(root, options.commit);
  const plan = { description: "Follow the numbers that the merge moved.", changes: [], warnings: [] };
  if (!merge) return { plan, state: null, files: [] };
  const { state, base, sides } = merge;
  const unmerged = new Set(askGit(root, "diff", "--name-only", "--diff-filter=U", "-z")?.split("\0").filter(Boolean));
  const isWatched = (side: string): boolean =>
    !base || !!askGit(root, "diff", "--name-only", base, side, "--", ...WATCHED);
  if (unmerged.size === 0 && !sides.some(isWatched)) return { plan, state, files: [] };

  const blobs = new Blobs(root);
  const listings = [base, ...sides].map((commit) => (commit ? listedFiles(root, commit) : new Map<string, string>()));
  const staged = options.staged ? listedFiles(root) : undefined;
  const trees = listings.map((hashes, tree) => {
    const name = ["base", "ours"][tree] ?? "theirs";
    const fileOf = ([path, hash]: [string, string]) => ({
      name: `${name}/${path}`,
      path,
      hash,
      resource: resourceNameOf(path),
      read: () => blobs.read(hash),
    });
    return { name, files: [...hashes].map(fileOf) };
  });
  const changed = [...new Set(listings.flatMap((hashes) => [...hashes.keys()]))].filter((path) =>
    listings.some((hashes) => hashes.get(path) !== listings[0]?.get(path)),
  );
  blobs.expect(changed.flatMap((path) => listings.flatMap((hashes) => hashes.get(path) ?? [])));
  const read = (path: string): Uint8Array | undefined => {
    if (staged) return staged.has(path) ? blobs.read(staged.get(path) ?? "") : undefined;
    return existsSync(join(root, path)) ? new Uint8Array(readFileSync(join(root, path))) : undefined;
  };
  const { edits, files } = new CatchUp(trees, { read, unmerged }, options);
  const up = askGit(folder, "rev-parse", "--show-cdup") ?? "";
  const changes = [...edits.values()].map(({ path, before, bytes, details }) => ({
    ...{ resource: resourceNameOf(path), layer: "merge", inArchive: false },
    ...{ file: libraryPath(join(folder, up, path)), before: hashOf([before]), bytes, details },
  }));
  const todo = state === "picking" && !staged ? withoutRepeatedPick(folder) : [];
  return { plan: { ...plan, changes: [...changes, ...todo] }, state, files };
}

/** When a hook stops a rebase, git leaves the commit's changes staged and also puts it on its list once more. */
function withoutRepeatedPick(folder: string): Change[] {
  const [file = "", done = ""] = ["git-rebase-todo", "done"].map((name) => gitPath(folder, `rebase-merge/${name}`));
  if (!existsSync(file) || !existsSync(done)) return [];
  const before = readFileSync(file);
  const last = Buffer.from(`${readFileSync(done, "latin1").trimEnd().split("\n").at(-1)}\n`, "latin1");
  if (!last.equals(before.subarray(0, last.length))) return [];
  const [bytes, details] = [before.subarray(last.length), ["the stopped commit is not picked a second time"]];
  return [
    { resource: baseName(file), layer: GIT_OWN, file, inArchive: false, before: hashOf([before]), bytes, details },
  ];
}

function mergeIn(root: string, commit: string | undefined): GitMerge | undefined {
  const merged = (state: GitMerge["state"], sides: readonly string[]): GitMerge => ({
    state,
    sides,
    base: askGit(root, "merge-base", "--octopus", ...sides),
  });
  const noteIn = (name: string): string => {
    const path = gitPath(root, name);
    return commit === undefined && existsSync(path) ? readFileSync(path, "latin1") : "";
  };
  // While `pre-merge-commit` runs, git has named the other branch only in the environment.
  const named =
    commit === undefined ? Object.keys(process.env).flatMap((name) => /^GITHEAD_(\w+)$/.exec(name)?.[1] ?? []) : [];
  const heads = [noteIn("MERGE_HEAD").match(/\w+/g), named, noteIn("SQUASH_MSG").match(/(?<=^commit )\w+/m)].find(
    (each) => each?.length,
  );
  if (heads) return merged("merging", ["HEAD", ...heads]);
  const picked = (
    noteIn("CHERRY_PICK_HEAD") ||
    (noteIn("rebase-merge/stopped-sha") && !noteIn("rebase-merge/amend") ? noteIn("REBASE_HEAD") : "")
  ).trim();
  if (picked)
    return {
      state: "picking",
      base: askGit(root, "rev-parse", "--verify", "-q", `${picked}^`),
      sides: ["HEAD", picked],
    };

  const parents =
    askGit(root, "log", "-1", "--format=%P", "--end-of-options", commit ?? "HEAD", "--")?.split(" ") ?? [];
  if (parents.length > 1) return merged("committed", parents);
  if (commit === undefined) return undefined;
  throw new ModscryError("not-found", `${commit} is no merge commit.`, { remedy: "Find one with git log --merges." });
}
