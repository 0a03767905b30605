// An effect: the short form of items and spells, and the long form of EFF files and later creatures (IESDP).
import { type FileLayouts, layout } from "../../core/schema/binary-layout.ts";
import { i32, shifted, text, u8, u16, u32 } from "../../core/schema/binary-parts.ts";
import type { FieldSchema } from "../../core/schema/schema.ts";
import { laterResourceField, opcodeField, parameterField, resourceField } from "./effects/meanings.ts";
import { bits, label, oneOf, resref } from "./parts.ts";

// biome-ignore format: a table
const target = oneOf([
  "none", "self", "target", "party", "everyone", "all but the party", "caster's group", "target's group",
  "all but self", "first caster",
]);
// biome-ignore format: a table
const timing = oneOf([
  "limited", "permanent", "while equipped", "delayed, limited", "delayed, permanent", "delayed, while equipped",
  "due, limited", "due, permanent", "permanent, not saved", "permanent, after death too", "limited, in ticks",
]);
const resistance = bits("dispellable ignoresResistance");
const [SAVES, THIRD_EDITION_SAVES] = [bits("spells breath death wands polymorph"), bits("- - fortitude reflex will")];
const saves: FieldSchema = { choose: (_, { game }) => (game.id === "iwd2" ? THIRD_EDITION_SAVES : SAVES) };

/** For a list of effects. */
export const EFFECTS: FieldSchema = { identity: ["opcode"] };

export const EFFECT = layout(0x30, {
  opcode: u16(0x00, opcodeField),
  target: u8(0x02, target),
  power: u8(0x03),
  parameter1: i32(0x04, parameterField("parameter1")),
  parameter2: i32(0x08, parameterField("parameter2")),
  timing: u8(0x0c, timing),
  resistance: u8(0x0d, resistance),
  duration: u32(0x0e),
  probability1: { ...u8(0x12), initial: 100 },
  probability2: u8(0x13),
  resource: resref(0x14, resourceField),
  /** For effects that roll no dice, the highest and the lowest level that they touch. */
  diceThrown: i32(0x1c),
  diceSides: i32(0x20),
  savingThrow: u32(0x24, saves),
  saveBonus: i32(0x28),
  special: i32(0x2c),
});

const LONG_FIELDS = {
  /** The file's signature again, or zeros. */
  header: text(0x00, 8),
  opcode: u32(0x08, opcodeField),
  target: u32(0x0c, target),
  power: u32(0x10),
  parameter1: i32(0x14, parameterField("parameter1")),
  parameter2: i32(0x18, parameterField("parameter2")),
  timing: u16(0x1c, timing),
  duration: u32(0x20),
  probability1: { ...u16(0x24), initial: 100 },
  probability2: u16(0x26),
  resource: resref(0x28, resourceField),
  diceThrown: i32(0x30),
  diceSides: i32(0x34),
  savingThrow: u32(0x38, saves),
  saveBonus: i32(0x3c),
  special: i32(0x40),
  school: u32(0x44),
  lowestLevel: i32(0x4c),
  highestLevel: i32(0x50),
  resistance: u32(0x54, resistance),
  parameter3: i32(0x58),
  parameter4: i32(0x5c),
  parameter5: i32(0x60),
  timeApplied: u32(0x64),
  resource2: resref(0x68, laterResourceField("resource2")),
  resource3: resref(0x70, laterResourceField("resource3")),
  casterX: i32(0x78),
  casterY: i32(0x7c),
  targetX: i32(0x80),
  targetY: i32(0x84),
  parentType: u32(0x88, oneOf(["none", "spell", "item"])),
  /** Only a label by which other effects find this one. */
  parentResource: resref(0x8c),
  parentFlags: u32(0x94),
  projectile: u32(0x98),
  parentSlot: i32(0x9c),
  variable: label(0xa0),
  casterLevel: u32(0xc0),
  firstApply: u32(0xc4),
  spellType: u32(0xc8),
};

export const LONG_EFFECT = layout(0x108, LONG_FIELDS);

export const EFF: FileLayouts = {
  kind: "an effect (EFF)",
  versions: { "EFF V2.0": layout(0x110, shifted(LONG_FIELDS, 8)) },
};
