// Finding a file's header, and what its offsets and counts lead to.
import { Bytes, expectSignature, requireRange, sourceOf } from "../bytes.ts";
import { cached } from "../maps.ts";
import {
  type Cursor,
  type FileLayouts,
  type Layout,
  numberAt,
  type SectionPart,
  SIGNATURE_SIZE,
} from "./binary-layout.ts";

export interface Extent {
  /** As stored. */
  readonly start: number;
  readonly claimed: number;
  /** The records, or bytes, that are there. A slice ends where its pool does. */
  readonly count: number;
  /** In bytes, from the start of the file. */
  readonly at: number;
  readonly unit: number;
}

/** The header, and the key of its layout among the versions. */
export function openFile(file: FileLayouts, data: Uint8Array): { header: Cursor; type: string } {
  const bytes = new Bytes(data);
  const start = bytes.text(0, Math.min(SIGNATURE_SIZE, data.length));
  const signature = Object.hasOwn(file.versions, start)
    ? start
    : expectSignature(sourceOf(data), file.kind, Object.keys(file.versions));
  const variant = file.variant?.(bytes, signature);
  const type = variant ? `${signature} ${variant}` : signature;
  const layout = file.versions[type] as Layout;
  requireRange("its header", 0, layout.size, data.length);
  return { header: { bytes, at: 0, layout }, type };
}

/** The layout of a section's records. Text, bytes and files have none. */
export function recordsOf(record: Cursor, { layouts, which }: SectionPart): Layout | undefined {
  return layouts[which ? Math.min(numberAt(record, which), layouts.length - 1) : 0];
}

/** The pool that a slice is cut from, and the record that lists it. */
export function poolOf(record: Cursor, slice: SectionPart): { owner: Cursor; pool: SectionPart } {
  for (let owner: Cursor | undefined = record; owner; owner = owner.parent)
    for (const [, pool] of owner.layout.sections)
      if (pool.holds === "pool" && pool.layouts[0] === slice.layouts[0]) return { owner, pool };
  throw new RangeError("The layout has a slice of no pool.");
}

const descriptions = new Map<string, string>();

/** `its spawn points`. */
function described(label: string): string {
  return cached(descriptions, label, () => `its ${label.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)}`);
}

/** Throws where it lies outside the file. */
export function extentOf(record: Cursor, label: string, part: SectionPart): Extent {
  const start = numberAt(record, part.start);
  const unit = recordsOf(record, part)?.size ?? 1;
  const claimed = part.count ? numberAt(record, part.count) : part.holds === "struct" && start !== 0 ? 1 : 0;
  let [at, count] = [start, part.when?.(record) === false ? 0 : claimed];
  if (part.isSlice) {
    const { owner, pool } = poolOf(record, part);
    at = numberAt(owner, pool.start) + start * unit;
    if (pool.count) count = Math.max(0, Math.min(count, numberAt(owner, pool.count) - start));
  }
  const size = record.bytes.data.length;
  if (count > 0 && at + count * unit > size)
    requireRange(part.file ? "an embedded file" : described(label), at, count * unit, size);
  return { start, claimed, count, at, unit };
}
