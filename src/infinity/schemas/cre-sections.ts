// What follows a creature's header: spells, effects, items and slots (IESDP).
import { layout, numberAt, type Parts } from "../../core/schema/binary-layout.ts";
import { i16, pool, run, section, single, slice, u8, u16, u32, viewedAs } from "../../core/schema/binary-parts.ts";
import { EFFECT, EFFECTS, LONG_EFFECT } from "./eff.ts";
import { bits, dialogue, HELD_ITEM, names, oneOf, resref } from "./parts.ts";

export const effectVersion = u8(0x33, oneOf(["short", "long"]));

const EMPTY_SLOT = 0xffff;

const spellKind = oneOf(["priest", "wizard", "innate"]);
const spell = resref(0x00, names("spl", "warning", "the creature cannot cast it"));

/** Levels are counted from 0. */
const KNOWN_SPELL = layout(0x0c, { spell, level: u16(0x08), type: u16(0x0a, spellKind) });
const MEMORIZED_SPELL = layout(0x0c, { spell, flags: { ...u32(0x08, bits("ready disabled")), initial: 1 } });
const SPELL_LEVEL = layout(0x10, {
  level: u16(0x00),
  type: u16(0x06, spellKind),
  slots: u16(0x02),
  slotsWithEffects: u16(0x04),
  spells: slice(MEMORIZED_SPELL, { first: u32(0x08), count: u32(0x0c), meaning: { identity: ["spell"] } }),
});

export function spellSections(at: number) {
  return {
    knownSpells: section(KNOWN_SPELL, { offset: u32(at), count: u32(at + 4), meaning: { identity: ["spell"] } }),
    memorization: section(SPELL_LEVEL, {
      offset: u32(at + 8),
      count: u32(at + 12),
      meaning: { identity: ["type", "level"] },
    }),
    memorizedSpells: pool(MEMORIZED_SPELL, { offset: u32(at + 16), count: u32(at + 20) }),
  };
}

/** `index` is a row of listspll, listdomn, listinnt, listsong or listshap. */
const LISTED_SPELL = layout(0x10, { index: u32(0x00), memorized: u32(0x04), remaining: u32(0x08) });

/** Icewind Dale II has a list for each class and level. The two counts of slots that follow each are kept as they are. */
export function icewindSpellSections(): Parts {
  const levels = (name: string): string[] => Array.from({ length: 9 }, (_, level) => `${name}Spells${level + 1}`);
  const lists = (labels: readonly string[], at: number) =>
    labels.map((label, index) => {
      const [offset, count] = [u32(at + 4 * index), u32(at + 4 * (labels.length + index))];
      return [label, section(LISTED_SPELL, { offset, count, meaning: { identity: ["index"] } })] as const;
    });
  return Object.fromEntries([
    ...lists(["bard", "cleric", "druid", "paladin", "ranger", "sorcerer", "wizard"].flatMap(levels), 0x3ba),
    ...lists(levels("domain"), 0x5b2),
    ...lists(["abilities"], 0x5fa),
    ...lists(["songs"], 0x602),
    ...lists(["shapes"], 0x60a),
  ]);
}

// biome-ignore format: a table
const SLOT_GROUPS = {
  helmet: 1, armour: 1, shield: 1, gloves: 1, ring: 2, amulet: 1, belt: 1, boots: 1, weapon: 4, quiver: 4, cloak: 1,
  "quick item": 3, backpack: 16, "magic weapon": 1,
};
const SLOT_NAMES = Object.entries(SLOT_GROUPS).flatMap(([name, count]) =>
  Array.from({ length: count }, (_, at) => (count === 1 ? name : `${name} ${at + 1}`)),
);

/** `quiver 2`. Planescape and Icewind Dale II have other slots, which go by number. */
export function slotName({ slots }: { readonly slots: { readonly length: number } }, slot: number): string {
  return (slots.length === SLOT_NAMES.length && SLOT_NAMES[slot]) || `slot ${slot}`;
}

/** A slot's label in the tree: `quickItem2`. */
export function slotLabel(name: string): string {
  return name.replace(/ (.)/g, (_, first: string) => first.toUpperCase());
}

/** A view gives for each slot a position in `items`, which a faulty file may lack, or null. */
function slots(at: number, length: number) {
  const labels = Array.from({ length }, (_, slot) => slotLabel(slotName({ slots: { length } }, slot)));
  const held = run({ ...i16(0, { indexInto: "items" }), initial: -1 }, labels.join(" "));
  const chosen = { selectedWeapon: { ...i16(2 * length), initial: 1000 }, selectedAbility: i16(2 * length + 2) };
  const offset = u32(at);
  // Every question about loot reads all of these, so they are taken in one go.
  return viewedAs(single(layout(2 * length + 4, { ...held, ...chosen }), offset), (view, header) => {
    const [positions, start] = [[] as (number | null)[], numberAt(header, offset)];
    for (let slot = 0; view && slot < length; slot++) {
      const position = header.bytes.u16(start + 2 * slot);
      positions.push(position === EMPTY_SLOT ? null : position);
    }
    return positions as readonly (number | null)[];
  });
}

/** `at` is where the header lists the slots. */
export function lastSections(at: number, slotCount: number) {
  const effects = { offset: u32(at + 0x0c), count: u32(at + 0x10), which: effectVersion, meaning: EFFECTS };
  return {
    dialogue: resref(at + 0x14, dialogue),
    effects: section<unknown>([EFFECT, LONG_EFFECT], effects),
    items: section(HELD_ITEM, { offset: u32(at + 0x04), count: u32(at + 0x08), meaning: { identity: ["item"] } }),
    slots: slots(at, slotCount),
  };
}
