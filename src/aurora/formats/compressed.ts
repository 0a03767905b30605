// The entries of archives and BIFs, which the Enhanced Edition may compress (neverwinter.nim; no shipped file does).
import { Decompress } from "fzstd";
import { type ByteSource, type Bytes, joinBytes, readRange } from "../../core/bytes.ts";
import { badCompression, inflate } from "../../core/inflate.ts";
import { withinLimit } from "../../core/limits.ts";

const BUFFER = { magic: 0, algorithm: 8, size: 12, plain: 16, zlib: 20, zstd: 24 } as const;
const ALGORITHMS = ["plain", "zlib", "zstd"] as const;
const ZSTD_STEP = 1024;

export interface StoredEntry {
  readonly offset: number;
  readonly storedSize: number;
  readonly isCompressed: boolean;
  /** After decompression. */
  readonly size: number;
}

export function readEntry(source: ByteSource, entry: StoredEntry): Uint8Array {
  withinLimit("resourceBytes", entry.storedSize);
  const stored = readRange(source, "this resource", entry.offset, entry.storedSize);
  return entry.isCompressed ? decompress(stored) : stored.data;
}

function decompress(buffer: Bytes): Uint8Array {
  const algorithm = ALGORITHMS[buffer.u32(BUFFER.algorithm)];
  if (buffer.text(BUFFER.magic, 4) !== "XRES" || algorithm === undefined) throw badCompression();
  const size = buffer.u32(BUFFER.size);
  withinLimit("inflatedBytes", size);
  if (size === 0) return new Uint8Array();
  const packed = buffer.data.subarray(BUFFER[algorithm]);
  const bytes = algorithm === "plain" ? packed : (algorithm === "zlib" ? inflate : unzstd)(packed, size);
  if (bytes.length !== size) throw badCompression();
  return bytes;
}

/** Fed a little at a time, so that a frame longer than declared is stopped early. */
function unzstd(packed: Uint8Array, size: number): Uint8Array {
  const chunks: Uint8Array[] = [];
  let length = 0;
  const stream = new Decompress((chunk) => {
    length += chunk.length;
    if (length > size) throw badCompression();
    chunks.push(chunk);
  });
  try {
    for (let at = 0; at < packed.length; at += ZSTD_STEP)
      stream.push(packed.subarray(at, at + ZSTD_STEP), at + ZSTD_STEP >= packed.length);
  } catch {
    throw badCompression();
  }
  return joinBytes(chunks);
}
