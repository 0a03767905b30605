// Statements that put files in the game (WeiDU's tpaction.ml).
import { baseName, stemOf } from "../../../core/paths.ts";
import { tokensOf } from "../../schemas/scripts/tokens.ts";
import { changing } from "./built-in.ts";
import { knownText, NO_CONTENT, patchedTo } from "./content.ts";
import { copy, copyExisting, eachFile, hasClause, ifAllowed, pairsOf } from "./copying.ts";
import { numberOf, pathOf, textOf } from "./evaluate.ts";
import { hasOption, withoutOptions } from "./expression.ts";
import { selectedFiles } from "./flow.ts";
import { install } from "./install.ts";
import { plainPath } from "./mod-files.ts";
import { notFollowed, patched } from "./patches.ts";
import { readFilesOf } from "./programs.ts";
import { regexpOf } from "./regexp.ts";
import { describeStep, type Handler, type Run } from "./run.ts";
import { forgetTargets } from "./setting.ts";
import type { Statement } from "./statements.ts";
import { appendColumn, appendRows } from "./table-patches.ts";
import { noteScript } from "./translating.ts";
import { HOLE, isKnown, withStars } from "./variables.ts";

function append(change: (text: string, added: string, run: Run, statement: Statement) => string | undefined): Handler {
  return (run, statement) => {
    const [file, addition] = withoutOptions(statement.args);
    const [path, added] = [pathOf(run, file), textOf(run, addition)];
    const name = statement.verb.endsWith("OUTER") ? /^override\/(.*)/.exec(path)?.[1] : path;
    if (
      hasOption(statement.args, "-") ||
      (hasClause(statement, "IF_EXISTS") && run.installation.has(name ?? "") === false)
    )
      return;
    const before = name === undefined ? run.files.read(path) : run.installation.content(name);
    ifAllowed(run, statement, before ?? NO_CONTENT, () => {
      const text = knownText(before);
      const changed = text !== undefined && isKnown(added) ? change(text, added, run, statement) : undefined;
      const unknown = before?.unknown ?? notFollowed(baseName(path), statement, statement.keyword);
      const after =
        before && changed !== undefined
          ? patchedTo(before, changed, statement)
          : { ...(before ?? NO_CONTENT), unknown };
      if (name === undefined) run.files.write(path, after, run.doubt === 0);
      else if (changed === undefined) run.installation.markPatched(name, unknown);
      else install(run, statement, name, after);
      if (name !== undefined && statement.verb === "APPEND")
        run.events.push({
          kind: "append",
          table: name,
          rows: added,
          before,
          step: statement,
          certain: run.doubt === 0,
        });
    });
  };
}

const appendLines = append((text, added, _, statement) => appendRows(text, added, hasClause(statement, "KEEP_CRLF")));

const appendCells = append((text, added, run, { args }) => {
  const count = withoutOptions(args)[2];
  const skipped = count ? numberOf(run, count) : 0;
  return skipped === undefined ? undefined : appendColumn(text, added, skipped);
});

