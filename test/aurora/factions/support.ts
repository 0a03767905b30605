import { standardTable } from "../../../src/aurora/factions/table.ts";
import { withFactionAdded, withFeelings } from "../../../src/aurora/factions/table-edits.ts";
import { writeFactionTable } from "../../../src/aurora/factions/table-gff.ts";
import { ROOT_ID } from "../../../src/aurora/formats/gff/gff.ts";
import { writeJsonGff } from "../../../src/aurora/formats/gff/json-write.ts";
import { parseGff } from "../../../src/aurora/formats/gff/read.ts";
import { writeBinaryGff } from "../../../src/aurora/formats/gff/write.ts";
import { listIn } from "../../../src/core/schema/tree.ts";
import { open } from "../../../src/node/open.ts";
import { example } from "../../support/files.ts";

export const HARBOUR = example("aurora/module");
export const harbour = () => open(HARBOUR);

export const field = (label, type, value) => ({ label, type, value });
export const list = (label, items) =>
  field(
    label,
    "list",
    items.map((fields) => ({ id: 0, fields })),
  );
export const tree = (type, fields) => ({ type: type.padEnd(4), root: { id: ROOT_ID, fields } });
export const gff = (type, fields) => writeBinaryGff(tree(type, fields));
export const asJson = (bytes) => writeJsonGff(parseGff(bytes));

/** The standard factions and some more, with feelings given as [perceiver, subject, value]. */
export function tableOf(added = [], feelings = []) {
  const factions = added.map((each) => ({
    parent: 2,
    global: true,
    ...(typeof each === "string" ? { name: each } : each),
  }));
  const entries = feelings.map(([perceiver, subject, value]) => ({ perceiver, subject, value }));
  return withFeelings(factions.reduce(withFactionAdded, standardTable()), entries);
}

export const facOf = (table) => writeBinaryGff(writeFactionTable(table));
export const fac = (added, feelings) => facOf(tableOf(added, feelings));

export const creature = (id, tag = "someone", ...more) => [
  field("FactionID", "word", id),
  field("Tag", "cexostring", tag),
  field("TemplateResRef", "resref", tag),
  ...more,
];
export const thing = (id, ...more) => [field("Faction", "dword", id), field("Tag", "cexostring", "something"), ...more];
export const utc = (id, ...more) => gff("UTC", creature(id, "someone", ...more));
export const git = (lists) =>
  gff(
    "GIT",
    Object.entries(lists).map(([label, items]) => list(label, items)),
  );
export const ifo = (areas = [], haks = []) =>
  gff("IFO", [
    list(
      "Mod_Area_list",
      areas.map((area) => [field("Area_Name", "resref", area)]),
    ),
    list(
      "Mod_HakList",
      haks.map((hak) => [field("Mod_Hak", "cexostring", hak)]),
    ),
  ]);

/** A palette of `{ resref: faction name }`, two levels down. */
export function palette(entries) {
  const leaves = Object.entries(entries).map(([name, faction]) => [
    field("RESREF", "resref", name),
    field("FACTION", "cexostring", faction),
  ]);
  return gff("ITP", [list("MAIN", [[list("LIST", [[list("LIST", leaves)]])]])]);
}

export const treeIn = (workspace, name) => parseGff(workspace.require(name).read());

/** Every value of a tree by its path, found without the code under test. */
export function flattened({ fields }, above = "", into = new Map()) {
  for (const { label, type, value } of fields)
    if (type === "list") for (const [at, item] of value.entries()) flattened(item, `${above}${label}[${at}].`, into);
    else if (type === "struct") flattened(value, `${above}${label}.`, into);
    else if (!into.has(above + label)) into.set(above + label, value);
  return into;
}

export const valuesIn = (workspace, name) => [...flattened(treeIn(workspace, name).root).values()];

/** A module told in names alone. An id that names no faction stays a number, and a namesake gets a `'`. */
export function byName(workspace) {
  const [factions, entries] = ["FactionList", "RepList"].map((label) =>
    listIn(treeIn(workspace, "repute.fac").root, label).map((item) => Object.fromEntries(flattened(item))),
  );
  const stored = factions.map(({ FactionName }) => FactionName);
  const names = stored.map((name, id) => (stored.indexOf(name) === id ? name : `${name}'`));
  const objects = {};
  for (const name of workspace.names().filter((each) => /\.(ut[cpdte]|git|itp)$/.test(each)))
    for (const [path, value] of flattened(treeIn(workspace, name).root))
      if (/(^|\.)faction(id)?$/i.test(path))
        objects[`${name} ${path}`] = (Number.isInteger(value) && names[value]) || value;
  const felt = entries.filter(({ FactionID2 }) => FactionID2 !== 0);
  return {
    names,
    objects,
    global: Object.fromEntries(factions.map(({ FactionGlobal }, id) => [names[id], FactionGlobal === 1])),
    feelings: Object.fromEntries(
      felt.map((each) => [`${names[each.FactionID2]}>${names[each.FactionID1]}`, each.FactionRep]),
    ),
  };
}
