// A visual effect: how a BAM is played, and with which sounds (IESDP).
import { type FileLayouts, layout } from "../../core/schema/binary-layout.ts";
import { i32, run, u16, u32 } from "../../core/schema/binary-parts.ts";
import { bits, icon, ifBit, names, palette, resref, sound, yesOrNo } from "./parts.ts";

const FIELDS = {
  animation: resref(0x08, icon),
  shadow: resref(0x10),
  displayFlags: u16(0x18, bits("transparent translucent translucentShadow blended mirroredX mirroredY")),
  colourFlags: u16(0x1a, { isFlags: true }),
  sequenceFlags: u32(0x20, bits("looping specialLighting followsHeight drawn ownPalette")),
  ...run(i32(0x28), "x y"),
  usesFacing: yesOrNo(u32(0x30)),
  ...run(u32(0x34), "frameRate facings firstFacing"),
  travelFlags: u32(0x40, { isFlags: true }),
  palette: resref(0x44, ifBit("sequenceFlags", 4, palette)),
  ...run(i32(0x4c), "z lightWidth lightHeight lightBrightness duration"),
  /** Only a label. */
  name: resref(0x60),
  ...run(i32(0x68), "startSequence middleSequence currentSequence"),
  continuous: yesOrNo(u32(0x74)),
  ...run(resref(0x78, sound), "startSound middleSound"),
  alphaAnimation: resref(0x88, names("bam")),
  endSequence: i32(0x90),
  endSound: resref(0x94, sound),
};

export const VVC: FileLayouts = { kind: "a visual effect (VVC)", versions: { "VVC V1.0": layout(0x1ec, FIELDS) } };
