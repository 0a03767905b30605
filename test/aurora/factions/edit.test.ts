import { expect, test } from "vitest";
import { readFactionTable, writeFactionTable } from "../../../src/aurora/factions/table-gff.ts";
import { writeBinaryGff } from "../../../src/aurora/formats/gff/write.ts";
import { listIn } from "../../../src/core/schema/tree.ts";
import {
  addFaction,
  factionOverview,
  reassignFaction,
  removeFaction,
  renameFaction,
  repairFactions,
  setFactionGlobal,
  setStandings,
} from "../../../src/index.ts";
import { open } from "../../../src/node/open.ts";
import { erf } from "../../support/aurora.ts";
import { modscry } from "../../support/cli.ts";
import { fixture, inMemory, scratchCopy, snapshot } from "../../support/files.ts";
import {
  asJson,
  creature,
  fac,
  facOf,
  field,
  flattened,
  gff,
  git,
  HARBOUR,
  harbour,
  ifo,
  palette,
  tableOf,
  thing,
  treeIn,
  utc,
  valuesIn,
} from "./support.ts";

const module = (files = {}, inputs) =>
  inMemory({ "module.ifo": ifo(), "repute.fac": fac(["Rats", "Cats"]), ...files }, inputs);
const after = (workspace, edit, ...args) => workspace.with(edit(workspace, ...args));
const tableIn = (workspace) => readFactionTable(treeIn(workspace, "repute.fac"));

test("removing a faction moves every kind of object in later factions down with it", () => {
  const before = open(fixture("factions/delete-one"));
  expect(() => removeFaction(before, "Rats")).toThrow("rat.utc");
  const workspace = after(before, removeFaction, "Rats", { into: "Hostile" });
  const { root } = treeIn(workspace, "repute.fac");
  expect(listIn(root, "FactionList").map(({ id }) => id)).toEqual([...Array(7).keys()]);
  expect(listIn(root, "RepList").map(({ id }) => id)).toEqual([...Array(42).keys()]);
  const held = (struct) =>
    struct.fields.filter(({ label }) => /^Faction/.test(label)).map(({ type, value }) => `${type} ${value}`)[0];
  expect(["rat.utc", "runner.utc", "stash.utp"].map((name) => held(treeIn(workspace, name).root))).toEqual([
    "word 1",
    "word 5",
    "dword 5",
  ]);
  const placed = treeIn(workspace, "quay.git").root.fields.flatMap(({ type, value }) => (type === "list" ? value : []));
  expect(Object.fromEntries(placed.map((each) => [flattened(each).get("Tag"), held(each)]))).toEqual({
    cellar: "dword 5",
    ambush: "dword 5",
    boatman: "word 6",
    snare: "dword 6",
    ferrybell: "dword 6",
    guard: "word 4",
  });
  const { standings } = factionOverview(workspace);
  expect(standings).toContainEqual({ perceiver: 5, subject: 6, value: 10, attitude: "hostile" });
  expect(standings).toContainEqual({ perceiver: 6, subject: 5, value: 89, attitude: "neutral" });
});

test("dangling ids, no faction and a character's number stay, while a trap's faction moves", () => {
  const doors = [thing(7), thing(0xffffffff), thing(1, field("TrapFaction", "dword", 6))];
  const workspace = after(
    module({ "quay.git": git({ "Door List": doors }), "hero.bic": gff("BIC", creature(6)) }),
    removeFaction,
    "Rats",
  );
  expect(valuesIn(workspace, "quay.git").filter(Number.isInteger)).toEqual([7, 0xffffffff, 1, 5]);
  expect(valuesIn(workspace, "hero.bic")[0]).toBe(6);
});

test("the children of a removed faction take its parent, and unknown fields move with their faction", () => {
  const stored = writeFactionTable(
    tableOf([
      { name: "Rats", parent: 1 },
      { name: "Mice", parent: 5 },
      { name: "Voles", parent: 6 },
    ]),
  );
  stored.root.fields[0].value[7].fields.push(field("Motto", "cexostring", "Dig"));
  const workspace = after(module({ "repute.fac": writeBinaryGff(stored) }), removeFaction, "Rats");
  expect(tableIn(workspace).factions.slice(5)).toMatchObject([
    { name: "Mice", parent: 1 },
    { name: "Voles", parent: 5 },
  ]);
  expect(flattened(treeIn(workspace, "repute.fac").root).get("FactionList[6].Motto")).toBe("Dig");
});

const project = {
  "nasher.cfg": '[package.sources]\ninclude = "src/**/*"\n[target]\nfile = "a.mod"',
  "src/fac/repute.fac.json": asJson(fac(["Rats", "Cats"])),
};

