// Writes GFF as JSON, byte for byte as `nwn_gff -p` does. JSON.stringify cannot: keys sort as text, and floats differ.
import { toBase64 } from "@exodus/bytes/base64.js";
import type { Field, FieldType, LocalizedString, Struct } from "../../../core/schema/tree.ts";
import { NO_STRREF } from "../../../core/talk-file.ts";
import { isSingleByte } from "../../../core/text.ts";
import { type Gff, ROOT_ID } from "./gff.ts";
import { withRawBytes } from "./json-text.ts";

/** Where files differ in how they write the same value. Strings come with their quotes. */
export interface JsonSpelling {
  text(value: string): string;
  resref(value: string): string;
  float(value: number, type: "float" | "double"): string;
  readonly strrefBesideType: boolean;
}

/** For people to read, rather than for nasher. */
const AS_TEXT: JsonSpelling = { text: quoted, resref: quoted, float: floatText, strrefBesideType: false };

/**
 * As `nwn_gff` reads it back. It converts no resref, and copies the bytes that the code page leaves undefined, which
 * colour tokens are full of. Written as UTF-8, each of those would become two. The result is for `jsonBytes`.
 */
export function spellingFor(encoding: string): JsonSpelling {
  const raw = (run: string): string => withRawBytes(run, encoding);
  const hasGaps = isSingleByte(encoding);
  return {
    ...AS_TEXT,
    text: (value) =>
      hasGaps && UNDEFINED_BYTE.test(value) ? quoted(value).replace(/[\x80-\x9f]+/g, raw) : quoted(value),
    resref: (value) => raw(quoted(value)),
  };
}

/** A key of an object, with the text that leads up to its value for each depth and type at which it was met. */
interface Key {
  readonly order: string;
  readonly quoted: string;
  readonly leads: Partial<Record<FieldType | "bare", string>>[];
}

/** A field, or a key whose value stands bare. */
interface Member {
  readonly key: Key;
  readonly value: Field | string;
}

/** Kept from file to file, since a module's files share their labels. */
const keys = new Map<string, Key>();
const MOST_KEYS = 10_000;
const NEEDS_ESCAPE = /[^ !#-[\]-\ud7ff]/;
const UNDEFINED_BYTE = /[\x80-\x9f]/;
const closers: string[] = [];

/** A label that repeats in one struct is written once, with the value that the game reads. */
export function writeJsonGff({ type, root }: Gff, spelling = AS_TEXT): string {
  if (keys.size > MOST_KEYS) keys.clear();
  return `${new JsonWriter(spelling).struct(root, 0, [{ key: keyOf("__data_type"), value: quoted(type) }])}\n`;
}

export class JsonWriter {
  readonly spelling: JsonSpelling;

  constructor(spelling: JsonSpelling) {
    this.spelling = spelling;
  }

  key(label: string): string {
    return keyOf(label).quoted;
  }

  struct({ id, fields }: Struct, depth = 0, members: Member[] = []): string {
    if (id !== ROOT_ID) members.push({ key: keyOf("__struct_id"), value: String(id | 0) });
    for (const field of fields) members.push({ key: keyOf(field.label), value: field });
    return this.#object(members, depth);
  }

  /** The object that holds a field's type and value. */
  field(field: Field, depth = 0): string {
    const first = this.#beforeType(field);
    return `{${first && `${newLine(depth + 1)}${first},`}${typeLines(field.type, depth + 1)}${this.value(field, depth + 1)}${closer(depth)}`;
  }

  value(field: Field, depth = 0): string {
    switch (field.type) {
      case "float":
      case "double":
        return this.spelling.float(field.value, field.type);
      case "cexostring":
        return this.spelling.text(field.value);
      case "resref":
        return this.spelling.resref(field.value);
      case "cexolocstring":
        return this.#localized(field.value, depth);
      case "void":
        return `"${toBase64(field.value)}"`;
      case "struct":
        return this.struct(field.value, depth);
      case "list":
        return this.#list(field.value, depth);
      default:
        return String(field.value);
    }
  }

  #beforeType({ type, value }: Field): string {
    if (type === "struct") return `"__struct_id": ${value.id | 0}`;
    const hasStrref = type === "cexolocstring" && this.spelling.strrefBesideType && value.strref !== NO_STRREF;
    return hasStrref ? `"id": ${value.strref}` : "";
  }

  #object(members: Member[], depth: number): string {
    if (members.length === 0) return "{}";
    if (members.length > 1) members.sort(inKeyOrder);
    let text = "{";
    let previous: Key | undefined;
    for (const { key, value } of members) {
      if (key === previous) continue;
      text += (previous ? "," : "") + this.#member(key, value, depth + 1);
      previous = key;
    }
    return text + closer(depth);
  }

  #member(key: Key, value: Field | string, depth: number): string {
    if (typeof value === "string") return lead(key, "bare", depth) + value;
    if (this.#beforeType(value)) return lead(key, "bare", depth) + this.field(value, depth);
    return lead(key, value.type, depth) + this.value(value, depth + 1) + closer(depth);
  }

  #list(items: readonly Struct[], depth: number): string {
    if (items.length === 0) return "[]";
    const inner = newLine(depth + 1);
    const between = `,${inner}`;
    // Added rather than joined, which would copy a struct's text again at each level above it.
    let text = "";
    for (const item of items) text += (text ? between : inner) + this.struct(item, depth + 1);
    return `[${text}${newLine(depth)}]`;
  }

  #localized({ strref, strings }: LocalizedString, depth: number): string {
    const members = strings.map(({ id, text }) => ({ key: keyOf(String(id)), value: this.spelling.text(text) }));
    if (strref !== NO_STRREF && !this.spelling.strrefBesideType)
      members.push({ key: keyOf("id"), value: String(strref) });
    return this.#object(members, depth);
  }
}

