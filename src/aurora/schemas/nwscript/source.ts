// The links of a script's source.
import { append } from "../../../core/maps.ts";
import { type Link, newLink, type Range } from "../../../core/references/reference.ts";
import type { LinkContext } from "../../../core/schema/format.ts";
import { linksOf, meaningOf, type Pointer, type Siblings } from "../../../core/schema/schema.ts";
import { warning } from "../tables/kinds.ts";
import { Constants, type Literal, type Value } from "./constants.ts";
import { argumentOf, resultOf } from "./functions.ts";
import { possibleLinks, type ScriptPlace } from "./names.ts";
import { parseScript, type Use } from "./outline.ts";
import type { Token } from "./tokens.ts";

const INCLUDE: Pointer = { kind: "resource", scope: "nss", loss: warning("the script does not compile") };

export function linksInSource(context: LinkContext): Link[] {
  const script = context.own(parseScript);
  const constants = new Constants(script, context);
  const values = script.uses.map((use) => constants.valueOf(use.sum, use.scope));
  const links: Link[] = [];
  script.uses.forEach((use, at) => {
    const value = values[at] as Value;
    // Where a constant is read, that place says what it means.
    if (!value.some(Boolean) || (use.variable && constants.read.has(use.variable))) return;
    for (const link of linksOfUse(use, value, constants, context)) links.push(link);
  });
  for (const { text, line } of script.unclosedStrings)
    for (const word of text.match(/[\w-]+/g) ?? []) links.push(...possibleLinks(word, { line, isDerived: true }));
  for (const { text, line } of script.hashedStrings)
    links.push(...possibleLinks(text.slice(2, -1), { line, isDerived: true }));
  const includes = script.includes.flatMap((token) =>
    linksOf(INCLUDE, token.text, { line: token.line, range: rangeOf(token) }),
  );
  return [...includes, ...withoutRepeats(links)].sort((a, b) => (a.range?.start ?? 0) - (b.range?.start ?? 0));
}

export function linksOfUse(use: Use, value: Value, constants: Constants, context: LinkContext): Link[] {
  const meaning = use.call ? argumentOf(use.call.name, use.position) : resultOf(use.comparedWith ?? "");
  const pointer = meaning && meaningOf(meaning, argumentsOf(use, constants), context)?.points;
  const content = contentOf(value);
  if (content === undefined) return [];
  const place = placeOf(use, value);
  if (pointer) return linksTo(pointer, content, !value.includes(null), place);
  // Text that is built is known for a name only by a piece of some length.
  if (typeof content === "number" || (value.length > 1 && !value.some((part) => part && part.token.text.length > 2)))
    return [];
  return possibleLinks(value.includes(null) ? content : content.replaceAll("*", " "), place, use.variable?.isExtended);
}

/** A constant gives one link for each meaning, however often it is read. */
function withoutRepeats(links: readonly Link[]): Link[] {
  const kept = new Map<string, Link[]>();
  return links.filter((link) => {
    const place = `${(link.spelledIn?.range ?? link.range)?.start ?? `line ${link.line}`} ${link.to.key}`;
    if (kept.get(place)?.some((other) => meansTheSame(link, other))) return false;
    append(kept, place, link);
    return true;
  });
}

function meansTheSame(a: Link, b: Link): boolean {
  const isSameTarget = a.to.scope === b.to.scope && a.to.kind === b.to.kind;
  const isSameUse = a.role === b.role && a.certain === b.certain && (a.loss === null) === (b.loss === null);
  return isSameTarget && isSameUse && a.spelledIn?.resource === b.spelledIn?.resource;
}

function linksTo(pointer: Pointer, content: string | number, isKnown: boolean, place: ScriptPlace): Link[] {
  const isText = typeof content === "string";
  const takesNumber = pointer.kind === "journal" ? pointer.scope !== "" : /^(row|strref)$/.test(pointer.kind);
  if (isText === takesNumber || (isText && !isKnown && !/[^*]/.test(content))) return [];
  return linksOf(pointer, content, place).map(({ to, certain, role, loss, isDerived }) =>
    newLink(
      // A quest's tag is the scope of its entries.
      to.kind === "journal" && isText ? { kind: "journal", scope: content, key: "" } : to,
      { certain: certain && isKnown, role, loss, isDerived: isDerived || place.isDerived },
      isDerived ? { ...place, spelledIn: undefined } : place,
    ),
  );
}

/** Text with `*` for what is unknown, or a number where all of it is known. */
function contentOf(value: Value): string | number | undefined {
  const only = value.length === 1 ? value[0]?.token : undefined;
  if (only) return only.type === "string" ? only.text.replace(/\*+/g, "*") : Number(only.text);
  if (value.some((part) => part?.token.type === "string"))
    return value
      .map((part) => part?.token.text ?? "*")
      .join("")
      .replace(/\*+/g, "*");
  return value.includes(null) ? undefined : value.reduce((sum, part) => sum + Number(part?.token.text), 0);
}

/** A link lies where its name is spelled, if that is one literal of this file; otherwise where the name is used. */
function placeOf({ sum, scope }: Use, value: Value): ScriptPlace {
  const whole = value.length === 1 ? (value[0] as Literal) : undefined;
  const own = whole?.include === undefined ? whole?.token : undefined;
  const token = own ?? (sum.find(Boolean) as Token);
  const spelledIn = whole?.include === undefined ? undefined : { resource: whole.include, range: rangeOf(whole.token) };
  return { line: token.line, range: rangeOf(token), owner: scope.name, isDerived: !own, spelledIn };
}

function argumentsOf({ call, scope }: Use, constants: Constants): Siblings {
  return {
    value(label) {
      const sum = call?.args[Number.parseInt(label, 10)] ?? [null];
      if (label.endsWith("as written")) return sum.length === 1 ? sum[0]?.text : undefined;
      const value = constants.valueOf(sum, scope);
      return value.includes(null) ? undefined : contentOf(value);
    },
  };
}

const rangeOf = ({ start, end }: Token): Range => ({ start, end });
