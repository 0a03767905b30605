// An area's spawn points, and the ambush of those who rest in it (IESDP).
import { layout, type Parts, type ViewOf } from "../../core/schema/binary-layout.ts";
import { array, i32, u8, u16, u32 } from "../../core/schema/binary-parts.ts";
import type { FieldSchema } from "../../core/schema/schema.ts";
import { label, names, onlyIf, resref, strref, yesOrNo } from "./parts.ts";

export const ENTRY_SLOTS = 10;

/** Bit h is hour h. */
export const schedule = (at: number) => ({ ...u32(at, { isFlags: true }), initial: 0xffffff });

export const PLACED = { name: label(0x00), x: u16(0x20), y: u16(0x22) } satisfies Parts;

/** An entry may name a group instead, so the spawn checks say whether it is missing. */
function entry(at: number): FieldSchema {
  return onlyIf((entries, context) => {
    const name = String(entries.value(String(at)));
    const isGroup = /^rd/i.test(name) && context.table("spawngrp")?.columnIndex(name) !== undefined;
    return !isGroup && at < Number(entries.parent?.value("entriesInUse"));
  }, names("cre"));
}

/** What the two share. The entries, in use or not, are followed by their count and the difficulty. */
function encounter(entries: number, maximum: number, chances: number) {
  return {
    name: label(0x00),
    entries: array(ENTRY_SLOTS, resref(entries), entry),
    entriesInUse: u16(entries + 0x50),
    difficulty: u16(entries + 0x52),
    maximum: u16(maximum),
    enabled: yesOrNo(u16(maximum + 2)),
    dayChance: u16(chances),
    nightChance: u16(chances + 2),
    removalTime: i32(maximum - 8),
    wanderDistance: u16(maximum - 4),
    followDistance: u16(maximum - 2),
  };
}

export type Encounter = ViewOf<ReturnType<typeof encounter>>;

export const SPAWN_POINT = layout(0xc8, {
  ...PLACED,
  ...encounter(0x24, 0x84, 0x8c),
  frequency: u16(0x78),
  /** Often junk in the first game's files. */
  method: u16(0x7a),
  schedule: schedule(0x88),
  /** One for each entry. Only the Enhanced Editions have them; elsewhere these bytes are zeros or junk. */
  weights: array(ENTRY_SLOTS, u8(0x98)),
});

export type SpawnPoint = NonNullable<typeof SPAWN_POINT.gives>;

export const REST = layout(0xe4, {
  ...encounter(0x48, 0xa4, 0xa8),
  texts: array(ENTRY_SLOTS, strref(0x20)),
});
