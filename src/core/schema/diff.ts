// Compares two records of any format, field by field.
import { outOfOrder, unpaired } from "../merging/align.ts";
import { counted } from "../words.ts";
import { asNodeList, type KeyedCopy, keyedCopies, NODE_KEY } from "./diff-indices.ts";
import { FIRST_KEY, matchItems, nameOfItem, STRUCT_ID, withRenumbered } from "./diff-items.ts";
import { fieldsByLabel, fieldText, isEmptyText, isNoise, sameField } from "./diff-values.ts";
import { StructPlace, walkFields } from "./record-format.ts";
import { type FieldSchema, meaningOf, ownEntry, type Schema, type SchemaContext } from "./schema.ts";
import { describePath, type Field, type FieldPath, fieldIn, type Struct, type Tree } from "./tree.ts";

export interface FieldChange {
  /** `Placeable List[0].HP`. A list position is the new one, except for an item that was removed. */
  readonly path: string;
  /** The tag, blueprint or kind of the innermost list item that has one. */
  readonly owner: string | null;
  /** As text, which keeps 64-bit numbers exact. Null where that side lacks the field. */
  readonly before: string | null;
  readonly after: string | null;
  /** What an added or removed item or list holds: each field that is not empty or 0. */
  readonly contents?: readonly { readonly path: string; readonly value: string }[];
}

export interface PlacedChange extends FieldChange {
  /** Where it is in the later record and in the earlier; null where that one lacks it. */
  readonly steps: FieldPath | null;
  readonly oldSteps: FieldPath | null;
}

export interface TreeDiff {
  readonly fields: readonly PlacedChange[];
  /** How many floats differ by noise alone, and are not listed. */
  readonly noise: number;
}

/**
 * Field order is no difference, and of a repeated label the first counts. Unless `exact`, neither are float noise, the
 * order of a list in which it means nothing, and renumbered indices.
 */
export function diffTrees(
  before: Tree,
  after: Tree,
  schema: Schema,
  context: SchemaContext,
  { exact = false }: { readonly exact?: boolean | undefined } = {},
): TreeDiff {
  const { lists, copies } = keyedCopies([before.root, after.root], exact ? {} : schema, context);
  const [earlier, later] = copies as [KeyedCopy, KeyedCopy];
  const walk = new Comparison(context, exact, lists, [earlier, later]);
  walk.note(["__data_type"], ["__data_type"], null, before.type, after.type);
  walk.structs(new StructPlace(earlier.root), new StructPlace(later.root), schema, null);
  return { fields: walk.changes, noise: walk.noise };
}

/** A field with its meaning and its struct, in the earlier copy (0) or the later (1). */
interface Seen {
  readonly field: Field;
  readonly meaning: FieldSchema | undefined;
  readonly place: StructPlace;
  readonly copy: 0 | 1;
}

const pathOf = ({ place, field }: Seen): FieldPath => [...place.path, field.label];

class Comparison {
  readonly changes: PlacedChange[] = [];
  noise = 0;
  readonly #context: SchemaContext;
  readonly #exact: boolean;
  readonly #nodeLists: ReadonlySet<string>;
  readonly #copies: readonly [KeyedCopy, KeyedCopy];

