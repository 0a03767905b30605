import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readFactionTable, writeFactionTable } from "../../../src/aurora/factions/table-gff.ts";
import { parseGff } from "../../../src/aurora/formats/gff/read.ts";
import { writeBinaryGff } from "../../../src/aurora/formats/gff/write.ts";
import {
  addFaction,
  factionsCsv,
  importFactionsCsv,
  removeFaction,
  repairFactions,
  setStandings,
} from "../../../src/index.ts";
import { open } from "../../../src/node/open.ts";
import { erf } from "../../support/aurora.ts";
import { modscry } from "../../support/cli.ts";
import {
  bytesOf,
  corpus,
  describeCorpus,
  filesUnder,
  read,
  scratch,
  scratchCopy,
  snapshot,
} from "../../support/files.ts";
import { byName } from "./support.ts";

const isSame = (a, b) => Buffer.compare(a, b) === 0;
const modulePath = (name) => corpus(`aurora/modules/${name}`);
const MODULES = ["frozen-north", "dungeon-eternal-x", "lodor"];

function packedLodor() {
  const folder = modulePath("lodor");
  const files = Object.fromEntries(readdirSync(folder).map((name) => [name.toLowerCase(), read(join(folder, name))]));
  return scratch({ "lodor.mod": erf(files, "a.mod") });
}

/** What differs between two copies of a blueprint or an area: lines of JSON, or bytes. */
function differences(old, fresh, isJson) {
  const [a, b] = [old, fresh].map((bytes) => (isJson ? Buffer.from(bytes).toString("latin1").split("\n") : bytes));
  expect(b.length).toBe(a.length);
  return a.filter((each, at) => each !== b[at]).length;
}

/** A removal must see every hak that the module lists, and the corpus has none of them. */
function emptyHaksOf(name) {
  const { unopenedHaks } = open(modulePath(name));
  return scratch(Object.fromEntries(["none.hak", ...unopenedHaks].map((hak) => [hak, erf({})])));
}

describeCorpus("real modules", () => {
  test("adding two factions gives the toolset's own file, byte for byte", () => {
    let workspace = open(corpus("aurora/fac/default"));
    workspace = workspace.with(addFaction(workspace, "FactionB", { parent: "Hostile" }));
    workspace = workspace.with(addFaction(workspace, "FactionC", { parent: "Merchant", global: false }));
    // This one feeling was edited in the toolset afterwards.
    const [{ bytes, details }] = setStandings(workspace, [{ perceiver: 5, subject: 6, value: 50 }]).changes;
    expect(details).toEqual(["FactionB about FactionC: 0 hostile → 50 neutral"]);
    expect(isSame(bytes, read(corpus("aurora/fac/two-added/Repute.fac")))).toBe(true);
  });

  test("the toolset's files are written back byte for byte", () => {
    const files = filesUnder(corpus("aurora")).filter((file) =>
      /\.(fac|ifo|are|bic|dlg|jrl|ut[pdte])$|lodor.*\.utc$/i.test(file),
    );
    const rewritten = (gff) => writeBinaryGff(gff.type === "FAC " ? writeFactionTable(readFactionTable(gff)) : gff);
    expect(files.length).toBeGreaterThan(782);
    expect(files.filter((file) => !isSame(rewritten(parseGff(read(file))), read(file)))).toEqual([]);
  });

  test.for(MODULES)("%s needs no repair, and comes back from a CSV unchanged", (name) => {
    const workspace = open(modulePath(name));
    expect(repairFactions(workspace).changes).toEqual([]);
    expect(importFactionsCsv(workspace, bytesOf(factionsCsv(workspace))).changes).toEqual([]);
  });

  test.for(MODULES)("adding a faction to %s and removing it gives back the same bytes", (name) => {
    const workspace = open([modulePath(name), emptyHaksOf(name)]);
    const added = workspace.with(addFaction(workspace, "Gulls", { parent: "Hostile" }));
    const { changes } = removeFaction(added, "Gulls", { allowMissingAreas: true });
    expect(changes.map(({ bytes }) => isSame(bytes, workspace.require("repute.fac").read()))).toEqual([true]);
  });

  test.for([
    ["frozen-north", 8],
    ["dungeon-eternal-x", 5],
    ["lodor", 14],
    ["lodor.mod", 14],
  ])("removing a middle faction from %s changes nothing else, and undo restores every byte", async ([name, id]) => {
    const isPacked = name.endsWith(".mod");
    const cwd = isPacked ? packedLodor() : scratchCopy(modulePath(name));
    const path = isPacked ? join(cwd, name) : cwd;
    const [files, original] = [snapshot(cwd), open(modulePath(name.replace(".mod", "")))];
    const args = ["factions", "remove", String(id), "--into", "Commoner", "--write", "--in", path];
    args.push("--in", emptyHaksOf(name.replace(".mod", "")));
    expect((await modscry(...args)).err).toContain("--allow-missing-areas");
    expect((await modscry(...args, "--allow-missing-areas")).code).toBe(0);

    const edited = open(path);
    const [before, after] = [byName(original), byName(edited)];
    const gone = before.names[id];
    expect(after.names).toEqual(before.names.toSpliced(id, 1));
    expect(after.feelings).toEqual(
      Object.fromEntries(Object.entries(before.feelings).filter(([pair]) => !pair.split(">").includes(gone))),
    );
    expect(Object.values(before.objects)).toContain(gone);
    expect(after.objects).toEqual(
      Object.fromEntries(
        Object.entries(before.objects).map(([place, faction]) => [place, faction === gone ? "Commoner" : faction]),
      ),
    );
    const moved = Object.entries(before.objects).filter(
      ([place, faction]) => !place.includes(".itp") && before.names.indexOf(faction) >= id,
    );
    const others = original.names().filter((each) => !/^(repute\.fac|creaturepalcus\.itp)$/.test(each));
    const changed = others.map((each) =>
      differences(original.require(each).read(), edited.require(each).read(), !name.startsWith("lodor")),
    );
    expect(changed.reduce((sum, count) => sum + count)).toBe(moved.length);

    expect((await modscry("undo", "--in", path, { cwd })).code).toBe(0);
    expect(snapshot(cwd)).toEqual(files);
  });
});
