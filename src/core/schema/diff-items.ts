// Which items of two copies of a list are the same ones. Diff and merge share it.

import { groupBy } from "../maps.ts";
import { align, type Pairs, unpaired } from "../merging/align.ts";
import { differingLabels, hashOfStruct, roughValue, sameFields } from "./diff-values.ts";
import type { FieldSchema } from "./schema.ts";
import { fieldIn, type Struct } from "./tree.ts";

/** Stands for an item's own id in `identity`. */
export const STRUCT_ID = "__struct_id";
/** The keys that stand for indices lie above every number that an index can hold. */
export const FIRST_KEY = 2 ** 33;
const NAMING = /^(Tag|TemplateResRef|InventoryRes|ResRef|Area_Name|Mod_Hak|Name)$/i;
/** Past this many pairs of look-alikes, only their order tells them apart. */
const MOST_PAIRS = 10_000;

export type ListMeaning = Pick<FieldSchema, "identity" | "isSet"> | undefined;

/** What a builder knows an item by. */
export function nameOfItem({ fields }: Struct): string | undefined {
  const names = fields.filter(({ label, value }) => value && typeof value === "string" && NAMING.test(label));
  return (names.find(({ label }) => label === "Tag") ?? names[0])?.value as string | undefined;
}

/** In a set, the first of the labels that an item has names it: a palette holds blueprints beside folders. */
export function identityOf(item: Struct, { identity = [], isSet }: NonNullable<ListMeaning>): string {
  const part = (label: string): string => {
    const field = fieldIn(item, label);
    if (label === STRUCT_ID) return String(item.id);
    if (!field) return "";
    return `${label} ${field.type === "resref" ? field.value.toLowerCase() : roughValue(field)}`;
  };
  return isSet ? (identity.map(part).find(Boolean) ?? "") : identity.map(part).join("\0");
}

/** Where a placed object stands; empty for any other item. */
export function spotOf({ fields }: Struct): string {
  const floats = fields.filter(({ type, label }) => type === "float" && /^[XYZ](Position)?$/.test(label));
  return floats
    .map((field) => `${field.label} ${roughValue(field)}`)
    .sort()
    .join();
}

/** For each later item, its position in the earlier list. Where a list has an identity, its items may move freely. */
export function matchItems(before: readonly Struct[], after: readonly Struct[], meaning?: ListMeaning): Pairs {
  const keys = (keyOf: (item: Struct) => string | number) => ({ before: before.map(keyOf), after: after.map(keyOf) });
  const labels = meaning?.identity;
  if (!meaning || !labels?.length)
    return align(
      keys(hashOfStruct),
      keys((item) => nameOfItem(item) ?? ""),
    );

  const matching = new Matching(before, after);
  const identity = (item: Struct): string => identityOf(item, meaning);
  const isAlike = (old: Struct, item: Struct): boolean => sameFields(old, item) && identity(old) === identity(item);
  matching.ends(isAlike);
  matching.inOrder((item) => `${identity(item)} ${hashOfStruct(item)}`, isAlike);
  if (meaning.isSet) {
    matching.inOrder(identity);
    // A folder or a quest with all the same contents has only been given another name.
    const hasContents = ({ fields }: Struct): boolean =>
      fields.some((field) => field.type === "list" && field.value.length > 0);
    matching.inPlace(
      () => "",
      (old, item) => hasContents(item) && differingLabels(old, item).length === 1 && !isLink(item),
    );
    return matching.pairs;
  }
  matching.nearest(
    (item) => `${identity(item)} ${spotOf(item)}`,
    before.some(spotOf) ? undefined : matching.isAlone(identity),
  );
  matching.inOrder(identity, matching.isAlone(identity));
  matching.inPlace(identity);
  // What is left has another identity: it is the same item only if nearly all else stayed.
  const keepsMost = (old: Struct, item: Struct): boolean => {
    const differing = differingLabels(old, item);
    if (spotOf(item) === "") return differing.length === 1 && item.fields.length >= 8;
    return spotOf(old) === spotOf(item) && !labels.every((label) => differing.includes(label));
  };
  matching.inOrder(spotOf, (old, item) => spotOf(item) !== "" && keepsMost(old, item));
  matching.inPlace(() => "", keepsMost);
  return matching.pairs;
}

/** An index that leads elsewhere makes another link. */
function isLink({ fields }: Struct): boolean {
  return fields.some(({ type, value }) => type !== "float" && typeof value === "number" && value >= FIRST_KEY);
}

