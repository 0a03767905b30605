// Which pack of a project an archive comes from. The toolset's saves hide that from its date, and a copy from its name.
import type { LastPack } from "../../../operations/files/newer-sources.ts";

/** A time when an archive agreed with the sources: a pack, or the first unpack of one that came from elsewhere. */
export interface Pack {
  /** Its full path. */
  readonly archive: string;
  readonly target: string | undefined;
  readonly started: number;
  /** The archive's date when it was last packed or wholly unpacked. */
  readonly saved?: number | undefined;
  /** Its id in the undo store, unless it changed no file. */
  readonly write: string | undefined;
  /** A checksum of each entry, and of each name whose source agreed with it. */
  readonly marks: Uint32Array;
  readonly names: Uint32Array;
  /** Of the sources, by full path. Only the latest packs keep them. */
  readonly digests?: ReadonlyMap<string, string> | undefined;
  readonly unpacks?: readonly Unpack[] | undefined;
}

/** What one `unpack` has done since a pack. */
export interface Unpack {
  readonly archive: string;
  /** Of the entries that it took. */
  readonly marks: Uint32Array;
  readonly write: string | undefined;
  readonly time: number;
  /** By full path. Null for a source that it removed. */
  readonly digests: ReadonlyMap<string, string | null>;
}

export interface Origin extends Pick<LastPack, "isTied" | "isInDoubt"> {
  /** The earliest of those that are most like the archive, which loses no work. */
  readonly pack: Pack;
  /** What came from this very archive since any of those. */
  readonly unpacks: readonly Unpack[];
  /** False where the archive may be older than all of them. */
  readonly isProven: boolean;
}

export const sameMarks = (a: Uint32Array, b: Uint32Array): boolean =>
  a.length === b.length && a.every((mark, at) => mark === b[at]);

/** `all` has the latest first, and `marks` goes by the entry's name. A write that is `undone` does not count. */
export function originOf(
  all: readonly Pack[],
  undone: ReadonlySet<string>,
  path: string,
  marks: ReadonlyMap<string, number>,
): Origin | undefined {
  const stands = ({ write = "" }: Pack | Unpack): boolean => !undone.has(write);
  const unpacksOf = ({ unpacks = [] }: Pack): Unpack[] => unpacks.filter(stands);
  const packs = all.filter(stands);
  const held = new Set(marks.values());
  const alike = packs.flatMap((pack) => {
    const shared = pack.marks.filter((mark) => held.has(mark)).length;
    const distance = pack.marks.length + held.size - 2 * shared;
    return pack.archive === path || (shared > 0 && 2 * shared >= pack.marks.length) ? { pack, distance } : [];
  });
  const least = Math.min(...alike.map(({ distance }) => distance));
  const nearest = alike.flatMap(({ pack, distance }) => (distance === least ? pack : []));
  const pack = nearest.at(-1);
  if (!pack) return undefined;
  const earlier = packs.slice(packs.indexOf(pack) + 1);
  // It lies where one was made, or has what the pack before did not.
  const isProven =
    nearest.some(({ archive }) => archive === path) ||
    earlier.some(({ archive, target }) => archive === pack.archive && target === pack.target);
  // Where a source differs from an entry that was seen before, it is the source that has moved on.
  const seen = packs.flatMap((each) => [each, ...unpacksOf(each)]);
  const isOutdated = (mark: number): boolean => seen.some((each) => each.marks.includes(mark));
  return {
    pack,
    // What came from another copy is work that this one may lack.
    unpacks: nearest.flatMap(unpacksOf).filter(({ archive }) => archive === path),
    isProven,
    isTied: nearest.some((each) => !sameMarks(each.marks, pack.marks)),
    isInDoubt: (name) => !isProven || isOutdated(marks.get(name) ?? -1),
  };
}
