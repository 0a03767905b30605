import { containerCheck } from "../../core/checks/containers.ts";
import { sourcesCheck } from "../../core/checks/sources.ts";
import type { Check } from "../../core/finding.ts";
import { LOOT_CHECKS } from "../loot/checks/index.ts";
import { SPAWN_CHECKS } from "../spawns/checks/index.ts";
import { KNOWN_TABLE_CHECKS } from "../tables/index.ts";
import { installerCheck } from "../weidu/checks/index.ts";
import { hiding } from "./hiding.ts";
import { idsLines } from "./ids.ts";
import { recordStructure } from "./records.ts";
import { signatures } from "./signatures.ts";
import { tableText } from "./table-text.ts";

export const INFINITY_CHECKS: readonly Check[] = [
  tableText,
  recordStructure,
  idsLines,
  sourcesCheck(/\.(baf|d)$/),
  ...LOOT_CHECKS,
  ...SPAWN_CHECKS,
  ...KNOWN_TABLE_CHECKS,
  signatures,
  hiding,
  installerCheck,
  containerCheck(),
];
