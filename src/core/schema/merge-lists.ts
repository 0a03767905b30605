// Merges the copies of one list of a record: by identity where the schema gives one, and else by position.
import { append } from "../maps.ts";
import { outOfOrder, type Pairs } from "../merging/align.ts";
import { type Clashes, type Conflict, mergeOrder, type Version } from "../merging/three-way.ts";
import { listed } from "../words.ts";
import { NODE_KEY, nodeKeyIn } from "./diff-indices.ts";
import { identityOf, matchItems, nameOfItem, STRUCT_ID, spotOf } from "./diff-items.ts";
import { differingLabels, hashOfStruct, sameFields } from "./diff-values.ts";
import type { FieldSchema } from "./schema.ts";
import { describePath, type FieldPath, fieldIn, type Struct } from "./tree.ts";

type List = Version<readonly Struct[]>;

export interface ListPlace {
  readonly path: FieldPath;
  readonly meaning: FieldSchema | undefined;
  readonly clashes: Clashes;
  /** By key, whether a node that one side removed and another needs stays. Links to it share its fate. */
  readonly fates: ReadonlyMap<number, boolean>;
  readonly isCatalogue: boolean;
  mergeItem(base: Struct | undefined, versions: readonly Version<Struct>[], at: number): Struct;
}

export function mergeLists(base: readonly Struct[], lists: readonly List[], place: ListPlace): readonly Struct[] {
  const labels = place.meaning?.identity;
  const inDoubt = new Set<Struct>();
  const items = labels ? byIdentity(base, lists, place, inDoubt) : byPosition(base, lists, place);
  const all = [base, ...lists.map(({ value }) => value)];
  const idsCount =
    !labels?.includes(STRUCT_ID) &&
    all.every((list) => list.every(({ id }, at) => id === at)) &&
    (all.some(({ length }) => length > 1) || items.some((item) => nodeKeyIn(item) !== undefined));
  if (!idsCount) return items;
  // An item that may yet go takes up no id, so that two drafts differ in nothing else.
  let next = 0;
  return items.map((item) => {
    const id = inDoubt.has(item) ? next : next++;
    return item.id === id ? item : { ...item, id };
  });
}

function sidesOf(versions: readonly Version<unknown>[]): string {
  return listed(versions.map(({ side }) => side));
}

/** Records a conflict about a whole item or list, and gives the version that stands. */
function clash<Value>(
  rivals: readonly Version<Value>[],
  { clashes }: ListPlace,
  path: FieldPath,
  item: Struct | undefined,
  problem: string,
  kind: Conflict["kind"] = "field",
): Value {
  const name = item && nameOfItem(item);
  const versions = rivals.map(({ side, value }) => ({ side, value: value ? (name ?? describePath(path)) : null }));
  const message = `${describePath(path)}${name ? ` (${name})` : ""} ${problem}.`;
  return clashes.choose(rivals, { kind, path: describePath(path), versions, message }, true)?.value as Value;
}

/** One item, from each side's version of it. A side that removed it has none. */
function mergeItem(
  base: Struct | undefined,
  versions: readonly Version<Struct | undefined>[],
  at: number,
  place: ListPlace,
): Struct | undefined {
  const present = versions.flatMap(({ side, value }) => (value ? { side, value } : []));
  const changed = present.filter(({ value }) => !base || !sameFields(base, value));
  const [path, item] = [[...place.path, at], present[0]?.value];
  const stays =
    item && place.meaning?.isSet && place.fates.size > 0 ? place.fates.get(nodeKeyIn(item) ?? -1) : undefined;
  if (!item || stays === false) return undefined;
  if (base && present.length < versions.length && !stays) {
    if (changed.length === 0) return undefined;
    if (place.isCatalogue) return keptOfCatalogue(base, versions, at, place);
    const removers = versions.filter(({ value }) => !value);
    const rivals = versions.filter(({ side, value }) => !value || changed.some((each) => each.side === side));
    return clash(
      rivals,
      place,
      path,
      item,
      `was removed by ${sidesOf(removers)}, but changed by ${sidesOf(changed)}`,
      "removal",
    );
  }
  const [first] = changed;
  if (!first && place.fates.size === 0) return item;
  // Two new items are never blended, but two new folders of one name may each bring their own contents.
  const isList = (label: string): boolean =>
    changed.every(({ value }) => (fieldIn(value, label)?.type ?? "list") === "list");
  const differing = changed.flatMap(({ value }) =>
    value === first?.value ? [] : differingLabels(first?.value ?? item, value),
  );
  // A clash on a single field says most by itself.
  const touched = new Set(base ? changed.flatMap(({ value }) => differingLabels(base, value)) : differing);
  const isOneField = touched.size === 1 && ![...touched].some(isList);
  if (!isOneField && (place.meaning?.isWhole ? differing.length > 0 : !base && !differing.every(isList)))
    return clash(changed, place, path, item, `was ${base ? "changed" : "added"} differently by ${sidesOf(changed)}`);
  return place.mergeItem(base, present, at);
}

