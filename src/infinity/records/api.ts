export type { FieldContents } from "./contents.ts";
export { type RecordValues, recordItem } from "./editing.ts";
export type { Field as ShownField, Fields as ShownFields } from "./fields.ts";
export type { SummaryLine } from "./summary-lines.ts";
