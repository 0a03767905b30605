import { advice } from "../../core/advice.ts";
import { ModscryError } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";
import { didYouMean } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import type { Spawns } from "./answers.ts";
import { areaSpawns } from "./area.ts";
import { entryUses } from "./areas.ts";
import { groupSpawns } from "./group.ts";
import { calledGroup, type Group, groupsByName } from "./groups.ts";

export interface SpawnsOptions {
  /** The level of each living party member. Only their sum counts. */
  readonly party?: readonly number[] | undefined;
}

/**
 * What a spawn group holds, or what an area's spawn points and rest ambush bring. Counts follow GemRB's account.
 *
 * @example
 * const quay = spawns(workspace, "quay", { party: [7, 7, 6] });
 * if (quay.kind === "area") quay.points[0].outcomes[0].entries // ["rdrats", "rdsmugg"]
 */
export function spawns(workspace: Workspace, name: string, { party }: SpawnsOptions = {}): Spawns {
  workspace.requireEngine("infinity", "Spawning");
  const partyLevels = party ? sumOfLevels(party) : null;
  const wanted = name.toLowerCase();
  const area = workspace.find(wanted.endsWith(".are") ? wanted : `${wanted}.are`);
  const group = calledGroup(workspace, wanted) ?? (area ? undefined : readableGroups(workspace).get(wanted));
  if (group) return groupSpawns(workspace, group, partyLevels);
  if (area) return areaSpawns(workspace, area, partyLevels);

  const otherwise =
    /^rd|\.2da$/.test(wanted) && workspace.has("spawngrp.2da")
      ? advice("List the groups with", "modscry explain spawngrp")
      : workspace.unknownName(name, ["are"]).advice;
  throw new ModscryError("not-found", `There is no area or spawn group called ${name}.`, {
    remedy: didYouMean(wanted, readableGroups(workspace).keys()) ?? otherwise,
  });
}

function readableGroups(workspace: Workspace): ReadonlyMap<string, Group> {
  return workspace.find("spawngrp.2da")?.size() === null ? new Map() : workspace.remember(groupsByName);
}

/**
 * The names worth asking `spawns` about: the groups, and the areas that have something to spawn.
 *
 * @example
 * spawnNames(workspace).areas // ["cellar", "marsh", "quay"]
 */
export function spawnNames(workspace: Workspace): { groups: string[]; areas: string[] } {
  workspace.requireEngine("infinity", "Spawning");
  const areas = new Set([...workspace.remember(entryUses).uses.values()].flat().map(({ area }) => area));
  return { groups: [...readableGroups(workspace).keys()].sort(), areas: [...areas].sort() };
}

function sumOfLevels(party: readonly number[]): number {
  if (party.length === 0 || !party.every((level) => Number.isInteger(level) && level >= 1))
    throw new ModscryError("usage", "A party is one or more levels, each a whole number from 1.");
  const total = party.reduce((all, level) => all + level);
  withinLimit("partyLevels", total);
  return total;
}
