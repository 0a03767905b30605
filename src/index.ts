// The public API. It runs anywhere; `modscry/node` adds this computer's files.

export * from "./aurora/factions/api.ts";
export * from "./aurora/phenotypes/api.ts";
export type { Exact, Roll } from "./core/distribution.ts";
export type { Game, GameId, Host } from "./core/engine.ts";
export { type ErrorCode, ModscryError } from "./core/errors.ts";
export { type Files, type FileTimes, type FolderEntry, memoryFiles } from "./core/files.ts";
export type { Finding, Rule, Severity } from "./core/finding.ts";
export type { Claim, Grid, TableMeaning, TableStatus } from "./core/known-table.ts";
export type { Layer, Notice, Resource, Source } from "./core/layer.ts";
export { LIMITS } from "./core/limits.ts";
export { type Change, chainPlans, type Plan } from "./core/plan.ts";
export type { Row, Table } from "./core/tables/table.ts";
export type { Workspace } from "./core/workspace.ts";
export * from "./infinity/loot/api.ts";
export * from "./infinity/spawns/api.ts";
export * from "./infinity/tables/api.ts";
export * from "./infinity/weidu/api.ts";
export { type Baseline, baselineOf } from "./operations/baseline.ts";
export { type Contents, cat } from "./operations/cat.ts";
export { type CheckOptions, type CheckReport, check, listRules } from "./operations/check.ts";
export * from "./operations/edits/api.ts";
export { type Explanation, explain, type KnownTables, knownTables, type TableEntry } from "./operations/explain.ts";
export * from "./operations/files/api.ts";
export { type Listing, listResources } from "./operations/list.ts";
export { type OpenOptions, openWorkspace } from "./operations/open.ts";
export * from "./operations/references/api.ts";
export { type Which, which } from "./operations/which.ts";
