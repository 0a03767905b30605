import { cpSync } from "node:fs";
import { example, scratch } from "../support/files.ts";

const RESREFS = /^(Active|Script|Area_Name|Mod_Entry_Area|Mod_OnClientEntr)$/;

function fieldOf(label, value) {
  if (Array.isArray(value))
    return { type: "list", value: value.map((item) => ({ __struct_id: 0, ...fieldsOf(item) })) };
  if (typeof value === "object") return { type: "cexolocstring", value };
  return { type: typeof value === "number" ? "dword" : RESREFS.test(label) ? "resref" : "cexostring", value };
}

const fieldsOf = (struct) =>
  Object.fromEntries(Object.entries(struct).map(([label, value]) => [label, fieldOf(label, value)]));

/** A GFF in JSON, from plain values. */
export const gffJson = (type, fields) => JSON.stringify({ __data_type: `${type} `, ...fieldsOf(fields) });

/** A copy of the example module with these files added. */
export function harbourWith(files) {
  const folder = scratch(files);
  cpSync(example("aurora/module/src"), folder, { recursive: true, force: false });
  return folder;
}
