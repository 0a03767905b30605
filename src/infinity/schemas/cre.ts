// A creature. V1.0 is Baldur's Gate's, V9.0 Icewind Dale's, V1.2 Planescape's and V2.2 Icewind Dale II's (IESDP).
import { type FileLayouts, layout, type ViewOf } from "../../core/schema/binary-layout.ts";
import { array, i8, i16, rawBytes, run, shifted, u8, u16, u32 } from "../../core/schema/binary-parts.ts";
import { viewOf } from "../../core/schema/binary-view.ts";
import type { FieldSchema } from "../../core/schema/schema.ts";
import { effectVersion, icewindSpellSections, lastSections, spellSections } from "./cre-sections.ts";
import { idsNames, namedIn } from "./ids.ts";
import { bits, label, names, resref, script, strref } from "./parts.ts";

/** Frozen, petrified, exploded, burnt, dissolved, or simply dead. */
const DEAD = 0xfc0;

/** The creature checks say whether it is missing. */
const ownName: FieldSchema = { points: { kind: "strref", scope: "", loss: null } };
const portrait = names("bmp/bam", "note", "it has no portrait");

/** The two halves of the number are stored the other way round from `kit.ids`. */
const kit: FieldSchema = {
  names: (context) =>
    new Map([...(idsNames(context, "kit") ?? [])].map(([id, name]) => [((id << 16) | (id >>> 16)) >>> 0, name])),
};

const START = {
  name: strref(0x08, ownName),
  tooltip: strref(0x0c, ownName),
  /** For the kill. */
  xp: u32(0x14),
  powerLevel: u32(0x18),
  gold: u32(0x1c),
  hitPoints: i16(0x24),
  maxHitPoints: i16(0x26),
  flags: u32(
    0x10,
    bits(
      "longTooltip noCorpse keepsCorpse wasFighter wasMage wasCleric wasThief wasDruid wasRanger fallenPaladin fallenRanger exportable hidesInjury questCritical betweenAreas wasInParty",
    ),
  ),
  state: u32(0x20, { ...namedIn("state"), isFlags: true }),
  animation: u32(0x28, namedIn("animate")),
  ...run(u8(0x2c), "metalColour minorColour majorColour skinColour leatherColour armourColour hairColour"),
  effectVersion,
  smallPortrait: resref(0x34, portrait),
  largePortrait: resref(0x3c, portrait),
  reputation: u8(0x44),
  hideInShadows: u8(0x45),
  armourClass: i16(0x46),
};

const ARMOUR = "armourVsCrushing armourVsMissiles armourVsPiercing armourVsSlashing";
const RESISTANCES =
  "resistFire resistCold resistElectricity resistAcid resistMagic resistMagicFire resistMagicCold resistSlashing resistCrushing resistPiercing resistMissiles";

const SECOND_EDITION = {
  ...START,
  ...run(i16(0x48), `effectiveArmourClass ${ARMOUR}`),
  thac0: i8(0x52),
  attacks: u8(0x53),
  ...run(i8(0x54), `saveVsDeath saveVsWands saveVsPolymorph saveVsBreath saveVsSpells ${RESISTANCES}`),
  ...run(u8(0x64), "detectIllusion setTraps lore openLocks moveSilently findTraps pickPockets fatigue intoxication"),
  luck: i8(0x6d),
  proficiencies: array(20, u8(0x6e)),
  turnUndeadLevel: u8(0x82),
  tracking: u8(0x83),
  sounds: array(100, strref(0xa4)),
  ...run(u8(0x234), "level1 level2 level3"),
  sex: u8(0x237, namedIn("gender")),
  ...run(
    u8(0x238),
    "strength exceptionalStrength intelligence wisdom dexterity constitution charisma morale moraleBreak",
  ),
  racialEnemy: u8(0x241, namedIn("race")),
  moraleRecovery: u16(0x242),
  kit: u32(0x244, kit),
  ...run(resref(0x248, script), "overrideScript classScript raceScript generalScript defaultScript"),
};

/** What scripts know it by. Each version has it at another place. */
const IDENTITY = {
  allegiance: u8(0x00, namedIn("ea")),
  general: u8(0x01, namedIn("general")),
  race: u8(0x02, namedIn("race")),
  class: u8(0x03, namedIn("class")),
  specific: u8(0x04, namedIn("specific")),
  gender: u8(0x05, namedIn("gender")),
  alignment: u8(0x0b, namedIn("alignmen")),
  globalId: i16(0x0c),
  localId: i16(0x0e),
  scriptName: label(0x10),
};

