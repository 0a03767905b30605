import { Option } from "commander";
import { encodeText, WESTERN } from "../../core/text.ts";
import { counted, grouped, listed } from "../../core/words.ts";
import { diskFiles, libraryPath } from "../../node/disk-files.ts";
import { runGit } from "../../node/git.ts";
import { type DiffOptions, diffLeniently, diffWithNothing } from "../../operations/files/diff.ts";
import { type Comparison, diffPaths } from "../../operations/files/diff-paths.ts";
import { folded } from "../answer-text.ts";
import { addExamples, type Define } from "../command.ts";
import type { Session } from "../session.ts";
import { bold, green, type Lines, red } from "../text.ts";
import { fileOptions, filesOf, readFile } from "./convert/inputs.ts";
import { differenceText, SHOWN, summaryOf, textChange } from "./diff/difference-text.ts";

interface Options extends Pick<DiffOptions, "exact" | "byPosition"> {
  readonly all?: boolean;
  readonly git?: boolean;
  readonly format?: "text" | "weidu";
}

export const define: Define = (command, session) => {
  command
    .description("Compares two files, folders, archives or projects by what they mean. Exits with 1 if they differ.")
    .usage("[options] <before> <after>")
    .argument("<paths...>", "the two to compare; - is stdin")
    .option("--exact", "count float noise too, and compare factions field by field")
    .option("--by-position", "match an Infinity table's rows by position, not by label")
    .option("--all", "list every difference")
    .option("--git", "act as git's diff driver")
    .addOption(
      new Option("--format <name>", "weidu prints the changes as a patch").choices(["text", "weidu"]).conflicts("git"),
    )
    .action(async (paths: string[], { exact, byPosition, all = false, git, format }: Options) => {
      const workspace = session.options.in && session.open();
      const options = { ...fileOptions(session), exact, byPosition, workspace, onProgress: session.terminal.progress };
      if (git) return gitDiff(session, paths, options);
      const [before, after] = paths.map(libraryPath);
      if (before === undefined || after === undefined || paths.length > 2)
        return command.error("error: Name exactly two to compare.");
      if (format === "weidu") {
        const { weiduPatch } = await import("../../operations/weidu-patch.ts");
        const patch = weiduPatch(filesOf(session), before, after, options);
        // WeiDU compares bytes, so the patch is in the tables' own code page.
        if (session.options.json) session.answer(patch, () => []);
        else session.terminal.out(encodeText(patch.text, options.encoding ?? WESTERN));
        if (patch.resources.length > 0) session.exitCode = 1;
        return;
      }
      const comparison = diffPaths(filesOf(session), before, after, options);
      session.answer(comparison, (answer) => comparisonText(answer, all));
      if (!comparison.same) session.exitCode = 1;
    });
  addExamples(
    command,
    "diff old/appearance.2da new/appearance.2da",
    "diff guard.utc guard.utc.json",
    "diff backup.mod mymodule.mod",
    "diff old/rndtreas.2da new/rndtreas.2da --format weidu > patch.tpa",
  );
};

function comparisonText(comparison: Comparison, all: boolean): Lines {
  const { before, after, same, added, removed, changed, unchanged, unavailable, description } = comparison;
  const caveat =
    unavailable.length > 0 ? ` (${counted(unavailable.length, "file")} in absent BIFs could not be compared)` : "";
  if (same) return `${before} and ${after} mean the same${caveat}.`;
  const [only] = changed;
  if (only && !description && added.length + removed.length + changed.length + unchanged === 1)
    return [`${bold(only.name)}: ${summaryOf(only.difference)}.`, "", differenceText(only.difference, all)];
  const amounts = Object.entries({ changed, added, removed }).filter(([, list]) => list.length > 0);
  return [
    `${listed(amounts.map(([verb, list]) => `${counted(list.length, "file")} ${verb}`)) || "No file changed"}; ${grouped(unchanged)} the same${caveat}.`,
    description !== null && [
      "",
      `  description  ${textChange(description.before || null, description.after || null, all)}`,
    ],
    added.length + removed.length > 0 && "",
    folded(added, SHOWN, all, (names) => names.map((name) => green(`  + ${name}`))),
    folded(removed, SHOWN, all, (names) => names.map((name) => red(`  - ${name}`))),
    folded(changed, SHOWN, all, (shown) =>
      shown.map(({ name, difference }) => [
        "",
        `${bold(name)}: ${summaryOf(difference)}.`,
        differenceText(difference, all),
      ]),
    ),
  ];
}

/**
 * Git passes a path, then each side's file, hash and mode, and after a rename the new path. For a file with a conflict
 * it passes the path alone. It takes any exit code but 0 for a failure.
 */
function gitDiff(
  session: Session,
  [path = "", oldFile, , oldMode, newFile, , newMode, name = path]: readonly string[],
  options: DiffOptions,
): void {
  const status =
    !oldFile || !newFile ? "unmerged" : oldMode === "." ? "added" : newMode === "." ? "removed" : "changed";
  const read = (file = "") => ({ name, bytes: readFile(diskFiles, file).bytes });
  const whole = (isAdded: boolean) => diffWithNothing(read(isAdded ? newFile : oldFile), isAdded, options);
  const difference =
    status === "changed"
      ? diffLeniently(read(oldFile), read(newFile), options)
      : status === "unmerged"
        ? null
        : whole(status === "added");
  const lines = difference?.kind === "bytes" ? changedLines(oldFile ?? "", newFile ?? "") : [];
  session.answer({ name: name === path ? name : `${path} → ${name}`, status, difference, lines }, (answer) => {
    if (answer.lines.length > 0)
      return [
        `${bold(answer.name)}: compared by line.`,
        answer.difference !== null && differenceText(answer.difference, true),
        answer.lines,
        "",
      ];
    if (answer.difference)
      return [
        `${bold(answer.name)}: ${status === "changed" ? summaryOf(answer.difference) : status}.`,
        differenceText(answer.difference, true),
        "",
      ];
    return `${bold(answer.name)}: ${status === "changed" ? "means the same" : status}.`;
  });
}

/** Git's own hunks, for text that cannot be compared by meaning. None for a binary file. */
function changedLines(before: string, after: string): string[] {
  const { bytes } = runGit(".", [
    "diff",
    "--no-index",
    "--no-ext-diff",
    "--no-textconv",
    "--no-color",
    "--",
    before,
    after,
  ]);
  const lines = Buffer.from(bytes).toString().replaceAll("\t", "    ").trimEnd().split(/\r?\n/);
  const first = lines.findIndex((line) => line.startsWith("@@"));
  return first < 0 ? [] : lines.slice(first);
}