test.for([
  ["a blueprint is cut short", () => module({ "cat.utc": utc(6).subarray(0, 70) }), /cat\.utc.*nothing was changed/],
  ["an area is empty", () => module({ "quay.git": new Uint8Array() }), /quay\.git.*empty/],
  ["a blueprint is of another type", () => module({ "cat.utp": utc(6) }), /holds a UTC/],
  [
    "an id is stored as text",
    () => module({ "cat.utc": gff("UTC", [field("FactionID", "cexostring", "6")]) }),
    /should be a number/,
  ],
  ["module.ifo is unreadable", () => module({ "module.ifo": "junk" }), /module\.ifo/],
  ["an area is absent", () => module({ "module.ifo": ifo(["quay"]) }), /absent: quay.*--allow-missing-areas/],
  [
    "only the faction file of a module was named",
    () => module({ "cat.utc": utc(6) }, ["repute.fac"]),
    /cat\.utc.*whole module/,
  ],
  [
    "only one folder of a project was named",
    () => inMemory({ ...project, "src/utc/cat.utc.json": asJson(utc(6)) }, ["src/fac"]),
    /cat\.utc/,
  ],
  ["a module folder has a blueprint in a sub-folder", () => module({ "npcs/cat.utc": utc(6) }), /npcs\/cat\.utc/],
  ["a source is in the NWNT form", () => inMemory({ ...project, "src/cat.utc.nwnt": "x" }), /NWNT/],
  [
    "a hak hides the faction file",
    () => module({ "a.hak": erf({ "repute.fac": fac(["Rats"]) }) }, [".", "a.hak"]),
    /unclear which/,
  ],
  [
    "it is a saved game",
    () => inMemory({ "a.sav": erf({ "repute.fac": fac(["Rats"]) }, "a.sav") }, ["a.sav"]),
    /saved game/,
  ],
])("nothing is renumbered where %s", ([, workspace, message]) => {
  expect(() => removeFaction(workspace(), "Rats")).toThrow(message);
});

test("--allow-missing-areas waives absent areas and nothing else", () => {
  const [files, options] = [{ "module.ifo": ifo(["quay"]) }, { allowMissingAreas: true }];
  expect(removeFaction(module(files), "Rats", options).warnings).toEqual([expect.stringContaining("absent: quay")]);
  const lacksHak = module({ "module.ifo": ifo(["quay"], ["lost"]) });
  expect(() => removeFaction(lacksHak, "Rats", options)).toThrow(/lost\.hak could not be read.*--in/);
  expect(() => removeFaction(module({ ...files, "cat.utc": "junk" }), "Rats", options)).toThrow("cat.utc");
});

test("a lone faction file can be edited, with a word on the files that were not seen", () => {
  const { changes, warnings } = removeFaction(inMemory({ "repute.fac": fac(["Rats"]) }, ["repute.fac"]), "Rats");
  expect([changes.length, warnings]).toEqual([1, [expect.stringContaining("no module.ifo")]]);
});

test("a hak's blueprint that would change sides stops a removal, and one in an earlier faction does not", () => {
  const beside = (entries) => module({ "pets.hak": erf(entries), "tom.utc": utc(6) }, [".", "pets.hak"]);
  expect(() => removeFaction(beside({ "mouse.utc": utc(5), "tom.utc": utc(6) }), "Rats")).toThrow(
    /pets\.hak\(mouse\.utc\).*from Rats to Cats.*tom\.utc.*from Cats to no faction.*Move each/,
  );
  expect(() => removeFaction(beside({ "cut.utc": "junk" }), "Rats")).toThrow("pets.hak(cut.utc)");
  const { changes } = removeFaction(beside({ "wife.utc": utc(2) }), "Rats");
  expect(changes.map(({ file }) => file)).toEqual(["repute.fac", "tom.utc"]);
});

const withTargets = (targets, files) =>
  inMemory({
    "nasher.cfg": Object.entries({ "main.mod": "src", ...targets })
      .map(
        ([file, folders]) =>
          `[target]\nname = "${file.split(".")[0]}"\nfile = "${file}"\n[target.sources]\ninclude = "{${folders},none}/*"\n`,
      )
      .join(""),
    "src/module.ifo": ifo(),
    "src/repute.fac": fac(["Rats", "Cats"]),
    ...files,
  });

test("every target that shares the faction file is renumbered, and another module is left alone", () => {
  const files = { "src/cat.utc": utc(6), "demo/tom.utc": utc(6), "other/repute.fac": fac(), "other/dog.utc": utc(6) };
  const plan = removeFaction(withTargets({ "demo.mod": "src,demo", "other.mod": "other" }, files), "Rats");
  expect(plan.changes.map(({ file }) => file)).toEqual(["src/repute.fac", "src/cat.utc", "demo/tom.utc"]);
  expect(plan.warnings).toEqual([]);
});

test("a blueprint of the project's own hak stops a removal", () => {
  const workspace = withTargets({ "pets.hak": "pets" }, { "pets/tom.utc": utc(6) });
  expect(() => removeFaction(workspace, "Rats")).toThrow("pets/tom.utc");
});

test("a blueprint that no target packs is named, not changed", () => {
  expect(
    removeFaction(inMemory({ ...project, "spare/tom.utc.json": asJson(utc(6)) }), "Rats").warnings.join(),
  ).toContain("spare/tom.utc.json");
});

