// A projectile. Its type says how many of its three parts the engine reads (IESDP).
import { type FileLayouts, layout } from "../../core/schema/binary-layout.ts";
import { array, i16, run, u8, u16, u32 } from "../../core/schema/binary-parts.ts";
import { type FieldSchema, strref as talkEntry } from "../../core/schema/schema.ts";
import { namedIn } from "./ids.ts";
import { animation, icon, ifBit, ifEnhanced, names, oneOf, onlyIf, palette, resref, sound, strref } from "./parts.ts";

const FLAGS: FieldSchema = { isFlags: true };
const type = u16(0x08, oneOf(["", "unseen", "single target", "area"]));
const fromType = (least: number, meaning: FieldSchema) =>
  onlyIf((fields) => Number(fields.value("type")) >= least, meaning);

const UNSEEN = {
  type,
  speed: u16(0x0a),
  flags: u32(0x0c, FLAGS),
  ...run(resref(0x10, sound), "fireSound impactSound"),
  sourceAnimation: resref(0x20, animation),
  ...run(u16(0x28), "sparkColour width"),
  extraFlags: u32(0x2c, FLAGS),
  text: strref(0x30, ifEnhanced(onlyIf((fields) => fields.value("text"), talkEntry))),
  pulseColour: u32(0x34),
  ...run(u16(0x38), "pulseSpeed screenShake creature1 idsFile1 creature2 idsFile2"),
  ...run(resref(0x44, ifEnhanced(names("spl", "error", "it is not cast"))), "failureSpell successSpell"),
};

const SINGLE = {
  ...UNSEEN,
  travelFlags: u32(0x100, FLAGS),
  animation: resref(0x104, fromType(2, icon)),
  shadow: resref(0x10c, fromType(2, ifBit("travelFlags", 5, icon))),
  ...run(u8(0x114), "sequence shadowSequence"),
  ...run(u16(0x116), "lightIntensity lightWidth lightHeight"),
  palette: resref(0x11c, fromType(2, palette)),
  colours: array(7, u8(0x124)),
  smokeDelay: u8(0x12b),
  smokeColours: array(7, u8(0x12c)),
  directions: u8(0x133),
  smokeAnimation: u16(0x134, namedIn("animate")),
  ...run(resref(0x136, fromType(2, icon)), "trail1 trail2 trail3"),
  ...run(u16(0x14e), "trailSequence1 trailSequence2 trailSequence3"),
  puffFlags: u32(0x154, FLAGS),
};

const AREA = {
  ...SINGLE,
  areaFlags: u16(0x200, FLAGS),
  ...run(u16(0x202), "rays triggerRadius explosionRadius"),
  explosionSound: resref(0x208, fromType(3, sound)),
  explosionDelay: u16(0x210),
  fragmentAnimation: u16(0x212, namedIn("animate")),
  secondProjectile: u16(0x214),
  ...run(u8(0x216), "repetitions explosionEffect explosionColour"),
  explosionProjectile: u16(0x21a, namedIn("projectl")),
  explosionAnimation: resref(0x21c, fromType(3, animation)),
  ...run(i16(0x224), "coneWidth rotation"),
  ...run(resref(0x228, fromType(3, ifEnhanced(animation))), "spreadAnimation ringAnimation"),
  areaSound: resref(0x238, fromType(3, ifEnhanced(sound))),
  extraAreaFlags: u32(0x240, FLAGS),
  ...run(u16(0x244), "targetDiceThrown targetDiceSides granularity granularityDivider"),
};

export const PRO: FileLayouts = {
  kind: "a projectile (PRO)",
  versions: {
    "PRO V1.0": layout(0x100, UNSEEN),
    "PRO V1.0 single": layout(0x200, SINGLE),
    "PRO V1.0 area": layout(0x300, AREA),
  },
  // A file may have more parts than its type needs. One that has fewer is cut short.
  variant(bytes) {
    const { length } = bytes.data;
    const parts = Math.max(length >> 8, length >= 0x100 && bytes.u16(type.at) <= 3 ? bytes.u16(type.at) : 1);
    return parts >= 3 ? "area" : parts === 2 ? "single" : undefined;
  },
};
