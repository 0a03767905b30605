import { sourcesCheck } from "../../core/checks/sources.ts";
import type { Check } from "../../core/finding.ts";
import { referenceCheck } from "../../core/references/checks.ts";
import { FACTION_CHECKS } from "../factions/checks/index.ts";
import { PHENOTYPE_CHECKS } from "../phenotypes/checks/index.ts";
import { AURORA_RULES } from "../schemas/index.ts";
import { containers } from "./containers.ts";
import { dialogueCheck, journalCheck } from "./dialogues.ts";
import { empty } from "./empty.ts";
import { hiding } from "./hiding.ts";
import { moduleCheck } from "./module.ts";
import { readable } from "./readable.ts";
import { scriptCheck } from "./scripts.ts";
import { tableContext } from "./table-context.ts";
import { tableText } from "./table-text.ts";
import { transitionCheck } from "./transitions.ts";

export const AURORA_CHECKS: readonly Check[] = [
  readable,
  empty,
  sourcesCheck(/\.nss$/),
  tableText,
  tableContext,
  referenceCheck(AURORA_RULES),
  scriptCheck,
  transitionCheck,
  dialogueCheck,
  journalCheck,
  moduleCheck,
  ...FACTION_CHECKS,
  ...PHENOTYPE_CHECKS,
  hiding,
  containers,
];
