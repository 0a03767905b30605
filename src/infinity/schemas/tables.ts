// The tables that name resources.
import { resource } from "../../core/schema/schema.ts";
import type { TableSchema } from "../../core/schema/table-format.ts";

export const TABLE_SCHEMAS: readonly TableSchema[] = [
  { tables: /^kitlist$/, columns: { ABILITIES: resource("2da", { none: ["*", "****"] }) } },
];
