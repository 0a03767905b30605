// The game's index and the BIFs that it points into, in V1 and in the Enhanced Edition's E1.
import { type ByteSource, expectSignature, readRange, signatureOf } from "../../core/bytes.ts";
import { type Bif, type Key, readBifNames } from "../../core/layers/key-layer.ts";
import { NameIndex } from "../../core/layers/name-index.ts";
import { withinLimit } from "../../core/limits.ts";
import { readEntry } from "./compressed.ts";
import { RESOURCE_TYPES } from "./resource-types.ts";

const KEY_HEADER = { size: 64, bifCount: 8, entryCount: 12, bifs: 16, entries: 20 } as const;
const KEY_ENTRY = { size: 22, nameLength: 16, type: 16, id: 18 } as const;
const BIF_HEADER = { size: 20, entryCount: 8, entries: 16 } as const;
const BIF_ENTRY = { offset: 4, storedSize: 8, compression: 16, size: 20 } as const;
const BIF_ENTRY_SIZES = { "BIFFV1  ": 16, "BIFFE1  ": 24 } as const;
const POSITION_BITS = 20;

/** The Infinity Engine's KEY has the same signature, but its first table starts after a shorter header. */
export function isAuroraKey(source: ByteSource): boolean {
  if (source.size < KEY_HEADER.size || !/^KEY [VE]1 {2}/.test(signatureOf(source))) return false;
  const header = readRange(source, "its header", 0, KEY_HEADER.size);
  return Math.min(header.u32(KEY_HEADER.bifs), header.u32(KEY_HEADER.entries)) >= KEY_HEADER.size;
}

export function parseKey(source: ByteSource): Key {
  expectSignature(source, "a game index (KEY)", ["KEY V1  ", "KEY E1  "]);
  const header = readRange(source, "its header", 0, KEY_HEADER.size);
  const count = header.u32(KEY_HEADER.entryCount);
  withinLimit("indexEntries", count);
  const entries = readRange(source, "its list of resources", header.u32(KEY_HEADER.entries), count * KEY_ENTRY.size);
  return {
    bifs: readBifNames(source, header.u32(KEY_HEADER.bifs), header.u32(KEY_HEADER.bifCount)),
    index: new NameIndex(entries, KEY_ENTRY, RESOURCE_TYPES),
    locate(position) {
      const id = entries.u32(position * KEY_ENTRY.size + KEY_ENTRY.id);
      return { bif: id >>> POSITION_BITS, id: id % 2 ** POSITION_BITS };
    },
  };
}

export function parseBif(source: ByteSource): Bif {
  const version = expectSignature(source, "a game archive (BIF)", ["BIFFV1  ", "BIFFE1  "]);
  const header = readRange(source, "its header", 0, BIF_HEADER.size);
  const [count, entrySize] = [header.u32(BIF_HEADER.entryCount), BIF_ENTRY_SIZES[version]];
  withinLimit("indexEntries", count);
  const table = readRange(source, "its entries", header.u32(BIF_HEADER.entries), count * entrySize);
  return (position) => {
    if (position >= count) return undefined;
    const at = position * entrySize;
    const storedSize = table.u32(at + BIF_ENTRY.storedSize);
    const isCompressed = version === "BIFFE1  " && table.u32(at + BIF_ENTRY.compression) !== 0;
    const size = isCompressed ? table.u32(at + BIF_ENTRY.size) : storedSize;
    const entry = { offset: table.u32(at + BIF_ENTRY.offset), storedSize, isCompressed, size };
    return { size, read: () => readEntry(source, entry) };
  };
}
