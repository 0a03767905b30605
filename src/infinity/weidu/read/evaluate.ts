// The values of arguments (WeiDU's tppe.ml). A number that is not known is undefined, and text has holes.
import { knownText } from "./content.ts";
import { type Expression, withoutOptions } from "./expression.ts";
import { plainPath } from "./mod-files.ts";
import { indexOfMatch, regexpOf } from "./regexp.ts";
import type { Run } from "./run.ts";
import { HOLE, isKnown } from "./variables.ts";

type Value = number | boolean | undefined;

/** A string as a statement gets it, before it fills variables in. */
export function stringOf(run: Run, expression: Expression | undefined): string {
  if (!expression) return HOLE;
  const { operator, token, operands } = expression;
  if (operator === "text") return run.fillsInAlways ? run.variables.filledIn(token.text) : token.text;
  if (operator === "EVAL") return textOf(run, operands[0]);
  if (operator === "^") return stringOf(run, operands[0]) + stringOf(run, operands[1]);
  return operator === "$" ? (run.variables.get(elementOf(run, expression).join("_")) ?? HOLE) : HOLE;
}

/** A string with its variables filled in. */
export function textOf(run: Run, expression: Expression | undefined): string {
  return run.variables.filledIn(stringOf(run, expression));
}

export function pathOf(run: Run, expression: Expression | undefined): string {
  return plainPath(textOf(run, expression));
}

/** The array and the keys of `$array(a b)`. */
function elementOf(run: Run, { operands: [array, keys] }: Expression): string[] {
  return [array, ...(keys?.operands ?? [])].map((part) => textOf(run, part));
}

export function variableOf(run: Run, expression: Expression | undefined): string {
  return expression?.operator === "$" ? elementOf(run, expression).join("_") : textOf(run, expression);
}

export function assign(
  run: Run,
  target: Expression | undefined,
  value: string | number | undefined,
  isGlobal = false,
): void {
  const [array, ...keys] = target?.operator === "$" ? elementOf(run, target) : [];
  if (array !== undefined) run.variables.addKey(array, keys);
  run.variables.set(variableOf(run, target), String(value ?? HOLE), isGlobal);
}

/** OCaml's `Int32.of_string`. */
function parsedNumber(text = ""): number | undefined {
  // Most are names or plain digits.
  if (text >= ":") return undefined;
  if (/^\d{1,9}$/.test(text)) return Number(text);
  const [, sign, digits] = /^([-+]?)(0x[\da-f][\da-f_]*|0b[01][01_]*|0o[0-7][0-7_]*|\d[\d_]*)$/i.exec(text) ?? [];
  const size = Number(digits?.replaceAll("_", ""));
  const most = /^0[xbo]/i.test(digits ?? "") ? 2 ** 32 - 1 : sign === "-" ? 2 ** 31 : 2 ** 31 - 1;
  return size <= most ? (sign === "-" ? -size : size) | 0 : undefined;
}

/** A string stands for a number, or else for the variable of that name, with or without its `%`. */
function numberNamed({ variables }: Run, text: string): number | undefined {
  return parsedNumber(text) ?? parsedNumber(variables.get(text) ?? variables.get(text.replace(/^%(.*)%$/, "$1")));
}

/** What `SET_2DA_ENTRY` writes: a number wherever the argument can be read as one, so `~009~` becomes 9. */
export function cellOf(run: Run, expression: Expression | undefined): string {
  const number = numberOf(run, expression);
  if (number !== undefined) return String(number);
  return isKnown(run.variables.get(stringOf(run, expression)) ?? "") ? textOf(run, expression) : HOLE;
}

export function numberOf(run: Run, expression: Expression | undefined): number | undefined {
  const value = expression && resultOf(run, expression);
  return value === undefined ? undefined : Number(value) | 0;
}

/** Undefined where either way may be taken. */
export function isTrue(run: Run, expression: Expression | undefined): boolean | undefined {
  const value = numberOf(run, expression);
  return value === undefined ? undefined : value !== 0;
}

function byName<Entry>(entries: Readonly<Record<string, Entry>>): ReadonlyMap<string, Entry> {
  return new Map(Object.entries(entries).flatMap(([names, entry]) => names.split(" ").map((name) => [name, entry])));
}

const ARITHMETIC = byName<(a: number, b: number) => Value>({
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": Math.imul,
  "/": (a, b) => (b === 0 ? undefined : a / b),
  "MODULO REM": (a, b) => (b === 0 ? undefined : a % b),
  "= ==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "BAND &": (a, b) => a & b,
  "BOR |": (a, b) => a | b,
  "BXOR ^^": (a, b) => a ^ b,
  "BLSL <<": (a, b) => a << b,
  "BLSR >>": (a, b) => a >>> b,
});

