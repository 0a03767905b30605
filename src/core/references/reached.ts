import { attempt, ModscryError } from "../errors.ts";
import type { Resource } from "../layer.ts";
import { cached, groupBy } from "../maps.ts";
import { extensionOf, stemOf } from "../paths.ts";
import { isBuilt, namesFitting } from "./matching.ts";
import type { Mention } from "./mentions.ts";
import { describeTarget } from "./reference.ts";
import { type ReferenceIndex, type Unreadable, unreadableOf } from "./reference-index.ts";
import { companionTypes } from "./rules.ts";

/** Which of the user's resources the game can come to load, by name. */
export interface Reached {
  readonly surely: ReadonlySet<string>;
  /** With the reason for the doubt. */
  readonly perhaps: ReadonlyMap<string, string>;
  /** Any of these may reach what seems unreached. */
  readonly unreadable: readonly Unreadable[];
}

type Doubt = (resource: Resource) => string | undefined;

const known = new WeakMap<ReferenceIndex, Reached>();

/**
 * Follows every link from what the engine loads unasked, and from `roots`. A palette's entry is no use.
 * `doubtOn` gives further reasons why a resource may be used.
 */
export function reachedIn(index: ReferenceIndex, roots?: readonly Resource[], doubtOn?: Doubt): Reached {
  return roots ? follow(index, roots, doubtOn) : cached(known, index, () => follow(index, []));
}

function follow(index: ReferenceIndex, roots: readonly Resource[], doubtOn?: Doubt): Reached {
  const { workspace, rules } = index;
  const own = index.ownResources();
  const byStem = groupBy(own, ({ name }) => stemOf(name));
  const [surely, perhaps, unreadable] = [new Set<string>(), new Map<string, string>(), [] as Unreadable[]];
  const followed = new Set<Mention>();
  const queue: Resource[] = [];
  /** Followed once all that is sure is known. */
  const doubts: { readonly mention: Mention; readonly from: string }[] = [];

  const kinByScope = new Map<string, string[]>();
  const isNew = ({ name }: Resource): boolean => !surely.has(name) && !perhaps.has(name);

  function enter(stem: string, scope: string, why: string | undefined): void {
    const files = byStem.get(stem);
    if (!files?.some(isNew)) return;
    const kin = cached(kinByScope, scope, () => companionTypes(rules, scope));
    const fresh = files.filter((file) => isNew(file) && (scope === "" || kin.includes(extensionOf(file.name))));
    for (const resource of fresh) {
      if (why === undefined) surely.add(resource.name);
      else perhaps.set(resource.name, why);
      queue.push(resource);
    }
  }

  function drain(): void {
    for (let from = queue.pop(); from; from = queue.pop()) {
      const resource = from;
      const mentions = attempt(() => index.mentionsOf(resource));
      if (mentions instanceof ModscryError) {
        if (mentions.code !== "unavailable") unreadable.push(unreadableOf(from, mentions));
        continue;
      }
      for (const mention of mentions) {
        const { to, certain, role } = mention;
        if (role === "defines" || role === "lists" || (to.kind !== "resource" && to.kind !== "name")) continue;
        if (followed.has(mention)) continue;
        followed.add(mention);
        if (!certain || role === "copies") doubts.push({ mention, from: from.name });
        else enter(to.key, to.scope, perhaps.has(from.name) ? `${from.name} uses it, and may be used` : undefined);
      }
    }
  }

  function followDoubts(): void {
    const stems = [...byStem.keys()].filter((stem) => byStem.get(stem)?.some(isNew));
    const fitting = namesFitting(stems);
    for (const { mention, from } of doubts) {
      const key = mention.to.key.toLowerCase();
      const open = isBuilt(mention) ? fitting(key) : [key];
      for (const stem of open) if (byStem.get(stem)?.some(isNew)) enter(stem, mention.to.scope, doubtOf(mention, from));
      drain();
    }
    doubts.length = 0;
  }

  for (const root of roots) queue.push(root);
  for (const resource of own)
    if (rules.loadedUnasked(resource, workspace)) enter(stemOf(resource.name), extensionOf(resource.name), undefined);
  drain();
  followDoubts();
  for (const resource of doubtOn ? own : []) {
    const why = doubtOn?.(resource);
    if (why !== undefined) enter(stemOf(resource.name), extensionOf(resource.name), why);
  }
  drain();
  followDoubts();
  return { surely, perhaps, unreadable };
}

function doubtOf(mention: Mention, from: string): string {
  if (mention.role === "copies") return `${from} has a copy of it, which a script may make again`;
  return isBuilt(mention) ? `${from} builds the name ${describeTarget(mention.to)}` : `${from} holds its name as text`;
}
