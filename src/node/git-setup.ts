// Plans the drivers, attributes and hooks that let git merge and compare game files.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { GFF_FORMAT } from "../aurora/schemas/gff/index.ts";
import { sameBytes } from "../core/bytes.ts";
import { type Change, hashOf, type Plan } from "../core/plan.ts";
import { RECORD_LAYOUTS } from "../infinity/schemas/records.ts";
import { libraryPath } from "./disk-files.ts";
import { askGit, GIT_OWN, gitPath, requireRepository } from "./git.ts";

const SETTINGS = {
  "merge.modscry.name": "modscry: by cell, field and name",
  "merge.modscry.driver": "modscry merge --git --followed -- %O %A %B %P %L",
  "diff.modscry.command": "modscry diff --git --",
} as const;

/** Each hook, with the notes of git's that show when it has a merge to look at. */
const HOOKS = {
  "pre-merge-commit": [],
  "pre-commit": ["MERGE_HEAD", "SQUASH_MSG"],
  "prepare-commit-msg": ["CHERRY_PICK_HEAD", "REBASE_HEAD"],
} as const;

const HOOK_COMMAND = "modscry git follow --hook";

export interface GitSetup {
  readonly plan: Plan;
  /** The hooks among the plan's files, which must be made executable once they are written. */
  readonly hooks: readonly string[];
}

/**
 * What is there already stays: another driver's attributes, a setting that was changed, and the lines of a hook.
 *
 * @example
 * setUpGit("mymodule").plan.changes.map(({ file }) => file) // ["mymodule/.git/config", "mymodule/.gitattributes", …]
 */
export function setUpGit(folder: string): GitSetup {
  requireRepository(folder);
  const warnings: string[] = [];
  const change = (
    file: string,
    edit: (text: string) => readonly [text: string, details: readonly string[]],
  ): Change[] => {
    const before = existsSync(file) ? readFileSync(file) : undefined;
    const [text, details] = edit(before?.toString("latin1") ?? "");
    const bytes = Buffer.from(text, "latin1");
    if (details.length === 0 || (before && sameBytes(before, bytes))) return [];
    return [
      {
        resource: basename(file),
        layer: GIT_OWN,
        file,
        inArchive: false,
        before: before ? hashOf([before]) : null,
        bytes,
        details,
      },
    ];
  };

  const hooks = Object.entries(HOOKS).flatMap(([name, notes]) =>
    change(gitPath(folder, `hooks/${name}`), (text) => withHook(text, name, notes, warnings)),
  );
  const changes = [
    ...change(gitPath(folder, "config"), (text) => withSettings(text, folder, warnings)),
    ...change(
      libraryPath(join(folder, askGit(folder, "rev-parse", "--show-cdup") ?? "", ".gitattributes")),
      withAttributes,
    ),
    ...hooks,
  ];
  return {
    plan: { description: "Set git up to use modscry.", changes, warnings },
    hooks: hooks.map(({ file }) => file),
  };
}

/** Git edits a copy of its own file, so that the change can be shown first and undone later. */
function withSettings(text: string, folder: string, warnings: string[]): [string, string[]] {
  const missing = Object.entries(SETTINGS).filter(([key, value]) => {
    const old = askGit(folder, "config", "--get", key);
    const isOlderForm = old === "modscry merge --git -- %O %A %B %P";
    if (old && old !== value && !isOlderForm && !key.endsWith("name"))
      warnings.push(`${key} is left as it is: ${old}. It would have been: ${value}`);
    return !old || isOlderForm;
  });
  const scratch = mkdtempSync(join(tmpdir(), "modscry-"));
  try {
    const copy = join(scratch, "config");
    writeFileSync(copy, text, "latin1");
    for (const [key, value] of missing) askGit(folder, "config", "--file", copy, key, value);
    return [readFileSync(copy, "latin1"), missing.map(([key, value]) => `${key} = ${value}`)];
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** A later line wins, so ours go last, and after them once more each line that names another driver. */
function withAttributes(text: string): [string, string[]] {
  const anyCase = (type: string): string => type.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  const types = [...new Set(["2da", "tlk", ...GFF_FORMAT.extensions, ...Object.keys(RECORD_LAYOUTS)])].sort();
  const patterns = types.flatMap((type) => [`*.${anyCase(type)}`, ...(type === "2da" ? [] : [`*.${type}.json`])]);
  const lines = text.split(/\r?\n/).map((line) => line.trim().split(/\s+/));
  const missing = patterns.filter(
    (pattern) => !lines.some((words) => words[0] === pattern && words.includes("merge=modscry")),
  );
  const others = lines.filter(
    (words) => !words[0]?.startsWith("#") && words.some((word) => /^(merge|diff)=(?!modscry$)/.test(word)),
  );
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const block = ["# modscry git setup", ...missing.map((pattern) => `${pattern} merge=modscry diff=modscry`), ""].join(
    lineEnd,
  );
  const kept = others.map((words) => `${words.join(" ")}${lineEnd}`).join("");
  const details = missing.length > 0 ? [`merge=modscry diff=modscry for ${types.join(", ")}, and their JSON`] : [];
  return [`${text}${text === "" || text.endsWith("\n") ? "" : lineEnd}${block}${kept}`, details];
}

/** Our line goes first, since a script may end with `exit` or `exec`. */
function withHook(text: string, name: string, notes: readonly string[], warnings: string[]): [string, string[]] {
  const tests = notes.map((note) => `[ -f "$(git rev-parse --git-path ${note})" ]`).join(" || ");
  const line = tests ? `if ${tests}; then ${HOOK_COMMAND} || exit 1; fi` : `${HOOK_COMMAND} || exit 1`;
  if (text.includes(HOOK_COMMAND)) return [text, []];
  const [shell = "#!/bin/sh\n"] = /^#!.*\n/.exec(text) ?? [];
  if (text !== "" && !(text.startsWith(shell) && /\b(ba|da|z|k)?sh\b/.test(shell))) {
    warnings.push(`The hook ${name} is no shell script, so it is left as it is. Have it do this: ${line}`);
    return [text, []];
  }
  return [`${shell}${line}\n${text.slice(shell.length)}`, [`runs ${HOOK_COMMAND}${text && ", before its own lines"}`]];
}
