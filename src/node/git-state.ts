// What git is in the middle of, and its trees of files.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ModscryError } from "../core/errors.ts";
import { groupBy } from "../core/maps.ts";
import { baseName } from "../core/paths.ts";
import { resourceNameOf } from "../operations/files/file-kind.ts";
import type { FileTree } from "../operations/merging/entries.ts";
import type { FilesNow } from "../operations/merging/later-changes.ts";
import { askGit, type Blobs, gitPath, listedFiles } from "./git.ts";

/** Commits, by their hashes. */
export interface GitMerge {
  /** `editing` for a revert or a pick that an ordinary commit will finish. */
  readonly state: "merging" | "picking" | "editing" | "committed";
  readonly base: string | undefined;
  /** Ours first. A commit that merged nothing has none. */
  readonly sides: readonly string[];
  /** What a committed one came to. */
  readonly result?: string;
}

const hashOfCommit = (root: string, name: string): string | undefined =>
  askGit(root, "rev-parse", "--verify", "-q", "--end-of-options", `${name}^{commit}`);

function picking(root: string, commit: string): GitMerge {
  return {
    state: "picking",
    base: hashOfCommit(root, `${commit}^`),
    sides: [hashOfCommit(root, "HEAD") ?? "HEAD", commit],
  };
}

export function patternsOf(...types: string[]): string[] {
  return types.flatMap((type) => [`:(icase)*.${type}`, `:(icase)*.${type}.json`]);
}

/** A revert is a merge of the commit's parent into `onto`, from that commit. Only its message says which it was. */
function revertIn(
  root: string,
  message: string,
  onto: string | undefined,
): Pick<GitMerge, "base" | "sides"> | undefined {
  const [, name, mainline] =
    /^This reverts commit (\w+)(?:.*, reversing\s+changes made to (\w+))?/m.exec(message) ?? [];
  const base = name && hashOfCommit(root, name);
  const parent = base && hashOfCommit(root, mainline ?? `${base}^`);
  return base && parent && onto && askGit(root, "merge-base", "--is-ancestor", base, onto) !== undefined
    ? { base, sides: [onto, parent] }
    : undefined;
}

/** `git cherry-pick -n` leaves only a message. The commit is the one with that subject that made the staged factions. */
function pickOfFactions(root: string, message: string): GitMerge | undefined {
  const [path] = pathsOf(root, "--cached", "HEAD", "--", ...patternsOf("fac"));
  const blob = path && askGit(root, "rev-parse", "--verify", "-q", `:0:${path}`);
  const commits = blob && askGit(root, "log", "--all", "^HEAD", `--find-object=${blob}`, "--format=%H", "--", path);
  const source = commits?.match(/\w+/g)?.find(
    (commit) =>
      askGit(root, "rev-parse", "--verify", "-q", `${commit}:${path}`) === blob &&
      Buffer.from(message, "latin1")
        .toString()
        .startsWith(askGit(root, "log", "-1", "--format=%B", commit, "--") ?? ""),
  );
  return source ? { ...picking(root, source), state: "editing" } : undefined;
}

/** Whether git put the changed factions there, from a commit, a stash or a patch that it no longer names. */
export function areFactionsBrought(root: string): boolean {
  return (
    ["MERGE_MSG", "rebase-apply"].some((name) => existsSync(gitPath(root, name))) ||
    askGit(root, "diff", "--quiet", "AUTO_MERGE", "--", ...patternsOf("fac")) !== undefined
  );
}

