import type { ReferenceRules } from "../../core/references/rules.ts";
import { tableFormat } from "../../core/schema/table-format.ts";
import { INFINITY_TABLE } from "../formats/table-form.ts";
import { TABLE_SCHEMAS } from "./tables.ts";

export const INFINITY_RULES: ReferenceRules = {
  formats: [tableFormat(INFINITY_TABLE, TABLE_SCHEMAS)],
  longestName: 8,
  companions: [],
  loadedUnasked: () => "The engine, a saved game or an installer may ask for it by name.",
};
