// How much appears, by GemRB's account, the only complete one: each entry is paid for from a budget of
// difficulty x the sum of the party's levels. The first is drawn at random, and comes whatever it costs.
import { Distribution, exact } from "../../core/distribution.ts";
import type { SpawnBand, SpawnEntry, SpawnOutcome } from "./answers.ts";
import { totalXp } from "./entries.ts";

/** Bands end at six characters of level 50. */
const HIGHEST_TOTAL = 300;
/** Far above any real spawn; it keeps a damaged maximum from listing tens of thousands of names. */
export const MOST_LISTED = 200;

export interface Spawner {
  /** A point moves on through its entries; a rest repeats the one that it drew. */
  readonly kind: "point" | "rest";
  readonly entries: readonly SpawnEntry[];
  readonly difficulty: number;
  readonly maximum: number;
}

/** An entry, and the lowest total of levels that pays for it and for all before it. */
interface Rung {
  readonly entry: SpawnEntry;
  readonly from: number;
}

function ladderFrom({ kind, entries, difficulty, maximum }: Spawner, start: number): Rung[] {
  const rungs: Rung[] = [];
  let [spent, needed, creatures] = [0, 0, 0];
  while (creatures < maximum && rungs.length < MOST_LISTED) {
    const entry = entries[kind === "rest" ? start : (start + rungs.length) % entries.length];
    // GemRB gives up at the first entry that brings nobody.
    if (!entry || entry.creatures === 0) break;
    const cost = entry.cost ?? 1;
    // A point goes on with an empty purse; a rest needs something left in it.
    if (rungs.length > 0) needed = Math.max(needed, spent + Math.max(cost, kind === "rest" ? 1 : 0));
    const isFree = needed <= (kind === "rest" ? 1 : 0);
    if (!isFree && difficulty === 0) break;
    rungs.push({ entry, from: isFree ? 1 : Math.ceil(needed / difficulty) });
    spent += cost;
    creatures += entry.creatures;
  }
  return rungs;
}

/** What one spawn point or rest ambush brings at each total of party levels. */
export class Budget {
  /** One for each entry that the draw can start at. */
  readonly #ladders: readonly (readonly Rung[])[];

  constructor(spawner: Spawner) {
    this.#ladders = spawner.entries.map((_, start) => ladderFrom(spawner, start));
  }

  get isCutShort(): boolean {
    return this.#ladders.some((ladder) => ladder.length === MOST_LISTED);
  }

  outcomesAt(total: number): SpawnOutcome[] {
    const draws = this.#ladders.map((ladder) => ladder.filter(({ from }) => from <= total).map(({ entry }) => entry));
    const keys = draws.map((drawn) => drawn.map(({ name }) => name).join("\0"));
    return [...Distribution.uniform(keys).chances].map(([key, chance]) => {
      const drawn = draws[keys.indexOf(key)] ?? [];
      return {
        entries: drawn.map(({ name }) => name),
        creatures: drawn.reduce((all, { creatures }) => all + creatures, 0),
        xp: totalXp(drawn),
        chance: exact(chance),
      };
    });
  }

  bands(): SpawnBand[] {
    const changes = [...new Set([1, ...this.#ladders.flat().map(({ from }) => from)])].sort((a, b) => a - b);
    return changes
      .filter((from) => from <= HIGHEST_TOTAL)
      .map((from, at) => {
        const next = changes[at + 1];
        return { from, to: next === undefined ? null : next - 1, outcomes: this.outcomesAt(from) };
      });
  }
}
