// Writes GFF as JSON, byte for byte as `nwn_gff -p` does. JSON.stringify cannot: keys sort as text, and floats differ.
import { toBase64 } from "@exodus/bytes/base64.js";
import { NO_STRREF } from "../../core/talk-file.ts";
import { type Gff, type GffField, type GffStruct, type LocalizedString, ROOT_ID } from "./gff.ts";

interface Key {
  readonly order: string;
  /** Quoted, with its colon. */
  readonly text: string;
}

interface Member {
  readonly key: Key;
  readonly json: string;
}

/** A label that repeats in one struct is written once, with the value that the game reads. */
export function writeJsonGff({ type, root }: Gff): string {
  const writer = new JsonWriter();
  return `${writer.struct(root, "\n", [{ key: writer.key("__data_type"), json: quoted(type) }])}\n`;
}

class JsonWriter {
  readonly #keys = new Map<string, Key>();

  key(label: string): Key {
    let key = this.#keys.get(label);
    if (!key) {
      // The label itself breaks ties, so that repeats end up side by side.
      key = { order: `${label.replace(/[A-Z]+/g, (run) => run.toLowerCase())}\0${label}`, text: `${quoted(label)}: ` };
      this.#keys.set(label, key);
    }
    return key;
  }

  /** `newLine` is a line break and the indent of the closing brace. */
  struct({ id, fields }: GffStruct, newLine: string, members: Member[] = []): string {
    if (id !== ROOT_ID) members.push({ key: this.key("__struct_id"), json: String(id | 0) });
    const inner = `${newLine}  `;
    const innermost = `${inner}  `;
    for (const field of fields)
      members.push({ key: this.key(field.label), json: this.#field(field, inner, innermost) });
    return object(members, newLine);
  }

  #field(field: GffField, newLine: string, inner: string): string {
    const id = field.type === "struct" ? `${inner}"__struct_id": ${field.value.id | 0},` : "";
    const name = field.type === "void" ? "value64" : "value";
    return `{${id}${inner}"type": "${field.type}",${inner}"${name}": ${this.#value(field, inner)}${newLine}}`;
  }

  #value(field: GffField, newLine: string): string {
    switch (field.type) {
      case "float":
      case "double":
        return floatText(field.value);
      case "cexostring":
      case "resref":
        return quoted(field.value);
      case "cexolocstring":
        return this.#localized(field.value, newLine);
      case "void":
        return `"${toBase64(field.value)}"`;
      case "struct":
        return this.struct(field.value, newLine);
      case "list": {
        if (field.value.length === 0) return "[]";
        const inner = `${newLine}  `;
        return `[${inner}${field.value.map((item) => this.struct(item, inner)).join(`,${inner}`)}${newLine}]`;
      }
      default:
        return String(field.value);
    }
  }

  #localized({ strref, strings }: LocalizedString, newLine: string): string {
    const members = strings.map(({ id, text }) => ({ key: this.key(String(id)), json: quoted(text) }));
    if (strref !== NO_STRREF) members.push({ key: this.key("id"), json: String(strref) });
    return object(members, newLine);
  }
}

function object(members: Member[], newLine: string): string {
  if (members.length === 0) return "{}";
  members.sort((a, b) => (a.key === b.key ? 0 : a.key.order < b.key.order ? -1 : 1));
  let text = "";
  let previous: Key | undefined;
  for (const { key, json } of members) {
    if (key !== previous) text += `${previous ? "," : "{"}${newLine}  ${key.text}${json}`;
    previous = key;
  }
  return `${text}${newLine}}`;
}

/** `nwn_gff` spells escapes in capitals, all but the vertical tab's. */
export function quoted(text: string): string {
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
