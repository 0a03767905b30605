// The example game's own tables.
import { numbered, twoDa } from "./write.ts";

/** Spells out runs: `001x3` is three cells of `001`. */
const cells = (row: string): string =>
  row.replace(/(\S+)x(\d+)\b/g, (_, cell, count) => Array(Number(count)).fill(cell).join(" "));

export const treasure = (rows: readonly string[]): string => twoDa(numbered(2, 20), rows.map(cells));
const d20 = (rows: readonly string[], defaultValue?: string): string =>
  twoDa(numbered(1, 20), rows.map(cells), defaultValue);

export const TREASURE_ROWS = [
  "POOR PEARL SEAGLASSx2 003x2 002x2 001x5 002x2 HERRINGx2 SEAGLASSx2 RNDSCR01",
  "AVERAGE RNDMAG02 RNDMAG01x2 PEARLx2 012x2 008x2 005 008x2 SEAGLASSx2 AMBERx2 RNDSCR01x2 RNDMAG02",
  "RICH RNDMAG02x3 RNDMAG01x2 PEARLx2 060x2 100 060x2 AMBERx2 RNDSCR02x2 RNDMAG02x3",
];

export const SPAWN_GROUPS = [
  "Difficulty 10 24 60",
  "1 RAT SMUGGLER CRAB",
  "2 RAT SMUGGLER CRAB",
  "3 RAT LOOKOUT *",
  "4 RAT * *",
  ...[5, 6, 7, 8].map((row) => `${row} * * *`),
];

const SPARKS = {
  BLUE: [40, 110, 230],
  GOLD: [240, 190, 50],
  PURPLE: [150, 70, 200],
  ICE: [150, 220, 240],
  STONE: [140, 135, 125],
  BLACK: [20, 20, 30],
  CHROMATIC: [60, 200, 190],
  RED: [220, 50, 50],
  GREEN: [60, 180, 80],
  WHITE: [240, 240, 235],
  MAGENTA: [230, 70, 180],
  ORANGE: [250, 140, 40],
};

const sparkRows = Object.entries(SPARKS).map(([name, colour]) => {
  const fading = [1, 0.85, 0.7, 0.55, 0.4].map((share) => `RGB(${colour.map((part) => Math.round(part * share))})`);
  return `CSPARKLE_COLORTYPE_${name} ${fading.join(" ")}`;
});

const PURSES = {
  "4 1 1 10": "MAGE SORCERER MONK",
  "4 5 0 10": "FIGHTER PALADIN RANGER FIGHTER_CLERIC FIGHTER_DRUID FIGHTER_THIEF",
  "6 3 0 10": "CLERIC DRUID CLERIC_RANGER CLERIC_THIEF FIGHTER_MAGE FIGHTER_MAGE_CLERIC FIGHTER_MAGE_THIEF",
  "6 2 0 10": "THIEF BARD MAGE_THIEF CLERIC_MAGE",
};

const GEAR: Readonly<Record<string, string>> = {
  ARMOR: "* OILSKIN OILSKIN OILSKIN",
  RING1: "TIDERING * * *",
  BOOTS: "* WADERS WADERS *",
  AMMO1: "* * HARPOON,20 *",
  MISC1: "GROG,3 GROG,5 GROG,2 GROG",
  MISC2: "SCFOG HERRING,2 * *",
  WEAPON1: "OAR CUTLASS BOATHOOK OAR",
};

const SLOTS =
  "ARMOR SHIELD HELM BAG RING1 RING2 CLOAK BOOTS AMULET BRACERS BELT AMMO1 AMMO2 AMMO3 MISC1 MISC2 MISC3 MISC4 MISC5 WEAPON1";

export const TABLES = {
  "rndtreas.2da": treasure(TREASURE_ROWS),
  "rndmagic.2da": treasure([
    "LOW RNDWEP01x3 HARPOON*5x3 GROGx7 RNDSCR01x3 RNDWEP01x3",
    "HIGH TIDERING SPYGLASSx2 RNDWEP02x4 GROG*3x5 RNDSCR02x4 SPYGLASSx2 TIDERING",
  ]),
  "rndwep.2da": d20(["1st OARx10 BOATHOOKx8 CUTLASSx2", "2nd BOATHOOKx8 CUTLASSx8 OILSKINx4"]),
  "rndscrol.2da": d20(["1st SCFOGx12 SCCALMx8", "2nd SCCALMx10 SCGALEx10"]),
  "rndequip.2da": d20(["1st OARx10 WADERSx6 OILSKINx4"]),
  "rndtres.2da": twoDa(numbered(1, 5), [
    "FLOTSAM HERRING HERRING SEAGLASS WADERS RNDTRE02",
    "GEMS SEAGLASS AMBER PEARL * *",
  ]),
  "spawngrp.2da": twoDa("RDRats RDSmugg RDCrabs", SPAWN_GROUPS, "0"),
  "donarumr.2da": twoDa("VALUE", ["RUMORRATE 3"], "0"),
  "strtgold.2da": twoDa(
    "SIDES ROLLS MODIFIER MULTIPLIER",
    Object.entries(PURSES).flatMap(([dice, classes]) => classes.split(" ").map((name) => `${name} ${dice}`)),
    "0",
  ),
  "lvlmodwm.2da": d20(
    [
      "1 -1x5 0x10 1x5",
      "2 -1x7 0x6 1x7",
      "3 -2x2 -1x6 0x4 1x6 2x2",
      "4 -2x4 -1x5 0x2 1x5 2x4",
      "5 -3x2 -2x3 -1x4 0x2 1x4 2x3 3x2",
    ],
    "0",
  ),
  "25stweap.2da": twoDa(
    "ID NAME_REF DESC_REF MAGE FIGHTER THIEF DEFAULT",
    SLOTS.split(" ").map((slot, id) => `${slot} ${id} -1 -1 ${GEAR[slot] ?? "* * * *"}`),
  ),
  "spirsumm.2da": twoDa("RESREF", ["1 SPIRGULL", "2 SPIRGULL", "3 SPIRSEAL"], "0"),
  "sprklclr.2da": twoDa("START FADE1 FADE2 FADE3 FADE4", sparkRows, "0"),
  "pplane.2da": twoDa(
    "AREA X Y",
    [0, 1, 2, 3, 4, 5].map((slot) => `PLAYER${slot + 1} OH6000 ${400 + (slot % 2) * 50} ${300 + slot * 30}`),
    "****",
  ),
  "mastarea.2da": twoDa("LABEL", ["QUAY value", "MARSH value"], "0"),
};
