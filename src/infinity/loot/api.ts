export type {
  AreaLoot,
  CreatureLoot,
  Drop,
  Flow,
  FlowEdge,
  FlowNode,
  Holder,
  ItemOdds,
  Loot,
  LootOptions,
  LootTotals,
  Loss,
  LossReason,
  Outcome,
  PlaceholderLoot,
  Provenance,
} from "./answers.ts";
export { type LootChange, type LootChanges, lootChanges, type OddsChange } from "./changes.ts";
export type { Gift } from "./given.ts";
export { type ItemSources, itemSources } from "./item-sources.ts";
export { loot } from "./loot.ts";
export type { ReadingId } from "./readings.ts";
export { lootReadings } from "./readings.ts";
export { type SampledLoot, sampleLoot } from "./sample.ts";
export type { Find, Withheld } from "./search.ts";
export { placeholders, type RowSummary, treasureRows } from "./summaries.ts";
export {
  type WantedCell,
  type WantedItem,
  type WantedOdds,
  type WantOptions,
  wantedOdds,
  wantedOddsMod,
} from "./want/wanted-odds.ts";
export type { Want } from "./want/wishes.ts";
