import type { Check } from "../../../core/finding.ts";
import { references } from "../../reference-check.ts";
import { sourceCheck } from "../../schemas/scripts/source-check.ts";
import { areaContents } from "./areas.ts";
import { creatures } from "./creatures.ts";
import { treasureTables } from "./tables.ts";
import { unusedRows } from "./unused-rows.ts";

export const LOOT_CHECKS: readonly Check[] = [
  treasureTables,
  creatures,
  areaContents,
  unusedRows,
  references,
  sourceCheck,
];
