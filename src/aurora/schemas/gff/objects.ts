// Doors, placeables, triggers, encounters, sounds, stores and waypoints.
import { by, list, resource, row, type Schema } from "../../../core/schema/schema.ts";
import { SOUND } from "../tables/kinds.ts";
import {
  byteRow,
  conversation,
  definesTag,
  error,
  events,
  faction,
  freeText,
  objectFields,
  template,
  transition,
  trapAndLock,
  variables,
  warning,
} from "./common.ts";
import { inventory } from "./item.ts";

const unstarted = resource("dlg", { loss: warning("no script can start its conversation") });

const doorOrPlaceable: Schema = {
  ...trapAndLock,
  ...events("OnClosed", "OnDamaged", "OnDeath", "OnHeartbeat", "OnLock", "OnMeleeAttacked", "OnOpen", "OnDialog"),
  ...events("OnSpellCastAt", "OnUnlock", "OnUserDefined"),
  // Only a script can start it.
  Conversation: {
    choose: (fields) => (fields.value("OnUsed") || fields.value("OnFailToOpen") ? conversation : unstarted),
  },
};

const noDoorModel = error("the door has no model");
const genericDoor = by("Appearance", { 0: row("genericdoors", { loss: noDoorModel }) });

export const door: Schema = {
  ...objectFields("door", "utd"),
  ...doorOrPlaceable,
  ...transition,
  ...events("OnFailToOpen"),
  Appearance: row("doortypes", { none: [0], loss: noDoorModel }),
  GenericType_New: genericDoor,
  GenericType: { choose: (fields) => (fields.value("GenericType_New") === undefined ? genericDoor : undefined) },
};

export const placeable: Schema = {
  ...objectFields("placeable", "utp"),
  ...doorOrPlaceable,
  ...events("OnInvDisturbed", "OnUsed"),
  Appearance: row("placeables", { loss: error("it has no model") }),
  BodyBag: byteRow("BodyBag", "bodybag"),
  ItemList: inventory,
};

export const trigger: Schema = {
  Geometry: list({}, { isWhole: true }),
  ...objectFields("trigger", "utt"),
  ...trapAndLock,
  ...transition,
  ...events("ScriptHeartbeat", "ScriptOnEnter", "ScriptOnExit", "ScriptUserDefine"),
  Cursor: row("cursors", { none: [0] }),
};

export const encounter: Schema = {
  Geometry: list({}, { isWhole: true }),
  ...objectFields("encounter", "ute"),
  ...events("OnEntered", "OnExhausted", "OnExit", "OnHeartbeat", "OnUserDefined"),
  Faction: faction,
  DifficultyIndex: row("encdifficulty", { loss: null }),
  CreatureList: list(
    {
      ResRef: resource("utc", { loss: warning("that creature never spawns") }),
      // A copy of the blueprint's own.
      Appearance: row("appearance", { loss: null }),
    },
    { identity: ["ResRef"] },
  ),
};

export const sound: Schema = {
  ...objectFields("sound", "uts"),
  Priority: row("prioritygroups", { loss: null }),
  Sounds: list({ Sound: resource(SOUND, { loss: warning("it is not heard") }) }, { identity: ["Sound"] }),
};

const baseItems = list(
  { BaseItem: row("baseitems", { loss: null }) },
  { identity: ["BaseItem"], isSet: true, isUnordered: true },
);

export const store: Schema = {
  ...events("OnOpenStore", "OnStoreClosed"),
  Tag: definesTag("store"),
  ResRef: template("utm"),
  VarTable: variables,
  StoreList: list({ ItemList: inventory }),
  WillNotBuy: baseItems,
  WillOnlyBuy: baseItems,
};

export const waypoint: Schema = {
  ...objectFields("waypoint", "utw"),
  // The flag that the toolset draws.
  Appearance: row("waypoint", { loss: null }),
  LinkedTo: freeText,
};
