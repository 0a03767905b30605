// From parsed JSON to a GFF, in the old and new styles that nwn_gff and nasher write.
import { fromBase64 } from "@exodus/bytes/base64.js";
import { atPlace, damaged, type ModscryError } from "../../../core/errors.ts";
import { withinLimit } from "../../../core/limits.ts";
import { describePath, type Field, type LocalizedString, type Struct } from "../../../core/schema/tree.ts";
import { NO_STRREF } from "../../../core/talk-file.ts";
import { type Gff, ROOT_ID } from "./gff.ts";
import { gameName, jsonBytes, parseJsonText, withRawBytesDecoded } from "./json-text.ts";
import { requireFit } from "./write.ts";

type JsonObject = Readonly<Record<string, unknown>>;

const NOT_FINITE = new Map<unknown, number>([
  ["nan", Number.NaN],
  ["inf", Number.POSITIVE_INFINITY],
  ["-inf", Number.NEGATIVE_INFINITY],
]);

/** Those read from JSON whose text is not all ASCII, and so may not fit the game's code page. */
export const withWideText = new WeakSet<Gff>();

export function parseAnyJsonGff(bytes: Uint8Array, encoding: string): Gff {
  const { value, hasRawBytes } = parseJsonText(bytes);
  const type = isObject(value) ? value.__data_type : undefined;
  if (typeof type !== "string" || type.length > 4)
    throw damaged('This JSON is no GFF: it has no "__data_type" of four characters.', {
      remedy: "Only the form that nwn_gff and nasher write can be read.",
    });
  const reader = new JsonReader(encoding, hasRawBytes);
  const root = atPlace(
    () => ({ path: describePath(reader.path.slice(0, 16)) }),
    () => reader.struct(value, 0),
  );
  return reader.gffOf(type, root);
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function expected(what: string): ModscryError {
  return damaged(`This should be ${what}.`, { remedy: "Fix it in an editor." });
}

/** Struct ids are written signed, and strrefs either way. */
function unsigned(value: unknown, what: string): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= -(2 ** 31) && value < 2 ** 32)
    return value >>> 0;
  throw expected(`given a 32-bit whole number as its ${what}`);
}

export class JsonReader {
  /** Where the walk is, for errors. */
  readonly path: (string | number)[] = [];
  readonly #encoding: string;
  readonly #hasRawBytes: boolean;
  #fieldsRead = 0;
  #hasWideText = false;

  constructor(encoding: string, hasRawBytes: boolean) {
    this.#encoding = encoding;
    this.#hasRawBytes = hasRawBytes;
  }

  struct(object: unknown, depth: number): Struct {
    if (!isObject(object)) throw expected("a struct, in braces");
    withinLimit("gffDepth", depth);
    const fields: Field[] = [];
    for (const label in object) {
      if (label.startsWith("__")) continue;
      this.path.push(label);
      fields.push(this.field(this.#text(label), object[label], depth));
      this.path.pop();
    }
    return this.structOf(object.__struct_id ?? ROOT_ID, fields);
  }

  gffOf(type: string, root: Struct): Gff {
    const gff = { type: type.padEnd(4), root };
    if (this.#hasWideText) withWideText.add(gff);
    return gff;
  }

  structOf(id: unknown, fields: readonly Field[], count = fields.length): Struct {
    this.#fieldsRead += Math.max(count, 1);
    withinLimit("gffFields", this.#fieldsRead);
    return { id: unsigned(id, "__struct_id"), fields };
  }

  field(label: string, field: unknown, depth: number): Field {
    if (!isObject(field)) throw expected('a field, with a "type" and a "value"');
    const { type, value } = field;
    switch (type) {
      case "byte":
      case "char":
      case "word":
      case "short":
      case "dword":
      case "int":
        if (typeof value !== "number") throw expected("a number");
        return { label, type, value: requireFit(type, value) + 0 };
      case "float":
      case "double":
        return { label, type, value: real(value, type) };
      case "dword64":
      case "int64":
        return { label, type, value: wide(value, type) };
      case "cexostring":
        return { label, type, value: this.#text(value) };
      case "resref":
        if (typeof value !== "string") throw expected("text, in quotes");
        return { label, type, value: gameName(value, this.#encoding) };
      case "cexolocstring":
        return { label, type, value: this.#localized(field) };
      case "void":
        return { label, type, value: raw(field) };
      case "struct":
        return { label, type, value: this.struct(value, depth + 1) };
      case "list":
        return { label, type, value: this.#list(value, depth) };
      default:
        throw expected(`of a GFF type, not ${typeof type === "string" ? `"${type}"` : "of none"}`);
    }
  }

  #list(items: unknown, depth: number): Struct[] {
    if (!Array.isArray(items)) throw expected("a list, in square brackets");
    return items.map((item: unknown, at) => {
      this.path.push(at);
      const struct = this.struct(item, depth + 1);
      this.path.pop();
      return struct;
    });
  }

  /** Older files keep the strref beside the type, and newer ones inside the value. */
  #localized({ value, id }: JsonObject): LocalizedString {
    if (!isObject(value)) throw expected("a localized string, in braces");
    const strings: { id: number; text: string }[] = [];
    for (const key in value)
      if (key !== "id")
        strings.push({ id: unsigned(/^\d+$/.test(key) && Number(key), "language"), text: this.#text(value[key]) });
    return { strref: unsigned(value.id ?? id ?? NO_STRREF, "id"), strings };
  }

  #text(value: unknown): string {
    if (typeof value !== "string") throw expected("text, in quotes");
    this.#hasWideText ||= /[^\0-\x7f]/.test(value);
    return this.#hasRawBytes ? withRawBytesDecoded(value, this.#encoding) : value;
  }
}

function real(value: unknown, type: "float" | "double"): number {
  const isLongWhole = typeof value === "string" && /^-?\d{16,}$/.test(value);
  const number = typeof value === "number" || isLongWhole ? Number(value) : undefined;
  const stored = number === undefined ? NOT_FINITE.get(value) : type === "float" ? Math.fround(number) : number;
  if (stored === undefined || (number !== undefined && !Number.isFinite(stored)))
    throw expected(`a number that fits the type ${type}`);
  return stored;
}

function wide(value: unknown, type: "dword64" | "int64"): bigint {
  const isWhole = typeof value === "string" ? /^-?\d{1,20}$/.test(value) : Number.isSafeInteger(value);
  const number = isWhole ? BigInt(String(value)) : undefined;
  if (number !== undefined && number === (type === "int64" ? BigInt.asIntN : BigInt.asUintN)(64, number)) return number;
  throw expected(`a whole number that fits the type ${type}`);
}

function raw({ value, value64 }: JsonObject): Uint8Array {
  if (value64 === undefined && typeof value === "string") return jsonBytes(value);
  try {
    return new Uint8Array(fromBase64(value64 as string));
  } catch {
    throw expected('base64 in "value64"');
  }
}
