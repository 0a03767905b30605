import type { KnownTable } from "../../core/known-table.ts";

const files = import.meta.glob<{ table?: KnownTable }>(["./*.ts", "!./index.ts"], { eager: true });

export const AURORA_TABLES: readonly KnownTable[] = Object.values(files).flatMap(({ table }) => table ?? []);
