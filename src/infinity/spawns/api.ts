export type * from "./answers.ts";
export { type SpawnsOptions, spawnNames, spawns } from "./spawns.ts";
