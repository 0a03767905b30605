// What an area holds that the party meets: actors, regions, entrances, containers and doors (IESDP).
import { type Cursor, layout, type NumberPart, numberAt } from "../../core/schema/binary-layout.ts";
import { array, embedded, i16, i32, run, slice, text, u16, u32, viewedAs } from "../../core/schema/binary-parts.ts";
import { StructPlace } from "../../core/schema/record-format.ts";
import { by, type FieldSchema, resource, strref as talkEntry } from "../../core/schema/schema.ts";
import { fieldIn } from "../../core/schema/tree.ts";
import { LOSSES } from "../losses.ts";
import { PLACED, schedule } from "./are-encounters.ts";
import { CRE } from "./cre.ts";
import { namedIn } from "./ids.ts";
import {
  bits,
  dialogue,
  HELD_ITEM,
  label,
  looksLikeName,
  NAMES_NONE,
  names,
  namesOrLoses,
  onlyIf,
  resref,
  script,
  sound,
  strref,
  word,
  yesOrNo,
} from "./parts.ts";

export const VERTEX = layout(0x04, { x: i16(0x00), y: i16(0x02) });

export function vertices(first: number, count: number) {
  return slice(VERTEX, { first: u32(first), count: u16(count) });
}

/** Left, top, right and bottom. */
const box = (at: number) => array(4, i16(at));

function trap(at: number) {
  return {
    ...run(u16(at), "trapDetection trapRemoval"),
    trapped: yesOrNo(u16(at + 4)),
    trapDetected: yesOrNo(u16(at + 6)),
    ...run(i16(at + 8), "trapX trapY"),
  };
}

/** Builders name a key that does not exist so that nothing opens the lock. */
const key = names("itm", "note", "no key opens it");

const NOT_EMBEDDED = 1;
const [actorFlags, ownOffset, firstLetter] = [
  { ...u32(0x28, bits("notEmbedded hasSeenParty invulnerable ownScriptName")), initial: NOT_EMBEDDED },
  u32(0x88),
  text(0x2e, 1),
];
const isEmbedded = (actor: Cursor): boolean =>
  numberAt(actor, ownOffset) !== 0 && (numberAt(actor, actorFlags) & NOT_EMBEDDED) === 0;

/** An embedded creature works without its file. */
const actorFile: FieldSchema = {
  choose(actor) {
    if (String(actor.value("creature")).startsWith("*")) return undefined;
    const isCopy = actor instanceof StructPlace && fieldIn(actor.struct, "own");
    return isCopy ? resource("cre", { ...NAMES_NONE, role: "copies", loss: null }) : namesOrLoses("cre", LOSSES.actor);
  },
};

export const ACTOR = layout(0x110, {
  ...PLACED,
  /** Empty in the first game's saves. Later saves star its first letter and keep it elsewhere, often as another star. */
  creature: viewedAs(resref(0x80, actorFile), (name, { bytes, at }) =>
    name.startsWith("*") ? (bytes.text(at + firstLetter.at, 1).toLowerCase() || "*") + name.slice(1) : name,
  ),
  firstLetter,
  ...run(u16(0x24), "destinationX destinationY"),
  flags: actorFlags,
  spawned: yesOrNo(u16(0x2c)),
  animation: u32(0x30, namedIn("animate")),
  facing: u16(0x34),
  removalTime: { ...i32(0x38), initial: -1 },
  ...run(u16(0x3c), "wanderDistance followDistance"),
  schedule: schedule(0x40),
  timesTalkedTo: u32(0x44),
  dialogue: resref(0x48, dialogue),
  ...run(resref(0x50, script), "overrideScript generalScript classScript raceScript defaultScript specificScript"),
  own: embedded(CRE, { offset: ownOffset, count: u32(0x8c), when: isEmbedded }),
});

const inPlanescape = (meaning: FieldSchema) => onlyIf((_, { game }) => game.id.startsWith("pst"), meaning);

