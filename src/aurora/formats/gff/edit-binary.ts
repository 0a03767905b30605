// Patches a binary GFF in place, since many writers lay files out in ways that a tree alone cannot give back.
import { type Bytes, sameBytes } from "../../../core/bytes.ts";
import { attempt, ModscryError } from "../../../core/errors.ts";
import { type Pairs, unpaired } from "../../../core/merging/align.ts";
import { type Field, listIn, type Struct } from "../../../core/schema/tree.ts";
import { isSingleByte } from "../../../core/text.ts";
import { FIELD, gffSection, parseBinaryGff, type SectionName, STRUCT } from "./binary.ts";
import { pairFields, pairItems, sameField, sameStruct } from "./edit-pairs.ts";
import { GffSplices, storedSize } from "./edit-splices.ts";
import type { Gff } from "./gff.ts";
import { writeJsonGff } from "./json-write.ts";
import { GffWriter, NO_DATA, writeBinaryGff } from "./write.ts";

export function editBinaryGff(bytes: Uint8Array, before: Gff, after: Gff, encoding: string): Uint8Array {
  const patched = before.type === after.type ? attempt(() => patch(bytes, before, after, encoding)) : undefined;
  if (patched instanceof Uint8Array) return patched;
  if (!isSingleByte(encoding) && writeJsonGff(after).includes("\ufffd"))
    throw new ModscryError("refused", `Some of its text is not ${encoding}, and writing it anew would lose that.`, {
      remedy: "Leave out --encoding, or name the right one.",
    });
  // This also names the field of a value that does not fit.
  return writeBinaryGff(after, encoding);
}

function patch(bytes: Uint8Array, before: Gff, after: Gff, encoding: string): Uint8Array | undefined {
  // A file in the toolset's order stays in it. Asking early spares pairing the million entries of a faction file.
  const isInToolsetOrder = (): boolean => attempt(() => sameBytes(writeBinaryGff(before, encoding), bytes)) === true;
  const isResized = after.root.fields.some(
    ({ label, type, value }) => type === "list" && value.length !== listIn(before.root, label).length,
  );
  if (isResized && isInToolsetOrder()) return undefined;
  const edit = new Patch(bytes, encoding);
  edit.struct(0, before.root, after.root);
  if (edit.isReshaped && !isResized && isInToolsetOrder()) return undefined;
  // Parts may be shared, or overlap, in more ways than are worth telling apart. So the result is read back.
  const patched = edit.splices.finish();
  return patched && sameStruct(parseBinaryGff(patched, encoding).root, after.root) ? patched : undefined;
}

/** What is new goes to the end of its section, and what is gone is cut out. */
class Patch {
  isReshaped = false;
  readonly splices: GffSplices;
  readonly #writer: GffWriter;
  readonly #structs: Bytes;
  readonly #fields: Bytes;
  readonly #data: Bytes;
  readonly #fieldIndices: Bytes;
  readonly #listIndices: Bytes;

  constructor(bytes: Uint8Array, encoding: string) {
    this.#writer = new GffWriter(encoding, bytes);
    this.splices = new GffSplices(bytes, this.#writer.sections);
    this.#structs = gffSection(bytes, "structs");
    this.#fields = gffSection(bytes, "fields");
    this.#data = gffSection(bytes, "field data");
    this.#fieldIndices = gffSection(bytes, "field indices");
    this.#listIndices = gffSection(bytes, "list indices");
  }

  struct(index: number, before: Struct, after: Struct): void {
    if (before === after) return;
    const [{ structs, "field indices": indices }, start] = [this.#writer.sections, index * STRUCT.size];
    structs.put(start + STRUCT.id, after.id);
    const old = this.#fieldsOf(index);
    const fields = this.#members(old, before.fields, after.fields, pairFields(before, after), {
      edit: (at, was, field) => this.#field(at, was, field),
      add: (field) => this.#writer.field(field),
      remove: (at, field) => this.#removeField(at, field),
    });
    if (!fields) return;
    // A struct with one field names it directly.
    const [block, data] = [fields.length > 1 ? words(fields) : undefined, this.#structs.u32(start + STRUCT.data)];
    if (old.length > 1) this.splices.replace("field indices", data, old.length * 4, block);
    structs.put(start + STRUCT.fieldCount, fields.length);
    if (!block) structs.put(start + STRUCT.data, fields[0] ?? NO_DATA);
    else if (old.length <= 1) {
      structs.put(start + STRUCT.data, indices.length);
      indices.append(block);
    }
  }

  /** The numbers of a struct's fields or a list's items after the edit, or undefined where they are as before. */
  #members<Member>(
    old: readonly number[],
    before: readonly Member[],
    after: readonly Member[],
    pairs: Pairs,
    how: {
      edit(index: number, before: Member, after: Member): void;
      add(member: Member): number;
      remove(index: number, member: Member): void;
    },
  ): number[] | undefined {
    const indices = after.map((member, at) => {
      const from = pairs[at];
      if (from === undefined) return how.add(member);
      how.edit(old[from] as number, before[from] as Member, member);
      return old[from] as number;
    });
    if (before.length === after.length && pairs.every((from, at) => from === at)) return undefined;
    for (const at of unpaired(pairs, before.length)) how.remove(old[at] as number, before[at] as Member);
    this.isReshaped = true;
    return indices;
  }

