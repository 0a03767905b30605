// Replaces and adds entries of an archive. Every other byte stays, gaps and description included, and only moves.
import { sha1 } from "@noble/hashes/legacy";
import { type ByteSource, Bytes, joinBytes, readRange } from "../../../core/bytes.ts";
import { damaged } from "../../../core/errors.ts";
import { ERF_HEADER, ERF_KEY, ERF_RANGE, ERF_SIZES, type Erf } from "./erf.ts";
import { erfKey, requireLoadable } from "./write.ts";

/** A stretch of the old file, and the bytes that take its place. */
interface Splice {
  readonly start: number;
  readonly end: number;
  readonly bytes: Uint8Array;
}

const COPY_STEP = 4 * 2 ** 20;

export function* editErf(
  source: ByteSource,
  erf: Erf,
  changed: ReadonlyMap<string, Uint8Array>,
): Generator<Uint8Array> {
  const sizes = ERF_SIZES[erf.version];
  const added = [...changed.keys()].filter((name) => erf.index.positions(name).length === 0);
  const grown = (table: Bytes, size: number): Bytes =>
    new Bytes(joinBytes([table.data, new Uint8Array(added.length * size)]));
  const [header, keys, ranges] = [grown(erf.header, 0), grown(erf.keys, sizes.key), grown(erf.ranges, sizes.range)];
  const tableSplice = (field: number, old: Bytes, { data }: Bytes): Splice => {
    const start = erf.index.count === 0 ? source.size : erf.header.u32(field);
    return { start, end: start + old.data.length, bytes: data };
  };
  const keySplice = tableSplice(ERF_HEADER.keys, erf.keys, keys);
  const rangeSplice = tableSplice(ERF_HEADER.ranges, erf.ranges, ranges);
  const tables = [{ start: 0, end: ERF_HEADER.size, bytes: header.data }, keySplice, rangeSplice];

  const positions = new Map(added.map((name, at) => [name, erf.index.count + at]));
  for (const [name, position] of positions) keys.data.set(erfKey(name, position), position * sizes.key);
  const ownsItsBytes = soleOwners(erf, tables);
  const entrySplices = new Map<number, Splice>();
  for (const [name, bytes] of changed) {
    const position = positions.get(name) ?? erf.index.positions(name)[0] ?? 0;
    const old = ownsItsBytes.has(position) ? erf.entry(position) : { offset: source.size, storedSize: 0 };
    entrySplices.set(position, { start: old.offset, end: old.offset + old.storedSize, bytes });
  }

  const splices = [...tables, ...entrySplices.values()].sort((a, b) => a.start - b.start);
  const layout = layOut(splices, source.size);
  if (layout.size > source.size) requireLoadable(layout.size);
  header.view.setUint32(ERF_HEADER.entryCount, erf.index.count + added.length, true);
  header.view.setUint32(ERF_HEADER.descriptions, layout.moved(header.u32(ERF_HEADER.descriptions)), true);
  header.view.setUint32(ERF_HEADER.keys, layout.startOf(keySplice), true);
  header.view.setUint32(ERF_HEADER.ranges, layout.startOf(rangeSplice), true);
  for (let position = 0; position < erf.index.count + added.length; position++) {
    const put = (field: number, value: number): void =>
      ranges.view.setUint32(position * sizes.range + field, value, true);
    const splice = entrySplices.get(position);
    put(ERF_RANGE.offset, splice ? layout.startOf(splice) : layout.moved(erf.entry(position).offset));
    if (splice) put(ERF_RANGE.storedSize, splice.bytes.length);
    if (splice && erf.version === "E1.0") {
      put(ERF_RANGE.compression, 0);
      put(ERF_RANGE.size, splice.bytes.length);
      keys.data.set(sha1(splice.bytes), position * sizes.key + ERF_KEY.sha1);
    }
  }
  yield* spliced(source, splices);
}

/** The entries whose bytes nothing else uses. Any other is left where it is, and its new bytes go at the end. */
function soleOwners(erf: Erf, tables: readonly Splice[]): Set<number> {
  const entries = Array.from({ length: erf.index.count }, (_, position) => {
    const { offset, storedSize } = erf.entry(position);
    return { start: offset, end: offset + storedSize, position };
  });
  const description = erf.header.u32(ERF_HEADER.descriptions);
  const others = [
    ...tables,
    { start: description, end: description + Math.min(erf.header.u32(ERF_HEADER.descriptionBytes), 1) },
  ];
  const stretches = [...entries, ...others.map(({ start, end }) => ({ start, end, position: -1 }))]
    .filter(({ start, end }) => end > start)
    .sort((a, b) => a.start - b.start);
  const owners = new Set<number>();
  let reached = 0;
  for (const [at, { start, end, position }] of stretches.entries()) {
    if (start >= reached && end <= (stretches[at + 1]?.start ?? end)) owners.add(position);
    reached = Math.max(reached, end);
  }
  return owners;
}

interface Layout {
  readonly size: number;
  startOf(splice: Splice): number;
  /** Where an untouched byte of the old file ends up. */
  moved(offset: number): number;
}

function layOut(splices: readonly Splice[], oldSize: number): Layout {
  const starts = new Map<Splice, number>();
  const growth = [0];
  for (const [at, splice] of splices.entries()) {
    if (splice.start < (splices[at - 1]?.end ?? 0)) throw damaged("Its tables overlap, so it cannot be edited safely.");
    starts.set(splice, splice.start + (growth[at] ?? 0));
    growth.push((growth[at] ?? 0) + splice.bytes.length - (splice.end - splice.start));
  }
  return {
    size: oldSize + (growth.at(-1) ?? 0),
    startOf: (splice) => starts.get(splice) ?? 0,
    moved(offset) {
      let [low, high] = [0, splices.length];
      while (low < high) {
        const middle = (low + high) >>> 1;
        const { start = 0, end = 0 } = splices[middle] ?? {};
        [low, high] = start < offset && end <= offset ? [middle + 1, high] : [low, middle];
      }
      return offset + (growth[low] ?? 0);
    },
  };
}

function* spliced(source: ByteSource, splices: readonly Splice[]): Generator<Uint8Array> {
  let copied = 0;
  for (const { start, end, bytes } of [...splices, { start: source.size, end: source.size, bytes: new Uint8Array() }]) {
    for (; copied < start; copied += COPY_STEP)
      yield readRange(source, "the archive", copied, Math.min(COPY_STEP, start - copied)).data;
    yield bytes;
    copied = end;
  }
}
