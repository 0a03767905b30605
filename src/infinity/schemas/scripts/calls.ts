// Which argument of which action or trigger names what. The numbers and the order of arguments are from IESDP.
import type { GameId } from "../../../core/engine.ts";
import { append } from "../../../core/maps.ts";
import type { ArgumentKind } from "./arguments.ts";

/**
 * Each entry is a call's arguments, up to the last that matters, and the calls that take them. Compiled scripts know a
 * call by the number after its name. One without a number belongs to Icewind Dale or Planescape.
 *
 * `O` is an object, `P` a point, and `S` text that names no file.
 */
type Calls = Readonly<Record<string, string>>;

const ACTIONS: Calls = {
  creature: `CreateCreature:7 ChangeAnimation:194 ChangeAnimationNoEffect:219 CreateCreatureObject:227
    CreateCreatureImpassable:228 CreateCreatureDoor:231 CreateCreatureObjectDoor:232 CreateCreatureObjectOffScreen:233
    CreateCreatureOffScreen:238 CreateCreatureObjectCopy:250 CreateCreatureObjectOffset:252 CreateCreatureCopyPoint:295
    CreateCreatureImpassableAllowOverlap:323 CreateCreatureAtFeet`,
  "creature visual": `CreateCreatureEffect:7 CreateCreatureObjectEffect:227 CreateCreatureImpassableEffect:228
    CreateCreatureObjectCopyEffect:250 CreateCreatureImpassableAllowOverlapEffect:323`,
  "S scope creature": "CreateCreatureAtLocation:246",

  newItem: "CreateItem:82 GiveItemCreate:140 BuyStuff",
  "newItem item": "TakeItemReplace:278",
  "item newItem": "TransformItem:356 TransformPartyItem TransformPartyItemAll",
  "item O newItem": "TransformItemAll",
  "S scope newItem": "CreateItemGlobal:256 CreateItemNumGlobal:256",
  handedItem: "DropItem:9 GiveItem:15",
  item: `EquipItem:11 EquipItemEx:11 GetItem:14 UseItem:34 UseItemAbility:34 UseItemPoint:97
    TakePartyItem:116 DestroyItem:169 TakePartyItemAll:188 TakePartyItemRange:193 TakePartyItemNum:204 PickUpItem:257
    XEquipItem:385 SetItemFlags:389 DestroyPartyItem DestroyItemObject DropInventoryEXExclude`,
  "item strref": "DisplayStringHeadOwner:292",

  "O spellNumber": `Spell:31 ForceSpell:113 ApplySpell:160 ReallyForceSpell:181 SpellNoDec:191 ReallyForceSpellDead:240
    ForceSpellRange:318`,
  "P spellNumber": `SpellPoint:95 ForceSpellPoint:114 SpellPointNoDec:192 ForceSpellPointRange:319
    ReallyForceSpellPoint:337`,
  spell: `SpellRES:31 SpellPointRES:95 ForceSpellRES:113 ForceSpellPointRES:114 ApplySpellRES:160 ReallyForceSpellRES:181
    SpellNoDecRES:191 SpellPointNoDecRES:192 ReallyForceSpellDeadRES:240 AddSpecialAbility:279 ForceSpellRangeRES:318
    ForceSpellPointRangeRES:319 ReallyForceSpellPointRES:337 ForceSpellRESNoFeedback`,
  knownSpellNumber: "RemoveSpell:147",
  knownSpell: "RemoveSpellRES:147",

  script: "ChangeAIScript:60 SetAreaScript:352 ForceAIScript ChangeCurrentScript",
  cutscene: "StartCutScene:120 StartCutSceneEx:120 StartCutScenePST",
  dialogue: `StartDialog:137 StartDialogue:137 SetDialog:138 SetDialogue:138 StartDialogInterrupt:266
    StartDialogueInterrupt:266 StartDialogOverride:293 StartDialogOverrideInterrupt:294 StartDialogNoName:334`,
  "O dialogue": "ChangeDialog",
  store: "StartStore:150 ChangeStoreMarkup:360",
  "store item": "RemoveStoreItem:362",
  "store newItem": "AddStoreItem:363",

  destination: `LeaveArea:91 EscapeAreaMove:108 MoveGlobal:197 MoveBetweenAreas:225 CopyGroundPilesTo:264
    EscapeAreaObjectMove:277 LeaveAreaLUAEntry:350 LeaveAreaLUAPanicEntry:351 ForceRandomEncounter:357
    ForceRandomEncounterEntry:357 TeleportParty ForceLeaveAreaLUA`,
  "destination picture": "LeaveAreaLUA:110 LeaveAreaLUAPanic:189",
  "destination visual": "MoveBetweenAreasEffect:225",
  "area destination": "MoveGlobalsTo:310",
  area: `RevealAreaOnMap:170 SetMasterArea:185 HideAreaOnMap:251 DeathMatchPositionGlobal:303 DeathMatchPositionArea:304
    DeathMatchPositionLocal:305 AddWorldmapAreaFlag:373 RemoveWorldmapAreaFlag:374 OverrideAreaDifficulty`,
  "area area": "SetEncounterProbability:347",
  worldMap: "SetWorldmap:367",

  table: "IncrementChapter:161 TextScreen:199 TakeItemListParty:220 TakeItemListPartyNum:226",
  visual: "CreateVisualEffect:272 CreateVisualEffectObject:273 SinisterPoof StickySinisterPoof",
  sound: "PlaySound:26 PlaySoundNotRanged:457 PlaySoundThroughVoice:471 PlaySoundPoint",
  movie: "StartMovie:167",
  palette: "StaticPalette:341",

  strref: "AddJournalEntry:173 SetQuestDone:235 EraseJournalEntry:263 SetName:288 GameOver:366",
  "O strref": `DisplayString:151 DisplayStringNoName:262 DisplayStringHead:269 DisplayStringWait:311 SetPlayerSound:320
    DisplayStringHeadDead:342 DisplayStringNoNameHead:346 DisplayStringNoNameDlg:376 DisplayStringHeadNoLog:388`,
  "P strref": "AddMapNote:308 AddMapNoteColor:308 RemoveMapNote:328 DisplayStringPoint:361 DisplayStringPointLog:408",
  "S strref": "SetToken:247 AddXPVar",

  "S scope": `SetGlobal:30 IncrementGlobal:109 SetGlobalTimer:115 GivePartyGoldGlobal:141 AddExperiencePartyGlobal:165
    RealSetGlobalTimer:268 MoveToSavedLocation:297 MoveToSavedLocationn:297 SetGlobalRandom:364 SetGlobalRandomPlus:364
    SetGlobalTimerRandom:377 TakeObjectGoldGlobal:380 GiveObjectGoldGlobal:381 BitSet:404 BitClear:405`,
  "scope S": "SaveLocation:244 SaveObjectLocation:245",
  "S scope S": "SetTokenGlobal:335",
  "S scope S scope": "IncrementGlobalOnce:446",
  S: `SetTokenObject:248 AddGlobals:255 AttachTransitionToDoor:302 SG:307 AddXP2DA:327 MoveToCampaign:372 ExportParty:378`,
};

