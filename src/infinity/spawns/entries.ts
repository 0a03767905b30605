import { attempt, ModscryError } from "../../core/errors.ts";
import { cached } from "../../core/maps.ts";
import type { Workspace } from "../../core/workspace.ts";
import { creatureName } from "../loot/items.ts";
import { isMissing } from "../references.ts";
import type { Area } from "../schemas/are.ts";
import type { Encounter } from "../schemas/are-encounters.ts";
import { type Creature, parseCreature } from "../schemas/cre.ts";
import type { SpawnCreature, SpawnEntry } from "./answers.ts";
import { calledGroup, type Group } from "./groups.ts";

const filesSeen = (): Map<string, Creature | undefined> => new Map();

/** Undefined where it cannot be read. */
export function creatureFile(workspace: Workspace, creature: string): Creature | undefined {
  return cached(workspace.remember(filesSeen), creature, () => {
    const resource = workspace.find(`${creature}.cre`);
    const parsed = resource && attempt(() => workspace.parse(resource, parseCreature));
    if (!(parsed instanceof ModscryError)) return parsed;
    if (resource) workspace.leaveOut(resource, parsed);
    return undefined;
  });
}

export function creatureNamed(workspace: Workspace, creature: string): SpawnCreature {
  const file = creatureFile(workspace, creature);
  return {
    creature,
    name: (file && creatureName(workspace, file)) ?? null,
    missing: creature === "" || isMissing(workspace, `${creature}.cre`),
    xp: file?.xp ?? null,
    powerLevel: file?.powerLevel ?? null,
  };
}

export interface PlacedEncounter {
  readonly kind: "point" | "rest";
  /** In the area's tree: `spawnPoints[2]`. */
  readonly path: string;
  readonly encounter: Encounter;
}

export function encountersOf({ spawnPoints, rest }: Area): PlacedEncounter[] {
  const points = spawnPoints.map(
    (encounter, at): PlacedEncounter => ({ kind: "point", path: `spawnPoints[${at}]`, encounter }),
  );
  return rest ? [...points, { kind: "rest", path: "rest", encounter: rest }] : points;
}

/** The names that the engine draws from. An empty one keeps its share of the draw. */
export function entriesInUse({ entries, entriesInUse: count }: Encounter): readonly string[] {
  return entries.slice(0, count);
}

export function entryNamed(workspace: Workspace, name: string): SpawnEntry {
  const group = calledGroup(workspace, name);
  if (group) return groupEntry(workspace, group);
  const creature = creatureNamed(workspace, name);
  // GemRB charges a creature its power level, and at least 1.
  const cost = creature.powerLevel === null ? null : Math.max(1, creature.powerLevel);
  return { name, kind: creature.missing ? "missing" : "creature", cost, ...together([creature]) };
}

export function groupEntry(workspace: Workspace, { name, cost, members }: Group): SpawnEntry {
  return { name, kind: "group", cost, ...together(members.map(({ creature }) => creatureNamed(workspace, creature))) };
}

function together(members: readonly SpawnCreature[]): Pick<SpawnEntry, "members" | "creatures" | "xp"> {
  const present = members.filter(({ missing }) => !missing);
  return { members, creatures: present.length, xp: totalXp(present) };
}

/** Null where any part of it is unknown. */
export function totalXp(parts: readonly { readonly xp: number | null }[]): number | null {
  return parts.reduce<number | null>((total, { xp }) => (total === null || xp === null ? null : total + xp), 0);
}
