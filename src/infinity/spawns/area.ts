import Fraction from "fraction.js";
import { CERTAIN, exact } from "../../core/distribution.ts";
import type { Resource } from "../../core/layer.ts";
import { stemOf } from "../../core/paths.ts";
import { listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { MOD_DOUBT } from "../loot/provenance.ts";
import { isEnhanced } from "../open/game.ts";
import { parseArea } from "../schemas/are.ts";
import type { Encounter, SpawnPoint } from "../schemas/are-encounters.ts";
import type { AreaSpawns, RestOdds, SpawnEncounter, SpawnEntry, SpawnPointOdds } from "./answers.ts";
import { Budget, MOST_LISTED, type Spawner } from "./budget.ts";
import { entriesInUse, entryNamed } from "./entries.ts";
import { whyUncallable } from "./groups.ts";

const HOURS = Array.from({ length: 24 }, (_, hour) => hour);
const HOURS_OF_REST = 8;

const ofHundred = (percent: number): Fraction => new Fraction(Math.min(percent, 100), 100);

/** As GemRB has it. */
const isDay = (hour: number): boolean => hour >= 6 && hour <= 20;

export function hoursOf({ schedule }: SpawnPoint): number[] {
  return HOURS.filter((hour) => (schedule >>> hour) & 1);
}

export function areaSpawns(workspace: Workspace, resource: Resource, partyLevels: number | null): AreaSpawns {
  const area = workspace.parse(resource, parseArea);
  const points = area.spawnPoints.map((point) => pointOdds(workspace, point, partyLevels));
  const ambush = area.rest && entriesInUse(area.rest).length > 0 ? area.rest : null;
  const rest = ambush?.enabled && ambush.maximum > 0 ? restOdds(workspace, ambush, partyLevels) : null;
  const hasGroups = [...points, rest].some((each) => each?.entries.some(({ kind }) => kind === "group"));
  const read = hasGroups ? [resource, workspace.require("spawngrp.2da")] : [resource];
  const idle = ambush?.enabled ? "has a maximum of 0" : "is switched off";
  return {
    kind: "area",
    game: workspace.game.id,
    area: stemOf(resource.name),
    partyLevels,
    reading: "gemrb",
    points,
    rest,
    sources: read.map((each) => workspace.source(each)),
    notes: [
      ...(ambush && !rest ? [`Its rest ambush (${listed(entriesInUse(ambush))}) ${idle}.`] : []),
      ...(read.some(({ layer }) => layer.role === "mod") ? [MOD_DOUBT] : []),
    ],
  };
}

function pointOdds(workspace: Workspace, point: SpawnPoint, partyLevels: number | null): SpawnPointOdds {
  const shared = encounterOdds(workspace, "point", point, partyLevels);
  const weights = point.weights.slice(0, shared.entries.length);
  const hasWeights = isEnhanced(workspace.game.id) && weights.some((weight) => weight > 0);
  const hours = hoursOf(point);
  const chanceIn = ({ length }: readonly number[], percent: number) =>
    length > 0 ? exact(ofHundred(percent || 100)) : "0";
  const zero = "A chance of 0 is read as 100%, as the Icewind Dale II program reads it. GemRB makes it 1%.";
  return {
    ...shared,
    x: point.x,
    y: point.y,
    enabled: point.enabled,
    hours,
    dayHours: hours.filter(isDay),
    dayChance: chanceIn(hours.filter(isDay), point.dayChance),
    nightChance: chanceIn(
      hours.filter((hour) => !isDay(hour)),
      point.nightChance,
    ),
    weights: hasWeights ? weights : null,
    notes: [
      ...shared.notes,
      ...(point.dayChance === 0 || point.nightChance === 0 ? [zero] : []),
      ...(hasWeights ? ["How the entries' weights work is unconfirmed, so these odds leave them out."] : []),
    ],
  };
}

/** IESDP and Near Infinity have a roll for each hour, but one for the whole rest in Icewind Dale. */
function restOdds(workspace: Workspace, rest: Encounter, partyLevels: number | null): RestOdds {
  const count = workspace.game.id === "iwd" ? 1 : HOURS_OF_REST;
  const [day, night] = [ofHundred(rest.dayChance), ofHundred(rest.nightChance)];
  const broken = (each: Fraction): string => exact(CERTAIN.sub(CERTAIN.sub(each).pow(count)));
  return {
    ...encounterOdds(workspace, "rest", rest, partyLevels),
    chance: broken(day),
    nightChance: broken(night),
    rolls: { count, day: exact(day), night: exact(night) },
  };
}

export function budgetOf(
  workspace: Workspace,
  kind: Spawner["kind"],
  encounter: Encounter,
): { budget: Budget; entries: SpawnEntry[] } {
  const entries = entriesInUse(encounter).map((entry) => entryNamed(workspace, entry));
  return {
    budget: new Budget({ kind, entries, difficulty: encounter.difficulty, maximum: encounter.maximum }),
    entries,
  };
}

function encounterOdds(
  workspace: Workspace,
  kind: Spawner["kind"],
  encounter: Encounter,
  partyLevels: number | null,
): SpawnEncounter {
  const { name, difficulty, maximum } = encounter;
  const { budget, entries } = budgetOf(workspace, kind, encounter);
  const notes = new Set(entries.flatMap(doubtsAbout));
  const unpriced = new Set(
    entries.filter(({ kind, cost }) => kind === "creature" && cost === null).map(({ name }) => name),
  );
  const mayBeGroups = [...unpriced].filter((name) => !whyUncallable(name) && !workspace.has(`${name}.cre`));
  if (mayBeGroups.length > 0)
    notes.add(`Without the game's spawngrp, ${listed(mayBeGroups)} counts as one creature. Add its folder.`);
  if (unpriced.size > 0 && maximum > 1)
    notes.add(`${listed([...unpriced])} cannot be read, so a cost of 1 is assumed. Fewer may appear than is shown.`);
  if (budget.isCutShort) notes.add(`No more than ${MOST_LISTED} entries are followed, though the maximum allows more.`);
  const outcomes = budget.outcomesAt(partyLevels ?? 1);
  return { name, entries, difficulty, maximum, outcomes, bands: budget.bands(), notes: [...notes] };
}

function doubtsAbout({ name, kind, members }: SpawnEntry): string[] {
  if (name === "") return ["An entry is empty, so spawning stops when its turn comes."];
  if (kind === "missing") return [`${name} is neither a group nor a creature, so spawning stops when its turn comes.`];
  const lost = members.filter(({ missing }) => missing);
  return lost.map(({ creature }) => `The game has no ${creature}.cre, so ${name} comes without it.`);
}
