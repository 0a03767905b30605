// Where sections lie: what a file holds besides its tree, and how that follows an edit.
import { cached } from "../maps.ts";
import type { FoundSection, FoundSpace, ReadFile } from "./binary-read.ts";

/** In a file, bytes; in a pool, records. */
export interface Span {
  readonly start: number;
  readonly length: number;
}

export interface StoredSpan extends Span {
  /** The stored count, where it is not that of the records that are there. */
  readonly claimed?: number | undefined;
}

/** The file, or one pool. */
export interface Space {
  /** One for each section, in the order of the tree; in a file, the header's come first. */
  readonly spans: readonly StoredSpan[];
  /** What no section covers. */
  readonly gaps: readonly { readonly start: number; readonly data: Uint8Array }[];
}

/** The file, then its pools. With it, a tree gives back the very bytes that it was read from. */
export type Arrangement = readonly Space[];

export function headerFirst<Section extends { readonly path: readonly unknown[] }>(all: readonly Section[]): Section[] {
  return [...all.filter(({ path }) => path.length === 1), ...all.filter(({ path }) => path.length > 1)];
}

export function endOf(spans: readonly Span[], floor = 0): number {
  return spans.reduce((end, { start, length }) => (length > 0 ? Math.max(end, start + length) : end), floor);
}

/** Each section of a space with its span. A pool that has no count ends with its last slice. */
export function spansIn({ spaces }: ReadFile, space: FoundSpace): (FoundSection & Span)[] {
  if (space.pool) return space.sections.map((section) => ({ ...section, length: section.count }));
  const pools = new Map(spaces.map((each) => [each.pool?.section, each]));
  return headerFirst(space.sections).map((section) => {
    const slices = section.part.count ? undefined : pools.get(section)?.sections;
    const count = slices ? endOf(slices.map(({ start, count }) => ({ start, length: count }))) : section.count;
    return { ...section, length: count * section.unit };
  });
}

export function arrangementOf(read: ReadFile): Arrangement {
  const { bytes, layout } = read.header;
  return read.spaces.map((space) => {
    const spans = spansIn(read, space).map(({ start, length, count, claimed }) =>
      claimed === count ? { start, length } : { start, length, claimed },
    );
    const { at, unit, count } = space.pool?.section ?? { at: 0, unit: 1, count: bytes.data.length };
    const gaps = uncovered(spans, space.pool ? 0 : layout.size, count).map(({ start, length }) => ({
      start,
      data: bytes.data.subarray(at + start * unit, at + (start + length) * unit),
    }));
    return { spans, gaps };
  });
}

function uncovered(spans: readonly Span[], floor: number, size: number): Span[] {
  const gaps: Span[] = [];
  let end = floor;
  const filled = spans.filter(({ length }) => length > 0).sort((a, b) => a.start - b.start);
  for (const { start, length } of [...filled, { start: size, length: 0 }]) {
    if (start > end) gaps.push({ start: end, length: start - end });
    end = Math.max(end, start + length);
  }
  return gaps;
}

/** A section or a gap that is to be given a place. */
export interface Placeable {
  readonly length: number;
  /** Where its forerunner lay. */
  readonly old: Span | undefined;
  /** Sections that shared their bytes go on sharing them while this is equal. */
  readonly value?: unknown;
}

/** Where each is to start when they are laid end to end from `floor`, in their old order. */
export function packed(pieces: readonly Placeable[], floor: number): number[] {
  let previousEnd = floor;
  const order = pieces.map((piece, at) => {
    const { old } = piece;
    const rank = old?.start ?? previousEnd;
    if (old?.length) previousEnd = old.start + old.length;
    return { piece, at, rank, wasFilled: Number(Boolean(old?.length)) };
  });
  order.sort((a, b) => a.rank - b.rank || a.wasFilled - b.wasFilled);
  const [starts, shared] = [Array<number>(pieces.length), new Map<string, number>()];
  let end = floor;
  for (const { piece, at } of order) {
    const take = (): number => {
      end += piece.length;
      return end - piece.length;
    };
    const { old, value } = piece;
    starts[at] = old?.length && value ? cached(shared, JSON.stringify([old.start, old.length, value]), take) : take();
  }
  return starts;
}
