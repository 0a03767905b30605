import type { ReferenceRules } from "../../core/references/rules.ts";
import { tableFormat } from "../../core/schema/table-format.ts";
import { RESREF_LENGTH } from "../formats/fields.ts";
import { INFINITY_TABLE } from "../formats/table-form.ts";
import { loadedUnasked } from "../loaded-unasked.ts";
import { COMPILED_SCRIPTS } from "./scripts/compiled.ts";
import { SCRIPT_SOURCES } from "./scripts/source.ts";
import { TABLE_SCHEMAS } from "./tables.ts";

export const INFINITY_RULES: ReferenceRules = {
  formats: [COMPILED_SCRIPTS, SCRIPT_SOURCES, tableFormat(INFINITY_TABLE, TABLE_SCHEMAS)],
  longestName: RESREF_LENGTH,
  companions: [],
  loadedUnasked,
};
