// Reads GFF V3.2.
import { Bytes, requireRange, signatureOf, sourceOf, wrongType } from "../../core/bytes.ts";
import { damaged } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";
import { decodeText, isSingleByte, latin1, WESTERN } from "../../core/text.ts";
import { FIELD_TYPES, type Gff, type GffField, type GffStruct, LONGEST_LABEL, type LocalizedString } from "./gff.ts";

export const GFF_HEADER_SIZE = 56;
export const STRUCT = { size: 12, id: 0, data: 4, fieldCount: 8 } as const;
export const FIELD = { size: 12, type: 0, label: 4, data: 8 } as const;

/** Where the header keeps each section's offset and amount, and how many bytes one of that amount is. */
const SECTIONS = {
  structs: { at: 8, unit: STRUCT.size },
  fields: { at: 16, unit: FIELD.size },
  labels: { at: 24, unit: LONGEST_LABEL },
  "field data": { at: 32, unit: 1 },
  "field indices": { at: 40, unit: 1 },
  "list indices": { at: 48, unit: 1 },
} as const;

/** Some tools let structs share a child. Far more than the file holds can only come of a cycle or a bomb. */
const MOST_GROWTH = 8;

export function isBinaryGff(bytes: Uint8Array): boolean {
  return /^[^{]{4}V3\.2/.test(signatureOf(sourceOf(bytes)));
}

/** One section of a binary GFF, as a view of the same bytes. */
export function gffSection(bytes: Uint8Array, name: keyof typeof SECTIONS): Bytes {
  const [file, { at, unit }] = [new Bytes(bytes), SECTIONS[name]];
  return new Bytes(file.slice(`its ${name}`, file.u32(at), file.u32(at + 4) * unit));
}

/** Given `only`, fields with any other label are neither read nor checked, which is several times faster. */
export function parseBinaryGff(bytes: Uint8Array, encoding: string = WESTERN, only?: ReadonlySet<string>): Gff {
  const signature = signatureOf(sourceOf(bytes));
  if (bytes.length >= 8 && !isBinaryGff(bytes)) throw wrongType("a GFF V3.2 file", signature);
  requireRange("its header", 0, GFF_HEADER_SIZE, bytes.length);
  return { type: signature.slice(0, 4), root: new GffReader(bytes, encoding, only).struct(0, 0) };
}

class GffReader {
  readonly #structs: Bytes;
  readonly #fields: Bytes;
  readonly #labels: readonly string[];
  readonly #isSkipped: readonly boolean[] | undefined;
  readonly #data: Bytes;
  readonly #fieldIndices: Bytes;
  readonly #listIndices: Bytes;
  readonly #encoding: string;
  /** All field data decoded at once, where one byte is one character: slicing it beats decoding each string. */
  readonly #dataText: string | undefined;
  readonly #isOpen: Uint8Array;
  #budget: number;
  #fieldsRead = 0;

  constructor(bytes: Uint8Array, encoding: string, only: ReadonlySet<string> | undefined) {
    this.#structs = gffSection(bytes, "structs");
    this.#fields = gffSection(bytes, "fields");
    withinLimit("gffFields", this.#fields.data.length / FIELD.size);
    const labels = gffSection(bytes, "labels");
    const count = labels.data.length / LONGEST_LABEL;
    withinLimit("gffFields", count);
    const labelText = latin1(labels.data);
    this.#labels = Array.from({ length: count }, (_, index) => {
      const label = labelText.slice(index * LONGEST_LABEL, (index + 1) * LONGEST_LABEL);
      const end = label.indexOf("\0");
      return end < 0 ? label : label.slice(0, end);
    });
    this.#isSkipped = only && this.#labels.map((label) => !only.has(label));
    this.#data = gffSection(bytes, "field data");
    this.#fieldIndices = gffSection(bytes, "field indices");
    this.#listIndices = gffSection(bytes, "list indices");
    this.#encoding = encoding;
    this.#dataText = !only && isSingleByte(encoding) ? decodeText(this.#data.data, encoding) : undefined;
    this.#isOpen = new Uint8Array(this.#structs.data.length / STRUCT.size);
    this.#budget = bytes.length * MOST_GROWTH;
  }

  struct(index: number, depth: number): GffStruct {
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
    const fields: GffField[] = this.#isSkipped ? [] : new Array(count);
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

  #field(index: number, depth: number): GffField {
    const { view } = this.#fields;
    const start = index * FIELD.size;
    const label = this.#labels[this.#labelOf(index)];
    const type = FIELD_TYPES[view.getUint32(start + FIELD.type, true)];
    if (label === undefined) throw damaged(`Field ${index} has no label.`);
    const at = start + FIELD.data;
    const data = view.getUint32(at, true);
    switch (type) {
      case "byte":
        return { label, type, value: data & 0xff };
      case "char":
        return { label, type, value: view.getInt8(at) };
      case "word":
        return { label, type, value: data & 0xffff };
      case "short":
        return { label, type, value: view.getInt16(at, true) };
      case "dword":
        return { label, type, value: data };
      case "int":
        return { label, type, value: data | 0 };
      case "float":
        return { label, type, value: view.getFloat32(at, true) };
      case "dword64":
        return { label, type, value: this.#dataAt(label, data, 8).getBigUint64(data, true) };
      case "int64":
        return { label, type, value: this.#dataAt(label, data, 8).getBigInt64(data, true) };
      case "double":
        return { label, type, value: this.#dataAt(label, data, 8).getFloat64(data, true) };
      case "cexostring":
        return { label, type, value: this.#text(label, data + 4, this.#u32(label, data)) };
      case "resref":
        return { label, type, value: this.#text(label, data + 1, this.#dataAt(label, data, 1).getUint8(data)) };
      case "cexolocstring":
        return { label, type, value: this.#localized(label, data) };
      case "void":
        return { label, type, value: this.#raw(label, data + 4, this.#u32(label, data)) };
      case "struct":
        return { label, type, value: this.struct(data, depth + 1) };
      case "list":
        return { label, type, value: this.#list(label, data, depth) };
      default:
        throw damaged(`The field ${label} has the unknown type ${view.getUint32(start + FIELD.type, true)}.`);
    }
  }

  #list(label: string, offset: number, depth: number): GffStruct[] {
    const count = this.#require(label, this.#listIndices, offset, 4).getUint32(offset, true);
    const view = this.#require(label, this.#listIndices, offset + 4, count * 4);
    const items: GffStruct[] = [];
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
    if (this.#dataText === undefined) return decodeText(this.#raw(label, offset, length), this.#encoding);
    this.#dataAt(label, offset, length);
    this.#spend(length);
    return this.#dataText.slice(offset, offset + length);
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
