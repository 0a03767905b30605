// Functions, macros and included files.
import { ModscryError } from "../../../core/errors.ts";
import { cached } from "../../../core/maps.ts";
import { baseName } from "../../../core/paths.ts";
import { BUILT_IN } from "./built-in.ts";
import { type Content, contentOfText, type PatchStep } from "./content.ts";
import { assign, fileExists, numberOf, pathOf, stringOf, textOf, variableOf } from "./evaluate.ts";
import { type Expression, hasOption } from "./expression.ts";
import { plainPath } from "./mod-files.ts";
import { leaveUnfollowed } from "./patches.ts";
import { describeStep, type Handler, perhaps, type Run } from "./run.ts";
import { forgetTargets, nameIn, sectionsOf, setElement } from "./setting.ts";
import { allStatements, type Statement } from "./statements.ts";
import { HOLE, isKnown } from "./variables.ts";

/** How deep functions and files may lie in each other. */
const DEEPEST = 40;

/** Reads a file that the installer needs, and notes it if the mod lacks it. */
export function needed(run: Run, path: string, statement: Statement): Content | undefined {
  const { keyword, file, line } = statement;
  const content = run.files.read(path);
  cached(run.files.neededBy, path, () => new Set()).add(statement);
  if (!content && fileExists(run, path) === false && run.files.shipped.isInMod(path))
    run.events.push({ kind: "missing", path, keyword, step: { file, line }, certain: run.doubt === 0 });
  return content;
}

/** Code that cannot be read may do anything. */
export function giveUp(run: Run, step: PatchStep, what: string): void {
  run.installation.doubt(/^/g, true, `The installer runs ${what} (${describeStep(step)}), so anything may change.`);
  run.isBlind = true;
  run.files.allowAnything();
  run.variables.set(HOLE, HOLE);
}

/** Whether a function or file that calls itself is to be walked again. */
function mayEnter({ open, doubt }: Run, code: Statement | Content): boolean {
  return open.length < DEEPEST && !(doubt > 0 && open.includes(code));
}

function entered(run: Run, code: Statement | Content, statements: readonly Statement[]): void {
  run.open.push(code);
  try {
    run.walk(statements);
  } finally {
    run.open.pop();
  }
}

function include(run: Run, statement: Statement, path: string): void {
  const content = needed(run, path, statement);
  if (content && !mayEnter(run, content)) return;
  const statements = content?.text() === undefined ? undefined : run.parse(content);
  if (statements instanceof ModscryError && content?.unknown === undefined)
    run.events.push({ kind: "unreadable", error: statements, step: statement, certain: run.doubt === 0 });
  if (content && statements && !(statements instanceof ModscryError)) entered(run, content, statements);
  else if (content || (run.doubt === 0 && !run.takesEveryWay))
    giveUp(run, statement, `${baseName(path)}, which could not be read`);
}

const define: Handler = (run, statement) => {
  const kinds = statement.keyword.includes("DIMORPHIC") ? [true, false] : [statement.keyword.includes("ACTION")];
  for (const isAction of kinds) run.definitions.set(keyOf(run, statement, isAction), statement);
};

function keyOf(run: Run, { verb, args }: Statement, isAction: boolean): string {
  return `${isAction} ${verb === "CALL" || verb === "DEFINE_FUNCTION"} ${textOf(run, args[0])}`;
}

/** Each argument's name and value. A lone name passes the variable of that name on. */
function argumentsOf(run: Run, args: readonly Expression[]): [Expression, string][] {
  const sections = sectionsOf(args);
  const pairs = (section: string, value: (given: Expression | undefined, name: Expression) => string) =>
    (sections.get(section) ?? []).map((each): [Expression, string] => [
      nameIn(each),
      value(each.operator === "=" ? each.operands[1] : undefined, nameIn(each)),
    ]);
  return [
    ...pairs("INT_VAR", (given, name) => String(numberOf(run, given ?? name) ?? HOLE)),
    ...pairs("STR_VAR", (given, name) =>
      given ? stringOf(run, given) : (run.variables.get(variableOf(run, name)) ?? HOLE),
    ),
  ];
}

const patchers = new WeakMap<Statement, boolean>();

/** Whether a function, with those that it calls, touches no file but the open one. */
function onlyPatches(run: Run, definition: Statement): boolean {
  return cached(patchers, definition, () => {
    patchers.set(definition, true);
    return allStatements(definition.blocks.flat()).every((each) => {
      const called = /^(CALL|EXPAND)$/.test(each.verb) && run.definitions.get(keyOf(run, each, false));
      return called
        ? onlyPatches(run, called)
        : !each.isAction && !/INCLUDE|_FILE|BCS|_B_/.test(each.verb) && !hasOption(each.args, "GLOBAL");
    });
  });
}

