import { list, row, type Schema } from "../../../core/schema/schema.ts";
import { byteRow, conversation, error, events, faction, objectFields, portrait, warning, widened } from "./common.ts";
import { inventory } from "./item.ts";

const spells = list({ Spell: row("spells", { loss: warning("it lacks that spell") }) }, { identity: ["Spell"] });
const feats = list(
  { Feat: row("feat", { loss: warning("it lacks that feat") }) },
  { identity: ["Feat"], isSet: true, isUnordered: true },
);

function spellLists(...names: readonly string[]): Schema {
  return Object.fromEntries(names.flatMap((name) => [..."0123456789"].map((level) => [name + level, spells])));
}

const characterClass: Schema = {
  Class: row("classes", { loss: error("it cannot be loaded with that class") }),
  Domain1: row("domains", { none: [0xff] }),
  Domain2: row("domains", { none: [0xff] }),
  School: row("spellschools", { none: [0xff] }),
  ...spellLists("KnownList", "MemorizedList"),
};

/** A character file's `FactionID` is a party's number in the running game, so it is not here. */
export const character: Schema = {
  ...objectFields("creature", "utc"),
  ...portrait,
  ...events("ScriptAttacked", "ScriptDamaged", "ScriptDeath", "ScriptDialogue", "ScriptDisturbed", "ScriptEndRound"),
  ...events("ScriptHeartbeat", "ScriptOnBlocked", "ScriptOnNotice", "ScriptRested", "ScriptSpawn", "ScriptSpellAt"),
  ...events("ScriptUserDefine"),
  ...widened("Wings", "wingmodel", warning("it has no wings")),
  ...widened("Tail", "tailmodel", warning("it has no tail")),
  Conversation: conversation,
  Appearance_Type: row("appearance", { loss: error("it has no body") }),
  // The phenotype checks say what becomes of each kind of body.
  Phenotype: row("phenotype", { loss: null }),
  Race: row("racialtypes", { loss: error("it has no race") }),
  Gender: row("gender"),
  SoundSetFile: row("soundset", { none: [0xffff], loss: warning("it has no voice") }),
  BodyBag: byteRow("BodyBag", "bodybag"),
  WalkRate: row("creaturespeed"),
  PerceptionRange: row("ranges"),
  // Read only when a script levels the creature up.
  StartingPackage: row("packages", { none: [0xff], loss: null }),
  FamiliarType: row("hen_familiar", { loss: null }),
  CompanionType: row("hen_companion", { loss: null }),
  ClassList: list(characterClass),
  FeatList: feats,
  SpecAbilityList: spells,
  LvlStatList: list({ LvlStatClass: row("classes"), FeatList: feats, ...spellLists("KnownList", "KnownRemoveList") }),
  ItemList: inventory,
  // An item's struct id is its slot.
  Equip_ItemList: { ...inventory, identity: ["__struct_id"], isSet: true, isWhole: true, isUnordered: true },
};

export const creature: Schema = { ...character, FactionID: faction };
