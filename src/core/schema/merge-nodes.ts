// Keeps a merged record's indices sound: none may lead to a node that is gone.

import { append } from "../maps.ts";
import type { Clashes, Side } from "../merging/three-way.ts";
import { listed } from "../words.ts";
import { type KeyedCopy, NODE_KEY, type Node, withIndices } from "./diff-indices.ts";
import { FIRST_KEY, nameOfItem } from "./diff-items.ts";
import { fieldText, hashOfStruct, sameFields } from "./diff-values.ts";
import { StructPlace } from "./record-format.ts";
import type { Schema, SchemaContext } from "./schema.ts";
import { describePath, type Field, listIn, numberIn, type Struct } from "./tree.ts";

const keyOf = ({ key }: Node): number => key ?? 0;

/**
 * A branch that one side removed is one conflict if another side changed it, added to it or linked to it. It then
 * stays or goes as a whole. Gives, by key, whether each node in question stays.
 */
export function settleRemovedNodes(
  base: KeyedCopy,
  sides: readonly Side<KeyedCopy>[],
  clashes: Clashes,
): Map<number, boolean> {
  const fates = new Map<number, boolean>();
  const touched = sides.map(({ content }) => touchedNodes(base, content));
  for (const remover of sides)
    for (const branch of branchesOf(
      [...base.nodes.values()].filter(({ key = 0 }) => !remover.content.nodes.has(key)),
    )) {
      const changers = sides.filter(
        (side, at) => side !== remover && branch.some((node) => touched[at]?.has(keyOf(node))),
      );
      const [top] = branch as [Node];
      if (changers.length === 0 || fates.has(keyOf(top))) continue;
      const rivals = sides.filter((side) => side === remover || changers.includes(side));
      const path = describePath([top.list, top.at]);
      const text = top.own.fields.find(({ type }) => type === "cexolocstring");
      const name = nameOfItem(top.own) ?? (text && fieldText(text).slice(0, 60));
      const versions = rivals.map((side) => ({ side: side.name, value: side === remover ? null : path }));
      const message = `${path}${name ? ` (${name})` : ""} was removed by ${remover.name}, but changed or linked to by ${listed(changers.map((side) => side.name))}.`;
      const stays = clashes.choose(rivals, { kind: "removal", path, versions, message }, true) !== remover;
      for (const node of branch) fates.set(keyOf(node), stays);
      for (const { content } of changers) for (const key of addedUnder(branch, content, base)) fates.set(key, stays);
    }
  return fates;
}

/** The base's nodes that a copy changed, or gave a new or changed link. */
function touchedNodes(base: KeyedCopy, copy: KeyedCopy): Set<number> {
  const touched = new Set<number>();
  const linkName = ({ to, holder }: Node["links"][number]): string =>
    `${to.key} ${hashOfStruct({ id: 0, fields: holder.fields.filter(({ value }) => typeof value !== "number") })}`;
  for (const [key, node] of copy.nodes) {
    const old = base.nodes.get(key);
    const oldLinks = new Set(old?.links.map(linkName));
    const fresh = node.links.filter((link) => !oldLinks.has(linkName(link)));
    if (old && (fresh.length > 0 || !sameFields(old.own, node.own))) touched.add(key);
    for (const { to } of fresh) touched.add(keyOf(to));
  }
  return touched;
}

/** The groups of nodes that links join, each led by one that no other of them leads to, if there is one. */
function branchesOf(nodes: readonly Node[]): Node[][] {
  const [left, neighbours, led] = [new Set(nodes), new Map<Node, Node[]>(), new Set<Node>()];
  for (const node of nodes)
    for (const { to } of node.links.filter(({ to }) => left.has(to))) {
      append(neighbours, node, to);
      append(neighbours, to, node);
      led.add(to);
    }
  return nodes
    .toSorted((a, b) => Number(led.has(a)) - Number(led.has(b)))
    .flatMap((top) => {
      if (!left.delete(top)) return [];
      const branch = [top];
      for (const node of branch) branch.push(...(neighbours.get(node) ?? []).filter((other) => left.delete(other)));
      return [branch];
    });
}

/** The keys of a copy's new nodes that hang from a branch. */
function addedUnder(branch: readonly Node[], copy: KeyedCopy, base: KeyedCopy): number[] {
  const found = new Set(branch.flatMap((node) => copy.nodes.get(keyOf(node)) ?? []));
  for (const { links } of found) for (const { to } of links) if (!base.nodes.has(keyOf(to))) found.add(to);
  return [...found].map(keyOf);
}

/** A merged root with positions in place of its keys again. */
export function withPositions(
  root: Struct,
  lists: ReadonlySet<string>,
  schema: Schema,
  context: SchemaContext,
  clashes: Clashes,
): Struct {
  const positions = new Map(
    [...lists].flatMap((list) => listIn(root, list).map((node, at) => [numberIn(node, NODE_KEY), at] as const)),
  );
  const positionOf = (key: number, list: string, { path }: StructPlace): number => {
    const position = key < FIRST_KEY ? key : positions.get(key);
    const message = `${describePath(path)} leads to an item of ${list} that another side removed.`;
    if (position === undefined)
      clashes.left.push({ kind: "reference", path: describePath(path), versions: [], message });
    return position ?? 0;
  };
  const withoutKey = (node: Struct): Struct => ({
    ...node,
    fields: node.fields.filter(({ label }) => label !== NODE_KEY),
  });
  const fields = withIndices(new StructPlace(root), schema, context, positionOf).fields.map(
    (field): Field =>
      field.type === "list" && lists.has(field.label) ? { ...field, value: field.value.map(withoutKey) } : field,
  );
  return { ...root, fields };
}
