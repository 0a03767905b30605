import type { Caveats } from "../../core/caveats.ts";
import type { Exact } from "../../core/distribution.ts";
import type { GameId } from "../../core/engine.ts";
import type { Source } from "../../core/layer.ts";

/** A creature that can spawn. What its file would tell is null where that cannot be read. */
export interface SpawnCreature {
  readonly creature: string;
  readonly name: string | null;
  /** The game has no such file, so it does not appear. */
  readonly missing: boolean;
  readonly xp: number | null;
  readonly powerLevel: number | null;
}

/** One of the names that a spawn point or a rest ambush draws from. */
export interface SpawnEntry {
  readonly name: string;
  readonly kind: "group" | "creature" | "missing";
  /** Null where a creature's file cannot be read; it is then charged 1. */
  readonly cost: number | null;
  readonly members: readonly SpawnCreature[];
  /** How many of the members appear. */
  readonly creatures: number;
  readonly xp: number | null;
}

/** What appears, given that something fires. */
export interface SpawnOutcome {
  /** In the order that they are paid for. Empty where the draw fell on something missing. */
  readonly entries: readonly string[];
  readonly creatures: number;
  readonly xp: number | null;
  readonly chance: Exact;
}

/** The outcomes for each total of party levels from `from` to `to`. A null `to` means "and above". */
export interface SpawnBand {
  readonly from: number;
  readonly to: number | null;
  readonly outcomes: readonly SpawnOutcome[];
}

/** What spawn points and rest ambushes share. */
export interface SpawnEncounter {
  readonly name: string;
  readonly entries: readonly SpawnEntry[];
  /** The budget for each party level. */
  readonly difficulty: number;
  /** No further entry is drawn once this many creatures have appeared. */
  readonly maximum: number;
  /** For the party that was given; without one, for the lowest band. */
  readonly outcomes: readonly SpawnOutcome[];
  readonly bands: readonly SpawnBand[];
  /** Faults and doubts, as sentences. */
  readonly notes: readonly string[];
}

export interface SpawnPointOdds extends SpawnEncounter {
  readonly x: number;
  readonly y: number;
  readonly enabled: boolean;
  /** The hours, from 0 to 23, in which it can fire. */
  readonly hours: readonly number[];
  /** Those of them in which `dayChance` holds. */
  readonly dayHours: readonly number[];
  readonly dayChance: Exact;
  readonly nightChance: Exact;
  /** The Enhanced Editions' weight for each entry, where any is set. The odds do not use them. */
  readonly weights: readonly number[] | null;
}

export interface RestOdds extends SpawnEncounter {
  /** That a whole rest by day is broken. */
  readonly chance: Exact;
  /** That a whole rest by night is broken. */
  readonly nightChance: Exact;
  /** How often a rest rolls, and the chance of each roll. */
  readonly rolls: { readonly count: number; readonly day: Exact; readonly night: Exact };
}

interface SpawnsAnswer extends Pick<Caveats, "notes"> {
  readonly game: GameId;
  /** The sum of the party's levels, where a party was given. */
  readonly partyLevels: number | null;
  /** Whose account of the engine the counts follow. */
  readonly reading: "gemrb";
  readonly sources: readonly Source[];
}

export interface AreaSpawns extends SpawnsAnswer {
  readonly kind: "area";
  readonly area: string;
  readonly points: readonly SpawnPointOdds[];
  /** Null where no rest can be ambushed. */
  readonly rest: RestOdds | null;
}

/** A spawn point or rest ambush that names a group. */
export interface GroupUse {
  readonly area: string;
  readonly kind: "point" | "rest";
  readonly name: string;
  readonly enabled: boolean;
  /** For the party that was given: the chance that the group appears when this fires. */
  readonly chance: Exact | null;
}

export interface GroupMember extends SpawnCreature {
  readonly count: number;
  /** What one of them drops, on average. */
  readonly meanGold: Exact | null;
  readonly meanWorth: Exact | null;
}

export interface GroupSpawns extends SpawnsAnswer {
  readonly kind: "group";
  readonly group: string;
  /** False where the label is one that the engine does not take for a group. */
  readonly callable: boolean;
  readonly cost: number;
  readonly members: readonly GroupMember[];
  readonly creatures: number;
  /** For the whole group. Null where a member cannot be read. */
  readonly xp: number | null;
  readonly meanGold: Exact | null;
  readonly meanWorth: Exact | null;
  readonly uses: readonly GroupUse[];
}

export type Spawns = AreaSpawns | GroupSpawns;
