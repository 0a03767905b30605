// Picks one option for each cell, so that some sums come nearest to their goals at the least cost.

export interface Option<Choice> {
  readonly choice: Choice;
  /** What it adds to each sum. */
  readonly adds: readonly number[];
  /** What it takes from the cell's group. */
  readonly takes: number;
  readonly cost: number;
}

/** Cells that give the same outcome. Any of them may also be left as it is. */
export interface Group<Choice> {
  readonly cells: readonly (readonly Option<Choice>[])[];
  costOf(taken: number): number;
}

export interface Solution<Choice> {
  readonly choices: readonly Choice[];
  /** How far the sums are from their goals, in all. */
  readonly miss: number;
  readonly cost: number;
}

interface Attempt<Choice> {
  /** Each goal less its sum. */
  readonly lacks: readonly number[];
  readonly taken: number;
  readonly cost: number;
  readonly chosen: { readonly choice: Choice; readonly before: Attempt<Choice>["chosen"] } | undefined;
}

/** Chances closer than this are the same. */
export const SAME = 1e-11;
/** Past this many, only the most promising go on, and the answer may not be the best of all. */
const ATTEMPTS_KEPT = 2000;

export function nearestSums<Choice>(lacks: readonly number[], groups: readonly Group<Choice>[]): Solution<Choice> {
  const reach = (options: readonly Option<Choice>[], at: number, sign: number): number =>
    Math.max(0, ...options.map(({ adds }) => sign * (adds[at] ?? 0)));
  const [canRise = [], canFall = []] = [1, -1].map((sign) =>
    lacks.map((_, at) => total(groups.flatMap(({ cells }) => cells.map((options) => reach(options, at, sign))))),
  );
  const hopeless = ({ lacks }: Attempt<Choice>): number =>
    total(lacks.map((lack, at) => Math.max(0, lack - (canRise[at] ?? 0) - SAME, -lack - (canFall[at] ?? 0) - SAME)));

  let attempts: Attempt<Choice>[] = [{ lacks, taken: 0, cost: 0, chosen: undefined }];
  for (const { cells, costOf } of groups) {
    for (const options of cells) {
      for (const at of lacks.keys()) {
        canRise[at] = (canRise[at] ?? 0) - reach(options, at, 1);
        canFall[at] = (canFall[at] ?? 0) - reach(options, at, -1);
      }
      attempts = cheapest(attempts.flatMap((attempt) => [attempt, ...options.map((each) => step(attempt, each))]));
      const nearest = attempts.reduce((least, each) => Math.min(least, missOf(each)), Infinity);
      attempts = attempts.filter((each) => hopeless(each) <= nearest + SAME);
      if (attempts.length > ATTEMPTS_KEPT)
        attempts = attempts
          .map((each) => ({ each, rank: 1e6 * hopeless(each) + 10 * missOf(each) + each.cost + costOf(each.taken) }))
          .sort((a, b) => a.rank - b.rank)
          .slice(0, ATTEMPTS_KEPT)
          .map(({ each }) => each);
    }
    attempts = cheapest(attempts.map((each) => ({ ...each, taken: 0, cost: each.cost + costOf(each.taken) })));
  }
  return attempts
    .map((each): Solution<Choice> => ({ choices: choicesOf(each), miss: missOf(each), cost: each.cost }))
    .reduce(better);
}

/** The nearer, or of two as near the cheaper. */
export function better<Choice>(a: Solution<Choice>, b: Solution<Choice>): Solution<Choice> {
  return (Math.abs(a.miss - b.miss) < SAME ? b.cost < a.cost - SAME : b.miss < a.miss) ? b : a;
}

function step<Choice>(attempt: Attempt<Choice>, { choice, adds, takes, cost }: Option<Choice>): Attempt<Choice> {
  return {
    lacks: attempt.lacks.map((lack, at) => lack - (adds[at] ?? 0)),
    taken: attempt.taken + takes,
    cost: attempt.cost + cost,
    chosen: { choice, before: attempt.chosen },
  };
}

function cheapest<Choice>(attempts: readonly Attempt<Choice>[]): Attempt<Choice>[] {
  const best = new Map<string, Attempt<Choice>>();
  for (const attempt of attempts) {
    const key = [...attempt.lacks, attempt.taken].map((value) => Math.round(value / SAME)).join();
    if (attempt.cost < (best.get(key)?.cost ?? Infinity) - SAME) best.set(key, attempt);
  }
  return [...best.values()];
}

function choicesOf<Choice>({ chosen }: Attempt<Choice>): Choice[] {
  const choices: Choice[] = [];
  for (let at = chosen; at; at = at.before) choices.push(at.choice);
  return choices;
}

function missOf({ lacks }: Attempt<unknown>): number {
  return total(lacks.map(Math.abs));
}

export function total(values: readonly number[]): number {
  return values.reduce((all, each) => all + each, 0);
}
