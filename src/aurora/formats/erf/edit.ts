// Replaces, adds, removes and renames entries of an archive. Every other byte stays, gaps and description included,
// and only moves.
import { sha1 } from "@noble/hashes/legacy";
import { type ByteSource, Bytes, readRange, sameBytes } from "../../../core/bytes.ts";
import { attempt, damaged } from "../../../core/errors.ts";
import { inCaseOf } from "../../../core/plan.ts";
import { latin1 } from "../../../core/text.ts";
import { readEntry } from "../compressed.ts";
import { ERF_HEADER, ERF_KEY, ERF_RANGE, ERF_SIZES, type Erf } from "./erf.ts";
import { erfKey, requireLoadable } from "./write.ts";

/** A stretch of the old file, and the bytes that take its place. */
interface Splice {
  readonly start: number;
  readonly end: number;
  readonly bytes: Uint8Array;
}

/** An entry of the new archive: its position in the old one, and what is new about it. */
interface NextEntry {
  readonly old?: number;
  name?: string;
  bytes?: Uint8Array;
}

const COPY_STEP = 4 * 2 ** 20;

/** `contents` has null for a name that goes. `formerNames` says which old entry takes each new name. */
export function* editErf(
  source: ByteSource,
  erf: Erf,
  contents: ReadonlyMap<string, Uint8Array | null>,
  formerNames: ReadonlyMap<string, string> = new Map(),
): Generator<Uint8Array> {
  const sizes = ERF_SIZES[erf.version];
  const { entries, removed } = nextEntries(source, erf, contents, formerNames);
  const [header, ranges] = [new Bytes(Uint8Array.from(erf.header.data)), rowsOf(erf.ranges, sizes.range, entries)];
  const tableSplice = (field: number, old: Bytes, { data }: Bytes): Splice => {
    const start = erf.index.count === 0 ? source.size : erf.header.u32(field);
    return { start, end: start + old.data.length, bytes: data };
  };
  const keySplice = tableSplice(ERF_HEADER.keys, erf.keys, keysOf(erf, entries));
  const rangeSplice = tableSplice(ERF_HEADER.ranges, erf.ranges, ranges);
  const tables = [{ start: 0, end: ERF_HEADER.size, bytes: header.data }, keySplice, rangeSplice];

  const ownsItsBytes = soleOwners(erf, tables);
  const inPlaceOf = (old: number | undefined, bytes: Uint8Array): Splice => {
    const { offset = source.size, storedSize = 0 } = old !== undefined && ownsItsBytes.has(old) ? erf.entry(old) : {};
    return { start: offset, end: offset + storedSize, bytes };
  };
  const entrySplices = entries.map(({ old, bytes }) => bytes && inPlaceOf(old, bytes));
  const splices = [...tables, ...entrySplices, ...removed.map((old) => inPlaceOf(old, new Uint8Array()))]
    .filter((splice) => splice !== undefined)
    .sort((a, b) => a.start - b.start);

  const layout = layOut(splices, source.size);
  if (layout.size > source.size) requireLoadable(layout.size);
  header.view.setUint32(ERF_HEADER.entryCount, entries.length, true);
  header.view.setUint32(ERF_HEADER.descriptions, layout.moved(header.u32(ERF_HEADER.descriptions)), true);
  header.view.setUint32(ERF_HEADER.keys, layout.startOf(keySplice), true);
  header.view.setUint32(ERF_HEADER.ranges, layout.startOf(rangeSplice), true);
  for (const [position, splice] of entrySplices.entries()) {
    const at = position * sizes.range;
    const put = (field: number, value: number): void => ranges.view.setUint32(at + field, value, true);
    put(ERF_RANGE.offset, splice ? layout.startOf(splice) : layout.moved(ranges.u32(at + ERF_RANGE.offset)));
    if (splice) put(ERF_RANGE.storedSize, splice.bytes.length);
    if (splice && erf.version === "E1.0") {
      put(ERF_RANGE.compression, 0);
      put(ERF_RANGE.size, splice.bytes.length);
    }
  }
  yield* spliced(source, splices);
}

/** Every entry of a repeated name is renamed or removed, or else a hidden one would come into use. */
function nextEntries(
  source: ByteSource,
  erf: Erf,
  contents: ReadonlyMap<string, Uint8Array | null>,
  formerNames: ReadonlyMap<string, string>,
): { entries: NextEntry[]; removed: number[] } {
  const entries = Array.from({ length: erf.index.count }, (_, old): NextEntry => ({ old }));
  const [renamedAway, removed] = [new Set(formerNames.values()), new Set<number>()];
  for (const [name, bytes] of contents) {
    const former = formerNames.get(name);
    const own = renamedAway.has(name) ? [] : erf.index.positions(name);
    if (!bytes || former !== undefined) for (const old of own) removed.add(old);
    if (!bytes) continue;
    const copies = (former === undefined ? own : erf.index.positions(former)).flatMap((old) => entries[old] ?? []);
    if (former !== undefined) for (const copy of copies) copy.name = name;
    const [used] = copies;
    if (used?.old === undefined) entries.push({ name, bytes });
    else if (!holds(source, erf, used.old, bytes)) used.bytes = bytes;
  }
  return { entries: entries.filter((_, position) => !removed.has(position)), removed: [...removed] };
}

/** An entry that has its new bytes already is left as it is stored, which may be compressed. */
function holds(source: ByteSource, erf: Erf, position: number, bytes: Uint8Array): boolean {
  const entry = erf.entry(position);
  return entry.size === bytes.length && attempt(() => sameBytes(readEntry(source, entry), bytes)) === true;
}

/** One of the archive's two tables, with each old entry's row in its new position. */
function rowsOf(table: Bytes, size: number, entries: readonly NextEntry[]): Bytes {
  const rows = new Uint8Array(entries.length * size);
  for (const [position, { old }] of entries.entries())
    if (old !== undefined) rows.set(table.data.subarray(old * size, (old + 1) * size), position * size);
  return new Bytes(rows);
}

function keysOf(erf: Erf, entries: readonly NextEntry[]): Bytes {
  const size = ERF_SIZES[erf.version].key;
  const keys = rowsOf(erf.keys, size, entries);
  for (const [position, { old, name, bytes }] of entries.entries()) {
    const at = position * size;
    if (name !== undefined) {
      const [stored = ""] = latin1(keys.data.subarray(at, at + ERF_KEY.nameLength)).split("\0");
      const key = erfKey(inCaseOf(stored, name), position);
      keys.data.set(key.subarray(0, ERF_KEY.nameLength), at);
      keys.data.set(key.subarray(ERF_KEY.type, ERF_KEY.type + 2), at + ERF_KEY.type);
    }
    // An entry's id is its position, in all but the archives of a few careless tools.
    if (old === undefined || keys.u32(at + ERF_KEY.id) === old) keys.view.setUint32(at + ERF_KEY.id, position, true);
    if (bytes && erf.version === "E1.0") keys.data.set(sha1(bytes), at + ERF_KEY.sha1);
  }
  return keys;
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
