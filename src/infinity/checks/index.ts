import { containerCheck } from "../../core/checks/containers.ts";
import type { Check } from "../../core/finding.ts";
import { hiding } from "./hiding.ts";
import { tableText } from "./table-text.ts";

export const INFINITY_CHECKS: readonly Check[] = [tableText, hiding, containerCheck()];
