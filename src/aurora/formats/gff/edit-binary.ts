// Patches a binary GFF in place, since many writers lay files out in ways that a tree alone cannot give back.
import { type Bytes, joinBytes } from "../../../core/bytes.ts";
import { attempt, ModscryError } from "../../../core/errors.ts";
import { hashOf } from "../../../core/plan.ts";
import { FIELD_TYPES, type Field, type Struct } from "../../../core/schema/tree.ts";
import { encodeText, isSingleByte } from "../../../core/text.ts";
import { FIELD, GFF_HEADER_SIZE, gffSection, parseBinaryGff, STRUCT } from "./binary.ts";
import type { Gff } from "./gff.ts";
import { writeJsonGff } from "./json-write.ts";
import { requireFit, writeBinaryGff } from "./write.ts";

/** The header is a run of (offset, amount) pairs, one for each section. */
const HEADER = { firstSection: 8, pair: 8, dataOffset: 32, dataLength: 36 } as const;
const IN_FIELD_DATA = /^(dword64|int64|double|cexostring|resref|cexolocstring|void)$/;
const LENGTH_SIZE = 4;

/** New bytes for a range of the field data. */
interface Splice {
  readonly start: number;
  readonly end: number;
  readonly bytes: Uint8Array;
}

export function editBinaryGff(bytes: Uint8Array, before: Gff, after: Gff, encoding: string): Uint8Array {
  const patch = new Patch(bytes, encoding);
  const patched = before.type === after.type && patch.struct(0, before.root, after.root) && patch.finish(after);
  if (patched) return patched;
  if (!isSingleByte(encoding) && writeJsonGff(after).includes("\ufffd"))
    throw new ModscryError("refused", `Some of its text is not ${encoding}, and writing it anew would lose that.`, {
      remedy: "Leave out --encoding, or name the right one.",
    });
  return writeBinaryGff(after, encoding);
}

/** Its methods give false where the change cannot be made in place. */
class Patch {
  readonly #file: Uint8Array;
  readonly #encoding: string;
  readonly #structs: Bytes;
  readonly #fields: Bytes;
  readonly #data: Bytes;
  readonly #fieldIndices: Bytes;
  readonly #listIndices: Bytes;
  /** How often the walk reached each field: more than once where structs share it, or are shared themselves. */
  readonly #visits: Uint32Array;
  readonly #changed: number[] = [];
  readonly #splices: Splice[] = [];

  constructor(bytes: Uint8Array, encoding: string) {
    this.#file = new Uint8Array(bytes);
    this.#encoding = encoding;
    this.#structs = gffSection(bytes, "structs");
    this.#fields = gffSection(this.#file, "fields");
    this.#data = gffSection(bytes, "field data");
    this.#fieldIndices = gffSection(bytes, "field indices");
    this.#listIndices = gffSection(bytes, "list indices");
    this.#visits = new Uint32Array(this.#fields.data.length / FIELD.size);
  }

  struct(index: number, before: Struct, after: Struct): boolean {
    const count = before.fields.length;
    if (before.id !== after.id || count !== after.fields.length) return false;
    const data = this.#structs.u32(index * STRUCT.size + STRUCT.data);
    return before.fields.every((field, at) =>
      this.#field(count === 1 ? data : this.#fieldIndices.u32(data + at * 4), field, after.fields[at] as Field),
    );
  }

