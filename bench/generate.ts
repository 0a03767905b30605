// Data of the usual size at scale 1, and of ten times that at scale 10.
import { closeSync, ftruncateSync, mkdirSync, openSync, writeFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { installFiles, tableText } from "../scripts/examples/aurora/install.ts";
import { are, cre, install, itm, numbered, tlk, twoDa } from "../scripts/examples/infinity/write.ts";
import { parseErf } from "../src/aurora/formats/erf/erf.ts";
import { type NewEntry, writeErf } from "../src/aurora/formats/erf/write.ts";
import { ROOT_ID } from "../src/aurora/formats/gff/gff.ts";
import { writeBinaryGff } from "../src/aurora/formats/gff/write.ts";
import { sourceOf } from "../src/core/bytes.ts";
import { assemble } from "../src/core/output.ts";
import type { Field } from "../src/core/schema/tree.ts";
import { makingFiles } from "../src/node/staging.ts";
import { fresh } from "./measure.ts";

const times = <Value>(count: number, make: (at: number) => Value): Value[] =>
  Array.from({ length: count }, (_, at) => make(at));
const number = (type: "byte" | "word" | "dword" | "float", label: string, value: number): Field => ({
  label,
  type,
  value,
});
const text = (type: "cexostring" | "resref", label: string, value: string): Field => ({ label, type, value });
const list = (label: string, items: readonly Field[][], id?: number): Field => ({
  label,
  type: "list",
  value: items.map((fields, at) => ({ id: id ?? at, fields })),
});
const gff = (type: string, fields: readonly Field[]): Uint8Array =>
  writeBinaryGff({ type, root: { id: ROOT_ID, fields } });

const EVENTS = ["Attacked", "Damaged", "Death", "Dialogue", "Disturbed", "EndRound", "Heartbeat", "Rested", "Spawn"];

export function folderOf(files: Readonly<Record<string, Uint8Array | string>>): string {
  const folder = fresh();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** 3,000 resources, 30 MB and 80 factions for each step of scale. */
export function module(scale: number): string {
  const factions = 80 * scale;
  const creature = (at: number): Field[] => [
    text("resref", "TemplateResRef", `creature${at}`),
    text("cexostring", "Tag", `tag${at}`),
    number("word", "FactionID", 1 + (at % (factions - 1))),
    ...times(80, (each) => number(each % 8 ? "byte" : "float", `Trait${each}`, (at + each) % 100)),
    ...EVENTS.map((event, each) => text("resref", `Script${event}`, `script${(at + each * 70) % (970 * scale)}`)),
    list(
      "FeatList",
      times(130, (each) => [number("word", "Feat", each)]),
      1,
    ),
    text("cexostring", "Comment", "A creature of the harbour. ".repeat(70)),
  ];
  const repute = (): Field[] => [
    list(
      "FactionList",
      times(factions, (id) => [
        number("dword", "FactionParentID", id < 5 ? ROOT_ID : 2),
        text("cexostring", "FactionName", `Faction ${id}`),
        number("word", "FactionGlobal", 1),
      ]),
    ),
    list(
      "RepList",
      times(factions ** 2, (pair) => [
        number("dword", "FactionID1", Math.floor(pair / factions)),
        number("dword", "FactionID2", pair % factions),
        number("dword", "FactionRep", pair % 97 ? 50 : 0),
      ]),
    ),
  ];
  const areas = times(30 * scale, (at) => `area${at}`);
  const entries: NewEntry[] = [
    {
      name: "module.ifo",
      read: () =>
        gff("IFO ", [
          text("resref", "Mod_Entry_Area", "area0"),
          list(
            "Mod_Area_list",
            areas.map((area) => [text("resref", "Area_Name", area)]),
            6,
          ),
        ]),
    },
    { name: "repute.fac", read: () => gff("FAC ", repute()) },
    ...areas.map((area) => ({ name: `${area}.are`, read: () => gff("ARE ", [text("resref", "ResRef", area)]) })),
    ...areas.map((area, at) => ({
      name: `${area}.git`,
      read: () =>
        gff("GIT ", [
          list(
            "Creature List",
            times(55, (each) => creature(at * 55 + each)),
            4,
          ),
        ]),
    })),
    ...times(2000 * scale, (at) => ({ name: `creature${at}.utc`, read: () => gff("UTC ", creature(at)) })),
    ...times(970 * scale, (at) => ({
      name: `script${at}.nss`,
      read: () =>
        Buffer.from(
          `void main() {\n${`  CreateObject(1, "creature${at}", l); n += GetLocalInt(o, "count");\n`.repeat(22)}}\n`,
        ),
    })),
  ];
  const file = fresh(".mod");
  makingFiles(
    () => {},
    (make) => make(file, writeErf(file, entries), undefined),
  );
  return file;
}

/** 50,000 index entries, 5,000 creatures and 200 areas for each step of scale. */
export function infinityInstall(scale: number): string {
  const cells = (count: number, make: (at: number) => string): string => times(count, make).join(" ");
  const rows = (make: (at: number, row: number) => string): string[] =>
    times(5, (row) => `ROW${row} ${cells(19, (at) => make(at, row))}`);
  const placeholder = (at: number): string => `rndtre0${1 + (at % 5)}`;
  const area = (at: number): Uint8Array =>
    are({
      actors: times(20, (each) => ({ cre: `c${at * 20 + each}` })),
      containers: times(10, (each) => ({ items: [placeholder(each)] })),
    });
  const resources = Object.fromEntries([
    ["oh6000.are", are()],
    [
      "rndtreas.2da",
      twoDa(
        numbered(2, 20),
        rows((at, row) => (at % 3 ? String(at + row) : `RNDMAG0${1 + row}`)),
      ),
    ],
    [
      "rndmagic.2da",
      twoDa(
        numbered(2, 20),
        rows((at, row) => `ITEM${at + row * 10}`),
      ),
    ],
    ...times(5, (at) => [`${placeholder(at)}.itm`, itm()]),
    ...times(1000 * scale, (at) => [`item${at}.itm`, itm({ name: 0, price: at })]),
    ...times(5000 * scale, (at) => [
      `c${at}.cre`,
      cre({ name: 0, gold: at % 50, items: [placeholder(at), `item${at % 1000}`] }),
    ]),
    ...times(200 * scale, (at) => [`a${at}.are`, area(at)]),
    ...times(43_800 * scale, (at) => [`b${at}.bam`, ""]),
  ]);
  return folderOf({ ...install(resources), "lang/en_US/dialog.tlk": tlk(["Thing"]) });
}

/** About 100,000 index entries, a third of them models, as in the Enhanced Edition. */
export function auroraInstall(): string {
  const phenotypes = tableText(
    ["Label", "Name", "DefaultPhenoType"],
    times(6, (at) => [`Type${at}`, null, at === 5 ? 2 : 0]),
  );
  const resources = Object.fromEntries([
    ...["mdl", "plt"].flatMap((type) => times(255, (at) => [`pfo2_chest${String(at).padStart(3, "0")}.${type}`, ""])),
    ...["mdl", "tga", "wok"].flatMap((type) => times(33_000, (at) => [`tile${at}.${type}`, ""])),
  ]);
  return folderOf(installFiles({ base: { "phenotype.2da": phenotypes, ...resources } }));
}

/** A table of 16,500 rows for each step of scale, and two versions of it. `shifted` also has a row inserted. */
export function tables(scale: number): string {
  const columns = times(13, (at) => `Column${at}`);
  const rows = (changed?: number): string[][] =>
    times(16_500 * scale, (row) =>
      columns.map((_, at) => (at === changed && row % 50 === 0 ? "changed" : `cell_${row}_${at}`)),
    );
  return folderOf({
    "base.2da": tableText(columns, rows()),
    "ours.2da": tableText(columns, rows(1)),
    "theirs.2da": tableText(columns, rows(2)),
    "shifted.2da": tableText(columns, [columns, ...rows(1)]),
  });
}

/** 200 MB in 5,000 entries for each step of scale. The data is a hole in the file, since listing never reads it. */
export function hak(scale: number): string {
  const [count, size] = [5000 * scale, 40_000];
  const index = assemble(
    writeErf(
      "big.hak",
      times(count, (at) => ({ name: `tile${at}.dds`, read: () => new Uint8Array() })),
    ),
  );
  const { view } = parseErf(sourceOf(index)).ranges;
  for (let at = 0; at < count; at++) {
    view.setUint32(at * 8, index.length + at * size, true);
    view.setUint32(at * 8 + 4, size, true);
  }
  const file = fresh(".hak");
  const descriptor = openSync(file, "w");
  writeSync(descriptor, index);
  ftruncateSync(descriptor, index.length + count * size);
  closeSync(descriptor);
  return file;
}
