// Creatures, areas, items, stores and spells as the fields that modscry reads, with their text looked up.
import { ModscryError } from "../core/errors.ts";
import type { Resource } from "../core/layer.ts";
import { extensionOf } from "../core/paths.ts";
import type { Workspace } from "../core/workspace.ts";
import { type Area, itemsIn, parseArea } from "./formats/are.ts";
import type { Encounter } from "./formats/are-records.ts";
import { type Creature, parseCreature, slotName } from "./formats/cre.ts";
import { ITEM_RECORD_FLAG, type ItemRecord } from "./formats/item-record.ts";
import { ITM_FLAG, parseItem } from "./formats/itm.ts";
import { parseSpell } from "./formats/spl.ts";
import { parseStore, STO_FLAG } from "./formats/sto.ts";
import { marksUndroppable } from "./loot/holdings.ts";
import { firstText } from "./loot/items.ts";
import { isEnhanced } from "./open/game.ts";

/** Text is `{ strref, text }`, flags are lists of words, and sections are lists of records. */
export type Field = string | number | boolean | null | Fields | readonly Field[];

export interface Fields {
  readonly [name: string]: Field;
}

export interface FieldContents {
  readonly kind: "fields";
  readonly format: string;
  readonly fields: Fields;
}

const READERS: Readonly<Record<string, (workspace: Workspace, resource: Resource) => Fields>> = {
  cre: (workspace, resource) => creatureFields(workspace, workspace.parse(resource, parseCreature)),
  are: (workspace, resource) => areaFields(workspace, workspace.parse(resource, parseArea)),
  itm(workspace, resource) {
    const item = workspace.parse(resource, parseItem);
    const [name, unidentifiedName] = [textOf(workspace, item.name), textOf(workspace, item.unidentifiedName)];
    return { ...item, name, unidentifiedName, flags: flagWords(item.flags, ITM_FLAG) };
  },
  spl(workspace, resource) {
    const spell = workspace.parse(resource, parseSpell);
    return { ...spell, name: textOf(workspace, spell.name) };
  },
  sto(workspace, resource) {
    const store = workspace.parse(resource, parseStore);
    return {
      ...store,
      name: textOf(workspace, store.name),
      flags: flagWords(store.flags, STO_FLAG),
      stock: store.stock.map((offer) => ({ ...offer, ...recordFields(workspace, offer) })),
      drinks: store.drinks.map((drink) => ({ ...drink, name: textOf(workspace, drink.name) })),
    };
  },
};

/** Undefined for a resource of any other type. */
export function fieldContents(workspace: Workspace, resource: Resource): FieldContents | undefined {
  const format = extensionOf(resource.name);
  const read = Object.hasOwn(READERS, format) ? READERS[format] : undefined;
  return read && { kind: "fields", format, fields: read(workspace, resource) };
}

function creatureFields(workspace: Workspace, creature: Creature): Fields {
  const { slots, items, ...rest } = creature;
  const slotsOf = (position: number) =>
    slots.flatMap((held, slot) => (held === position ? slotName(creature, slot) : []));
  return {
    ...rest,
    name: textOf(workspace, creature.name),
    tooltip: textOf(workspace, creature.tooltip),
    items: items.map((record, at) => ({ ...recordFields(workspace, record), slots: slotsOf(at) })),
  };
}

function areaFields(workspace: Workspace, area: Area): Fields {
  const inUse = <Kind extends Encounter>(encounter: Kind) => ({
    ...encounter,
    entries: encounter.entries.slice(0, encounter.entries.findLastIndex(Boolean) + 1),
  });
  return {
    ...area,
    actors: area.actors.map(({ own, embedded, schedule, ...actor }) => ({
      ...actor,
      hours: hoursIn(schedule),
      embedded: embedded !== null,
      ...(own instanceof ModscryError
        ? { problem: own.problem }
        : own && { gold: own.gold, items: own.items.map(({ item }) => item) }),
    })),
    regions: area.regions.map((region) => ({ ...region })),
    entrances: area.entrances.map((entrance) => ({ ...entrance })),
    spawnPoints: area.spawnPoints.map(({ schedule, weights, ...point }) => ({
      ...inUse(point),
      hours: hoursIn(schedule),
      weights: isEnhanced(workspace.game.id) && weights.some(Boolean) ? weights : [],
    })),
    containers: area.containers.map((each) => ({ ...each, items: itemsIn(area, each).map(({ item }) => item) })),
    items: area.items.map((record) => recordFields(workspace, record)),
    rest: area.rest ? [{ ...inUse(area.rest) }] : [],
  };
}

function recordFields({ game }: Workspace, { item, quantity, flags }: ItemRecord): Fields {
  const { undroppable, ...others } = ITEM_RECORD_FLAG;
  return {
    item,
    quantity,
    flags: flagWords(flags, { ...others, [marksUndroppable(game.id) ? "undroppable" : "magical"]: undroppable }),
  };
}

function textOf(workspace: Workspace, strref: number | null): Field {
  const text = firstText(workspace, strref);
  return strref === null ? null : { strref, ...(text && { text }) };
}

/** Bits without a name are given as one number. */
function flagWords(flags: number, names: Readonly<Record<string, number>>): string[] {
  const set = Object.entries(names).filter(([, bit]) => flags & bit);
  const rest = set.reduce((left, [, bit]) => left - bit, flags);
  return [...set.map(([name]) => name), ...(rest > 0 ? [`0x${rest.toString(16)}`] : [])];
}

/** `0-5, 18-23`. */
function hoursIn(schedule: number): string {
  const hours = Array.from({ length: 24 }, (_, hour) => (schedule >>> hour) & 1).join("");
  return [...hours.matchAll(/1+/g)]
    .map(({ index, 0: run }) => (run.length > 1 ? `${index}-${index + run.length - 1}` : index))
    .join(", ");
}
