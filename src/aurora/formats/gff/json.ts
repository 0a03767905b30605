// Reads the JSON form of GFF. A project has a hundred megabytes of it, so the usual fields go straight from bytes to
// the tree. Any other field, and any file with a fault or a surprise, is read through JSON.parse.
import { attempt, damaged, ModscryError } from "../../../core/errors.ts";
import { withinLimit } from "../../../core/limits.ts";
import { hashWith, Recurring } from "../../../core/recurring.ts";
import type { Field, LocalizedString, Struct } from "../../../core/schema/tree.ts";
import { NO_STRREF } from "../../../core/talk-file.ts";
import { WESTERN } from "../../../core/text.ts";
import { type Gff, ROOT_ID } from "./gff.ts";
import { type Expected, type Gap, gapAt, ROOT, spacedPattern } from "./json-gaps.ts";
import { parseJsonText } from "./json-text.ts";
import { JsonReader, parseAnyJsonGff } from "./json-values.ts";

export function parseJsonGff(bytes: Uint8Array, encoding: string = WESTERN): Gff {
  return parseUsualJsonGff(bytes, encoding) ?? parseAnyJsonGff(bytes, encoding);
}

/** Throws where `parseJsonGff` would, without making the tree. */
export function requireJsonGff(bytes: Uint8Array, encoding: string): void {
  if (!parseUsualJsonGff(bytes, encoding, false)) parseAnyJsonGff(bytes, encoding);
}

export function parseUsualJsonGff(bytes: Uint8Array, encoding: string, keepsFields = true): Gff | undefined {
  const gff = attempt(() => new UsualReader(bytes, encoding, keepsFields).file());
  return gff instanceof ModscryError ? undefined : gff;
}

const [SPACE, QUOTE, COMMA, MINUS, DOT, ZERO] = [0x20, 0x22, 0x2c, 0x2d, 0x2e, 0x30];
const [OPEN_LIST, BACKSLASH, CLOSE_LIST, OPEN, CLOSE, LAST_ASCII] = [0x5b, 0x5c, 0x5d, 0x7b, 0x7d, 0x7f];
const [SMALL_LETTER, EXPONENT] = [0x20, 0x65];
const MOST_DIGITS = 30;
const POWERS_OF_TEN = Array.from({ length: MOST_DIGITS }, (_, power) => 10 ** power);
/** Above all the rounding that so many digits can gather. A float that it leaves in doubt goes to JSON.parse. */
const DOUBT = 1e-13;

const STRREF = "(0|[1-9]\\d{0,8})";
const PLAIN_TEXT = '"([\\x20!#-[\\]-~]*)"';
/** In English only, in ASCII without escapes, and with its strref in either place. */
const PLAIN_LOCALIZED = spacedPattern(
  `\\{ (?:"id" : ${STRREF} , )?"type" : "cexolocstring" , "value" : \\{ (?:"0" : ${PLAIN_TEXT}|(?:"0" : ${PLAIN_TEXT} , )?"id" : ${STRREF})? \\} \\}$`,
);

const texts = new Recurring(32, (text) => text);
const localized = new Recurring(256, plainLocalized);
let structsRead = 0;

const unusual = (): ModscryError => damaged("This is not as nwn_gff writes it.");

/** A method gives undefined for a value that it leaves to JSON.parse. */
class UsualReader {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #others: JsonReader;
  readonly #keepsFields: boolean;
  #type: string | undefined;
  #at = 0;

  constructor(bytes: Uint8Array, encoding: string, keepsFields: boolean) {
    this.#keepsFields = keepsFields;
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#others = new JsonReader(encoding, false);
  }

  file(): Gff {
    const root = this.#struct(ROOT, 0);
    const isWhole = this.#bytes.subarray(this.#at).every(isSpace);
    if (!isWhole || this.#type === undefined || this.#type.length > 4) throw unusual();
    return this.#others.gffOf(this.#type, root);
  }

  #struct(start: Expected, depth: number): Struct {
    withinLimit("gffDepth", depth);
    const number = ++structsRead;
    const fields: Field[] = [];
    let count = 0;
    let id: number | undefined = ROOT_ID;
    for (let expected = start; ; ) {
      const gap = gapAt(this.#view, this.#bytes.length, this.#at, expected);
      if (!gap || gap.lastIn[depth] === number) throw unusual();
      gap.lastIn[depth] = number;
      this.#at += gap.length;
      if (gap.to === "field") {
        const field = this.#field(gap, depth);
        if (this.#keepsFields) fields.push(field);
        count++;
      } else if (gap.to === "end") return this.#others.structOf(id, fields, count);
      else if (gap.to === "__struct_id") id = this.#integer();
      else this.#type = this.#rootType(depth);
      expected = gap.next;
    }
  }

  #rootType(depth: number): string | undefined {
    if (depth > 0) throw unusual();
    return this.#text(true);
  }

  /** Up to its closing brace. */
  #field(gap: Gap, depth: number): Field {
    const { label, type, range } = gap;
    const start = this.#at - gap.length + gap.opensAt;
    let value: Field["value"] | undefined;
    if (range) {
      const whole = this.#integer() ?? Number.NaN;
      value = whole >= range[0] && whole <= range[1] ? whole : undefined;
    } else if (type === "list") value = this.#list(gap.item, depth);
    else if (type !== undefined) value = type === "float" ? this.#float() : this.#text(this.#keepsFields);
    return value === undefined ? this.#otherField(label, start, depth) : ({ label, type, value } as Field);
  }

