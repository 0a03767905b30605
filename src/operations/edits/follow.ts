// What every kind of rename does with the references.

import { sourcesOfProgram } from "../../aurora/schemas/nwscript/index.ts";
import { describePlace, ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import { extensionOf } from "../../core/paths.ts";
import type { Plan } from "../../core/plan.ts";
import { pointsAt } from "../../core/references/matching.ts";
import { type Reference, type Target, typesOf } from "../../core/references/reference.ts";
import { type Retargeting, requireFollowed, retarget } from "../../core/references/retarget.ts";
import { placeOf, type ShownReference, shownReference } from "../../core/references/shown.ts";
import { ownEntry } from "../../core/schema/schema.ts";
import { listed } from "../../core/words.ts";
import { namedBeside } from "../references/named-beside.ts";
import { absentContents } from "../references/not-searched.ts";
import { partialTests } from "./partial-tests.ts";
import { type EditScope, notEditable, requireWholeScope, unseenBy } from "./scope.ts";

/** A plan that changes a name or a number, with what it leaves for a person. */
export interface RenamePlan extends Plan {
  /** Strings and built names that may mean the old one. They are left as they are. */
  readonly doubtful: readonly ShownReference[];
  /** The scripts whose compiled form is out of date afterwards. */
  readonly recompile: readonly string[];
}

interface Followed extends Retargeting {
  /** The editable files that may point at the old name or the new. */
  readonly candidates: readonly Resource[];
}

/** Points every certain link to `target` at `key`, or refuses. */
export function followed(
  scope: EditScope,
  target: Target,
  key: string,
  isFollowed: (resource: Resource) => boolean = () => true,
): Followed {
  const { index } = scope;
  requireWholeScope(scope);
  const files = scope.editable.filter(
    (each) => isFollowed(each) && (index.formatOf(each.name)?.canHold?.(target) ?? true),
  );
  const isAmbiguous = ambiguityTest(scope, target);
  const ambiguous: Reference[] = [];
  const isMeant = (reference: Reference): boolean => {
    if (isAmbiguous(reference)) ambiguous.push({ ...reference, certain: false });
    return !isAmbiguous(reference);
  };
  const targets = [target, { ...target, key }];
  const result = retarget(index, (link) => (pointsAt(link, target) ? key : undefined), files, { isMeant, targets });
  const outside = index.find(target, scope.others.filter(isFollowed));
  requireFollowed({ stuck: result.stuck, unreadable: [...result.unreadable, ...outside.unreadable] });
  const user = outside.references.find(({ certain, role }) => certain && role !== "lists" && role !== "copies");
  if (user) {
    const { code, problem, details } = notEditable(user.from);
    throw new ModscryError(code, `This points at it too, and would be left wrong. ${problem}`, {
      ...details,
      ...placeOf(user),
    });
  }
  return {
    ...result,
    candidates: files.filter((each) => index.hasRead(each)),
    doubtful: [
      ...result.doubtful,
      ...ambiguous,
      ...partialTests(scope, target),
      ...namedBeside(index.workspace, [...scope.editable, ...scope.others], [target]),
      ...outside.references.filter(({ certain }) => !certain),
    ],
  };
}

/** GetResRef may give a creature's name or an item's, so where both exist it is not known which is meant. */
function ambiguityTest(
  { index, editable, others }: EditScope,
  { scope, key }: Target,
): (reference: Reference) => boolean {
  const meant = [...typesOf(scope), ...(ownEntry(index.rules.takenBefore ?? {}, scope) ?? [])];
  let placed: readonly Reference[] | undefined;
  return ({ to }) => {
    const rivals = to.kind === "resource" ? typesOf(to.scope).filter((type) => !meant.includes(type)) : [];
    if (rivals.length === 0) return false;
    if (rivals.some((type) => index.workspace.has(`${key}.${type}`))) return true;
    // A placed object keeps its name when its blueprint is gone.
    placed ??= index.find(
      { kind: "resource", scope: "", key },
      [...editable, ...others].filter(({ name }) => extensionOf(name) === "git"),
    ).references;
    return placed.some(({ role, to }) => role === "copies" && rivals.includes(to.scope));
  };
}

export function renamePlan(
  scope: EditScope,
  plan: Plan,
  doubtful: readonly Reference[],
  renamed: (name: string) => string = (name) => name,
): RenamePlan {
  const isEdited = plan.changes.filter(({ details, removed }) => details.length > 0 && !removed);
  const edited = isEdited.map(({ resource, renamedFrom }) => renamedFrom?.resource ?? resource);
  const recompile = staleScripts(scope, edited).map(renamed);
  return {
    ...plan,
    warnings: [
      ...plan.warnings,
      ...new Set(doubtful.map(describeDoubt)),
      ...unseenBy(scope),
      ...absentContents(scope.index.workspace),
      ...(recompile.length > 0 ? [`Compile these scripts again: ${listed(recompile)}.`] : []),
    ],
    doubtful: doubtful.map(shownReference),
    recompile,
  };
}

function describeDoubt(reference: Reference): string {
  const { key } = reference.to;
  const what = key.includes("*") ? `builds the name ${key}` : `has the text "${key}"`;
  return `${describePlace(placeOf(reference))} ${what}, which may mean the old one. It was left alone.`;
}

/** The scripts that can be run and that are, or include, a changed source. */
function staleScripts({ index, editable }: EditScope, changed: readonly string[]): string[] {
  const sources = new Set(changed.filter((name) => extensionOf(name) === "nss"));
  if (sources.size === 0) return [];
  const context = index.schemaContext();
  const scripts = new Set(editable.map(({ name }) => name).filter((name) => extensionOf(name) === "nss"));
  return [...scripts].filter((script) => sourcesOfProgram(script, context).some((name) => sources.has(name)));
}
