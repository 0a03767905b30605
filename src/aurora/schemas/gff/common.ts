// Fields that several kinds of object share, by BioWare's format documents and what the toolset writes today.
import type { Link, Loss } from "../../../core/references/reference.ts";
import { by, type FieldSchema, list, resource, row, type Schema, tag } from "../../../core/schema/schema.ts";
import { SCRIPT, TEXTURE } from "../tables/kinds.ts";

export const error = (effect: string): Loss => ({ severity: "error", effect });
export const note = (effect: string): Loss => ({ severity: "note", effect });
export const warning = (effect: string): Loss => ({ severity: "warning", effect });

export const eventScript = resource(SCRIPT, { loss: warning("nothing runs on that event") });

/** One event script for each label. */
export function events(...labels: readonly string[]): Schema {
  return Object.fromEntries(labels.map((label) => [label, eventScript]));
}

export const faction: FieldSchema = { points: { kind: "faction", scope: "", none: [0xffffffff] } };

export const conversation = resource("dlg", { loss: error("nobody can talk to it") });

/** The first toolset left 0xCD in bytes that it never set, and many stock blueprints still have that. */
export function byteRow(label: string, table: string, loss?: Loss): FieldSchema {
  const [set, unset] = [row(table, { none: [0], loss }), row(table, { loss: null })];
  return { choose: (fields) => (fields.value(label) === 0xcd ? unset : set) };
}

/** Text that scripts read, which is often a name or a tag. */
export const freeText: FieldSchema = {
  linksIn: (text): Link[] =>
    /^[\w-]{2,64}$/.test(text) ? [{ to: { kind: "name", scope: "", key: text }, certain: false }] : [],
};

export const variables = list(
  { Value: freeText },
  { identity: ["Name"], isSet: true, isWhole: true, isUnordered: true },
);

/** A blueprint names itself in this field, and a placed object names what it was made from. */
export function template(type: string): FieldSchema {
  const [own, copied] = [
    resource(type, { role: "defines", loss: null }),
    resource(type, { role: "copies", loss: null }),
  ];
  return { choose: ({ parent }) => (parent ? copied : own) };
}

export function definesTag(kind: string): FieldSchema {
  return tag(kind, { role: "defines", loss: null });
}

/** What every blueprint and placed object has. */
export function objectFields(kind: string, type: string): Schema {
  return { Tag: definesTag(kind), TemplateResRef: template(type), VarTable: variables };
}

/** The Enhanced Edition's wider field takes the place of an old one, which is then not read. */
export function widened(label: string, table: string, loss: Loss): Schema {
  const wide = `${label}_New`;
  const narrow = byteRow(label, table, loss);
  return {
    [wide]: byteRow(wide, table, loss),
    [label]: { choose: (fields) => (fields.value(wide) === undefined ? narrow : undefined) },
  };
}

const NO_PORTRAIT = [0, 0xfffe, 0xffff];

export const portrait: Schema = {
  PortraitId: row("portraits", { none: NO_PORTRAIT, loss: warning("it has no portrait") }),
  Portrait: resource(TEXTURE, { loss: null, derive: (name) => [..."hlmst"].map((size) => name + size) }),
};

export const loadScreen = row("loadscreens", { none: [0], loss: warning("another loading screen is shown") });

/** What doors, placeables and triggers have. */
export const trapAndLock: Schema = {
  ...portrait,
  // Seen only where the object talks or is examined.
  PortraitId: row("portraits", { none: NO_PORTRAIT, loss: note("it has no portrait") }),
  ...events("OnClick", "OnDisarm", "OnTrapTriggered"),
  Faction: faction,
  // Only in a saved area.
  TrapFaction: faction,
  TrapType: by("TrapFlag", { 1: row("traps", { loss: warning("the trap does nothing") }) }),
  // Builders lock a door for good with a key that does not exist.
  KeyName: tag("item", { loss: null }),
};

const destination = (kind: string): FieldSchema => tag(kind, { loss: null });

/** The Enhanced Edition follows the tag even where the kind is set to none (Beamdog's tracker, 430). */
export const transition: Schema = {
  LinkedTo: by("LinkedToFlags", {
    0: destination("door/waypoint"),
    1: destination("door"),
    2: destination("waypoint"),
  }),
  LoadScreenID: loadScreen,
};