/** A removed folder keeps what another side put in it. A removed entry only repeated what its file says, and goes. */
function keptOfCatalogue(
  base: Struct,
  versions: readonly Version<Struct | undefined>[],
  at: number,
  place: ListPlace,
): Struct | undefined {
  const emptied = { ...base, fields: base.fields.filter(({ type }) => type !== "list") };
  const merged = place.mergeItem(
    base,
    versions.map(({ side, value }) => ({ side, value: value ?? emptied })),
    at,
  );
  return merged.fields.some((field) => field.type === "list" && field.value.length > 0) ? merged : undefined;
}

function byPosition(base: readonly Struct[], lists: readonly List[], place: ListPlace): readonly Struct[] {
  const isSame = (a: readonly Struct[], b: readonly Struct[]): boolean =>
    a.length === b.length && a.every((item, at) => sameFields(item, b[at] as Struct));
  const changed = lists.filter(({ value }) => !isSame(base, value));
  const [first] = changed;
  const resized = changed.filter(({ value }) => value.length !== base.length);
  // In a list of skills or tiles, the position is the meaning, so values that seem to have slid are no insertion.
  const isGrid = place.meaning?.isWhole || base.every(({ fields }) => fields.length <= 1);
  const hasSlid = ({ value }: List): boolean =>
    (!isGrid || value.length !== base.length) && matchItems(base, value).some((old, at) => (old ?? at) !== at);
  if (resized.length > 1 || (resized.length > 0 && place.meaning?.isWhole) || changed.some(hasSlid)) {
    if (first && changed.every(({ value }) => isSame(first.value, value))) return first.value;
    return clash(
      changed,
      place,
      place.path,
      undefined,
      `counts by position, and ${sidesOf(changed)} changed it in ways that do not fit together`,
    );
  }
  return Array.from(
    { length: Math.max(base.length, resized[0]?.value.length ?? 0) },
    (_, at) =>
      mergeItem(
        base[at],
        lists.map(({ side, value }) => ({ side, value: value[at] })),
        at,
        place,
      ) ?? [],
  ).flat();
}

/** A side's list, with each item's position under a key that is the same in every side. */
interface Keyed extends List {
  readonly pairs: Pairs;
  readonly positions: Map<string, number>;
}

/** An item of the base has its position there for a key. */
function keyed(base: readonly Struct[], { side, value }: List, meaning: FieldSchema): Keyed {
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
function rewrittenItems(base: readonly Struct[], copies: readonly Keyed[], meaning: FieldSchema): Map<string, string> {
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
    return byHint;
  });
  for (const at of dropped) {
    const hints = hintsOf(base[at] as Struct, at - 1);
    const keys = additions.flatMap(
      (byHint) => hints.flatMap((hint) => byHint.get(hint) ?? []).find((key) => !rewritten.has(key)) ?? [],
    );
    if (keys.length === copies.length) for (const key of keys) rewritten.set(key, String(at));
  }
  return rewritten;
}

function byIdentity(
  base: readonly Struct[],
  lists: readonly List[],
  place: ListPlace,
  inDoubt: Set<Struct>,
): readonly Struct[] {
  const { meaning = {} } = place;
  const { isUnordered } = meaning;
  const isNodes = meaning.identity?.[0] === NODE_KEY;
  const matched = lists.map((list) => keyed(base, list, meaning));
  const rewritten = isNodes ? new Map<string, string>() : rewrittenItems(base, matched, meaning);
  const copies = matched.map((copy) => ({
    ...copy,
    positions: new Map([...copy.positions].map(([key, at]) => [rewritten.get(key) ?? key, at])),
  }));
  const wholes = new Set(rewritten.values());

  const reordered = isUnordered ? [] : copies.filter(({ pairs }) => outOfOrder(pairs).length > 0);
  const isInAll = (key: string): boolean => reordered.every(({ positions }) => positions.has(key));
  const orders = new Set(reordered.map(({ positions }) => [...positions.keys()].filter(isInAll).join()));
  const rivals = reordered.map((copy) => ({ side: copy.side, value: copy }));
  const leader =
    orders.size > 1
      ? clash(rivals, place, place.path, undefined, `was put in different orders by ${sidesOf(rivals)}`)
      : (reordered[0] ?? copies[0]);
  const keys = [leader, ...copies].map((copy) => [...(copy?.positions.keys() ?? [])]);
  // A new node goes last, so that our nodes keep their numbers.
  const order = isNodes && isUnordered ? [...new Set(keys.flat())] : mergeOrder([], keys);

  const [items, contested]: [Struct[], Struct[]] = [[], []];
  for (const key of order) {
    const versions = copies.map(({ side, value, positions }) => ({ side, value: value[positions.get(key) ?? -1] }));
    const at = copies.map(({ positions }) => positions.get(key)).find((each) => each !== undefined) ?? 0;
    const item = mergeItem(
      base[Number(key)],
      versions,
      at,
      wholes.has(key) ? { ...place, meaning: { isWhole: true } } : place,
    );
    if (!item) continue;
    const mayGo = (key in base && versions.some(({ value }) => !value)) || place.fates.has(nodeKeyIn(item) ?? -1);
    const isInDoubt = mayGo && place.clashes.rules.lean && !place.clashes.rules.prefer;
    // A node that may yet go stands last, where it moves no other.
    if (isInDoubt && isNodes && isUnordered) contested.push(item);
    else items.push(item);
    if (isInDoubt && !isNodes) inDoubt.add(item);
  }
  return [...items, ...contested];
}
