// Writes GFF as JSON, byte for byte as `nwn_gff -p` does. JSON.stringify cannot: keys sort as text, and floats differ.
// It writes bytes, since joining strings and then encoding them takes twice as long.
import { toBase64 } from "@exodus/bytes/base64.js";
import { GrowingBytes } from "../../../core/growing-bytes.ts";
import type { Field, FieldType, LocalizedString, Struct } from "../../../core/schema/tree.ts";
import { NO_STRREF } from "../../../core/talk-file.ts";
import { decodeText } from "../../../core/text.ts";
import { type Gff, ROOT_ID } from "./gff.ts";
import { AS_TEXT, type JsonSpelling, quoted } from "./json-spelling.ts";
import { jsonBytes } from "./json-text.ts";

/** A label that repeats in one struct is written once, with the value that the game reads. */
export function jsonGffBytes({ type, root }: Gff, spelling: JsonSpelling): Uint8Array {
  return written(spelling, (writer) => {
    writer.struct(root, 0, type);
    writer.put("\n");
  });
}

/** The same as text, for people to read. */
export function writeJsonGff(gff: Gff): string {
  return decodeText(jsonGffBytes(gff, AS_TEXT), "utf-8");
}

/** What a writer is given, such as one field. */
export function written(spelling: JsonSpelling, write: (writer: JsonWriter) => void): Uint8Array {
  if (out.bytes.length > MOST_ROOM_KEPT) out = new GrowingBytes();
  if (shapes.size > MOST_SHAPES) shapes.clear();
  out.length = 0;
  write(new JsonWriter(spelling));
  return out.bytes.slice(0, out.length);
}

/** What `nwn_gff` sorts keys by. The label itself breaks ties, so that repeats end up side by side. */
export function keyOrder(label: string): string {
  return `${label.replace(/[A-Z]+/g, (run) => run.toLowerCase())}\0${label}`;
}

/** All that structs with the same labels and types have in common at one depth: everything but their values. */
interface Shape {
  readonly fields: readonly Pick<Field, "label" | "type">[];
  readonly members: readonly {
    readonly lead: Uint8Array;
    readonly from: number | "id" | "type";
    readonly isWhole: boolean;
  }[];
  readonly end: Uint8Array;
}

// Both are kept from file to file, since a module's files are much alike.
let out = new GrowingBytes();
const shapes = new Map<number, Shape[]>();
const MOST_ROOM_KEPT = 16 * 2 ** 20;
const MOST_SHAPES = 2_000;
const MOST_ALIKE = 32;

const newLine = (depth: number): string => `\n${"  ".repeat(depth)}`;

function typeLines(type: FieldType, depth: number): string {
  return `${newLine(depth)}"type": "${type}",${newLine(depth)}"${type === "void" ? "value64" : "value"}": `;
}

function shapeOf(fields: readonly Field[], depth: number, hasId: boolean, hasType: boolean): Shape {
  const key = (fields.length * 1024 + depth) * 4 + Number(hasId) * 2 + Number(hasType);
  const alike = shapes.get(key) ?? [];
  for (const shape of alike) if (hasShape(fields, shape)) return shape;
  const shape = newShape(fields, depth, hasId, hasType);
  shapes.set(key, [shape, ...alike.slice(0, MOST_ALIKE)]);
  return shape;
}

function hasShape(fields: readonly Field[], shape: Shape): boolean {
  for (let at = 0; at < fields.length; at++)
    if (fields[at]?.label !== shape.fields[at]?.label || fields[at]?.type !== shape.fields[at]?.type) return false;
  return true;
}

