// `modscry/node`: what needs this computer's files.

export { apply } from "./apply.ts";
export { diskFiles } from "./disk-files.ts";
export { type Following, type FollowOptions, followMerge } from "./git-follow.ts";
export { open } from "./open.ts";
export {
  isInForce,
  type PastWrite,
  redo,
  redoHistory,
  redoWrite,
  type UndoOptions,
  undo,
  undoHistory,
  undoWrite,
} from "./undo.ts";
export { type WriteOptions, writeFiles } from "./write-files.ts";
