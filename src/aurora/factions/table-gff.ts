// Between the faction table and the GFF of `repute.fac`.
import { damaged } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";
import { type Field, fieldIn, INTEGER_RANGES, listIn, numberIn, type Struct, textIn } from "../../core/schema/tree.ts";
import { type Gff, ROOT_ID } from "../formats/gff/gff.ts";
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
  const factions = listOf(table.factions, listIn(root, FACTION_LIST), (faction, id, old) =>
    rewritten(id, factionFields(faction), old && [old, factionFields(readFaction(old, id))]),
  );
  const reputations = listOf(table.reputations, listIn(root, REP_LIST), (entry, id, old) =>
    rewritten(id, reputationFields(entry), old && [old, reputationFields(readReputation(old, id))]),
  );
  const lists: Field[] = [
    { label: FACTION_LIST, type: "list", value: factions },
    { label: REP_LIST, type: "list", value: reputations },
  ];
  return { type: original?.type ?? "FAC ", root: { id: root.id, fields: withFields(root.fields, lists) } };
}

export function factionFields({ name, parent, global }: Faction): Field[] {
  return [
    { label: "FactionParentID", type: "dword", value: parent ?? NO_FACTION },
    { label: "FactionName", type: "cexostring", value: name },
    { label: "FactionGlobal", type: "word", value: Number(global) },
  ];
}

export function reputationFields({ perceiver, subject, value }: Reputation): Field[] {
  return [
    { label: "FactionID1", type: "dword", value: subject },
    { label: "FactionID2", type: "dword", value: perceiver },
    { label: "FactionRep", type: "dword", value },
  ];
}

/** The fields that a struct lacks, or has in another type than the toolset's. */
export function mistyped(struct: Struct | undefined, expected: readonly Field[]): Field[] {
  if (!struct) return [];
  return expected.filter(({ label, type }) => fieldIn(struct, label)?.type !== type);
}

function readFaction(struct: Struct, origin: number): Faction {
  const parent = (numberIn(struct, "FactionParentID") ?? NO_FACTION) >>> 0;
  const name = textIn(struct, "FactionName") ?? "";
  return { name, parent: parent === NO_FACTION ? null : parent, global: !!numberIn(struct, "FactionGlobal"), origin };
}

function readReputation(struct: Struct, origin: number): Reputation {
  return {
    perceiver: wholeIn(struct, "FactionID2"),
    subject: wholeIn(struct, "FactionID1"),
    value: wholeIn(struct, "FactionRep"),
    origin,
  };
}

function wholeIn(struct: Struct, label: string): number {
  const value = numberIn(struct, label);
  return value !== undefined && Number.isInteger(value) ? value : -1;
}

function listOf<Item extends { readonly origin?: number }>(
  items: readonly Item[],
  stored: readonly Struct[],
  structOf: (item: Item, id: number, old: Struct | undefined) => Struct,
): Struct[] {
  const isUnmoved = items.length === stored.length && items.every(({ origin }, position) => origin === position);
  return items.map((item, position) => {
    const old = stored[item.origin ?? -1];
    return structOf(item, old && isUnmoved ? old.id : position, old);
  });
}

/** A struct with these fields. One that is stored changes only where they differ from what was read from it. */
function rewritten(id: number, fields: Field[], stored?: readonly [Struct, read: Field[]]): Struct {
  if (!stored) return { id, fields };
  const [old, read] = stored;
  const changed = fields.filter((field, at) => field.value !== read[at]?.value);
  return changed.length === 0 && id === old.id ? old : { id, fields: withFields(old.fields, changed) };
}

/** A number keeps the type that it is stored in, as long as it fits. */
function withFields(fields: readonly Field[], changed: readonly Field[]): readonly Field[] {
  if (changed.length === 0) return fields;
  const result = [...fields];
  for (const field of changed) {
    const at = fields.findIndex(({ label }) => label === field.label);
    const old = fields[at];
    if (old) result[at] = fits(field.value, old) ? ({ ...old, value: field.value } as Field) : field;
    else result.push(field);
  }
  return result;
}

function fits(value: unknown, { type }: Field): boolean {
  return typeof value === "number" && type in INTEGER_RANGES && value <= INTEGER_RANGES[type as "dword"][1];
}
