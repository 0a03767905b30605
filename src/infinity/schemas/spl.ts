// A spell. V2.0 is Icewind Dale II's. It is laid out as an item is, and most of an item's fields go unused (IESDP).
import { type FileLayouts, layout, type ViewOf } from "../../core/schema/binary-layout.ts";
import { u8, u16, u32 } from "../../core/schema/binary-parts.ts";
import { viewOf } from "../../core/schema/binary-view.ts";
import { ABILITY_FIELDS, abilityEffects, abilitySections, projectile } from "./abilities.ts";
import { bits, names, resref, sound, strref, word } from "./parts.ts";

/** The engine is said to change the last letter of these names, and most spells are never shown. */
const icon = names("bam", "note", "it may have no picture");

const ABILITY = layout(0x28, {
  ...ABILITY_FIELDS,
  icon: resref(0x04, icon),
  minLevel: u16(0x10),
  castingTime: u16(0x12),
  timesPerDay: u16(0x14),
  projectile: u16(0x26, projectile),
  effects: abilityEffects,
});

const HEADER = {
  name: strref(0x08),
  type: word(u16(0x1c), ["special", "wizard", "priest", "psionic", "innate", "song"]),
  level: u32(0x34),
  description: strref(0x50),
  flags: u32(
    0x18,
    bits({ breaksSanctuary: 0x200, hostile: 0x400, noLineOfSight: 0x800, outdoorsOnly: 0x2000, notInCombat: 0x10000 }),
  ),
  excluded: u32(0x1e, { isFlags: true }),
  school: u8(0x25),
  spellType: u8(0x27),
  castingAnimation: u16(0x22),
  sound: resref(0x10, sound),
  icon: resref(0x3a, icon),
  ...abilitySections(ABILITY, ["minLevel"]),
};

export type Spell = ViewOf<typeof HEADER>;

export const SPL: FileLayouts<Spell> = {
  kind: "a spell (SPL)",
  versions: {
    "SPL V1  ": layout(0x72, HEADER),
    "SPL V2.0": layout(0x82, { ...HEADER, roundsPerLevel: u8(0x72), rounds: u8(0x73) }),
  },
};

export const parseSpell = (bytes: Uint8Array): Spell => viewOf(SPL, bytes);