/** For a reader, an item in which one number changed is still that item, even if that number identifies it. */
export function withRenumbered(pairs: Pairs, before: readonly Struct[], after: readonly Struct[]): Pairs {
  const taken = new Set(pairs);
  return pairs.map((old, at) => {
    const [was, is] = [before[at], after[at] as Struct];
    const [label, second] = old === undefined && was && !taken.has(at) && !isLink(is) ? differingLabels(was, is) : [];
    return label !== undefined && second === undefined && typeof fieldIn(is, label)?.value === "number" ? at : old;
  });
}

type KeyOf = (item: Struct) => string;
type Test = (old: Struct, item: Struct) => boolean;

/** Each step pairs some of the items that the steps before it left. */
class Matching {
  readonly pairs: (number | undefined)[];
  readonly #before: readonly Struct[];
  readonly #after: readonly Struct[];

  constructor(before: readonly Struct[], after: readonly Struct[]) {
    [this.#before, this.#after] = [before, after];
    this.pairs = after.map(() => undefined);
  }

  ends(test: Test): void {
    let [start, to, end] = [0, this.#before.length, this.#after.length];
    while (start < to && start < end && this.#pair(start, start, test)) start++;
    while (start < to && start < end && this.#pair(to - 1, end - 1, test)) [to, end] = [to - 1, end - 1];
  }

  /** Whether no other item of either list has that key. */
  isAlone(keyOf: KeyOf): Test {
    let groups: Map<string, Struct[]>[] | undefined;
    return (_, item) => {
      groups ??= [this.#before, this.#after].map((items) => groupBy(items, keyOf));
      return groups.every((group) => group.get(keyOf(item))?.length === 1);
    };
  }

  inOrder(keyOf: KeyOf, test?: Test): void {
    for (const [olds, news] of this.#groups(keyOf, keyOf))
      for (const [at, position] of news.entries()) this.#pair(olds[at], position, test);
  }

  /** Items of one key that are more like each other than like any other, and mostly alike unless `isSure`. */
  nearest(keyOf: KeyOf, isSure: Test = () => true): void {
    for (const [olds, news] of this.#groups(keyOf, keyOf)) {
      if (olds.length * news.length > MOST_PAIRS) continue;
      const distances = olds.map((old) =>
        news.map((at) => differingLabels(this.#before[old] as Struct, this.#after[at] as Struct).length),
      );
      for (const [row, own] of distances.entries()) {
        const least = Math.min(...own);
        const column = own.indexOf(least);
        const isBest =
          own.lastIndexOf(least) === column &&
          distances.every((other, at) => at === row || (other[column] ?? 0) > least);
        if (isBest)
          this.#pair(
            olds[row],
            news[column] ?? -1,
            (old, item) => least * 4 <= item.fields.length || isSure(old, item),
          );
      }
    }
  }

  /** Items of one key that follow the same neighbour, where there are as many as before. */
  inPlace(keyOf: KeyOf, test?: Test): void {
    const kept = new Set(this.pairs);
    const neighbours = (olds: Pairs): number[] => {
      let last = -1;
      return olds.map((old) => {
        last = old ?? last;
        return last;
      });
    };
    const [earlier, later] = [
      neighbours(this.#before.map((_, at) => (kept.has(at) ? at : undefined))),
      neighbours(this.pairs),
    ];
    const groups = this.#groups(
      (item, at) => `${earlier[at]} ${keyOf(item)}`,
      (item, at) => `${later[at]} ${keyOf(item)}`,
    );
    for (const [olds, news] of groups)
      if (olds.length === news.length)
        for (const [at, position] of news.entries()) this.#pair(olds[at], position, test);
  }

  #pair(old: number | undefined, at: number, test?: Test): boolean {
    const [was, is] = [this.#before[old ?? -1], this.#after[at]];
    if (!was || !is || test?.(was, is) === false) return false;
    this.pairs[at] = old;
    return true;
  }

  #groups(
    ...[oldKey, newKey]: [(item: Struct, at: number) => string, (item: Struct, at: number) => string]
  ): [number[], number[]][] {
    const news = [...this.pairs.keys()].filter((at) => this.pairs[at] === undefined);
    if (news.length === 0) return [];
    const olds = groupBy(unpaired(this.pairs, this.#before.length), (at) => oldKey(this.#before[at] as Struct, at));
    if (olds.size === 0) return [];
    return [...groupBy(news, (at) => newKey(this.#after[at] as Struct, at))].map(([key, own]) => [
      olds.get(key) ?? [],
      own,
    ]);
  }
}
