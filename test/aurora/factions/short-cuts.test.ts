import fc from "fast-check";
import { expect, test } from "vitest";
import { parseFactionGff, writeFactionTable } from "../../../src/aurora/factions/table-gff.ts";
import { parseGff } from "../../../src/aurora/formats/gff/read.ts";
import { writeBinaryGff } from "../../../src/aurora/formats/gff/write.ts";
import { attempt, ModscryError } from "../../../src/core/errors.ts";
import { factionOverview, removeFaction } from "../../../src/index.ts";
import { inMemory } from "../../support/files.ts";
import { fac, field, gff, tableOf, thing, treeIn, utc, valuesIn } from "./support.ts";

const plain = ({ id, fields }) => ({
  id,
  fields: fields.map((each) => (each.type === "list" ? { ...each, value: each.value.map(plain) } : each)),
});
const damaged = (bytes) =>
  fc.tuple(fc.integer({ min: 8, max: bytes.length - 1 }), fc.nat(20)).map(([at, byte]) => bytes.with(at, byte));

test("a faction file reads the same by the short cut, whichever byte is changed", () => {
  const outcome = (parse, bytes) => {
    const read = attempt(() => plain(parse(bytes, "windows-1252").root));
    return read instanceof ModscryError ? read.message : read;
  };
  fc.assert(
    fc.property(damaged(fac(["Rats"])), (bytes) => {
      expect(outcome(parseFactionGff, bytes)).toEqual(outcome(parseGff, bytes));
    }),
    { seed: 4, numRuns: 500 },
  );
});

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
