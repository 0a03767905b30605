import { damaged, type ModscryError } from "./errors.ts";
import { withinLimit } from "./limits.ts";
import { unzlib } from "./zlib.ts";

/** Deflate cannot shrink anything further than this, so a larger declared size is damage. */
const BEST_RATIO = 1032;

/** Inflates a zlib stream that must come to exactly `size` bytes. */
export function inflate(packed: Uint8Array, size: number): Uint8Array {
  withinLimit("inflatedBytes", size);
  if (packed.length < 6 || size > packed.length * BEST_RATIO) throw badCompression();
  try {
    // One spare byte shows a stream that is longer than declared.
    const bytes = unzlib(packed, size + 1);
    if (bytes.length === size) return bytes;
  } catch {
    // Whichever way the stream is broken, the user hears the same.
  }
  throw badCompression();
}

export function badCompression(): ModscryError {
  return damaged("Its compressed data is damaged.");
}
