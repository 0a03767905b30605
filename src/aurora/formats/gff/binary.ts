// Reads GFF V3.2.
import { Bytes, requireRange, signatureOf, sourceOf, wrongType } from "../../../core/bytes.ts";
import { damaged } from "../../../core/errors.ts";
import { withinLimit } from "../../../core/limits.ts";
import {
  FIELD_TYPES,
  type Field,
  type FieldType,
  type LocalizedString,
  type Struct,
} from "../../../core/schema/tree.ts";
import { decodeText, latin1, WESTERN } from "../../../core/text.ts";
import { type Gff, LONGEST_LABEL } from "./gff.ts";

export const GFF_HEADER_SIZE = 56;
export const STRUCT = { size: 12, id: 0, data: 4, fieldCount: 8 } as const;
export const FIELD = { size: 12, type: 0, label: 4, data: 8 } as const;

/** Where the header keeps each section's offset and amount, and how many bytes one of that amount is. */
export const SECTIONS = {
  structs: { at: 8, unit: STRUCT.size },
  fields: { at: 16, unit: FIELD.size },
  labels: { at: 24, unit: LONGEST_LABEL },
  "field data": { at: 32, unit: 1 },
  "field indices": { at: 40, unit: 1 },
  "list indices": { at: 48, unit: 1 },
} as const;

export type SectionName = keyof typeof SECTIONS;
export const SECTION_NAMES = Object.keys(SECTIONS) as SectionName[];

/** Some tools let structs share a child. Far more than the file holds can only come of a cycle or a bomb. */
const MOST_GROWTH = 8;
const SHARES_FIELDS_FROM = 2 ** 20;
const LAST_WHOLE_TYPE = FIELD_TYPES.indexOf("int");

