import type { ReferenceRules } from "../../core/references/rules.ts";
import { RESREF_LENGTH } from "../formats/resource-types.ts";
import { loadedUnasked } from "../loaded-unasked.ts";
import { INSTALLER_FILES } from "../weidu/links.ts";
import { RECORD_FORMATS } from "./records.ts";
import { isNumberedSpell } from "./scripts/arguments.ts";
import { COMPILED_SCRIPTS } from "./scripts/compiled.ts";
import { SCRIPT_SOURCES } from "./scripts/source.ts";
import { TABLES } from "./tables.ts";

export const INFINITY_RULES: ReferenceRules = {
  formats: [...RECORD_FORMATS, COMPILED_SCRIPTS, SCRIPT_SOURCES, TABLES, INSTALLER_FILES],
  longestName: RESREF_LENGTH,
  companions: [["baf", "bcs"]],
  // GemRB's GetScriptedAnimation. A VVC often has the name of the BAM that it plays.
  takenBefore: { vvc: ["bam"] },
  loadedUnasked,
  unseenUses: ({ kind, scope, key }, workspace) =>
    kind === "resource" && /^(spl)?$/.test(scope) && isNumberedSpell(key) && !workspace.find("spell.ids")?.size()
      ? ["spell.ids is not loaded, so dialogues and sources that call this spell by its name there were not found."]
      : [],
};
