// Some lists are reached by position: a dialogue's lines, a creature's items. Their items are called nodes here.
// Each node is given a key that is the same in every copy, and each index is replaced by its node's key, so that
// renumbering is no change.
import { cached, groupBy } from "../maps.ts";
import { FIRST_KEY, identityOf } from "./diff-items.ts";
import { differingLabels, fieldText, hashOfStruct } from "./diff-values.ts";
import { StructPlace } from "./record-format.ts";
import { type FieldSchema, meaningOf, ownEntry, type Schema, type SchemaContext } from "./schema.ts";
import { type Field, fieldIn, listIn, numberIn, type Struct } from "./tree.ts";

/** The field that holds a node's key. */
export const NODE_KEY = "__key";

/** A copy of a struct in which each index, at any depth, has the value that `change` gives. */
export function withIndices(
  place: StructPlace,
  schema: Schema | undefined,
  context: SchemaContext,
  change: (index: number, list: string, place: StructPlace) => number,
): Struct {
  if (!schema) return place.struct;
  const inner = (struct: Struct, fields: Schema | undefined, ...steps: (string | number)[]): Struct =>
    fields ? withIndices(new StructPlace(struct, place, [...place.path, ...steps]), fields, context, change) : struct;
  const fields = place.struct.fields.map((field): Field => {
    const { label, type, value } = field;
    const meaning = meaningOf(ownEntry(schema, label), place, context);
    if (meaning?.indexInto && typeof value === "number")
      return { ...field, value: change(value, meaning.indexInto, place) } as Field;
    if (type === "struct") return withValue(field, inner(value, meaning?.fields, label));
    if (type !== "list" || !meaning?.fields) return field;
    const items = value.map((item, at) => inner(item, meaning.fields, label, at));
    return items.every((item, at) => item === value[at]) ? field : { ...field, value: items };
  });
  return fields.every((field, at) => field === place.struct.fields[at])
    ? place.struct
    : { id: place.struct.id, fields };
}

function withValue(field: Field, value: Struct): Field {
  return value === field.value ? field : ({ ...field, value } as Field);
}

export interface Node {
  readonly list: string;
  readonly at: number;
  /** Its fields, without lists and indices. */
  readonly own: Struct;
  /** The nodes that it leads to, each with the struct that holds the index. */
  readonly links: { readonly to: Node; readonly holder: Struct }[];
  key: number | undefined;
}

export interface KeyedCopy {
  /** With keys for indices, and a `NODE_KEY` in each node. */
  readonly root: Struct;
  /** By key. The record's root is a node too, under 0. */
  readonly nodes: ReadonlyMap<number, Node>;
}

/** How the items of a list of nodes are told apart, once they have keys. One that has an identity keeps its order. */
export function asNodeList(meaning: FieldSchema | undefined): FieldSchema {
  return { ...meaning, identity: [NODE_KEY], isSet: true, isUnordered: meaning?.isUnordered ?? !meaning?.identity };
}

/**
 * The first root is the original. `lists` are the labels of the lists of nodes, and `fixed` those of the lists whose
 * indices are left as they are: the ones given, and any that do not lie at the top.
 */
export function keyedCopies(
  roots: readonly Struct[],
  schema: Schema,
  context: SchemaContext,
  keep: readonly string[] = [],
): { lists: ReadonlySet<string>; fixed: ReadonlySet<string>; copies: KeyedCopy[] } {
  const [lists, fixed] = [new Set<string>(), new Set(keep)];
  const indices = roots.map((root) => {
    const found: { index: number; list: string; place: StructPlace }[] = [];
    withIndices(new StructPlace(root), schema, context, (index, list, place) => {
      found.push({ index, list, place });
      (fixed.has(list) || !fieldIn(root, list) ? fixed : lists).add(list);
      return index;
    });
    return found;
  });
  if (lists.size === 0) return { lists, fixed, copies: roots.map((root) => ({ root, nodes: new Map() })) };

  const graphs = roots.map((root, at) => {
    const nodeOf = (list: string, { fields }: Struct, at: number): Node => {
      const meanings = ownEntry(schema, list)?.fields ?? {};
      const own = fields.filter(({ type, label }) => type !== "list" && !ownEntry(meanings, label)?.indexInto);
      return { list, at, own: { id: 0, fields: own }, links: [], key: undefined };
    };
    const top: Node = { ...nodeOf("", root, 0), key: 0 };
    const byList = new Map(
      [...lists].map((list) => [list, listIn(root, list).map((item, at) => nodeOf(list, item, at))]),
    );
    for (const { index, list, place } of indices[at] ?? []) {
      const [to, from] = [byList.get(list)?.[index], byList.get(String(place.path[0]))?.[Number(place.path[1])]];
      if (to) (from ?? top).links.push({ to, holder: place.struct });
    }
    return { root, byList, nodes: [top, ...[...byList.values()].flat()] };
  });
  const [originals = []] = graphs.map(({ nodes }) => nodes);
  for (const [at, node] of originals.entries()) node.key ??= FIRST_KEY + at;
  const newKeys = new Map<string, number>();
  for (const { nodes } of graphs.slice(1)) {
    matchNodes(originals, nodes, schema);
    keyNewNodes(nodes, (name) => cached(newKeys, name, () => FIRST_KEY + originals.length + newKeys.size));
  }

  const copies = graphs.map(({ root, byList, nodes }): KeyedCopy => {
    const keyOf = (index: number, list: string): number => byList.get(list)?.[index]?.key ?? index;
    const fields = withIndices(new StructPlace(root), schema, context, keyOf).fields.map((field): Field => {
      if (field.type !== "list" || !lists.has(field.label)) return field;
      const keyField = (at: number): Field => ({ label: NODE_KEY, type: "dword", value: keyOf(at, field.label) });
      return { ...field, value: field.value.map(({ id, fields }, at) => ({ id, fields: [...fields, keyField(at)] })) };
    });
    return { root: { id: root.id, fields }, nodes: new Map(nodes.map((node) => [node.key ?? 0, node])) };
  });
  return { lists, fixed, copies };
}