const TRIGGERS: Calls = {
  item: `Acquired:0x1 Unusable:0x9 PartyHasItem:0x4042 HasItem:0x4061 Contains:0x4075 NumItems:0x4077 NumItemsGT:0x4078
    NumItemsLT:0x4079 NumItemsParty:0x407A NumItemsPartyGT:0x407B NumItemsPartyLT:0x407C HasItemEquiped:0x407F
    PartyHasItemIdentified:0x40A9 HasItemEquipedReal:0x40C2 CurrentAmmo:0x4104 ObjItemCountEQ ObjItemCountLT
    ObjItemCountGT PartyItemCountEQ PartyItemCountLT PartyItemCountGT TotalItemCntExclude TotalItemCntExcludeGT
    TotalItemCntExcludeLT ItemIsIdentified ChargeCount HasItemInSlot`,
  "O item": "CheckItemSlot:0x4103",
  knownSpellNumber: "HaveSpell:0x4031 HaveSpellParty:0x40DA HaveKnownSpell:0x4102",
  "O knownSpellNumber": "SpellCast:0x91 SpellCastOnMe:0xA1 SpellCastPriest:0xA6 SpellCastInnate:0xA7",
  knownSpell: `SpellCastRES:0x91 SpellCastOnMeRES:0xA1 SpellCastPriestRES:0xA6 SpellCastInnateRES:0xA7 HaveSpellRES:0x4031
    HaveKnownSpellRES:0x4102 HasInnateAbility`,
  area: "AreaCheck:0x407E AreaCheckObject:0x40D4 IsForcedRandomEncounterActive:0x40FB CreatureInArea",
  "S scope": `Global:0x400F GlobalGT:0x4034 GlobalLT:0x4035 GlobalTimerExact:0x403F GlobalTimerExpired:0x4040
    GlobalTimerNotExpired:0x4041 RealGlobalTimerExact:0x40B5 RealGlobalTimerExpired:0x40B6
    RealGlobalTimerNotExpired:0x40B7 Switch:0x40E5 BitCheck:0x40F7`,
  S: `Dead:0x4051 NumDead:0x4071 NumDeadGT:0x4072 NumDeadLT:0x4073 InLine:0x4092 GlobalsEqual:0x4098 GlobalsGT:0x4099
    GlobalsLT:0x409A LocalsEqual:0x409B LocalsGT:0x409C LocalsLT:0x409D Name:0x40A5 CharName:0x40BE G:0x40C6 GGT:0x40C7
    GLT:0x40C8 HasDLC:0x40DE BeenInParty:0x40DF NearSavedLocation:0x40E4 INI:0x40ED`,
};

export type CallType = "action" | "trigger";

export interface Call {
  readonly name: string;
  readonly takes: readonly (ArgumentKind | "O" | "P" | "S")[];
}

const byName = new Map<string, Call>();
const byNumber = { action: new Map<number, Call[]>(), trigger: new Map<number, Call[]>() };
for (const [type, calls] of [["action", ACTIONS] as const, ["trigger", TRIGGERS] as const])
  for (const [takes, names] of Object.entries(calls))
    for (const [name = "", number] of names.split(/\s+/).map((each) => each.split(":"))) {
      const call = { name, takes: takes.split(" ") } as Call;
      byName.set(name.toLowerCase(), call);
      if (number) append(byNumber[type], Number(number), call);
    }

/** Past these numbers, a game, or an extension such as TobEx, has calls of its own. */
const LAST_SHARED: Partial<Record<GameId, Record<CallType, number>>> = {
  bg1: { action: 204, trigger: 0x407c },
  bg2: { action: 351, trigger: 0x40da },
  iwd: { action: 204, trigger: 0x407c },
  iwd2: { action: 204, trigger: 0x407c },
  pst: { action: 199, trigger: 0x4073 },
};

export function callNamed(name: string): Call | undefined {
  return byName.get(name.toLowerCase());
}

/** Several where one number has several spellings. None for a call that names nothing, or is not known. */
export function callsNumbered(game: GameId, type: CallType, number: number): readonly Call[] {
  return (number <= (LAST_SHARED[game]?.[type] ?? number) && byNumber[type].get(number)) || [];
}
