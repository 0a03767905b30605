import { type FieldSchema, list, resource, row, type Schema } from "../../../core/schema/schema.ts";
import { definesTag, error, events, loadScreen, variables, warning } from "./common.ts";
import { creature } from "./creature.ts";
import { looseItem } from "./item.ts";
import { door, encounter, placeable, sound, store, trigger, waypoint } from "./objects.ts";

/** The kinds of object: the type of their blueprints, and their list in an area. A placed one has its blueprint's fields. */
export const OBJECTS = [
  { kind: "creature", type: "utc", list: "Creature List", schema: creature },
  { kind: "placeable", type: "utp", list: "Placeable List", schema: placeable },
  { kind: "door", type: "utd", list: "Door List", schema: door },
  { kind: "trigger", type: "utt", list: "TriggerList", schema: trigger },
  { kind: "encounter", type: "ute", list: "Encounter List", schema: encounter },
  { kind: "item", type: "uti", list: "List", schema: looseItem },
  { kind: "sound", type: "uts", list: "SoundList", schema: sound },
  { kind: "store", type: "utm", list: "StoreList", schema: store },
  { kind: "waypoint", type: "utw", list: "WaypointList", schema: waypoint },
] as const;

/** ARE. */
export const area: Schema = {
  ...events("OnEnter", "OnExit", "OnHeartbeat", "OnUserDefined"),
  ResRef: resource("are", { role: "defines", loss: null }),
  Tag: definesTag("area"),
  Version: { isCounter: true },
  Tile_List: list({}, { isWhole: true }),
  Tileset: resource("set", { loss: error("the area cannot be loaded") }),
  LoadScreenID: loadScreen,
  SkyBox: row("skyboxes", { none: [0], loss: warning("the area has no sky") }),
  // The preset that the toolset last applied.
  LightingScheme: row("environment", { loss: null }),
};

const silence = (table: string): FieldSchema => row(table, { none: [0], loss: warning("it is not heard") });

/** GIT. */
export const areaContents: Schema = {
  ...Object.fromEntries(
    OBJECTS.map(({ list: label, schema }) => [
      label,
      list(schema, { identity: ["Tag", "TemplateResRef", "ResRef"], isUnordered: true }),
    ]),
  ),
  AreaProperties: {
    fields: {
      AmbientSndDay: silence("ambientsound"),
      AmbientSndNight: silence("ambientsound"),
      MusicBattle: silence("ambientmusic"),
      MusicDay: silence("ambientmusic"),
      MusicNight: silence("ambientmusic"),
    },
  },
  VarTable: variables,
};

/** GIC: the toolset's comments, item for item with the lists of the GIT. */
export const areaComments: Schema = Object.fromEntries(OBJECTS.map(({ list: label }) => [label, list({})]));
