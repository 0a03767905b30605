// Doors, placeables, triggers, encounters, sounds, stores and waypoints.
import { by, list, resource, row, type Schema } from "../../../core/schema/schema.ts";
import { SOUND } from "../tables/kinds.ts";
import {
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

const doorOrPlaceable: Schema = {
  ...trapAndLock,
  ...events("OnClosed", "OnDamaged", "OnDeath", "OnHeartbeat", "OnLock", "OnMeleeAttacked", "OnOpen", "OnDialog"),
  ...events("OnSpellCastAt", "OnUnlock", "OnUserDefined"),
  Conversation: conversation,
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
  BodyBag: row("bodybag", { none: [0] }),
  ItemList: inventory,
};

export const trigger: Schema = {
  ...objectFields("trigger", "utt"),
  ...trapAndLock,
  ...transition,
  ...events("ScriptHeartbeat", "ScriptOnEnter", "ScriptOnExit", "ScriptUserDefine"),
  Cursor: row("cursors", { none: [0] }),
};

export const encounter: Schema = {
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

const baseItems = list({ BaseItem: row("baseitems", { loss: null }) }, { identity: ["BaseItem"], isUnordered: true });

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
