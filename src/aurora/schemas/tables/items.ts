// Items and their properties.
import { row, strref } from "../../../core/schema/schema.ts";
import type { TableSchema } from "../../../core/schema/table-format.ts";
import { each, family, icon, item, model, named, plain, sound, stockTable, TEXTURE, table } from "./kinds.ts";

const parameter = row("iprp_paramtable");

export const ITEM_TABLES: readonly TableSchema[] = [
  stockTable("baseitems", {
    // Models such as `wswls_b_011`, and their icons, which have an `i` in front.
    ItemClass: family(`mdl/${TEXTURE}`, (name) => [`${name}_*`, `i${name}_*`]),
    DefaultModel: model,
    DefaultIcon: named(TEXTURE),
    RangedWeapon: row("baseitems"),
    InvSoundType: row("inventorysnds"),
    WeaponMatType: row("weaponsounds"),
    ...each("ReqFeat* *Feat", row("feat")),
    BaseItemStatRef: strref,
  }),
  stockTable("armor", each("DESCRIPTIONS BASEITEMSTATREF", strref)),
  stockTable("ammunitiontypes", { Model: model, "*Sound": sound }),
  stockTable("inventorysnds", { InventorySound: sound }),
  stockTable("itempropdef", {
    SubTypeResRef: table,
    // In spite of their names, these are numbers of rows.
    CostTableResRef: row("iprp_costtable"),
    Param1ResRef: parameter,
  }),
  stockTable("iprp_costtable", { Name: table }),
  stockTable("iprp_paramtable", { TableResRef: table }),
  stockTable("iprp_spells", { Icon: icon }),
  stockTable("iprp_ammocost", each("Arrow Bolt Bullet", item)),
  stockTable("iprp_ammotype", { AmmoType: row("baseitems") }),
  stockTable("iprp_trapcost", each("Minor Average Strong Deadly Epic", row("traps"))),
  stockTable("iprp_damagetype", { VisualFX: row("iprp_visualfx") }),
  stockTable("iprp_visualfx", { ModelSuffix: family("mdl", (suffix) => [`*_fx${suffix}`]) }),
  stockTable("iprp_.*", { ...each("Param1ResRef Param2ResRef", parameter), GameString: strref, NameString: plain }),
  stockTable("des_crft_spells", { IPRP_SpellIndex: row("iprp_spells") }),
  stockTable("des_crft_scroll", each("Wiz_Sorc Cleric Paladin Druid Ranger Bard", item)),
  stockTable("des_crft_armor|des_crft_weapon", { "ResRef*": item, "Label*": strref }),
];
