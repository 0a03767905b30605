// Cuts and replaces stretches of a binary GFF's sections, and moves every number that points behind them.
import { Bytes, joinBytes } from "../../../core/bytes.ts";
import type { GrowingBytes } from "../../../core/growing-bytes.ts";
import { FIELD_TYPES, type FieldType } from "../../../core/schema/tree.ts";
import { FIELD, GFF_HEADER_SIZE, SECTION_NAMES, SECTIONS, type SectionName, STRUCT } from "./binary.ts";
import { LONGEST_LABEL } from "./gff.ts";

interface Splice {
  readonly start: number;
  readonly end: number;
  readonly bytes: Uint8Array;
}

/** A section with its splices made. */
interface Spliced {
  readonly bytes: Bytes;
  /** Rewrites a number in `holder` that points into this section. */
  follow(holder: Bytes, at: number): void;
}

/** The types that are kept in the field data: their size, or how many bytes give the size of the rest. */
const DATA_SIZES: Partial<Record<FieldType, 8 | { readonly prefix: 1 | 4 }>> = {
  dword64: 8,
  int64: 8,
  double: 8,
  resref: { prefix: 1 },
  cexostring: { prefix: 4 },
  cexolocstring: { prefix: 4 },
  void: { prefix: 4 },
};

/** How many bytes of the field data a value takes. Undefined for a type that is not kept there. */
export function storedSize(type: FieldType, data: Bytes, offset: number): number | undefined {
  const size = DATA_SIZES[type];
  if (typeof size !== "object") return size;
  return size.prefix + (size.prefix === 1 ? data.u8(offset) : data.u32(offset));
}

/** Until `finish`, all numbers and offsets are those from before any splice. */
export class GffSplices {
  readonly #file: Bytes;
  readonly #sections: Readonly<Record<SectionName, GrowingBytes>>;
  readonly #splices = new Map(SECTION_NAMES.map((name) => [name, new Map<number, Splice>()]));

  /** `sections` are the file's own, with what has been overwritten or added at their ends. */
  constructor(file: Uint8Array, sections: Readonly<Record<SectionName, GrowingBytes>>) {
    this.#file = new Bytes(file);
    this.#sections = sections;
  }

  replace(section: SectionName, start: number, length: number, bytes: Uint8Array = new Uint8Array()): void {
    this.#splices.get(section)?.set(start, { start, end: start + length, bytes });
  }

  /** Undefined where a number that is not in use points outside its section. */
  finish(): Uint8Array | undefined {
    this.#cutFreedLabels();
    const entries = SECTION_NAMES.map((name) => [name, this.#spliced(name)]);
    const sections = Object.fromEntries(entries) as Record<SectionName, Spliced>;
    try {
      if ([...this.#splices.values()].some(({ size }) => size > 0)) followAll(sections);
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
    return this.#joined(sections);
  }

  #cutFreedLabels(): void {
    const [{ fields }, removed] = [this.#sections, this.#splices.get("fields")];
    if (!removed?.size) return;
    const labelAt = (start: number): number => fields.view.getUint32(start + FIELD.label, true);
    const freed = new Set([...removed.keys()].map(labelAt));
    for (let start = 0; start < fields.length; start += FIELD.size)
      if (!removed.has(start)) freed.delete(labelAt(start));
    for (const label of freed) this.replace("labels", label * LONGEST_LABEL, LONGEST_LABEL);
  }

  #spliced(name: SectionName): Spliced {
    const [{ bytes, length }, { unit }] = [this.#sections[name], SECTIONS[name]];
    const splices = [...(this.#splices.get(name)?.values() ?? [])].sort((a, b) => a.start - b.start);
    const pieces = splices.flatMap((splice, at) => [bytes.subarray(splices[at - 1]?.end, splice.start), splice.bytes]);
    const growth = [0];
    for (const { start, end, bytes } of splices) growth.push((growth.at(-1) ?? 0) + bytes.length - (end - start));
    return {
      bytes: new Bytes(joinBytes([...pieces, bytes.subarray(splices.at(-1)?.end, length)])),
      follow({ view }, at) {
        if (splices.length === 0) return;
        const offset = view.getUint32(at, true) * unit;
        let [passed, ahead] = [0, splices.length];
        while (passed < ahead) {
          const middle = (passed + ahead) >> 1;
          if ((splices[middle] as Splice).end <= offset) passed = middle + 1;
          else ahead = middle;
        }
        view.setUint32(at, (offset + (growth[passed] ?? 0)) / unit, true);
      },
    };
  }

  /** The sections keep their order in the file, and whatever lies between them. */
  #joined(sections: Record<SectionName, Spliced>): Uint8Array {
    const file = this.#file;
    const header = new Bytes(Uint8Array.from(file.data.subarray(0, GFF_HEADER_SIZE)));
    const pieces = [header.data];
    let [read, growth] = [GFF_HEADER_SIZE, 0];
    for (const name of SECTION_NAMES.toSorted((a, b) => file.u32(SECTIONS[a].at) - file.u32(SECTIONS[b].at))) {
      const [{ at, unit }, { data }] = [SECTIONS[name], sections[name].bytes];
      const [start, size] = [file.u32(at), file.u32(at + 4) * unit];
      pieces.push(file.data.subarray(read, start), data);
      header.view.setUint32(at, start + growth, true);
      header.view.setUint32(at + 4, data.length / unit, true);
      [read, growth] = [Math.max(read, start + size), growth + data.length - size];
    }
    return joinBytes([...pieces, file.data.subarray(read)]);
  }
}

function followAll(sections: Record<SectionName, Spliced>): void {
  const { structs, fields, labels, "field data": data, "field indices": indices, "list indices": lists } = sections;
  for (let start = 0; start < structs.bytes.data.length; start += STRUCT.size) {
    const count = structs.bytes.u32(start + STRUCT.fieldCount);
    if (count > 0) (count === 1 ? fields : indices).follow(structs.bytes, start + STRUCT.data);
  }
  for (let at = 0; at + 4 <= indices.bytes.data.length; at += 4) fields.follow(indices.bytes, at);
  const listOffsets = new Set<number>();
  for (let start = 0; start < fields.bytes.data.length; start += FIELD.size) {
    const type = FIELD_TYPES[fields.bytes.u32(start + FIELD.type)] ?? "byte";
    const target = type === "struct" ? structs : type === "list" ? lists : DATA_SIZES[type] && data;
    labels.follow(fields.bytes, start + FIELD.label);
    target?.follow(fields.bytes, start + FIELD.data);
    if (type === "list") listOffsets.add(fields.bytes.u32(start + FIELD.data));
  }
  for (const offset of listOffsets) {
    const count = lists.bytes.view.getUint32(offset, true);
    if (offset + count * 4 >= lists.bytes.data.length) throw new RangeError();
    for (let item = 1; item <= count; item++) structs.follow(lists.bytes, offset + item * 4);
  }
}
