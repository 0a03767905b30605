import { describePlace, inFile, ModscryError } from "../../core/errors.ts";
import { locationOf, type Resource, readAsData } from "../../core/layer.ts";
import { cached, groupBy } from "../../core/maps.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import { type Change, changeOf, type Plan, removalOf } from "../../core/plan.ts";
import { fitsPattern, isBuilt, pointsAt } from "../../core/references/matching.ts";
import type { Mention } from "../../core/references/mentions.ts";
import { describeTarget, namesOf, type Reference, type Target } from "../../core/references/reference.ts";
import { requireReadable } from "../../core/references/retarget.ts";
import { placeOf } from "../../core/references/shown.ts";
import { WESTERN } from "../../core/text.ts";
import { counted, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { RecordEditor } from "../files/record-editor.ts";
import { namedBeside } from "../references/named-beside.ts";
import { absentContents } from "../references/not-searched.ts";
import { targetNamed } from "../references/target.ts";
import { familyOf } from "./family.ts";
import { type EditScope, editScope, requireWholeScope, unseenBy } from "./scope.ts";
import { tagsNamingScripts } from "./tag-scripts.ts";

export interface RemoveOptions {
  /** Go on where only a string, a built name or one of the engine's naming rules may use a resource. */
  readonly allowDoubtful?: boolean | undefined;
}

/**
 * Plans to delete resources with the files that belong to them, and their entries in palettes and the list of areas.
 * It refuses while anything else uses one.
 *
 * @example
 * remove(workspace, unused(workspace).unused.map(({ resource }) => resource))
 */
export function remove(workspace: Workspace, names: readonly string[], options: RemoveOptions = {}): Plan {
  const scope = editScope(workspace);
  const { index } = scope;
  requireWholeScope(scope);
  const families = names.map((name) => familyOf(scope, resourceTarget(index.workspace, name)));
  const doomed = new Set(families.flatMap(({ files }) => files));
  const doomedPlaces = new Set([...doomed].map(locationOf));
  const remaining = (target: Target): Resource | undefined =>
    target.scope
      .split("/")
      .flatMap((type) => index.workspace.copies(`${target.key}.${type}`))
      .find((copy) => !doomedPlaces.has(locationOf(copy)));
  const [lost, replaced] = [
    families.filter(({ target }) => !remaining(target)),
    families.filter(({ target }) => remaining(target)),
  ];
  const targets = lost.map(({ target }) => target);
  const references = referencesTo(scope, targets, doomed);
  const isEntry = ({ role, from }: Reference): boolean =>
    (role === "lists" || role === "loads") && scope.editable.includes(from);
  const uses = references.filter(({ role }) => role === undefined);
  const describe = (use: Reference): string => describeUse(index.workspace, use);
  requireUnused([...uses.filter(({ certain }) => certain), ...waysInto(scope, doomed)].map(describe));
  const doubts = [
    ...[...uses, ...namedBeside(index.workspace, [...scope.editable, ...scope.others], targets)].map(describe),
    ...tagsNamingScripts(
      index,
      scope.editable.filter((file) => !doomed.has(file)),
      targets,
    ),
    ...[...doomed].flatMap((file) => namingRuleOf(scope, file)),
    ...replaced.map(({ target }) => `the game would load ${locationOf(remaining(target) as Resource)} in its place`),
  ];
  if (doubts.length > 0 && !options.allowDoubtful)
    throw new ModscryError("refused", `It may be used, so nothing was removed: ${listed(doubts, { most: 8 })}.`, {
      remedy: "If you know that it is not, add --allow-doubtful.",
    });
  const copies = [...new Set(references.filter(({ role }) => role === "copies").map(({ from }) => from.name))];
  return {
    description: `Remove ${doomed.size > 6 ? counted(doomed.size, "resource") : listed([...new Set([...doomed].map(({ name }) => name))])}.`,
    changes: [
      ...[...doomed].map((file) => removalOf(file, index.workspace.read(file), [])),
      ...[...groupBy(references.filter(isEntry), ({ from }) => from)].map(([file, entries]) =>
        withoutEntries(scope, file, entries),
      ),
    ],
    warnings: [
      ...doubts.map((doubt) => `It may be used: ${doubt}.`),
      ...(copies.length > 0
        ? [`The placed copies in ${listed(copies, { most: 8 })} stay, but cannot be made again.`]
        : []),
      ...unseenBy(scope),
      ...absentContents(index.workspace),
    ],
  };
}

function resourceTarget(workspace: Workspace, typed: string): Target {
  const target = targetNamed(workspace, typed);
  if (target.kind === "resource") return target;
  throw new ModscryError("usage", `${typed} is not a resource.`, {
    remedy: target.kind === "faction" ? "Use modscry factions remove." : undefined,
  });
}

/** One pass over the files that stay, however many names go. */
function referencesTo(
  { index, editable, others }: EditScope,
  targets: readonly Target[],
  doomed: ReadonlySet<Resource>,
): readonly Reference[] {
  const byKey = groupBy(targets, ({ key }) => key);
  const known = new Map<Mention, boolean>();
  const isMeant = (link: Mention): boolean => {
    const key = link.to.key.toLowerCase();
    const candidates = isBuilt(link) ? targets.filter((target) => fitsPattern(key, target.key)) : byKey.get(key);
    return candidates?.some((target) => pointsAt(link, target)) ?? false;
  };
  const files = [...editable, ...others].filter((file) => !doomed.has(file));
  const { references, unreadable } = index.search(files, (link) => cached(known, link, () => isMeant(link)));
  requireReadable(unreadable);
  return references;
}

/** The doors and triggers that lead to a tag which only a removed area has. */
function waysInto({ index, editable }: EditScope, doomed: ReadonlySet<Resource>): readonly Reference[] {
  const areas = editable.filter(({ name }) => extensionOf(name) === "git");
  const tagsIn = (files: readonly Resource[]): string[] =>
    files
      .flatMap((file) => index.readableMentionsOf(file))
      .flatMap(({ to, role }) => (role === "defines" && /^(door|waypoint|trigger)$/.test(to.scope) ? to.key : []));
  const staying = editable.filter((file) => !doomed.has(file));
  const gone = new Set(tagsIn(areas.filter((file) => doomed.has(file))));
  if (gone.size === 0) return [];
  for (const tag of tagsIn(areas.filter((file) => !doomed.has(file)))) gone.delete(tag);
  return index.search(staying, ({ to, role, certain }) => certain && !role && to.kind === "tag" && gone.has(to.key))
    .references;
}

function requireUnused(uses: readonly string[]): void {
  if (uses.length === 0) return;
  throw new ModscryError("refused", `It is still used, so nothing was removed: ${listed(uses, { most: 8 })}.`, {
    remedy: "Change or remove those first.",
  });
}

function describeUse(workspace: Workspace, reference: Reference): string {
  const { to } = reference;
  const name = to.kind === "resource" ? namesOf(to).find((each) => workspace.has(each)) : undefined;
  return `${describePlace(placeOf(reference))} names ${name ?? describeTarget(to)}`;
}

function namingRuleOf({ index: { workspace, rules } }: EditScope, file: Resource): string[] {
  // An area is loaded for being in the list, which this edit takes it out of.
  const isListed = workspace.engine.id === "aurora" && extensionOf(file.name) === "are";
  const reason = isListed ? undefined : rules.loadedUnasked(file, workspace);
  return reason ? [`${file.name}, as ${reason}`] : [];
}

function withoutEntries({ index }: EditScope, file: Resource, entries: readonly Reference[]): Change {
  return inFile(locationOf(file), () => {
    const [format, encoding, before] = [
      index.formatOf(file.name)?.record,
      index.workspace.encoding ?? WESTERN,
      readAsData(file),
    ];
    if (!format) throw new ModscryError("refused", "Its entry for a removed resource cannot be taken out.");
    const tree = format.parse(before, encoding);
    const editor = new RecordEditor(tree, (shifted) => shifted);
    // From the end, so that each position still holds.
    for (const { path = [] } of entries.toReversed()) editor.remove(path.slice(0, -1));
    const details = entries.map(({ to }) => `the entry for ${stemOf(describeTarget(to))} is removed`);
    return changeOf(file, before, format.write(before, tree, editor.tree, encoding), details);
  });
}
