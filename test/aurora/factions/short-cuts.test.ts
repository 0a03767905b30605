import { expect, test } from "vitest";
import { writeFactionTable } from "../../../src/aurora/factions/table-gff.ts";
import { writeBinaryGff } from "../../../src/aurora/formats/gff/write.ts";
import { factionOverview, removeFaction } from "../../../src/index.ts";
import { inMemory } from "../../support/files.ts";
import { fac, field, gff, tableOf, thing, treeIn, utc, valuesIn } from "./support.ts";

test("an id of an unusual type is counted, and a file of the wrong kind or cut short is reported", () => {
  const workspace = inMemory({
    "repute.fac": fac(["Rats"]),
    "odd.utc": gff("UTC", [field("FactionID", "int", 5)]),
    "door.utc": gff("UTD", thing(5)),
    "cut.utc": utc(5).subarray(0, -3),
  });
  expect(factionOverview(workspace).factions[5].blueprints).toBe(1);
  expect(workspace.notices.map(({ file }) => file.split("/").at(-1))).toEqual(["cut.utc", "door.utc"]);
});

test.for([0, 1])("a field of another tool in list %i of the faction file outlives a removal", (list) => {
  const file = writeFactionTable(tableOf(["Rats", "Cats"]));
  file.root.fields[list].value[1].fields.push(field("Note", "cexostring", "keep me"));
  const workspace = inMemory({ "repute.fac": writeBinaryGff(file) });
  const after = workspace.with(removeFaction(workspace, "Rats"));
  expect(valuesIn(after, "repute.fac")).toContain("keep me");
  expect(treeIn(after, "repute.fac").root.fields[0].value).toHaveLength(6);
});
