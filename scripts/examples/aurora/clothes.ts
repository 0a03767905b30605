// What the harbour's people look like. A texture wraps round its part, with the front in the middle.
import type { Resources } from "./install.ts";
import { type Painter, writePalette, writePlt } from "./textures.ts";

const lit = (u: number): number => 0.68 - 0.3 * Math.abs(u - 0.5);
const near = (value: number, to: number, within: number): boolean => Math.abs(value - to) < within;
const isOdd = (value: number): boolean => Math.floor(value) % 2 === 1;

const face =
  (hairLine: number, hasBeard: boolean): Painter =>
  (u, v) => {
    const side = Math.abs(u - 0.5);
    const isHair = v > 0.74 || (side > 0.2 && v > hairLine) || (hasBeard && v < 0.28 && side < 0.22);
    if (isHair) return ["hair", lit(u) - (isOdd(u * 32) ? 0.08 : 0)];
    if (near(side, 0.08, 0.02) && near(v, 0.55, 0.04)) return ["hair", 0.1];
    return ["skin", side < 0.05 && near(v, 0.33, 0.02) ? 0.4 : lit(u)];
  };
const jersey: Painter = (u, v) => [isOdd(v * 8) ? "cloth2" : "cloth1", lit(u)];
export const coat =
  (trim: "leather1" | "cloth2" | "metal1"): Painter =>
  (u, v) => {
    if (near(u, 0.5, 0.04) && v < 0.14) return ["metal1", 0.8];
    if (v < 0.14) return ["leather2", lit(u)];
    if (near(Math.abs(u - 0.5), 0.06, 0.02) && Math.floor(v * 32) % 6 < 2 && v < 0.8) return ["metal2", 0.8];
    return v > 0.84 || near(u, 0.5, 0.02) ? [trim, lit(u)] : ["cloth1", lit(u) - 0.1 * (1 - v)];
  };
export const pleats: Painter = (u, v) => [
  near(v, 0.12, 0.06) ? "cloth2" : "cloth1",
  lit(u) - (isOdd(u * 16) ? 0.1 : 0),
];
const waves: Painter = (u, v) => [near(v, 0.22 + 0.05 * Math.sin(u * 25), 0.04) ? "cloth2" : "cloth1", lit(u)];
const LIMBS: Readonly<Record<string, Painter>> = {
  bicep: (u) => ["cloth1", lit(u)],
  fore: (u, v) => [v > 0.7 ? "cloth2" : near(v, 0.4, 0.07) ? "tattoo1" : "skin", lit(u)],
  hand: (u) => ["skin", lit(u)],
  leg: (u) => ["leather1", lit(u)],
  shin: (u, v) => ["leather2", lit(u) + (v > 0.75 ? 0.12 : 0)],
  foot: (u) => ["leather2", lit(u)],
};

// biome-ignore format: a table
const PALETTES: Readonly<Record<string, readonly number[]>> = {
  skin01: [0xe0ac86, 0xc98f65, 0xa56a43, 0x70452a, 0xf1c9a9, 0x8fa06a, 0x738a5c, 0x9c9c8a],
  hair01: [0x6b4226, 0x2b2320, 0xc9973f, 0xa8442a, 0xb9b9b4, 0xece6d6, 0x47321f, 0x7b7f86],
  armor01: [0xaab2ba, 0xc9a23f, 0xb0703c, 0x5d666f],
  armor02: [0xd2ac45, 0xaab2ba, 0x5f9c88, 0xb0703c],
  cloth01: [0x2f5d8a, 0xe9dfc6, 0xb23b32, 0x3e7a5a, 0xe0b13c, 0x27324a, 0x7a4a7e, 0x8a8f94],
  leath01: [0x7a5232, 0x45301f, 0xa9794a, 0x2a2725],
  tattoo01: [0x27497a, 0x8c2a2a, 0x2c6b4a, 0x222222],
};
const PALETTE_ROWS = 32;

export const textures: Resources = {
  ...Object.fromEntries(
    Object.entries(PALETTES).map(([name, colours]) => [
      `pal_${name}.tga`,
      writePalette(
        Array.from({ length: PALETTE_ROWS }, (_, row) => colours[(row + Math.floor(row / 8)) % colours.length] ?? 0),
      ),
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(LIMBS).flatMap(([part, paint]) =>
      ["l", "r"].map((side) => [`pmh0_${part}${side}001.plt`, writePlt(8, paint)]),
    ),
  ),
  "pmh0_head001.plt": writePlt(32, face(0.3, true)),
  "pfh0_head001.plt": writePlt(32, face(0, false)),
  "pmo0_head001.plt": writePlt(32, face(0.6, true)),
  "pfo0_head001.plt": writePlt(32, face(0.2, false)),
  "pmh0_neck001.plt": writePlt(8, (u) => ["skin", lit(u) - 0.08]),
  "pmh0_pelvis001.plt": writePlt(8, (u) => ["leather1", lit(u)]),
  "pmh0_chest001.plt": writePlt(16, jersey),
  "pmh0_chest002.plt": writePlt(32, coat("leather1")),
  "pfh0_chest002.plt": writePlt(32, coat("cloth2")),
  "pmh0_robe003.plt": writePlt(16, pleats),
  "pmh2_robe003.plt": writePlt(32, waves),
  "cloak_001.plt": writePlt(32, waves),
};
