// Adds up what some stacks come to. Each placeholder is rolled on its own.
import type Fraction from "fraction.js";
import { CERTAIN, exact, NEVER, sum } from "../../core/distribution.ts";
import { withinLimit } from "../../core/limits.ts";
import type { Drop, Haul, Loss, LossReason } from "./answers.ts";
import { cached } from "./cached.ts";
import { goldIn, isKeptBack, lossOf, type Stack } from "./holdings.ts";
import { COINS, itemFacts, itemName, named, pieces } from "./items.ts";
import { type Arrival, arrive, noArrival, oddsOfName, pathNames, type Result } from "./odds.ts";
import { placeOf, type Treasure } from "./treasure.ts";

/** One item, or one kind of loss. */
interface Share extends Arrival {
  readonly item: string;
  readonly reason: LossReason | undefined;
  readonly problem: string | undefined;
  count: Fraction;
}

interface Yield {
  readonly gold: Fraction;
  readonly shares: ReadonlyMap<string, Share>;
}

const knownYields = new WeakMap<Treasure, Map<string, Yield>>();

const keyOf = ({ item, quantity, place }: Stack): string => `${item} ${quantity} ${place}`;

function yieldOf(treasure: Treasure, stack: Stack): Yield {
  const { workspace } = treasure;
  return cached(
    cached(knownYields, treasure, () => new Map()),
    keyOf(stack),
    () => {
      let gold = NEVER;
      const shares = new Map<string, Share>();
      for (const result of resultsOf(treasure, stack)) {
        const { ending, chance } = result;
        if (!isKeptBack(stack)) gold = gold.add(chance.mul(goldIn(ending, stack)));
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
        const share = cached(shares, isItem ? `${reason} ${item}` : result.id, blank);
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
function resultsOf(treasure: Treasure, stack: Stack): readonly Result[] {
  if (!isKeptBack(stack)) return oddsOfName(treasure, stack.item).results;
  return [{ id: "", ending: { kind: "item", item: stack.item }, chance: CERTAIN, path: [], pathChance: CERTAIN }];
}

export function isRolled(treasure: Treasure, stack: Stack): boolean {
  return !isKeptBack(stack) && treasure.held(stack.item).kind !== "item";
}

export function haulOf(treasure: Treasure, stacks: readonly Stack[]): Haul {
  const { workspace } = treasure;
  const placeholders = stacks.filter((stack) => isRolled(treasure, stack)).map(({ item }) => item);
  withinLimit("indexEntries", placeholders.length);
  const alike = new Map<string, { stack: Stack; times: number }>();
  for (const stack of stacks) cached(alike, keyOf(stack), () => ({ stack, times: 0 })).times++;

  let [gold, fixedGold, noItem] = [NEVER, 0, CERTAIN];
  const totals = new Map<string, Share & { none: Fraction }>();
  for (const { stack, times } of alike.values()) {
    const { gold: each, shares } = yieldOf(treasure, stack);
    gold = gold.add(each.mul(times));
    if (!isRolled(treasure, stack)) fixedGold += each.valueOf() * times;
    const dropped = [...shares.values()].filter(({ reason }) => !reason);
    noItem = noItem.mul(CERTAIN.sub(sum(dropped.map(({ chance }) => chance))).pow(times));
    for (const [key, share] of shares) {
      const total = cached(totals, key, () => ({ ...share, ...noArrival(), count: NEVER, none: CERTAIN }));
      arrive(total, { ...share, chance: share.chance.mul(times), pathChance: share.pathChance.mul(times) });
      total.count = total.count.add(share.count.mul(times));
      total.none = total.none.mul(CERTAIN.sub(share.chance).pow(times));
    }
  }

  let worth = gold;
  const [drops, lost]: [Drop[], Loss[]] = [[], []];
  for (const total of [...totals.values()].sort((a, b) => a.none.compare(b.none) || (a.item < b.item ? -1 : 1))) {
    const { item, reason, problem, count, path } = total;
    const common = {
      item,
      ...named(itemName(workspace, item)),
      atLeastOne: exact(CERTAIN.sub(total.none)),
      meanCount: exact(count),
      path: pathNames(path),
      otherPaths: !total.pathChance.equals(total.chance) && path.length > 0,
    };
    const [last, price] = [path.at(-1), itemFacts(workspace, item).file?.price ?? null];
    if (reason) lost.push({ ...common, reason, ...(problem && { problem }), ...(last && { place: placeOf(last) }) });
    else {
      drops.push({ ...common, price });
      worth = worth.add(count.mul(price ?? 0));
    }
  }
  const anyItem = exact(CERTAIN.sub(noItem));
  return { meanGold: exact(gold), fixedGold, meanWorth: exact(worth), anyItem, placeholders, drops, lost };
}
