// Statements that put files in the game (WeiDU's tpaction.ml).
import { baseName, extensionOf, joinPath, stemOf } from "../../../core/paths.ts";
import { tokensOf } from "../../schemas/scripts/tokens.ts";
import { changing } from "./built-in.ts";
import { needed, noteScript } from "./calls.ts";
import { type Content, knownText, NO_CONTENT, patchedTo } from "./content.ts";
import { isTrue, numberOf, pathOf, textOf } from "./evaluate.ts";
import { hasOption, withoutOptions } from "./expression.ts";
import { branch, selectedFiles, setPathVariables } from "./flow.ts";
import { install, isGameFolder, markPatched, write } from "./install.ts";
import { CLAUSES } from "./keywords.ts";
import { plainPath } from "./mod-files.ts";
import { notFollowed, patched } from "./patches.ts";
import { indexOfMatch, regexpOf } from "./regexp.ts";
import { describeStep, type Handler, perhaps, type Run } from "./run.ts";
import { forgetTargets } from "./setting.ts";
import type { Statement } from "./statements.ts";
import { appendColumn, appendRows } from "./table-patches.ts";
import { HOLE, isKnown, withStars } from "./variables.ts";

const hasClause = ({ patches }: Statement, verb: string): boolean => patches.some((each) => each.verb === verb);

/** Does some work if the `IF` and `UNLESS` after an action let it. */
function ifAllowed(run: Run, statement: Statement, content: Content, work: () => void): void {
  const answers = statement.patches.map(({ verb, args: [argument] }) => {
    if (verb === "IF_EVAL") return isTrue(run, argument);
    if (!/^(IF_CONTAINS|UNLESS|IF_SIZE_IS)$/.test(verb)) return true;
    const [text, regexp] = [knownText(content), regexpOf(textOf(run, argument))];
    if (text === undefined || !regexp) return undefined;
    if (verb === "IF_SIZE_IS") return text.length === numberOf(run, argument);
    return indexOfMatch(regexp, text) < 0 === (verb === "UNLESS");
  });
  if (answers.every(Boolean)) work();
  else branch(run, statement, answers.includes(false) ? false : undefined, work);
}

function pairsOf(run: Run, { args }: Statement): [string, string][] {
  const texts = withoutOptions(args).map((each) => textOf(run, each));
  return texts.flatMap((source, at) => (at % 2 === 0 ? [[source, texts[at + 1] ?? HOLE]] : []));
}

/** Visits each file that a path stands for. Where it has holes, any of them may be meant. */
function eachFile(run: Run, statement: Statement, path: string, visit: (path: string, content: Content) => void): void {
  const { files } = run;
  const visitAll = (paths: readonly string[]): void => {
    for (const each of paths) visit(each, files.read(each) ?? NO_CONTENT);
  };
  if (!isKnown(path)) {
    const matches = files.matching(path);
    // With not even its folder known, it is far more often one of the game's files than all of the mod's.
    if (!path.startsWith(HOLE) && matches.length > 0) perhaps(run, statement, () => visitAll(matches));
    else perhaps(run, statement, () => visit(path, NO_CONTENT));
    for (const each of matches) files.read(each);
  } else if (files.isFolder(path)) visitAll(files.filesIn(path));
  else {
    const existing = path.startsWith("override/") ? run.installation.content(baseName(path)) : undefined;
    const content = existing ?? (hasClause(statement, "IF_EXISTS") ? files.read(path) : needed(run, path, statement));
    if (content || files.exists(path) === undefined) visit(path, content ?? NO_CONTENT);
  }
}

function destinationOf(run: Run, source: string, written: string): string {
  const path = plainPath(written);
  const isFile = extensionOf(path) !== "" && !run.files.isFolder(path);
  if (isFile) return path;
  const isBuiltName = baseName(path).endsWith(HOLE) && isGameFolder(path.slice(0, -baseName(path).length - 1));
  return isBuiltName ? `${path}.${extensionOf(source) || HOLE}` : joinPath(path || ".", baseName(source));
}

