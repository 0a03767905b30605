import { expect, test } from "vitest";
import { factionsCsv, importFactionsCsv } from "../../../src/index.ts";
import { bytesOf, inMemory } from "../../support/files.ts";
import { fac, facOf, harbour, tableOf } from "./support.ts";

const imported = (csv, workspace = harbour()) =>
  importFactionsCsv(workspace, bytesOf(csv), "m.csv").changes.flatMap(({ details }) => details);
const changed = () => factionsCsv(harbour()).replace("Smugglers,35", "Smugglers,3");
const byLine = (change) => (csv) => change(csv.trim().split("\r\n")).join("\n");

test.for([
  ["as printed", (csv) => csv],
  ["with semicolons and a mark", (csv) => `\ufeff${csv.replaceAll(",", ";")}`],
  ["with tabs, in UTF-16", (csv) => Buffer.from(`\ufeff${csv.replaceAll(",", "\t")}`, "utf16le")],
  ["in capitals", (csv) => csv.toUpperCase()],
  ["with decimals", (csv) => csv.replace(/\d+/g, "$&.00")],
  ["under a title, with empty rows", (csv) => `Rats and Cats,,\n\n${csv.replaceAll("\r\n", "\n,,\n")}`],
  ["sorted", byLine(([header, ...rows]) => [header, ...rows.sort()])],
  ["with an empty column at each side", byLine((lines) => lines.map((line) => `,${line},`))],
  ["with the names in the last column", byLine((lines) => lines.map((line) => line.replace(/^([^,]*),(.*)/, "$2,$1")))],
  ["cut down to one cell, with an empty corner", () => ",PC,Rats\nSmugglers,3,"],
])("a sheet saved %s gives the one change", ([, save]) => {
  expect(imported(save(changed()))).toEqual(["Smugglers about PC: 35 neutral → 3 hostile"]);
});

test.for([
  [",PC\nRats,101", 'm.csv:2: "101", for Rats about PC'],
  [",PC\nRats,5.5", "whole number"],
  [",PC\nRats,-1", "whole number"],
  [",PC\nRatz,5", "Did you mean Rats"],
  [",PC,Cats,Gulls\nRats,5", 'm.csv:1: There is no faction called "Gulls"'],
  [",PC\nRats,5\nrats,6", "m.csv:3: Rats has a second row"],
  [",PC,PC\nRats,5,6", "second column"],
  [",PC\nRats,5,6", "no faction above it"],
  [",PC\nRats,5\n,6", "names no faction"],
  [",Hostile,Rats\nPC,0,0", "swapped"],
  ["PC,Cats,Rats\nRats,5,6", "PC stands above the first column"],
  ["PC,Rats\n5,6", "PC stands above the first column"],
  [",PC,Rats", "no rows"],
  ["Rats,0,100", "No header"],
  ["", "empty"],
])("%j is refused with its cause", ([csv, message]) => {
  expect(() => imported(csv)).toThrow(message);
});

test("awkward names and a missing pair survive the trip, and no name is a formula", () => {
  const table = tableOf(["Wolf", "Wolf", "=1+1", 'a,"b"', "", "2", "Gué"], [[6, 5, 7]]);
  const workspace = inMemory({ "repute.fac": facOf({ ...table, reputations: table.reputations.slice(1) }) });
  const csv = factionsCsv(workspace);
  expect(csv).toContain(",'=1+1,");
  expect(imported(csv, workspace)).toEqual([]);
  expect(imported(csv.replace(",7,", ",8,"), workspace)).toEqual(["Wolf (6) about Wolf (5): 7 hostile → 8 hostile"]);
});

test("a name matches with its accent saved as a separate mark", () => {
  const workspace = inMemory({ "repute.fac": fac(["Gué"]) });
  expect(imported(",PC\nGue\u0301,3", workspace)).toEqual(["Gué about PC: 50 neutral → 3 hostile"]);
});

test("a sheet from before a renumbering is refused where its ids now mean others", () => {
  const csv = factionsCsv(inMemory({ "repute.fac": fac(["Wolf", "Wolf", "Deer"]) }));
  expect(() => imported(csv, inMemory({ "repute.fac": fac(["Wolf", "Deer"]) }))).toThrow("Wolf (6)");
});

test("a row that has lost a cell is refused, not read one column to the left", () => {
  expect(() => imported(factionsCsv(harbour()).replace("Rats,0,", "Rats,"))).toThrow("a cell short");
});
