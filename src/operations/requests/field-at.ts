import { displayText } from "../../aurora/formats/gff/gff.ts";
import { parseGff } from "../../aurora/formats/gff/read.ts";
import { isGffName } from "../../aurora/formats/resource-types.ts";
import { type Field, fieldIn, listIn, type Struct } from "../../core/schema/tree.ts";
import { counted } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { cat } from "../cat.ts";

interface ShownField {
  readonly label: string;
  readonly text: string;
}

/** The fields of the object that a finding's path leads into. Null where the file has none. */
export function fieldAt(
  workspace: Workspace,
  name: string,
  path?: string,
): (ShownField & { isMeant: boolean })[] | null {
  if (path === undefined) return null;
  const fields = (workspace.engine.id === "aurora" ? gffFields : plainFields)(workspace, name, path);
  return fields?.map((field) => ({ ...field, isMeant: `.${path}`.endsWith(`.${field.label}`) })) ?? null;
}

function plainFields(workspace: Workspace, name: string, path: string): ShownField[] | undefined {
  const contents = cat(workspace, name);
  if (contents.kind !== "fields") return undefined;
  let object: object = contents.fields;
  for (const key of path.split(/[.[\]]+/)) {
    const inner: unknown = Reflect.get(object, key);
    if (typeof inner === "object" && inner !== null) object = inner;
  }
  return Object.entries(object).map(([label, value]) => ({
    label,
    text: typeof value === "string" ? value : JSON.stringify(value),
  }));
}

function gffFields(workspace: Workspace, name: string, path: string): ShownField[] | undefined {
  if (!isGffName(name)) return undefined;
  let struct: Struct = workspace.parse(workspace.require(name), parseGff).root;
  for (const [, label = "", position] of path.matchAll(/([^.[\]]+)(?:\[(\d+)\])?/g)) {
    const field = fieldIn(struct, label);
    struct = (field?.type === "struct" ? field.value : listIn(struct, label)[Number(position)]) ?? struct;
  }
  const describe = ({ label, type, value }: Field): string => {
    if (type === "list") return counted(value.length, "entry", "entries");
    if (type === "cexolocstring") return displayText(struct, label, workspace) ?? "";
    return typeof value === "object" ? `(${type})` : String(value);
  };
  return struct.fields.map((field) => ({ label: field.label, text: describe(field) }));
}
