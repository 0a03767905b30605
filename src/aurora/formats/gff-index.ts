// Looks numbers up in a binary GFF without building its tree, which takes ten times the file's size.
import type { Bytes } from "../../core/bytes.ts";
import { attempt, damaged, ModscryError } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";
import { FIELD_TYPES, type FieldType, LONGEST_LABEL } from "./gff.ts";
import { FIELD, gffSection, isBinaryGff, STRUCT } from "./gff-binary.ts";

export const ROOT_STRUCT = 0;

/** A short cut through a sound binary file. Undefined for any other, which is then for `parseGff` to read or explain. */
export function lookUp<Value>(bytes: Uint8Array, look: (index: GffIndex) => Value): Value | undefined {
  const found = isBinaryGff(bytes) ? attempt(() => look(new GffIndex(bytes))) : undefined;
  return found instanceof ModscryError ? undefined : found;
}

/** Structs and fields go by their numbers in the file. */
export class GffIndex {
  readonly #structs: Bytes;
  readonly #fields: Bytes;
  readonly #labels: Bytes;
  readonly #fieldIndices: Bytes;
  readonly #listIndices: Bytes;
  readonly #labelsRead: string[] = [];
  #fieldsSearched = 0;

  constructor(bytes: Uint8Array) {
    this.#structs = gffSection(bytes, "structs");
    this.#fields = gffSection(bytes, "fields");
    this.#labels = gffSection(bytes, "labels");
    this.#fieldIndices = gffSection(bytes, "field indices");
    this.#listIndices = gffSection(bytes, "list indices");
    gffSection(bytes, "field data");
  }

  id(struct: number): number {
    return this.#structs.u32(struct * STRUCT.size + STRUCT.id);
  }

  fieldCount(struct: number): number {
    return this.#structs.u32(struct * STRUCT.size + STRUCT.fieldCount);
  }

  field(struct: number, position: number): number {
    const data = this.#structs.u32(struct * STRUCT.size + STRUCT.data);
    return this.fieldCount(struct) === 1 ? data : this.#fieldIndices.u32(data + position * 4);
  }

  label(field: number): string {
    const number = this.#fields.u32(field * FIELD.size + FIELD.label);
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
      const initial = this.#labels.data[this.#fields.u32(field * FIELD.size + FIELD.label) * LONGEST_LABEL];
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
    const count = this.#listIndices.u32(offset);
    withinLimit("gffFields", count);
    return this.#listIndices.records("a list", { offset: offset + 4, count, size: 4 }, (at) =>
      this.#listIndices.u32(at),
    );
  }

  #data(field: number, type: FieldType): number {
    if (FIELD_TYPES[this.#fields.u32(field * FIELD.size + FIELD.type)] !== type)
      throw damaged(`Field ${field} is no ${type}.`);
    return this.#fields.u32(field * FIELD.size + FIELD.data);
  }
}
