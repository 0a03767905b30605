// Spells, and what is seen and heard of effects.
import { by, row, strref } from "../../../core/schema/schema.ts";
import type { TableSchema } from "../../../core/schema/table-format.ts";
import { each, icon, item, model, named, plain, SCRIPT, script, sound, stockTable, TEXTURE } from "./kinds.ts";

const [spell, visualEffect] = [row("spells"), row("visualeffects")];
const FEAT_BITS = 0xffff;

export const MAGIC_TABLES: readonly TableSchema[] = [
  stockTable("spells", {
    IconResRef: icon,
    // A spell that opens a menu of others is never cast itself.
    ImpactScript: { choose: (cells) => (cells.value("SubRadSpell1") ? named(SCRIPT) : script) },
    ...each("*Visual ProjModel", model),
    ...each("ConjSound* CastSound ProjSound", sound),
    ...each("SubRadSpell* Master Counter1 Counter2", spell),
    Category: row("categories"),
    AltMessage: strref,
    // For a choice on a feat's radial menu, the upper half numbers the choice.
    FeatID: row("feat", { derive: (id) => [String(Number(id) & FEAT_BITS)] }),
    ...each("School Range VS ConjAnim CastAnim ProjType ProjSpwnPoint ProjOrientation ImmunityType TargetShape", plain),
  }),
  stockTable("spellschools", { Opposition: row("spellschools"), Letter: plain }),
  stockTable("metamagic", { FeatRequired: row("feat") }),
  stockTable("visualeffects", {
    "*_Node": model,
    ...each("LowViolence LowQuality", visualEffect),
    "Sound*": sound,
    "ProgFX_*": row("progfx"),
    Type_FD: plain,
  }),
  stockTable("progfx", {
    Param1: by("Type", { ...each("1 2", named(TEXTURE)), ...each("7 10 11", model) }),
    Param2: by("Type", { 10: spell, 11: sound, 12: model }),
    Param3: by("Type", { 11: sound }),
    Param7: by("Type", { 4: model }),
  }),
  stockTable("vfx_persistent", {
    ...each("ONENTER ONEXIT HEARTBEAT", script),
    DurationVFX: visualEffect,
    "MODEL*": model,
    ...each("SoundImpact SoundDuration SoundCessation SoundOneShot", sound),
    SHAPE: plain,
  }),
  stockTable("damagehitvisual", each("VisualEffectID RangedEffectID", visualEffect)),
  stockTable("damagetypes", { DamageTypeGroup: row("damagetypegroups") }),
  stockTable("disease", { "*_Script": script, Type: plain }),
  stockTable("poison", { "Script_*": script, ...each("Default_* VFX_Impact", plain) }),
  stockTable("statescripts", { SCRIPTNAME: script, STATENAME: plain }),
  stockTable("traps", { TrapScript: script, TrapName: strref, ResRef: item, IconResRef: icon }),
];
