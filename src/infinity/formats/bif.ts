import { type ByteSource, expectSignature, joinBytes, readRange, requireRange, sourceOf } from "../../core/bytes.ts";
import { badCompression, inflate } from "../../core/inflate.ts";
import type { Bif } from "../../core/layers/key-layer.ts";
import { withinLimit } from "../../core/limits.ts";
import { idInBif } from "./key.ts";

const HEADER = { size: 20, fileCount: 0x08, tilesetCount: 0x0c, entries: 0x10 } as const;
const FILE = { size: 16, locator: 0x00, offset: 0x04, length: 0x08 } as const;
const TILESET = { size: 20, locator: 0x00, offset: 0x04, tileCount: 0x08, tileSize: 0x0c } as const;
/** Both compressed kinds follow the signature with one number: a name's length (CBF) or the whole size (BIFC). */
const COMPRESSED_HEADER = { size: 12, number: 0x08 } as const;
const BLOCK = { size: 8, unpacked: 0, packed: 4 } as const;

/** Reads any of the three kinds of BIF, told apart by signature and never by extension. */
export function parseBif(source: ByteSource): Bif {
  const kind = expectSignature(source, "a game archive (BIF)", ["BIFFV1  ", "BIF V1.0", "BIFCV1.0"]);
  if (kind === "BIFFV1  ") return parsePlain(source);
  const number = readRange(source, "its header", 0, COMPRESSED_HEADER.size).u32(COMPRESSED_HEADER.number);
  if (kind === "BIFCV1.0") return parsePlain(blockwise(source, number));
  return parsePlain(sourceOf(blockAt(source, COMPRESSED_HEADER.size + number).inflate()));
}

function parsePlain(source: ByteSource): Bif {
  expectSignature(source, "a game archive (BIF)", ["BIFFV1  "]);
  const header = readRange(source, "its header", 0, HEADER.size);
  const [files, tilesets] = [header.u32(HEADER.fileCount), header.u32(HEADER.tilesetCount)];
  withinLimit("indexEntries", files + tilesets);
  const firstTileset = files * FILE.size;
  const table = readRange(source, "its entries", header.u32(HEADER.entries), firstTileset + tilesets * TILESET.size);

  const ranges = new Map<number, { offset: number; size: number }>();
  for (let at = 0; at < firstTileset; at += FILE.size)
    ranges.set(idInBif(table.u32(at + FILE.locator), false), {
      offset: table.u32(at + FILE.offset),
      size: table.u32(at + FILE.length),
    });
  for (let at = firstTileset; at < table.data.length; at += TILESET.size)
    ranges.set(idInBif(table.u32(at + TILESET.locator), true), {
      offset: table.u32(at + TILESET.offset),
      size: table.u32(at + TILESET.tileCount) * table.u32(at + TILESET.tileSize),
    });

  return (id) => {
    const range = ranges.get(id);
    if (!range) return undefined;
    const read = (): Uint8Array => {
      withinLimit("resourceBytes", range.size);
      return readRange(source, "this resource", range.offset, range.size).data;
    };
    return { size: range.size, read };
  };
}

export interface Block {
  readonly size: number;
  /** The offset just past it in the compressed file. */
  readonly end: number;
  inflate(): Uint8Array;
}

/** An unpacked size, a packed size and a zlib stream: the unit of compressed BIFs and of saves. */
export function blockAt(source: ByteSource, offset: number): Block {
  const header = readRange(source, "a compressed block", offset, BLOCK.size);
  const [size, packed, start] = [header.u32(BLOCK.unpacked), header.u32(BLOCK.packed), offset + BLOCK.size];
  requireRange("a compressed block", start, packed, source.size);
  return { size, end: start + packed, inflate: () => inflate(source.read(start, packed), size) };
}

/** A BIFC as the plain BIF inside it, inflating only the blocks that a read touches. */
function blockwise(source: ByteSource, size: number): ByteSource {
  const blocks: (Block & { start: number })[] = [];
  let reached = 0;
  let latest: { block: Block; bytes: Uint8Array } | undefined;
  return {
    size,
    read(offset, length) {
      while (reached < offset + length) {
        const block = blockAt(source, blocks.at(-1)?.end ?? COMPRESSED_HEADER.size);
        if (block.size === 0) throw badCompression();
        blocks.push({ ...block, start: reached });
        reached += block.size;
      }
      const touched = blocks.filter((block) => block.start < offset + length && block.start + block.size > offset);
      return joinBytes(
        touched.map((block) => {
          if (latest?.block !== block) latest = { block, bytes: block.inflate() };
          return latest.bytes.subarray(Math.max(0, offset - block.start), offset + length - block.start);
        }),
      );
    },
  };
}
