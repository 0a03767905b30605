// An item. V1.1 is Planescape's and V2.0 Icewind Dale II's (IESDP).
import { type FileLayouts, layout, type ViewOf } from "../../core/schema/binary-layout.ts";
import { i16, text, u8, u16, u32 } from "../../core/schema/binary-parts.ts";
import { viewOf } from "../../core/schema/binary-view.ts";
import type { FieldSchema } from "../../core/schema/schema.ts";
import { ABILITY_FIELDS, abilityEffects, abilitySections, projectile } from "./abilities.ts";
import { namedIn } from "./ids.ts";
import { bits, dialogue, icon, names, oneOf, resref, sound, strref, word, yesOrNo } from "./parts.ts";

const ITM_FLAG = { critical: 1, twoHanded: 2, droppable: 4, displayable: 8, cursed: 0x10, magical: 0x40 } as const;

// biome-ignore format: a table
export const ITEM_TYPES = [
  "misc", "amulet", "armour", "belt", "boots", "arrows", "bracers", "headgear", "key", "potion", "ring", "scroll",
  "shield", "food", "bullets", "bow", "dagger", "mace", "sling", "small sword", "large sword", "hammer", "morning star",
  "flail", "darts", "axe", "staff", "crossbow", "fist", "spear", "halberd", "bolts", "cloak", "gold", "gem", "wand",
  "container", "book",
];
// biome-ignore format: a table
const DAMAGE_TYPES = [
  "none", "piercing", "crushing", "slashing", "missile", "fist", "piercing or crushing", "piercing or slashing",
  "crushing or slashing", "blunt missile",
];

const ABILITY = layout(0x38, {
  ...ABILITY_FIELDS,
  usable: u8(0x01, bits("onceIdentified untilIdentified")),
  launcher: u8(0x10, oneOf(["none", "bow", "crossbow", "sling"])),
  speed: u8(0x12),
  thac0Bonus: i16(0x14),
  diceThrown: u8(0x18),
  diceSides: u8(0x16),
  damageBonus: i16(0x1a),
  damageType: word(u16(0x1c), DAMAGE_TYPES),
  otherDiceThrown: u8(0x11),
  otherDiceSides: u8(0x03),
  otherDamageBonus: u8(0x13),
  school: u8(0x17),
  spellType: u8(0x19),
  charges: u16(0x22),
  whenDrained: u16(0x24, oneOf(["remains", "vanishes", "is replaced", "recharges"])),
  flags: u32(0x26, bits("addsStrength breakable - - - - - - - - hostile rechargesOnRest")),
  projectile: u16(0x2a, projectile),
  overhandPercent: u16(0x2c),
  backhandPercent: u16(0x2e),
  thrustPercent: u16(0x30),
  isArrow: yesOrNo(u16(0x32)),
  isBolt: yesOrNo(u16(0x34)),
  isBullet: yesOrNo(u16(0x36)),
  effects: abilityEffects,
});

/** Planescape keeps sounds in these two fields, in its Enhanced Edition too. */
function orSound(meaning: FieldSchema): FieldSchema {
  return { choose: (_, { game }) => (game.id === "pst" || game.id === "pstee" ? sound : meaning) };
}

const HEADER = {
  name: strref(0x0c),
  unidentifiedName: strref(0x08),
  flags: u32(0x18, bits(ITM_FLAG)),
  type: word(u16(0x1c), ITEM_TYPES),
  price: u32(0x34),
  stackSize: u16(0x38),
  lore: u16(0x42),
  weight: u32(0x4c),
  enchantment: u32(0x60),
  description: strref(0x54),
  unidentifiedDescription: strref(0x50),
  replacement: resref(0x10, orSound(names("itm", "warning", "nothing takes its place when it is used up"))),
  icon: resref(0x3a, icon),
  groundIcon: resref(0x44, icon),
  descriptionIcon: resref(0x58, orSound(names("bam", "note", "its description has no picture"))),
  appearance: text(0x22, 2),
  unusableBy: u32(0x1e, { isFlags: true }),
  unusableByKits1: u8(0x29, { isFlags: true }),
  unusableByKits2: u8(0x2b, { isFlags: true }),
  unusableByKits3: u8(0x2d, { isFlags: true }),
  unusableByKits4: u8(0x2f, { isFlags: true }),
  minLevel: u16(0x24),
  minStrength: u16(0x26),
  minExceptionalStrength: u8(0x28),
  minIntelligence: u8(0x2a),
  minDexterity: u8(0x2c),
  minWisdom: u8(0x2e),
  minConstitution: u8(0x30),
  minCharisma: u16(0x32),
  proficiency: u8(0x31, { choose: (item) => (item.value("proficiency") ? namedIn("stats") : undefined) }),
  ...abilitySections(ABILITY, ["type", "location"]),
};

const PLANESCAPE = {
  ...HEADER,
  replacement: resref(0x10, sound),
  descriptionIcon: resref(0x58, sound),
  dialogue: resref(0x72, dialogue),
  speakerName: strref(0x7a),
  colour: u16(0x7e),
};

export type Item = ViewOf<typeof HEADER> & { readonly droppable: boolean };

const DERIVED = { droppable: ({ flags }: { flags: number }) => (flags & ITM_FLAG.droppable) !== 0 };

export const ITM: FileLayouts<Item> = {
  kind: "an item (ITM)",
  versions: {
    "ITM V1  ": layout(0x72, HEADER, DERIVED),
    "ITM V1.1": layout(0x9a, PLANESCAPE, DERIVED),
    "ITM V2.0": layout(0x82, HEADER, DERIVED),
  },
};

export const parseItem = (bytes: Uint8Array): Item => viewOf(ITM, bytes);
