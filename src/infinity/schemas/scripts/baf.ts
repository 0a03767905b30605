// Triggers and actions as text: a BAF source, and the pieces of script in a dialogue.
import { withinLimit } from "../../../core/limits.ts";
import type { Link } from "../../../core/references/reference.ts";
import type { SchemaContext } from "../../../core/schema/schema.ts";
import { parseIds } from "../ids.ts";
import { ARGUMENTS, type ArgumentKind, isNumber, nameLinks, numberLinks } from "./arguments.ts";
import { callNamed } from "./calls.ts";
import { type Origin, type Token, tokensOf } from "./tokens.ts";

export function linksInScript(text: string, context: SchemaContext, origin?: Origin): Link[] {
  const links: Link[] = [];
  const open: { name: string; position: number }[] = [];
  const tokens = tokensOf(text, origin);
  for (const [at, token] of tokens.entries()) {
    const call = open.at(-1);
    if (token.type === "other") {
      if (token.value === "(")
        withinLimit("scriptDepth", open.push({ name: tokens[at - 1]?.value ?? "", position: 0 }));
      else if (token.value === ")") open.pop();
      else if (token.value === "," && call) call.position++;
    } else if (isCall(token, tokens[at + 1])) {
      // The games' own dialogues leave brackets open, and a call can be an argument only after a bracket or a comma.
      if (!/^[(,!]$/.test(tokens[at - 1]?.value ?? "")) open.length = 0;
    } else if (call && /^[(,]$/.test(tokens[at - 1]?.value ?? ""))
      links.push(...argumentLinks(call.name, call.position, token, context));
  }
  return links;
}

function isCall(token: Token, next: Token | undefined): boolean {
  return token.type === "word" && next?.type === "other" && next.value === "(";
}

function argumentLinks(name: string, position: number, token: Token, context: SchemaContext): Link[] {
  const { type, value, line, range } = token;
  const call = callNamed(name);
  // The other calls of Baldur's Gate take text only as an object's script name.
  const kind = call ? call.takes[position] : type === "text" && mayTakeNames(name, context) ? "unknown" : undefined;
  if (kind === undefined || kind === "O" || kind === "P" || kind === "S") return [];
  const place = { line, range, owner: call?.name ?? name };
  const isVariable = value.includes("%");
  if (isNumber(kind) && !(isVariable && kind !== "strref"))
    return type === "word" ? numberLinks(kind, numberOf(value, kind, context), place) : [];
  return type === "text" || isVariable ? nameLinks(ARGUMENTS[kind], value, place) : [];
}

function mayTakeNames(name: string, context: SchemaContext): boolean {
  return name.includes("%") || !context.game.id.startsWith("bg");
}

function numberOf(word: string, kind: ArgumentKind, context: SchemaContext): number {
  const number = Number(word.replace(/^#/, ""));
  if (Number.isInteger(number)) return number;
  return (kind !== "strref" && context.parse("spell.ids", numbersByName)?.get(word.toLowerCase())) || 0;
}

function numbersByName(bytes: Uint8Array, encoding: string): Map<string, number> {
  return new Map(parseIds(bytes, encoding).entries.map(({ name, value }) => [name.toLowerCase(), value]));
}
