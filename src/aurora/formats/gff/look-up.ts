// Looks numbers up in a binary GFF without building its tree, which takes ten times the file's size.
import type { Bytes } from "../../../core/bytes.ts";
import { damaged, ModscryError } from "../../../core/errors.ts";
import { withinLimit } from "../../../core/limits.ts";
import { FIELD_TYPES, type FieldType } from "../../../core/schema/tree.ts";
import { FIELD, gffSection, isBinaryGff, STRUCT } from "./binary.ts";
import { LONGEST_LABEL } from "./gff.ts";

export const ROOT_STRUCT = 0;

/** A short cut through a sound binary file. Undefined for any other, which is then for `parseGff` to read or explain. */
export function lookUp<Value>(bytes: Uint8Array, look: (index: GffIndex) => Value): Value | undefined {
  try {
    return isBinaryGff(bytes) ? look(new GffIndex(bytes)) : undefined;
  } catch (error) {
    // A DataView checks its own bounds, much faster than we can.
    if (error instanceof ModscryError || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Structs and fields go by their numbers in the file. */
export class GffIndex {
  readonly #structs: DataView;
  readonly #fields: DataView;
  readonly #labels: Bytes;
  readonly #fieldIndices: DataView;
  readonly #listIndices: DataView;
  readonly #labelsRead: string[] = [];
  #fieldsSearched = 0;

  constructor(bytes: Uint8Array) {
    this.#structs = gffSection(bytes, "structs").view;
    this.#fields = gffSection(bytes, "fields").view;
    this.#labels = gffSection(bytes, "labels");
    this.#fieldIndices = gffSection(bytes, "field indices").view;
    this.#listIndices = gffSection(bytes, "list indices").view;
    // Not read here, but a file that lacks part of it is not sound.
    gffSection(bytes, "field data");
  }

  id(struct: number): number {
    return this.#structs.getUint32(struct * STRUCT.size + STRUCT.id, true);
  }

  fieldCount(struct: number): number {
    return this.#structs.getUint32(struct * STRUCT.size + STRUCT.fieldCount, true);
  }

  field(struct: number, position: number): number {
    const data = this.#structs.getUint32(struct * STRUCT.size + STRUCT.data, true);
    return this.fieldCount(struct) === 1 ? data : this.#fieldIndices.getUint32(data + position * 4, true);
  }

  label(field: number): string {
    const number = this.#fields.getUint32(field * FIELD.size + FIELD.label, true);
    this.#labelsRead[number] ??= this.#labels.text(number * LONGEST_LABEL, LONGEST_LABEL);
    return this.#labelsRead[number];
  }

  /** A struct's first field with this label. Only labels with the right initial are decoded. */
  find(struct: number, label: string): number | undefined {
    const count = this.fieldCount(struct);
    this.#fieldsSearched += count;
    withinLimit("gffFields", this.#fieldsSearched);
    for (let position = 0; position < count; position++) {
      const field = this.field(struct, position);
      const initial = this.#labels.data[this.#fields.getUint32(field * FIELD.size + FIELD.label, true) * LONGEST_LABEL];
      if (initial === label.charCodeAt(0) && this.label(field) === label) return field;
    }
    return undefined;
  }

  /** The number in a field, which must have this type. */
  value(field: number, type: "word" | "dword"): number {
    const data = this.#data(field, type);
    return type === "word" ? data & 0xffff : data;
  }

  /** The structs of a field, which must be a list. */
  items(field: number): number[] {
    const offset = this.#data(field, "list");
    const count = this.#listIndices.getUint32(offset, true);
    withinLimit("gffFields", count);
    return Array.from({ length: count }, (_, at) => this.#listIndices.getUint32(offset + 4 + at * 4, true));
  }

  #data(field: number, type: FieldType): number {
    if (FIELD_TYPES[this.#fields.getUint32(field * FIELD.size + FIELD.type, true)] !== type)
      throw damaged(`Field ${field} is no ${type}.`);
    return this.#fields.getUint32(field * FIELD.size + FIELD.data, true);
  }
}
