import { unzlibSync } from "fflate/browser";
import { Bytes } from "./bytes.ts";

/** Inflates a zlib stream to at most `most` bytes, and throws where it is damaged. */
export function unzlib(packed: Uint8Array, most: number): Uint8Array {
  const bytes = unzlibSync(packed, { out: new Uint8Array(most) });
  // fflate skips the checksum, and a flipped bit would then pass as game data.
  if (adler32(bytes) !== new Bytes(packed).view.getUint32(packed.length - 4)) throw new Error("wrong checksum");
  return bytes;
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
