// What the arguments of the engine's functions name, by nwscript.nss of version 8193.37.

import type { Target } from "../../../core/references/reference.ts";
import {
  type FieldSchema,
  meaningOf,
  ownEntry,
  resource,
  row,
  type SchemaContext,
  strref,
  tag,
} from "../../../core/schema/schema.ts";
import {
  family,
  ITEM_SCRIPT_PREFIX,
  named,
  portrait,
  SCRIPT,
  SOUND,
  scriptPrefix,
  sound,
  TEXTURE,
  warning,
} from "../tables/kinds.ts";
import { possibleKeys } from "./names.ts";

/** By position, from 0. A meaning may ask for another argument's value by position, and as `0 as written` for its first word. */
type Arguments = Readonly<Record<number, FieldSchema>>;

const script = named(SCRIPT, "that script does not run");
const dialogue = named("dlg", "no conversation starts");
const creature = named("utc", "nothing is summoned");
const table = named("2da", "the script reads nothing from it");
const texture = named(TEXTURE);
/** Scripts often look for a tag to learn whether it is there. */
const sought = (kind = ""): FieldSchema => tag(kind, { loss: null });
const newTag = (kind = ""): FieldSchema => tag(kind, { role: "defines" });
const [feat, spell] = [row("feat", { loss: null }), row("spells", { loss: null })];

// biome-ignore format: a table
const OBJECT_TYPES = [
  [1, "creature", "utc"], [2, "item", "uti"], [4, "trigger", "utt"], [8, "door", "utd"], [32, "waypoint", "utw"],
  [64, "placeable", "utp"], [128, "store", "utm"], [256, "encounter", "ute"],
] as const;

function byObjectType(meaning: (kind: string, types: string) => FieldSchema): FieldSchema {
  return {
    choose(args) {
      const given = args.value("0") ?? args.value("0 as written");
      const type = OBJECT_TYPES.find(([id, kind]) => given === id || given === `OBJECT_TYPE_${kind.toUpperCase()}`);
      return type ? meaning(type[1], type[2]) : meaning("", OBJECT_TYPES.map((each) => each[2]).join("/"));
    },
  };
}

function byResourceType(meaning: (types: string) => FieldSchema): FieldSchema {
  return {
    choose: (args) => meaning(/^RESTYPE_(\w+)/.exec(String(args.value("1 as written")))?.[1]?.toLowerCase() ?? ""),
  };
}

/** A number within the table or the quest that the first argument names. */
function within(meaning: (name: string) => FieldSchema): FieldSchema {
  return {
    choose(args) {
      const name = args.value("0");
      return typeof name === "string" ? meaning(name) : undefined;
    },
  };
}

const tableRow = within((name) => row(name.toLowerCase(), { loss: null }));
const NO_ENTRY = warning("the journal does not change");
const quest = (loss: typeof NO_ENTRY | null): FieldSchema => ({ points: { kind: "journal", scope: "", loss } });
const entry = within((scope) => ({ points: { kind: "journal", scope, loss: NO_ENTRY } }));

/** Letter case counts in a tag, so the text may name one only once it is changed. */
const recased = (change: (text: string) => string): FieldSchema => ({
  points: {
    kind: "name",
    scope: "",
    isDoubtful: true,
    loss: null,
    derive: (text) => possibleKeys(text).flatMap((key) => [key, change(key)]),
  },
});

