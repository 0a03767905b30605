export type {
  AreaLoot,
  CreatureLoot,
  Drop,
  Flow,
  Haul,
  Holder,
  Loot,
  LootOptions,
  Loss,
  Outcome,
  PlaceholderLoot,
} from "./answers.ts";
export { type LootChange, type LootChanges, lootChanges, type OddsChange } from "./changes.ts";
export { type ItemSources, itemSources } from "./item-sources.ts";
export { loot } from "./loot.ts";
export type { ReadingId } from "./readings.ts";
export { lootReadings } from "./readings.ts";
export { type SampledLoot, sampleLoot } from "./sample.ts";
export type { Find } from "./search.ts";
export { placeholders, type RowSummary, treasureRows } from "./summaries.ts";
