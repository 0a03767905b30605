// The ERF family: .erf, .hak, .mod, .nwm and .sav, in V1.0 and in the Enhanced Edition's E1.0.
import { type ByteSource, type Bytes, readRange, requireRange, signatureOf, wrongType } from "../../../core/bytes.ts";
import { ModscryError } from "../../../core/errors.ts";
import { NameIndex } from "../../../core/layers/name-index.ts";
import { withinLimit } from "../../../core/limits.ts";
import type { StoredEntry } from "../compressed.ts";
import { RESOURCE_TYPES } from "../resource-types.ts";

// biome-ignore format: a table
export const ERF_HEADER = {
  size: 160, descriptionCount: 8, descriptionBytes: 12, entryCount: 16, descriptions: 20, keys: 24, ranges: 28,
  year: 32, day: 36, descriptionStrref: 40,
} as const;
export const ERF_KEY = { nameLength: 16, id: 16, type: 20, sha1: 24 } as const;
export const ERF_RANGE = { offset: 0, storedSize: 4, compression: 8, size: 12 } as const;
export const ERF_SIZES = { "V1.0": { key: 24, range: 8 }, "E1.0": { key: 44, range: 16 } } as const;

export const GAME_READS_UP_TO = 2 ** 31;

export interface Erf {
  readonly version: keyof typeof ERF_SIZES;
  readonly header: Bytes;
  readonly keys: Bytes;
  readonly ranges: Bytes;
  readonly index: NameIndex;
  entry(position: number): StoredEntry;
}

export function isErf(source: ByteSource): boolean {
  return /^(ERF|MOD|HAK|SAV|NWM) [VE]1\.[01]/.test(signatureOf(source));
}

export function indexBytesOf({ header, keys, ranges }: Erf): Uint8Array[] {
  return [header.data, keys.data, ranges.data];
}

/** Reads the index only. Offsets are followed, since the toolset leaves a gap after a module's keys. */
export function parseErf(source: ByteSource): Erf {
  const signature = signatureOf(source);
  if (source.size >= 8 && !isErf(source)) throw wrongType("a Neverwinter Nights archive", signature);
  const header = readRange(source, "its header", 0, ERF_HEADER.size);
  const version = signature.slice(4);
  if (version !== "V1.0" && version !== "E1.0")
    throw new ModscryError("unsupported", `This is a Neverwinter Nights 2 archive (${version}).`, {
      remedy: "Only those of the first Neverwinter Nights can be read.",
    });

  const [sizes, count] = [ERF_SIZES[version], header.u32(ERF_HEADER.entryCount)];
  requireRange("its list of names", header.u32(ERF_HEADER.keys), count * sizes.key, source.size);
  withinLimit("indexEntries", count);
  const keys = readRange(source, "its list of names", header.u32(ERF_HEADER.keys), count * sizes.key);
  const ranges = readRange(source, "its list of resources", header.u32(ERF_HEADER.ranges), count * sizes.range);
  return {
    version,
    header,
    keys,
    ranges,
    index: new NameIndex(keys, { ...ERF_KEY, size: sizes.key }, RESOURCE_TYPES),
    entry(position) {
      const at = position * sizes.range;
      const storedSize = ranges.u32(at + ERF_RANGE.storedSize);
      const isCompressed = version === "E1.0" && ranges.u32(at + ERF_RANGE.compression) !== 0;
      const size = isCompressed ? ranges.u32(at + ERF_RANGE.size) : storedSize;
      return { offset: ranges.u32(at + ERF_RANGE.offset), storedSize, isCompressed, size };
    },
  };
}
