import { unzlibSync } from "fflate/browser";
import { Bytes } from "./bytes.ts";
import { damaged, type ModscryError } from "./errors.ts";
import { withinLimit } from "./limits.ts";

/** Deflate cannot shrink anything further than this, so a larger declared size is damage. */
const BEST_RATIO = 1032;

/** Inflates a zlib stream that must come to exactly `size` bytes. */
export function inflate(packed: Uint8Array, size: number): Uint8Array {
  withinLimit("inflatedBytes", size);
  if (packed.length < 6 || size > packed.length * BEST_RATIO) throw badCompression();
  let bytes: Uint8Array;
  try {
    // One spare byte shows a stream that is longer than declared.
    bytes = unzlibSync(packed, { out: new Uint8Array(size + 1) });
  } catch {
    throw badCompression();
  }
  // fflate skips the checksum, and a flipped bit would then pass as game data.
  if (bytes.length !== size || adler32(bytes) !== new Bytes(packed).view.getUint32(packed.length - 4))
    throw badCompression();
  return bytes;
}

export function badCompression(): ModscryError {
  return damaged("Its compressed data is damaged.");
}

function adler32(bytes: Uint8Array): number {
  let [sum, sumOfSums] = [1, 0];
  for (let start = 0; start < bytes.length; start += 2048) {
    for (let at = start, end = Math.min(start + 2048, bytes.length); at < end; at++) {
      sum += bytes[at] ?? 0;
      sumOfSums += sum;
    }
    sum %= 65521;
    sumOfSums %= 65521;
  }
  return sumOfSums * 65536 + sum;
}
