// Splices tokens into GFF-JSON. The text is held as one character for each byte, so nothing untouched is re-encoded.
import { type Node, type ParseError, parseTree } from "jsonc-parser/lib/esm/main.js";
import { ModscryError } from "../../../core/errors.ts";
import { type Field, fieldIn, INTEGER_RANGES, type Struct } from "../../../core/schema/tree.ts";
import { decodeText, encodeText, latin1 } from "../../../core/text.ts";
import type { Gff } from "./gff.ts";
import { parseJsonText, withRawBytesDecoded } from "./json-text.ts";
import { floatText, quoted, writeJsonGff } from "./json-write.ts";
import { requireFit } from "./write.ts";

const BOM = "\xef\xbb\xbf";
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

interface Splice {
  readonly offset: number;
  readonly length: number;
  readonly text: string;
}

const bytesOf = (text: string): Uint8Array => encodeText(text, "iso-8859-1");
const utf8Of = (text: string): string => latin1(encodeText(text, "utf-8"));

export function editJsonGff(bytes: Uint8Array, before: Gff, after: Gff, encoding: string): Uint8Array {
  const text = latin1(bytes);
  const bom = text.startsWith(BOM) ? BOM : "";
  const errors: ParseError[] = [];
  const root = parseTree(" ".repeat(bom.length) + text.slice(bom.length), errors);
  // It has been read already, so only its encoding can be in the way.
  if (!root || errors.length > 0)
    throw new ModscryError("refused", "This JSON is saved as UTF-16, which nasher cannot read either.", {
      remedy: "Save it as UTF-8.",
    });
  const [patch, splices] = [new Patch(text, encoding), [] as Splice[]];
  if (before.type === after.type && patch.struct(root, before.root, after.root, splices))
    return bytesOf(spliced(text, { offset: 0, length: text.length }, splices));
  return bytesOf(bom + utf8Of(writeJsonGff(after)).replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n"));
}

/** Its methods add to `splices`, and give false where tokens alone cannot make the change. */
class Patch {
  readonly #text: string;
  readonly #encoding: string;
  #spell: ((text: string) => string) | undefined;

  constructor(text: string, encoding: string) {
    this.#text = text;
    this.#encoding = encoding;
  }

  struct(node: Node | undefined, before: Struct, after: Struct, splices: Splice[]): boolean {
    if (before === after) return true;
    if (before.fields.length !== after.fields.length) return false;
    if (before.id !== after.id && !replace(member(node, "__struct_id"), String(after.id | 0), splices)) return false;
    return before.fields.every((field) => {
      const changed = fieldIn(after, field.label);
      return changed === field || (changed && this.#field(member(node, field.label), field, changed, splices));
    });
  }

  #field(node: Node | undefined, before: Field, after: Field, splices: Splice[]): boolean {
    const value = member(node, "value");
    if (before.type === "list" && after.type === "list") return this.#list(value, before.value, after.value, splices);
    if (before.type === "struct" && after.type === "struct")
      return before.value.id === after.value.id && this.struct(value, before.value, after.value, splices);
    const isRetyped = before.type !== after.type;
    if (!isRetyped && Object.is(before.value, after.value)) return true;
    const token = this.#token(after);
    if (token === undefined || !replace(value, token, splices)) return false;
    return !isRetyped || replace(member(node, "type"), quoted(after.type), splices);
  }

  /** Items are matched by position, and new ones are cut to the pattern of the last. */
  #list(node: Node | undefined, before: readonly Struct[], after: readonly Struct[], splices: Splice[]): boolean {
    const items = node?.children ?? [];
    const [last, lastKept] = [items.at(-1), items[Math.min(after.length, items.length) - 1]];
    if (after.length === 0) return before.length === 0 || replace(node, "[]", splices);
    if (!last || !lastKept) return false;
    const lead = /\s*$/.exec(this.#text.slice(Math.max(0, last.offset - 256), last.offset))?.[0];
    let added = "";
    for (const [at, item] of after.entries()) {
      const isNew = at >= items.length;
      const own = isNew ? [] : splices;
      if (!this.struct(items[at] ?? last, (before[at] ?? before.at(-1)) as Struct, item, own)) return false;
      if (isNew) added += `,${lead}${spliced(this.#text, last, own)}`;
    }
    splices.push({ offset: endOf(lastKept), length: endOf(last) - endOf(lastKept), text: added });
    return true;
  }

  #token({ type, value }: Field): string | undefined {
    if (typeof value === "string") {
      this.#spell ??= spellingOf(this.#text, this.#encoding);
      return this.#spell(value);
    }
    if (typeof value !== "number") return undefined;
    return type in INTEGER_RANGES ? String(requireFit(type as "dword", value)) : floatText(value);
  }
}

/** A string that the file has keeps its spelling. A new one follows the file: escapes, raw game bytes or UTF-8. */
function spellingOf(file: string, encoding: string): (text: string) => string {
  const known = new Map<string, string>();
  let usesRawBytes = false;
  for (const [token] of file.matchAll(STRING)) {
    if (!/[\\\x80-\xff]/.test(token)) continue;
    const { value, hasRawBytes } = parseJsonText(bytesOf(token));
    known.set(withRawBytesDecoded(String(value), encoding), token);
    usesRawBytes ||= hasRawBytes && !file.includes('"void"');
  }
  const tokens = [...known.values()].join("");
  const usesEscapes = !/[\x80-\xff]/.test(tokens) && /\\u(?!00[0-7])/.test(tokens);
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const fresh = (text: string): string => {
    if (usesEscapes) return quoted(text).replace(/[^\0-\x7f]/g, escaped);
    const raw = usesRawBytes ? encodeText(quoted(text), encoding) : undefined;
    // Game bytes that happen to be sound UTF-8 would be read back as other letters.
    const readsBack = raw && !/[^\0-\x7f\ufffd]/.test(decodeText(raw, "utf-8"));
    return readsBack ? latin1(raw) : utf8Of(quoted(text));
  };
  return (text) => known.get(text) ?? fresh(text);
}

/** Of a repeated key, JSON.parse reads the last. */
function member(object: Node | undefined, key: string): Node | undefined {
  return object?.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
}

function endOf({ offset, length }: Omit<Splice, "text">): number {
  return offset + length;
}

function replace(node: Node | undefined, text: string, splices: Splice[]): boolean {
  if (node) splices.push({ offset: node.offset, length: node.length, text });
  return node !== undefined;
}

/** A range of the text, with the splices that lie in it. */
function spliced(text: string, range: Omit<Splice, "text">, splices: readonly Splice[]): string {
  let [result, from] = ["", range.offset];
  for (const splice of splices.toSorted((a, b) => a.offset - b.offset)) {
    result += text.slice(from, splice.offset) + splice.text;
    from = endOf(splice);
  }
  return result + text.slice(from, endOf(range));
}
