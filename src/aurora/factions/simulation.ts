// What a simulation of reputation takes and gives.
import type { Caveats } from "../../core/caveats.ts";
import type { Source } from "../../core/layer.ts";
import type { Act } from "./adjustments.ts";
import type { ReputationDoubt } from "./doubts.ts";
import type { FactionName } from "./loaded.ts";
import type { Participant } from "./participants.ts";
import type { Attitude } from "./table.ts";
import type { ReputationCause } from "./world.ts";

/** Something done to someone. A name means the same creature in later events, until that one is killed. */
export interface ActEvent {
  readonly act: Act;
  readonly victim: FactionName | Participant;
  /** A player, unless given. */
  readonly by?: FactionName | Participant | undefined;
  readonly seenBy?: readonly (FactionName | Participant)[] | undefined;
  /** How often, with no time between. */
  readonly times?: number | undefined;
}

/** An act, or seconds of waiting. */
export type ReputationEvent = ActEvent | { readonly wait: number };

/** A feeling about an offender, from 0 to 100, at two times. */
export interface FeelingShift {
  readonly towards: string;
  readonly before: number;
  readonly after: number;
  /** As it is afterwards. */
  readonly attitude: Attitude;
  readonly turnsHostile: boolean;
  /** With their amounts summed. */
  readonly causes: readonly ReputationCause[];
}

/** How a whole faction feels. */
export interface FactionShift extends FeelingShift {
  readonly id: number;
  readonly name: string;
  readonly label: string;
  readonly global: boolean;
  /** How often the offender's last act must be done, from the start of play. 0 if it is so already; null for never. */
  readonly actsToHostile: number | null;
  readonly actsToFriendly: number | null;
}

/** How one creature feels: its faction's feeling plus its personal one. */
export interface PersonalShift extends FeelingShift {
  readonly who: string;
  readonly faction: string;
  readonly factionId: number;
  /** The personal part of `after`. */
  readonly personal: number;
  readonly killed: boolean;
}

/** One act, or one wait, with the feelings of those whom it concerned. */
export interface SimulationStep {
  /** The position of its event. */
  readonly event: number;
  /** Since the start, when it is over. */
  readonly seconds: number;
  readonly description: string;
  /** Why the act counts for nothing, if it does not. */
  readonly ignored?: string;
  readonly shifts: readonly (FeelingShift & { readonly who: string; readonly scope: "faction" | "personal" })[];
}

/** Feelings towards each offender, from the start to the end of the events. */
export interface Simulation extends Pick<Caveats, "notes"> {
  /** Every faction but PC. */
  readonly factions: readonly FactionShift[];
  /** Every victim and witness outside the players' parties. */
  readonly personal: readonly PersonalShift[];
  readonly steps: readonly SimulationStep[];
  readonly doubts: readonly ReputationDoubt[];
  readonly sources: readonly Source[];
}
