// What areas are built from, and the game's own screens.
import { row } from "../../../core/schema/schema.ts";
import type { TableSchema } from "../../../core/schema/table-format.ts";
import {
  each,
  icon,
  MUSIC,
  model,
  named,
  plain,
  reflection,
  SOUND,
  sound,
  stockTable,
  TEXTURE,
  unlessReserved,
} from "./kinds.ts";

const objectSounds = row("placeableobjsnds");
/** The toolset offers the row only with this tileset. */
const tileset = named("set");

export const AREA_TABLES: readonly TableSchema[] = [
  stockTable("placeables", {
    ...unlessReserved("ModelName", named("mdl", "the placeable is invisible")),
    LowGore: model,
    LightColor: row("lightcolor"),
    SoundAppType: objectSounds,
    Reflection: reflection,
  }),
  stockTable("doortypes|genericdoors", {
    ...each("Model ModelName", named("mdl", "the door is invisible")),
    TileSet: tileset,
    TemplateResRef: named("utd"),
    SoundAppType: objectSounds,
  }),
  stockTable("placeableobjsnds", { ...each("Opened Closed Destroyed Used Locked", sound), ArmorType: plain }),
  stockTable("loadscreens", {
    BMPResRef: named(TEXTURE, "the loading screen is blank"),
    TileSet: tileset,
    ScriptingName: plain,
  }),
  stockTable("ambientmusic", { ...each("Resource Stinger*", named(MUSIC, "no music plays")), DisplayName: plain }),
  stockTable("ambientsound", { Resource: named(SOUND, "the area is silent"), DisplayName: plain }),
  stockTable("skyboxes", each("DAWN DAY DUSK NIGHT", model)),
  stockTable("weathertypes", { "Model*": model, Animation: plain }),
  stockTable("surfacemat", { Visual: model, ...each("Name Sound", plain) }),
  stockTable(".*_edge", { Model: model, ...each("Corner1 Corner2 Edge", plain) }),
  stockTable("waypoint", { RESREF: model }),
  stockTable("cachedmodels", { Model: named("mdl") }),
  stockTable("replacetexture", { TEXTURENAME: named(TEXTURE) }),
  stockTable("actions", { ICONRESREF: icon }),
  stockTable("cursors", { ResRef: icon }),
  stockTable("ruleset", {}),
];