export function calculated(operator: string, a: number | undefined, b: number | undefined): number | undefined {
  const value = a === undefined || b === undefined ? undefined : ARITHMETIC.get(operator)?.(a, b);
  return value === undefined ? undefined : Number(value) | 0;
}

const order = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

function matchIn(text: string | undefined, pattern: string): number | undefined {
  const regexp = regexpOf(pattern);
  return regexp && text !== undefined ? indexOfMatch(regexp, text) : undefined;
}

/** The answer is undefined where the position is. */
const where = (at: number | undefined, test: (at: number) => boolean): Value => (at === undefined ? at : test(at));

/** Operators on strings that are fully known. */
const ON_TEXT = byName<(run: Run, a: string, b: string) => Value>({
  STRING_EQUAL: (_, a, b) => a === b,
  "STRING_EQUAL_CASE STR_EQ": (_, a, b) => a.toUpperCase() === b.toUpperCase(),
  "STRING_COMPARE STR_CMP": (_, a, b) => order(a, b),
  STRING_COMPARE_CASE: (_, a, b) => order(a.toUpperCase(), b.toUpperCase()),
  "STRING_MATCHES_REGEXP STRING_COMPARE_REGEXP": (_, a, b) => where(matchIn(a, b), (at) => at !== 0),
  STRING_CONTAINS_REGEXP: (_, a, b) => where(matchIn(a, b), (at) => at < 0),
  STRING_LENGTH: (_, a) => a.length,
  BUFFER_LENGTH: ({ buffer }) => knownText(buffer?.content)?.length,
  FILE_EXISTS_IN_GAME: ({ installation }, a) => installation.has(a.toLowerCase()),
  DIRECTORY_EXISTS: ({ files }, a) => files.isFolder(plainPath(a)) || undefined,
  FILE_EXISTS: (run, a) => fileExists(run, plainPath(a)),
  RESOURCE_CONTAINS: ({ installation }, a, b) =>
    where(matchIn(knownText(installation.content(a.toLowerCase())), b), (at) => at >= 0),
});

export function fileExists({ files, installation }: Run, path: string): boolean | undefined {
  const exists = files.exists(path);
  const isInSight = files.shipped.isInMod(path) || (installation.game.isComplete && !/^(user|data)\b/.test(path));
  return exists === false && !isInSight ? undefined : exists;
}

function resultOf(run: Run, expression: Expression): Value {
  const { operator, operands } = expression;
  const [first, second, third] = operands;
  if (ARITHMETIC.has(operator)) return calculated(operator, numberOf(run, first), numberOf(run, second));
  switch (operator) {
    case "text":
    case "EVAL":
    case "$":
      return numberNamed(run, stringOf(run, expression));
    case "(":
      return second ? undefined : numberOf(run, first);
    case "NOT":
    case "!":
      return calculated("=", numberOf(run, first), 0);
    case "AND":
    case "&&":
    case "OR":
    case "||": {
      const settles = operator === "OR" || operator === "||";
      const [a, b] = [isTrue(run, first), isTrue(run, second)];
      return a === settles || b === settles ? settles : a === b ? a : undefined;
    }
    case "?": {
      const test = isTrue(run, first);
      return test === undefined ? undefined : numberOf(run, test ? second : third);
    }
    case "GAME_IS":
    case "ENGINE_IS":
    case "GAME_INCLUDES":
      return isKnown(textOf(run, first)) ? run.gameIs(operator, textOf(run, first)) : undefined;
    case "VARIABLE_IS_SET":
      return run.variables.isSet(
        first?.operator === "$" ? variableOf(run, first) : stringOf(run, first).replace(/^%(.*)%$/, "$1"),
      );
    case "IS_AN_INT":
      return numberOf(run, first) !== undefined || (isKnown(cellOf(run, first)) ? false : undefined);
    case "MOD_IS_INSTALLED": {
      const component = numberOf(run, second);
      return component === undefined ? undefined : run.isInstalled(textOf(run, first), component);
    }
    case "INDEX_BUFFER":
    case "INDEX":
      return indexOf(run, operator, first?.operands ?? []);
  }
  const onText = ON_TEXT.get(operator);
  const texts = onText ? operands.map((operand) => textOf(run, operand)) : [];
  return texts.every(isKnown) ? onText?.(run, texts[0] ?? "", texts[1] ?? "") : undefined;
}

function indexOf(run: Run, operator: string, args: readonly Expression[]): number | undefined {
  const [pattern, ...rest] = withoutOptions(args);
  const text = operator === "INDEX" ? textOf(run, rest.shift()) : (knownText(run.buffer?.content) ?? HOLE);
  const [regexp, from] = [regexpOf(textOf(run, pattern), args), rest[0] ? numberOf(run, rest[0]) : 0];
  if (!regexp || from === undefined || !isKnown(text)) return undefined;
  return from < 0 ? -1 : indexOfMatch(regexp, text, from);
}
