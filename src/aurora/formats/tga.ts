// TGA, as far as palettes need it: true colour, plain or run-length packed.
import { Bytes, requireRange } from "../../core/bytes.ts";
import { damaged } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";

export const TGA_HEADER = { size: 18, idLength: 0, type: 2, width: 12, height: 14, depth: 16, flags: 17 } as const;
const TYPES = { plain: 2, packed: 10 } as const;
const TOP_ROW_FIRST = 0x20;
const RUN = { repeats: 0x80, longest: 128 } as const;

export interface Tga {
  readonly width: number;
  readonly height: number;
  /** Red, green and blue, with rows counted from the top. */
  colourAt(column: number, row: number): number[];
}

export function isTrueColourTga(data: Uint8Array): boolean {
  const [type, depth] = [data[TGA_HEADER.type], data[TGA_HEADER.depth]];
  return (type === TYPES.plain || type === TYPES.packed) && (depth === 24 || depth === 32);
}

export function parseTga(data: Uint8Array): Tga {
  requireRange("its header", 0, TGA_HEADER.size, data.length);
  if (!isTrueColourTga(data))
    throw damaged("This is not a true-colour TGA.", { remedy: "Save it with 24 or 32 bits for each pixel." });
  const bytes = new Bytes(data);
  const [width, height] = [bytes.u16(TGA_HEADER.width), bytes.u16(TGA_HEADER.height)];
  withinLimit("imagePixels", width * height);
  const size = bytes.u8(TGA_HEADER.depth) / 8;
  const start = TGA_HEADER.size + bytes.u8(TGA_HEADER.idLength);
  const pixels =
    bytes.u8(TGA_HEADER.type) === TYPES.packed
      ? unpacked(bytes, start, width * height, size)
      : bytes.slice("its pixels", start, width * height * size);
  const isTopFirst = bytes.u8(TGA_HEADER.flags) & TOP_ROW_FIRST;
  return {
    width,
    height,
    colourAt(column, row) {
      const at = ((isTopFirst ? row : height - 1 - row) * width + column) * size;
      return [...pixels.subarray(at, at + 3)].reverse();
    },
  };
}

function unpacked(bytes: Bytes, start: number, count: number, size: number): Uint8Array {
  requireRange("its pixels", start, Math.ceil(count / RUN.longest) * (size + 1), bytes.data.length);
  const pixels = new Uint8Array(count * size);
  for (let [at, done] = [start, 0]; done < count; ) {
    const head = bytes.u8(at++);
    const [length, step] = [Math.min((head % RUN.longest) + 1, count - done), head & RUN.repeats ? 0 : size];
    for (let pixel = 0; pixel < length; pixel++)
      pixels.set(bytes.slice("its pixels", at + pixel * step, size), done++ * size);
    at += length * step || size;
  }
  return pixels;
}
