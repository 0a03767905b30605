// What a tag that `set` takes away leaves behind.
import { advice } from "../../core/advice.ts";
import { describePlace, ModscryError } from "../../core/errors.ts";
import { groupBy } from "../../core/maps.ts";
import type { Plan } from "../../core/plan.ts";
import type { Target } from "../../core/references/reference.ts";
import { placeOf } from "../../core/references/shown.ts";
import { listed } from "../../core/words.ts";
import { type EditScope, editScope } from "./scope.ts";

/** Refuses where something still names a tag that nothing has after the plan. Where others keep it, it warns. */
export function lostTagWarnings(
  { index: { workspace, rules } }: EditScope,
  plan: Plan,
  lost: readonly Target[],
): string[] {
  if (lost.length === 0) return [];
  const [{ index, editable, others }, tags] = [editScope(workspace.with(plan)), new Set(lost.map(({ key }) => key))];
  const found = index.search(
    [...editable, ...others],
    ({ to, certain }) => certain && to.kind === "tag" && tags.has(to.key),
  );
  const named = [...groupBy(found.references, ({ to }) => to.key)].flatMap(([tag, references]) => {
    const users = references.filter(({ role }) => role !== "defines").map((each) => describePlace(placeOf(each)));
    if (users.length === 0) return [];
    const places = listed(users, { most: 5 });
    if (users.length < references.length)
      return `The tag ${tag} is named in ${places}, which will no longer find these.`;
    throw new ModscryError("refused", `The tag ${tag} is named in ${places}, and nothing would have it.`, {
      remedy: advice("To take those along, use", `modscry rename tag:${tag} NEW`),
    });
  });
  const scripts = lost
    .flatMap(({ scope, key }) => (scope === "item" ? `${key.toLowerCase().slice(0, rules.longestName)}.nss` : []))
    .filter((name) => workspace.has(name))
    .map((name) => `An item runs the script that is named as its tag, so these will no longer run ${name}.`);
  return [...named, ...new Set(scripts)];
}
