export type { FactionMember } from "./holders.ts";
export type { FactionName } from "./loaded.ts";
export {
  type FactionOverview,
  type FactionSummary,
  factionOverview,
  type OneWayHostility,
  type Standing,
} from "./overview.ts";
export type { Attitude } from "./table.ts";
