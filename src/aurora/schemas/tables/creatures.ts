// How creatures look and sound.
import { row, strref } from "../../../core/schema/schema.ts";
import type { TableSchema } from "../../../core/schema/table-format.ts";
import { threeDigits } from "../../phenotypes/names.ts";
import {
  each,
  family,
  item,
  model,
  named,
  plain,
  portrait,
  reflection,
  sound,
  stockTable,
  TEXTURE,
  unlessReserved,
} from "./kinds.ts";

/** For a body made of parts, RACE is one letter in the name of each: `pmh0_chest001`. */
const bodyParts = family("mdl/plt", (race) => [`pm${race}*`, `pf${race}*`]);
const wholeBody = named("mdl", "the creature is invisible");
/** Stock rows leave out the underscore of `po_badger_m`. What is shown is chosen by a row of portraits.2da. */
const usualPortrait = named(TEXTURE, undefined, {
  derive: (name) => [..."mhlst"].map((size) => `${name.replace(/_?$/, "_")}${size}`),
});

export const CREATURE_TABLES: readonly TableSchema[] = [
  stockTable("appearance", {
    STRING_REF: strref,
    RACE: { choose: (cells) => (/^p/i.test(String(cells.value("MODELTYPE"))) ? bodyParts : wholeBody) },
    ENVMAP: reflection,
    PORTRAIT: usualPortrait,
    SIZECATEGORY: row("creaturesize"),
    FOOTSTEPTYPE: row("footstepsounds"),
    SOUNDAPPTYPE: row("appearancesndset"),
    BODY_BAG: row("bodybag"),
    ...each("NAME BLOODCOLR MODELTYPE MOVERATE TARGETHEIGHT HEAD_NAME", plain),
  }),
  stockTable("portraits", {
    ...unlessReserved("BaseResRef", portrait("po_")),
    ...unlessReserved("LowGore", portrait("po_")),
    Race: row("racialtypes"),
    InanimateType: row("placeabletypes"),
  }),
  stockTable("wingmodel|tailmodel", { MODEL: model, ENVMAP: reflection }),
  stockTable("cloakmodel", {
    MODEL: family("mdl", (number) => [`p*_cloak_${threeDigits(Number(number))}`]),
    TEXTURE: named("plt/tga/dds/mtr", undefined, { derive: (number) => [`cloak_${threeDigits(Number(number))}`] }),
    ICON: family(TEXTURE, (number) => [`icloak_*_${threeDigits(Number(number))}`]),
    ENVMAP: reflection,
  }),
  stockTable("phenotype", { DefaultPhenoType: row("phenotype", { loss: null }) }),
  stockTable("soundset", { RESREF: named("ssf", "the creature has no voice"), TYPE: row("soundsettype") }),
  stockTable("appearancesndset", {
    "WeapType*": row("weaponsounds"),
    MissIndex: row("weaponsounds"),
    ...each("Looping FallFwd FallBck", sound),
    ArmorType: plain,
  }),
  stockTable("footstepsounds|weaponsounds", each("*0 *1 *2", sound)),
  stockTable("bodybag", { Appearance: row("placeables") }),
  stockTable("polymorph", {
    AppearanceType: row("appearance"),
    RacialType: row("racialtypes"),
    PortraitId: row("portraits"),
    Portrait: usualPortrait,
    ...each("CreatureWeapon* HideItem EQUIPPED", item),
    SoundSet: row("soundset"),
    "SPELL*": row("spells"),
    Name: plain,
  }),
  stockTable("hen_companion|hen_familiar", {
    // The engine adds the master's level.
    BASERESREF: named("utc", "nothing is summoned", {
      derive: (name) => [`${name}01`],
      deriveOptional: (name) => Array.from({ length: 39 }, (_, at) => name + String(at + 2).padStart(2, "0")),
    }),
    NAME: plain,
  }),
];
