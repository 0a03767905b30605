export { type FindOptions, find, type Match, type Matches } from "./find.ts";
export type { RenamePlan } from "./follow.ts";
export { type RemoveOptions, remove } from "./remove.ts";
export { rename } from "./rename.ts";
export type { Selection } from "./select.ts";
export { type SetOptions, set } from "./set.ts";
