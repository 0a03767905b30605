// Between the faction table and the GFF of `repute.fac`.
import { damaged } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";
import {
  fieldIn,
  type Gff,
  type GffField,
  type GffStruct,
  INTEGER_RANGES,
  listIn,
  numberIn,
  ROOT_ID,
  textIn,
} from "../formats/gff.ts";
import { type Faction, type FactionTable, NO_FACTION, type Reputation } from "./table.ts";

export const FACTION_LIST = "FactionList";
export const REP_LIST = "RepList";

export function readFactionTable({ type, root }: Gff): FactionTable {
  if (fieldIn(root, FACTION_LIST)?.type !== "list")
    throw damaged(`This is no faction file: its type is ${type.trim()}, and it has no ${FACTION_LIST}.`);
  const factions = listIn(root, FACTION_LIST);
  withinLimit("factions", factions.length);
  return { factions: factions.map(readFaction), reputations: listIn(root, REP_LIST).map(readReputation) };
}

/** The table as the toolset stores it. Given the GFF that it came from, all that did not change is kept as it was. */
export function writeFactionTable(table: FactionTable, original?: Gff): Gff {
  const root = original?.root ?? { id: ROOT_ID, fields: [] };
  const factions = listOf(table.factions, listIn(root, FACTION_LIST), readFaction, factionFields);
  const reputations = listOf(table.reputations, listIn(root, REP_LIST), readReputation, reputationFields);
  const lists: GffField[] = [
    { label: FACTION_LIST, type: "list", value: factions },
    { label: REP_LIST, type: "list", value: reputations },
  ];
  return { type: original?.type ?? "FAC ", root: { id: root.id, fields: withFields(root.fields, lists) } };
}

export function factionFields({ name, parent, global }: Faction): GffField[] {
  return [
    { label: "FactionParentID", type: "dword", value: parent ?? NO_FACTION },
    { label: "FactionName", type: "cexostring", value: name },
    { label: "FactionGlobal", type: "word", value: Number(global) },
  ];
}

export function reputationFields({ perceiver, subject, value }: Reputation): GffField[] {
  return [
    { label: "FactionID1", type: "dword", value: subject },
    { label: "FactionID2", type: "dword", value: perceiver },
    { label: "FactionRep", type: "dword", value },
  ];
}

function readFaction(struct: GffStruct, origin: number): Faction {
  const parent = (numberIn(struct, "FactionParentID") ?? NO_FACTION) >>> 0;
  const name = textIn(struct, "FactionName") ?? "";
  return { name, parent: parent === NO_FACTION ? null : parent, global: !!numberIn(struct, "FactionGlobal"), origin };
}

function readReputation(struct: GffStruct, origin: number): Reputation {
  return {
    perceiver: wholeIn(struct, "FactionID2"),
    subject: wholeIn(struct, "FactionID1"),
    value: wholeIn(struct, "FactionRep"),
    origin,
  };
}

function wholeIn(struct: GffStruct, label: string): number {
  const value = numberIn(struct, label);
  return value !== undefined && Number.isInteger(value) ? value : -1;
}

function listOf<Item extends { readonly origin?: number }>(
  items: readonly Item[],
  stored: readonly GffStruct[],
  read: (struct: GffStruct, origin: number) => Item,
  fieldsOf: (item: Item) => GffField[],
): GffStruct[] {
  const isUnmoved = items.length === stored.length && items.every(({ origin }, position) => origin === position);
  return items.map((item, position) => {
    const old = stored[item.origin ?? -1];
    if (!old) return { id: position, fields: fieldsOf(item) };
    const before = fieldsOf(read(old, position));
    const changed = fieldsOf(item).filter((field, at) => field.value !== before[at]?.value);
    const id = isUnmoved ? old.id : position;
    return changed.length === 0 && id === old.id ? old : { id, fields: withFields(old.fields, changed) };
  });
}

/** A number keeps the type that it is stored in, as long as it fits. */
function withFields(fields: readonly GffField[], changed: readonly GffField[]): readonly GffField[] {
  if (changed.length === 0) return fields;
  const result = [...fields];
  for (const field of changed) {
    const at = fields.findIndex(({ label }) => label === field.label);
    const old = fields[at];
    if (old) result[at] = fits(field.value, old) ? ({ ...old, value: field.value } as GffField) : field;
    else result.push(field);
  }
  return result;
}

function fits(value: unknown, { type }: GffField): boolean {
  return typeof value === "number" && type in INTEGER_RANGES && value <= INTEGER_RANGES[type as "dword"][1];
}
