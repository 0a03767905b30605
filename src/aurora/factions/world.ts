// Feelings as they change in play. The steps follow BioWare's format document and a re-implementation of the engine.
import { cached } from "../../core/maps.ts";
import { type Act, type Adjustments, type Column, WITNESS_COLUMNS } from "./adjustments.ts";
import type { DoubtName } from "./doubts.ts";
import type { Factions } from "./loaded.ts";
import { type Actor, isPlayer } from "./participants.ts";
import { type Attitude, attitudeOf, BEST_FEELING, PC } from "./table.ts";

const FADING_SECONDS = 180;
/** Of several witnesses, the victim's faction hears only from the one who likes the victim best. */
const BEST_FIRST: readonly Attitude[] = ["friendly", "neutral", "hostile"];

export interface Deed {
  readonly act: Act;
  readonly offender: Actor;
  readonly victim: Actor;
  readonly witnesses: readonly Actor[];
}

/** One cell of `repadjust.2da` at work. */
export interface ReputationCause {
  readonly column: Column;
  readonly amount: number;
  /** `the victim`, `a neutral witness`. */
  readonly reason: string;
}

/** The cells that move one creature, or one faction by its id. */
export type Impacts = Map<Actor | number, ReputationCause[]>;

interface Witness {
  readonly actor: Actor;
  /** Towards the victim. */
  readonly attitude: Attitude;
}

const clamped = (value: number): number => Math.max(0, Math.min(BEST_FEELING, value));

export class World {
  readonly doubts = new Set<DoubtName>();
  seconds = 0;
  readonly #factions: Factions;
  readonly #adjustments: Adjustments;
  readonly #standings = new Map<string, number>();
  /** By creature, then by offender, then by the second at which the feeling arose. */
  readonly #personal = new Map<string, Map<string, Map<number, number>>>();

  constructor(factions: Factions, adjustments: Adjustments) {
    this.#factions = factions;
    this.#adjustments = adjustments;
  }

