// A record's fields as plain data, with its text looked up and its numbers named.
import { toHex } from "@exodus/bytes/hex.js";
import { ModscryError } from "../../core/errors.ts";
import { StructPlace } from "../../core/schema/record-format.ts";
import { type FieldSchema, meaningOf, ownEntry, type Schema, type SchemaContext } from "../../core/schema/schema.ts";
import { fieldIn, type Struct, type Field as TreeField } from "../../core/schema/tree.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isEnhanced } from "../open/game.ts";
import type { Area } from "../schemas/are.ts";
import type { Encounter } from "../schemas/are-encounters.ts";
import type { Creature } from "../schemas/cre.ts";
import { slotName } from "../schemas/cre-sections.ts";
import type { Item } from "../schemas/itm.ts";
import { HELD_ITEM, type ItemRecord } from "../schemas/parts.ts";

/** Text is `{ strref, text }`, a number with names `{ value, name }`, flags are lists of words, and sections are lists. */
export type Field = string | number | boolean | null | Fields | readonly Field[];

export interface Fields {
  readonly [name: string]: Field;
}

export interface Reading {
  readonly workspace: Workspace;
  readonly context: SchemaContext;
}

/** `view` is the same record as the rules see it, whose words and lower-case names are shown. */
export function recordFields(reading: Reading, format: string, root: Struct, schema: Schema, view: unknown): Fields {
  const fields = structFields(reading, new StructPlace(root), schema, view);
  if (format === "itm") return { ...fields, droppable: (view as Item).droppable };
  if (format === "cre") return creatureFields(fields, view as Creature);
  return format === "are" ? areaFields(reading, fields, view as Area) : fields;
}

function structFields(reading: Reading, place: StructPlace, schema: Schema | undefined, view: unknown): Fields {
  const entries = place.struct.fields.map((field) => {
    const meaning = meaningOf(schema && ownEntry(schema, field.label), place, reading.context);
    return [field.label, shown(reading, field, meaning, place, Object(view)[field.label])];
  });
  return Object.fromEntries(entries);
}

function shown(
  reading: Reading,
  field: TreeField,
  meaning: FieldSchema | undefined,
  place: StructPlace,
  view: unknown,
): Field {
  const inner = (struct: Struct, view: unknown): Field => {
    const fields = structFields(reading, new StructPlace(struct, place), meaning?.fields, view);
    return fieldIn(struct, "0") ? Object.values(fields) : fields;
  };
  if (field.type === "list") return field.value.map((item, at) => inner(item, Object(view)[at]));
  if (field.type === "struct") return inner(field.value, view);
  if (field.type === "void") return toHex(field.value);
  if (typeof view === "string" || typeof view === "boolean" || view === null) return view;
  return typeof field.value === "number" ? shownNumber(reading, field.value, meaning) : String(field.value);
}

function shownNumber({ workspace, context }: Reading, value: number, meaning: FieldSchema | undefined): Field {
  if (meaning?.points?.kind === "strref") {
    const text = value > 0 ? workspace.talk.text(value)?.trim() : undefined;
    return value === -1 ? null : { strref: value >>> 0, ...(text && { text }) };
  }
  const names = meaning?.names?.(context);
  if (meaning?.isFlags) return flagWords(value, names);
  const name = names?.get(value);
  return meaning?.names ? { value, ...(name && { name }) } : value;
}

/** Bits without a name are given as one number. */
export function flagWords(flags: number, names: ReadonlyMap<number, string> | undefined): string[] {
  const set = Array.from({ length: 32 }, (_, at) => 2 ** at).filter((bit) => flags & bit);
  const rest = set.reduce((sum, bit) => (names?.has(bit) ? sum : sum + bit), 0);
  return [...set.flatMap((bit) => names?.get(bit) ?? []), ...(rest > 0 ? [`0x${rest.toString(16)}`] : [])];
}

export function namedBits(flags: Field | undefined): string[] {
  return Array.isArray(flags) ? flags.filter((word) => !word.startsWith("0x")) : [];
}

/** The records of a section, or of one that there is at most one of. */
export function recordsIn(field: Field | undefined): readonly Fields[] {
  return (Array.isArray(field) ? field : field && typeof field === "object" ? [field] : []) as Fields[];
}

function beside<View>(
  list: Field | undefined,
  views: readonly View[],
  more: (view: View, at: number) => Fields,
): Fields[] {
  return recordsIn(list).map((fields, at) => ({ ...fields, ...more(views[at] as View, at) }));
}

function creatureFields(fields: Fields, creature: Creature): Fields {
  const items = beside(fields.items, creature.items, (_, at) => ({
    slots: creature.slots.flatMap((held, slot) => (held === at ? slotName(creature, slot) : [])),
  }));
  return { ...fields, dead: creature.dead, items };
}

function areaFields(reading: Reading, fields: Fields, area: Area): Fields {
  const namesOf = (items: readonly ItemRecord[]) => items.map(({ item }) => item);
  const filled = ({ entries }: Encounter) => ({ entries: entries.slice(0, entries.findLastIndex(Boolean) + 1) });
  const heldFlags = meaningOf(HELD_ITEM.schema.flags, { value: () => undefined }, reading.context);
  return {
    ...fields,
    actors: beside(fields.actors, area.actors, ({ own, schedule }) => ({
      hours: hoursIn(schedule),
      embedded: own !== null,
      ...(own instanceof ModscryError
        ? { problem: own.problem }
        : own && { gold: own.gold, items: namesOf(own.items) }),
    })),
    spawnPoints: beside(fields.spawnPoints, area.spawnPoints, (point) => ({
      ...filled(point),
      hours: hoursIn(point.schedule),
      weights: isEnhanced(reading.workspace.game.id) && point.weights.some(Boolean) ? point.weights : [],
    })),
    containers: beside(fields.containers, area.containers, ({ locked, disabled, firstItem, itemCount, items }) => ({
      ...{ locked, disabled, firstItem, itemCount },
      items: namesOf(items),
    })),
    items: area.items.map(({ item, expires, quantity, charges2, charges3, flags }) => ({
      ...{ item, expires, quantity, charges2, charges3 },
      flags: shownNumber(reading, flags, heldFlags),
    })),
    rest: beside(fields.rest, area.rest ? [area.rest] : [], filled),
  };
}

/** `0-5, 18-23`. */
function hoursIn(schedule: number): string {
  const hours = Array.from({ length: 24 }, (_, hour) => (schedule >>> hour) & 1).join("");
  return [...hours.matchAll(/1+/g)]
    .map(({ index, 0: run }) => (run.length > 1 ? `${index}-${index + run.length - 1}` : index))
    .join(", ");
}

/** Any field in a few words. */
export function fieldText(value: Field | undefined): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.map(fieldText).filter(Boolean).join(", ");
  const { strref, text, name, value: number } = value as Fields;
  if (strref !== undefined) return text === undefined ? `#${strref}` : `${text} (#${strref})`;
  return String(name ?? number ?? text ?? "");
}

/** The stored number of a field, whatever it is shown as. */
export function numberOf(field: Field | undefined): number {
  const { value, strref } =
    typeof field === "object" && field ? (field as Fields) : { value: field, strref: undefined };
  return field === null ? -1 : Number(value ?? strref ?? 0);
}
