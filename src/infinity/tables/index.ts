import type { Check } from "../../core/finding.ts";
import type { KnownTable } from "../../core/known-table.ts";
import * as stweap from "./25stweap.ts";
import * as donarumr from "./donarumr.ts";
import * as lvlmodwm from "./lvlmodwm.ts";
import * as mastarea from "./mastarea.ts";
import * as pplane from "./pplane.ts";
import * as spawngrp from "./spawngrp.ts";
import * as spirsumm from "./spirsumm.ts";
import * as sprklclr from "./sprklclr.ts";
import * as storeRumours from "./store-rumours.ts";
import * as strtgold from "./strtgold.ts";
import { TREASURE_TABLES } from "./treasure-tables.ts";

const FILES: readonly { readonly table?: KnownTable; readonly check?: Check }[] = [
  stweap,
  donarumr,
  lvlmodwm,
  mastarea,
  pplane,
  spawngrp,
  spirsumm,
  sprklclr,
  storeRumours,
  strtgold,
];

export const INFINITY_TABLES: readonly KnownTable[] = [
  ...TREASURE_TABLES,
  ...FILES.flatMap(({ table }) => table ?? []),
];

export const KNOWN_TABLE_CHECKS: readonly Check[] = FILES.flatMap(({ check }) => check ?? []);
