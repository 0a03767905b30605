// The exact odds of a row, through every row that it calls.
import type Fraction from "fraction.js";
import { CERTAIN, Distribution, dice, NEVER } from "../../core/distribution.ts";
import { atPlace } from "../../core/errors.ts";
import { cached } from "../../core/maps.ts";
import { MOST_ROLLS } from "./readings.ts";
import { cellAt, type Ending, NOTHING, placeOf, type Treasure, type TreasureRow } from "./treasure.ts";

/** Where one roll on a row can lead. */
export interface Branch {
  readonly id: string;
  readonly target: TreasureRow | Ending;
  readonly chance: Fraction;
}

/** How much chance comes to something, and the likeliest of the paths by which it does. */
export interface Arrival {
  chance: Fraction;
  path: readonly TreasureRow[];
  pathChance: Fraction;
  otherPaths: boolean;
}

export interface Result extends Arrival {
  readonly id: string;
  readonly ending: Ending;
}

export interface Odds {
  readonly results: readonly Result[];
  /** Each row that is rolled on, with how often it leads to each branch. */
  readonly visits: ReadonlyMap<
    TreasureRow,
    { readonly depth: number; readonly leadsTo: ReadonlyMap<string, Fraction> }
  >;
}

/** Without any roll. */
export const OUTRIGHT: Readonly<Arrival> = { chance: CERTAIN, path: [], pathChance: CERTAIN, otherPaths: false };

const knownBranches = new WeakMap<TreasureRow, readonly Branch[]>();
const knownOdds = new WeakMap<TreasureRow, Odds>();

export function branchesOf(treasure: Treasure, row: TreasureRow): readonly Branch[] {
  return cached(knownBranches, row, () => {
    if (row.die.sides === 0) return [{ id: NOTHING.kind, target: NOTHING, chance: CERTAIN }];
    const targets = new Map<string, Branch["target"]>();
    const weighted: [string, Fraction][] = [];
    for (const [text, chance] of sumsOn(row).map((sum) => cellAt(row, sum)).chances)
      for (const [target, share] of withCounts(treasure, row, treasure.cell(text, row.step))) {
        const id = idOf(target, row);
        if (!targets.has(id) || "problem" in target) targets.set(id, target);
        weighted.push([id, chance.mul(share)]);
      }
    return [...new Distribution(weighted).chances].map(([id, chance]) => ({
      id,
      target: targets.get(id) ?? NOTHING,
      chance,
    }));
  });
}

function withCounts(
  treasure: Treasure,
  row: TreasureRow,
  target: Branch["target"],
): Iterable<[Branch["target"], Fraction]> {
  if (target.kind !== "item" || !target.count || !treasure.reading.rollsCounts) return [[target, CERTAIN]];
  return diceOn(row, 1, target.count).map((count) => ({ ...target, count })).chances;
}

export function sumsOn(row: TreasureRow): Distribution<number> {
  return row.die.sides === 0 ? new Distribution([]) : diceOn(row, row.die.count, row.die.sides);
}

/** For each column of the row's table, the chance that the die picks it. */
export function columnChances(row: TreasureRow): Fraction[] {
  const { chances } = sumsOn(row);
  return row.table.columns.map((_, at) => chances.get(at + row.die.first) ?? NEVER);
}

/** Absurd dice are refused with the line that asks for them. */
function diceOn(row: TreasureRow, count: number, sides: number): Distribution<number> {
  return atPlace(
    () => placeOf(row),
    () => dice(count, sides),
  );
}

/** Faulty cells stay apart by their row, so that each can be shown with its line. */
function idOf(target: Branch["target"], from?: TreasureRow): string {
  if (target.kind === "row") return target.id;
  if (target.kind === "nothing") return target.kind;
  if (target.kind === "gold") return `gold:${target.amount}`;
  if (target.kind === "item") return `item:${target.item}${target.count === undefined ? "" : `*${target.count}`}`;
  return `${target.kind}:${target.item}${from ? `:${from.id}` : ""}`;
}

/** The odds of a name in an item record. One that is no placeholder is certain to stay what it is. */
export function oddsOfName(treasure: Treasure, name: string): Odds {
  const target = treasure.held(name);
  if (target.kind === "row") return oddsOf(treasure, target);
  const result = { id: idOf(target), ending: target, ...OUTRIGHT };
  return { results: [result], visits: new Map() };
}

/** All paths advance together, one roll at a time, so the work does not grow with their number. */
export function oddsOf(treasure: Treasure, start: TreasureRow): Odds {
  return cached(knownOdds, start, () => {
    const results = new Map<string, Result>();
    const visits = new Map<TreasureRow, { depth: number; leadsTo: Map<string, Fraction> }>();
    let waiting = new Map<TreasureRow, Arrival>([[start, OUTRIGHT]]);
    for (let depth = 0; waiting.size > 0; depth++) {
      const next = new Map<TreasureRow, Arrival>();
      for (const [row, here] of waiting) {
        const { leadsTo } = cached(visits, row, () => ({ depth, leadsTo: new Map() }));
        const path = [...here.path, row];
        for (const branch of branchesOf(treasure, row)) {
          const isCutOff = branch.target.kind === "row" && depth + 1 === MOST_ROLLS;
          const { id, target } = isCutOff ? { id: NOTHING.kind, target: NOTHING } : branch;
          const chance = here.chance.mul(branch.chance);
          const there =
            target.kind === "row"
              ? cached(next, target, noArrival)
              : cached(results, id, () => ({ id, ending: target, ...noArrival() }));
          arrive(there, { ...here, chance, path, pathChance: here.pathChance.mul(branch.chance) });
          leadsTo.set(id, chance.add(leadsTo.get(id) ?? NEVER));
        }
      }
      waiting = next;
    }
    return { results: [...results.values()], visits };
  });
}

export function noArrival(): Arrival {
  return { chance: NEVER, path: [], pathChance: NEVER, otherPaths: false };
}

export function arrive(there: Arrival, { chance, path, pathChance, otherPaths }: Arrival): void {
  const isSamePath = path.length === there.path.length && path.every((row, at) => row === there.path[at]);
  there.otherPaths ||= otherPaths || (!there.chance.equals(0) && !isSamePath);

  there.chance = there.chance.add(chance);
  if (pathChance.gt(there.pathChance)) Object.assign(there, { path, pathChance });
}

export function pathNames(path: readonly TreasureRow[]): string[] {
  return path.map((row) => row.name ?? row.id);
}
