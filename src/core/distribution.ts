import Fraction from "fraction.js";
import { ModscryError } from "./errors.ts";
import { withinLimit } from "./limits.ts";

/** An exact chance or mean in lowest terms: `"79/100"`, `"1"`. */
export type Exact = string;

export const NEVER = new Fraction(0);
export const CERTAIN = new Fraction(1);

export function exact(value: Fraction): Exact {
  return value.toFraction();
}

export function sum(values: Iterable<Fraction>): Fraction {
  let total = NEVER;
  for (const value of values) total = total.add(value);
  return total;
}

/** A whole number that the dice decide, as plain data. */
export interface Roll {
  readonly mean: Exact;
  /** From the lowest value to the highest. */
  readonly distribution: readonly { readonly value: number; readonly chance: Exact }[];
}

/** The exact chance of each value. Equal values are merged, so use numbers, strings or shared objects. */
export class Distribution<Value> {
  readonly chances: ReadonlyMap<Value, Fraction>;

  constructor(weighted: Iterable<readonly [Value, Fraction]>) {
    const chances = new Map<Value, Fraction>();
    for (const [value, chance] of weighted) chances.set(value, chances.get(value)?.add(chance) ?? chance);
    this.chances = chances;
  }

  static uniform<Value>(values: readonly Value[]): Distribution<Value> {
    return new Distribution(values.map((value) => [value, new Fraction(1, values.length)]));
  }

  map<Next>(change: (value: Value) => Next): Distribution<Next> {
    return new Distribution([...this.chances].map(([value, chance]) => [change(value), chance]));
  }

  mean(measure: (value: Value) => number): Fraction {
    return sum([...this.chances].map(([value, chance]) => chance.mul(measure(value))));
  }
}

/** The sum of `count` dice with `sides` sides each. */
export function dice(count: number, sides: number): Distribution<number> {
  if (count > 0 && sides < 1) throw new ModscryError("damaged", `A die cannot have ${sides} sides.`);
  withinLimit("diceRolled", count);
  withinLimit("diceSpan", count * sides);
  let ways = [1n];
  for (let rolled = 0; rolled < count; rolled++) {
    const before = ways;
    let window = 0n;
    ways = Array.from({ length: before.length + sides - 1 }, (_, at) => {
      window += (before[at] ?? 0n) - (before[at - sides] ?? 0n);
      return window;
    });
  }
  const total = ways.reduce((all, each) => all + each);
  return new Distribution(ways.map((each, at) => [at + Math.max(count, 0), new Fraction(each, total)]));
}

export function summarize(numbers: Distribution<number>): Roll {
  return {
    mean: exact(numbers.mean((value) => value)),
    distribution: [...numbers.chances]
      .sort(([a], [b]) => a - b)
      .map(([value, chance]) => ({ value, chance: exact(chance) })),
  };
}
