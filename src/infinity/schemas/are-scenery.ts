// An area's sounds, pictures, notes and saved state (IESDP).
import { layout } from "../../core/schema/binary-layout.ts";
import { array, i16, i32, rawBytes, run, text, u8, u16, u32 } from "../../core/schema/binary-parts.ts";
import { by, strref as talkEntry } from "../../core/schema/schema.ts";
import { PLACED, schedule } from "./are-encounters.ts";
import { vertices } from "./are-objects.ts";
import { bits, ifBit, label, names, oneOf, onlyIf, palette, resref, sound, strref } from "./parts.ts";

export const AMBIENT = layout(0xd4, {
  ...PLACED,
  radius: u16(0x24),
  height: i16(0x26),
  pitchVariance: u32(0x28),
  volumeVariance: u16(0x2c),
  volume: u16(0x2e),
  sounds: array(10, resref(0x30), (at) => onlyIf(({ parent }) => at < Number(parent?.value("soundsInUse")), sound)),
  soundsInUse: u16(0x80),
  ...run(u32(0x84), "interval intervalVariance"),
  schedule: schedule(0x8c),
  flags: u32(0x90, bits("enabled looping everywhere randomOrder")),
});

export const VARIABLE = layout(0x54, { name: label(0x00), value: i32(0x28) });

export const ANIMATION = layout(0x4c, {
  ...PLACED,
  schedule: schedule(0x24),
  animation: resref(0x28, names("bam/wbm/pvrz", "warning", "nothing is shown")),
  ...run(u16(0x30), "sequence frame"),
  flags: u32(0x34, { isFlags: true }),
  height: i16(0x38),
  ...run(u16(0x3a), "transparency firstFrame"),
  ...run(u8(0x3e), "loopChance skippedCycles"),
  palette: resref(0x40, ifBit("flags", 10, palette)),
  ...run(u16(0x48), "pictureWidth pictureHeight"),
});

export const NOTE = layout(0x34, {
  ...run(u16(0x00), "x y"),
  text: strref(0x04, by("source", { 1: talkEntry })),
  source: u16(0x08, oneOf(["the save", "talk table"])),
  colour: u16(0x0a),
  id: u32(0x0c),
});

export const PLANESCAPE_NOTE = layout(0x214, { ...run(u32(0x00), "x y"), text: text(0x08, 500), colour: u32(0x1fc) });

export const TILED_OBJECT = layout(0x68, {
  name: label(0x00),
  id: text(0x20, 8),
  flags: u32(0x28, bits("switched transparent")),
  openCells: vertices(0x2c, 0x30),
  closedCells: vertices(0x34, 0x32),
});

export const PROJECTILE_TRAP = layout(0x1c, {
  projectile: resref(0x00, names("pro", "warning", "the trap does nothing")),
  ...run(u16(0x0e), "missile delay triggersLeft x y z"),
  ...run(u8(0x1a), "allegiance owner"),
  effects: rawBytes({ offset: u32(0x08), count: u16(0x0c) }),
});

export const SONGS = layout(0x90, {
  ...run(i32(0x00), "day night victory battle defeat"),
  others: array(5, i32(0x14)),
  ...run(resref(0x28, sound), "dayAmbient1 dayAmbient2"),
  dayVolume: u32(0x38),
  ...run(resref(0x3c, sound), "nightAmbient1 nightAmbient2"),
  nightVolume: u32(0x4c),
  reverb: u32(0x50),
});
