// The factions of a module as plain data, and the rules for reading a feeling out of them.

export interface Faction {
  /** Not unique: only the position in the list tells factions apart. */
  readonly name: string;
  /** The faction that its numbers were once copied from. Nothing is inherited afterwards. */
  readonly parent: number | null;
  readonly global: boolean;
  /** Its position in the file that it was read from, so that fields unknown to us are written back with it. */
  readonly origin?: number;
}

/** One entry of `RepList`. A number that the file lacks is -1. */
export interface Reputation {
  /** `FactionID2`: who has the feeling. */
  readonly perceiver: number;
  /** `FactionID1`: who it is about. */
  readonly subject: number;
  readonly value: number;
  readonly origin?: number;
}

/** `repute.fac` as stored, faults and all. A faction's id is its position. */
export interface FactionTable {
  readonly factions: readonly Faction[];
  readonly reputations: readonly Reputation[];
}

export type Pair = Pick<Reputation, "perceiver" | "subject">;

/** 0 to 10 is hostile, 90 to 100 friendly, and the rest neutral. */
export type Attitude = "hostile" | "neutral" | "friendly";

export const STANDARD_NAMES = ["PC", "Hostile", "Commoner", "Merchant", "Defender"] as const;
export const PC = 0;
export const HOSTILE = 1;
/** "None", as a parent and on static placeables. */
export const NO_FACTION = 0xffffffff;
/** At this feeling or below, a creature attacks on sight. */
export const HOSTILE_UP_TO = 10;
/** At this feeling or above, a creature is a friend. */
export const FRIENDLY_FROM = 90;
export const BEST_FEELING = 100;

export function attitudeOf(value: number): Attitude {
  return value <= HOSTILE_UP_TO ? "hostile" : value >= FRIENDLY_FROM ? "friendly" : "neutral";
}

export function isStandard(id: number): boolean {
  return id < STANDARD_NAMES.length;
}

/** Whether an entry is whole and names two factions that exist. */
export function isUsable({ perceiver, subject, value }: Reputation, { factions: { length } }: FactionTable): boolean {
  return perceiver >= 0 && perceiver < length && subject >= 0 && subject < length && value >= 0;
}

/** Every feeling of a table, looked up in constant time. Of a repeated pair the last counts, which is our guess. */
export class Feelings {
  readonly #table: FactionTable;
  readonly #positions: Int32Array;

  constructor(table: FactionTable) {
    this.#table = table;
    this.#positions = new Int32Array(table.factions.length ** 2).fill(-1);
    table.reputations.forEach((entry, position) => {
      if (isUsable(entry, table)) this.#positions[this.#slot(entry)] = position;
    });
  }

  /** The entry that counts, if the list has one. */
  entry(pair: Pair): Reputation | undefined {
    return this.#table.reputations[this.#positions[this.#slot(pair)] ?? -1];
  }

  /** The toolset takes a missing pair as 100; what the game does is untested. */
  value(pair: Pair): number {
    return Math.min(this.entry(pair)?.value ?? BEST_FEELING, BEST_FEELING);
  }

  isHostile(pair: Pair): boolean {
    return this.value(pair) <= HOSTILE_UP_TO;
  }

  #slot({ perceiver, subject }: Pair): number {
    return subject * this.#table.factions.length + perceiver;
  }
}

/** The pairs that mean something, in the toolset's order. Players choose their own feelings, so PC never perceives. */
export function* requiredPairs(factionCount: number): Generator<Pair> {
  for (let subject = 0; subject < factionCount; subject++)
    for (let perceiver = PC + 1; perceiver < factionCount; perceiver++) yield { perceiver, subject };
}

export function toolsetOrder(a: Pair, b: Pair): number {
  return a.subject - b.subject || a.perceiver - b.perceiver;
}

/** The game's `repute.2da`: a row for each subject, a column for each perceiver from Hostile on. */
const STOCK_FEELINGS = [
  [0, 50, 50, 50],
  [100, 0, 0, 0],
  [0, 100, 50, 100],
  [0, 50, 100, 100],
  [0, 50, 100, 100],
];

/** The five factions of a new module, with the stock feelings wherever `seed` gives none. */
export function standardTable(seed?: (pair: Pair) => number | undefined): FactionTable {
  return {
    factions: STANDARD_NAMES.map((name) => ({ name, parent: null, global: true })),
    reputations: [...requiredPairs(STANDARD_NAMES.length)].map((pair) => ({
      ...pair,
      value: seed?.(pair) ?? STOCK_FEELINGS[pair.subject]?.[pair.perceiver - 1] ?? BEST_FEELING,
    })),
  };
}

export const ATTITUDE_WORDS: Readonly<Record<Attitude, string>> = {
  hostile: "attacks",
  neutral: "is neutral to",
  friendly: "is friendly to",
};