function newShape(fields: readonly Field[], depth: number, hasId: boolean, hasType: boolean): Shape {
  const keys = [
    ...(hasType ? [{ label: "__data_type", from: "type" as const, type: undefined }] : []),
    ...(hasId ? [{ label: "__struct_id", from: "id" as const, type: undefined }] : []),
    ...fields.map(({ label, type }, from) => ({ label, from, type })),
  ]
    .map((key) => ({ ...key, order: keyOrder(key.label) }))
    .sort((a, b) => (a.order < b.order ? -1 : Number(a.order > b.order)))
    .filter(({ label }, at, all) => label !== all[at - 1]?.label);
  let closing = "";
  const members = keys.map(({ label, from, type }, at) => {
    // These two can have a key before their type.
    const isWhole = type === undefined || type === "struct" || type === "cexolocstring";
    const opening = isWhole ? "" : `{${typeLines(type, depth + 2)}`;
    const lead = jsonBytes(`${closing}${at === 0 ? "{" : ","}${newLine(depth + 1)}${quoted(label)}: ${opening}`);
    closing = isWhole ? "" : `${newLine(depth + 1)}}`;
    return { lead, from, isWhole };
  });
  const end = jsonBytes(keys.length === 0 ? "{}" : `${closing}${newLine(depth)}}`);
  return { fields: fields.map(({ label, type }) => ({ label, type })), members, end };
}

export class JsonWriter {
  readonly #spelling: JsonSpelling;

  constructor(spelling: JsonSpelling) {
    this.#spelling = spelling;
  }

  put(text: string): void {
    if (!out.appendAscii(text)) out.append(jsonBytes(text));
  }

  struct({ id, fields }: Struct, depth = 0, fileType?: string): void {
    const { members, end } = shapeOf(fields, depth, id !== ROOT_ID, fileType !== undefined);
    for (const { lead, from, isWhole } of members) {
      out.append(lead);
      if (typeof from !== "number") this.put(from === "id" ? String(id | 0) : quoted(fileType ?? ""));
      else if (isWhole) this.field(fields[from] as Field, depth + 1);
      else this.value(fields[from] as Field, depth + 2);
    }
    out.append(end);
  }

  /** The object that holds a field's type and value. */
  field(field: Field, depth = 0): void {
    const { type, value } = field;
    this.put("{");
    if (type === "struct") this.put(`${newLine(depth + 1)}"__struct_id": ${value.id | 0},`);
    if (type === "cexolocstring" && this.#spelling.strrefBesideType && value.strref !== NO_STRREF)
      this.put(`${newLine(depth + 1)}"id": ${value.strref},`);
    this.put(typeLines(type, depth + 1));
    this.value(field, depth + 1);
    this.put(`${newLine(depth)}}`);
  }

  value({ type, value }: Field, depth = 0): void {
    if (type === "float" || type === "double") this.put(this.#spelling.float(value, type));
    else if (typeof value === "string")
      this.put(type === "resref" ? this.#spelling.resref(value) : this.#spelling.text(value));
    else if (typeof value !== "object") this.put(String(value));
    else if (type === "list") this.#list(value, depth);
    else if (type === "cexolocstring") this.#localized(value, depth);
    else if (type === "struct") this.struct(value, depth);
    else this.put(`"${toBase64(value)}"`);
  }

  #list(items: readonly Struct[], depth: number): void {
    for (let at = 0; at < items.length; at++) {
      this.put(at === 0 ? "[" : ",");
      this.put(newLine(depth + 1));
      this.struct(items[at] as Struct, depth + 1);
    }
    this.put(items.length === 0 ? "[]" : `${newLine(depth)}]`);
  }

  #localized({ strref, strings }: LocalizedString, depth: number): void {
    const sorted =
      strings.length > 1 ? strings.toSorted((a, b) => (`${a.id}` < `${b.id}` ? -1 : Number(a.id !== b.id))) : strings;
    let opening = "{";
    const member = (key: number | string, value: string): void => {
      this.put(`${opening}${newLine(depth + 1)}"${key}": `);
      this.put(value);
      opening = ",";
    };
    sorted.forEach(({ id, text }, at) => {
      if (id !== sorted[at - 1]?.id) member(id, this.#spelling.text(text));
    });
    if (strref !== NO_STRREF && !this.#spelling.strrefBesideType) member("id", String(strref));
    this.put(opening === "{" ? "{}" : `${newLine(depth)}}`);
  }
}
