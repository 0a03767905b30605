// Which items of the sides' lists are versions of one item.
import { append } from "../maps.ts";
import type { Pairs } from "../merging/align.ts";
import type { Version } from "../merging/three-way.ts";
import { identityOf, matchItems, spotOf } from "./diff-items.ts";
import { hashOfStruct } from "./diff-values.ts";
import type { FieldSchema } from "./schema.ts";
import type { Struct } from "./tree.ts";

export type List = Version<readonly Struct[]>;

/** A side's list, with each item's position under a key that is the same in every side. */
export interface Keyed extends List {
  readonly pairs: Pairs;
  readonly positions: Map<string, number>;
}

/** An item of the base has its position there for a key. */
export function keyed(base: readonly Struct[], { side, value }: List, meaning: FieldSchema): Keyed {
  const pairs = matchItems(base, value, meaning);
  const counts = new Map<string, number>();
  const keyOf = (item: Struct, at: number): string => {
    if (pairs[at] !== undefined) return String(pairs[at]);
    // Items that nothing identifies are not the same one for looking alike.
    const mark = meaning.isSet ? "" : meaning.identity?.length ? spotOf(item) || hashOfStruct(item) : side;
    const kind = `${identityOf(item, meaning)} ${mark}`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    return `new ${counts.get(kind)} ${kind}`;
  };
  return { side, value, pairs, positions: new Map(value.map((item, at) => [keyOf(item, at), at])) };
}

/**
 * An item that every side dropped for a new one, in its place or of its kind, is one that each changed past knowing.
 * Gives the key of that item for each of those new ones.
 */
export function rewrittenItems(
  base: readonly Struct[],
  copies: readonly Keyed[],
  meaning: FieldSchema,
): Map<string, string> {
  const rewritten = new Map<string, string>();
  const dropped = [...base.keys()].filter((at) => copies.every(({ positions }) => !positions.has(String(at))));
  if (copies.length < 2 || dropped.length === 0) return rewritten;
  const hintsOf = (item: Struct, previous: number | undefined): string[] => [
    ...(spotOf(item) === "" && previous !== undefined ? [`after ${previous}`] : []),
    ...(meaning.isSet ? [] : [identityOf(item, meaning)]),
  ];
  const additions = copies.map(({ value, pairs, positions }) => {
    const byHint = new Map<string, string[]>();
    for (const [key, at] of positions)
      if (pairs[at] === undefined && !copies.every((copy) => copy.positions.has(key)))
        for (const hint of hintsOf(value[at] as Struct, at === 0 ? -1 : pairs[at - 1])) append(byHint, hint, key);
    for (const keys of byHint.values()) keys.reverse();
    return byHint;
  });
  const firstUnused = (stack: string[]): string | undefined => {
    while (rewritten.has(stack.at(-1) ?? "")) stack.pop();
    return stack.at(-1);
  };
  for (const at of dropped) {
    const hints = hintsOf(base[at] as Struct, at - 1);
    const keys = additions.flatMap(
      (byHint) => hints.map((hint) => firstUnused(byHint.get(hint) ?? [])).find(Boolean) ?? [],
    );
    if (keys.length === copies.length) for (const key of keys) rewritten.set(key, String(at));
  }
  return rewritten;
}
