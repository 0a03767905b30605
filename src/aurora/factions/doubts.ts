// The rules of reputation that are less than certain. A simulation names those that it used.

/** A rule that an answer rests on, and how well it is known. */
export interface ReputationDoubt {
  /** `one source` is a public re-implementation of the engine. */
  readonly basis: "one source" | "sources differ" | "no source";
  readonly text: string;
}

export const DOUBTS = {
  immune: {
    basis: "one source",
    text: "An act counts for nothing against a plot creature, an object or one's own associate, or when a DM does it.",
  },
  sight: {
    basis: "one source",
    text: "Each witness is taken to see both parties, and to be within 45 m of them along the area's X axis. Plot creatures are no witnesses.",
  },
  privateCopy: {
    basis: "one source",
    text: "An offender who is no player changes how others feel about its whole faction.",
  },
  noRecord: {
    basis: "one source",
    text: "Players, creatures with a master and the offender's own faction take nothing personally.",
  },
  fading: {
    basis: "no source",
    text: "A personal feeling is gone after 180 seconds, by one source. That it fades evenly is our assumption.",
  },
  localWitness: {
    basis: "sources differ",
    text: "A witness whose faction is not global was counted for the victim's faction. BioWare's document would leave it out, with another result.",
  },
  localFaction: {
    basis: "sources differ",
    text: "A faction that is not global was left unmoved, as in BioWare's document. A re-implementation of the engine moves it too.",
  },
  associate: {
    basis: "no source",
    text: "A henchman or summoned creature was counted in its master's faction, and as a witness like any other.",
  },
  dominated: {
    basis: "one source",
    text: "A dominated creature counts under its original faction.",
  },
  charmed: {
    basis: "no source",
    text: "A charmed creature was counted as if it were not charmed.",
  },
  partyWitness: {
    basis: "no source",
    text: "A witness in a player's party was taken to feel about the victim as the victim's faction feels about that player.",
  },
  ownFaction: {
    basis: "no source",
    text: "An act within one faction was taken to change how that faction feels about itself.",
  },
  lostFaction: {
    basis: "no source",
    text: "A creature whose id names no faction was counted as Hostile.",
  },
  missingPair: {
    basis: "no source",
    text: "A pair that the faction file lacks was taken as 100, as the toolset takes it.",
  },
} as const satisfies Record<string, ReputationDoubt>;

export type DoubtName = keyof typeof DOUBTS;
