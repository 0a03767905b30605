// The records of an area (IESDP).
import type { Bytes } from "../../core/bytes.ts";
import { LABEL_LENGTH, RESREF_LENGTH, resref } from "./fields.ts";

/** Every record begins with its name; all but regions and the rest record go on with where they stand. */
const ARE_PLACE = { name: 0x00, x: 0x20, y: 0x22 } as const;
// biome-ignore format: a table
export const ARE_ACTOR = {
  size: 0x110, flags: 0x28, spawned: 0x2c, firstLetter: 0x2e, schedule: 0x40, creature: 0x80, embedded: 0x88,
  embeddedSize: 0x8c,
} as const;
export const ARE_REGION = { size: 0xc4, type: 0x20, destination: 0x38, entrance: 0x40, flags: 0x60 } as const;
export const ARE_ENTRANCE = { size: 0x68, facing: 0x24 } as const;
// biome-ignore format: a table
export const ARE_SPAWN_POINT = {
  size: 0xc8, entries: 0x24, entriesInUse: 0x74, difficulty: 0x76, frequency: 0x78, method: 0x7a, maximum: 0x84,
  enabled: 0x86, schedule: 0x88, dayChance: 0x8c, nightChance: 0x8e, weights: 0x98,
} as const;
// biome-ignore format: a table
export const ARE_CONTAINER = {
  size: 0xc0, type: 0x24, lockDifficulty: 0x26, flags: 0x28, trapped: 0x30, firstItem: 0x40, itemCount: 0x44, key: 0x78,
} as const;
// biome-ignore format: a table
export const ARE_REST = {
  size: 0xe4, entries: 0x48, entriesInUse: 0x98, difficulty: 0x9a, maximum: 0xa4, enabled: 0xa6, dayChance: 0xa8,
  nightChance: 0xaa,
} as const;

export const ENTRY_SLOTS = 10;
const ACTOR_FLAG = { notEmbedded: 1 } as const;
const CONTAINER_FLAG = { locked: 1, disabled: 0x20 } as const;

const REGION_TYPES = ["trap", "info", "travel"];
// biome-ignore format: a table
const CONTAINER_TYPES = [
  "container", "bag", "chest", "drawer", "pile", "table", "shelf", "altar", "unseen", "spellbook", "body", "barrel",
  "crate",
];

interface Placed {
  readonly name: string;
  readonly x: number;
  readonly y: number;
}

export interface Actor extends Placed {
  /** The CRE that it is, or was copied from. Empty in the first game's saves. */
  readonly creature: string;
  /** Where the area's file holds a CRE of its own for this actor. */
  readonly embedded: { readonly offset: number; readonly size: number } | null;
  readonly spawned: boolean;
  /** Bit h is hour h. */
  readonly schedule: number;
}

export interface Region {
  readonly name: string;
  /** `trap`, `info` or `travel`. */
  readonly type: string;
  readonly destination: string;
  /** The name of an entrance in the destination. */
  readonly entrance: string;
  readonly flags: number;
}

export interface Entrance extends Placed {
  readonly facing: number;
}

/** What spawn points and rest ambushes share. */
export interface Encounter {
  readonly name: string;
  /** All ten, in use or not: creatures, spawn groups, or empty. */
  readonly entries: readonly string[];
  readonly entriesInUse: number;
  readonly difficulty: number;
  readonly maximum: number;
  readonly enabled: boolean;
  readonly dayChance: number;
  readonly nightChance: number;
}

export interface SpawnPoint extends Placed, Encounter {
  readonly frequency: number;
  /** Often junk in the first game's files. */
  readonly method: number;
  /** Bit h is hour h. */
  readonly schedule: number;
  /** One for each entry. Only the Enhanced Editions have them; elsewhere these bytes are zeros or junk. */
  readonly weights: readonly number[];
}

export interface Container extends Placed {
  readonly type: string;
  readonly locked: boolean;
  readonly lockDifficulty: number;
  readonly disabled: boolean;
  readonly trapped: boolean;
  readonly key: string;
  /** Its share of the area's items, which a faulty file may lack. */
  readonly firstItem: number;
  readonly itemCount: number;
}

