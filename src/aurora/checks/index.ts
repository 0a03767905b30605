import type { Check } from "../../core/finding.ts";
import { FACTION_CHECKS } from "../factions/checks/index.ts";
import { PHENOTYPE_CHECKS } from "../phenotypes/checks/index.ts";
import { containers } from "./containers.ts";
import { empty } from "./empty.ts";
import { hiding } from "./hiding.ts";
import { readable } from "./readable.ts";
import { tableContext } from "./table-context.ts";
import { tableText } from "./table-text.ts";

export const AURORA_CHECKS: readonly Check[] = [
  readable,
  empty,
  tableText,
  tableContext,
  ...FACTION_CHECKS,
  ...PHENOTYPE_CHECKS,
  hiding,
  containers,
];
