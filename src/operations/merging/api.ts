export type { ConversationLine } from "../../aurora/merging/conversation.ts";
export type { FieldChange } from "../../core/schema/diff.ts";
export type { GffDiff } from "../files/diff.ts";
export type { HakMergeOptions } from "../files/merge-haks.ts";
export { type MergedFile, mergePaths, type PathMerge, type PathMergeOptions } from "./merge-paths.ts";
export type { RowUser } from "./users.ts";
