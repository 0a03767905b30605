import { SCRIPT } from "../../aurora/schemas/tables/kinds.ts";
import { ModscryError } from "../../core/errors.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import { chainPlans } from "../../core/plan.ts";
import { namesOf, type Target } from "../../core/references/reference.ts";
import { counted, didYouMean, listed } from "../../core/words.ts";
import { itemScriptsOf } from "../references/item-scripts.ts";
import { followed, type RenamePlan, renamePlan } from "./follow.ts";
import { renameResource } from "./rename-resource.ts";
import { type EditScope, editScope } from "./scope.ts";

/** What the toolset takes. */
const LONGEST_TAG = 32;

export function renameTag(scope: EditScope, target: Target, typed: string): RenamePlan {
  const tag = typed.trim().replace(/^tag:/i, "");
  if (!/^[\w-]+$/.test(tag))
    throw new ModscryError("usage", `"${typed}" cannot be a tag.`, { remedy: "Use letters, digits and _." });
  requireTagFits(tag);
  const { changes, followed: links, doubtful } = followed(scope, target, tag);
  const tags = tagsIn(scope);
  if (tags.has(tag))
    throw new ModscryError("refused", `The tag ${tag} is taken, in ${tags.get(tag)}.`, {
      remedy: "Choose another tag.",
    });
  if (!tags.has(target.key))
    throw new ModscryError("not-found", `Nothing of yours has the tag ${target.key}.`, {
      remedy: didYouMean(target.key, tags.keys()) ?? "A stock object's tag cannot be renamed.",
    });
  const holders = links.filter(({ role }) => role === "defines");
  const plan = renamePlan(
    scope,
    {
      description: `Rename the tag ${target.key} to ${tag}, on ${counted(holders.length, "object")} and in ${counted(links.length - holders.length, "reference")}.`,
      changes,
      warnings: builtFrom(scope, target.key, [...tags.keys()]),
    },
    doubtful,
  );
  return holders.some(({ to }) => to.scope === "item") ? withItemScript(scope, plan, target.key, tag) : plan;
}

export function requireTagFits(tag: string): void {
  if (tag.length <= LONGEST_TAG) return;
  throw new ModscryError(
    "refused",
    `${tag} is too long: it has ${tag.length} characters, and a tag at most ${LONGEST_TAG}.`,
  );
}

/** Warns of the tags and the scripts whose names hold this tag. */
function builtFrom({ index, editable }: EditScope, tag: string, tags: readonly string[]): string[] {
  const holds = (name: string, part: string): boolean => name !== part && `_${name}_`.includes(`_${part}_`);
  const lower = tag.toLowerCase();
  const prefixed = itemScriptsOf(index, tag).filter((stem) => !lower.startsWith(stem));
  const scripts = editable
    .map(({ name }) => name)
    .filter((name) => extensionOf(name) === "nss" && (holds(stemOf(name), lower) || prefixed.includes(stemOf(name))));
  const built = [...scripts, ...tags.filter((each) => holds(each, tag)).map((each) => `tag:${each}`)];
  return built.length > 0
    ? [
        `Scripts build names from a tag, as for an item's script or a walk's waypoints. These may have to follow: ${listed(built, { most: 12 })}.`,
      ]
    : [];
}

/** Each tag that something has, with one resource in which it does. */
function tagsIn({ index, editable, others }: EditScope): Map<string, string> {
  const tags = new Map<string, string>();
  for (const resource of [...editable, ...others].filter(({ name }) => index.formatOf(name)?.record))
    for (const { to, role, certain } of index.readableMentionsOf(resource))
      if (to.kind === "tag" && role === "defines" && certain) tags.set(to.key, resource.name);
  return tags;
}

/** An item runs the script that is named as its tag, so that script goes along. */
function withItemScript({ index }: EditScope, plan: RenamePlan, from: string, to: string): RenamePlan {
  const [key, name] = [from, to].map((tag) => tag.toLowerCase().slice(0, index.rules.longestName)) as [string, string];
  const script = { kind: "resource", scope: SCRIPT, key } as const;
  if (key === name || !namesOf(script).some((each) => index.workspace.has(each))) return plan;
  const next = renameResource(editScope(index.workspace.with(plan)), script, name);
  const recompile = [...new Set([...plan.recompile.filter((each) => each !== `${key}.nss`), ...next.recompile])];
  if (plan.recompile.includes(`${key}.nss`)) recompile.push(`${name}.nss`);
  return {
    ...chainPlans(plan, next),
    doubtful: [...plan.doubtful, ...next.doubtful],
    recompile: [...new Set(recompile)],
  };
}
