// Merges faction tables by name. Objects hold a faction's id, so an id may change only where they are followed.
import {
  type Clashes,
  describeVersions,
  mergeOrder,
  type Renumbering,
  type Side,
  type Version,
} from "../../core/merging/three-way.ts";
import { listed } from "../../core/words.ts";
import { diffFactions } from "./diff.ts";
import { matchFactions } from "./diff-match.ts";
import type { Factions } from "./loaded.ts";
import { BEST_FEELING, type Faction, type FactionTable, isUsable, type Pair, PC, type Reputation } from "./table.ts";
import { withFeelings } from "./table-edits.ts";

interface Copy extends Side<Factions> {
  /** For each id, what the faction is called in every copy: its id in the base, or else its name. */
  readonly keys: readonly string[];
  readonly ids: ReadonlyMap<string, number>;
}

export interface MergedFactions {
  /** Its origins are positions in our copy. */
  readonly table: FactionTable;
  /** For the base and then each side. */
  readonly numbers: readonly Renumbering[];
  /** Likewise, each faction's id in the first side that has it. */
  readonly aliases: readonly Renumbering[];
}

/** The first side is ours. */
export function mergeFactions(
  original: Factions,
  versions: readonly Side<Factions>[],
  clashes: Clashes,
): MergedFactions {
  const base = copyOf(original, { name: "base", content: original });
  const sides = versions.map((side) => copyOf(original, side));
  const { lean, moveConflicts, isFollowed } = clashes.rules;
  const ranked = lean === "theirs" && !moveConflicts && !isFollowed ? sides.toReversed() : sides;
  const order = mergeOrder(
    base.keys,
    ranked.map(({ keys }) => keys),
  );
  const all = order.filter((key) => !isRemoved(key, base, sides, clashes));
  const misplaced = sides.flatMap((side) => checkIds(side, all, base, sides, clashes));
  // A draft that leans to one side does without the other's factions that could not keep their ids.
  const keys = lean ? all.filter((key) => !misplaced.includes(key) || ranked[0]?.ids.has(key)) : all;
  const factions = keys.map((key, id) => mergeFaction(key, id, keys, base, sides, clashes));
  for (const side of sides) noteRenames(side, base, clashes);
  const ours = { factions, reputations: sides[0] ? renumbered(sides[0], keys) : [] };
  return {
    table: withFeelings(ours, changedFeelings(factions, keys, base, sides, clashes)),
    numbers: [base, ...sides].map((copy) => renumberingOf(copy.keys.map((key) => keys.indexOf(key)))),
    aliases: [base, ...sides].map((copy) =>
      renumberingOf(copy.keys.map((key, id) => sides.find(({ ids }) => ids.has(key))?.ids.get(key) ?? id)),
    ),
  };
}

/** From each faction's new id, or -1. */
export function renumberingOf(ids: readonly number[]): Renumbering {
  return new Map(ids.flatMap((to, from) => (to === from ? [] : [[from, to < 0 ? null : to] as const])));
}

function noteRenames({ name, content, keys }: Copy, base: Copy, { warnings }: Clashes): void {
  for (const [id, key] of keys.entries()) {
    const old = base.ids.get(key);
    if (old !== undefined && !content.idsNamed(base.content.name(old)).includes(id))
      warnings.push(
        `${content.label(id)} of ${name} is taken for ${base.content.label(old)}, renamed, going by its place, parent, flag and feelings.`,
      );
  }
}

/** Our entries under the merged ids. Faulty ones stay too, unless a new faction would bring them to life. */
function renumbered({ content: { table }, keys: own }: Copy, keys: readonly string[]): Reputation[] {
  const ids = own.map((key) => keys.indexOf(key));
  return table.reputations.flatMap((entry) => {
    if (!isUsable(entry, table)) return keys.length > own.length ? [] : entry;
    const [perceiver = -1, subject = -1] = [ids[entry.perceiver], ids[entry.subject]];
    if (perceiver === entry.perceiver && subject === entry.subject) return entry;
    return perceiver < 0 || subject < 0 ? [] : { ...entry, perceiver, subject };
  });
}

/** The feelings that our copy lacks or has otherwise. */
function changedFeelings(
  factions: readonly Faction[],
  keys: readonly string[],
  base: Copy,
  sides: readonly Copy[],
  clashes: Clashes,
): Reputation[] {
  const reputations: Reputation[] = [];
  const labelOf = (id: number): string => factions[id]?.name ?? "";
  const guessed: string[] = [];
  const [baseIds, ...sideIds] = [base, ...sides].map(({ ids }) => keys.map((key) => ids.get(key)));
  for (let subject = 0; subject < keys.length; subject++)
    for (let perceiver = 0; perceiver < keys.length; perceiver++) {
      const pair = { perceiver, subject };
      const [old, own] = [pairIn(baseIds, pair), sideIds.map((ids) => pairIn(ids, pair))];
      const entries = sides.map(({ content }, at) => own[at] && content.feelings.entry(own[at]));
      if (!entries.some(Boolean) && (own.some(Boolean) || perceiver === PC)) continue;
      const values = sides.flatMap(({ name, content }, at) =>
        own[at] ? { side: name, value: content.feelings.value(own[at]) } : [],
      );
      const what = (): string => `How ${labelOf(perceiver)} feels about ${labelOf(subject)}`;
      const merged = clashes.value(old ? base.content.feelings.value(old) : -1, values, () => ({
        kind: "cell",
        what: what(),
      }));
      const value =
        merged < 0
          ? inherited(sides, sideIds, { perceiver: factions[perceiver]?.parent ?? perceiver, subject })
          : merged;
      if (merged < 0) guessed.push(`"${labelOf(perceiver)}" about "${labelOf(subject)}" (${value})`);
      if (!entries[0] || value !== values[0]?.value) reputations.push({ ...pair, value });
    }
  if (guessed.length > 0)
    clashes.warnings.push(
      `Factions from different sides have never met, so each feels as its parent does: ${listed(guessed, { most: 6 })}.`,
    );
  return reputations;
}

