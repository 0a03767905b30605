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
export { loot } from "./loot.ts";
export type { ReadingId } from "./readings.ts";
