// A constant is spelled once and read in many places, all of which change with it.
import type { Link } from "../../../core/references/reference.ts";
import type { LinkContext, Spelling } from "../../../core/schema/format.ts";
import { Constants, includesOf, type Literal } from "./constants.ts";
import { parseScript, parseWholeScript } from "./outline.ts";
import { linksOfUse } from "./source.ts";

/** Every place in a script that reads one of these literals. One that makes no link there gives a doubtful one. */
export function readersOf(context: LinkContext, spellings: readonly Spelling[]): Link[] {
  const constants = spellings.filter(({ resource, start }) =>
    context.parse(resource, parseScript)?.declared.has(start),
  );
  if (constants.length === 0) return [];
  const isOwn = constants.some(({ resource }) => resource === context.name);
  const includes = isOwn ? undefined : includesOf(context.own(parseScript), context);
  if (includes && !constants.some(({ resource }) => includes.has(resource))) return [];
  const script = context.own(parseWholeScript);
  const values = new Constants(script, context);
  const isChanged = (part: Literal | null): boolean =>
    constants.some(({ resource, start }) => start === part?.token.start && resource === (part.include ?? context.name));
  return script.uses.flatMap((use): Link[] => {
    // What another constant is given is judged where that one is read.
    if (use.variable?.value === use.sum && use.variable.writes === 1) return [];
    const value = values.valueOf(use.sum, use.scope);
    const literal = value.find(isChanged);
    if (!literal) return [];
    const line = use.sum.find(Boolean)?.line;
    const links = value.length === 1 ? linksOfUse(use, value, values, context).filter(({ certain }) => certain) : [];
    const unknown: Link = { to: { kind: "name", scope: "", key: literal.token.text }, certain: false };
    return (links.length > 0 ? links : [unknown]).map((link) => ({ ...link, line }));
  });
}
