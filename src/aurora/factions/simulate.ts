import { ModscryError } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";
import { counted, didYouMean, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { ACTS, type Adjustments, loadAdjustments } from "./adjustments.ts";
import { DOUBTS } from "./doubts.ts";
import { type Factions, loadFactions } from "./loaded.ts";
import { type Actor, actorsOf } from "./participants.ts";
import type {
  ActEvent,
  FactionShift,
  FeelingShift,
  PersonalShift,
  ReputationEvent,
  Simulation,
  SimulationStep,
} from "./simulation.ts";
import { type Attitude, attitudeOf, BEST_FEELING, PC } from "./table.ts";
import { type Deed, type Impacts, type ReputationCause, World, whyIgnored } from "./world.ts";

const VERBS = { attack: "attacks", theft: "steals from", kill: "kills", help: "helps" } as const;

/**
 * Plays events through the module's factions and its `repadjust.2da`.
 *
 * @example
 * simulateReputation(workspace, [{ act: "theft", victim: "fishwife.utc", seenBy: ["Harbour Watch"] }, { wait: 90 }])
 */
export function simulateReputation(workspace: Workspace, events: readonly ReputationEvent[]): Simulation {
  const { factions, source, notes } = loadFactions(workspace);
  const adjustments = loadAdjustments(workspace);
  withinLimit(
    "simulatedActs",
    events.reduce((sum, event) => sum + repeatsOf(event), 0),
  );
  const play = new Play(factions, adjustments);
  const steps = events.flatMap((event, at): SimulationStep[] => {
    if ("wait" in event) return [{ event: at, ...play.wait(event.wait) }];
    const deed = deedOf(workspace, factions, event);
    return Array.from({ length: repeatsOf(event) }, () => ({ event: at, ...play.act(deed) }));
  });
  return {
    factions: play.factionShifts(),
    personal: play.personalShifts(),
    steps,
    doubts: [...play.world.doubts].map((name) => DOUBTS[name]),
    sources: [source, adjustments.source].filter((each) => each !== null),
    notes: [...notes, ...adjustments.notes],
  };
}

function repeatsOf(event: ReputationEvent): number {
  if ("wait" in event && !(Number.isFinite(event.wait) && event.wait >= 0))
    throw new ModscryError("usage", `A wait of ${event.wait} seconds is not possible.`);
  const times = "wait" in event ? 1 : (event.times ?? 1);
  if (Number.isInteger(times) && times >= 1) return times;
  throw new ModscryError("usage", `An act cannot be done ${times} times.`, { remedy: "Give a whole number from 1." });
}

function deedOf(workspace: Workspace, factions: Factions, { act, victim, by = PC, seenBy = [] }: ActEvent): Deed {
  if (!ACTS.includes(act))
    throw new ModscryError("usage", `"${act}" is no act that changes reputation.`, {
      remedy: didYouMean(String(act), ACTS) ?? `Use ${listed(ACTS, { joiner: "or" })}.`,
    });
  const [offender, target, ...witnesses] = actorsOf(workspace, factions, [by, victim, ...seenBy]) as [
    Actor,
    Actor,
    ...Actor[],
  ];
  const thing = [offender, ...witnesses].find((actor) => !actor.isCreature);
  if (thing) throw new ModscryError("usage", `${thing.label} is no creature, so it can neither act nor see.`);
  return { act, offender, victim: target, witnesses };
}

/** One creature's or faction's feeling about one offender, followed from the start. */
interface Thread<Perceiver> {
  readonly perceiver: Perceiver;
  readonly offender: Actor;
  readonly causes: Map<string, ReputationCause>;
  /** How it stood at the perceiver's death. */
  last?: { readonly after: number; readonly personal: number };
}

type Happening = Omit<SimulationStep, "event">;

class Play {
  readonly world: World;
  readonly #start: World;
  readonly #factions: Factions;
  readonly #adjustments: Adjustments;
  readonly #lastDeeds = new Map<string, Deed>();
  readonly #factionThreads = new Map<string, Thread<number>>();
  readonly #creatureThreads = new Map<string, Thread<Actor>>();

  constructor(factions: Factions, adjustments: Adjustments) {
    this.#factions = factions;
    this.#adjustments = adjustments;
    this.world = new World(factions, adjustments);
    this.#start = new World(factions, adjustments);
  }

  act(deed: Deed): Happening {
    const { act, offender, victim, witnesses } = deed;
    const ignored = whyIgnored(deed);
    const impacts = this.world.impactsOf(deed);
    const present = [victim, ...witnesses].filter(({ faction, isCreature }) => faction !== PC && isCreature);
    const threads = [
      ...[...impacts.keys()]
        .filter((target) => typeof target === "number")
        .map((id) => threadOf(this.#factionThreads, id, offender)),
      ...present.map((actor) => threadOf(this.#creatureThreads, actor, offender)),
    ];
    const shifts = this.#watch(threads, () => this.world.suffer(impacts, offender), impacts);
    this.#lastDeeds.set(offender.label, deed);
    if (act === "kill" && !victim.isPlot) this.#bury(victim);
    const seen = witnesses.length > 0 ? `seen by ${listed(witnesses.map(({ label }) => label))}` : "unseen";
    const description = `${offender.label} ${VERBS[act]} ${victim.label}, ${seen}`;
    return { seconds: this.world.seconds, description, ...(ignored && { ignored }), shifts };
  }

  wait(seconds: number): Happening {
    const living = [...this.#creatureThreads.values()].filter((thread) => !thread.last);
    const shifts = this.#watch(living, () => {
      this.world.seconds += seconds;
    });
    return { seconds: this.world.seconds, description: counted(seconds, "second passes", "seconds pass"), shifts };
  }

  factionShifts(): FactionShift[] {
    const ids = [...this.#factions.table.factions.keys()].slice(PC + 1);
    return [...this.#lastDeeds.values()].flatMap((deed) => {
      const turns = this.#turningPoints(deed, ids);
      return ids.map((id) => ({
        id,
        name: this.#factions.name(id),
        label: this.#factions.label(id),
        global: this.#factions.isGlobal(id),
        ...this.#wholeShift(threadOf(this.#factionThreads, id, deed.offender)),
        actsToHostile: turns.hostile.get(id) ?? null,
        actsToFriendly: turns.friendly.get(id) ?? null,
      }));
    });
  }

  personalShifts(): PersonalShift[] {
    return [...this.#creatureThreads.values()].map((thread) => ({
      who: thread.perceiver.label,
      faction: this.#factions.name(thread.perceiver.faction),
      factionId: thread.perceiver.faction,
      ...this.#wholeShift(thread),
      personal: thread.last?.personal ?? this.world.personalPart(thread.perceiver, thread.offender),
      killed: thread.last !== undefined,
    }));
  }

  #watch(threads: readonly Thread<Actor | number>[], change: () => void, impacts?: Impacts): Happening["shifts"] {
    const before = threads.map((thread) => feelingIn(this.world, thread));
    change();
    return threads.map((thread, at) => {
      const { perceiver, offender } = thread;
      const causes = impacts?.get(perceiver) ?? [];
      for (const cause of causes)
        thread.causes.set(cause.column, {
          ...cause,
          amount: cause.amount + (thread.causes.get(cause.column)?.amount ?? 0),
        });
      const shift = shiftOf(offender, before[at] ?? 0, feelingIn(this.world, thread), causes);
      return typeof perceiver === "number"
        ? { who: this.#factions.label(perceiver), scope: "faction", ...shift }
        : { who: perceiver.label, scope: "personal", ...shift };
    });
  }

  #bury(victim: Actor): void {
    for (const thread of this.#creatureThreads.values())
      if (thread.perceiver.label === victim.label)
        thread.last ??= {
          after: feelingIn(this.world, thread),
          personal: this.world.personalPart(victim, thread.offender),
        };
    this.world.forget(victim);
  }

  #wholeShift(thread: Thread<Actor | number>): FeelingShift {
    const after = thread.last?.after ?? feelingIn(this.world, thread);
    return shiftOf(thread.offender, feelingIn(this.#start, thread), after, [...thread.causes.values()]);
  }

  /** After how many repeats each faction first has each attitude. A feeling that moves at all is done within 100. */
  #turningPoints(deed: Deed, ids: readonly number[]): Record<Attitude, Map<number, number>> {
    const trial = new World(this.#factions, this.#adjustments);
    const turns: Record<Attitude, Map<number, number>> = {
      hostile: new Map(),
      neutral: new Map(),
      friendly: new Map(),
    };
    for (let acts = 0; acts <= BEST_FEELING; acts++) {
      for (const id of ids) {
        const reached = turns[attitudeOf(trial.factionFeeling(id, deed.offender))];
        if (!reached.has(id)) reached.set(id, acts);
      }
      trial.suffer(trial.impactsOf(deed), deed.offender);
    }
    return turns;
  }
}

/** The name of a creature that was killed starts a new thread, for another of its kind. */
function threadOf<Perceiver extends Actor | number>(
  threads: Map<string, Thread<Perceiver>>,
  perceiver: Perceiver,
  offender: Actor,
): Thread<Perceiver> {
  const key = `${typeof perceiver === "number" ? perceiver : perceiver.label}\0${offender.label}`;
  const known = threads.get(key);
  const thread = known && !known.last ? known : { perceiver, offender, causes: new Map() };
  threads.set(key, thread);
  return thread;
}

function feelingIn(world: World, { perceiver, offender }: Thread<Actor | number>): number {
  return typeof perceiver === "number" ? world.factionFeeling(perceiver, offender) : world.feeling(perceiver, offender);
}

function shiftOf(offender: Actor, before: number, after: number, causes: readonly ReputationCause[]): FeelingShift {
  const attitude = attitudeOf(after);
  const turnsHostile = attitude === "hostile" && attitudeOf(before) !== "hostile";
  return { towards: offender.label, before, after, attitude, turnsHostile, causes };
}
