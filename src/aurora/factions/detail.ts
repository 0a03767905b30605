import type { Caveats } from "../../core/caveats.ts";
import type { Source } from "../../core/layer.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type FactionName, loadFactions } from "./loaded.ts";
import { type FactionMember, loadedHolders, memberOf } from "./members.ts";
import { assumptionsIn, type FactionSummary, type Standing, standingOf, summaries } from "./overview.ts";
import { PC } from "./table.ts";

/** The two directions between one faction and another. How PC feels is always null. */
export interface Relation {
  readonly id: number;
  readonly label: string;
  /** How the faction in question feels about this one. */
  readonly feels: Standing | null;
  /** How this one feels about it. */
  readonly isFelt: Standing | null;
  /** Whether exactly one of the two attacks the other. */
  readonly oneWay: boolean;
}

/** Everything about one faction. */
export interface FactionDetail extends FactionSummary, Pick<Caveats, "notes"> {
  /** What its parent and its Global flag mean for it. */
  readonly sentences: readonly string[];
  /** One for each faction, itself included. */
  readonly relations: readonly Relation[];
  readonly members: readonly FactionMember[];
  readonly source: Source | null;
}

/**
 * One faction: both directions of each feeling, and every member with its area.
 *
 * @example
 * showFaction(workspace, "Smugglers").members.map((member) => member.tag)
 */
export function showFaction(workspace: Workspace, faction: FactionName): FactionDetail {
  const { factions, source, notes } = loadFactions(workspace);
  const own = factions.find(faction);
  const summary = summaries(workspace)[own] as FactionSummary;
  const standing = (perceiver: number, subject: number): Standing | null =>
    perceiver === PC ? null : standingOf(factions, { perceiver, subject });
  const relations = factions.table.factions.map((_, id): Relation => {
    const [feels, isFelt] = [standing(own, id), standing(id, own)];
    const oneWay = !!feels && !!isFelt && (feels.attitude === "hostile") !== (isFelt.attitude === "hostile");
    return { id, label: factions.label(id), feels, isFelt, oneWay };
  });
  const shown = relations.flatMap(({ id, feels, isFelt }) => [feels ?? [], id === own ? [] : (isFelt ?? [])].flat());
  const parent = summary.parent === null ? undefined : factions.label(summary.parent);
  return {
    ...summary,
    sentences: [
      globalMeaning(summary),
      ...(parent ? [`Its numbers were first copied from ${parent}. Later changes to ${parent} do not reach it.`] : []),
    ],
    relations,
    members: loadedHolders(workspace)
      .filter(({ id }) => id === own)
      .map(memberOf),
    source,
    notes: [...notes, ...assumptionsIn(shown)],
  };
}

function globalMeaning({ id, global }: FactionSummary): string {
  if (id === PC) return "Each player has a private copy of how the others feel, which starts from these values.";
  return global
    ? "It is global: what is done to one member changes how every member feels, in every area."
    : "It is not global: what is done to one member changes only how that member and the witnesses feel.";
}
