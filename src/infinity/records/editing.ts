// What editing a record's lists needs besides its writer.
import { ModscryError } from "../../core/errors.ts";
import { withIndices } from "../../core/schema/diff-indices.ts";
import { StructPlace } from "../../core/schema/record-format.ts";
import type { Schema, SchemaContext } from "../../core/schema/schema.ts";
import {
  describePath,
  type Field,
  type FieldPath,
  listIn,
  type Struct,
  structAt,
  type Tree,
} from "../../core/schema/tree.ts";

/** Numbers, names, and further such values for the fields and lists inside. */
export interface RecordValues {
  readonly [label: string]: number | string | RecordValues | readonly RecordValues[];
}

/**
 * An ability, effect, item or other part of an Infinity Engine record, to add to one of its lists. A field that is
 * left out is empty; an effect is certain, and an actor is there at all hours.
 *
 * @example
 * editRecord(workspace, "cutlass.itm", (item) => item.addItem("effects", recordItem({ opcode: 44, parameter1: 1 })));
 */
export function recordItem(values: RecordValues): Struct {
  const fields = Object.entries(values).map(([label, value]): Field => {
    if (typeof value === "number") return { label, type: "int", value };
    if (typeof value === "string") return { label, type: "cexostring", value };
    return Array.isArray(value)
      ? { label, type: "list", value: value.map(recordItem) }
      : { label, type: "struct", value: recordItem(value as RecordValues) };
  });
  return { id: 0, fields };
}

/** The lists whose indices have -1 for none. */
const CAN_BE_EMPTIED = ["items", "stateTriggers"];

/**
 * A tree, from which the item at `path` has just been removed (`by` -1) or into which it has been put (`by` 1), with
 * every index into that list pointing where it did. A slot whose item is removed becomes empty.
 */
export function withIndicesKept(tree: Tree, path: FieldPath, by: 1 | -1, schema: Schema, context: SchemaContext): Tree {
  const [owner, list, at] = [path.slice(0, -2), String(path.at(-2)), Number(path.at(-1))];
  const { length } = listIn(structAt(tree.root, owner) ?? tree.root, list);
  const refuse = (problem: string, remedy: string) =>
    new ModscryError("refused", problem, { path: describePath(path), remedy });
  if (list === "states" && at < (by > 0 ? length - 1 : length))
    throw refuse(
      "Other dialogues and installers know the later states by their numbers.",
      "Add and remove states only at the end.",
    );
  const root = withIndices(new StructPlace(tree.root), schema, context, (index, into, place) => {
    const isInside = (start: FieldPath): boolean => start.every((step, depth) => place.path[depth] === step);
    if (into !== list || !isInside(owner) || index < at || (by > 0 && (isInside(path) || at === length - 1)))
      return index;
    if (by > 0 || index > at) return index + by;
    if (CAN_BE_EMPTIED.includes(list)) return -1;
    throw refuse(`${describePath(place.path)} still leads to it.`, "Remove or redirect that first.");
  });
  return { ...tree, root };
}