function placed(bytes: Bytes, at: number): Placed {
  return { name: bytes.text(at, LABEL_LENGTH), x: bytes.u16(at + ARE_PLACE.x), y: bytes.u16(at + ARE_PLACE.y) };
}

export function actor(bytes: Bytes, at: number): Actor {
  const offset = bytes.u32(at + ARE_ACTOR.embedded);
  const isEmbedded = offset !== 0 && (bytes.u32(at + ARE_ACTOR.flags) & ACTOR_FLAG.notEmbedded) === 0;
  const written = resref(bytes, at + ARE_ACTOR.creature);
  // A save stars the first letter of the name and keeps it elsewhere, though often only as another star.
  const firstLetter = written.startsWith("*") && bytes.text(at + ARE_ACTOR.firstLetter, 1).toLowerCase();
  return {
    ...placed(bytes, at),
    creature: firstLetter ? firstLetter + written.slice(1) : written,
    embedded: isEmbedded ? { offset, size: bytes.u32(at + ARE_ACTOR.embeddedSize) } : null,
    spawned: bytes.u16(at + ARE_ACTOR.spawned) !== 0,
    schedule: bytes.u32(at + ARE_ACTOR.schedule),
  };
}

export function region(bytes: Bytes, at: number): Region {
  const type = bytes.u16(at + ARE_REGION.type);
  return {
    name: bytes.text(at, LABEL_LENGTH),
    type: REGION_TYPES[type] ?? `type ${type}`,
    destination: resref(bytes, at + ARE_REGION.destination),
    entrance: bytes.text(at + ARE_REGION.entrance, LABEL_LENGTH),
    flags: bytes.u32(at + ARE_REGION.flags),
  };
}

export function entrance(bytes: Bytes, at: number): Entrance {
  return { ...placed(bytes, at), facing: bytes.u16(at + ARE_ENTRANCE.facing) };
}

export function encounter(bytes: Bytes, at: number, layout: typeof ARE_REST | typeof ARE_SPAWN_POINT): Encounter {
  const entries = { offset: at + layout.entries, count: ENTRY_SLOTS, size: RESREF_LENGTH };
  return {
    name: bytes.text(at, LABEL_LENGTH),
    entries: bytes.records("a list of creatures", entries, (entry) => resref(bytes, entry)),
    entriesInUse: bytes.u16(at + layout.entriesInUse),
    difficulty: bytes.u16(at + layout.difficulty),
    maximum: bytes.u16(at + layout.maximum),
    enabled: bytes.u16(at + layout.enabled) !== 0,
    dayChance: bytes.u16(at + layout.dayChance),
    nightChance: bytes.u16(at + layout.nightChance),
  };
}

export function spawnPoint(bytes: Bytes, at: number): SpawnPoint {
  return {
    ...placed(bytes, at),
    ...encounter(bytes, at, ARE_SPAWN_POINT),
    frequency: bytes.u16(at + ARE_SPAWN_POINT.frequency),
    method: bytes.u16(at + ARE_SPAWN_POINT.method),
    schedule: bytes.u32(at + ARE_SPAWN_POINT.schedule),
    weights: [...bytes.slice("a spawn point", at + ARE_SPAWN_POINT.weights, ENTRY_SLOTS)],
  };
}

export function container(bytes: Bytes, at: number): Container {
  const flags = bytes.u32(at + ARE_CONTAINER.flags);
  return {
    ...placed(bytes, at),
    type: CONTAINER_TYPES[bytes.u16(at + ARE_CONTAINER.type)] ?? "container",
    locked: (flags & CONTAINER_FLAG.locked) !== 0,
    lockDifficulty: bytes.u16(at + ARE_CONTAINER.lockDifficulty),
    disabled: (flags & CONTAINER_FLAG.disabled) !== 0,
    trapped: bytes.u16(at + ARE_CONTAINER.trapped) !== 0,
    key: resref(bytes, at + ARE_CONTAINER.key),
    firstItem: bytes.u32(at + ARE_CONTAINER.firstItem),
    itemCount: bytes.u32(at + ARE_CONTAINER.itemCount),
  };
}
