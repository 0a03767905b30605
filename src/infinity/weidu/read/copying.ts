// COPY and COPY_EXISTING (WeiDU's tpaction.ml).
import { cached } from "../../../core/maps.ts";
import { baseName, extensionOf, joinPath, parentOf } from "../../../core/paths.ts";
import { RESOURCE_TYPES } from "../../formats/resource-types.ts";
import { needed } from "./calls.ts";
import { type Content, knownText, NO_CONTENT } from "./content.ts";
import { isTrue, numberOf, textOf } from "./evaluate.ts";
import { hasOption, withoutOptions } from "./expression.ts";
import { branch, setPathVariables } from "./flow.ts";
import { install, isGameFolder, write } from "./install.ts";
import { CLAUSES } from "./keywords.ts";
import { plainPath } from "./mod-files.ts";
import { patched } from "./patches.ts";
import { indexOfMatch, regexpOf } from "./regexp.ts";
import { describeStep, type Handler, perhaps, type Run } from "./run.ts";
import { allStatements, type Statement } from "./statements.ts";
import { noteScript } from "./translating.ts";
import { HOLE, isKnown } from "./variables.ts";

export const hasClause = ({ patches }: Statement, verb: string): boolean => patches.some((each) => each.verb === verb);

/** Does some work if the `IF` and `UNLESS` after an action let it. */
export function ifAllowed(run: Run, statement: Statement, content: Content, work: () => void): void {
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

/** WeiDU fills these in twice, so an argument that was passed as `"%name%"` works. */
export function pairsOf(run: Run, { args }: Statement): [source: string, target: string, keepsName: boolean][] {
  const plain = withoutOptions(args);
  const filled = (at: number): string => run.variables.filledIn(textOf(run, plain[at]));
  const spelled = (at: number): string => baseName(plainPath(plain[at]?.token.text ?? ""));
  return plain.flatMap((_, at) => {
    if (at % 2 === 1) return [];
    const target = filled(at + 1);
    // Two names with holes may look alike and be different.
    return [[filled(at), target, isKnown(target) || spelled(at) === spelled(at + 1)]];
  });
}

/** Visits each file that a path stands for. Where it has holes, any of them may be meant. */
export function eachFile(
  run: Run,
  statement: Statement,
  path: string,
  visit: (path: string, content: Content) => void,
): void {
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
  const isBuiltName = baseName(path).endsWith(HOLE) && isGameFolder(parentOf(path));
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

function copyFiles(run: Run, statement: Statement, written: string, target: string, keepsName: boolean): void {
  const from = plainPath(hasOption(statement.args, "GLOB") ? written.replace(/[*?]/g, HOLE) : written);
  eachFile(run, statement, from, (source, before) => {
    const to = destinationOf(run, source, target);
    copied(run, statement, source, to, before, (after) => {
      const isCompiled = /\.(baf|d)$/.test(source) && extensionOf(source) !== extensionOf(to);
      if (isCompiled) noteScript(run, statement, source, before);
      // A file that is copied onto itself is only patched.
      if (keepsName && source === to && !isKnown(to) && isGameFolder(parentOf(to))) {
        if (after !== before) run.installation.markPatched(baseName(to), after.unknown ?? "");
      } else write(run, statement, to, isCompiled ? { ...after, ...NO_CONTENT } : after);
      if (!isKnown(baseName(to)) && isKnown(source) && isGameFolder(parentOf(to))) {
        const unknown = `The installer gives ${baseName(source)} a name that it builds (${describeStep(statement)}).`;
        install(run, statement, baseName(source), { ...after, unknown });
      }
    });
  });
}

export const copy: Handler = (run, statement) => {
  for (const pair of pairsOf(run, statement)) copyFiles(run, statement, ...pair);
};

const NO_TABLE = /^(?!.*\.(2da|ids)$)/;

/** Where not even a file's type is known, patches of numbers and effects still show that it is no table. */
function patchesRecord({ patches }: Statement): boolean {
  return allStatements(patches).some(({ verb, args }) =>
    /_(SHORT|LONG|EFFECT|CRE_ITEM)$/.test(verb === "CALL" ? (args[0]?.token.text ?? "") : verb),
  );
}

export const copyExisting: Handler = (run, statement) => {
  const { installation } = run;
  for (const [written, target, keepsName] of pairsOf(run, statement)) {
    const regexp = statement.verb.endsWith("REGEXP") ? (regexpOf(written) ?? /^/g) : undefined;
    if (!regexp && written.includes("/")) {
      copyFiles(run, statement, written, target, keepsName);
      continue;
    }
    const name = regexp
      ? `${HOLE}.${/\.(\w{2,4})\$?$/.exec(written)?.[1]?.toLowerCase() ?? HOLE}`
      : written.toLowerCase();
    const to = destinationOf(run, name, regexp ? target.replace(/\\\d/g, HOLE) : target);
    cached(run.files.neededBy, name, () => new Set()).add(statement);
    const exists = isKnown(name) ? installation.has(name) : undefined;
    const before = (isKnown(name) && installation.content(name)) || NO_CONTENT;
    if (
      exists === false &&
      !hasClause(statement, "IF_EXISTS") &&
      !run.mayBeMissing.has(name) &&
      RESOURCE_TYPES.has(extensionOf(name))
    )
      run.events.push({ kind: "absent", name, step: statement, certain: run.doubt === 0 });
    const isInPlace = keepsName && to === `override/${name}`;
    const work = (): void =>
      copied(run, statement, name, to, before, (after) => {
        if (!isInPlace) write(run, statement, to, after);
        else if (after === before) return;
        else if (name.endsWith(HOLE) && !regexp && patchesRecord(statement))
          installation.doubt(NO_TABLE, false, after.unknown ?? "");
        else if (regexp) installation.doubt(regexp, false, after.unknown ?? "");
        else if (after.patched === before.patched && !installation.resources.has(name))
          run.installation.markPatched(name, after.unknown ?? "");
        else install(run, statement, name, after);
      });
    if (!isKnown(name)) perhaps(run, statement, work);
    else if (hasClause(statement, "IF_EXISTS")) branch(run, statement, exists, work);
    else work();
  }
};
