// Sample drops. The dice are really thrown here, so that the exact odds have something to be held against.
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";
import { ModscryError } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";
import { cached } from "../../core/maps.ts";
import type { Workspace } from "../../core/workspace.ts";
import type { LootOptions, Provenance } from "./answers.ts";
import { goldIn, type ItemStack, isKeptBack, lossOf } from "./holdings.ts";
import { COINS, itemFacts, itemName, named, pieces } from "./items.ts";
import { lootOf } from "./loot.ts";
import { MOST_ROLLS } from "./readings.ts";
import { subjectNamed } from "./subject.ts";
import { isRolled } from "./totals.ts";
import { cellAt, type Ending, NOTHING, type Treasure, treasureOf } from "./treasure.ts";

export interface SampleOptions extends LootOptions {
  readonly rolls: number;
  /** From 0 to 4,294,967,295. The same seed gives the same drops. */
  readonly seed: number;
}

export interface Sample {
  readonly gold: number;
  readonly items: readonly { readonly item: string; readonly name?: string; readonly count: number }[];
}

export interface SampledLoot extends Provenance {
  readonly subject: string;
  readonly rolls: number;
  readonly seed: number;
  /** The first thousand drops. */
  readonly samples: readonly Sample[];
  /** Over all the rolls. */
  readonly gold: number;
  /** The exact mean, to compare. */
  readonly meanGold: string;
  /** For each item that can drop: in how many rolls it did, how many pieces in all, and its exact chance. */
  readonly tally: readonly {
    readonly item: string;
    readonly name?: string;
    readonly times: number;
    readonly count: number;
    readonly atLeastOne: string;
  }[];
}

const SAMPLES_KEPT = 1000;
const LAST_SEED = 2 ** 32 - 1;

/**
 * Rolls a placeholder, a creature or an area some number of times.
 *
 * @example
 * sampleLoot(workspace, "smuggler", { rolls: 5, seed: 1 }).samples[0] // { gold: 14, items: [ … ] }
 */
export function sampleLoot(workspace: Workspace, name: string, { rolls, seed, reading }: SampleOptions): SampledLoot {
  if (!Number.isInteger(rolls) || rolls < 1) throw new ModscryError("usage", "The number of rolls must be 1 or more.");
  if (!Number.isInteger(seed) || seed < 0 || seed > LAST_SEED)
    throw new ModscryError("usage", `The seed must be a whole number from 0 to ${LAST_SEED}.`);
  const treasure = treasureOf(workspace, reading);
  const asked = subjectNamed(treasure, name);
  const rolled = asked.stacks.filter((stack) => isRolled(treasure, stack));
  withinLimit("sampledRolls", rolls * Math.max(rolled.length, 1));
  const { subject, drops, meanGold, game, dice, sources, mods, doubts, unknown } = lootOf(treasure, asked);

  const random = mersenne(seed);
  const throwDie = (sides: number): number => uniformInt(random, 1, sides);
  const fixed = roll(
    treasure,
    asked.stacks.filter((stack) => !isKeptBack(stack) && !isRolled(treasure, stack)),
    throwDie,
  );
  const totals = new Map([...fixed].map(([item, count]) => [item, { times: rolls, count: count * rolls }]));
  const samples: Sample[] = [];
  for (let done = 0; done < rolls; done++) {
    const drop = roll(treasure, rolled, throwDie);
    for (const [item, count] of drop) {
      const total = cached(totals, item, () => ({ times: 0, count: 0 }));
      total.count += count;
      if (!fixed.has(item)) total.times++;
    }
    if (done < SAMPLES_KEPT) samples.push(sampleOf(workspace, [...fixed, ...drop]));
  }
  const tally = drops.map(({ item, name, atLeastOne }) => ({
    item,
    ...named(name),
    times: 0,
    count: 0,
    ...totals.get(item),
    atLeastOne,
  }));
  const provenance = { game, reading: treasure.reading.id, dice, sources, mods, doubts, unknown };
  return { subject, rolls, seed, samples, gold: totals.get(COINS)?.count ?? 0, meanGold, tally, ...provenance };
}

/** The pieces of each item that drops, coins among them. */
function roll(
  treasure: Treasure,
  stacks: readonly ItemStack[],
  throwDie: (sides: number) => number,
): Map<string, number> {
  const { workspace } = treasure;
  const counts = new Map<string, number>();
  for (const stack of stacks) {
    const ending = walk(treasure, stack.item, throwDie);
    const gold = goldIn(ending, stack);
    if (gold > 0) addTo(counts, COINS, gold);
    else if (ending.kind === "item" && !lossOf(workspace, ending.item, stack))
      addTo(counts, ending.item, pieces(itemFacts(workspace, ending.item), ending.count ?? stack.quantity));
  }
  return counts;
}

function walk(treasure: Treasure, name: string, throwDie: (sides: number) => number): Ending {
  let at = treasure.held(name);
  for (let rolls = 0; at.kind === "row"; rolls++) {
    if (rolls === MOST_ROLLS || at.die.sides === 0) return NOTHING;
    let sum = 0;
    for (let thrown = 0; thrown < at.die.count; thrown++) sum += throwDie(at.die.sides);
    at = treasure.cell(cellAt(at, sum), at.step);
  }
  return at.kind === "item" && at.count && treasure.reading.rollsCounts ? { ...at, count: throwDie(at.count) } : at;
}

function sampleOf(workspace: Workspace, dropped: readonly [string, number][]): Sample {
  const counts = new Map<string, number>();
  for (const [item, count] of dropped) addTo(counts, item, count);
  const items = [...counts].filter(([item]) => item !== COINS);
  return {
    gold: counts.get(COINS) ?? 0,
    items: items.map(([item, count]) => ({ item, ...named(itemName(workspace, item)), count })),
  };
}

function addTo(counts: Map<string, number>, item: string, count: number): void {
  counts.set(item, (counts.get(item) ?? 0) + count);
}