/** The dialogues that a D file makes. `BEGIN` also opens a state, after a trigger, and the lists of some directives. */
function dialoguesBegunIn(text: string): string[] {
  const tokens = tokensOf(text);
  const word = (at: number): string => (tokens[at]?.type === "text" ? "" : (tokens[at]?.value ?? ""));
  let lists = 0;
  return tokens.flatMap((_, at) => {
    if (/^(ALTER_TRANS|ADD_TRANS_ACTION|REPLACE_TRANS_\w+)$/.test(word(at))) lists = word(at) === "ALTER_TRANS" ? 3 : 2;
    if (word(at) !== "BEGIN" || lists-- > 0) return [];
    return word(at - 1) === "THEN" || /^(IF|BRANCH|#-?\d+)$/.test(word(at - 2)) ? [] : (tokens[at + 1]?.value ?? []);
  });
}

const compile: Handler = (run, statement) => {
  for (const argument of statement.args)
    eachFile(run, statement, pathOf(run, argument), (path, script) => {
      const compiled = { shipped: script.shipped, ...NO_CONTENT };
      if (!/\.(baf|d)$/.test(path)) return;
      noteScript(run, statement, path, script);
      if (path.endsWith(".baf")) return install(run, statement, `${stemOf(baseName(path))}.bcs`, compiled);
      const text = script.text();
      if (text === undefined) return install(run, statement, `${HOLE}.dlg`, compiled);
      for (const name of dialoguesBegunIn(text))
        install(run, statement, `${run.variables.filledIn(name).toLowerCase()}.dlg`, compiled);
    });
};

const extend: Handler = (run, statement) => {
  const [[target = HOLE, source = HOLE] = []] = pairsOf(run, statement);
  const name = target.toLowerCase();
  const unknown = `The installer extends ${withStars(name)} (${describeStep(statement)}).`;
  if (hasClause(statement, "IF_EXISTS") && isKnown(name) && run.installation.has(name) === false) return;
  eachFile(run, statement, plainPath(source), (path, script) => noteScript(run, statement, path, script));
  if (statement.verb.endsWith("REGEXP")) run.installation.doubt(regexpOf(target) ?? /^/g, false, unknown);
  // It makes the script where there is none. One whose name was read from another file is that file's already.
  else if (!isKnown(name) || run.installation.has(name)) run.installation.markPatched(name, unknown);
  else install(run, statement, name, NO_CONTENT);
};

/** Installs the file that an argument names, and changes some tables to match. */
function adding(at: number, nameOf: (path: string) => string, ...tables: string[]): Handler {
  return (run, statement) => {
    eachFile(run, statement, pathOf(run, statement.args[at]), (path, content) =>
      install(run, statement, nameOf(path), patched(run, statement, nameOf(path), content, statement.patches)),
    );
    changing(...tables)(run, statement);
    forgetTargets(run, statement);
  };
}

const changingTables =
  (tables: string): Handler =>
  (run, statement) => {
    changing(...tables.split(" ").map((name) => (name.includes(".") ? name : `${name}.2da`)))(run, statement);
    forgetTargets(run, statement);
  };

const KIT_TABLES =
  "kitlist kit.ids clasweap weapprof abclasrq abclsmod abdcdsrq abdcscrq alignmnt dualclas luabbr 25stweap kittable";

const addKit: Handler = (run, statement) => {
  changingTables(`${KIT_TABLES} k_${HOLE}`)(run, statement);
  for (const path of statement.args.map((each) => pathOf(run, each)).filter((each) => each.endsWith(".2da")))
    eachFile(run, statement, path, (file, content) => install(run, statement, baseName(file), content));
};

/** Such programs mostly unpack sounds and tilesets. */
const runProgram: Handler = (run, statement) => {
  if (/^VIEW\b/.test(textOf(run, statement.args[0]))) return;
  // Only the walk down every way is asked which files are used.
  if (run.takesEveryWay) readFilesOf(run, textOf(run, withoutOptions(statement.args).at(-1)));
  if (statement.verb.endsWith("NOW")) run.files.allowAnything();
  for (const type of ["wav", "tis"]) install(run, statement, `${HOLE}.${type}`, NO_CONTENT);
  if (withoutOptions(statement.args).length > 1) run.variables.set(textOf(run, statement.args[0]), HOLE);
};

export const INSTALLING: Readonly<Record<string, Handler>> = {
  COPY: copy,
  COPY_LARGE: copy,
  MOVE: copy,
  COPY_EXISTING: copyExisting,
  COPY_EXISTING_REGEXP: copyExisting,
  CREATE(run, statement) {
    const [type, stem] = statement.args.map((each) => textOf(run, each).toLowerCase());
    const [name, unknown] = [`${stem}.${type}`, `The installer creates it from nothing (${describeStep(statement)}).`];
    install(run, statement, name, patched(run, statement, name, { ...NO_CONTENT, unknown }, statement.patches));
  },
  DELETE(run, statement) {
    for (const path of withoutOptions(statement.args).map((each) => pathOf(run, each))) {
      if (path.startsWith("override/"))
        run.installation.markPatched(baseName(path), `The installer deletes it (${describeStep(statement)}).`);
      if (run.doubt === 0) run.files.written.set(path, null);
    }
  },
  MKDIR: (run, { args }) => args.map((each) => run.files.makeFolder(pathOf(run, each))),
  BIFF(run, statement) {
    for (const path of selectedFiles(run, statement.args.slice(1)).filter((each) => !each.startsWith("override/")))
      eachFile(run, statement, path, (file, content) => install(run, statement, baseName(file), content));
  },
  APPEND: appendLines,
  APPEND_OUTER: appendLines,
  APPEND_COL: appendCells,
  APPEND_COL_OUTER: appendCells,
  COMPILE: compile,
  EXTEND_TOP: extend,
  EXTEND_BOTTOM: extend,
  EXTEND_TOP_REGEXP: extend,
  EXTEND_BOTTOM_REGEXP: extend,
  ADD_PROJECTILE: adding(0, baseName, "projectl.ids", "missile.ids"),
  ADD_SPELL: adding(0, () => `sp${HOLE}.spl`, "spell.ids"),
  ADD_MUSIC: changingTables("songlist"),
  ADD_SCHOOL: changingTables("mschool"),
  ADD_SECTYPE: changingTables("msectype"),
  ADD_AREA_TYPE: changingTables("areatype.ids"),
  ADD_KIT: addKit,
  COPY_KIT: addKit,
  COPY_RANDOM: (run, statement) =>
    changing(
      ...statement.args
        .flatMap((each) => [each, ...each.operands])
        .map((each) => pathOf(run, each))
        .filter(isKnown),
    )(run, statement),
  AT_NOW: runProgram,
  AT_INTERACTIVE_NOW: runProgram,
  AT_EXIT: runProgram,
  AT_INTERACTIVE_EXIT: runProgram,
};
