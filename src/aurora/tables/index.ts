import type { KnownTable } from "../../core/known-table.ts";
import * as phenotype from "./phenotype.ts";
import * as repadjust from "./repadjust.ts";
import * as repute from "./repute.ts";

export const AURORA_TABLES: readonly KnownTable[] = [phenotype.table, repadjust.table, repute.table];
