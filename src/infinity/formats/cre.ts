// A creature. Layouts from IESDP: V1.0 is Baldur's Gate, V9.0 Icewind Dale, V1.2 Planescape, V2.2 Icewind Dale II.
import { openVersioned, strref } from "./fields.ts";
import { type ItemRecord, itemRecords } from "./item-record.ts";

// biome-ignore format: a table
const CRE_HEADER = {
  name: 0x08, tooltip: 0x0c, xp: 0x14, powerLevel: 0x18, gold: 0x1c, state: 0x20, hitPoints: 0x24, maxHitPoints: 0x26,
} as const;

const CRE_VERSIONS = {
  "CRE V1.0": { size: 0x2d4, slots: 0x2b8, items: 0x2bc, itemCount: 0x2c0, slotCount: 38 },
  "CRE V9.0": { size: 0x33c, slots: 0x320, items: 0x324, itemCount: 0x328, slotCount: 38 },
  "CRE V1.2": { size: 0x378, slots: 0x35c, items: 0x360, itemCount: 0x364, slotCount: 46 },
  "CRE V2.2": { size: 0x62e, slots: 0x612, items: 0x616, itemCount: 0x61a, slotCount: 50 },
} as const;

export const EMPTY_SLOT = 0xffff;
const DEAD = 0x800;

// biome-ignore format: a table
const SLOT_GROUPS = {
  helmet: 1, armour: 1, shield: 1, gloves: 1, ring: 2, amulet: 1, belt: 1, boots: 1, weapon: 4, quiver: 4, cloak: 1,
  "quick item": 3, backpack: 16, "magic weapon": 1,
};
const SLOT_NAMES = Object.entries(SLOT_GROUPS).flatMap(([name, count]) =>
  Array.from({ length: count }, (_, at) => (count === 1 ? name : `${name} ${at + 1}`)),
);

export interface Creature {
  readonly version: string;
  readonly name: number | null;
  readonly tooltip: number | null;
  /** For the kill. */
  readonly xp: number;
  readonly powerLevel: number;
  readonly gold: number;
  readonly dead: boolean;
  readonly hitPoints: number;
  readonly maxHitPoints: number;
  readonly items: readonly ItemRecord[];
  /** For each slot a position in `items`, which a faulty file may lack, or null. */
  readonly slots: readonly (number | null)[];
}

export function parseCreature(data: Uint8Array): Creature {
  const { bytes, version, layout } = openVersioned(data, "a creature (CRE)", CRE_VERSIONS);
  const slots = { offset: bytes.u32(layout.slots), count: layout.slotCount, size: 2 };
  return {
    version,
    name: strref(bytes, CRE_HEADER.name),
    tooltip: strref(bytes, CRE_HEADER.tooltip),
    xp: bytes.u32(CRE_HEADER.xp),
    powerLevel: bytes.u32(CRE_HEADER.powerLevel),
    gold: bytes.u32(CRE_HEADER.gold),
    dead: (bytes.u32(CRE_HEADER.state) & DEAD) !== 0,
    hitPoints: bytes.i16(CRE_HEADER.hitPoints),
    maxHitPoints: bytes.i16(CRE_HEADER.maxHitPoints),
    items: itemRecords(bytes, bytes.u32(layout.items), bytes.u32(layout.itemCount)),
    slots: bytes.records("its slots", slots, (at) => {
      const position = bytes.u16(at);
      return position === EMPTY_SLOT ? null : position;
    }),
  };
}

/** `quiver 2`. Planescape and Icewind Dale II have other slots, which go by number. */
export function slotName({ slots }: Creature, slot: number): string {
  return (slots.length === SLOT_NAMES.length && SLOT_NAMES[slot]) || `slot ${slot}`;
}
