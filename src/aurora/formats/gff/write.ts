// Writes GFF V3.2 in the toolset's own order, so that most of its files come back byte for byte.

import { atPlace, ModscryError } from "../../../core/errors.ts";
import { GrowingBytes } from "../../../core/growing-bytes.ts";
import {
  describePath,
  FIELD_TYPES,
  type Field,
  INTEGER_RANGES,
  type LocalizedString,
  type Struct,
} from "../../../core/schema/tree.ts";
import { encodeText, WESTERN } from "../../../core/text.ts";
import {
  FIELD,
  GFF_HEADER_SIZE,
  gffSection,
  readLabels,
  SECTION_NAMES,
  SECTIONS,
  type SectionName,
  STRUCT,
} from "./binary.ts";
import { type Gff, LONGEST_LABEL } from "./gff.ts";

export const NO_DATA = 0xffffffff;
const TYPE_NUMBERS = new Map(FIELD_TYPES.map((type, number) => [type, number]));
const LONGEST_STORED_RESREF = 0xff;

export function writeBinaryGff(gff: Gff, encoding: string = WESTERN): Uint8Array {
  const writer = new GffWriter(encoding);
  atPlace(
    () => ({ path: describePath(writer.path) }),
    () => writer.struct(gff.root, gff.type === "FAC "),
  );
  return writer.finish(gff.type);
}

/** Throws where a number does not fit its field, since storing it would wrap it round. */
export function requireFit(type: keyof typeof INTEGER_RANGES, value: number): number {
  const range = INTEGER_RANGES[type];
  if (Number.isInteger(value) && value >= range[0] && value <= range[1]) return value;
  throw new ModscryError("damaged", `${value} does not fit the type ${type}.`, {
    remedy: `Use a whole number from ${range[0]} to ${range[1]}.`,
  });
}

export class GffWriter {
  /** Where the walk is, for errors. */
  readonly path: (string | number)[] = [];
  readonly #structs = new GrowingBytes();
  readonly #fields = new GrowingBytes();
  readonly #labels = new GrowingBytes();
  readonly #data = new GrowingBytes();
  readonly #fieldIndices = new GrowingBytes();
  readonly #listIndices = new GrowingBytes();
  readonly sections: Readonly<Record<SectionName, GrowingBytes>> = {
    structs: this.#structs,
    fields: this.#fields,
    labels: this.#labels,
    "field data": this.#data,
    "field indices": this.#fieldIndices,
    "list indices": this.#listIndices,
  };
  readonly #labelNumbers = new Map<string, number>();
  readonly #encoding: string;

  /** Given a stored GFF, it adds to the ends of that file's sections. */
  constructor(encoding: string, stored?: Uint8Array) {
    this.#encoding = encoding;
    if (!stored) return;
    for (const name of SECTION_NAMES) this.sections[name].append(gffSection(stored, name).data);
    for (const [at, label] of readLabels(gffSection(stored, "labels")).entries()) this.#labelNumbers.set(label, at);
  }

  /** The toolset reserves a struct's field indices on entering it, but a FAC's root only after its first list. */
  struct({ id, fields }: Struct, reserveLate = false): number {
    const start = this.#structs.reserve(STRUCT.size);
    const reserve = (): number => (fields.length > 1 ? this.#fieldIndices.reserve(fields.length * 4) : NO_DATA);
    let data = reserveLate ? NO_DATA : reserve();
    let position = 0;
    for (const field of fields) {
      const index = this.field(field);
      if (reserveLate && position === 0) data = reserve();
      if (fields.length === 1) data = index;
      else this.#fieldIndices.put(data + position * 4, index);
      position++;
    }
    this.#structs.put(start + STRUCT.id, id);
    this.#structs.put(start + STRUCT.data, data);
    this.#structs.put(start + STRUCT.fieldCount, fields.length);
    return start / STRUCT.size;
  }

  finish(type: string): Uint8Array {
    const file = new Uint8Array(
      SECTION_NAMES.reduce((size, name) => size + this.sections[name].length, GFF_HEADER_SIZE),
    );
    const view = new DataView(file.buffer);
    file.set(encodeText(`${type.padEnd(4)}V3.2`, "iso-8859-1"));
    let offset = GFF_HEADER_SIZE;
    for (const name of SECTION_NAMES) {
      const [section, { at, unit }] = [this.sections[name], SECTIONS[name]];
      view.setUint32(at, offset, true);
      view.setUint32(at + 4, section.length / unit, true);
      file.set(section.bytes.subarray(0, section.length), offset);
      offset += section.length;
    }
    return file;
  }

  field(field: Field): number {
    this.path.push(field.label);
    const start = this.#fields.reserve(FIELD.size);
    this.#fields.put(start + FIELD.type, TYPE_NUMBERS.get(field.type) ?? 0);
    this.#fields.put(start + FIELD.label, this.#labelNumbers.get(field.label) ?? this.#newLabel(field.label));
    if (field.type === "float") this.#fields.view.setFloat32(start + FIELD.data, field.value, true);
    else this.#fields.put(start + FIELD.data, this.value(field));
    this.path.pop();
    return start / FIELD.size;
  }

  #newLabel(label: string): number {
    if (label.length > LONGEST_LABEL)
      throw new ModscryError("damaged", `A label has at most ${LONGEST_LABEL} characters.`, { remedy: "Shorten it." });
    const start = this.#labels.length;
    this.#labels.reserve(LONGEST_LABEL - this.#labels.appendText(label, "iso-8859-1"));
    this.#labelNumbers.set(label, start / LONGEST_LABEL);
    return start / LONGEST_LABEL;
  }

  /** Stores what does not fit in the field itself, and gives the field's four bytes. */
  value(field: Field): number {
    const data = this.#data;
    const start = data.length;
    switch (field.type) {
      case "struct":
        return this.struct(field.value);
      case "list":
        return this.#list(field.value);
      case "dword64":
      case "int64":
        data.reserve(8);
        data.view.setBigUint64(start, field.value, true);
        return start;
      case "float":
      case "double":
        data.reserve(8);
        data.view.setFloat64(start, field.value, true);
        return start;
      case "cexostring":
        data.put(data.reserve(4), this.#data.appendText(field.value, this.#encoding));
        return start;
      case "void":
        data.put(data.reserve(4), data.append(field.value));
        return start;
      case "resref":
        return this.#resref(field.value);
      case "cexolocstring":
        return this.#localized(field.value);
      default:
        return requireFit(field.type, field.value);
    }
  }

  #list(items: readonly Struct[]): number {
    const start = this.#listIndices.reserve(4 + items.length * 4);
    this.#listIndices.put(start, items.length);
    items.forEach((item, at) => {
      this.path.push(at);
      this.#listIndices.put(start + 4 + at * 4, this.struct(item));
      this.path.pop();
    });
    return start;
  }

  #resref(name: string): number {
    const start = this.#data.reserve(1);
    const length = this.#data.appendText(name, this.#encoding);
    if (length > LONGEST_STORED_RESREF)
      throw new ModscryError("damaged", "This is too long for a resource name.", { remedy: "Shorten it." });
    this.#data.bytes[start] = length;
    return start;
  }

  #localized({ strref, strings }: LocalizedString): number {
    const data = this.#data;
    const start = data.reserve(4);
    data.put(data.reserve(4), strref);
    data.put(data.reserve(4), strings.length);
    for (const { id, text } of strings) {
      data.put(data.reserve(4), id);
      data.put(data.reserve(4), this.#data.appendText(text, this.#encoding));
    }
    data.put(start, data.length - start - 4);
    return start;
  }
}
