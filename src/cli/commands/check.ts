import { Option } from "commander";
import { attempt, inFile, ModscryError } from "../../core/errors.ts";
import { Disk } from "../../core/files.ts";
import { outputOf } from "../../core/output.ts";
import { encodeText } from "../../core/text.ts";
import { counted } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { diskFiles, libraryPath } from "../../node/disk-files.ts";
import { unfollowedMerges } from "../../node/git-check.ts";
import { type Baseline, baselineOf, parseBaseline } from "../../operations/baseline.ts";
import { check, listRules } from "../../operations/check.ts";
import { addExamples, collect, type Define } from "../command.ts";
import type { Session } from "../session.ts";
import { columns, dim, joinLines, printable } from "../text.ts";
import { annotations } from "./check/github.ts";
import { reportLines } from "./check/report-text.ts";

interface Options {
  readonly all?: boolean;
  readonly notes?: boolean;
  readonly strict?: boolean;
  readonly rule?: readonly string[];
  readonly ignore?: readonly string[];
  readonly rules?: boolean;
  readonly baseline?: string;
  readonly record?: string;
  readonly format: "text" | "github";
  readonly watch?: boolean;
}

export const define: Define = (command, session) => {
  command
    .description("Finds what will break in the game, in your own files. Exits with 1 if there are errors.")
    .argument("[path...]", "the same as --in")
    .option("--all", "also notes, the game's own files, and every repeat")
    .option("--notes", "also notes, on your own files only")
    .option("--strict", "exit with 1 on warnings too, and where a rule had to be skipped")
    .option("--rule <id>", "run only this rule, or this group such as loot; may repeat", collect)
    .option("--ignore <id>", "drop this rule or group; may repeat", collect)
    .option("--rules", "list the rules")
    .addOption(new Option("--record <file>", "record today's findings as a baseline").conflicts(["baseline", "watch"]))
    .option("--baseline <file>", "report only findings that this baseline lacks")
    .addOption(new Option("--format <form>", "github gives annotations").choices(["text", "github"]).default("text"))
    .option("--watch", "check again whenever a file is saved")
    .action(async (named: string[], options: Options) => {
      if (options.rules)
        return session.answer({ rules: listRules() }, ({ rules }) =>
          columns(
            rules.map(({ id, severity, summary }) => [id, severity, dim(summary)]),
            { indent: 0 },
          ),
        );
      const open = (): Workspace => session.open(undefined, [...(session.options.in ?? []), ...named]);
      const workspace = open();
      if (options.record !== undefined) return record(session, workspace, options, libraryPath(options.record));
      if (options.watch) await keepChecking(session, workspace, open, (each) => report(session, each, options));
      else report(session, workspace, options);
    });
  addExamples(
    command,
    "check --in mymodule.mod",
    'check --in "C:\\Games\\BG2" --in mymod --rule loot',
    "check --record known.json",
    "check --baseline known.json --strict --format github",
  );
};

function report(session: Session, workspace: Workspace, options: Options): void {
  const { all, notes, rule: rules, ignore } = options;
  const baseline = options.baseline === undefined ? undefined : readBaseline(libraryPath(options.baseline));
  const answer = check(workspace, { all, notes, rules, ignore, baseline, askGit: unfollowedMerges });
  session.exitCode =
    answer.counts.error > 0 || (options.strict && answer.counts.warning + answer.skipped.length > 0) ? 1 : 0;
  if (options.format === "github" && !session.options.json) session.terminal.out(joinLines(annotations(answer)));
  else session.answer(answer, (shown) => reportLines(shown, { unfolded: Boolean(all || rules) }));
}

async function record(session: Session, workspace: Workspace, options: Options, typed: string): Promise<void> {
  // Only an older baseline may be replaced.
  const older = new Disk(diskFiles).locate(typed);
  if (older !== undefined) readBaseline(older);
  const file = older ?? typed;
  const { all, notes, rule: rules, ignore } = options;
  const { findings } = check(workspace, { all, notes, rules, ignore });
  const bytes = encodeText(`${JSON.stringify(baselineOf(findings), undefined, 2)}\n`, "utf-8");
  const { createFiles } = await import("../edit.ts");
  createFiles(session, `Record the baseline ${file}.`, [outputOf(file, bytes)], { force: true });
  session.answer(
    { file, recorded: findings.length },
    (done) =>
      `Recorded ${counted(done.recorded, "finding")} in ${done.file}. With --baseline, only new ones are reported.`,
  );
}

function readBaseline(file: string): Baseline {
  const disk = new Disk(diskFiles);
  const path = disk.locate(file);
  if (path === undefined)
    throw new ModscryError("not-found", "There is no such baseline.", { file, remedy: "Make it with check --record." });
  return inFile(path, () => parseBaseline(disk.read(path)));
}

async function keepChecking(
  { terminal }: Session,
  first: Workspace,
  open: () => Workspace,
  again: (workspace: Workspace) => void,
): Promise<void> {
  const { FollowedFiles } = await import("../../node/serve/followed-files.ts");
  const waiting = (): void => terminal.err("Watching for changes. Ctrl+C stops.\n");
  const files = new FollowedFiles(first, open, () => {
    if (terminal.isInteractive) terminal.out("\x1b[2J\x1b[H");
    // A file caught in the middle of a save must not end the watch.
    const failure = attempt(() => again(files.workspace));
    if (failure instanceof ModscryError) terminal.err(`error: ${printable(failure.message)}\n`);
    waiting();
  });
  // The first run comes only now, or a file saved during it would be taken for unchanged.
  const failure = attempt(() => again(first));
  if (failure instanceof ModscryError) {
    files.stop();
    throw failure;
  }
  waiting();
}
