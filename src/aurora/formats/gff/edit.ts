// Changes a stored GFF, in either form, and keeps every byte that need not change.
import { groupBy } from "../../../core/maps.ts";
import { WESTERN } from "../../../core/text.ts";
import { editBinaryGff } from "./edit-binary.ts";
import { editJsonGff } from "./edit-json.ts";
import { describePath, type FieldPath, type Gff, type GffField, type GffStruct } from "./gff.ts";
import { isJsonGff } from "./read.ts";

export interface ValueEdit {
  readonly path: FieldPath;
  readonly value: number | string;
}

/**
 * The bytes of `after`, made from the bytes that `before` was read from. Numbers and strings are changed where they
 * lie, and a JSON list grows or shrinks at its end. Any other difference, such as a new field, has the file written anew.
 */
export function editGff(bytes: Uint8Array, before: Gff, after: Gff, encoding: string = WESTERN): Uint8Array {
  return (isJsonGff(bytes) ? editJsonGff : editBinaryGff)(bytes, before, after, encoding);
}

/** A copy with other values in fields that exist. Each keeps its type. */
export function withValues(gff: Gff, edits: readonly ValueEdit[]): Gff {
  return { ...gff, root: editedStruct(gff.root, edits, 0) };
}

function editedStruct(struct: GffStruct, edits: readonly ValueEdit[], depth: number): GffStruct {
  const fields = [...struct.fields];
  for (const [label, own] of groupBy(edits, (edit) => edit.path[depth])) {
    const at = fields.findIndex((field) => field.label === label);
    fields[at] = editedField(fields[at], own, depth + 1);
  }
  return { id: struct.id, fields };
}

function editedField(field: GffField | undefined, edits: readonly ValueEdit[], depth: number): GffField {
  const { path, value } = edits.at(-1) as ValueEdit;
  if (field && path.length === depth && typeof field.value === typeof value) return { ...field, value } as GffField;
  if (field?.type === "struct") return { ...field, value: editedStruct(field.value, edits, depth) };
  const steps = groupBy(edits, (edit) => edit.path[depth]);
  if (field?.type !== "list" || ![...steps.keys()].every((at) => typeof at === "number" && at in field.value))
    throw new RangeError(`There is no ${typeof value} at ${describePath(path)}.`);
  const items = field.value.map((item, at) => {
    const own = steps.get(at);
    return own ? editedStruct(item, own, depth + 1) : item;
  });
  return { ...field, value: items };
}
