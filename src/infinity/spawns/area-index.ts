// The little of each area that questions across the whole game need.

import { attempt, ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import { cached } from "../../core/maps.ts";
import { stemOf } from "../../core/paths.ts";
import { grouped } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type Area, parseArea } from "../formats/are.ts";
import type { Encounter, Region } from "../formats/are-records.ts";
import { entriesInUse } from "./entries.ts";

export interface PlacedEncounter {
  readonly kind: "point" | "rest";
  /** As `cat` shows it: `spawnPoints[2]`. */
  readonly path: string;
  readonly encounter: Encounter;
}

export interface AreaSummary {
  readonly name: string;
  readonly script: string;
  readonly destinations: readonly string[];
  readonly entrances: readonly string[];
  readonly encounters: readonly PlacedEncounter[];
}

export interface AreaIndex {
  readonly areas: ReadonlyMap<string, AreaSummary>;
  /** Says so where some areas could not be read. */
  readonly gaps: readonly string[];
}

export function encountersOf({ spawnPoints, rest }: Area): PlacedEncounter[] {
  const points = spawnPoints.map(
    (encounter, at): PlacedEncounter => ({ kind: "point", path: `spawnPoints[${at}]`, encounter }),
  );
  return rest ? [...points, { kind: "rest", path: "rest", encounter: rest }] : points;
}

export function leadsSomewhere({ type, destination }: Region): boolean {
  return type === "travel" && destination !== "";
}

const summariesSeen = (): Map<Resource, AreaSummary> => new Map();

function summaryOf(workspace: Workspace, resource: Resource): AreaSummary {
  return cached(workspace.remember(summariesSeen), resource, () => {
    const area = workspace.parse(resource, parseArea);
    return {
      name: stemOf(resource.name),
      script: area.script,
      destinations: [...new Set(area.regions.filter(leadsSomewhere).map(({ destination }) => destination))],
      entrances: area.entrances.map(({ name }) => name),
      encounters: encountersOf(area).filter(({ encounter }) => encounter.entriesInUse > 0),
    };
  });
}

/** Undefined where there is no such area, or it cannot be read. */
export function findSummary(workspace: Workspace, resource: Resource | undefined): AreaSummary | undefined {
  const summary = resource && attempt(() => summaryOf(workspace, resource));
  return summary instanceof ModscryError ? undefined : summary;
}

/** Pass it to `workspace.remember`. */
export function areaIndex(workspace: Workspace): AreaIndex {
  const resources = workspace.names("are").map((name) => workspace.require(name));
  const summaries = workspace.scan("Reading areas", resources, (resource) => summaryOf(workspace, resource));
  const unread = resources.length - summaries.length;
  const gaps = [
    ...(unread > 0
      ? [`${grouped(unread)} of the ${grouped(resources.length)} areas cannot be read, and are not counted.`]
      : []),
    ...(workspace.hasGameIndex ? [] : ["The game's own areas are not counted. Add its folder with --in."]),
  ];
  return { areas: new Map(summaries.map((summary) => [summary.name, summary])), gaps };
}

export type Use = PlacedEncounter & { readonly area: string };

/** For each name, the spawn points and rest ambushes that draw it. Pass it to `workspace.remember`. */
export function usesByEntry(workspace: Workspace): ReadonlyMap<string, readonly Use[]> {
  const uses = new Map<string, Use[]>();
  for (const { name: area, encounters } of workspace.remember(areaIndex).areas.values())
    for (const placed of encounters)
      for (const entry of new Set(entriesInUse(placed.encounter)))
        cached(uses, entry, () => []).push({ ...placed, area });
  return uses;
}