  constructor(context: SchemaContext, exact: boolean, lists: ReadonlySet<string>, copies: [KeyedCopy, KeyedCopy]) {
    [this.#context, this.#exact, this.#nodeLists, this.#copies] = [context, exact, lists, copies];
  }

  note(
    oldSteps: FieldPath | null,
    steps: FieldPath | null,
    owner: string | null,
    before: string | null,
    after: string | null,
    contents: FieldChange["contents"] = [],
  ): void {
    if (before === after) return;
    const path = describePath(steps ?? oldSteps ?? []);
    this.changes.push({ path, owner, before, after, ...(contents.length > 0 && { contents }), steps, oldSteps });
  }

  structs(before: StructPlace, after: StructPlace, schema: Schema | undefined, owner: string | null): void {
    const [oldId, id] = [before.struct.id, after.struct.id];
    // The ids of list items often just count along the list.
    if (oldId !== before.path.at(-1) || id !== after.path.at(-1))
      this.note([...before.path, STRUCT_ID], [...after.path, STRUCT_ID], owner, String(oldId | 0), String(id | 0));
    const [earlier, later] = [fieldsByLabel(before.struct), fieldsByLabel(after.struct)];
    for (const label of [...new Set([...earlier.keys(), ...later.keys()])].sort()) {
      const [old, field] = [earlier.get(label), later.get(label)];
      if (old && old.type === field?.type && Object.is(old.value, field.value)) continue;
      const seen = (field: Field | undefined, place: StructPlace, copy: 0 | 1): Seen | undefined =>
        field && { field, meaning: meaningOf(schema && ownEntry(schema, label), place, this.#context), place, copy };
      this.#fields(seen(old, before, 0), seen(field, after, 1), owner);
    }
  }

  #fields(was: Seen | undefined, is: Seen | undefined, owner: string | null): void {
    if (!was || !is) {
      const only = (was ?? is) as Seen;
      const contents = this.#contents(
        new StructPlace({ id: 0, fields: [only.field] }),
        { [only.field.label]: only.meaning ?? {} },
        only.copy,
      );
      const [before, after] = [was, is].map((each) => (each ? this.#text(each) : null));
      const isNested = only.field.type === "list" || only.field.type === "struct";
      this.note(
        was ? pathOf(was) : null,
        is ? pathOf(is) : null,
        owner,
        before ?? null,
        after ?? null,
        isNested ? contents : [],
      );
      return;
    }
    const [before, after] = [was.field, is.field];
    const change = (lead: (field: Field) => string): void =>
      this.note(pathOf(was), pathOf(is), owner, lead(before) + this.#text(was), lead(after) + this.#text(is));
    if (before.type !== after.type) change(({ type }) => `${type} `);
    else if (before.type === "struct" && after.type === "struct") {
      const inner = (seen: Seen, struct: Struct) => new StructPlace(struct, seen.place, pathOf(seen));
      this.structs(inner(was, before.value), inner(is, after.value), is.meaning?.fields, owner);
    } else if (before.type === "list" && after.type === "list") this.#lists(was, is, before.value, after.value, owner);
    else if (isNoise(before, after) && !this.#exact) this.noise++;
    else if (isNoise(before, after) || !sameField(before, after)) change(() => "");
  }

  #lists(was: Seen, is: Seen, before: readonly Struct[], after: readonly Struct[], owner: string | null): void {
    const isNodes = is.place.path.length === 0 && this.#nodeLists.has(is.field.label);
    const meaning: FieldSchema | undefined = isNodes ? asNodeList(is.meaning) : is.meaning;
    const pairs = withRenumbered(matchItems(before, after, meaning), before, after);
    const moved = new Set(meaning?.isUnordered && !this.#exact ? [] : outOfOrder(pairs));
    const item = (seen: Seen, struct: Struct, at: number) => new StructPlace(struct, seen.place, [...pathOf(seen), at]);
    const whole = (seen: Seen, place: StructPlace): void => {
      const contents = this.#contents(place, seen.meaning?.fields, seen.copy);
      const own = place.struct.fields.filter(({ label }) => label !== NODE_KEY);
      const isShort = own.length <= 4 && contents.length <= 4;
      const text = `{${isShort ? contents.map(({ path, value }) => `${path}: ${value}`).join(", ") : counted(own.length, "field")}}`;
      const name = this.#name(place, seen) ?? owner;
      if (seen.copy === 0) this.note(place.path, null, name, text, null, contents);
      else this.note(null, place.path, name, null, text, contents);
    };
    for (const at of unpaired(pairs, before.length)) whole(was, item(was, before[at] as Struct, at));
    for (const [at, struct] of after.entries()) {
      const [from, place] = [pairs[at] ?? -1, item(is, struct, at)];
      const old = before[from] && item(was, before[from], from);
      if (!old) whole(is, place);
      else {
        const name = this.#name(place, is) ?? owner;
        if (moved.has(at)) this.note(old.path, place.path, name, `position ${from}`, `position ${at}`);
        this.structs(old, place, is.meaning?.fields, name);
      }
    }
  }

  /** An item's tag or blueprint, or else the name of the number that identifies it, such as an effect's opcode. */
  #name(place: StructPlace, { meaning }: Seen): string | undefined {
    const names = (meaning?.identity ?? []).map((label) => {
      const value = fieldIn(place.struct, label)?.value;
      const own = meaningOf(meaning?.fields && ownEntry(meaning.fields, label), place, this.#context);
      return typeof value === "string" ? value : typeof value === "number" && own?.names?.(this.#context)?.get(value);
    });
    return nameOfItem(place.struct) ?? (names.find(Boolean) || undefined);
  }

  #contents(place: StructPlace, schema: Schema | undefined, copy: 0 | 1): NonNullable<FieldChange["contents"]> {
    const contents: { path: string; value: string }[] = [];
    walkFields(place, schema, this.#context, (field, meaning, inner) => {
      if (field.type === "list" || field.type === "struct" || field.label === NODE_KEY) return;
      const value = this.#text({ field, meaning, place: inner, copy });
      const isEmpty = isEmptyText(value) && (place.struct.fields.length > 2 || typeof field.value !== "number");
      if (!isEmpty) contents.push({ path: describePath([...inner.path.slice(place.path.length), field.label]), value });
    });
    return contents;
  }

  #text({ field, meaning, copy }: Seen): string {
    const { value } = field;
    if (typeof value !== "number") return fieldText(field);
    const node = meaning?.indexInto && value >= FIRST_KEY ? this.#copies[copy].nodes.get(value) : undefined;
    if (node)
      return `${node.list}[${node.at}]${this.#copies[copy ? 0 : 1].nodes.has(value) ? "" : copy ? " (new)" : " (gone)"}`;
    const names = meaning?.names?.(this.#context);
    const name = meaning?.isFlags
      ? [...(names ?? [])].flatMap(([bit, name]) => (value & bit ? name : [])).join(", ")
      : names?.get(value);
    return name ? `${value} (${name})` : fieldText(field);
  }
}
