// A look at a script without its tokens, to tell whether it can point at a name at all. It errs only towards yes.
import { cached } from "../../../core/maps.ts";
import type { Target } from "../../../core/references/reference.ts";
import type { Glance } from "../../../core/schema/format.ts";
import { storedText } from "../../../core/stored-text.ts";
import { WESTERN } from "../../../core/text.ts";
import { functionsTaking } from "./functions.ts";

interface Skim {
  readonly includes: readonly string[];
  /** Each declared name, with all that its statement says after `string`. */
  readonly declared: readonly (readonly [name: string, statement: string])[];
  /** By the name that is sought. */
  readonly fitting: Map<string, readonly string[]>;
}

function includesIn(text: string): string[] {
  return [...text.matchAll(/#include[^"]{0,200}"([^"\n]*)"/g)].map(([, name = ""]) => `${name.toLowerCase()}.nss`);
}

function parseSkim(bytes: Uint8Array): Skim {
  const text = storedText(bytes, WESTERN).units;
  // A statement that calls a function gives no constant.
  const statements = text.match(/\bstring\s+\w+\s*[=,](?:"[^"\n]*"|[^;(){}"]){0,2000};/g) ?? [];
  const declared = statements.flatMap((statement) =>
    [...statement.matchAll(/(\w+)\s*=/g)].map(([, name = ""]) => [name, statement] as const),
  );
  return { includes: includesIn(text), declared, fitting: new Map() };
}

/** The length of the longest text between two quotes that is a part of the name. */
function longestPiece(key: string, text: string): number {
  let longest = 0;
  for (const string of text.match(/"[\w#!*-]{1,64}(?=")/g) ?? [])
    for (const piece of string.slice(1).toLowerCase().split("*"))
      if (piece.length > longest && key.includes(piece)) longest = piece.length;
  return longest;
}

const callsKnown = new WeakMap<Target, RegExp>();

/** Whether a script has a part of the name, or reads a constant of an include that may have one. */
export function mayBuild(target: Target, { text, context }: Glance): boolean {
  const key = target.key.toLowerCase();
  const calls = cached(callsKnown, target, () => new RegExp(functionsTaking(target, context).join("|") || "$^"));
  // A shorter piece makes a link only as an argument.
  if (longestPiece(key, text) >= (calls.test(text) ? 1 : 3)) return true;
  const includes = new Set(includesIn(text));
  const constants = new Set<string>();
  for (const include of includes) {
    const skim = context.parse(include, parseSkim);
    if (!skim) continue;
    for (const each of skim.includes) includes.add(each);
    for (const constant of cached(skim.fitting, key, () => constantsFitting(skim, key))) constants.add(constant);
  }
  return constants.size > 0 && (text.match(/\w+/g) ?? []).some((word) => constants.has(word));
}

function constantsFitting({ declared }: Skim, key: string): string[] {
  const mayFit = (statement: string): boolean => longestPiece(key, statement) > 0 || /[=+]\s*[a-z_]/i.test(statement);
  return declared.flatMap(([name, statement]) => (mayFit(statement) ? name : []));
}
