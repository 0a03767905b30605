// Plans the drivers, attributes and hooks that let git merge and compare game files.
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { GFF_FORMAT } from "../aurora/schemas/gff/index.ts";
import { sameBytes } from "../core/bytes.ts";
import type { Change, Plan } from "../core/plan.ts";
import { hashOf } from "../core/sha256.ts";
import { RECORD_LAYOUTS } from "../infinity/schemas/records.ts";
import { libraryPath } from "./disk-files.ts";
import { askGit, GIT_OWN, gitPath, requireRepository } from "./git.ts";
import { packageFile } from "./package-files.ts";

/** What git gives the command. */
const SETTINGS = {
  "merge.modscry.driver": "merge --git --followed -- %O %A %B %P %L",
  "diff.modscry.command": "diff --git --",
} as const;

const isNoted = (note: string): string => `[ -f "$(git rev-parse --git-path ${note})" ]`;

/** Each hook, with the tests of which one must hold for it to have anything to look at. Most commits start no modscry. */
const HOOKS = {
  "pre-merge-commit": [],
  "pre-applypatch": [],
  "prepare-commit-msg": [
    ...["MERGE_HEAD", "SQUASH_MSG", "CHERRY_PICK_HEAD", "REBASE_HEAD"].map(isNoted),
    'grep -qs "^This reverts commit" "$(git rev-parse --git-path MERGE_MSG)"',
    "! git diff --cached --quiet -- ':(icase)*.fac' ':(icase)*.fac.json'",
  ],
} as const;

const HOOK_ARGUMENTS = "git follow --hook";

export interface GitSetup {
  readonly plan: Plan;
  /** The new hooks among the plan's files, which must be made executable once they are written. */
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
  const [warnings, command]: [string[], string] = [[], commandForGit()];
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

  const hooks = Object.entries(HOOKS).flatMap(([name, conditions]) =>
    change(gitPath(folder, `hooks/${name}`), (text) => withHook(text, name, conditions, command, warnings)),
  );
  for (const { file, before } of hooks)
    if (before !== null && process.platform !== "win32" && (statSync(file).mode & 0o100) === 0)
      warnings.push(`${file} is not executable, so git will not run it.`);
  const changes = [
    ...change(gitPath(folder, "config"), (text) => withSettings(text, folder, command, warnings)),
    ...change(
      libraryPath(join(folder, askGit(folder, "rev-parse", "--show-cdup") ?? "", ".gitattributes")),
      withAttributes,
    ),
    ...hooks,
  ];
  return {
    plan: { description: "Set git up to use modscry.", changes, warnings },
    hooks: hooks.flatMap(({ file, before }) => (before === null ? file : [])),
  };
}

/** A driver that git cannot start leaves ours without markers. What npx puts on the PATH is gone when git looks. */
function commandForGit(): string {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => !/node_modules.\.bin/.test(folder));
  if (folders.some((folder) => folder && existsSync(join(folder, "modscry")))) return "modscry";
  const paths = [process.execPath, packageFile("dist/cli/main.js")];
  return paths.map((path) => `'${libraryPath(path).replaceAll("'", "'\\''")}'`).join(" ");
}

/** Git edits a copy of its own file, so that the change can be shown first and undone later. */
function withSettings(text: string, folder: string, command: string, warnings: string[]): [string, string[]] {
  const missing = Object.entries(SETTINGS).flatMap(([key, rest]) => {
    const [old, value] = [askGit(folder, "config", "--get", key), `${command} ${rest}`];
    const isOurs = !old || old.endsWith(` ${rest}`) || old.endsWith(" merge --git -- %O %A %B %P");
    if (!isOurs) warnings.push(`${key} is left as it is: ${old}. It would have been: ${value}`);
    return isOurs && old !== value ? [[key, value] as const] : [];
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
  const patterns = types
    .flatMap((type) => (type === "2da" ? [type] : [type, `${type}.json`]))
    .map((end) => `*.${anyCase(end)}`);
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
function withHook(
  text: string,
  name: string,
  conditions: readonly string[],
  command: string,
  warnings: string[],
): [string, string[]] {
  const tests = conditions.join(" || ");
  const call = `${Buffer.from(command).toString("latin1")} ${HOOK_ARGUMENTS} || exit 1`;
  const line = tests ? `if ${tests}; then ${call}; fi` : call;
  const old = text.split("\n").find((each) => each.includes(HOOK_ARGUMENTS));
  if (old !== undefined)
    return [text.replace(old, () => (old.includes(`${HOOK_ARGUMENTS} || exit 1`) ? line : old)), [`runs ${command}`]];
  const [shell = "#!/bin/sh\n"] = /^#!.*\n/.exec(text) ?? [];
  if (text !== "" && !(text.startsWith(shell) && /\b(ba|da|z|k)?sh\b/.test(shell))) {
    warnings.push(`The hook ${name} is no shell script, so it is left as it is. Have it do this: ${line}`);
    return [text, []];
  }
  return [
    `${shell}${line}\n${text.slice(shell.length)}`,
    [`runs modscry ${HOOK_ARGUMENTS}${text && ", before its own lines"}`],
  ];
}
