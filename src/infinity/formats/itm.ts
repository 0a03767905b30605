// An item. The three versions begin alike (IESDP).
import { openVersioned, strref } from "./fields.ts";

// biome-ignore format: a table
const ITM_HEADER = {
  size: 0x72, unidentifiedName: 0x08, name: 0x0c, flags: 0x18, type: 0x1c, price: 0x34, stackSize: 0x38, lore: 0x42,
  weight: 0x4c, enchantment: 0x60,
} as const;

export const ITM_FLAG = {
  critical: 1,
  twoHanded: 2,
  droppable: 4,
  displayable: 8,
  cursed: 0x10,
  magical: 0x40,
} as const;

const VERSIONS = { "ITM V1  ": ITM_HEADER, "ITM V1.1": ITM_HEADER, "ITM V2.0": ITM_HEADER };

// biome-ignore format: a table
const TYPES = [
  "misc", "amulet", "armour", "belt", "boots", "arrows", "bracers", "headgear", "key", "potion", "ring", "scroll",
  "shield", "food", "bullets", "bow", "dagger", "mace", "sling", "small sword", "large sword", "hammer", "morning star",
  "flail", "darts", "axe", "staff", "crossbow", "fist", "spear", "halberd", "bolts", "cloak", "gold", "gem", "wand",
  "container", "book",
];

export interface Item {
  readonly version: string;
  /** Once identified. */
  readonly name: number | null;
  readonly unidentifiedName: number | null;
  readonly flags: number;
  readonly droppable: boolean;
  readonly type: string;
  readonly price: number;
  readonly stackSize: number;
  readonly lore: number;
  readonly weight: number;
  readonly enchantment: number;
}

export function parseItem(data: Uint8Array): Item {
  const { bytes, version } = openVersioned(data, "an item (ITM)", VERSIONS);
  const flags = bytes.u32(ITM_HEADER.flags);
  const type = bytes.u16(ITM_HEADER.type);
  return {
    version,
    name: strref(bytes, ITM_HEADER.name),
    unidentifiedName: strref(bytes, ITM_HEADER.unidentifiedName),
    flags,
    droppable: (flags & ITM_FLAG.droppable) !== 0,
    type: TYPES[type] ?? `type ${type}`,
    price: bytes.u32(ITM_HEADER.price),
    stackSize: bytes.u16(ITM_HEADER.stackSize),
    lore: bytes.u16(ITM_HEADER.lore),
    weight: bytes.u32(ITM_HEADER.weight),
    enchantment: bytes.u32(ITM_HEADER.enchantment),
  };
}
