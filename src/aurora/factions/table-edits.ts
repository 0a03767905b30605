// Changes to the faction table alone. What they mean for a module's other files is in `edits.ts`.
import {
  BEST_FEELING,
  type Faction,
  type FactionTable,
  Feelings,
  isUsable,
  type Pair,
  PC,
  type Reputation,
  toolsetOrder,
} from "./table.ts";

/** Appends a faction with the entries that the toolset makes (BioWare's format document; seen in real files). */
export function withFactionAdded(table: FactionTable, faction: Faction & { readonly parent: number }): FactionTable {
  const [id, { parent }, feelings] = [table.factions.length, faction, new Feelings(table)];
  const inherited = (pair: Pair): number =>
    feelings.value({
      perceiver: pair.perceiver === id ? parent : pair.perceiver,
      subject: pair.subject === id ? parent : pair.subject,
    });
  const pairs: Pair[] = [{ perceiver: id, subject: id }];
  for (let other = 0; other < id; other++)
    pairs.push({ perceiver: id, subject: other }, { perceiver: other, subject: id });
  if (!feelings.entry({ perceiver: PC, subject: parent })) pairs.push({ perceiver: PC, subject: parent });
  const added = pairs.map((pair) => ({ ...pair, value: pair.perceiver === PC ? BEST_FEELING : inherited(pair) }));
  // A stray entry for the new id would otherwise come alive.
  const kept = table.reputations.filter(({ perceiver, subject }) => perceiver !== id && subject !== id);
  return { factions: [...table.factions, faction], reputations: [...kept, ...added].sort(toolsetOrder) };
}

/** Where an id points once a faction is gone. One that names no faction stays as it is. */
export function idAfterRemoval(id: number, removed: number, factionCount: number): number {
  return id > removed && id < factionCount ? id - 1 : id;
}

/** Later factions move down by one, and the children of the removed one take its parent. */
export function withFactionRemoved(table: FactionTable, removed: number): FactionTable {
  const moved = (id: number): number => idAfterRemoval(id, removed, table.factions.length);
  const grandparent = table.factions[removed]?.parent ?? null;
  const factions = table.factions.map((faction, id) => {
    const parent = faction.parent === removed ? grandparent : faction.parent;
    const isLost = parent === removed || (faction.parent === removed && parent === id);
    return { ...faction, parent: parent === null || isLost ? null : moved(parent) };
  });
  return {
    factions: factions.toSpliced(removed, 1),
    reputations: table.reputations
      .filter(({ perceiver, subject }) => perceiver !== removed && subject !== removed)
      .map((entry) => ({ ...entry, perceiver: moved(entry.perceiver), subject: moved(entry.subject) })),
  };
}

export function withFaction(table: FactionTable, id: number, change: Partial<Faction>): FactionTable {
  return { ...table, factions: table.factions.map((each, at) => (at === id ? { ...each, ...change } : each)) };
}

/** Sets every entry of each pair, repeats included. A pair that has none gets one, in its sorted place. */
export function withFeelings(table: FactionTable, wanted: readonly Reputation[]): FactionTable {
  const [before, after] = [new Feelings(table), new Feelings({ ...table, reputations: wanted })];
  const reputations = table.reputations.map((entry) => {
    const value = isUsable(entry, table) ? after.entry(entry)?.value : undefined;
    return value === undefined ? entry : { ...entry, value };
  });
  const missing = wanted.filter((entry) => !before.entry(entry) && after.entry(entry) === entry);
  return { ...table, reputations: missing.length > 0 ? [...reputations, ...missing].sort(toolsetOrder) : reputations };
}