  #field(index: number, before: Field, after: Field): void {
    if (before === after) return;
    const at = index * FIELD.size + FIELD.data;
    const data = this.#fields.u32(at);
    if (before.type === "struct" && after.type === "struct") this.struct(data, before.value, after.value);
    else if (before.type === "list" && after.type === "list") this.#list(data, before.value, after.value);
    else if (!sameField(before, after)) this.#value(at, after);
  }

  #list(offset: number, before: readonly Struct[], after: readonly Struct[]): void {
    const items = this.#members(this.#itemsAt(offset), before, after, pairItems(before, after), {
      edit: (at, was, item) => this.struct(at, was, item),
      add: (item) => this.#writer.struct(item),
      remove: (at, item) => this.#removeStruct(at, item),
    });
    if (items) this.splices.replace("list indices", offset, 4 + before.length * 4, words([items.length, ...items]));
  }

  #value(at: number, field: Field): void {
    const { fields, "field data": section } = this.#writer.sections;
    const data = this.#fields.u32(at);
    const size = storedSize(field.type, this.#data, data);
    if (field.type === "float") fields.view.setFloat32(at, field.value, true);
    // The spare bytes of a small number stay.
    else if (field.type === "byte") fields.view.setUint8(at, this.#writer.value(field));
    else if (field.type === "word") fields.view.setUint16(at, this.#writer.value(field), true);
    else if (size === undefined) fields.put(at, this.#writer.value(field));
    else {
      const start = this.#writer.value(field);
      this.splices.replace("field data", data, size, section.bytes.slice(start, section.length));
      section.bytes.fill(0, start, section.length);
      section.length = start;
    }
  }

  #removeStruct(index: number, { fields }: Struct): void {
    for (const [at, field] of this.#fieldsOf(index).entries()) this.#removeField(field, fields[at] as Field);
    const data = this.#structs.u32(index * STRUCT.size + STRUCT.data);
    if (fields.length > 1) this.splices.replace("field indices", data, fields.length * 4);
    this.splices.replace("structs", index * STRUCT.size, STRUCT.size);
  }

  #removeField(index: number, field: Field): void {
    const data = this.#fields.u32(index * FIELD.size + FIELD.data);
    const cut = (section: SectionName, size: number | undefined): void => {
      if (size !== undefined) this.splices.replace(section, data, size);
    };
    if (field.type === "struct") this.#removeStruct(data, field.value);
    else if (field.type === "list") {
      for (const [at, item] of this.#itemsAt(data).entries()) this.#removeStruct(item, field.value[at] as Struct);
      cut("list indices", 4 + field.value.length * 4);
    } else cut("field data", storedSize(field.type, this.#data, data));
    this.splices.replace("fields", index * FIELD.size, FIELD.size);
  }

  #fieldsOf(struct: number): number[] {
    const data = this.#structs.u32(struct * STRUCT.size + STRUCT.data);
    const length = this.#structs.u32(struct * STRUCT.size + STRUCT.fieldCount);
    return length === 1 ? [data] : Array.from({ length }, (_, at) => this.#fieldIndices.u32(data + at * 4));
  }

  #itemsAt(offset: number): number[] {
    return Array.from({ length: this.#listIndices.u32(offset) }, (_, at) => this.#listIndices.u32(offset + 4 + at * 4));
  }
}

function words(numbers: readonly number[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(numbers.length * 4));
  for (const [at, number] of numbers.entries()) view.setUint32(at * 4, number, true);
  return new Uint8Array(view.buffer);
}
