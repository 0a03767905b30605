// An area (IESDP).
import { attempt, damaged, type ModscryError } from "../../core/errors.ts";
import * as record from "./are-records.ts";
import { type Creature, parseCreature } from "./cre.ts";
import { openVersioned, resref } from "./fields.ts";
import { ITEM_RECORD, type ItemRecord, itemRecords } from "./item-record.ts";

const ARE_HEADER = { size: 0x11c, wed: 0x08, type: 0x48, script: 0x94, rest: 0xc0 } as const;

/** Where the header keeps each section's offset and count, and how wide the count is. */
const ARE_SECTIONS = {
  actors: { offset: 0x54, count: 0x58, width: "u16", size: record.ARE_ACTOR.size },
  regions: { offset: 0x5c, count: 0x5a, width: "u16", size: record.ARE_REGION.size },
  spawnPoints: { offset: 0x60, count: 0x64, width: "u32", size: record.ARE_SPAWN_POINT.size },
  entrances: { offset: 0x68, count: 0x6c, width: "u32", size: record.ARE_ENTRANCE.size },
  containers: { offset: 0x70, count: 0x74, width: "u16", size: record.ARE_CONTAINER.size },
  items: { offset: 0x78, count: 0x76, width: "u16", size: ITEM_RECORD.size },
} as const;

/** In Icewind Dale II the sections, the script and the rest record are listed later in the header. */
const VERSIONS = {
  "AREAV1.0": { size: ARE_HEADER.size, shift: 0 },
  "AREAV9.1": { size: ARE_HEADER.size, shift: 0x10 },
};

export interface AreaActor extends record.Actor {
  /** The embedded creature, or why it cannot be read, which spoils nothing else. Null where none is embedded. */
  readonly own: Creature | ModscryError | null;
}

export interface Area {
  readonly version: string;
  readonly wed: string;
  /** Bits: 1 outdoor, 2 day and night, 4 weather, 8 city, 0x10 forest, 0x20 dungeon, 0x80 rest allowed indoors. */
  readonly type: number;
  readonly script: string;
  readonly actors: readonly AreaActor[];
  readonly regions: readonly record.Region[];
  readonly spawnPoints: readonly record.SpawnPoint[];
  readonly entrances: readonly record.Entrance[];
  readonly containers: readonly record.Container[];
  readonly items: readonly ItemRecord[];
  readonly rest: record.Encounter | null;
}

export function parseArea(data: Uint8Array): Area {
  const { bytes, version, layout } = openVersioned(data, "an Infinity Engine area (ARE)", VERSIONS);
  const section = (name: keyof typeof ARE_SECTIONS) => {
    const { offset, count, width, size } = ARE_SECTIONS[name];
    return { offset: bytes.u32(offset + layout.shift), count: bytes[width](count + layout.shift), size };
  };
  // Refusing more embedded bytes than the file has keeps the work in proportion to its size.
  let unclaimed = data.length;
  const embedded = ({ offset, size }: { offset: number; size: number }): Creature => {
    const own = bytes.slice("an embedded creature", offset, size);
    unclaimed -= size;
    if (unclaimed < 0) throw damaged("Its embedded creatures overlap.");
    return parseCreature(own);
  };
  const rest = bytes.u32(ARE_HEADER.rest + layout.shift);
  const items = section("items");
  return {
    version,
    wed: resref(bytes, ARE_HEADER.wed),
    type: bytes.u16(ARE_HEADER.type),
    script: resref(bytes, ARE_HEADER.script + layout.shift),
    actors: bytes.records("its actors", section("actors"), (at) => {
      const actor = record.actor(bytes, at);
      const range = actor.embedded;
      return { ...actor, own: range && attempt(() => embedded(range)) };
    }),
    regions: bytes.records("its regions", section("regions"), (at) => record.region(bytes, at)),
    spawnPoints: bytes.records("its spawn points", section("spawnPoints"), (at) => record.spawnPoint(bytes, at)),
    entrances: bytes.records("its entrances", section("entrances"), (at) => record.entrance(bytes, at)),
    containers: bytes.records("its containers", section("containers"), (at) => record.container(bytes, at)),
    items: itemRecords(bytes, items.offset, items.count),
    rest: rest === 0 ? null : record.encounter(bytes, rest, record.ARE_REST),
  };
}

/** What a container holds, as far as the area's list of items goes. */
export function itemsIn(area: Area, { firstItem, itemCount }: record.Container): readonly ItemRecord[] {
  return area.items.slice(firstItem, firstItem + itemCount);
}
