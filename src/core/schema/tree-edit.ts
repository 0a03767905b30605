import { groupBy } from "../maps.ts";
import { describePath, type Field, type FieldPath, type Struct, type Tree } from "./tree.ts";

export interface ValueEdit {
  readonly path: FieldPath;
  readonly value: Field["value"];
}

/** A copy with other values in fields that exist. Each keeps its type. */
export function withValues<Edited extends Tree>(tree: Edited, edits: readonly ValueEdit[]): Edited {
  return { ...tree, root: editedStruct(tree.root, edits, 0) };
}

function editedStruct(struct: Struct, edits: readonly ValueEdit[], depth: number): Struct {
  const fields = [...struct.fields];
  for (const [label, own] of groupBy(edits, (edit) => edit.path[depth])) {
    const at = fields.findIndex((field) => field.label === label);
    fields[at] = editedField(fields[at], own, depth + 1);
  }
  return { id: struct.id, fields };
}

function editedField(field: Field | undefined, edits: readonly ValueEdit[], depth: number): Field {
  const { path, value } = edits.at(-1) as ValueEdit;
  if (field && path.length === depth && typeof field.value === typeof value) return { ...field, value } as Field;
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
