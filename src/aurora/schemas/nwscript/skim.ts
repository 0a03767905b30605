// A look at a script without its tokens, to tell whether it can point at a name at all. It errs only towards yes.
import { cached } from "../../../core/maps.ts";
import type { Glance } from "../../../core/schema/format.ts";
import { storedText } from "../../../core/stored-text.ts";
import { WESTERN } from "../../../core/text.ts";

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

/** Whether anything between two quotes is a part of the name. */
function hasPieceOf(key: string, text: string): boolean {
  const strings = text.match(/"[\w#!*-]{1,64}(?=")/g) ?? [];
  return strings.some((string) => string.includes("*") || key.includes(string.slice(1).toLowerCase()));
}

/** Whether a script has a part of the name, or reads a constant of an include that may have one. */
export function mayBuild(name: string, { text, context }: Glance): boolean {
  const key = name.toLowerCase();
  if (hasPieceOf(key, text)) return true;
  const includes = new Set(includesIn(text));
  const constants = new Set<string>();
  for (const include of includes) {
    const skim = context.parse(include, parseSkim);
    if (!skim) continue;
    for (const each of skim.includes) includes.add(each);
    const mayFit = (statement: string): boolean => hasPieceOf(key, statement) || /[=+]\s*[a-z_]/i.test(statement);
    const fitting = cached(skim.fitting, key, () =>
      skim.declared.flatMap(([name, statement]) => (mayFit(statement) ? name : [])),
    );
    for (const constant of fitting) constants.add(constant);
  }
  return constants.size > 0 && (text.match(/\w+/g) ?? []).some((word) => constants.has(word));
}
