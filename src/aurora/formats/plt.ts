// A layered texture: each pixel is a shade and the layer whose colour it takes.
import { Bytes, expectSignature, sourceOf } from "../../core/bytes.ts";
import { damaged } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";
import { grouped } from "../../core/words.ts";

export const PLT_HEADER = { size: 24, width: 16, height: 20 } as const;
const LAST_LAYER = 9;

export interface Plt {
  readonly width: number;
  readonly height: number;
  /** Shade, then layer, for each pixel; the bottom row first. */
  readonly pixels: Uint8Array;
}

function pltSize(data: Uint8Array): Omit<Plt, "pixels"> {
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

/** What is wrong with a PLT whose header can be read. */
export function pltFault(data: Uint8Array): { readonly cause: string; readonly message: string } | undefined {
  const { width, height } = pltSize(data);
  const size = PLT_HEADER.size + 2 * width * height;
  if (data.length !== size)
    return {
      cause: "size",
      message: `At ${width} by ${height} pixels it should have ${grouped(size)} bytes, not ${grouped(data.length)}, so it may show garbled.`,
    };
  for (let at = PLT_HEADER.size + 1; at < size; at += 2)
    if ((data[at] ?? 0) > LAST_LAYER)
      return {
        cause: "layer",
        message: `It has pixels in layer ${data[at]}, but only layers 0 to ${LAST_LAYER} have colours.`,
      };
  return undefined;
}