/** What `nwn_gff` sorts keys by. The label itself breaks ties, so that repeats end up side by side. */
export function keyOrder(label: string): string {
  return keyOf(label).order;
}

function keyOf(label: string): Key {
  let key = keys.get(label);
  if (!key) {
    const order = `${label.replace(/[A-Z]+/g, (run) => run.toLowerCase())}\0${label}`;
    key = { order, quoted: quoted(label), leads: [] };
    keys.set(label, key);
  }
  return key;
}

function newLine(depth: number): string {
  return `\n${"  ".repeat(depth)}`;
}

/** Joined rather than added, so that it is one flat string however often it is copied. */
function closer(depth: number): string {
  closers[depth] ??= [newLine(depth), "}"].join("");
  return closers[depth];
}

function inKeyOrder(a: Member, b: Member): number {
  return a.key === b.key ? 0 : a.key.order < b.key.order ? -1 : 1;
}

function lead(key: Key, type: FieldType | "bare", depth: number): string {
  key.leads[depth] ??= {};
  const leads = key.leads[depth];
  leads[type] ??= [newLine(depth), key.quoted, ": ", type === "bare" ? "" : `{${typeLines(type, depth + 1)}`].join("");
  return leads[type];
}

function typeLines(type: FieldType, depth: number): string {
  return `${newLine(depth)}"type": "${type}",${newLine(depth)}"${type === "void" ? "value64" : "value"}": `;
}

/** `nwn_gff` spells escapes in capitals, all but the vertical tab's. */
export function quoted(text: string): string {
  if (!NEEDS_ESCAPE.test(text)) return `"${text}"`;
  const json = JSON.stringify(text);
  if (!json.includes("\\u")) return json;
  return json.replace(/\\(?:u(?!000b)(\w{4})|.)/g, (whole, hex?: string) => (hex ? `\\u${hex.toUpperCase()}` : whole));
}

/** JavaScript's shortest digits, in the notation of Nim 2.2. */
export function floatText(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? '"nan"' : value > 0 ? '"inf"' : '"-inf"';
  const size = Math.abs(value);
  if (size >= 1e17) return value.toExponential();
  if (Number.isInteger(value)) return Object.is(value, -0) ? "-0.0" : `${value}.0`;
  if (size >= 1e-6 || size < 1e-7) return String(value);
  return `${value < 0 ? "-" : ""}0.000000${String(size).replace(/\.|e.*/g, "")}`;
}
