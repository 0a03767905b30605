// What the fields of a record, or the columns of a table, mean.
import type { Game } from "../engine.ts";
import { cached } from "../maps.ts";
import { type Link, type LinkPlace, newLink, type Target } from "../references/reference.ts";
import type { Table } from "../tables/table.ts";
import type { Parser } from "../workspace.ts";

/** What a schema may ask of the other files. What it asked is noted, so that a change to them is followed. */
export interface SchemaContext {
  readonly game: Game;
  /** Of the resource that is being read, with its extension. */
  readonly name?: string | undefined;
  /** Undefined where there is no such table, or it cannot be read. */
  table(name: string): Table | undefined;
  /** Another resource as values, likewise. */
  parse<Value>(name: string, parser: Parser<Value>): Value | undefined;
}

/** The other fields of a struct, or the other cells of a row. */
export interface Siblings {
  value(label: string): string | number | undefined;
  /** Those of the struct that holds this one. */
  readonly parent?: Siblings | undefined;
}

/** How a field's value names something. */
export interface Pointer extends Pick<Target, "kind" | "scope">, Pick<Link, "role" | "loss"> {
  /** The values that name nothing, text in lower case. An empty name and a negative number never do. */
  readonly none?: readonly (string | number)[];
  /** The keys that the engine makes of the value, where it does not take it as it is. */
  derive?(value: string): readonly string[];
  /** Further keys that the engine tries and does without, as a portrait's other sizes. */
  deriveOptional?(value: string): readonly string[];
  readonly isDoubtful?: boolean;
}

export interface FieldSchema {
  readonly points?: Pointer;
  /** The fields of a struct, or of each item of a list. */
  readonly fields?: Schema;
  /** For a field whose meaning depends on others. */
  choose?(siblings: Siblings, context: SchemaContext): FieldSchema | undefined;
  /** The links in a field that holds a script. Their ranges count from the start of its text. */
  linksIn?(text: string, context: SchemaContext): readonly Link[];
  /** For a switch that tools leave out where it is 0: its type. */
  readonly absentAs?: "byte";
  /** The value is a position in the record's own top-level list of this label. */
  readonly indexInto?: string;
  /** For a list: the labels whose values tell its items apart. Without them, an item is known by its position. `__struct_id` is the item's id. */
  readonly identity?: readonly string[];
  /** For a list whose order means nothing to the game. */
  readonly isUnordered?: boolean;
  /** For a list in which no two items share an identity. */
  readonly isSet?: boolean;
  /** For a list whose items' fields make sense only together, as a tile's do. */
  readonly isWhole?: boolean;
  /** For a number that tools keep up, so that two changes to it add. */
  readonly isCounter?: boolean;
  /** Names for the numbers that it can hold; with `isFlags`, for its bits, each by its value. */
  names?(context: SchemaContext): ReadonlyMap<number, string> | undefined;
  readonly isFlags?: boolean;
}

/** By label. A field that is not listed points at nothing. */
export type Schema = Readonly<Record<string, FieldSchema>>;

type PointerOptions = Omit<Pointer, "kind" | "scope">;

/** A name of one of these types: `resource("dlg")`, `resource("tga/dds")`. */
export function resource(types: string, options: PointerOptions = {}): FieldSchema {
  return { points: { kind: "resource", scope: types, ...options } };
}

export function row(table: string, options: PointerOptions = {}): FieldSchema {
  return { points: { kind: "row", scope: table, ...options } };
}

/** The tag of an object of this kind, or of any. */
export function tag(kind = "", options: PointerOptions = {}): FieldSchema {
  return { points: { kind: "tag", scope: kind, ...options } };
}

/** A localized string is one without being listed. */
export const strref: FieldSchema = { points: { kind: "strref", scope: "", none: [0xffffffff] } };

export function list(
  fields: Schema,
  options: Pick<FieldSchema, "identity" | "isUnordered" | "isSet" | "isWhole"> = {},
): FieldSchema {
  return { fields, ...options };
}

/** A meaning for each value of another field: `by("LinkedToFlags", { 1: tag("door"), 2: tag("waypoint") })`. */
export function by(label: string, cases: Readonly<Record<string | number, FieldSchema>>): FieldSchema {
  return { choose: (siblings) => ownEntry(cases, String(siblings.value(label) ?? 0)) };
}

/** What a field means in this very struct or row. */
export function meaningOf(
  field: FieldSchema | undefined,
  siblings: Siblings,
  context: SchemaContext,
): FieldSchema | undefined {
  return field?.choose ? meaningOf(field.choose(siblings, context), siblings, context) : field;
}

/** A label comes from a user's file, and may be `constructor`. */
export function ownEntry<Value>(entries: Readonly<Record<string, Value>>, label: string): Value | undefined {
  return Object.hasOwn(entries, label) ? entries[label] : undefined;
}

const byLabel = new WeakMap<Schema, ReadonlyMap<string, FieldSchema>>();

/** For a walk, which asks about every field. */
export function entriesOf(schema: Schema): ReadonlyMap<string, FieldSchema> {
  return cached(byLabel, schema, () => new Map(Object.entries(schema)));
}

/** The links that one stored value makes. They are added to `links`. */
export function linksOf(pointer: Pointer, value: string | number, place: LinkPlace, links: Link[] = []): Link[] {
  if (namesNothing(pointer, value)) return links;
  const { kind, loss, derive, deriveOptional } = pointer;
  const key = typeof value === "number" ? String(value) : kind === "resource" ? value.toLowerCase() : value;
  if (!derive) links.push(linkTo(pointer, key, loss, false, place));
  else for (const each of derive(key)) links.push(linkTo(pointer, each, loss, each !== key, place));
  if (deriveOptional)
    for (const each of deriveOptional(key)) links.push(linkTo(pointer, each, null, each !== key, place));
  return links;
}

function linkTo(pointer: Pointer, key: string, loss: Link["loss"], isDerived: boolean, place: LinkPlace): Link {
  const { kind, scope, role, isDoubtful } = pointer;
  return newLink({ kind, scope, key }, { certain: !isDoubtful, role, loss, isDerived }, place);
}

export function namesNothing({ none }: Pointer, value: string | number): boolean {
  if (typeof value === "number") return value < 0 || (none?.includes(value) ?? false);
  return value === "" || (none?.includes(value.toLowerCase()) ?? false);
}