/** Patches one file, and gives the result unless nothing is to be written. */
function copied(
  run: Run,
  statement: Statement,
  source: string,
  to: string,
  before: Content,
  keep: (after: Content) => void,
): void {
  setPathVariables(run, "SOURCE", source);
  setPathVariables(run, "DEST", to);
  const hasPatches = statement.patches.some(({ keyword }) => !CLAUSES.has(keyword));
  run.variables.set("SOURCE_SIZE", String((hasPatches ? knownText(before)?.length : undefined) ?? HOLE));
  ifAllowed(run, statement, before, () => {
    const after = patched(run, statement, baseName(to), before, statement.patches);
    if (after === before && before.unknown === undefined && hasClause(statement, "BUT_ONLY")) return;
    if (hasOption(statement.args, "-")) run.files.write(to, after, run.doubt === 0);
    else keep(after);
  });
}

const copy: Handler = (run, statement) => {
  for (const [written, target] of pairsOf(run, statement)) {
    const from = plainPath(hasOption(statement.args, "GLOB") ? written.replace(/[*?]/g, HOLE) : written);
    eachFile(run, statement, from, (source, before) => {
      const to = destinationOf(run, source, target);
      copied(run, statement, source, to, before, (after) => {
        const isCompiled = /\.(baf|d)$/.test(source) && extensionOf(source) !== extensionOf(to);
        if (isCompiled) noteScript(run, statement, source, before);
        // A file that is copied onto itself is only patched.
        if (source === to && !isKnown(to) && isGameFolder(to.slice(0, to.lastIndexOf("/")))) {
          if (after !== before) markPatched(run, baseName(to), after.unknown ?? "");
        } else write(run, statement, to, isCompiled ? { ...after, ...NO_CONTENT } : after);
        if (!isKnown(baseName(to)) && isKnown(source) && to.startsWith("override/")) {
          const unknown = `The installer gives ${baseName(source)} a name that it builds (${describeStep(statement)}).`;
          install(run, statement, baseName(source), { ...after, unknown });
        }
      });
    });
  }
};

const copyExisting: Handler = (run, statement) => {
  const { installation } = run;
  for (const [written, target] of pairsOf(run, statement)) {
    const regexp = statement.verb.endsWith("REGEXP") ? (regexpOf(written) ?? /^/g) : undefined;
    const name = regexp
      ? `${HOLE}.${/\.(\w{2,4})\$?$/.exec(written)?.[1]?.toLowerCase() ?? HOLE}`
      : written.toLowerCase();
    const to = destinationOf(run, name, regexp ? target.replace(/\\\d/g, HOLE) : target);
    const exists = isKnown(name) ? installation.has(name) : undefined;
    const before = (isKnown(name) && installation.content(name)) || NO_CONTENT;
    const isInPlace = to === `override/${name}`;
    const work = (): void =>
      copied(run, statement, name, to, before, (after) => {
        if (!isInPlace) write(run, statement, to, after);
        else if (after === before) return;
        else if (regexp) installation.doubt(regexp, false, after.unknown ?? "");
        else if (after.patched === before.patched && !installation.resources.has(name))
          markPatched(run, name, after.unknown ?? "");
        else install(run, statement, name, after);
      });
    if (!isKnown(name)) perhaps(run, statement, work);
    else if (hasClause(statement, "IF_EXISTS")) branch(run, statement, exists, work);
    else work();
  }
};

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
      else if (changed === undefined) markPatched(run, name, unknown);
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

/** The dialogues that a D file makes. A state's `BEGIN` follows `THEN` or a trigger, and a list's is followed by numbers. */
function dialoguesBegunIn(text: string): string[] {
  const tokens = tokensOf(text);
  const word = (at: number): string => (tokens[at]?.type === "text" ? "" : (tokens[at]?.value ?? ""));
  return tokens.flatMap((_, at) => {
    if (word(at) !== "BEGIN" || word(at - 1) === "THEN" || /^(IF|BRANCH|#-?\d+)$/.test(word(at - 2))) return [];
    return /^(\d+|END)$/.test(word(at + 1)) || word(at + 2) === "END" ? [] : (tokens[at + 1]?.value ?? []);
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
  else if (!isKnown(name) || run.installation.has(name)) markPatched(run, name, unknown);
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
        markPatched(run, baseName(path), `The installer deletes it (${describeStep(statement)}).`);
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
