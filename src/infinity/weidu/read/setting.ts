// Statements that set variables.
import { groupBy } from "../../../core/maps.ts";
import { assign, calculated, numberOf, stringOf, textOf, variableOf } from "./evaluate.ts";
import { type Expression, hasOption, withoutOptions } from "./expression.ts";
import { escapedForWeidu } from "./regexp.ts";
import type { Handler, Run } from "./run.ts";
import type { Statement } from "./statements.ts";
import { HOLE } from "./variables.ts";

/** Which argument is the variable that a statement sets. */
const TARGETS: readonly (readonly [RegExp, number])[] = [
  [
    /^(SPRINTF?|READLN|SPACES|QUOTE|SOURCE_BIFF|TO_(LOWER|UPPER)|COUNT_2DA_COLS|INNER_PATCH_SAVE|READ_2DA_ENTRIES_NOW)$/,
    0,
  ],
  [/^((SET|LOOKUP)_IDS_SYMBOL_OF_INT|ADD_(KIT|SCHOOL|SECTYPE|MUSIC|AREA_TYPE))$/, 0],
  [/^((READ|GET)_STRREF.*|READ_S?(BYTE|SHORT|LONG)|READ_ASCII|SNPRINT|COUNT_2DA_ROWS|COUNT_REGEXP_INSTANCES)$/, 1],
  [/^(READ_2DA_ENTRY(_FORMER)?|(DE)?COMPRESS_INTO_VAR)$/, 3],
];

/** The variables that a statement sets, as they are written. */
export function targetsOf({ verb, args }: Statement): Expression[] {
  if (verb === "CALL") return sectionsOf(args).get("RET")?.map(nameIn) ?? [];
  const at = verb === "SET" ? 0 : TARGETS.find(([verbs]) => verbs.test(verb))?.[1];
  const target = at === undefined ? undefined : withoutOptions(args)[at];
  return target ? [nameIn(target)] : [];
}

/** The `a` of `a = 1`, or of a lone `a`. */
export function nameIn(argument: Expression): Expression {
  return (/=$|^\+\+$|^--$/.test(argument.operator) && argument.operands[0]) || argument;
}

/** A function's arguments, under the `INT_VAR`, `STR_VAR`, `RET` or `RET_ARRAY` that they follow. */
export function sectionsOf(args: readonly Expression[]): Map<string, Expression[]> {
  let section = "";
  const sections = groupBy(args, ({ operator, token }) => {
    if (operator === "option") section = token.text;
    return section;
  });
  return new Map([...sections].map(([name, all]) => [name, withoutOptions(all)]));
}

/** For a statement that is not followed. */
export function forgetTargets(run: Run, statement: Statement): void {
  for (const target of targetsOf(statement)) assign(run, target, HOLE);
}

function rewriting(change: (value: string) => string): Handler {
  return (run, { args: [target] }) => assign(run, target, change(run.variables.get(variableOf(run, target)) ?? HOLE));
}

const forgetArray: Handler = (run, { args }) => run.variables.set(`$${textOf(run, args[0])}`, HOLE);

export const SETTING: Readonly<Record<string, Handler>> = {
  SET(run, { args }) {
    const { operator, operands } = args.at(-1) as Expression;
    const [target, operand] = operands;
    const value = operand ? numberOf(run, operand) : 1;
    const result = operator === "=" ? value : calculated(operator.slice(0, -1), numberOf(run, target), value);
    if (target) assign(run, target, result, hasOption(args, "GLOBAL"));
  },
  SPRINT(run, { args }) {
    const [target, value] = withoutOptions(args);
    assign(run, target, textOf(run, value), hasOption(args, "GLOBAL"));
  },
  QUOTE: (run, { args: [target, value] }) => assign(run, target, escapedForWeidu(textOf(run, value))),
  TO_LOWER: rewriting((value) => value.replace(/[A-Z]+/g, (letters) => letters.toLowerCase())),
  TO_UPPER: rewriting((value) => value.replace(/[a-z]+/g, (letters) => letters.toUpperCase())),
  DEFINE_ARRAY(run, { args: [name, ...values] }) {
    for (const [at, value] of values.entries()) setElement(run, textOf(run, name), [String(at)], textOf(run, value));
  },
  DEFINE_ASSOCIATIVE_ARRAY(run, { args: [name, ...items] }) {
    let keys: string[] = [];
    for (const [at, item] of items.entries()) {
      if (item.operator === "option") continue;
      if (!hasOption(items.slice(Math.max(0, at - 1), at), "=>")) keys.push(textOf(run, item));
      else {
        setElement(run, textOf(run, name), keys, stringOf(run, item));
        keys = [];
      }
    }
  },
  CLEAR_ARRAY: (run, { args }) => run.variables.set(`$${textOf(run, args[0])}`, ""),
  GET_OFFSET_ARRAY: forgetArray,
  GET_OFFSET_ARRAY2: forgetArray,
  GET_FILE_ARRAY: forgetArray,
  GET_DIRECTORY_ARRAY: forgetArray,
  GET_RESOURCE_ARRAY: forgetArray,
};

export function setElement({ variables }: Run, array: string, keys: readonly string[], value: string): void {
  variables.addKey(array, keys);
  variables.set([array, ...keys].join("_"), value);
}
