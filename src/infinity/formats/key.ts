import { type ByteSource, expectSignature, readRange, signatureOf } from "../../core/bytes.ts";
import { type Key, readBifNames } from "../../core/layers/key-layer.ts";
import { NameIndex } from "../../core/layers/name-index.ts";
import { withinLimit } from "../../core/limits.ts";
import { RESOURCE_TYPES } from "./resource-types.ts";

const HEADER = { size: 24, bifCount: 0x08, entryCount: 0x0c, bifs: 0x10, entries: 0x14 } as const;
const ENTRY = { size: 14, nameLength: 8, type: 0x08, locator: 0x0a } as const;
const AURORA_HEADER_SIZE = 64;

/** Aurora's KEY has the same signature, but its first table starts after a longer header. */
export function isInfinityKey(source: ByteSource): boolean {
  if (source.size < HEADER.size || signatureOf(source) !== "KEY V1  ") return false;
  const header = readRange(source, "its header", 0, HEADER.size);
  return Math.min(header.u32(HEADER.bifs), header.u32(HEADER.entries)) < AURORA_HEADER_SIZE;
}

export function parseKey(source: ByteSource): Key {
  expectSignature(source, "a game index (KEY)", ["KEY V1  "]);
  const header = readRange(source, "its header", 0, HEADER.size);
  const entryCount = header.u32(HEADER.entryCount);
  withinLimit("indexEntries", entryCount);
  const entries = readRange(source, "its list of resources", header.u32(HEADER.entries), entryCount * ENTRY.size);
  const index = new NameIndex(entries, ENTRY, RESOURCE_TYPES);
  return {
    bifs: readBifNames(source, header.u32(HEADER.bifs), header.u32(HEADER.bifCount)),
    index,
    locate(position) {
      const locator = entries.u32(position * ENTRY.size + ENTRY.locator);
      return { bif: locator >>> 20, id: idInBif(locator, index.type(position) === RESOURCE_TYPES.number("tis")) };
    },
  };
}

/**
 * Tilesets and other files are numbered in separate bits. The top bits never count: classic BIFs keep their own
 * number there, and Enhanced Edition ones 0. Tilesets get negative numbers here, to keep the two apart.
 */
export function idInBif(locator: number, isTileset: boolean): number {
  return isTileset ? -1 - (locator & 0xfc000) : locator & 0x3fff;
}
