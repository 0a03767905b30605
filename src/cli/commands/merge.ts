import { type Command, Option } from "commander";
import { outputOf } from "../../core/output.ts";
import { extensionOf, joinPath } from "../../core/paths.ts";
import { counted, listed } from "../../core/words.ts";
import { libraryPath } from "../../node/disk-files.ts";
import { convert, formNamed } from "../../operations/files/convert.ts";
import { fileNameOf } from "../../operations/files/entry-names.ts";
import { kindOf } from "../../operations/files/file-kind.ts";
import { type MergeOptions, merge } from "../../operations/files/merge.ts";
import { type HakMergeOptions, mergeHaks } from "../../operations/files/merge-haks.ts";
import { addExamples, type Define } from "../command.ts";
import { addForceOption, type CreateOptions, createFiles } from "../edit.ts";
import type { Session } from "../session.ts";
import { bold, dim, joinLines, type Lines, printableCopy, red, wrapped } from "../text.ts";
import { fileOptions, filesOf, readFile, STANDARD_STREAM } from "./convert/inputs.ts";
import { mergeForGit } from "./merge/git-driver.ts";
import { adviceOn, mergeText, outcomeOf, reportOf, reportText } from "./merge/merge-text.ts";

interface Options extends CreateOptions, HakMergeOptions, Pick<MergeOptions, "byPosition" | "byLabel" | "name"> {
  readonly output?: string;
  readonly haks?: boolean;
  readonly git?: boolean;
  readonly all?: boolean;
}

export const define: Define = (command, session) => {
  addForceOption(command)
    .description("Merges copies of a table by cell, or of repute.fac by name. With a conflict left, it exits with 1.")
    .usage("[options] <base> <ours> <theirs...> -o <file>")
    .argument("[files...]", "the copy that the others grew from, then ours, then theirs")
    .option("-o, --output <path>", "the merged file, - for stdout, or with --haks a folder")
    .option("--move-conflicts", "where two new rows or factions claim one number, give the later a free one")
    .addOption(new Option("--prefer <side>", "settle cells that both changed").choices(["ours", "theirs"]))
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
    .option("--all", "list every object and settled cell")
    .action((files: string[], options: Options) => {
      if (options.git) {
        const [base, ours, theirs, name, size] = files;
        if (!base || !ours || !theirs || files.length > 5)
          return command.error("error: As a driver, it takes %O %A %B %P %L.");
        return mergeForGit(session, [base, ours, theirs, name, size], rulesOf(session, options), options.all);
      }
      if (options.output === undefined) return command.error("error: Say where the result goes with -o.");
      const output = libraryPath(options.output);
      if (!options.haks) return mergeFiles(command, session, files, output, options);
      if (files.length > 0 || output === STANDARD_STREAM)
        command.error("error: --haks takes its files from --in, and a folder as -o.");
      mergeModuleHaks(session, output, options);
    });
  addExamples(
    command,
    "merge game/placeables.2da docks/placeables.2da farms/placeables.2da -o placeables.2da",
    "merge base.2da ours.2da theirs.2da -o appearance.2da --move-conflicts --in mymodule.mod",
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
    const isAsWanted = !to || to === kindOf(merged).replace("gff-", "");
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

function mergeModuleHaks(session: Session, folder: string, options: Options): void {
  const { prefer, moveConflicts, lowerCells, all = false } = options;
  const merged = mergeHaks(session.open({ engine: "aurora", name: "A hak" }), { prefer, moveConflicts, lowerCells });
  const outputs = merged.flatMap(({ name, merge }) =>
    merge?.bytes ? outputOf(joinPath(folder, fileNameOf(name)), merge.bytes) : [],
  );
  createFiles(session, `Merge the haks' tables into ${folder}.`, outputs, options);
  const left = merged.length - outputs.length;
  if (left > 0) session.exitCode = 1;
  const tables = merged.map(({ merge, ...table }) => ({
    ...table,
    written: !!merge?.bytes,
    merge: merge && reportOf(merge),
  }));
  session.answer({ folder, tables }, (answer) => [
    tables.length === 0
      ? "No table is in more than one hak, so there is nothing to merge."
      : `Merged ${counted(outputs.length, "table")} into ${answer.folder}${left > 0 ? `; ${red(`${left} could not be merged`)} and ${left > 1 ? "were" : "was"} not written` : ""}.`,
    answer.tables.map(({ name, haks, base, merge, problem }) => [
      "",
      `${bold(name)}: ${merge ? outcomeOf(merge) : "unreadable"}. ${dim(`From ${listed(haks)}, against ${base ?? "nothing: the game lacks it"}.`)}`,
      merge ? mergeText(merge, all) : wrapped(problem ?? "", { indent: 2 }),
    ]),
    adviceOn(answer.tables.flatMap(({ merge }) => merge ?? [])),
  ]);
}
