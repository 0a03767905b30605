// Adds up what some stacks come to. Each placeholder is rolled on its own.

import type Fraction from "fraction.js";
import { exact, NEVER, sum } from "../../core/distribution.ts";
import { withinLimit } from "../../core/limits.ts";
import { cached } from "../../core/maps.ts";
import { allMiss, anyHit, compareRatios, type Ratio, type Tries } from "./all-miss.ts";
import type { Drop, ItemOdds, LootTotals, Loss, LossReason } from "./answers.ts";
import { goldIn, type ItemStack, isKeptBack, lossOf } from "./holdings.ts";
import { COINS, itemFacts, itemName, named, pieces } from "./items.ts";
import { type Arrival, arrive, noArrival, OUTRIGHT, oddsOfName, pathNames, type Result } from "./odds.ts";
import { placeOf, type Treasure } from "./treasure.ts";

/** One item, or one kind of loss. */
interface Share extends Arrival {
  readonly item: string;
  readonly reason: LossReason | undefined;
  readonly problem: string | undefined;
  count: Fraction;
}

/** A share of several stacks. */
type Total = Share & { readonly tries: Tries[] };

interface Yield {
  readonly gold: Share;
  readonly shares: ReadonlyMap<string, Share>;
}

const knownYields = new WeakMap<Treasure, Map<string, Yield>>();

export const keyOf = ({ item, quantity, place }: ItemStack): string => `${item} ${quantity} ${place}`;

function yieldOf(treasure: Treasure, stack: ItemStack): Yield {
  const { workspace } = treasure;
  return cached(
    cached(knownYields, treasure, () => new Map()),
    keyOf(stack),
    () => {
      const gold: Share = { item: COINS, reason: undefined, problem: undefined, count: NEVER, ...noArrival() };
      const shares = new Map<string, Share>();
      for (const result of resultsOf(treasure, stack)) {
        const { ending, chance } = result;
        const coins = isKeptBack(stack) ? 0 : goldIn(ending, stack);
        if (coins > 0) {
          arrive(gold, result);
          gold.count = gold.count.add(chance.mul(coins));
        }
        if (ending.kind === "nothing" || ending.kind === "gold") continue;
        const { item } = ending;
        const isItem = ending.kind === "item";
        const reason = isItem ? lossOf(workspace, item, stack) : ending.kind;
        if (item === COINS && !reason) continue;
        const blank = (): Share => ({
          item,
          reason,
          problem: isItem ? undefined : ending.problem,
          count: NEVER,
          ...noArrival(),
        });
        const share = cached(shares, !isItem ? result.id : reason ? `${reason} ${item}` : item, blank);
        arrive(share, result);
        share.count = share.count.add(
          chance.mul(isItem ? pieces(itemFacts(workspace, item), ending.count ?? stack.quantity) : 1),
        );
      }
      return { gold, shares };
    },
  );
}

/** A placeholder that is kept back is shown as itself, since nothing that it rolls can drop. */
function resultsOf(treasure: Treasure, stack: ItemStack): readonly Result[] {
  if (!isKeptBack(stack)) return oddsOfName(treasure, stack.item).results;
  return [{ id: "", ending: { kind: "item", item: stack.item }, ...OUTRIGHT }];
}

export function isRolled(treasure: Treasure, stack: ItemStack): boolean {
  return !isKeptBack(stack) && treasure.held(stack.item).kind !== "item";
}

export function totalsOf(treasure: Treasure, stacks: readonly ItemStack[]): LootTotals {
  const { workspace } = treasure;
  const placeholders = stacks.filter((stack) => isRolled(treasure, stack)).map(({ item }) => item);
  withinLimit("placeholders", placeholders.length);

  let [gold, fixedGold] = [NEVER, 0];
  const forAnyItem: Tries[] = [];
  const totals = new Map<string, Total>();
  for (const { stack, times } of alike(stacks)) {
    const { gold: each, shares } = yieldOf(treasure, stack);
    gold = gold.add(each.count.mul(times));
    if (!isRolled(treasure, stack)) fixedGold += each.count.valueOf() * times;
    const dropped = [...shares.values()].filter(({ reason }) => !reason);
    forAnyItem.push({ chance: sum(dropped.map(({ chance }) => chance)), times });
    for (const [key, share] of shares)
      add(
        cached(totals, key, () => noTotal(share)),
        share,
        times,
      );
  }

  let worth = gold;
  const [drops, lost]: [Drop[], Loss[]] = [[], []];
  const ranked = [...totals.values()].map((total) => ({ total, none: allMiss(total.tries) }));
  ranked.sort((a, b) => compareRatios(a.none, b.none) || (a.total.item < b.total.item ? -1 : 1));
  for (const { total, none } of ranked) {
    const { item, reason, problem, count, path } = total;
    const common = { item, ...named(itemName(workspace, item)), ...oddsIn(total, none) };
    const [last, price] = [path.at(-1), itemFacts(workspace, item).file?.price ?? null];
    if (reason) lost.push({ ...common, reason, ...(problem && { problem }), ...(last && { place: placeOf(last) }) });
    else {
      drops.push({ ...common, price });
      worth = worth.add(count.mul(price ?? 0));
    }
  }
  const anyItem = anyHit(allMiss(forAnyItem));
  return { meanGold: exact(gold), fixedGold, meanWorth: exact(worth), anyItem, placeholders, drops, lost };
}

/** The odds of one item, or of coins, from some stacks. Undefined where none of them can give it. */
export function oddsOfItem(treasure: Treasure, stacks: readonly ItemStack[], item: string): ItemOdds | undefined {
  let total: Total | undefined;
  for (const { stack, times } of alike(stacks)) {
    const { gold, shares } = yieldOf(treasure, stack);
    const share = item === COINS ? gold : shares.get(item);
    if (!share || share.chance.equals(0)) continue;
    total ??= noTotal(share);
    add(total, share, times);
  }
  return total && oddsIn(total, allMiss(total.tries));
}

function alike(stacks: readonly ItemStack[]): Iterable<{ stack: ItemStack; times: number }> {
  const groups = new Map<string, { stack: ItemStack; times: number }>();
  for (const stack of stacks) cached(groups, keyOf(stack), () => ({ stack, times: 0 })).times++;
  return groups.values();
}

function noTotal(share: Share): Total {
  return { ...share, ...noArrival(), count: NEVER, tries: [] };
}

function add(total: Total, share: Share, times: number): void {
  const { chance, count } = share;
  arrive(total, share);
  total.count = total.count.add(count.mul(times));
  total.tries.push({ chance, times });
}

function oddsIn({ count, path, otherPaths }: Total, none: Ratio): ItemOdds {
  return { atLeastOne: anyHit(none), meanCount: exact(count), path: pathNames(path), otherPaths };
}
