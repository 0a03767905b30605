import Fraction from "fraction.js";
import { Distribution, exact } from "../../core/distribution.ts";
import { groupBy } from "../../core/maps.ts";
import { listed } from "../../core/words.ts";
import type { SpawnOutcome, SpawnPointOdds } from "./answers.ts";

/** Outcomes that differ only in their order are one to the player. `tally` reads `2 × rats + smuggler`. */
export function tallies(outcomes: readonly SpawnOutcome[]): (Omit<SpawnOutcome, "entries"> & { tally: string })[] {
  const words = outcomes.map(({ entries }) => {
    const times = (name: string): number => entries.filter((each) => each === name).length;
    return [...new Set(entries)]
      .sort()
      .map((name) => (times(name) > 1 ? `${times(name)} × ${name}` : name))
      .join(" + ");
  });
  const merged = new Distribution(outcomes.map(({ chance }, at) => [words[at] ?? "", new Fraction(chance)]));
  return [...merged.chances].map(([tally, chance]) => {
    const { creatures = 0, xp = null } = outcomes[words.indexOf(tally)] ?? {};
    return { tally, creatures, xp, chance: exact(chance) };
  });
}

/** Points that differ only in name and place are shown once. */
export function alikePoints(points: readonly SpawnPointOdds[]): [SpawnPointOdds, ...SpawnPointOdds[]][] {
  return [...groupBy(points, (point) => JSON.stringify({ ...point, name: "", x: 0, y: 0 })).values()];
}

/** `from 18:00 to 6:00`. */
export function hoursInWords(hours: readonly number[]): string {
  const starts = hours.filter((hour) => !hours.includes((hour + 23) % 24));
  const endOf = (hour: number): number => (hours.includes(hour) ? endOf((hour + 1) % 24) : hour);
  const spans = listed(starts.map((start) => `${start}:00 to ${endOf(start)}:00`));
  return hours.length === 0 ? "in no hour" : starts.length === 0 ? "at any hour" : `from ${spans}`;
}
