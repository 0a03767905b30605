export type { FieldChange, TreeDiff as GffDiff } from "../../../core/schema/diff.ts";
