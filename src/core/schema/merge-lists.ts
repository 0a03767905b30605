// Merges the copies of one list of a record: by identity where the schema gives one, and else by position.
import { outOfOrder } from "../merging/align.ts";
import { type Clashes, type Conflict, mergeOrder, type Version } from "../merging/three-way.ts";
import { listed } from "../words.ts";
import { NODE_KEY, nodeKeyIn } from "./diff-indices.ts";
import { matchItems, nameOfItem, STRUCT_ID } from "./diff-items.ts";
import { differingLabels, sameFields } from "./diff-values.ts";
import { keyed, type List, rewrittenItems } from "./merge-keys.ts";
import type { FieldSchema } from "./schema.ts";
import { describePath, type FieldPath, fieldIn, type Struct } from "./tree.ts";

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