/** The key of a node, or of the node that a link leads to. */
export function nodeKeyIn(item: Struct): number | undefined {
  const isKey = ({ type, value }: Field): boolean =>
    type !== "float" && typeof value === "number" && value >= FIRST_KEY;
  return numberIn(item, NODE_KEY) ?? (item.fields.find(isKey)?.value as number | undefined);
}

const contentOf = ({ list, own }: Node): string => `${list} ${hashOfStruct(own)}`;

/** Nodes whose content no other has are matched first. From those and the root, the rest are reached by their links. */
function matchNodes(originals: readonly Node[], nodes: readonly Node[], schema: Schema): void {
  const taken = new Set<Node>();
  const queue: [Node, Node][] = [];
  const pair = (old: Node | undefined, node: Node | undefined): void => {
    if (!old || !node || taken.has(old) || (node.key ?? 0) !== 0) return;
    node.key = old.key;
    taken.add(old);
    queue.push([old, node]);
  };
  const pairBy = (
    olds: readonly Node[],
    news: readonly Node[],
    keyOf: (node: Node) => string,
    isSole: boolean,
  ): void => {
    const groups = groupBy(new Set(olds.filter((old) => !taken.has(old))), keyOf);
    for (const [key, own] of groupBy(new Set(news.filter(({ key }) => key === undefined)), keyOf)) {
      const others = groups.get(key) ?? [];
      if (key !== "" && (!isSole || (own.length === 1 && others.length === 1)))
        for (const [at, node] of own.entries()) pair(others[at], node);
    }
  };
  const targets = ({ links }: Node): Node[] => links.map(({ to }) => to);
  const childrenOf = (node: Node): string => targets(node).map(contentOf).join();
  const textOf = ({ list, own }: Node): string =>
    own.fields.flatMap((field) => (field.type === "cexolocstring" ? `${list} ${fieldText(field)}` : [])).join();

  pair(originals[0], nodes[0]);
  pairBy(originals, nodes, contentOf, true);
  const spread = (): void => {
    for (let next = queue.shift(); next; next = queue.shift()) {
      const [olds, news] = next.map(targets) as [Node[], Node[]];
      pairBy(olds, news, (node) => `${contentOf(node)} ${childrenOf(node)}`, false);
      pairBy(olds, news, contentOf, false);
      pairBy(olds, news, textOf, true);
      pairBy(olds, news, childrenOf, true);
      const [gone, fresh] = [olds.filter((old) => !taken.has(old)), news.filter(({ key }) => key === undefined)];
      for (const [at, node] of gone.length === fresh.length ? fresh.entries() : []) {
        const old = gone[at];
        const isEdited = old?.list === node.list && differingLabels(old.own, node.own).length === 1;
        if (isEdited && olds.indexOf(old) === news.indexOf(node)) pair(old, node);
      }
    }
  };
  spread();
  const identity = ({ list, own }: Node): string => {
    const meaning = ownEntry(schema, list);
    return meaning?.identity ? `${list} ${identityOf(own, meaning)}` : "";
  };
  pairBy(originals, nodes, identity, true);
  // A "Goodbye" that went here and one that came there are two lines, not one that moved.
  const byText = groupBy(originals, textOf);
  const isTelling = (node: Node): boolean => node.links.length > 0 || byText.get(textOf(node))?.length === 1;
  pairBy(originals, nodes, (node) => (byText.get(textOf(node))?.length === 1 ? textOf(node) : ""), true);
  pairBy(originals, nodes, (node) => (isTelling(node) ? `${contentOf(node)} ${childrenOf(node)}` : ""), true);
  spread();
  // Nothing leads to these, so only their order can tell.
  const unreached = (all: readonly Node[]): Node[] => {
    const reached = new Set(all.flatMap(targets));
    return all.filter((node) => !reached.has(node));
  };
  pairBy(unreached(originals), unreached(nodes), contentOf, false);
  spread();
}

/** A new node is known by its content and by what leads to it, so that one which two copies added is one node. */
function keyNewNodes(nodes: readonly Node[], keyFor: (name: string) => number): void {
  const counts = new Map<string, number>();
  const queue = nodes.filter(({ key }) => key !== undefined);
  const name = (node: Node, parent?: Node): void => {
    if (node.key !== undefined) return;
    const kind = `${parent?.key} ${contentOf(node)}`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    node.key = keyFor(`${kind} ${counts.get(kind)}`);
    queue.push(node);
  };
  for (const parent of queue) for (const { to } of parent.links) name(to, parent);
  for (const node of nodes) name(node);
}
