import { ModscryError } from "../../core/errors.ts";
import {
  describePath,
  type Field,
  type FieldPath,
  fieldAt,
  type Struct,
  structAt,
  type Tree,
} from "../../core/schema/tree.ts";
import { withValues } from "../../core/schema/tree-edit.ts";
import { didYouMean } from "../../core/words.ts";

/** `"ItemList[0].InventoryRes"`, or the same as steps. */
export type FieldPlace = string | FieldPath;

/** Corrects a tree whose list has just gained (1) or lost (-1) the item at a path. */
type AfterShift = (tree: Tree, path: FieldPath, by: 1 | -1) => Tree;

/** Collects changes to a record. Indices into a list follow its items; struct ids stay as they are. */
export class RecordEditor {
  /** What changed, a line each. */
  readonly details: string[] = [];
  #tree: Tree;

  readonly #afterShift: AfterShift;
  readonly #longestName: number;

  constructor(tree: Tree, afterShift: AfterShift = (shifted) => shifted, longestName = Number.POSITIVE_INFINITY) {
    this.#longestName = longestName;
    this.#afterShift = afterShift;
    this.#tree = tree;
  }

  /** With the changes so far. */
  get tree(): Tree {
    return this.#tree;
  }

  /** Undefined where there is no such field. */
  get(place: FieldPlace): Field["value"] | undefined {
    const path = pathOf(place);
    return typeof path.at(-1) === "number" ? structAt(this.#tree.root, path) : fieldAt(this.#tree.root, path)?.value;
  }

  /** A field keeps its type. Text given for a localized string replaces its English one. */
  set(place: FieldPlace, value: Field["value"]): void {
    const path = pathOf(place);
    const field = this.#field(path);
    const isText = field.type === "cexolocstring" && typeof value === "string";
    const others = isText ? field.value.strings.filter(({ id }) => id !== 0) : [];
    const given = isText ? { ...field.value, strings: [{ id: 0, text: value }, ...others] } : value;
    if (shapeOf(given) !== shapeOf(field.value))
      throw new ModscryError("usage", `This field is a ${field.type}, and takes ${shapeOf(field.value)}.`, {
        path: describePath(path),
      });
    this.#requireShortNames({ ...field, value: given } as Field, path);
    this.#put(path, given);
    this.details.push(`${describePath(path)}: ${shown(field.value)} → ${shown(given)}`);
  }

  /** Adds a field to the struct at a place, which is `""` for the top. */
  addField(place: FieldPlace, field: Field): void {
    const path = pathOf(place);
    const [{ fields }, full] = [this.#struct(path), describePath([...path, field.label])];
    if (fields.some(({ label }) => label === field.label))
      throw new ModscryError("usage", "This field is there already.", { path: full, remedy: "Use set." });
    this.#requireShortNames(field, [...path, field.label]);
    this.#putFields(path, [...fields, field]);
    this.details.push(`new field ${full}: ${shown(field.value)}`);
  }

  /** Adds an item to a list, at its end unless a position is given. */
  addItem(place: FieldPlace, item: Struct, position?: number): void {
    const path = pathOf(place);
    const items = this.#items(path);
    const at = position ?? items.length;
    if (at !== items.length) this.#struct([...path, at]);
    for (const field of item.fields) this.#requireShortNames(field, [...path, at, field.label]);
    this.#put(path, items.toSpliced(at, 0, item));
    this.#tree = this.#afterShift(this.#tree, [...path, at], 1);
    this.details.push(`new item ${describePath([...path, at])}`);
  }

  /** Removes a field, or an item of a list. */
  remove(place: FieldPlace): void {
    const path = pathOf(place);
    const [owner, last] = [path.slice(0, -1), path.at(-1)];
    if (typeof last === "number") {
      this.#struct(path);
      this.#put(owner, this.#items(owner).toSpliced(last, 1));
      this.#tree = this.#afterShift(this.#tree, path, -1);
    } else {
      const field = this.#field(path);
      this.#putFields(
        owner,
        this.#struct(owner).fields.filter((each) => each !== field),
      );
    }
    this.details.push(`${describePath(path)} removed`);
  }

  #requireShortNames({ type, value }: Field, path: FieldPath): void {
    if (type === "resref" && value.length > this.#longestName)
      throw new ModscryError("usage", `"${value}" is too long: a name has at most ${this.#longestName} characters.`, {
        path: describePath(path),
        remedy: "Shorten it.",
      });
    const inside = ({ fields }: Struct, place: FieldPath): void => {
      for (const field of fields) this.#requireShortNames(field, [...place, field.label]);
    };
    if (type === "struct") inside(value, path);
    if (type === "list") for (const [at, item] of value.entries()) inside(item, [...path, at]);
  }

  #put(path: FieldPath, value: Field["value"]): void {
    this.#tree = withValues(this.#tree, [{ path, value }]);
  }

  #putFields(path: FieldPath, fields: readonly Field[]): void {
    const [struct, owner, last] = [{ ...this.#struct(path), fields }, path.slice(0, -1), path.at(-1)];
    if (last === undefined) this.#tree = { ...this.#tree, root: struct };
    else if (typeof last === "number") this.#put(owner, this.#items(owner).with(last, struct));
    else this.#put(path, struct);
  }

  #field(path: FieldPath): Field {
    const field = fieldAt(this.#tree.root, path);
    if (field) return field;
    const labels = structAt(this.#tree.root, path.slice(0, -1))?.fields.map(({ label }) => label) ?? [];
    const remedy = didYouMean(String(path.at(-1)), labels);
    throw new ModscryError("not-found", "There is no such field.", { path: describePath(path), remedy });
  }

  #items(path: FieldPath): readonly Struct[] {
    const field = this.#field(path);
    if (field.type === "list") return field.value;
    throw new ModscryError("usage", `This field is a ${field.type}, and no list.`, { path: describePath(path) });
  }

  #struct(path: FieldPath): Struct {
    const struct = structAt(this.#tree.root, path);
    if (struct) return struct;
    throw new ModscryError("not-found", "There is no such struct or list item.", { path: describePath(path) });
  }
}

/** The reverse of `describePath`. */
export function pathOf(place: FieldPlace): FieldPath {
  if (typeof place !== "string") return place;
  return [...place.matchAll(/\[(\d+)\]|[^.[]+/g)].map(([label, index]) => (index ? Number(index) : label));
}

function shapeOf(value: Field["value"]): string {
  if (typeof value !== "object") return `a ${typeof value}`;
  if (value instanceof Uint8Array) return "bytes";
  return "strref" in value ? "a string or { strref, strings }" : "fields" in value ? "a struct" : "an array of structs";
}

function shown(value: Field["value"]): string {
  if (typeof value !== "object") return typeof value === "string" ? `"${value}"` : String(value);
  if (!("strref" in value)) return "length" in value ? `(${value.length})` : "(struct)";
  return value.strings[0] ? `"${value.strings[0].text}"` : `strref ${value.strref | 0}`;
}
