// Edits that change the ids in blueprints and areas.
import { advice } from "../../core/advice.ts";
import { ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import { groupBy } from "../../core/maps.ts";
import type { Change, Plan } from "../../core/plan.ts";
import type { Mention } from "../../core/references/mentions.ts";
import type { Reference } from "../../core/references/reference.ts";
import { referenceIndex } from "../../core/references/reference-index.ts";
import { requireFollowed, retarget } from "../../core/references/retarget.ts";
import { describePath, type FieldPath } from "../../core/schema/tree.ts";
import { counted } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { AURORA_RULES } from "../schemas/index.ts";
import { type AreaOptions, areaWarnings, namesOf } from "./edits.ts";
import { FactionEdit, type Pass } from "./faction-edit.ts";
import { type FactionName, Factions, typedId } from "./loaded.ts";
import { type Holder, holderName } from "./members.ts";
import {
  absentAreas,
  otherBranches,
  outsiders,
  passedOver,
  requireAllRead,
  requireNoneLeftBehind,
  requireWholeModule,
  unpacked,
} from "./outside.ts";
import { isStandard, PC } from "./table.ts";
import { idAfterRemoval, withFactionRemoved } from "./table-edits.ts";

export interface ReassignOptions extends AreaOptions {
  /** Moves only these blueprints and placed objects, as `find` gives them. */
  readonly only?: readonly { readonly resource: string; readonly file: string; readonly path?: string }[] | undefined;
}

/**
 * Plans to move every member of a faction, or every holder of a dangling id, to another faction.
 *
 * @example
 * reassignFaction(workspace, 14, "Commoner")
 */
export function reassignFaction(
  workspace: Workspace,
  from: FactionName,
  to: FactionName,
  options: ReassignOptions = {},
): Plan {
  const edit = new FactionEdit(workspace);
  const { factions } = edit;
  const [source, target] = [typedId(from) ?? factions.find(from), factions.find(to)];
  const [before, after] = [factions.label(source), factions.label(target)];
  requireWholeModule(edit);
  const chosen =
    options.only && new Set(options.only.map(({ resource, file, path = "" }) => `${file} ${resource} ${path}`));
  const isChosen: IsChosen = ({ file, name }, path) =>
    chosen?.has(`${file} ${name} ${describePath(path.slice(0, -1))}`) ?? true;
  const { changes, members } = moveMembers(edit, source, target, isChosen, (id) =>
    id === source ? { id: target, why: `${before} to ${after}` } : undefined,
  );
  const outside = outsiders(edit, ({ id }) => (id === source ? "is not moved" : undefined));
  const palettes = relabelled(edit, members, target);
  return {
    description: `Move ${counted(members.length, "object")} from ${before} to ${after}.`,
    changes: [...changes, ...palettes.changes],
    warnings: [...passedOver(palettes), ...areaWarnings(edit, options), ...outside],
  };
}

/** What becomes of a removed faction's members. */
export interface RemoveFactionOptions extends AreaOptions {
  /** The faction that they join. Needed if there are any. */
  readonly into?: FactionName | undefined;
}

/**
 * Plans to remove a faction. Every later id moves down by one, in the faction file, the blueprints and the areas.
 * Refuses wherever an object could be left with an id that now means another faction.
 *
 * @example
 * removeFaction(workspace, "Rats", { into: "Hostile" })
 */
export function removeFaction(workspace: Workspace, faction: FactionName, options: RemoveFactionOptions = {}): Plan {
  const edit = new FactionEdit(workspace);
  const { factions } = edit;
  const removed = factions.find(faction);
  const [label, into] = [factions.label(removed), options.into === undefined ? undefined : factions.find(options.into)];
  if (isStandard(removed))
    throw new ModscryError("refused", `${label} is a standard faction, which the game and its scripts need.`);
  if (into === removed)
    throw new ModscryError("usage", `${label} cannot be removed into itself.`, { remedy: "Name another faction." });
  requireWholeModule(edit);
  const absent = absentAreas(edit);
  if (absent && !options.allowMissingAreas)
    throw new ModscryError("refused", `${absent} Objects there would keep their old ids, so nothing was changed.`, {
      remedy: advice("Put the areas back, or add", "--allow-missing-areas"),
    });

  // First, while memory is still free of the module's changed files.
  const after = new Factions(withFactionRemoved(factions.table, removed));
  const tableChanges = edit.changeTable(after.table, removalDetails(factions, after, removed));
  const moved = (id: number): number => idAfterRemoval(id, removed, factions.count);
  const { changes, members } = moveMembers(
    edit,
    removed,
    into,
    () => true,
    (id) => {
      if (id !== removed) return { id: moved(id), why: `still ${factions.label(id)}` };
      return into === undefined ? undefined : { id: moved(into), why: `${label} to ${factions.label(into)}` };
    },
  );
  if (into === undefined && members.length > 0)
    throw new ModscryError("refused", `${label} has ${counted(members.length, "member")}: ${namesOf(members)}.`, {
      remedy: "Name the faction that they join with --into.",
    });

  const palettes = relabelled(edit, members, into ?? removed, into === undefined ? undefined : removed);
  const fate = ({ id }: Holder): string | undefined =>
    id < removed || id >= factions.count
      ? undefined
      : `goes from ${factions.label(id)} to ${id < after.count ? after.label(id) : "no faction that exists"}`;
  requireNoneLeftBehind(edit, fate);
  const joining =
    into === undefined ? "" : `, and move its ${counted(members.length, "member")} to ${factions.label(into)}`;
  return {
    description: `Remove the faction ${label}${joining}.`,
    changes: [...tableChanges, ...changes, ...palettes.changes],
    warnings: [
      ...(absent ? [`${absent} Objects there keep their old ids.`] : []),
      ...(edit.own("module.ifo")
        ? []
        : ["There is no module.ifo here. If the module has other files, they keep their old ids."]),
      ...passedOver(palettes),
      ...unpacked(edit, fate),
      ...otherBranches(edit),
    ],
  };
}

/** The id that an object is to hold instead, and the reason in a few words. */
type Move = (id: number) => { readonly id: number; readonly why: string } | undefined;

type IsChosen = (resource: Resource, path: FieldPath) => boolean;

/** Runs `move` over the module, and gives the members that `source` had. */
function moveMembers(
  edit: FactionEdit,
  source: number,
  target: number | undefined,
  isChosen: IsChosen,
  move: Move,
): { changes: readonly Change[]; members: Holder[] } {
  const { holders: all, unreadable } = edit.members();
  const holders = all.filter(({ resource, path }) => isChosen(resource, path));
  requireAllRead({ unreadable });
  const members = holders.filter(({ id }) => id === source);
  if (target === PC && members.some(({ kind }) => kind === "creature"))
    throw new ModscryError("refused", "The game moves a creature of the PC faction to Hostile.", {
      remedy: "Choose a faction that is friendly to players.",
    });
  const moving = groupBy(
    holders.filter(({ id }) => (move(id)?.id ?? id) !== id),
    ({ resource }) => resource,
  );
  const newKey = ({ to }: Mention): string | undefined =>
    to.kind === "faction" ? move(Number(to.key))?.id.toString() : undefined;
  const describe = ({ from, path = [], to, owner }: Reference, key: string): string => {
    const holder = moving.get(from)?.find((each) => each.path.every((step, at) => step === path[at]));
    const what = holder ? `${holder.kind}${holder.isPlaced ? ` ${holderName(holder)}` : ""}` : owner;
    return `${what}, ${describePath(path)}: ${to.key} → ${key} (${move(Number(to.key))?.why})`;
  };
  const result = retarget(referenceIndex(edit.workspace, AURORA_RULES), newKey, [...moving.keys()], {
    describe,
    isMeant: ({ from, path = [] }) => isChosen(from, path),
  });
  requireFollowed(result);
  return { changes: result.changes, members };
}

/** Palette entries follow their blueprints. Those without one follow the name of the faction that is `gone`. */
function relabelled(edit: FactionEdit, members: readonly Holder[], target: number, gone?: number): Pass {
  const { factions } = edit;
  const blueprints = new Set(members.flatMap(({ resource, isPlaced }) => (isPlaced ? [] : [resource.name])));
  const isOrphan = (name: string, blueprint: string): boolean => {
    const ids = factions.idsNamed(name);
    return name !== "" && ids.length === 1 && ids[0] === gone && !edit.own(blueprint);
  };
  return edit.relabelPalettes(({ blueprint, faction }) =>
    blueprints.has(blueprint) || isOrphan(faction, blueprint) ? factions.name(target) : undefined,
  );
}

function removalDetails(before: Factions, after: Factions, removed: number): string[] {
  const dropped = before.table.reputations.length - after.table.reputations.length;
  const later = before.count - 1 - removed;
  const children = before.table.factions.flatMap(({ parent }, id) => {
    const now = after.table.factions[idAfterRemoval(id, removed, before.count)]?.parent ?? null;
    const change = `parent ${before.label(removed)} → ${now === null ? "none" : after.label(now)}`;
    return parent === removed && id !== removed ? [`${before.label(id)}: ${change}`] : [];
  });
  return [
    `faction ${removed}, ${before.name(removed)}: removed with its ${counted(dropped, "entry", "entries")}`,
    ...(later > 0 ? [`${counted(later, "later faction moves", "later factions move")} down by one`] : []),
    ...children,
  ];
}
