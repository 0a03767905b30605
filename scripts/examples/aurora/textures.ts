// Writes layered textures and their palettes.

import { PLT_HEADER } from "../../../src/aurora/formats/plt.ts";
import { TGA_HEADER } from "../../../src/aurora/formats/tga.ts";
import { type ColourLayer, PLT_LAYERS } from "../../../src/aurora/phenotypes/colours.ts";
import { writeWords } from "./install.ts";

/** The layer and shade at a place; both go from 0 to 1, and `v` goes upwards. */
export type Painter = (u: number, v: number) => readonly [ColourLayer, number];

export function writePlt(size: number, paint: Painter): Uint8Array {
  const plt = Buffer.alloc(PLT_HEADER.size + 2 * size * size);
  plt.write("PLT V1  ");
  writeWords(plt, 8, [PLT_LAYERS.length, 0, size, size]);
  for (let pixel = 0; pixel < size * size; pixel++) {
    const [name, shade] = paint(((pixel % size) + 0.5) / size, (Math.floor(pixel / size) + 0.5) / size);
    plt.set(
      [Math.round(shade * 255), PLT_LAYERS.findIndex(({ layer }) => layer === name)],
      PLT_HEADER.size + 2 * pixel,
    );
  }
  return plt;
}

/** A row for each colour, from black through that colour to a pale tint, packed in runs of eight shades. */
export function writePalette(colours: readonly number[]): Uint8Array {
  const header = Buffer.alloc(TGA_HEADER.size);
  header.writeUInt8(10, TGA_HEADER.type);
  header.writeUInt16LE(256, TGA_HEADER.width);
  header.writeUInt16LE(colours.length, TGA_HEADER.height);
  header.writeUInt8(24, TGA_HEADER.depth);
  const shaded = (value: number, shade: number): number =>
    Math.round(shade < 0.65 ? (value * shade) / 0.65 : value + (255 - value) * (shade - 0.65) * 2);
  const runs = colours
    .toReversed()
    .flatMap((colour) =>
      Array.from({ length: 32 }, (_, step) => [
        0x87,
        ...[0, 8, 16].map((shift) => shaded((colour >> shift) & 0xff, step / 31)),
      ]),
    );
  return Buffer.concat([header, Buffer.from(runs.flat())]);
}