  factionFeeling(perceiver: number, subject: Actor): number {
    const pair = { perceiver, subject: subject.faction };
    if (!this.#factions.feelings.entry(pair)) this.doubts.add("missingPair");
    return this.#standings.get(standingKey(perceiver, subject)) ?? this.#factions.feelings.value(pair);
  }

  /** What is left of a creature's own grudges and gratitude. */
  personalPart(perceiver: Actor, subject: Actor): number {
    let sum = 0;
    for (const [arose, amount] of this.#personal.get(perceiver.label)?.get(subject.label) ?? []) {
      if (arose < this.seconds) this.doubts.add("fading");
      sum += amount * Math.max(0, 1 - (this.seconds - arose) / FADING_SECONDS);
    }
    return Math.round(sum) + 0;
  }

  /** Only for a perceiver outside the players' parties. */
  feeling(perceiver: Actor, subject: Actor): number {
    return clamped(this.factionFeeling(perceiver.faction, subject) + this.personalPart(perceiver, subject));
  }

  /** Whom a deed would move, and by which cells. Empty where it counts for nothing. */
  impactsOf(deed: Deed): Impacts {
    const { act, offender, victim } = deed;
    const impacts: Impacts = new Map();
    for (const actor of [offender, victim, ...deed.witnesses]) for (const doubt of actor.doubts) this.doubts.add(doubt);
    if (whyIgnored(deed)) {
      this.doubts.add("immune");
      return impacts;
    }
    const add = (target: Actor | number, column: Column, reason: string): void => {
      const amount = this.#adjustments.amount(act, column);
      if (this.#isMoved(target, offender, amount))
        impacts.set(target, [...(impacts.get(target) ?? []), { column, amount, reason }]);
    };

    const witnesses = this.#witnessesOf(deed);
    const best = bestAttitude(witnesses);
    add(victim, "PERSONALREP", "the victim");
    add(victim.faction, "FACTIONREP", "the victim's faction");
    if (best) add(victim.faction, WITNESS_COLUMNS[best].victimFaction, `seen by ${witnessWords(best)}`);
    const told = new Set([victim.faction]);
    for (const { actor, attitude } of witnesses) {
      add(actor, WITNESS_COLUMNS[attitude].personal, witnessWords(attitude));
      if (!told.has(actor.faction))
        add(actor.faction, WITNESS_COLUMNS[attitude].ownFaction, `the faction of ${witnessWords(attitude)}`);
      told.add(actor.faction);
    }

    const heard = (attitude: Attitude | undefined): number =>
      attitude ? this.#adjustments.amount(act, WITNESS_COLUMNS[attitude].victimFaction) : 0;
    const bestGlobal = bestAttitude(witnesses.filter(({ actor }) => this.#factions.isGlobal(actor.faction)));
    if (impacts.has(victim.faction) && heard(best) !== heard(bestGlobal)) this.doubts.add("localWitness");
    return impacts;
  }

  suffer(impacts: Impacts, offender: Actor): void {
    for (const [target, causes] of impacts) {
      const amount = causes.reduce((sum, cause) => sum + cause.amount, 0);
      if (typeof target === "number") {
        this.#standings.set(standingKey(target, offender), clamped(this.factionFeeling(target, offender) + amount));
        continue;
      }
      const grudges = cached(this.#personal, target.label, () => new Map());
      const records = cached(grudges, offender.label, () => new Map());
      records.set(this.seconds, (records.get(this.seconds) ?? 0) + amount);
    }
  }

  /** After a death, the name means another of the same kind. */
  forget({ label }: Actor): void {
    this.#personal.delete(label);
  }

  #isMoved(target: Actor | number, offender: Actor, amount: number): boolean {
    const note = (doubt: DoubtName): void => void (amount !== 0 && this.doubts.add(doubt));
    if (typeof target !== "number") {
      const takesItPersonally = !isPlayer(target) && !target.master && target.faction !== offender.faction;
      if (!takesItPersonally) note("noRecord");
      return takesItPersonally;
    }
    if (target === PC) return false;
    if (!this.#factions.isGlobal(target)) note("localFaction");
    else if (offender.faction !== PC) note(target === offender.faction ? "ownFaction" : "privateCopy");
    return this.#factions.isGlobal(target);
  }

  #witnessesOf({ victim, offender, witnesses }: Deed): Witness[] {
    if (witnesses.length > 0) this.doubts.add("sight");
    return witnesses
      .filter(({ isPlot, label }) => !isPlot && label !== victim.label && label !== offender.label)
      .map((actor) => ({ actor, attitude: this.#attitudeToVictim(actor, victim) }));
  }

  #attitudeToVictim(witness: Actor, victim: Actor): Attitude {
    const isBound = witness.master?.label === victim.label || victim.master?.label === witness.label;
    if (isBound || witness.faction === victim.faction) return "friendly";
    if (witness.faction !== PC) return attitudeOf(this.feeling(witness, victim));
    this.doubts.add("partyWitness");
    return attitudeOf(this.factionFeeling(victim.faction, witness));
  }
}

export function whyIgnored({ offender, victim }: Deed): string | undefined {
  if (offender.label === victim.label) return "the offender is the victim";
  if (offender.isDm) return "the offender is a DM";
  if (!victim.isCreature) return "the victim is no creature";
  if (victim.isPlot) return "the victim is plot";
  if (victim.master?.label === offender.label && !victim.isDominated)
    return "the victim is the offender's own associate";
  return undefined;
}

/** Each player has a private copy of the standings, which its party shares. Others share their faction's. */
function standingKey(perceiver: number, subject: Actor): string {
  if (subject.faction !== PC) return `${perceiver} ${subject.faction}`;
  return subject.master ? standingKey(perceiver, subject.master) : `${perceiver}/${subject.label}`;
}

function bestAttitude(witnesses: readonly Witness[]): Attitude | undefined {
  return BEST_FIRST.find((attitude) => witnesses.some((witness) => witness.attitude === attitude));
}

export function witnessWords(attitude: Attitude): string {
  return { friendly: "a friend of the victim", neutral: "a neutral witness", hostile: "an enemy of the victim" }[
    attitude
  ];
}
