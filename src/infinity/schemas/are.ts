// An area. V9.1 is Icewind Dale II's (IESDP).
import {
  type FileLayouts,
  type Layout,
  layout,
  type NumberPart,
  type ViewOf,
} from "../../core/schema/binary-layout.ts";
import { i32, pool, rawBytes, run, section, shifted, single, u8, u16, u32 } from "../../core/schema/binary-parts.ts";
import { viewOf } from "../../core/schema/binary-view.ts";
import { REST, SPAWN_POINT } from "./are-encounters.ts";
import { ACTOR, CONTAINER, DOOR, ENTRANCE, REGION, VERTEX } from "./are-objects.ts";
import {
  AMBIENT,
  ANIMATION,
  NOTE,
  PLANESCAPE_NOTE,
  PROJECTILE_TRAP,
  SONGS,
  TILED_OBJECT,
  VARIABLE,
} from "./are-scenery.ts";
import { HELD_ITEM, names, resref } from "./parts.ts";

function listOf<View>(records: Layout<View>, offset: number, count: NumberPart, identity = ["name"]) {
  return section(records, { offset: u32(offset), count, meaning: { identity } });
}

/** The world map, not these, says where an edge leads. */
const neighbour = names("are");
const movie = names("mve/wbm", "note", "no film plays");

const START = {
  wed: resref(0x08, names("wed", "error", "the game crashes on entering the area")),
  /** Bits: 1 outdoor, 2 day and night, 4 weather, 8 city, 0x10 forest, 0x20 dungeon, 0x80 rest allowed indoors. */
  type: u16(0x48),
  lastSaved: u32(0x10),
  flags: u32(0x14, { isFlags: true }),
  north: resref(0x18, neighbour),
  northFlags: u32(0x20),
  east: resref(0x24, neighbour),
  eastFlags: u32(0x2c),
  south: resref(0x30, neighbour),
  southFlags: u32(0x38),
  west: resref(0x3c, neighbour),
  westFlags: u32(0x44),
  ...run(u16(0x4a), "rainChance snowChance fogChance lightningChance wind"),
};

const SECTIONS = {
  /** Many areas name a script that nobody wrote. */
  script: resref(0x94, names("bcs", "note", "the area has no script")),
  actors: listOf(ACTOR, 0x54, u16(0x58), ["name", "creature"]),
  regions: listOf(REGION, 0x5c, u16(0x5a)),
  spawnPoints: listOf(SPAWN_POINT, 0x60, u32(0x64)),
  entrances: listOf(ENTRANCE, 0x68, u32(0x6c)),
  containers: listOf(CONTAINER, 0x70, u16(0x74)),
  items: pool(HELD_ITEM, { offset: u32(0x78), count: u16(0x76) }),
  ambients: listOf(AMBIENT, 0x84, u16(0x82)),
  variables: listOf(VARIABLE, 0x88, u16(0x8c)),
  doors: listOf(DOOR, 0xa8, u32(0xa4)),
  tiledObjects: listOf(TILED_OBJECT, 0xb8, u32(0xb4)),
  vertices: pool(VERTEX, { offset: u32(0x7c), count: u16(0x80) }),
  explored: rawBytes({ offset: u32(0xa0), count: u32(0x9c) }),
  animations: listOf(ANIMATION, 0xb0, u32(0xac)),
  songs: single(SONGS, u32(0xbc)),
  rest: single(REST, u32(0xc0)),
};

const notes = listOf(NOTE, 0xc4, u32(0xc8), ["x", "y"]);

const BALDURS_GATE = {
  ...START,
  ...run(resref(0xd4, movie), "dayRestMovie nightRestMovie"),
  ...SECTIONS,
  notes,
  projectileTraps: listOf(PROJECTILE_TRAP, 0xcc, u32(0xd0), ["x", "y"]),
};

/** Planescape has -1 where the others list their notes. */
const marker = { ...i32(0xc4), initial: -1 };
const PLANESCAPE = { ...START, marker, ...SECTIONS, notes: listOf(PLANESCAPE_NOTE, 0xc8, u32(0xcc), ["x", "y"]) };

const ICEWIND_DALE_2 = {
  ...START,
  ...run(u8(0x54), "mediumLevel hardLevel"),
  partyLevel: u16(0x56),
  ...shifted({ ...SECTIONS, notes }, 0x10),
};

/** What all versions have. */
export type Area = ViewOf<typeof START & typeof SECTIONS>;

export const ARE: FileLayouts<Area> = {
  kind: "an Infinity Engine area (ARE)",
  versions: {
    "AREAV1.0": layout(0x11c, BALDURS_GATE),
    "AREAV1.0 Planescape": layout(0x11c, PLANESCAPE),
    // IESDP gives this header 16 bytes more, all unused.
    "AREAV9.1": layout(0x11c, ICEWIND_DALE_2),
  },
  variant: (bytes, signature) =>
    signature === "AREAV1.0" && bytes.data.length >= 0x11c && bytes.u32(marker.at) === 0xffffffff
      ? "Planescape"
      : undefined,
};

export const parseArea = (bytes: Uint8Array): Area => viewOf(ARE, bytes);
