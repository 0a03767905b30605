export type { Act } from "./adjustments.ts";
export { factionsCsv, importFactionsCsv } from "./csv.ts";
export { type FactionDetail, type Relation, showFaction } from "./detail.ts";
export type { ReputationDoubt } from "./doubts.ts";
export {
  type AddFactionOptions,
  type AreaOptions,
  addFaction,
  type NewStanding,
  renameFaction,
  setFactionGlobal,
  setStandings,
} from "./edits.ts";
export type { FactionName } from "./loaded.ts";
export type { FactionMember } from "./members.ts";
export {
  type FactionOverview,
  type FactionSummary,
  factionOverview,
  type OneWayHostility,
  type Standing,
} from "./overview.ts";
export type { Participant } from "./participants.ts";
export { type ReassignOptions, type RemoveFactionOptions, reassignFaction, removeFaction } from "./renumber.ts";
export { repairFactions } from "./repair.ts";
export { simulateReputation } from "./simulate.ts";
export type {
  ActEvent,
  FactionShift,
  FeelingShift,
  PersonalShift,
  ReputationEvent,
  Simulation,
  SimulationStep,
} from "./simulation.ts";
export { type Attitude, FRIENDLY_FROM, HOSTILE_UP_TO } from "./table.ts";
export type { ReputationCause } from "./world.ts";
