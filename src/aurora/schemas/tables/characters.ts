// Classes, races, feats and skills.
import { ownEntry, row, type Schema, strref } from "../../../core/schema/schema.ts";
import type { TableSchema } from "../../../core/schema/table-format.ts";
import { each, icon, item, named, plain, stockTable, table } from "./kinds.ts";

const [feat, skill, spell, characterClass] = [row("feat"), row("skills"), row("spells"), row("classes")];
const race = row("racialtypes");

const REQUIRED: Schema = {
  ...each("FEAT FEATOR", feat),
  ...each("CLASSOR CLASSNOT", characterClass),
  RACE: race,
  SKILL: skill,
};

export const CHARACTER_TABLES: readonly TableSchema[] = [
  stockTable("classes", {
    Short: strref,
    Icon: icon,
    "*Table": table,
    Package: row("packages"),
    ...each("PrimaryAbil SpellcastingAbil SpellTableColumn", plain),
  }),
  stockTable("cls_pres_.*", {
    ReqParam1: { choose: (cells) => ownEntry(REQUIRED, String(cells.value("ReqType")).toUpperCase()) },
    ReqType: plain,
  }),
  stockTable("racialtypes", {
    ...each("ConverNameLower NamePlural", strref),
    Icon: icon,
    Appearance: row("appearance"),
    ...each("Favored ToolsetDefaultClass", characterClass),
    FeatsTable: table,
    FavoredEnemyFeat: feat,
    // Letters for the random names of men, women and families.
    "NameGenTable*": named("ltr", undefined, { derive: (name) => [..."mfl"].map((kind) => name + kind) }),
    ...each("Abrev SkillPointModifierAbility", plain),
  }),
  stockTable("feat", {
    ICON: icon,
    ...each("PREREQFEAT* OrReqFeat* SUCCESSOR", feat),
    ...each("REQSKILL REQSKILL2", skill),
    SPELLID: spell,
    CATEGORY: row("categories"),
    MASTERFEAT: row("masterfeats"),
    MinLevelClass: characterClass,
  }),
  stockTable("masterfeats|effecticons", { Icon: icon }),
  stockTable("skills", { Icon: icon, Category: row("categories"), KeyAbility: plain }),
  stockTable("domains", { Icon: icon, "Level_*": spell, GrantedFeat: feat }),
  stockTable("packages", {
    ClassID: characterClass,
    School: row("spellschools"),
    "Domain*": row("domains"),
    "*2DA": table,
    Attribute: plain,
  }),
  { tables: /^packeq/, columns: { Label: item } },
  stockTable("chargenclothes", { ItemResRef: item }),
  // classes.2da, racialtypes.2da and packages.2da name their lists freely, so those are known by their columns.
  {
    tables: /^/,
    columns: { FeatIndex: feat, SkillIndex: skill, SpellIndex: spell, ...each("FeatLabel SkillLabel", plain) },
  },
  stockTable("pack(ft|sk|sp).*", {}),
];
