import { groupBy } from "../maps.ts";
import { type Link, newLink } from "../references/reference.ts";
import { type Format, type LinkEdit, type RecordFormat, spelledAs } from "./format.ts";
import {
  entriesOf,
  type FieldSchema,
  linksOf,
  meaningOf,
  namesNothing,
  ownEntry,
  type Schema,
  type SchemaContext,
  type Siblings,
  strref,
} from "./schema.ts";
import { withKeys } from "./text-format.ts";
import { describePath, type Field, type FieldPath, fieldAt, fieldIn, pathTo, type Struct, type Tree } from "./tree.ts";
import { type ValueEdit, withValues } from "./tree-edit.ts";

/** A format whose links all come from its schema. */
export function recordFormat(extensions: readonly string[], record: RecordFormat): Format {
  return {
    extensions,
    record,
    links(context) {
      const tree = context.own(record.parse);
      return linksInTree(tree, record.schemaOf(tree), context);
    },
    requireReadable: (context) => void context.own(record.parse),
    rewrite: (bytes, edits, encoding, tree = record.parse(bytes, encoding)) =>
      record.write(bytes, tree, withValues(tree, valueEdits(tree, edits)), encoding),
  };
}

/** The struct that a walk is in. */
export class StructPlace implements Siblings {
  readonly struct: Struct;
  readonly parent: StructPlace | undefined;
  /** From the root to this struct. */
  readonly path: FieldPath;

  constructor(struct: Struct, parent?: StructPlace, path: FieldPath = []) {
    this.struct = struct;
    this.parent = parent;
    this.path = path;
  }

  value(label: string): string | number | undefined {
    const value = fieldIn(this.struct, label)?.value;
    return typeof value === "string" || typeof value === "number" ? value : undefined;
  }
}

/** Visits every field at any depth, in file order, with what it means there. False skips what a field holds. */
export function walkFields(
  place: StructPlace,
  schema: Schema | undefined,
  context: SchemaContext,
  visit: (field: Field, meaning: FieldSchema | undefined, place: StructPlace) => unknown,
): void {
  const entries = schema && entriesOf(schema);
  for (const field of place.struct.fields) {
    const { label, type, value } = field;
    const entry = entries?.get(label);
    const meaning = entry && meaningOf(entry, place, context);
    if (visit(field, meaning, place) === false) continue;
    if (type === "struct")
      walkFields(new StructPlace(value, place, [...place.path, label]), meaning?.fields, context, visit);
    else if (type === "list")
      for (let at = 0; at < value.length; at++) {
        const item = new StructPlace(value[at] as Struct, place, [...place.path, label, at]);
        walkFields(item, meaning?.fields, context, visit);
      }
  }
}

export function linksInTree({ root }: Tree, schema: Schema, context: SchemaContext): Link[] {
  const walk = { links: [], context, ownerOf: owners(schema) };
  addLinks(new StructPlace(root), entriesOf(schema), walk);
  return walk.links;
}

interface LinkWalk {
  readonly links: Link[];
  readonly context: SchemaContext;
  ownerOf(place: StructPlace): string | undefined;
}

/** Not through `walkFields`, since a scan meets millions of fields that mean nothing. */
function addLinks(place: StructPlace, entries: ReadonlyMap<string, FieldSchema>, walk: LinkWalk): void {
  const { fields } = place.struct;
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at] as Field;
    const entry = field.value === "" ? undefined : entries.get(field.label);
    if (field.type === "cexolocstring") addLinksOfValue(field.label, field.value.strref, strref, place, walk);
    else if (entry) addLinksOfField(field, meaningOf(entry, place, walk.context), place, walk);
  }
}

function addLinksOfField(field: Field, meaning: FieldSchema | undefined, place: StructPlace, walk: LinkWalk): void {
  const { label, type, value } = field;
  if (!meaning) return;
  if (typeof value === "string" || typeof value === "number") {
    addLinksOfValue(label, value, meaning, place, walk);
    return;
  }
  const entries = meaning.fields && entriesOf(meaning.fields);
  if (!entries?.size) return;
  if (type === "struct") addLinks(new StructPlace(value, place, pathTo(place.path, label)), entries, walk);
  else if (type === "list")
    for (let at = 0; at < value.length; at++)
      addLinks(new StructPlace(value[at] as Struct, place, pathTo(place.path, label, at)), entries, walk);
}

function addLinksOfValue(
  label: string,
  value: string | number,
  { points, linksIn }: FieldSchema,
  place: StructPlace,
  { links, context, ownerOf }: LinkWalk,
): void {
  const isText = linksIn !== undefined && typeof value === "string";
  if (!isText && (!points || namesNothing(points, value))) return;
  const path = pathTo(place.path, label);
  const owner = ownerOf(place);
  if (points) linksOf(points, value, { path, owner }, links);
  if (isText)
    for (const link of linksIn(value, context))
      links.push(newLink(link.to, link, { path, range: link.range, owner: link.owner ?? owner }));
}

/** What the item of a top-level list is called, such as a placed object's tag. */
function owners(schema: Schema): (place: StructPlace) => string | undefined {
  let [last, name]: [StructPlace | undefined, string | number | undefined] = [undefined, undefined];
  return (place) => {
    let item = place;
    while (item.parent?.parent) item = item.parent;
    if (item !== last) {
      const label = ownEntry(schema, String(item.path[0]))?.identity?.[0];
      [last, name] = [item, label === "Tag" || label === "name" ? item.value(label) : undefined];
    }
    return typeof name === "string" && name !== "" ? name : undefined;
  };
}

function valueEdits({ root }: Tree, edits: readonly LinkEdit[]): ValueEdit[] {
  return [...groupBy(edits, ({ link }) => describePath(link.path ?? [])).values()].map((alike) => {
    const [{ link, key }] = alike;
    const path = link.path ?? [];
    const field = fieldAt(root, path);
    if (field?.type === "cexolocstring") return { path, value: { ...field.value, strref: Number(key) } };
    if (typeof field?.value !== "string") return { path, value: Number(key) };
    return { path, value: link.range ? withKeys(field.value, alike) : spelledAs(field.value, alike[0]) };
  });
}
