import { type Command, Option } from "commander";
import { Disk } from "../../core/files.ts";
import { outputOf } from "../../core/output.ts";
import { extensionOf, joinPath } from "../../core/paths.ts";
import { counted, listed } from "../../core/words.ts";
import { libraryPath } from "../../node/disk-files.ts";
import { convert, formNamed } from "../../operations/files/convert.ts";
import { fileNameOf } from "../../operations/files/entry-names.ts";
import { kindOf } from "../../operations/files/file-kind.ts";
import { type MergeOptions, merge } from "../../operations/files/merge.ts";
import { type HakMergeOptions, mergeHaks } from "../../operations/files/merge-haks.ts";
import { isTreeAt, mergePaths } from "../../operations/merging/merge-paths.ts";
import { locateInput } from "../../operations/open.ts";
import { addExamples, type Define } from "../command.ts";
import { addForceOption, type CreateOptions, createFiles } from "../edit.ts";
import type { Session } from "../session.ts";
import { bold, dim, joinLines, type Lines, printableCopy, red, wrapped } from "../text.ts";
import { fileOptions, filesOf, readFile, STANDARD_STREAM } from "./convert/inputs.ts";
import { filesText } from "./merge/files-text.ts";
import { isFollowedByHooks, mergeForGit } from "./merge/git-driver.ts";
import { adviceOn, mergeText, outcomeOf, reportOf, reportText } from "./merge/merge-text.ts";

interface Options extends CreateOptions, HakMergeOptions, Pick<MergeOptions, "byPosition" | "byLabel" | "name"> {
  readonly output?: string;
  readonly leaveReferences?: boolean;
  readonly haks?: boolean;
  readonly followed?: boolean;
  readonly git?: boolean;
  readonly all?: boolean;
}

export const define: Define = (command, session) => {
  addForceOption(command)
    .description(
      "Merges copies of a file, folder, project or archive by what they mean. With a conflict left, it writes nothing and exits with 1.",
    )
    .usage("[options] <base> <ours> <theirs...> -o <path>")
    .argument("[paths...]", "the copy that the others grew from, then ours, then theirs")
    .option("-o, --output <path>", "the merged file, folder or archive, or - for stdout")
    .option("--move-conflicts", "where two new rows, strings or factions claim one number, give one a free number")
    .option("--leave-references", "merge folders or haks although a number in them cannot be followed")
    .addOption(new Option("--prefer <side>", "settle what both changed").choices(["ours", "theirs"]))
    .option("--by-position", "match an Infinity table's rows by position, not by label")
    .addOption(new Option("--by-label", "say that the game reads an Infinity table by label").conflicts("byPosition"))
    .option("--name <table>", "what the game calls the table, where no file's name says")
    .addOption(new Option("--haks", "merge each table that several haks under --in hold").conflicts(["git", "name"]))
    .addOption(
      new Option("--lower-cells <what>", "with --haks: whether lower haks' cells replace the game's").choices([
        "take",
        "skip",
      ]),
    )
    .addOption(new Option("--git", "act as git's merge driver: %O %A %B %P %L, overwriting OURS").conflicts("output"))
    .option("--followed", "with --git: the hooks of git setup follow moved factions, so they may move")
    .option("--all", "list every object and settled cell")
    .action((files: string[], options: Options) => {
      if (options.git) {
        const [base, ours, theirs, name, size] = files;
        if (!base || !ours || !theirs || files.length > 5)
          return command.error("error: As a driver, it takes %O %A %B %P %L.");
        return mergeForGit(
          session,
          [base, ours, theirs, name, size],
          { ...rulesOf(session, options), isFollowed: options.followed && isFollowedByHooks() },
          options.all,
        );
      }
      if (options.output === undefined) return command.error("error: Say where the result goes with -o.");
      const output = libraryPath(options.output);
      const disk = new Disk(filesOf(session));
      const paths = options.haks ? [] : files.map((file) => locateInput(disk, libraryPath(file)));
      if (paths.length >= 3 && paths.some((path) => path !== STANDARD_STREAM && isTreeAt(disk, path)))
        return output === STANDARD_STREAM
          ? command.error("error: Name a folder or an archive as -o.")
          : mergeFolders(session, paths, output, options);
      if (!options.haks) return mergeFiles(command, session, files, output, options);
      if (files.length > 0 || output === STANDARD_STREAM)
        command.error("error: --haks takes its files from --in, and a folder as -o.");
      mergeModuleHaks(session, output, options);
    });
  addExamples(
    command,
    "merge game/placeables.2da docks/placeables.2da farms/placeables.2da -o placeables.2da",
    "merge base.2da ours.2da theirs.2da -o appearance.2da --move-conflicts --in mymodule.mod",
    "merge old.mod mine.mod yours.mod -o merged.mod",
    "merge --haks --in mymodule.mod -o top",
  );
};

