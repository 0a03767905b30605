// What becomes of the references where `set` changes a tag, or a field that names one.
import { advice } from "../../core/advice.ts";
import { describePlace, ModscryError } from "../../core/errors.ts";
import { groupBy } from "../../core/maps.ts";
import type { Plan } from "../../core/plan.ts";
import type { Target } from "../../core/references/reference.ts";
import { placeOf } from "../../core/references/shown.ts";
import { listed } from "../../core/words.ts";
import { itemScriptsOf } from "../references/item-scripts.ts";
import { type EditScope, editScope } from "./scope.ts";

export interface TagChanges {
  /** The tags that objects had before. */
  readonly lost: Target[];
  /** Those that fields such as a door's destination name now. */
  readonly sought: Set<string>;
}

/** Refuses where something still names a tag that nothing has after the plan. */
export function tagWarnings({ index: before }: EditScope, plan: Plan, { lost, sought }: TagChanges): string[] {
  if (lost.length + sought.size === 0) return [];
  const { index, editable, others } = editScope(before.workspace.with(plan));
  const tags = new Set([...lost.map(({ key }) => key), ...sought]);
  const found = index.search(
    [...editable, ...others],
    ({ to, certain }) => certain && to.kind === "tag" && tags.has(to.key),
  );
  const named = [...groupBy(found.references, ({ to }) => to.key)].flatMap(([tag, references]) => {
    const users = references.filter(({ role }) => role !== "defines").map((each) => describePlace(placeOf(each)));
    const [places, isHeld] = [listed(users, { most: 5 }), users.length < references.length];
    // A script or a stock blueprint may yet make such an object.
    if (sought.has(tag))
      return isHeld ? [] : `Nothing of yours has the tag ${tag}, so that leads nowhere until something does.`;
    if (users.length === 0) return [];
    if (isHeld) return `The tag ${tag} is named in ${places}, which will no longer find these.`;
    throw new ModscryError("refused", `The tag ${tag} is named in ${places}, and nothing would have it.`, {
      remedy: advice("To take those along, use", `modscry rename tag:${tag} NEW`),
    });
  });
  const scripts = [...new Set(lost.flatMap(({ scope, key }) => (scope === "item" ? key : [])))]
    .flatMap((tag) => itemScriptsOf(before, tag))
    .map((stem) => `An item runs the script that is named as its tag, so these will no longer run ${stem}.nss.`);
  return [...named, ...new Set(scripts)];
}
