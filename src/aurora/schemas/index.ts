import type { ReferenceRules } from "../../core/references/rules.ts";
import { tableFormat } from "../../core/schema/table-format.ts";
import { NAMING } from "../formats/resource-types.ts";
import { AURORA_TABLE } from "../formats/table-form.ts";
import { withCutNames } from "./cut-names.ts";
import { GFF_FORMAT } from "./gff/index.ts";
import { loadedUnasked } from "./loaded-unasked.ts";
import { MODEL_FORMATS } from "./models.ts";
import { SCRIPT_FORMATS } from "./nwscript/index.ts";
import { TABLE_SCHEMAS } from "./tables/index.ts";
import { unseenUses } from "./unseen-uses.ts";

export const AURORA_RULES: ReferenceRules = {
  formats: [GFF_FORMAT, tableFormat(AURORA_TABLE, TABLE_SCHEMAS), ...SCRIPT_FORMATS, ...MODEL_FORMATS].map(
    withCutNames,
  ),
  longestName: NAMING.longestName,
  companions: [
    ["nss", "ncs", "ndb"],
    ["are", "git", "gic"],
    ["mdl", "wok", "pwk", "dwk"],
    ["tga", "dds", "plt", "ktx", "txi", "mtr"],
  ],
  unseenUses,
  loadedUnasked,
};
