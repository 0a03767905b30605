import type { TableSchema } from "../../../core/schema/table-format.ts";
import { ANY_TABLE } from "./any-table.ts";
import { AREA_TABLES } from "./areas.ts";
import { CHARACTER_TABLES } from "./characters.ts";
import { CREATURE_TABLES } from "./creatures.ts";
import { ITEM_TABLES } from "./items.ts";
import { MAGIC_TABLES } from "./magic.ts";

/** For each column, the first schema that knows it counts. */
export const TABLE_SCHEMAS: readonly TableSchema[] = [
  ...AREA_TABLES,
  ...CREATURE_TABLES,
  ...ITEM_TABLES,
  ...MAGIC_TABLES,
  ...CHARACTER_TABLES,
  ANY_TABLE,
];
