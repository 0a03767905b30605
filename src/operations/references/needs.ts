import { knownFactions } from "../../aurora/factions/loaded.ts";
import type { Caveats } from "../../core/caveats.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import { layerNameOf, type Resource } from "../../core/layer.ts";
import { groupBy } from "../../core/maps.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import { fitsPattern, isBuilt, pointsAt } from "../../core/references/matching.ts";
import { presenceOf, resourceFor } from "../../core/references/presence.ts";
import { describeTarget, type Reference, type Target } from "../../core/references/reference.ts";
import type { ReferenceIndex, Unreadable } from "../../core/references/reference-index.ts";
import { companionTypes } from "../../core/references/rules.ts";
import { cellOf } from "../../core/references/shown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { itemScriptsOf } from "./item-scripts.ts";
import { notSearchedIn } from "./not-searched.ts";
import { indexOf } from "./rules.ts";
import { labelOf, resourcesMeant, targetNamed } from "./target.ts";

export interface NeedsOptions {
  /** Also what those need in turn, as far as the user's own files go. */
  readonly deep?: boolean | undefined;
}

/** One thing that is pointed at. */
export interface Need {
  readonly target: string;
  /** What a row, a faction or a string is called. */
  readonly label?: string;
  readonly kind: Exclude<Target["kind"], "name">;
  /** Null where the open files cannot tell. */
  readonly found: boolean | null;
  readonly layer: string | null;
  /** Whether the game itself has it. */
  readonly isStock: boolean;
  /** False where only a string or a built name points at it. */
  readonly certain: boolean;
  /** True where the engine does without it. */
  readonly isOptional: boolean;
  /** The first resource that points at it. */
  readonly neededBy: string;
}

/** What a target points at. */
export interface Needs extends Pick<Caveats, "unreadable" | "notSearched"> {
  readonly target: string;
  readonly needs: readonly Need[];
}

/** A need with what satisfies it. */
export interface MetNeed {
  readonly reference: Reference;
  readonly holder: Resource | undefined;
}

/**
 * What a resource, a row, a faction or the objects with a tag point at, and whether each is there.
 *
 * @example
 * needs(workspace, "guard.utc").needs.filter(({ found }) => found === false)
 */
export function needs(workspace: Workspace, typed: string, { deep = false }: NeedsOptions = {}): Needs {
  const index = indexOf(workspace);
  const target = targetNamed(workspace, typed);
  const { met, unreadable, unavailable } = gatherNeeds(index, target, () => deep);
  const definers = definersOf(index, met);
  return {
    target: describeTarget(target),
    needs: met.map((need) => shownNeed(workspace, need, definers)),
    unreadable,
    notSearched: notSearchedIn(workspace, unavailable),
  };
}

export function gatherNeeds(
  index: ReferenceIndex,
  start: Target,
  isFollowed: (target: Target) => boolean,
): { met: MetNeed[]; unreadable: Unreadable[]; unavailable: number } {
  const { workspace } = index;
  const met = new Map<string, MetNeed>();
  const unreadable: Unreadable[] = [];
  let unavailable = 0;
  requireExists(index, start);
  const queue = [{ target: start, certain: true }];
  for (const { target, certain } of queue) {
    const found = referencesFrom(index, target);
    unreadable.push(...found.unreadable);
    unavailable += found.unavailable;
    for (const reference of found.references.flatMap((each) => resolved(index, each))) {
      const holder = resourceFor(workspace, reference.to);
      const need = { reference: { ...reference, certain: certain && reference.certain }, holder };
      const name = reference.to.kind === "resource" && holder ? holder.name : describeTarget(reference.to);
      const earlier = met.get(name)?.reference;
      if (pointsAt(reference, start) || (earlier && weightOf(earlier) >= weightOf(need.reference))) continue;
      met.set(name, need);
      if (holder && holder.layer.role !== "game" && isFollowed(reference.to))
        queue.push({ target: reference.to, certain: need.reference.certain });
    }
  }
  return { met: [...met.values()], unreadable, unavailable };
}

/** A resource with the files that belong to it, such as an area's contents. */
export function withCompanions({ workspace, rules }: ReferenceIndex, target: Target): Resource[] {
  return resourcesMeant(workspace, { ...target, scope: companionTypes(rules, target.scope).join("/") });
}

function weightOf({ certain, loss }: Reference): number {
  return Number(certain) * 2 + Number(loss !== null);
}

function requireExists(index: ReferenceIndex, target: Target): void {
  const { workspace } = index;
  const name = describeTarget(target);
  if (target.kind === "resource" && withCompanions(index, target).length === 0)
    throw workspace.unknownName(
      name,
      target.scope ? [target.scope] : index.rules.formats.flatMap((each) => each.extensions),
    );
  const files = target.kind === "resource" ? withCompanions(index, target) : [];
  // Its own error says why it cannot be read.
  if (files[0] && files.every((file) => attempt(() => workspace.read(file)) instanceof ModscryError))
    workspace.read(files[0]);
  if (target.kind === "row") workspace.require(`${target.scope}.2da`);
  const isDefined = (): boolean => index.find(target).references.some(({ role }) => role === "defines");
  const isMissing = /^(tag|journal)$/.test(target.kind) ? !isDefined() : presenceOf(workspace, target) === "missing";
  if (isMissing && target.kind !== "resource")
    throw new ModscryError("not-found", `There is no ${name}.`, { remedy: `See what names it with modscry uses.` });
}