export function isBinaryGff(bytes: Uint8Array): boolean {
  return /^[^{]{4}V3\.2/.test(signatureOf(sourceOf(bytes)));
}

/** One section of a binary GFF, as a view of the same bytes. */
export function gffSection(bytes: Uint8Array, name: SectionName): Bytes {
  return sectionOf(new Bytes(bytes), name);
}

function sectionOf(file: Bytes, name: SectionName): Bytes {
  const { at, unit } = SECTIONS[name];
  return new Bytes(file.slice(`its ${name}`, file.u32(at), file.u32(at + 4) * unit));
}

/** Refuses what a failed copy leaves: nothing, or a GFF that ends before its sections do. */
export function requireWholeGff(bytes: Uint8Array): void {
  if (bytes.length > 0 && !isBinaryGff(bytes)) return;
  requireRange("its header", 0, GFF_HEADER_SIZE, bytes.length);
  for (const name of SECTION_NAMES) gffSection(bytes, name);
}

/** Given `only`, fields with any other label are neither read nor checked, which is several times faster. */
export function parseBinaryGff(bytes: Uint8Array, encoding: string = WESTERN, only?: ReadonlySet<string>): Gff {
  const signature = signatureOf(sourceOf(bytes));
  if (bytes.length >= 8 && !isBinaryGff(bytes)) throw wrongType("a GFF V3.2 file", signature);
  requireRange("its header", 0, GFF_HEADER_SIZE, bytes.length);
  return { type: signature.slice(0, 4), root: new GffReader(bytes, encoding, only).struct(0, 0) };
}

/** A module's files share a few hundred labels, and knowing one again by its bytes is quicker than decoding it. */
const knownLabels = new Map<number, { readonly words: readonly number[]; readonly label: string }>();
const MOST_KNOWN_LABELS = 10_000;

export function readLabels(section: Bytes): string[] {
  const { view, data } = section;
  withinLimit("gffFields", data.length / LONGEST_LABEL);
  const labels: string[] = [];
  for (let at = 0; at < data.length; at += LONGEST_LABEL) {
    const a = view.getInt32(at);
    const b = view.getInt32(at + 4);
    const c = view.getInt32(at + 8);
    const d = view.getInt32(at + 12);
    const hash = (Math.imul(Math.imul(Math.imul(a, 31) + b, 31) + c, 31) + d) | 0;
    let known = knownLabels.get(hash);
    // With these three words and the hash equal, so is the fourth.
    if (!known || known.words[0] !== a || known.words[1] !== b || known.words[2] !== c) {
      known = { words: [a, b, c], label: section.text(at, LONGEST_LABEL) };
      if (knownLabels.size < MOST_KNOWN_LABELS) knownLabels.set(hash, known);
    }
    labels.push(known.label);
  }
  return labels;
}

/** From a field's four bytes to its value. */
type ValueReader = (from: GffReader, label: string, data: number, depth: number) => Field["value"];

const floatBits = new DataView(new ArrayBuffer(4));

function floatOf(bits: number): number {
  floatBits.setUint32(0, bits);
  return floatBits.getFloat32(0);
}

class GffReader {
  // A table rather than a switch, which the optimiser would compile anew each time a rarer type first came up.
  static readonly #BY_TYPE: Readonly<Record<FieldType, ValueReader>> = {
    byte: (_, __, data) => data & 0xff,
    char: (_, __, data) => (data << 24) >> 24,
    word: (_, __, data) => data & 0xffff,
    short: (_, __, data) => (data << 16) >> 16,
    dword: (_, __, data) => data,
    int: (_, __, data) => data | 0,
    float: (_, __, data) => floatOf(data),
    dword64: (from, label, at) => from.#dataAt(label, at, 8).getBigUint64(at, true),
    int64: (from, label, at) => from.#dataAt(label, at, 8).getBigInt64(at, true),
    double: (from, label, at) => from.#dataAt(label, at, 8).getFloat64(at, true),
    cexostring: (from, label, at) => from.#text(label, at + 4, from.#u32(label, at)),
    resref: (from, label, at) => from.#text(label, at + 1, from.#dataAt(label, at, 1).getUint8(at)),
    cexolocstring: (from, label, at) => from.#localized(label, at),
    void: (from, label, at) => from.#raw(label, at + 4, from.#u32(label, at)),
    struct: (from, _, index, depth) => from.struct(index, depth + 1),
    list: (from, label, at, depth) => from.#list(label, at, depth),
  };
  static readonly #READERS = FIELD_TYPES.map((type) => GffReader.#BY_TYPE[type]);

  readonly #structs: Bytes;
  readonly #fields: Bytes;
  readonly #labels: readonly string[];
  readonly #isSkipped: readonly boolean[] | undefined;
  readonly #data: Bytes;
  readonly #fieldIndices: Bytes;
  readonly #listIndices: Bytes;
  readonly #encoding: string;
  /** All field data, a character for each byte: slicing it beats decoding each string, where that is ASCII. */
  readonly #dataText: string;
  readonly #isOpen: Uint8Array;
  /** Equal small numbers share one field. A large faction file has millions, of a few hundred values. */
  readonly #shared: Map<number, Field> | undefined;
  #budget: number;
  #fieldsRead = 0;

  constructor(bytes: Uint8Array, encoding: string, only: ReadonlySet<string> | undefined) {
    const file = new Bytes(bytes);
    this.#structs = sectionOf(file, "structs");
    this.#fields = sectionOf(file, "fields");
    withinLimit("gffFields", this.#fields.data.length / FIELD.size);
    this.#labels = readLabels(sectionOf(file, "labels"));
    this.#isSkipped = only && this.#labels.map((label) => !only.has(label));
    this.#data = sectionOf(file, "field data");
    this.#fieldIndices = sectionOf(file, "field indices");
    this.#listIndices = sectionOf(file, "list indices");
    this.#encoding = encoding;
    this.#dataText = latin1(this.#data.data);
    this.#isOpen = new Uint8Array(this.#structs.data.length / STRUCT.size);
    this.#shared = bytes.length > SHARES_FIELDS_FROM ? new Map() : undefined;
    this.#budget = bytes.length * MOST_GROWTH;
  }

  struct(index: number, depth: number): Struct {
    if (index >= this.#isOpen.length) throw damaged(`It refers to struct ${index}, which it does not have.`);
    if (this.#isOpen[index]) throw damaged(`Struct ${index} contains itself.`);
    withinLimit("gffDepth", depth);
    const { view } = this.#structs;
    const data = view.getUint32(index * STRUCT.size + STRUCT.data, true);
    const count = view.getUint32(index * STRUCT.size + STRUCT.fieldCount, true);
    if (count > 1) this.#require("a struct's fields", this.#fieldIndices, data, count * 4);
    this.#spend(STRUCT.size + count * FIELD.size);
    this.#fieldsRead += Math.max(count, 1);
    withinLimit("gffFields", this.#fieldsRead);

    this.#isOpen[index] = 1;
    const fields: Field[] = this.#isSkipped ? [] : new Array(count);
    for (let at = 0, kept = 0; at < count; at++) {
      const field = count === 1 ? data : this.#fieldIndices.view.getUint32(data + at * 4, true);
      if (!this.#isSkipped?.[this.#labelOf(field)]) fields[kept++] = this.#field(field, depth);
    }
    this.#isOpen[index] = 0;
    return { id: view.getUint32(index * STRUCT.size + STRUCT.id, true), fields };
  }

  #labelOf(field: number): number {
    const { view, data: table } = this.#fields;
    if (field * FIELD.size >= table.length) throw damaged(`It refers to field ${field}, which it does not have.`);
    return view.getUint32(field * FIELD.size + FIELD.label, true);
  }

  #field(index: number, depth: number): Field {
    const { view } = this.#fields;
    const start = index * FIELD.size;
    const label = this.#labels[this.#labelOf(index)];
    const number = view.getUint32(start + FIELD.type, true);
    const read = GffReader.#READERS[number];
    if (label === undefined) throw damaged(`Field ${index} has no label.`);
    if (!read) throw damaged(`The field ${label} has the unknown type ${number}.`);
    const data = view.getUint32(start + FIELD.data, true);
    const key =
      this.#shared && number <= LAST_WHOLE_TYPE && data < 0x10000
        ? (this.#labelOf(index) * 8 + number) * 0x10000 + data
        : -1;
    const shared = this.#shared?.get(key);
    if (shared) return shared;
    const field = { label, type: FIELD_TYPES[number], value: read(this, label, data, depth) } as Field;
    if (key >= 0) this.#shared?.set(key, field);
    return field;
  }

  #list(label: string, offset: number, depth: number): Struct[] {
    const count = this.#require(label, this.#listIndices, offset, 4).getUint32(offset, true);
    const view = this.#require(label, this.#listIndices, offset + 4, count * 4);
    const items: Struct[] = [];
    for (let at = 1; at <= count; at++) items.push(this.struct(view.getUint32(offset + at * 4, true), depth + 1));
    return items;
  }

  /** Its size, a strref and a count; then each string's id, length and bytes. */
  #localized(label: string, offset: number): LocalizedString {
    const strings: { id: number; text: string }[] = [];
    for (let left = this.#u32(label, offset + 8), at = offset + 12; left > 0; left--) {
      const length = this.#u32(label, at + 4);
      this.#spend(8);
      strings.push({ id: this.#u32(label, at), text: this.#text(label, at + 8, length) });
      at += 8 + length;
    }
    return { strref: this.#u32(label, offset + 4), strings };
  }

  #text(label: string, offset: number, length: number): string {
    this.#dataAt(label, offset, length);
    this.#spend(length);
    const { data } = this.#data;
    const end = offset + length;
    for (let at = offset; at < end; at++)
      if ((data[at] ?? 0) > 0x7f) return decodeText(data.subarray(offset, end), this.#encoding);
    return this.#dataText.slice(offset, end);
  }

  #raw(label: string, offset: number, length: number): Uint8Array {
    this.#dataAt(label, offset, length);
    this.#spend(length);
    return new Uint8Array(this.#data.data.subarray(offset, offset + length));
  }

  #u32(label: string, offset: number): number {
    return this.#dataAt(label, offset, 4).getUint32(offset, true);
  }

  #dataAt(label: string, offset: number, length: number): DataView {
    return this.#require(label, this.#data, offset, length);
  }

  #require(what: string, section: Bytes, offset: number, length: number): DataView {
    if (offset + length > section.data.length) throw damaged(`The data of ${what} lies outside the file.`);
    return section.view;
  }

  #spend(bytes: number): void {
    this.#budget -= bytes;
    if (this.#budget < 0) throw damaged("Its structs share their contents so often that they multiply.");
  }
}
