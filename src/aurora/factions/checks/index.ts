import type { Check } from "../../../core/finding.ts";
import { factionFileCheck } from "./faction-file.ts";
import { factionUseCheck } from "./faction-use.ts";
import { membersCheck } from "./members.ts";
import { paletteCheck } from "./palettes.ts";

export const FACTION_CHECKS: readonly Check[] = [factionFileCheck, membersCheck, paletteCheck, factionUseCheck];