/** The links of the files, the row or the objects that a target stands for. */
function referencesFrom(index: ReferenceIndex, target: Target): ReturnType<ReferenceIndex["search"]> {
  const { workspace } = index;
  const linksIn = (resources: readonly Resource[], isInside: (reference: Reference) => boolean = () => true) => {
    const found = index.search(resources, ({ role }) => role !== "defines" && role !== "copies");
    return { ...found, references: found.references.filter(isInside) };
  };
  if (target.kind === "resource") return linksIn(withCompanions(index, target));
  if (target.kind === "row")
    return linksIn([workspace.require(`${target.scope}.2da`)], (each) => cellOf(each)?.row === Number(target.key));
  if (target.kind === "faction")
    return linksIn(workspace.copies("repute.fac").slice(0, 1), ({ path }) => path?.[1] === Number(target.key));
  const owners = groupBy(
    index.find(target).references.filter(({ role, path }) => role === "defines" && path),
    ({ from }) => from,
  );
  return linksIn([...owners.keys()], ({ from, path = [] }) =>
    (owners.get(from) ?? []).some((owner) => owner.path?.slice(0, -1).every((step, at) => path[at] === step)),
  );
}

/** No script loads these by their names. */
const MODULE_FILE = /\.(ifo|fac|jrl|itp)$/;

/** A doubtful link counts only for those of the user's resources that it fits. An item needs its script, if it has one. */
function resolved(index: ReferenceIndex, reference: Reference): Reference[] {
  if (reference.certain) return [reference];
  const { kind, scope } = reference.to;
  if (kind === "resource" && reference.path?.at(-1) === "Tag")
    return itemScriptsOf(index, reference.to.key).map((key) => ({
      ...reference,
      to: { kind, scope, key },
      certain: true,
    }));
  if ((kind !== "resource" && kind !== "name") || reference.to.key === "*") return [];
  const [key, byStem] = [reference.to.key.toLowerCase(), index.workspace.remember(ownByStem)];
  const stems = isBuilt(reference) ? [...byStem.keys()].filter((stem) => fitsPattern(key, stem)) : [key];
  return stems
    .flatMap((stem) => byStem.get(stem) ?? [])
    .filter(({ name }) => (scope === "" ? !MODULE_FILE.test(name) : scope.split("/").includes(extensionOf(name))))
    .map(({ name }) => ({ ...reference, to: { kind: "resource", scope: extensionOf(name), key: stemOf(name) } }));
}

function ownByStem(workspace: Workspace): Map<string, Resource[]> {
  return groupBy(indexOf(workspace).ownResources(), ({ name }) => stemOf(name));
}

/** What defines each tag and quest among the needs. Reading them takes the whole module, so it is done only if need be. */
function definersOf(index: ReferenceIndex, met: readonly MetNeed[]): Map<string, Resource> {
  const definers = new Map<string, Resource>();
  if (!met.some(({ reference }) => /^(tag|journal)$/.test(reference.to.kind))) return definers;
  for (const resource of index.ownResources())
    for (const { to, role } of index.readableMentionsOf(resource))
      if (role === "defines" && to.kind !== "resource") definers.set(definedName(to), resource);
  return definers;
}

function definedName(target: Target): string {
  return target.kind === "journal" ? describeTarget(target).toLowerCase() : describeTarget(target);
}

function shownNeed(workspace: Workspace, need: MetNeed, definers: ReadonlyMap<string, Resource>): Need {
  const { to, certain, loss, from } = need.reference;
  const holder = to.kind === "faction" ? workspace.find("repute.fac") : (need.holder ?? definers.get(definedName(to)));
  const label = labelOf(workspace, to);
  return {
    target: to.kind === "resource" && holder ? holder.name : describeTarget(to),
    ...(label && { label }),
    kind: to.kind === "name" ? "resource" : to.kind,
    found: isFound(workspace, to, holder),
    layer: holder ? layerNameOf(holder) : null,
    isStock: holder?.layer.role === "game",
    certain,
    isOptional: loss === null,
    neededBy: from.name,
  };
}

function isFound(workspace: Workspace, target: Target, holder: Resource | undefined): boolean | null {
  if (target.kind === "faction") {
    const factions = knownFactions(workspace);
    return factions ? Number(target.key) < factions.count : null;
  }
  // A stock blueprint, or a script, may yet make an object with the tag.
  if (target.kind === "tag") return holder ? true : null;
  if (target.kind === "journal") return holder ? true : workspace.has("module.ifo") ? false : null;
  const presence = presenceOf(workspace, target);
  if (presence !== "unknown") return presence === "found";
  return target.kind === "strref" && workspace.talk.text(Number(target.key)) !== undefined ? true : null;
}
