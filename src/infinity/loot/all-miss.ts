// The chance that every one of many rolls misses. It runs to thousands of digits, where a Fraction spends seconds
// looking for common divisors. Only the dice's own few primes can cancel, so those are counted instead.
import type Fraction from "fraction.js";
import type { Exact } from "../../core/distribution.ts";

export interface Tries {
  /** Of a hit in each. */
  readonly chance: Fraction;
  readonly times: number;
}

/** In lowest terms. */
export interface Ratio {
  readonly top: bigint;
  readonly bottom: bigint;
}

export function allMiss(tries: readonly Tries[]): Ratio {
  const exponents = new Map(primesOf(tries.map(({ chance }) => chance.d)).map((prime) => [prime, 0]));
  let [top, bottom] = [1n, 1n];
  for (const { chance, times } of tries) {
    let [misses, sides] = [chance.d - chance.n, chance.d];
    if (misses === 0n) return { top: 0n, bottom: 1n };
    for (let [prime, exponent] of exponents) {
      for (; misses % prime === 0n; misses /= prime) exponent += times;
      for (; sides % prime === 0n; sides /= prime) exponent -= times;
      exponents.set(prime, exponent);
    }
    top *= misses ** BigInt(times);
  }
  for (const [prime, exponent] of exponents)
    if (exponent > 0) top *= prime ** BigInt(exponent);
    else bottom *= prime ** BigInt(-exponent);
  return { top, bottom };
}

/** For products of dice, whose primes are small. */
function primesOf(numbers: readonly bigint[]): bigint[] {
  const primes = new Set<bigint>();
  for (let rest of new Set(numbers))
    for (let divisor = 2n; rest > 1n; divisor++) for (; rest % divisor === 0n; rest /= divisor) primes.add(divisor);
  return [...primes];
}

export function anyHit({ top, bottom }: Ratio): Exact {
  return bottom === 1n ? `${1n - top}` : `${bottom - top}/${bottom}`;
}

export function compareRatios(a: Ratio, b: Ratio): number {
  return Math.sign(Number(a.top * b.bottom - b.top * a.bottom));
}
