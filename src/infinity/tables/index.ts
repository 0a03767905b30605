import type { Check } from "../../core/finding.ts";
import type { KnownTable } from "../../core/known-table.ts";
import { TREASURE_TABLES } from "./treasure-tables.ts";

/** A file in this folder adds a table by exporting `table`, and its rules by exporting `check`. */
const files = Object.values(
  import.meta.glob<{ table?: KnownTable; check?: Check }>(["./*.ts", "!./index.ts", "!./api.ts"], { eager: true }),
);

export const INFINITY_TABLES: readonly KnownTable[] = [
  ...TREASURE_TABLES,
  ...files.flatMap(({ table }) => table ?? []),
];

export const KNOWN_TABLE_CHECKS: readonly Check[] = files.flatMap(({ check }) => check ?? []);
