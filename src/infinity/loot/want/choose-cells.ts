// Which cells to change. The search is in floating point; the caller works out the result exactly.
import { sum } from "../../../core/distribution.ts";
import { ModscryError } from "../../../core/errors.ts";
import { groupBy } from "../../../core/maps.ts";
import { didYouMean } from "../../../core/words.ts";
import { itemFacts } from "../items.ts";
import { columnChances, oddsOf } from "../odds.ts";
import { NAMED_ROWS } from "../steps.ts";
import type { Ending, Treasure, TreasureRow } from "../treasure.ts";
import { better, type Group, nearestSums, type Option, SAME, type Solution, total } from "./nearest-sums.ts";
import { type Wish, wordsFor } from "./wishes.ts";

export interface CellEdit {
  readonly row: TreasureRow;
  readonly column: number;
  readonly text: string;
}

interface Cell extends CellEdit {
  readonly target: TreasureRow | Ending;
  /** That a roll of the placeholder comes to it. */
  readonly chance: number;
  /** For each wish, the chance that it gives that item. */
  readonly gives: readonly number[];
}

// An outcome that goes from p to q costs (p − q)² / p, so that common outcomes give way before rare ones.
const COST = { cell: 0.002, cellOfAnotherRow: 0.2, lastOfAnOutcome: 1, shareOfWorthless: 0.01 };
/** Other rows are changed for an exact answer, or one that is nearer by more than this share of what is wanted. */
const AS_NEAR = 0.01;

export function chooseCells(
  treasure: Treasure,
  start: TreasureRow,
  wishes: readonly Wish[],
  insteadOf: readonly string[],
): readonly CellEdit[] {
  const givenBy = (target: Cell["target"]): number[] => {
    const results = target.kind === "row" ? oddsOf(treasure, target).results : [{ ending: target, chance: 1 }];
    return wishes.map(({ item }) =>
      total(results.map(({ ending, chance }) => (ending.kind === "item" && ending.item === item ? Number(chance) : 0))),
    );
  };
  const cells = [...oddsOf(treasure, start).visits].flatMap(([row, { leadsTo }]) =>
    columnChances(row).flatMap((picked, column): Cell[] => {
      const text = row.table.cell(row.row, column) || "*";
      const [target, chance] = [treasure.cell(text, row.step), picked.mul(sum(leadsTo.values())).valueOf()];
      return chance > 0 ? [{ row, column, text, target, chance, gives: givenBy(target) }] : [];
    }),
  );
  const isNamed = (cell: Cell): boolean => wordsFor(cell.text, cell.target).some((word) => insteadOf.includes(word));
  const words = cells.flatMap(({ text, target }) => wordsFor(text, target));
  const stranger = insteadOf.find((word) => !words.includes(word));
  if (stranger !== undefined)
    throw new ModscryError("not-found", `${start.name} never gives ${stranger}, so that cannot give way.`, {
      remedy: didYouMean(stranger, words) ?? "Name an item or a placeholder that it gives, gold, or nothing.",
    });

  const isWanted = ({ target, gives }: Cell): boolean => target.kind === "item" && gives.includes(1);
  /** What takes a wanted item's place where there is too much of it. */
  function fillerOf({ row }: Cell, among: readonly Cell[]): string | undefined {
    const others = among.filter((each) => total(each.gives) === 0 && (insteadOf.length === 0 || isNamed(each)));
    const fitting = others.filter((each) => each.row === row || (insteadOf.length > 0 && each.target.kind === "item"));
    const [likeliest] = [...groupBy(fitting, ({ text }) => text).values()].sort((a, b) => chanceOf(b) - chanceOf(a));
    return likeliest?.[0].text ?? (row.step === NAMED_ROWS || insteadOf.length > 0 ? undefined : "001");
  }
  function optionsOf(cell: Cell, among: readonly Cell[]): Option<CellEdit>[] {
    if (insteadOf.length > 0 && !isNamed(cell) && !isWanted(cell)) return [];
    const filler = total(cell.gives) > 0 ? fillerOf(cell, among) : undefined;
    const texts = [...wishes.map((wish) => wish.cell), ...(filler === undefined ? [] : [filler])];
    return texts.flatMap((text, at) => {
      const adds = cell.gives.map((given, wish) => cell.chance * (Number(wish === at) - given));
      const cost = cell.row === start ? COST.cell : COST.cellOfAnotherRow;
      return adds.some(Boolean) ? { choice: { ...cell, text }, adds, takes: cell.chance, cost } : [];
    });
  }
  /** `now` may differ from `before` where a row is lengthened. */
  function solve(before: readonly Cell[], now = before): Solution<CellEdit> {
    const old = groupBy(before, outcomeOf);
    const groups = [...groupBy(now, outcomeOf)].map(([outcome, alike]): Group<CellEdit> => {
      const [[cell], was, is] = [alike, chanceOf(old.get(outcome) ?? []), chanceOf(alike)];
      const share = isWanted(cell) ? 0 : isNamed(cell) || isWorthless(treasure, cell) ? COST.shareOfWorthless : 1;
      return {
        cells: alike.map((each) => optionsOf(each, now)),
        costOf: (taken) => share * ((is - taken - was) ** 2 / was + (is - taken < SAME ? COST.lastOfAnOutcome : 0)),
      };
    });
    const given = (at: number): number => total(now.map(({ chance, gives }) => chance * (gives[at] ?? 0)));
    return nearestSums(
      wishes.map(({ chance }, at) => chance.valueOf() - given(at)),
      groups,
    );
  }

  const own = cells.filter(({ row }) => row === start);
  let best = solve(own);
  const isSettled = (): boolean => best.miss < SAME && best.cost < COST.cellOfAnotherRow;
  for (const longer of insteadOf.length > 0 ? [] : lengthened(own)) {
    if (isSettled()) break;
    const [added, { choices, miss, cost }] = [longer.slice(own.length), solve(own, longer)];
    best = better(best, { choices: [...added, ...choices], miss, cost: cost + added.length * COST.cell });
  }
  if (isSettled() || cells.length === own.length) return best.choices;

  // Only cells that call no row, since changing one that does would change the chances of the cells below it.
  const deep = solve(cells.filter(({ target }) => target.kind !== "row"));
  const slack = AS_NEAR * total(wishes.map(({ chance }) => chance.valueOf()));
  return (deep.miss < SAME || deep.miss < best.miss - slack ? better(best, deep) : best).choices;
}

/** A row of rndtres has a side of its die for each cell, so it can grow into its stars, repeating what it has. */
function* lengthened(cells: readonly Cell[]): Generator<Cell[]> {
  const row = cells[0]?.row;
  if (row?.step !== NAMED_ROWS) return;
  const { length: width } = row.table.columns;
  const isFree = (column: number): boolean => column >= width || (row.row.written[column] ?? "*").startsWith("*");
  const isPadded = row.row.written.length >= width || row.table.default?.startsWith("*");
  for (let length = cells.length + 1; isPadded && length <= width && isFree(length); length++)
    yield Array.from({ length }, (_, column) => ({
      ...(cells[column % cells.length] as Cell),
      column,
      chance: 1 / length,
    }));
}

function outcomeOf({ text, target }: Cell): string {
  return target.kind === "gold" ? target.kind : wordsFor(text, target).join();
}

function chanceOf(cells: readonly Cell[]): number {
  return total(cells.map(({ chance }) => chance));
}

function isWorthless({ workspace }: Treasure, { target }: Cell): boolean {
  if (target.kind === "item") return itemFacts(workspace, target.item).missing;
  return target.kind !== "gold" && target.kind !== "row";
}