  #list(item: Expected, depth: number): Struct[] {
    const items: Struct[] = [];
    if (!this.#takes(OPEN_LIST)) throw unusual();
    if (this.#takes(CLOSE_LIST)) return items;
    do items.push(this.#struct(item, depth + 1));
    while (this.#takes(COMMA));
    if (!this.#takes(CLOSE_LIST)) throw unusual();
    return items;
  }

  #integer(): number | undefined {
    const isNegative = this.#bytes[this.#at] === MINUS;
    const start = isNegative ? this.#at + 1 : this.#at;
    const value = this.#digits(start, 0);
    if (this.#at === start || (this.#at > start + 1 && this.#bytes[start] === ZERO)) return undefined;
    return isNegative ? 0 - value : value;
  }

  #float(): number | undefined {
    const start = this.#at;
    const whole = this.#integer();
    const dot = this.#at;
    if (whole === undefined || this.#bytes[dot] !== DOT) return undefined;
    const digits = this.#digits(dot + 1, Math.abs(whole));
    const isPlain =
      this.#at > dot + 1 &&
      this.#at - start < MOST_DIGITS &&
      ((this.#bytes[this.#at] ?? 0) | SMALL_LETTER) !== EXPONENT;
    if (!isPlain) return undefined;
    const near = digits / (POWERS_OF_TEN[this.#at - dot - 1] as number);
    const value = Math.fround(near * (1 - DOUBT));
    if (value !== Math.fround(near * (1 + DOUBT))) return undefined;
    return this.#bytes[start] === MINUS ? -value : value;
  }

  /** Adds them to the end of `before`. */
  #digits(start: number, before: number): number {
    const bytes = this.#bytes;
    let value = before;
    let at = start;
    for (let digit = (bytes[at] as number) - ZERO; digit >= 0 && digit <= 9; digit = (bytes[++at] as number) - ZERO)
      value = value * 10 + digit;
    this.#at = at;
    return value;
  }

  /** Only ASCII, without escapes. */
  #text(isWanted: boolean): string | undefined {
    const bytes = this.#bytes;
    const start = this.#at + 1;
    if (bytes[start - 1] !== QUOTE) return undefined;
    let hash = 0;
    let at = start;
    for (let byte = bytes[at] as number; byte !== QUOTE; byte = bytes[++at] as number) {
      if (!(byte >= SPACE && byte <= LAST_ASCII) || byte === BACKSLASH) return undefined;
      hash = hashWith(hash, byte);
    }
    this.#at = at + 1;
    return isWanted ? texts.at(bytes, start, at, hash) : "";
  }

  #otherField(label: string, start: number, depth: number): Field {
    const bytes = this.#bytes;
    let hash = 0;
    let at = start;
    for (let open = 0, isInText = false; at < bytes.length; at++) {
      const byte = bytes[at] as number;
      hash = hashWith(hash, byte);
      if (byte === QUOTE) isInText = !isInText;
      else if (isInText) at += byte === BACKSLASH ? 1 : 0;
      else if (byte === OPEN) open++;
      else if (byte === CLOSE && --open <= 0) break;
    }
    if (bytes[start] !== OPEN || at >= bytes.length) throw unusual();
    this.#at = at;
    const value = localized.at(bytes, start, at + 1, hash);
    if (value) return { label, type: "cexolocstring", value };
    return this.#others.field(label, jsonOf(bytes.subarray(start, at + 1)), depth);
  }

  /** Passes any space, and then that sign if it is there. */
  #takes(sign: number): boolean {
    const bytes = this.#bytes;
    let at = this.#at;
    while (isSpace(bytes[at] as number)) at++;
    const isThere = bytes[at] === sign;
    this.#at = isThere ? at + 1 : at;
    return isThere;
  }
}

function plainLocalized(json: string): LocalizedString | undefined {
  const match = PLAIN_LOCALIZED.exec(json);
  const text = match?.[2] ?? match?.[3];
  const strref = Number(match?.[4] ?? match?.[1] ?? NO_STRREF);
  return match ? { strref, strings: text === undefined ? [] : [{ id: 0, text }] } : undefined;
}

function isSpace(byte: number): boolean {
  return byte === SPACE || byte === 0x0a || byte === 0x0d || byte === 0x09;
}

function jsonOf(bytes: Uint8Array): unknown {
  const { value, hasRawBytes } = parseJsonText(bytes);
  // They change how all of the file's text is read.
  if (hasRawBytes) throw unusual();
  return value;
}
