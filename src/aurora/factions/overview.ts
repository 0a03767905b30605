import type { Caveats } from "../../core/caveats.ts";
import type { Source } from "../../core/layer.ts";
import { counted } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type Factions, knownFactions, loadFactions } from "./loaded.ts";
import { type FactionMember, isDangling, loadedHolders, memberOf } from "./members.ts";
import { type Attitude, attitudeOf, HOSTILE_UP_TO, NO_FACTION, type Pair, PC, requiredPairs } from "./table.ts";

/** One faction, with how many objects are in it. */
export interface FactionSummary {
  readonly id: number;
  readonly name: string;
  /** The name, with the id added where two factions share it. It is accepted wherever a name is. */
  readonly label: string;
  readonly parent: number | null;
  readonly global: boolean;
  readonly blueprints: number;
  readonly placed: number;
}

/** How one faction feels about another, from 0 to 100. */
export interface Standing {
  readonly perceiver: number;
  readonly subject: number;
  readonly value: number;
  readonly attitude: Attitude;
  /** Set where the file has no entry for the pair. */
  readonly assumed?: true;
}

/** A pair in which `perceiver` attacks `subject`, but not the other way round. */
export interface OneWayHostility extends Pair {
  readonly value: number;
  readonly back: number;
}

/** A module's factions as play starts. */
export interface FactionOverview extends Pick<Caveats, "notes"> {
  readonly factions: readonly FactionSummary[];
  /** Every pair, apart from how PC feels: players choose that themselves. */
  readonly standings: readonly Standing[];
  readonly oneWay: readonly OneWayHostility[];
  /** Objects whose id is past the end of the list. */
  readonly dangling: readonly FactionMember[];
  /** How many objects have no faction, as is normal for static placeables. */
  readonly withoutFaction: number;
  readonly source: Source | null;
}

/**
 * Who is hostile to whom, how many objects each faction has, and the ids that name no faction.
 *
 * @example
 * factionOverview(workspace).standings.filter((each) => each.subject === 0 && each.attitude === "hostile")
 */
export function factionOverview(workspace: Workspace): FactionOverview {
  const { factions, source, notes } = loadFactions(workspace);
  const standings = Array.from(requiredPairs(factions.count), (pair) => standingOf(factions, pair));
  const beyond = loadedHolders(workspace).filter(({ id }) => isDangling(id, factions.count));
  const cannotTell = beyond.length > 0 && !knownFactions(workspace);
  const custom = `${counted(beyond.length, "object is", "objects are")} in custom factions. Add the module to see which.`;
  return {
    factions: summaries(workspace),
    standings,
    oneWay: oneWayHostilities(factions),
    dangling: cannotTell ? [] : beyond.map(memberOf),
    withoutFaction: loadedHolders(workspace).filter(({ id, kind }) => id === NO_FACTION && kind !== "trap").length,
    source,
    notes: [...notes, ...(cannotTell ? [custom] : []), ...assumptionsIn(standings)],
  };
}

export function summaries(workspace: Workspace): FactionSummary[] {
  const { factions } = loadFactions(workspace);
  const all = factions.table.factions.map(({ name, parent, global }, id) => {
    return { id, name, label: factions.label(id), parent, global, blueprints: 0, placed: 0 };
  });
  for (const { id, isPlaced, kind } of loadedHolders(workspace)) {
    const faction = all[id];
    if (faction && kind !== "trap") faction[isPlaced ? "placed" : "blueprints"]++;
  }
  return all;
}

export function standingOf({ feelings }: Factions, pair: Pair): Standing {
  const value = feelings.value(pair);
  const standing = { perceiver: pair.perceiver, subject: pair.subject, value, attitude: attitudeOf(value) };
  return feelings.entry(pair) ? standing : { ...standing, assumed: true };
}

export function oneWayHostilities({ feelings, table }: Factions): OneWayHostility[] {
  const ids = [...table.factions.keys()].slice(PC + 1);
  const value = (perceiver: number, subject: number): number => feelings.value({ perceiver, subject });
  return ids.flatMap((perceiver) =>
    ids
      .filter((subject) => value(perceiver, subject) <= HOSTILE_UP_TO && value(subject, perceiver) > HOSTILE_UP_TO)
      .map((subject) => ({ perceiver, subject, value: value(perceiver, subject), back: value(subject, perceiver) })),
  );
}

export function assumptionsIn(standings: readonly Standing[]): string[] {
  const missing = standings.filter((standing) => standing.assumed).length;
  if (missing === 0) return [];
  return [
    `The file lacks ${counted(missing, "pair")}, shown as 100, as the toolset takes them. What the game does is untested. Complete it with modscry factions repair.`,
  ];
}