export const REGION = layout(0xc4, {
  name: label(0x00),
  type: word(u16(0x20), ["trap", "info", "travel"]),
  /** The travel checks say whether it is missing. */
  destination: resref(0x38, by("type", { 2: names("are") })),
  /** The name of an entrance in the destination. */
  entrance: label(0x40),
  flags: u32(0x60),
  box: box(0x22),
  value: u32(0x30),
  cursor: u32(0x34),
  text: strref(0x64, by("type", { 1: talkEntry })),
  ...trap(0x68),
  key: resref(0x74, key),
  script: resref(0x7c, script),
  ...run(i16(0x84), "useX useY"),
  sound: resref(0xac, inPlanescape(sound)),
  dialogue: resref(0xbc, inPlanescape(dialogue)),
  outline: vertices(0x2c, 0x2a),
});

export const ENTRANCE = layout(0x68, { ...PLACED, facing: u16(0x24) });

// biome-ignore format: a table
const CONTAINER_TYPES = [
  "container", "bag", "chest", "drawer", "pile", "table", "shelf", "altar", "unseen", "spellbook", "body", "barrel",
  "crate",
];
const CONTAINER_FLAG = { locked: 1, needsOwner: 2, magicallyLocked: 4, trapResets: 8, takeOnly: 0x10, disabled: 0x20 };
const [containerType, firstItem, itemCount] = [u16(0x24), u32(0x40), u32(0x44)];
const stored = (part: NumberPart) => (_: unknown, record: Cursor) => numberAt(record, part);

/** The first game fills a pile that it adds with whatever was in memory, which often looks like a name. */
function doubtfulInPile(label: string, meaning: FieldSchema): FieldSchema {
  const doubtful = { points: meaning.points && { ...meaning.points, isDoubtful: true } };
  return {
    choose(container) {
      if (CONTAINER_TYPES[Number(container.value("type"))] !== "pile") return meaning;
      return looksLikeName(container.value(label)) ? doubtful : undefined;
    },
  };
}

export const CONTAINER = layout(
  0xc0,
  {
    ...PLACED,
    type: word(containerType, CONTAINER_TYPES, "container"),
    lockDifficulty: u16(0x26),
    flags: u32(0x28, bits(CONTAINER_FLAG)),
    ...trap(0x2c),
    key: resref(0x78, doubtfulInPile("key", key)),
    script: resref(0x48, doubtfulInPile("script", script)),
    box: box(0x38),
    triggerRange: u16(0x56),
    owner: label(0x58),
    breakDifficulty: u32(0x80),
    lockText: strref(0x84, doubtfulInPile("lockText", talkEntry)),
    items: slice(HELD_ITEM, { first: firstItem, count: itemCount, meaning: { identity: ["item"] } }),
    outline: vertices(0x50, 0x54),
  },
  {
    locked: ({ flags }) => (flags & CONTAINER_FLAG.locked) !== 0,
    disabled: ({ flags }) => (flags & CONTAINER_FLAG.disabled) !== 0,
    /** Its share of the area's items, which a faulty file may lack. */
    firstItem: stored(firstItem),
    itemCount: stored(itemCount),
  },
);

export const DOOR = layout(0xc8, {
  name: label(0x00),
  /** Its name in the WED. */
  id: text(0x20, 8),
  flags: u32(
    0x28,
    bits("open locked trapResets trapDetectable broken cannotClose linked secret found transparent usesUpKey"),
  ),
  openBox: box(0x38),
  closedBox: box(0x40),
  ...run(i16(0x54), "hitPoints armourClass"),
  ...run(resref(0x58, sound), "openSound closeSound"),
  cursor: u32(0x68),
  ...trap(0x6c),
  key: resref(0x78, key),
  script: resref(0x80, script),
  ...run(u32(0x88), "secretDetection lockDifficulty"),
  usePoints: box(0x90),
  lockText: strref(0x98),
  travelRegion: text(0x9c, 24),
  speakerName: strref(0xb4),
  dialogue: resref(0xb8, dialogue),
  openOutline: vertices(0x2c, 0x30),
  closedOutline: vertices(0x34, 0x32),
  openCells: vertices(0x48, 0x4c),
  closedCells: vertices(0x50, 0x4e),
});

export type Actor = NonNullable<typeof ACTOR.gives>;
export type Region = NonNullable<typeof REGION.gives>;
export type Container = NonNullable<typeof CONTAINER.gives>;
