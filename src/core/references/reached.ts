import { attempt, ModscryError } from "../errors.ts";
import type { Resource } from "../layer.ts";
import { cached, groupBy } from "../maps.ts";
import { extensionOf, stemOf } from "../paths.ts";
import { fitsPattern, isBuilt } from "./matching.ts";
import { describeTarget } from "./reference.ts";
import type { Mention, ReferenceIndex, Unreadable } from "./reference-index.ts";

/** Which of the user's resources the game can come to load, by name. */
export interface Reached {
  readonly surely: ReadonlySet<string>;
  /** With the reason for the doubt. */
  readonly perhaps: ReadonlyMap<string, string>;
  /** Any of these may reach what seems unreached. */
  readonly unreadable: readonly Unreadable[];
}

const known = new WeakMap<ReferenceIndex, Reached>();

/** Follows every link from what the engine loads unasked, and from `roots`. A palette's entry is no use. */
export function reachedIn(index: ReferenceIndex, roots?: readonly Resource[]): Reached {
  return roots ? follow(index, roots) : cached(known, index, () => follow(index, []));
}

function follow(index: ReferenceIndex, roots: readonly Resource[]): Reached {
  const { workspace, rules } = index;
  const own = index.ownResources();
  const byStem = groupBy(own, ({ name }) => stemOf(name));
  const [surely, perhaps, unreadable] = [new Set<string>(), new Map<string, string>(), [] as Unreadable[]];
  const followed = new Set<Mention>();
  const queue: Resource[] = [];
  /** Followed once all that is sure is known. */
  const doubts: { readonly mention: Mention; readonly from: string }[] = [];

  function enter(stem: string, scope: string, why: string | undefined): void {
    const types = scope.split("/");
    const kin = [...types, ...rules.companions.filter((group) => group.some((type) => types.includes(type))).flat()];
    const fresh = (byStem.get(stem) ?? []).filter(
      ({ name }) => (scope === "" || kin.includes(extensionOf(name))) && !surely.has(name) && !perhaps.has(name),
    );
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
        if (mentions.code !== "unavailable")
          unreadable.push({ resource: from.name, file: from.file, problem: mentions.problem });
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

  queue.push(...roots);
  for (const resource of own)
    if (rules.loadedUnasked(resource, workspace)) enter(stemOf(resource.name), extensionOf(resource.name), undefined);
  drain();
  for (const { mention, from } of doubts) {
    const key = mention.to.key.toLowerCase();
    const stems = isBuilt(mention) ? [...byStem.keys()].filter((stem) => fitsPattern(key, stem)) : [key];
    for (const stem of stems) enter(stem, mention.to.scope, doubtOf(mention, from));
    drain();
  }
  return { surely, perhaps, unreadable };
}

function doubtOf(mention: Mention, from: string): string {
  if (mention.role === "copies") return `${from} has a copy of it, which a script may make again`;
  return isBuilt(mention) ? `${from} builds the name ${describeTarget(mention.to)}` : `${from} holds its name as text`;
}
