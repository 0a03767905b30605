import type { Check } from "../../../core/finding.ts";
import { encounterCheck } from "./encounters.ts";
import { groupCheck } from "./groups.ts";
import { travelCheck } from "./travel.ts";

export const SPAWN_CHECKS: readonly Check[] = [groupCheck, encounterCheck, travelCheck];
