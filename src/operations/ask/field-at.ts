import { displayText, fieldIn, type GffField, type GffStruct, listIn } from "../../aurora/formats/gff.ts";
import { parseGff } from "../../aurora/formats/gff-read.ts";
import { isGffName } from "../../aurora/formats/resource-types.ts";
import { counted } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";

/** The fields of the object that a finding's path leads into. Null where the file is no GFF. */
export function fieldAt(
  workspace: Workspace,
  name: string,
  path?: string,
): { text: string; isMeant: boolean }[] | null {
  if (path === undefined || workspace.engine.id !== "aurora" || !isGffName(name)) return null;
  let struct: GffStruct = workspace.parse(workspace.require(name), parseGff).root;
  for (const [, label = "", position] of path.matchAll(/([^.[\]]+)(?:\[(\d+)\])?/g)) {
    const field = fieldIn(struct, label);
    struct = (field?.type === "struct" ? field.value : listIn(struct, label)[Number(position)]) ?? struct;
  }
  const describe = ({ label, type, value }: GffField): string => {
    if (type === "list") return `${label}: ${counted(value.length, "entry", "entries")}`;
    if (type === "cexolocstring") return `${label}: ${displayText(struct, label, workspace) ?? ""}`;
    return `${label}: ${typeof value === "object" ? `(${type})` : value}`;
  };
  return struct.fields.map((field) => ({ text: describe(field), isMeant: `.${path}`.endsWith(`.${field.label}`) }));
}