function rulesOf(
  session: Session,
  { prefer, moveConflicts, byPosition, byLabel }: Options,
  name?: string,
): MergeOptions {
  const workspace = session.options.in && session.open();
  return { ...fileOptions(session), prefer, moveConflicts, byPosition, byLabel, name, workspace };
}

function mergeFiles(
  command: Command,
  session: Session,
  paths: readonly string[],
  output: string,
  options: Options,
): void {
  const files = filesOf(session);
  const [base, ours, ...theirs] = paths.map((path) => readFile(files, path));
  if (!base || !ours || theirs.length === 0) command.error("error: Name the base, ours and at least one of theirs.");
  const name = options.name?.replace(/^[^.]+$/, "$&.2da") ?? (extensionOf(output) ? output : ours.name);
  const result = merge(base, [ours, ...theirs], rulesOf(session, options, name));
  if (result.bytes) {
    const [merged, to] = [{ name: ours.name, bytes: result.bytes }, formNamed(output)];
    const kind = kindOf(merged);
    const form = kind === "other" ? formNamed(ours.name) : kind.replace(/^\w+-/, "");
    const isAsWanted = !to || !form || to === form;
    const bytes = isAsWanted ? merged.bytes : convert(merged, { ...fileOptions(session), to });
    createFiles(session, `Merge into ${output}.`, [outputOf(output, bytes)], options);
  } else session.exitCode = 1;

  const answer = { written: result.bytes && output, ...reportOf(result) };
  const render = (shown: typeof answer): Lines => {
    const outcome = outcomeOf(shown);
    const headline = shown.written
      ? `Merged into ${shown.written}, with ${outcome}.`
      : `${red(outcome)} left, so nothing was written.`;
    return reportText(headline, shown, options.all);
  };
  if (output !== STANDARD_STREAM) session.answer(answer, render);
  else if (outcomeOf(answer) !== "no conflict" || answer.warnings.length > 0)
    session.terminal.err(joinLines(render(printableCopy(answer))));
}

function mergeFolders(
  session: Session,
  [base = "", ...sides]: readonly string[],
  output: string,
  options: Options,
): void {
  const rules = {
    ...rulesOf(session, options),
    leaveReferences: options.leaveReferences,
    onProgress: session.terminal.progress,
  };
  const { outputs, count, files } = mergePaths(filesOf(session), base, sides, output, rules);
  if (outputs) createFiles(session, `Merge into ${output}.`, outputs, options);
  else session.exitCode = 1;
  session.answer({ written: outputs && output, count, files }, (shown) => {
    const conflicts = shown.files.flatMap((file) => file.conflicts);
    const merged = shown.files.filter(({ isMerged }) => isMerged).length;
    return [
      shown.written
        ? `Merged ${counted(count, "file")} into ${shown.written}; several sides had changed ${merged} of them.`
        : `${red(counted(conflicts.length, "conflict"))} left, so nothing was written.`,
      filesText(shown.files, options.all ?? false),
    ];
  });
}

function mergeModuleHaks(session: Session, folder: string, options: Options): void {
  const { prefer, moveConflicts, lowerCells, leaveReferences, all = false } = options;
  const merged = mergeHaks(session.open({ engine: "aurora", name: "A hak" }), {
    prefer,
    moveConflicts,
    lowerCells,
    leaveReferences,
  });
  const outputs = merged.flatMap(({ name, merge }) =>
    merge?.bytes ? outputOf(joinPath(folder, fileNameOf(name)), merge.bytes) : [],
  );
  createFiles(session, `Merge the haks' tables into ${folder}.`, outputs, options);
  const shared = merged.filter(({ isCorrected }) => !isCorrected);
  const left = shared.filter(({ merge }) => !merge?.bytes).length;
  const corrected = outputs.length - (shared.length - left);
  if (left > 0) session.exitCode = 1;
  const tables = merged.map(({ merge, ...table }) => ({
    ...table,
    written: !!merge?.bytes,
    merge: merge && reportOf(merge),
  }));
  session.answer({ folder, tables }, (answer) => [
    tables.length === 0
      ? "No table is in more than one hak, so there is nothing to merge."
      : `Merged ${counted(shared.length - left, "table")}${corrected > 0 ? `, and ${counted(corrected, "corrected copy", "corrected copies")},` : ""} into ${answer.folder}${left > 0 ? `; ${red(`${left} could not be merged`)} and ${left > 1 ? "were" : "was"} not written` : ""}.`,
    answer.tables.map(({ name, haks, base, merge, problem, isCorrected }) => [
      "",
      isCorrected
        ? `${bold(name)}: ${merge?.followed.length ? "a corrected copy" : "not corrected"}. ${dim(`From ${listed(haks)}.`)}`
        : `${bold(name)}: ${merge ? outcomeOf(merge) : "unreadable"}. ${dim(`From ${listed(haks)}, against ${base ?? "nothing: the game lacks it"}.`)}`,
      merge ? mergeText(merge, all) : wrapped(problem ?? "", { indent: 2 }),
    ]),
    adviceOn(answer.tables.flatMap(({ merge }) => merge ?? [])),
  ]);
}
