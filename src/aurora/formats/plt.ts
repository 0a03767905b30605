// A layered texture: each pixel is a shade and the layer whose colour it takes.
import { Bytes, expectSignature, sourceOf } from "../../core/bytes.ts";
import { damaged } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";

export const PLT_HEADER = { size: 24, width: 16, height: 20 } as const;

export interface Plt {
  readonly width: number;
  readonly height: number;
  /** Shade, then layer, for each pixel; the bottom row first. */
  readonly pixels: Uint8Array;
}

export function pltSize(data: Uint8Array): Omit<Plt, "pixels"> {
  expectSignature(sourceOf(data), "a Neverwinter Nights layered texture (PLT)", ["PLT V1  "]);
  const bytes = new Bytes(data);
  const [width, height] = [bytes.u32(PLT_HEADER.width), bytes.u32(PLT_HEADER.height)];
  if (width * height === 0) throw damaged(`The texture claims to be ${width} by ${height} pixels.`);
  withinLimit("imagePixels", width * height);
  return { width, height };
}

export function parsePlt(data: Uint8Array): Plt {
  const { width, height } = pltSize(data);
  return { width, height, pixels: new Bytes(data).slice("its pixels", PLT_HEADER.size, 2 * width * height) };
}