test.for([
  [(at) => removeFaction(at, "Defender"), "standard faction"],
  [(at) => removeFaction(at, "Rats", { into: 5 }), "into itself"],
  [(at) => addFaction(at, "Gulls", { parent: "Hostile" }), "id 7, and so silently take in stray.utc"],
  [(at) => addFaction(at, "Gulls", { parent: "PC" }), "PC cannot be a parent"],
  [(at) => renameFaction(at, "Rats", " cats "), "already"],
  [(at) => renameFaction(at, "Rats", "12"), "taken for an id"],
  [(at) => renameFaction(at, "Rats", "Крысы"), "does not exist in windows-1252"],
  [(at) => reassignFaction(at, 7, "PC"), "moves a creature"],
  [(at) => setStandings(at, [{ perceiver: "Rats", subject: "Cats", value: 101 }]), "0 to 100"],
  [(at) => setStandings(at, [{ perceiver: "PC", subject: "Cats", value: 1 }]), "no effect"],
])("an edit that would do harm is refused (%#)", ([edit, message]) => {
  expect(() => edit(module({ "stray.utc": utc(7) }))).toThrow(message);
});

test("palettes follow a new name, and of two namesakes only the one that was renamed", () => {
  const files = {
    "repute.fac": fac(["Wolf", "Wolf"]),
    "grey.utc": utc(5),
    "white.utc": utc(6),
    "creaturepalcus.itp": palette({ grey: "Wolf", white: "Wolf" }),
  };
  expect(valuesIn(after(module(files), renameFaction, 6, "Loup é"), "creaturepalcus.itp")).toEqual([
    "grey",
    "Wolf",
    "white",
    "Loup é",
  ]);
});

test("reassigning a dangling id fills in its blank palette name", () => {
  const workspace = after(
    module({ "stray.utc": utc(99), "creaturepalcus.itp": palette({ stray: "" }) }),
    reassignFaction,
    "99",
    "Cats",
  );
  expect([valuesIn(workspace, "stray.utc")[0], valuesIn(workspace, "creaturepalcus.itp")]).toEqual([
    6,
    ["stray", "Cats"],
  ]);
});

test("an edit that changes nothing has no changes", () => {
  const workspace = harbour();
  const plans = [
    setFactionGlobal(workspace, "Rats", true),
    renameFaction(workspace, "Rats", "Rats"),
    repairFactions(workspace),
    reassignFaction(workspace, 6, 6),
    setStandings(workspace, [{ perceiver: "Cats", subject: "Rats", value: 0 }]),
  ];
  expect(plans.flatMap(({ changes }) => changes)).toEqual([]);
});

test.for([
  ["binary", (bytes) => ({ "repute.fac": bytes })],
  ["JSON", (bytes) => ({ "repute.fac.json": asJson(bytes) })],
])("repair gives back the sound %s file", ([, files]) => {
  const sound = tableOf(["Rats"]);
  const at = (perceiver, subject) => (entry) => entry.perceiver === perceiver && entry.subject === subject;
  const reputations = [
    { perceiver: 2, subject: 0, value: 7 },
    { perceiver: 9, subject: 1, value: 0 },
    ...sound.reputations
      .filter((entry) => !at(1, 1)(entry))
      .map((entry) => (at(2, 2)(entry) ? { ...entry, value: 250 } : entry))
      .reverse(),
  ];
  const damaged = writeFactionTable({
    factions: sound.factions.with(1, { ...sound.factions[1], parent: 77 }),
    reputations,
  });
  damaged.root.fields[1].value[4].fields[2].type = "byte";
  const [{ bytes, details }] = repairFactions(inMemory(files(writeBinaryGff(damaged)))).changes;
  expect(Buffer.from(bytes)).toEqual(Buffer.from(Object.values(files(facOf(sound)))[0]));
  expect(details).toHaveLength(7);
});

test("repair restores missing standard factions", () => {
  const { factions, reputations } = tableOf();
  const cut = {
    factions: factions.slice(0, 3),
    reputations: reputations.filter(({ perceiver, subject }) => perceiver < 3 && subject < 3),
  };
  expect(repairFactions(inMemory({ "repute.fac": facOf(cut) })).changes[0].bytes).toEqual(fac());
});

test.for([
  [["set", "Cats", "Rats", "12", "--mutual"], 2],
  [["set", "Cats", "--global"], 1],
  [["set", "Rats", "--no-global"], 1],
  [["rename", "Rats", "Vermin"], 2],
  [["reassign", "14", "Commoner"], 2],
])("factions %s changes %i lines, and only with --write", async ([args, lines]) => {
  const cwd = scratchCopy(HARBOUR);
  const text = () => Object.values(snapshot(cwd)).flatMap((file) => atob(file).split("\n"));
  const before = text();
  expect((await modscry("factions", ...args, { cwd })).out).toContain("Nothing was written");
  expect(text()).toEqual(before);
  await modscry("factions", ...args, "--write", { cwd });
  expect(text().filter((line, at) => line !== before[at])).toHaveLength(lines);
});

test("removing a faction warns of other branches, but only in a git checkout", () => {
  const warningsIn = (files) => removeFaction(module(files), "Rats").warnings;
  expect([warningsIn({}), warningsIn({ ".git/HEAD": "" })]).toEqual([[], [expect.stringMatching(/git branches/)]]);
});