function copyOf(base: Factions, side: Side<Factions>): Copy {
  const { content } = side;
  const newKey = (id: number): string =>
    `new ${content.idsNamed(content.name(id)).indexOf(id)} ${content.name(id).trim().toLowerCase()}`;
  const keys = matchFactions(base, content).map((old, id) => (old === undefined ? newKey(id) : String(old)));
  return { ...side, keys, ids: new Map(keys.map((key, id) => [key, id])) };
}

function pairIn(ids: readonly (number | undefined)[] = [], pair: Pair): Pair | undefined {
  const [perceiver, subject] = [ids[pair.perceiver], ids[pair.subject]];
  return perceiver === undefined || subject === undefined ? undefined : { perceiver, subject };
}

function inherited(sides: readonly Copy[], ids: readonly (readonly (number | undefined)[])[], pair: Pair): number {
  for (const [at, { content }] of sides.entries()) {
    const own = pairIn(ids[at], pair);
    if (own) return content.feelings.value(own);
  }
  return BEST_FEELING;
}

function isRemoved(key: string, base: Copy, sides: readonly Copy[], clashes: Clashes): boolean {
  const row = base.ids.get(key);
  const removers = sides.filter(({ ids }) => !ids.has(key));
  if (row === undefined || removers.length === 0) return false;
  const changers = sides.filter(({ ids, content }) => {
    const id = ids.get(key);
    if (id === undefined) return false;
    const diff = diffFactions(base.content, content);
    if (!diff) return false;
    const label = content.label(id);
    return (
      diff.factions.some(({ kind, faction }) => faction === label && kind !== "moved") ||
      diff.feelings.some(
        ({ perceiver, subject, before }) => before !== null && (perceiver === label || subject === label),
      )
    );
  });
  if (changers.length === 0) return true;
  const names = (copies: readonly Copy[]): string => listed(copies.map(({ name }) => name));
  const label = base.content.label(row);
  const versions = sides.map(({ name, ids }) => ({ side: name, value: ids.has(key) ? label : null }));
  const message = `${label} was removed by ${names(removers)}, but changed by ${names(changers)}.`;
  return clashes.choose(versions, { kind: "removal", row, versions, message }, true)?.value === null;
}

function mergeFaction(
  key: string,
  row: number,
  keys: readonly string[],
  base: Copy,
  sides: readonly Copy[],
  clashes: Clashes,
): Faction {
  const factionIn = ({ content, ids }: Copy): Faction | undefined => content.table.factions[ids.get(key) ?? -1];
  const [first] = sides.flatMap((side) => factionIn(side) ?? []);
  const merge = <Value extends string | number | boolean | null>(
    what: string,
    read: (faction: Faction, copy: Copy) => Value,
  ) => {
    const old = factionIn(base);
    const versions = sides.flatMap((side): Version<Value | "">[] => {
      const faction = factionIn(side);
      return faction ? [{ side: side.name, value: read(faction, side) }] : [];
    });
    const place = { kind: "faction", row, what: `${what} of ${old?.name ?? first?.name}` } as const;
    return clashes.value<Value | "">(old ? read(old, base) : "", versions, () => place);
  };
  // A parent that names no faction stays as it is.
  const parent = merge("The parent id", ({ parent }, copy) => {
    const key = copy.keys[parent ?? -1];
    return key === undefined ? (parent ?? -1) : keys.indexOf(key);
  });
  return {
    ...(sides[0] && factionIn(sides[0])),
    name: merge("The name", ({ name }) => name),
    global: merge("The global flag", ({ global }) => global) === true,
    parent: parent === "" || parent < 0 ? null : parent,
  };
}

/** Gives the side's new factions that can neither keep their ids nor move. */
function checkIds(side: Copy, keys: readonly string[], base: Copy, sides: readonly Copy[], clashes: Clashes): string[] {
  const { moveConflicts, isFollowed } = clashes.rules;
  const [shifted, misplaced]: [string[], string[]] = [[], []];
  for (const [from, key] of side.keys.entries()) {
    const [to, title] = [keys.indexOf(key), side.content.label(from)];
    if (to === from || to < 0) continue;
    if (base.ids.has(key)) shifted.push(`${title} ${from} → ${to}`);
    else if (moveConflicts || isFollowed) clashes.moves.push({ side: side.name, title, from, to });
    else {
      misplaced.push(key);
      const rivals = sides.filter((each) => each.keys[from] !== undefined && !base.ids.has(each.keys[from]));
      const versions = rivals.map(({ name, content }) => ({ side: name, value: content.name(from) }));
      const message =
        rivals.length > 1
          ? `Id ${from} is a different new faction in each: ${describeVersions(versions)}.`
          : `${title} is new in ${side.name} as id ${from}, but another side's changes would make it id ${to}.`;
      if (clashes.left.every((other) => other.message !== message))
        clashes.left.push({ kind: "id", row: from, versions, message });
    }
  }
  if (shifted.length > 0 && !isFollowed)
    clashes.warnings.push(
      `Another side renumbered factions (${listed(shifted, { most: 6 })}). Objects that were made or changed in ${side.name} still hold the old ids: merge the whole modules to follow them.`,
    );
  return misplaced;
}
