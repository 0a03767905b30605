import type { Format } from "../../../core/schema/format.ts";
import { recordFormat } from "../../../core/schema/record-format.ts";
import { ownEntry, type Schema } from "../../../core/schema/schema.ts";
import type { Tree } from "../../../core/schema/tree.ts";
import { editGff } from "../../formats/gff/edit.ts";
import { parseGff, requireGff } from "../../formats/gff/read.ts";
import { looksLikeWholeGff } from "../../formats/gff/whole.ts";
import { area, areaComments, areaContents, OBJECTS } from "./area.ts";
import { character } from "./creature.ts";
import { dialogue, journal } from "./dialogue.ts";
import { factionFile, moduleInfo, palette } from "./module.ts";

/** By extension. */
export const GFF_SCHEMAS: Readonly<Record<string, Schema>> = {
  ...Object.fromEntries(OBJECTS.map(({ type, schema }) => [type, schema])),
  are: area,
  git: areaContents,
  gic: areaComments,
  bic: character,
  dlg: dialogue,
  jrl: journal,
  ifo: moduleInfo,
  fac: factionFile,
  itp: palette,
};

export function gffSchemaOf({ type }: Tree): Schema {
  return ownEntry(GFF_SCHEMAS, type.trim().toLowerCase()) ?? {};
}

const record = { parse: parseGff, schemaOf: gffSchemaOf, write: editGff };

export const GFF_FORMAT: Format = {
  ...recordFormat([...Object.keys(GFF_SCHEMAS), "gff", "gui", "ptm", "ptt", "utg"], record),
  requireReadable: (context) => context.own(requireGff),
  // A portrait's textures are named by the start of their names alone, and so are the module's item scripts.
  hidesNames: (bytes, { key }, holds, { name }) =>
    name === "module.ifo" || !looksLikeWholeGff(bytes) || (/^po_.*[hlmst]$/.test(key) && holds(key.slice(0, -1))),
};
