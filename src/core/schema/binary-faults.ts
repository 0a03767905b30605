// What is wrong with the offsets, counts and indices of a file that can still be read.
import { type Span, spansIn } from "./binary-places.ts";
import type { FoundSection, FoundSpace, ReadFile } from "./binary-read.ts";

export interface Overlap {
  readonly section: FoundSection;
  /** Undefined for the header. */
  readonly other: FoundSection | undefined;
}

/** Each section of a file or pool that begins inside an earlier one. Compilers let equal texts share their bytes. */
export function overlapsIn(read: ReadFile, space: FoundSpace): Overlap[] {
  const spans = spansIn(read, space).filter(({ length }) => length > 0);
  const overlaps: Overlap[] = [];
  let [end, other]: [number, (FoundSection & Span) | undefined] = [space.pool ? 0 : read.header.layout.size, undefined];
  for (const section of spans.sort((a, b) => a.start - b.start)) {
    const isSharedText = section.part.holds === "text" && other?.part.holds === "text";
    if (section.start < end && !isSharedText) overlaps.push({ section, other });
    if (section.start + section.length > end) [end, other] = [section.start + section.length, section];
  }
  return overlaps;
}

/** The slices that claim more records than their pool has. */
export function slicesPastEnd({ spaces }: ReadFile): FoundSection[] {
  return spaces.flatMap(({ pool, sections }) => (pool ? sections.filter(({ claimed, count }) => claimed > count) : []));
}
