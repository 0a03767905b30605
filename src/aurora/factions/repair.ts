import type { Plan } from "../../core/plan.ts";
import { type Field, listIn } from "../../core/schema/tree.ts";
import type { Workspace } from "../../core/workspace.ts";
import { damageIn, hasLostParent } from "./damage.ts";
import { FactionEdit } from "./faction-edit.ts";
import { BEST_FEELING, Feelings, isUsable, requiredPairs, standardTable, toolsetOrder } from "./table.ts";
import { FACTION_LIST, factionFields, mistyped, REP_LIST, reputationFields } from "./table-gff.ts";

/**
 * Plans to complete and clean a damaged faction file. Every feeling stays as `factionOverview` reads it.
 *
 * @example
 * repairFactions(workspace).changes.length // 0 for a sound file
 */
export function repairFactions(workspace: Workspace): Plan {
  const edit = new FactionEdit(workspace);
  const { table, feelings, count } = edit.factions;
  const { gff } = edit.file;
  const stock = standardTable();
  const stockFeelings = new Feelings(stock);
  /** An item without an origin is written afresh, in the toolset's types. */
  const retyped = <Item extends { readonly origin?: number }>(list: string, fieldsOf: (item: Item) => Field[]) => {
    const structs = listIn(gff.root, list);
    return (item: Item): Item =>
      mistyped(structs[item.origin ?? -1], fieldsOf(item)).length > 0 ? { ...item, origin: undefined } : item;
  };

  const factions = [
    ...table.factions.map((faction) => (hasLostParent(faction, count) ? { ...faction, parent: null } : faction)),
    ...stock.factions.slice(count),
  ].map(retyped(FACTION_LIST, factionFields));
  const reputations = table.reputations
    .filter((entry) => isUsable(entry, table) && feelings.entry(entry) === entry)
    .map((entry) => (entry.value > BEST_FEELING ? { ...entry, value: BEST_FEELING } : entry))
    .map(retyped(REP_LIST, reputationFields));
  for (const pair of requiredPairs(factions.length))
    if (Math.max(pair.perceiver, pair.subject) >= count)
      reputations.push({ ...pair, value: stockFeelings.value(pair) });
    else if (!feelings.entry(pair)) reputations.push({ ...pair, value: feelings.value(pair) });

  const damage = damageIn(gff, edit.factions);
  const guessed =
    "The missing feelings are lost, and 100 makes them friendly. Put them right with modscry factions set.";
  return {
    description: "Repair the faction file.",
    changes: edit.changeTable(
      { factions, reputations: reputations.sort(toolsetOrder) },
      damage.map(({ about, problem, cure }) => `${about}: ${problem} → ${cure}`),
    ),
    warnings: damage.some(({ kind }) => kind === "missing") ? [guessed] : [],
  };
}
