// Pairs the items of two lists, so that an insertion does not make everything after it look changed.

type Key = string | number;

/** One way to recognise items, as a key for each item of both lists. */
export interface Keys {
  readonly before: readonly Key[];
  readonly after: readonly Key[];
}

/** For each item of the later list, its position in the earlier one. */
export type Pairs = readonly (number | undefined)[];

interface Gap {
  from: number;
  to: number;
  start: number;
  end: number;
}

/**
 * Patience diff, first by `content` and then by `name` in what is left, so that an item which moved and changed is
 * still found. Where pairing by position explains the lists as briefly, that is the answer.
 */
export function align(content: Keys, name: Keys): Pairs {
  const pairs = new Array<number | undefined>(content.after.length).fill(undefined);
  let gaps: Gap[] = [{ from: 0, to: content.before.length, start: 0, end: content.after.length }];
  for (const keys of [content, name, content]) gaps = gaps.flatMap((gap) => anchor(gap, keys, pairs));
  for (const { from, to, start, end } of gaps)
    for (let step = 0; from + step < to && start + step < end; step++) pairs[start + step] = from + step;
  const inPlace = byPosition(content.before.length, content.after.length);
  return cost(pairs, content) < cost(inPlace, content) ? pairs : inPlace;
}

export function byPosition(before: number, after: number): Pairs {
  return Array.from({ length: after }, (_, at) => (at < before ? at : undefined));
}

/** The positions in the earlier list that nothing is paired with. */
export function unpaired(pairs: Pairs, count: number): number[] {
  const isPaired = new Uint8Array(count);
  for (const at of pairs) if (at !== undefined) isPaired[at] = 1;
  return [...isPaired.keys()].filter((at) => !isPaired[at]);
}

/** The fewest later positions whose items must have moved. */
export function outOfOrder(pairs: Pairs): number[] {
  const paired = pairs.flatMap((old, at) => (old === undefined ? [] : { old, at }));
  const inOrder = new Set(longestRising(paired));
  return paired.filter((pair) => !inOrder.has(pair)).map(({ at }) => at);
}

/** How many items were added, removed or changed. */
function cost(pairs: Pairs, { before, after }: Keys): number {
  const unlike = pairs.filter((from, at) => from === undefined || before[from] !== after[at]);
  return unlike.length + unpaired(pairs, before.length).length;
}

/** Pairs the gap's like ends and the keys that each side has once, and gives the gaps that remain. */
function anchor({ from, to, start, end }: Gap, { before, after }: Keys, pairs: (number | undefined)[]): Gap[] {
  while (from < to && start < end && before[from] === after[start]) pairs[start++] = from++;
  while (from < to && start < end && before[to - 1] === after[end - 1]) pairs[--end] = --to;
  if (from === to || start === end) return [];

  const earlier = solePositions(before, from, to);
  const candidates = [...solePositions(after, start, end)].flatMap(([key, at]) => {
    const old = earlier.get(key);
    return at === undefined || old === undefined ? [] : { at, old };
  });
  const gaps: Gap[] = [];
  for (const { at, old } of longestRising(candidates)) {
    pairs[at] = old;
    if (from < old && start < at) gaps.push({ from, to: old, start, end: at });
    [from, start] = [old + 1, at + 1];
  }
  return [...gaps, { from, to, start, end }];
}

/** A key that repeats has no position. */
function solePositions(keys: readonly Key[], from: number, to: number): Map<Key | undefined, number | undefined> {
  const positions = new Map<Key | undefined, number | undefined>();
  for (let at = from; at < to; at++) positions.set(keys[at], positions.has(keys[at]) ? undefined : at);
  return positions;
}

function longestRising<Item extends { readonly old: number }>(items: readonly Item[]): Item[] {
  type Link = { readonly item: Item; readonly previous: Link | undefined };
  const piles: Link[] = [];
  for (const item of items) {
    let [low, high] = [0, piles.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((piles[middle]?.item.old ?? 0) < item.old) low = middle + 1;
      else high = middle;
    }
    piles[low] = { item, previous: piles[low - 1] };
  }
  const run: Item[] = [];
  for (let link = piles.at(-1); link; link = link.previous) run.push(link.item);
  return run.reverse();
}
