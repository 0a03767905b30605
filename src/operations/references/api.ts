export type { Range, Role } from "../../core/references/reference.ts";
export type { Unreadable } from "../../core/references/reference-index.ts";
export type { ShownReference } from "../../core/references/shown.ts";
export { type Export, type ExportOptions, exportWithNeeds } from "./export.ts";
export { type Need, type Needs, type NeedsOptions, needs } from "./needs.ts";
export { type Unused, type UnusedResource, unused } from "./unused.ts";
export { type Uses, type UsesOptions, uses } from "./uses.ts";