  finish(wanted: Gff): Uint8Array | false {
    if (this.#changed.some((index) => this.#visits[index] !== 1) || this.#fieldsAreOverlapped()) return false;
    if (this.#splices.length === 0) return this.#file;
    // Fields may share their data, or overlap it, in more ways than are worth telling apart. So the result is read back.
    const patched = this.#withStrings();
    const canonical = (gff: Gff): string => hashOf([writeBinaryGff(gff, this.#encoding)]);
    return attempt(() => canonical(parseBinaryGff(patched, this.#encoding)) === canonical(wanted)) === true && patched;
  }

  #fieldsAreOverlapped(): boolean {
    const { byteOffset: start, length } = this.#fields.data;
    const others = (["structs", "labels", "field data", "field indices", "list indices"] as const).map(
      (name) => gffSection(this.#file, name).data,
    );
    return (
      start < GFF_HEADER_SIZE ||
      others.some(
        (other) => Math.max(start, other.byteOffset) < Math.min(start + length, other.byteOffset + other.length),
      )
    );
  }

  #field(index: number, before: Field, after: Field): boolean {
    if (before.label !== after.label || before.type !== after.type) return false;
    this.#visits[index] = (this.#visits[index] ?? 0) + 1;
    const data = this.#fields.u32(index * FIELD.size + FIELD.data);
    if (before.type === "struct" && after.type === "struct") return this.struct(data, before.value, after.value);
    if (before.type === "list" && after.type === "list")
      return (
        before.value.length === after.value.length &&
        before.value.every((item, at) =>
          this.struct(this.#listIndices.u32(data + 4 + at * 4), item, after.value[at] as Struct),
        )
      );
    if (Object.is(before.value, after.value)) return true;
    this.#changed.push(index);
    return this.#put(index, after, data);
  }

  #put(index: number, { type, value }: Field, data: number): boolean {
    const [{ view }, at] = [this.#fields, index * FIELD.size + FIELD.data];
    if (type === "byte") view.setUint8(at, requireFit(type, value));
    else if (type === "word") view.setUint16(at, requireFit(type, value), true);
    else if (type === "float") view.setFloat32(at, value, true);
    else if (type === "char" || type === "short" || type === "dword" || type === "int")
      view.setUint32(at, requireFit(type, value), true);
    else if (type === "cexostring" && data + LENGTH_SIZE <= this.#data.data.length) {
      const text = encodeText(value, this.#encoding);
      const bytes = joinBytes([new Uint8Array(LENGTH_SIZE), text]);
      new DataView(bytes.buffer).setUint32(0, text.length, true);
      this.#splices.push({ start: data, end: data + LENGTH_SIZE + this.#data.u32(data), bytes });
    } else return false;
    return true;
  }

  /** Puts the new strings where the old ones were, and moves every offset behind them. */
  #withStrings(): Uint8Array {
    const splices = this.#splices.sort((a, b) => a.start - b.start);
    let [passed, growth] = [0, 0];
    const pass = (upTo: number): void => {
      for (let next = splices[passed]; next && next.end <= upTo; next = splices[++passed])
        growth += next.bytes.length - (next.end - next.start);
    };
    for (const { field, offset } of this.#dataOffsets()) {
      pass(offset);
      this.#fields.view.setUint32(field * FIELD.size + FIELD.data, offset + growth, true);
    }
    pass(Number.POSITIVE_INFINITY);

    const header = new DataView(this.#file.buffer);
    const base = header.getUint32(HEADER.dataOffset, true);
    for (let at = HEADER.firstSection; at < GFF_HEADER_SIZE; at += HEADER.pair)
      if (header.getUint32(at, true) > base) header.setUint32(at, header.getUint32(at, true) + growth, true);
    header.setUint32(HEADER.dataLength, this.#data.data.length + growth, true);
    const keptFrom = [0, ...splices.map(({ end }) => base + end)];
    const pieces = splices.flatMap(({ start, bytes }, at) => [this.#file.subarray(keptFrom[at], base + start), bytes]);
    return joinBytes([...pieces, this.#file.subarray(keptFrom.at(-1))]);
  }

  /** The fields in use that point into the field data, by where they point. */
  #dataOffsets(): { field: number; offset: number }[] {
    const offsets: { field: number; offset: number }[] = [];
    this.#visits.forEach((visits, field) => {
      if (visits > 0 && IN_FIELD_DATA.test(FIELD_TYPES[this.#fields.u32(field * FIELD.size + FIELD.type)] ?? ""))
        offsets.push({ field, offset: this.#fields.u32(field * FIELD.size + FIELD.data) });
    });
    return offsets.sort((a, b) => a.offset - b.offset);
  }
}
