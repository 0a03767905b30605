// Questions that span every area. They read few fields of each, so they use its view rather than its links.
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import { append } from "../../core/maps.ts";
import { stemOf } from "../../core/paths.ts";
import { grouped } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type Area, parseArea } from "../schemas/are.ts";
import type { Region } from "../schemas/are-objects.ts";
import { encountersOf, entriesInUse } from "./entries.ts";

export function leadsSomewhere({ type, destination }: Region): boolean {
  return type === "travel" && destination !== "";
}

/** Undefined where there is no such area, or it cannot be read. */
export function findArea(workspace: Workspace, resource: Resource | undefined): Area | undefined {
  const area = resource && attempt(() => workspace.parse(resource, parseArea));
  return area instanceof ModscryError ? undefined : area;
}

/** Visits each area that the game loads. What comes back says which could not be counted. */
export function forEachArea(workspace: Workspace, visit: (name: string, area: Area) => void): string[] {
  const resources = workspace.names("are").map((name) => workspace.require(name));
  const read = workspace.scan("Reading areas", resources, (each) =>
    visit(stemOf(each.name), workspace.parse(each, parseArea)),
  );
  const unread = resources.length - read.length;
  return [
    ...(unread > 0
      ? [`${grouped(unread)} of the ${grouped(resources.length)} areas cannot be read, and are not counted.`]
      : []),
    ...(workspace.hasGameIndex ? [] : ["The game's own areas are not counted. Add its folder."]),
  ];
}

/** A spawn point or rest ambush, by its position among those of its area. */
export interface EntryUse {
  readonly area: string;
  readonly at: number;
}

/** For each name, where it is drawn. Pass it to `workspace.remember`. */
export function entryUses(workspace: Workspace): {
  uses: ReadonlyMap<string, readonly EntryUse[]>;
  notes: readonly string[];
} {
  const uses = new Map<string, EntryUse[]>();
  const notes = forEachArea(workspace, (name, area) => {
    for (const [at, { encounter }] of encountersOf(area).entries())
      for (const entry of new Set(entriesInUse(encounter))) append(uses, entry, { area: name, at });
  });
  return { uses, notes };
}
