export { type FindOptions, find, type Match, type Matches, type Selection } from "./find.ts";
export type { RenamePlan } from "./follow.ts";
export { type RemoveOptions, remove } from "./remove.ts";
export { rename } from "./rename.ts";
export { type SetOptions, set } from "./set.ts";