const call: Handler = (run, statement) => {
  const { variables } = run;
  const definition = run.definitions.get(keyOf(run, statement, statement.isAction));
  // Most of a large mod's work is of this kind: more patches for a file that is unknown already.
  const isLost = !statement.isAction && run.buffer?.content.unknown !== undefined;
  if (isLost && definition && !hasOption(statement.args, "RET") && !hasOption(statement.args, "RET_ARRAY"))
    if (onlyPatches(run, definition)) return;
  const [given, sections] = [argumentsOf(run, statement.args), sectionsOf(statement.args)];
  const returned = (section: string) =>
    (sections.get(section) ?? []).map((each) => ({
      target: nameIn(each),
      name: textOf(run, each.operands[1] ?? each),
    }));
  // Taking every way is about which files are used, and a record's own patches use none.
  const isBeside =
    run.takesEveryWay &&
    !statement.isAction &&
    /(\.(are|cre|eff|itm|spl|sto|bcs|dlg)|\uffff)$/.test(run.buffer?.name ?? "");
  if (!definition || !mayEnter(run, definition) || (isBeside && onlyPatches(run, definition))) {
    if (!definition) callUndefined(run, statement, new Map(given.map(([name, value]) => [name.token.text, value])));
    forgetTargets(run, statement);
    for (const { target } of returned("RET_ARRAY")) variables.set(`$${textOf(run, target)}`, HOLE);
    return;
  }
  const { values, arrays } = variables.scoped(() => {
    for (const [name, value] of [...argumentsOf(run, definition.args), ...given]) assign(run, name, value);
    entered(run, definition, definition.blocks[0] ?? []);
    const elementsOf = (array: string) =>
      variables.keysOf(array)?.map((keys) => ({ keys, value: variables.get([array, ...keys].join("_")) ?? HOLE }));
    return {
      values: returned("RET").map(({ target, name }) => ({ target, value: variables.get(name) })),
      arrays: returned("RET_ARRAY").map(({ target, name }) => ({
        array: textOf(run, target),
        elements: elementsOf(name),
      })),
    };
  });
  for (const { target, value } of values) assign(run, target, value);
  for (const { array, elements } of arrays)
    for (const { keys, value } of elements ?? [{ keys: [HOLE], value: HOLE }]) setElement(run, array, keys, value);
};

/** One of WeiDU's own, or one whose name is not known. */
function callUndefined(run: Run, statement: Statement, given: ReadonlyMap<string, string>): void {
  const name = textOf(run, statement.args[0]);
  const builtIn = BUILT_IN.find(([names]) => names.test(name))?.[1];
  if (builtIn)
    builtIn(run, statement, (argument) => given.get(argument) && run.variables.filledIn(given.get(argument) ?? ""));
  else if (!statement.isAction) leaveUnfollowed(run);
  else if (run.doubt === 0 && !run.takesEveryWay)
    giveUp(run, statement, `${isKnown(name) ? name : "a function"}, which was not found`);
  for (const value of given.values()) if (value.includes("/")) run.files.read(plainPath(value));
}

export const CALLS: Readonly<Record<string, Handler>> = {
  DEFINE_FUNCTION: define,
  DEFINE_MACRO: define,
  CALL: call,
  EXPAND(run, statement) {
    const macro = run.definitions.get(keyOf(run, statement, statement.isAction));
    if (!macro) callUndefined(run, statement, new Map());
    else if (mayEnter(run, macro)) entered(run, macro, macro.blocks[0] ?? []);
  },
  INCLUDE(run, statement) {
    for (const path of statement.args.map((each) => pathOf(run, each)))
      if (isKnown(path)) include(run, statement, path);
      else
        for (const each of run.files.matching(path).filter((file) => /\.tp[ahp]$/.test(file)))
          perhaps(run, statement, () => include(run, statement, each));
  },
  INLINED(run, { args, file, line }) {
    const text = args[0]?.token.text ?? "";
    const start = text.indexOf("\n") + 1;
    const content = { ...contentOfText(text.slice(start)), inlined: { file, line: line + 1 } };
    run.files.write(plainPath(run.variables.filledIn(text.slice(0, start).trim())), content, true);
  },
};
