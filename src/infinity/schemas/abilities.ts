// What items and spells share: abilities, each with its share of one list of effects (IESDP).
import type { Layout } from "../../core/schema/binary-layout.ts";
import { pool, section, slice, u8, u16, u32 } from "../../core/schema/binary-parts.ts";
import type { FieldSchema } from "../../core/schema/schema.ts";
import { EFFECT, EFFECTS } from "./eff.ts";
import { idsNames } from "./ids.ts";
import { icon, oneOf, resref, word } from "./parts.ts";

export const ABILITY_FIELDS = {
  type: word(u8(0x00), ["none", "melee", "ranged", "magical", "launcher"]),
  location: u8(0x02, oneOf(["none", "weapon", "spell", "item", "innate"])),
  icon: resref(0x04, icon),
  target: u8(0x0c, oneOf(["none", "creature", "inventory", "dead creature", "point", "self", "", "self, at once"])),
  targetCount: u8(0x0d),
  range: u16(0x0e),
};

export const abilityEffects = slice(EFFECT, { first: u16(0x20), count: u16(0x1e), meaning: EFFECTS });

/** An ability's number is one more than that of `projectl.ids`, and 1 is none. */
export const projectile: FieldSchema = {
  names: (context) =>
    new Map([
      [1, "none"],
      ...[...(idsNames(context, "projectl") ?? [])].map(([value, name]) => [value + 1, name] as const),
    ]),
};

/** `effects` are those of wearing the item, or of casting the spell. */
export function abilitySections<View>(ability: Layout<View>, identity: readonly string[]) {
  return {
    effects: slice(EFFECT, { first: u16(0x6e), count: u16(0x70), meaning: EFFECTS }),
    abilities: section(ability, { offset: u32(0x64), count: u16(0x68), meaning: { identity } }),
    allEffects: pool(EFFECT, { offset: u32(0x6a) }),
  };
}
