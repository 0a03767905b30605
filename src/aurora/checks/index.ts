import type { Check } from "../../core/finding.ts";
import { containers } from "./containers.ts";
import { hiding } from "./hiding.ts";
import { readable } from "./readable.ts";
import { tableContext } from "./table-context.ts";
import { tableText } from "./table-text.ts";

export const AURORA_CHECKS: readonly Check[] = [readable, tableText, tableContext, hiding, containers];