export function mergeInProgress(root: string): GitMerge | undefined {
  const noteIn = (name: string): string => {
    const path = gitPath(root, name);
    return existsSync(path) ? readFileSync(path, "latin1").trim() : "";
  };
  // While `pre-merge-commit` runs, git has named the other branch only in the environment.
  const named = Object.keys(process.env).flatMap((name) => /^GITHEAD_(\w+)$/.exec(name)?.[1] ?? []);
  const heads = [noteIn("MERGE_HEAD").match(/\w+/g), named, noteIn("SQUASH_MSG").match(/(?<=^commit )\w+/m)].find(
    (each) => each?.length,
  );
  const isStopped = (): boolean => !!noteIn("rebase-merge/stopped-sha") && !noteIn("rebase-merge/amend");
  const picked =
    noteIn("CHERRY_PICK_HEAD") || noteIn("rebase-apply/original-commit") || (isStopped() && noteIn("REBASE_HEAD"));
  if (picked) return picking(root, picked);
  if (!heads) {
    const message = noteIn("MERGE_MSG");
    if (!message) return undefined;
    const revert = revertIn(root, message, hashOfCommit(root, "HEAD"));
    return revert ? { state: "editing", ...revert } : pickOfFactions(root, message);
  }
  const sides = [hashOfCommit(root, "HEAD") ?? "HEAD", ...heads];
  return { state: "merging", base: askGit(root, "merge-base", "--octopus", ...sides), sides };
}

/** One that is not in this branch's history counts as picked by hand. Undefined for HEAD before the first commit. */
export function mergeAt(root: string, name: string): GitMerge | undefined {
  const result = hashOfCommit(root, name);
  if (!result && name === "HEAD") return undefined;
  if (!result) throw new ModscryError("not-found", `There is no commit ${name}.`, { remedy: "Find it with git log." });
  if (name !== "HEAD" && askGit(root, "merge-base", "--is-ancestor", result, "HEAD") === undefined)
    return picking(root, result);
  const parents = askGit(root, "log", "-1", "--format=%P", result, "--")?.match(/\w+/g) ?? [];
  if (parents.length < 2) {
    const revert = revertIn(root, askGit(root, "log", "-1", "--format=%B", result, "--") ?? "", parents[0]);
    return { state: "committed", base: parents[0], sides: [], ...revert, result };
  }
  return { state: "committed", base: askGit(root, "merge-base", "--octopus", ...parents), sides: parents, result };
}

export function pathsOf(root: string, ...args: readonly string[]): string[] {
  return (
    askGit(root, "diff", "--name-only", "--no-renames", "-z", ...args)
      ?.split("\0")
      .filter(Boolean) ?? []
  );
}

/** The files that git takes for renamed between two commits, or one and the files on disk: new path by old. */
export function renamesOf(root: string, ...commits: readonly string[]): Map<string, string> {
  const words =
    askGit(root, "diff", "--name-status", "-M", "-l7000", "--diff-filter=R", "-z", ...commits, "--")?.split("\0") ?? [];
  return new Map(words.flatMap((word, at) => (at % 3 === 1 ? [[word, words[at + 1] ?? word] as const] : [])));
}

export function treeOf(root: string, blobs: Blobs, name: string, commit: string | undefined): FileTree {
  const files = [...(commit ? listedFiles(root, commit) : [])].map(([path, hash]) => ({
    ...{ name: `${name}/${path}`, path, hash, resource: resourceNameOf(path) },
    read: () => blobs.read(hash),
  }));
  return { name, files };
}

/** The files of a commit, the staged ones, or those on disk. `since` is the commit from which renamings are followed. */
export function filesNow(
  root: string,
  blobs: Blobs,
  source: { readonly commit: string } | "staged" | "disk",
  since?: string,
): FilesNow {
  const isCommit = typeof source === "object";
  const hashes = listedFiles(root, isCommit ? source.commit : undefined);
  const unmerged = new Set(isCommit ? [] : pathsOf(root, "--diff-filter=U"));
  const byName = groupBy([...hashes.keys(), ...unmerged], baseName);
  const exists = (path: string): boolean => (source === "disk" ? existsSync(join(root, path)) : hashes.has(path));
  let renames: ReadonlyMap<string, string> | undefined;
  return {
    unmerged,
    has: exists,
    read(path) {
      if (!exists(path)) return undefined;
      return source === "disk" ? new Uint8Array(readFileSync(join(root, path))) : blobs.read(hashes.get(path) ?? "");
    },
    locate(path) {
      if (exists(path)) return path;
      renames ??= since
        ? renamesOf(root, ...(isCommit ? [since, source.commit] : source === "staged" ? ["--cached", since] : [since]))
        : new Map();
      const [namesake, second] = byName.get(baseName(path)) ?? [];
      return renames.get(path) ?? (second === undefined ? namesake : undefined) ?? path;
    },
  };
}
