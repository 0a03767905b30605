// `modscry/node`: what needs this computer's files.

export { apply } from "./apply.ts";
export { diskFiles } from "./disk-files.ts";
export { open } from "./open.ts";
export { type PastWrite, undo, undoHistory } from "./undo.ts";
export { type WriteOptions, writeFiles } from "./write-files.ts";