const FUNCTIONS: Readonly<Record<string, Arguments>> = {
  ExecuteScript: { 0: script },
  SetUserDefinedItemEventPrefix: { 0: scriptPrefix },
  SetLocalString: { 2: { choose: (args) => (args.value("1") === ITEM_SCRIPT_PREFIX ? scriptPrefix : undefined) } },
  SetEventScript: { 2: script },
  EffectAreaOfEffect: { 0: row("vfx_persistent"), 1: script, 2: script, 3: script },
  EffectRunScript: { 0: script, 1: script, 2: script },
  CreateTrapAtLocation: { 0: row("traps"), 3: newTag("trigger"), 5: script, 6: script },
  CreateTrapOnObject: { 0: row("traps"), 3: script, 4: script },
  NuiCreate: { 3: script },
  NuiCreateFromResRef: { 1: named("jui", "no window opens"), 3: script },
  ActionStartConversation: { 1: dialogue },
  "BeginConversation SpeakOneLinerConversation": { 0: dialogue },
  CreateObject: { 1: byObjectType((_, types) => named(types, "nothing is created")), 4: byObjectType(newTag) },
  CreateItemOnObject: { 0: named("uti", "no item is created"), 3: newTag("item") },
  CreateArea: { 0: named("are", "no area is created"), 1: newTag("area") },
  CopyArea: { 1: newTag("area") },
  CopyObject: { 3: newTag() },
  SetTag: { 1: newTag() },
  EffectSummonCreature: { 0: creature, 1: row("visualeffects") },
  EffectSwarm: { 1: creature, 2: creature, 3: creature, 4: creature },
  "GetObjectByTag GetNearestObjectByTag": { 0: sought() },
  GetWaypointByTag: { 0: sought("waypoint") },
  "GetItemPossessedBy SetLockKeyTag SetTrapKeyTag": { 1: sought("item") },
  AddJournalQuestEntry: { 0: quest(NO_ENTRY), 1: entry },
  "RemoveJournalQuestEntry GetJournalQuestExperience": { 0: quest(null) },
  Get2DAString: { 0: table, 2: tableRow },
  "Get2DAColumn Get2DARowCount": { 0: table },
  "TemplateToJson ResManGetAliasFor ResManGetFileContents": { 0: byResourceType(named) },
  ResManFindPrefix: { 0: byResourceType((types) => family(types, (prefix) => [`${prefix}*`])) },
  PlaySound: { 0: sound },
  StartAudioStream: { 2: named(SOUND) },
  SetPortraitResRef: { 1: portrait() },
  SetAreaTransitionBMP: { 0: row("loadscreens", { loss: null }), 1: texture },
  SetTextureOverride: { 0: texture, 1: texture },
  ReplaceObjectTexture: { 1: texture, 2: texture },
  SetAreaGrassOverride: { 2: texture },
  PostString: { 9: texture },
  "SetMaterialShaderUniformInt SetMaterialShaderUniformVec4 ResetMaterialShaderUniforms": { 1: named("mtr") },
  SetTileJson: { 3: named("set") },
  "GetStringByStrRef ActionSpeakStringByStrRef SpeakStringByStrRef FloatingTextStrRefOnCreature": { 0: strref },
  "PlaySoundByStrRef GetStrRefSoundDuration GetDialogSoundLength": { 0: strref },
  SetTlkOverride: { 0: { points: { kind: "strref", scope: "", loss: null } } },
  SendMessageToPCByStrRef: { 1: strref },
  PopUpDeathGUIPanel: { 3: strref },
  EffectVisualEffect: { 0: row("visualeffects") },
  EffectPolymorph: { 0: row("polymorph") },
  SetCreatureAppearanceType: { 1: row("appearance") },
  SetCreatureWingType: { 0: row("wingmodel", { none: [0] }) },
  SetCreatureTailType: { 0: row("tailmodel", { none: [0] }) },
  SetPhenoType: { 0: row("phenotype") },
  SetPortraitId: { 1: row("portraits", { none: [0xffff] }) },
  SetSoundset: { 1: row("soundset") },
  "MusicBackgroundChangeDay MusicBackgroundChangeNight MusicBattleChange": { 1: row("ambientmusic", { none: [0] }) },
  "AmbientSoundChangeDay AmbientSoundChangeNight": { 1: row("ambientsound", { none: [0] }) },
  "GetHasFeat GetHasFeatEffect GetFeatRemainingUses ActionUseFeat TalentFeat EffectBonusFeat": { 0: feat },
  "IncrementRemainingFeatUses DecrementRemainingFeatUses": { 1: feat },
  "GetHasSpell GetHasSpellEffect TalentSpell ActionCastSpellAtObject ActionCastSpellAtLocation": { 0: spell },
  "ActionCastFakeSpellAtObject ActionCastFakeSpellAtLocation": { 0: spell },
  "EventSpellCastAt DecrementRemainingSpellUses": { 1: spell },
  GetStringUpperCase: { 0: recased((text) => text.toUpperCase()) },
  GetStringLowerCase: { 0: recased((text) => text.toLowerCase()) },
  GetLevelByClass: { 0: row("classes", { loss: null }) },
};

const BY_NAME = new Map(
  Object.entries(FUNCTIONS).flatMap(([names, args]) => names.split(" ").map((name) => [name, args] as const)),
);

export function takesNames(name: string): boolean {
  return BY_NAME.has(name);
}

export function argumentOf(name: string, position: number): FieldSchema | undefined {
  return BY_NAME.get(name)?.[position];
}

/** One of these is in every call that takes a target of this kind and type. */
export function wordsOfCallsTaking({ kind, scope }: Target, context: SchemaContext): string[] {
  const takes = (argument: FieldSchema): boolean => {
    const pointer = meaningOf(argument, { value: () => undefined }, context)?.points;
    return (
      pointer?.kind === kind &&
      (scope === "" || pointer.scope === "" || scope.split("/").some((type) => pointer.scope.split("/").includes(type)))
    );
  };
  const all = [...BY_NAME, ...Object.entries(RESULTS).map(([name, result]) => [name, { 0: result }] as const)];
  const words = all.flatMap(([name, args]) => (Object.values(args).some(takes) ? name : []));
  return takes(scriptPrefix) ? [...words, ITEM_SCRIPT_PREFIX] : words;
}

/** What a string is when it is compared with a function's result: `GetTag(oDoor) == "gate"`. */
export function resultOf(name: string): FieldSchema | undefined {
  return ownEntry(RESULTS, name);
}

const RESULTS = { GetTag: sought(), GetResRef: resource("utc/uti/utp/utd/ute/utm/uts/utt/utw/are", { loss: null }) };
