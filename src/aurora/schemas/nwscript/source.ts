// The links of a script's source.
import { groupBy } from "../../../core/maps.ts";
import type { Link, Range } from "../../../core/references/reference.ts";
import type { LinkContext } from "../../../core/schema/format.ts";
import { linksOf, meaningOf, type Pointer, type Siblings } from "../../../core/schema/schema.ts";
import { warning } from "../tables/kinds.ts";
import { Constants, type Literal, type Value } from "./constants.ts";
import { argumentOf, resultOf } from "./functions.ts";
import { possibleLinks } from "./names.ts";
import { parseScript, type Use } from "./outline.ts";
import type { Token } from "./tokens.ts";

type LinkPlace = Pick<Link, "line" | "range" | "owner" | "isDerived" | "spelledIn">;

const INCLUDE: Pointer = { kind: "resource", scope: "nss", loss: warning("the script does not compile") };

export function linksInSource(context: LinkContext): Link[] {
  const script = context.own(parseScript);
  const constants = new Constants(script, context);
  const values = script.uses.map((use) => constants.valueOf(use.sum, use.scope));
  const links = script.uses.flatMap((use, at) => {
    const value = values[at] as Value;
    // Where a constant is read, that place says what it means.
    if (!value.some(Boolean) || (use.variable && constants.read.has(use.variable))) return [];
    return linksOfUse(use, value, constants, context);
  });
  const includes = script.includes.flatMap((token) => linksOf(INCLUDE, token.text, spelledBy(token)));
  const once = [...groupBy(links, identityOf).values()].map(([first]) => first);
  return [...includes, ...once].sort((a, b) => (a.range?.start ?? 0) - (b.range?.start ?? 0));
}

export function linksOfUse(use: Use, value: Value, constants: Constants, context: LinkContext): Link[] {
  const meaning = use.call ? argumentOf(use.call.name, use.position ?? 0) : resultOf(use.comparedWith ?? "");
  const pointer = meaningOf(meaning, argumentsOf(use, constants), context)?.points;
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
function identityOf({ to, role, range, spelledIn, certain, loss }: Link): string {
  const place = [spelledIn?.resource, (spelledIn?.range ?? range)?.start];
  return [to.kind, to.scope, to.key, role, certain, loss === null, ...place].join(" ");
}

function linksTo(pointer: Pointer, content: string | number, isKnown: boolean, place: LinkPlace): Link[] {
  const isText = typeof content === "string";
  const takesNumber = pointer.kind === "journal" ? pointer.scope !== "" : /^(row|strref)$/.test(pointer.kind);
  if (isText === takesNumber || (isText && !isKnown && !/[^*]/.test(content))) return [];
  return linksOf(pointer, content, {}).map((link) => ({
    ...link,
    ...place,
    // A quest's tag is the scope of its entries.
    to: link.to.kind === "journal" && isText ? { kind: "journal", scope: content, key: "" } : link.to,
    certain: link.certain && isKnown,
    isDerived: link.isDerived || place.isDerived,
    spelledIn: link.isDerived ? undefined : place.spelledIn,
  }));
}

/** Text with `*` for what is unknown, or a number where all of it is known. */
function contentOf(value: Value): string | number | undefined {
  if (value.some((part) => part?.token.type === "string"))
    return value
      .map((part) => part?.token.text ?? "*")
      .join("")
      .replace(/\*+/g, "*");
  return value.includes(null) ? undefined : value.reduce((sum, part) => sum + Number(part?.token.text), 0);
}

/** A link lies where its name is spelled, if that is one literal of this file; otherwise where the name is used. */
function placeOf({ sum, scope }: Use, value: Value): LinkPlace {
  const whole = value.length === 1 ? (value[0] as Literal) : undefined;
  if (whole && whole.include === undefined) return { ...spelledBy(whole.token), owner: scope.name, isDerived: false };
  const spelledIn = whole?.include === undefined ? undefined : { resource: whole.include, range: rangeOf(whole.token) };
  return { ...spelledBy(sum.find(Boolean) as Token), owner: scope.name, isDerived: true, spelledIn };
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

const rangeOf = ({ start, text }: Token): Range => ({ start, end: start + text.length });
const spelledBy = (token: Token): Pick<Link, "line" | "range"> => ({ line: token.line, range: rangeOf(token) });