const ICEWIND_DEATH = {
  ...run(u8(0x00), "hidden setsDeathVariable countsKills"),
  internals: array(5, i16(0x04)),
  deathVariable2: label(0x0e),
  deathVariable3: label(0x2e),
  ...run(i16(0x50), "savedX savedY savedFacing"),
};

const BALDURS_GATE = {
  ...SECOND_EDITION,
  ...shifted(IDENTITY, 0x270),
  ...spellSections(0x2a0),
  ...lastSections(0x2b8, 38),
};

const ICEWIND_DALE = {
  ...SECOND_EDITION,
  ...shifted(ICEWIND_DEATH, 0x270),
  ...shifted(IDENTITY, 0x2d8),
  ...spellSections(0x308),
  ...lastSections(0x320, 38),
};

const PLANESCAPE = {
  ...SECOND_EDITION,
  ...run(u32(0x29c), "secondClassXp thirdClassXp"),
  internals: array(10, i16(0x2a4)),
  ...run(i8(0x2b8), "goodChange lawChange ladyChange murderChange"),
  bestiaryEntry: label(0x2bc),
  ...run(u8(0x2dc), "dialogueRange circleSize"),
  colourCount: u8(0x2df),
  attributes: u32(0x2e0, { isFlags: true }),
  colours: array(7, u16(0x2e4)),
  colourPlaces: array(7, u8(0x2f5)),
  species: u8(0x311, namedIn("race")),
  team: u8(0x312, namedIn("team")),
  faction: u8(0x313, namedIn("faction")),
  ...shifted(IDENTITY, 0x314),
  ...spellSections(0x344),
  ...lastSections(0x35c, 46),
  overlays: rawBytes({ offset: u32(0x294), count: u32(0x298) }),
};

const ICEWIND_DALE_2 = {
  ...START,
  ...run(i16(0x48), ARMOUR),
  ...run(i8(0x50), `attackBonus attacks fortitude reflex will ${RESISTANCES} resistMagicDamage`),
  ...run(u8(0x65), "fatigue intoxication luck turnUndeadLevel"),
  totalLevels: u8(0x8a),
  ...run(
    u8(0x8b),
    "barbarian bard cleric druid fighter monk paladin ranger rogue sorcerer wizard".replace(/\w+/g, "$&Levels"),
  ),
  sounds: array(64, strref(0xac)),
  ...run(resref(0x1ac, script), "teamScript specialScript1"),
  enchantment: u8(0x1bc),
  feats: array(3, u32(0x1c0, { isFlags: true })),
  featRanks: array(26, u8(0x1d8)),
  skills: array(16, u8(0x218)),
  challenge: u8(0x25a),
  favouredEnemies: array(8, u8(0x25b, namedIn("race"))),
  subrace: u8(0x263),
  ...run(u8(0x266), "strength intelligence wisdom dexterity constitution charisma"),
  kit: u32(0x270, { ...namedIn("kit"), isFlags: true }),
  ...run(resref(0x274, script), "overrideScript specialScript3 specialScript2 combatScript movementScript"),
  ...shifted(ICEWIND_DEATH, 0x29c),
  skillPoints: u8(0x307),
  ...shifted(IDENTITY, 0x384),
  ...icewindSpellSections(),
  ...lastSections(0x612, 50),
};

/** What all versions have. */
export type Creature = ViewOf<typeof START & typeof IDENTITY & ReturnType<typeof lastSections>> & {
  readonly dead: boolean;
};

const DERIVED = { dead: ({ state }: { state: number }) => (state & DEAD) !== 0 };

export const CRE: FileLayouts<Creature> = {
  kind: "a creature (CRE)",
  versions: {
    "CRE V1.0": layout(0x2d4, BALDURS_GATE, DERIVED),
    "CRE V9.0": layout(0x33c, ICEWIND_DALE, DERIVED),
    "CRE V1.2": layout(0x378, PLANESCAPE, DERIVED),
    "CRE V2.2": layout(0x62e, ICEWIND_DALE_2, DERIVED),
  },
};

export const parseCreature = (bytes: Uint8Array): Creature => viewOf(CRE, bytes);
