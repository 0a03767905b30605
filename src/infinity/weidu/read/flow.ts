// Conditions and loops.
import { LIMITS } from "../../../core/limits.ts";
import { cached } from "../../../core/maps.ts";
import { baseName, extensionOf, parentOf, stemOf } from "../../../core/paths.ts";
import { assign, cellOf, isTrue, pathOf, textOf, variableOf } from "./evaluate.ts";
import { type Expression, hasOption, partsOf, withoutOptions } from "./expression.ts";
import { indexOfMatch, regexpOf } from "./regexp.ts";
import { eitherWay, Failure, type Handler, perhaps, type Run, succeeds } from "./run.ts";
import { targetsOf } from "./setting.ts";
import { allStatements, type Statement } from "./statements.ts";
import { HOLE, isKnown } from "./variables.ts";

/** A loop that has gone round this often is taken to go on for an unknown while. */
const MOST_ROUNDS = LIMITS.scriptDepth.most * 20;

export function branch(
  run: Run,
  statement: Statement,
  test: boolean | undefined,
  then: () => void,
  otherwise = () => {},
): void {
  if (test === undefined || run.takesEveryWay) eitherWay(run, statement, [then, otherwise]);
  else (test ? then : otherwise)();
}

const loopTargets = new WeakMap<Statement, Expression[]>();

/** Walks a loop's body once, for any of its rounds. */
function anyRound(run: Run, loop: Statement): void {
  const targets = cached(loopTargets, loop, () => allStatements(loop.blocks.slice(-2).flat()).flatMap(targetsOf));
  perhaps(run, loop, () => {
    for (const target of targets) if (target.operator === "text") assign(run, target, HOLE);
    run.walk(loop.blocks.at(-1) ?? []);
  });
}

const readsBuffer = ({ args }: Statement): boolean =>
  args.flatMap(partsOf).some(({ operator }) => operator.includes("BUFFER"));

const repeat: Handler = (run, loop) => {
  const [start = [], step = []] = loop.verb === "FOR" ? loop.blocks : [];
  run.walk(start);
  const content = run.buffer?.content;
  for (let rounds = 0; ; rounds++) {
    // WeiDU tests a WHILE on the file as it was before the loop, in part.
    const isStale = loop.verb === "WHILE" && run.buffer?.content !== content && readsBuffer(loop);
    const test = rounds < MOST_ROUNDS && !isStale ? isTrue(run, loop.args[0]) : undefined;
    if (test === undefined) anyRound(run, loop);
    if (!test) return;
    run.walk(loop.blocks.at(-1) ?? []);
    run.walk(step);
  }
};

/** Sets `SOURCE_RES` and its like, or those of another prefix. */
export function setPathVariables({ variables }: Run, prefix: string, path: string): void {
  const name = baseName(path);
  const parts = { FILESPEC: path, DIRECTORY: parentOf(path), FILE: name, RES: stemOf(name), EXT: extensionOf(name) };
  for (const [part, value] of Object.entries(parts))
    variables.set(`${prefix}_${part}`, isKnown(name) || name.includes(".") || part === "FILESPEC" ? value : HOLE);
}

/** The files that pairs of a folder and a regular expression select. An unknown choice has a hole. */
export function selectedFiles(run: Run, args: readonly Expression[]): string[] {
  const plain = withoutOptions(args);
  return plain.flatMap((argument, at) => {
    if (at % 2 === 1) return [];
    const [folder, regexp] = [pathOf(run, argument), regexpOf(textOf(run, plain[at + 1]), args)];
    // The game's own folders change as the install goes on.
    const isListed = regexp && isKnown(folder) && folder !== "override" && run.files.isFolder(folder);
    if (!isListed) return `${folder}/${HOLE}${/\.\w{1,4}(?=\$?$)/.exec(textOf(run, plain[at + 1]))?.[0] ?? ""}`;
    return run.files.filesIn(folder).filter((path) => indexOfMatch(regexp, baseName(path)) === 0);
  });
}

function caseFits(run: Run, subject: string, { args }: Statement): boolean | undefined {
  const guardAt = args.findIndex((argument) => hasOption([argument], "WHEN") || hasOption([argument], "ANY"));
  const guard = guardAt < 0 || isTrue(run, args[guardAt + 1]);
  const fits = (guardAt < 0 ? args : args.slice(0, guardAt)).map((pattern) => {
    const regexp = regexpOf(`\\(${cellOf(run, pattern)}\\)$`);
    return regexp && isKnown(subject) ? indexOfMatch(regexp, subject) === 0 : undefined;
  });
  const fitsAny = fits.length === 0 || fits.includes(true) || (fits.includes(undefined) ? undefined : false);
  return fitsAny === false || guard === false ? false : fitsAny && guard;
}

const fail: Handler = (_, statement) => {
  throw new Failure(statement);
};

const inside: Handler = (run, { blocks }) => run.walk(blocks[0] ?? []);

export const FLOW: Readonly<Record<string, Handler>> = {
  IF(run, statement) {
    const [then = [], otherwise = []] = statement.blocks;
    branch(
      run,
      statement,
      isTrue(run, statement.args[0]),
      () => run.walk(then),
      () => run.walk(otherwise),
    );
  },
  MATCH(run, statement) {
    const subject = cellOf(run, statement.args[0]);
    const cases = (statement.blocks[0] ?? []).map((each) => ({
      each,
      fits: run.takesEveryWay ? undefined : caseFits(run, subject, each),
    }));
    const last = cases.findIndex(({ fits }) => fits);
    const open = cases.slice(0, last < 0 ? undefined : last + 1).filter(({ fits }) => fits !== false);
    const ways = open.map(
      ({ each }) =>
        () =>
          inside(run, each),
    );
    if (ways.length === 1) ways[0]?.();
    else eitherWay(run, statement, ways);
  },
  TRY(run, statement) {
    const [body = [], cases = []] = statement.blocks;
    const seen = run.events.length;
    const isWhole = succeeds(() => run.walk(body));
    // What goes wrong in there is provided for.
    run.events.push(...run.events.splice(seen).filter(({ kind }) => !/^(missing|absent|outside|no-cell)$/.test(kind)));
    if (!isWhole || run.takesEveryWay) for (const each of cases) perhaps(run, statement, () => inside(run, each));
  },
  FOR: repeat,
  WHILE: repeat,
  FOR_EACH(run, statement) {
    const [name, ...values] = withoutOptions(statement.args);
    for (const value of values.map((each) => textOf(run, each))) {
      assign(run, name, value);
      inside(run, statement);
    }
  },
  PHP_EACH(run, statement) {
    const [array = "", key = "", value = ""] = withoutOptions(statement.args).map((each) => variableOf(run, each));
    const keys = run.variables.keysOf(array);
    for (const parts of keys ?? [Array<string>(16).fill(HOLE)]) {
      run.variables.set(key, parts[0] ?? "");
      for (const [at, part] of parts.entries()) run.variables.set(`${key}_${at}`, part);
      run.variables.set(value, run.variables.get([array, ...parts].join("_")) ?? HOLE);
      (keys ? inside : anyRound)(run, statement);
    }
  },
  BASH_FOR(run, statement) {
    for (const path of selectedFiles(run, statement.args)) {
      setPathVariables(run, "BASH_FOR", path);
      (isKnown(path) ? inside : anyRound)(run, statement);
    }
  },
  TIME: inside,
  INNER_ACTION: inside,
  WITH_SCOPE: (run, statement) => run.variables.scoped(() => inside(run, statement)),
  FAIL: fail,
  ABORT: fail,
};
