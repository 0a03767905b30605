// Uses that no field spells out. Every command must know of those that one does.
import { describe, expect, test } from "vitest";
import { exportWithNeeds, find, remove, rename, set, unused, uses } from "../../src/index.ts";
import { gff, git, list } from "../aurora/factions/support.ts";
import { inMemory, under } from "../support/files.ts";
import { area, exit, info, moduleFiles, moduleWith, number, resref, script, table, text } from "./support.ts";

const textOf = (workspace, name) => Buffer.from(workspace.require(name).read()).toString("latin1");
const warningsOf = ({ warnings }) => warnings.join("\n");
const doubtfulIn = (workspace) => unused(workspace).doubtful.map(({ resource }) => resource);
const barley = gff("UTI", [resref("TemplateResRef", "grain"), text("Tag", "BARLEY")]);
const loading = (...more) => info(["quay"], resref("Mod_OnModLoad", "load"), ...more);

describe("a script that only a server's settings name", () => {
  const project = (files = {}) =>
    inMemory({
      "nasher.cfg": '[target]\nfile = "a.mod"\n[target.sources]\ninclude = "src/*"\n',
      "server.env": "A=on_stop_2\r\nSHUTDOWN_SCRIPT=On_Stop\r\n",
      ...under("src", moduleFiles({ "on_stop.nss": script("// on_stop") })),
      ...files,
    });

  test("is a doubtful use, with its line", () => {
    expect(uses(project(), "on_stop").references).toMatchObject([{ file: "server.env", line: 2, certain: false }]);
    expect(rename(project(), "on_stop", "bye").doubtful).toMatchObject([{ file: "server.env", line: 2 }]);
    expect(() => remove(project(), ["on_stop"])).toThrow("server.env:2 names On_Stop");
  });

  test.for([
    [".env", "X=ON_STOP", true],
    [".docker/nw.env", "X=on_stop", true],
    ["Dockerfile", "ENV X=on_stop", true],
    ["override/zz.utc", gff("UTC", [resref("ScriptDeath", "on_stop")]), true],
    [".build/cache/a.nss", "on_stop", false],
    ["modules/a/module.ifo", gff("IFO", [resref("Mod_OnModLoad", "on_stop")]), false],
  ])("may be named in %s", ([file, content, isDoubtful]) =>
    expect(doubtfulIn(project({ "server.env": "", [file]: content })).includes("on_stop.nss")).toBe(isDoubtful),
  );

  test("is not named by its own source, which a plan has taken away", () => {
    const after = project().with(remove(project(), ["on_stop"], { allowDoubtful: true }));
    expect(uses(after, "on_stop.nss").references.map(({ file }) => file)).toEqual(["server.env"]);
  });
});

test.for([
  ["a call", { "load.nss": script('SetUserDefinedItemEventPrefix("i");') }],
  ["a script's variable", { "load.nss": script('SetLocalString(m, "MODULE_VAR_TAGBASED_SCRIPT_PREFIX", "i");') }],
  [
    "the module's variable",
    {
      "module.ifo": loading(
        list("VarTable", [[text("Name", "MODULE_VAR_TAGBASED_SCRIPT_PREFIX"), text("Value", "i")]]),
      ),
    },
  ],
])("an item's script is known behind a prefix that %s sets", ([, files]) => {
  const all = { "module.ifo": loading(), "load.nss": script(), "grain.uti": barley, "ibarley.nss": script() };
  const workspace = () => moduleWith({ ...all, ...files });
  expect(doubtfulIn(moduleWith(all))).toEqual([]);
  expect(doubtfulIn(workspace())).toEqual(["ibarley.nss"]);
  expect(exportWithNeeds(moduleWith(all), "grain", "a.erf").names).toEqual(["grain.uti"]);
  expect(exportWithNeeds(workspace(), "grain", "a.erf", { doubtful: false }).names).toEqual([
    "grain.uti",
    "ibarley.nss",
  ]);
  expect(warningsOf(set(workspace(), "grain.uti", ["Tag=OATS"]))).toContain("no longer run ibarley.nss");
  expect(() => remove(workspace(), ["ibarley"])).toThrow("It may be used");
  expect(warningsOf(rename(workspace(), "ibarley", "other"))).toContain("builds the name i*");
  expect(warningsOf(rename(workspace(), "tag:BARLEY", "OATS"))).toContain("may have to follow: ibarley.nss");
});

test("a script that is named as a placed object's tag is removed only when told to, and renamed with a warning", () => {
  const workspace = moduleWith({
    "quay.git": git({ "Placeable List": [[text("Tag", "Lever")]] }),
    "lever.nss": script(),
  });
  expect(() => remove(workspace, ["lever"])).toThrow("quay.git has the tag Lever");
  expect(warningsOf(rename(workspace, "lever", "crank"))).toContain("quay.git has the tag Lever");
});

test("a hashed string is a doubtful use, on each of its lines", () => {
  const workspace = moduleWith({ "grain.uti": barley, "a.nss": script('case h"BARLEY":\nif (n == h"BARLEY") f();') });
  const { doubtful, changes } = rename(workspace, "tag:BARLEY", "OATS");
  expect(doubtful.map(({ resource, line }) => `${resource}:${line}`)).toEqual(["a.nss:2", "a.nss:3"]);
  expect(changes.map(({ resource }) => resource)).toEqual(["grain.uti"]);
});

test("GetResRef may mean a placed object whose blueprint is gone", () => {
  const files = { "grain.uti": barley, "a.nss": script('if (GetResRef(o) == "grain") f();') };
  const placed = { "quay.git": git({ "Placeable List": [[resref("TemplateResRef", "grain")]] }) };
  const after = (workspace) => textOf(workspace.with(rename(workspace, "grain.uti", "oats")), "a.nss");
  expect(after(moduleWith(files))).toContain('"oats"');
  expect(after(moduleWith({ ...files, ...placed }))).toContain('"grain"');
});

test("a refusal names the resource that GetResRef is compared with", () => {
  const files = { "cave.are": area("cave"), "cave.git": git({}), "a.nss": script('if (GetResRef(o) == "cave") f();') };
  expect(() => remove(moduleWith(files), ["cave"])).toThrow("names cave.are");
});

test("every answer and plan says that an area's contents are absent", () => {
  const workspace = moduleWith({ "quay.git": undefined, "grain.uti": barley });
  const said = [
    uses(workspace, "grain").notSearched,
    find(workspace, "*.uti").notSearched,
    unused(workspace).notSearched,
    rename(workspace, "grain", "oats").warnings,
    remove(workspace, ["grain"]).warnings,
  ];
  for (const sentences of said) expect(sentences).toContain("What quay.git used is not known, as that is absent.");
});

test("an export leaves out what is doubtful when asked, and still names it", () => {
  const workspace = moduleWith({
    "a.nss": script('ExecuteScript("b", o); Say("c");'),
    "b.nss": script(),
    "c.nss": script(),
  });
  expect(exportWithNeeds(workspace, "a.nss", "a.erf").names).toEqual(["a.nss", "b.nss", "c.nss"]);
  expect(exportWithNeeds(workspace, "a.nss", "a.erf", { doubtful: false })).toMatchObject({
    names: ["a.nss", "b.nss"],
    doubtful: ["c.nss"],
  });
});

test.for([
  ['CreateItemOnObject("a_name_of_sixteen_and_more");', "It is still used"],
  ['Give("A_name_of_sixteen_and_more");', "It may be used"],
  ['Give("a_name_of_sixteen_" + n);', "It may be used"],
])("a name that the game cuts short is a use: %s", ([call, refusal]) => {
  const workspace = moduleWith({ "module.ifo": loading(), "load.nss": script(call), "a_name_of_sixtee.uti": barley });
  expect(unused(workspace).unused).toEqual([]);
  expect(uses(workspace, "a_name_of_sixtee.uti").references).toMatchObject([{ resource: "load.nss" }]);
  expect(() => remove(workspace, ["a_name_of_sixtee.uti"])).toThrow(refusal);
});

describe("setting a tag", () => {
  const ways = (...tags) =>
    moduleWith({
      "quay.git": git({ "Door List": [exit("gate", "WP_IN", 2)], WaypointList: tags.map((tag) => [text("Tag", tag)]) }),
    });

  test("is refused where a door would lead nowhere, and warns where another object keeps the old one", () => {
    expect(() => set(ways("WP_IN"), "quay.git", ["WaypointList[0].Tag=X"])).toThrow(
      /LinkedTo, and nothing would have it/,
    );
    expect(warningsOf(set(ways("WP_IN", "WP_IN"), "quay.git", ["WaypointList[0].Tag=X"]))).toContain(
      "WP_IN is named in",
    );
    expect(set(ways("OTHER", "WP_IN"), "quay.git", ["WaypointList[0].Tag=X"]).warnings).toEqual([]);
  });

  test("is refused where a door is to lead to one that nothing has, unless a script makes it", () => {
    expect(() => set(ways("WP_IN"), "quay.git", ["Door List.LinkedTo=WP_OUT"])).toThrow("so players go nowhere");
    const made = moduleWith({
      "quay.git": git({ "Door List": [exit("gate", "WP_IN", 2)] }),
      "make.nss": script('CreateObject(OBJECT_TYPE_WAYPOINT, "nw_way", l, FALSE, "WP_" + n);'),
    });
    expect(set(made, "quay.git", ["Door List.LinkedTo=WP_OUT"]).changes).toHaveLength(1);
    expect(set(ways("WP_IN", "WP_OUT"), "quay.git", ["Door List[].LinkedTo=WP_OUT"]).warnings).toEqual([]);
  });

  test("warns where a key is to have one that nothing has, since a stock item may", () => {
    const locked = moduleWith({ "quay.git": git({ "Door List": [[text("KeyName", "")]] }) });
    expect(warningsOf(set(locked, "quay.git", ["Door List.KeyName=KEY"]))).toContain(
      "Nothing of yours has the tag KEY",
    );
  });

  test("warns of an item's script, and refuses one that is too long", () => {
    const workspace = moduleWith({ "grain.uti": barley, "barley.nss": script() });
    expect(warningsOf(set(workspace, "grain.uti", ["Tag=OATS"]))).toContain("no longer run barley.nss");
    expect(() => set(workspace, "grain.uti", [`Tag=${"x".repeat(33)}`])).toThrow("too long");
  });
});

describe("a table's cell", () => {
  const feats = () => moduleWith({ "feat.2da": table("LABEL PREREQFEAT1 ICON", "Run **** ****", "Dodge **** ****") });
  const firstRow = (...values) => textOf(feats().with(set(feats(), "feat.2da:0", values)), "feat.2da").split("\n")[3];

  test("takes a row by its label, and stores its number", () => {
    expect(firstRow("PREREQFEAT1=dodge", "LABEL=Walk").split(/ +/)).toEqual(["0", "Walk", "1", "****"]);
    expect(() => firstRow("PREREQFEAT1=Dodgee")).toThrow(/no row labelled "Dodgee".*Dodge/s);
  });

  test("takes no word in a column of numbers", () => {
    const workspace = moduleWith({ "mine.2da": table("Label Size", "a 1", "b 2.5", "c 0x3", "d ****", "e 4", "f -5") });
    for (const value of ["1O", "1,5"])
      expect(() => set(workspace, "mine.2da:0", [`Size=${value}`])).toThrow("is not a number");
    expect(set(workspace, "mine.2da:0", ["Size=1.5", "Label=Big"]).changes).toHaveLength(1);
  });

  test("is not what find searches, and it says so", () => {
    expect(() => find(feats(), "feat.2da", { where: ["LABEL=Run"] })).toThrow("a .2da is no record");
  });

  test("in a row that is not numbered as it counts is edited with a warning", () => {
    const workspace = moduleWith({ "mine.2da": "2DA V2.0\n\n Label Size\n0 Sack 1\n\n1 Stone 1\n" });
    expect(set(workspace, "mine.2da:0", ["Size=2"]).warnings).toEqual([]);
    expect(warningsOf(set(workspace, "mine.2da:1", ["Size=2"]))).toMatch(
      /line 5, which is blank.*not seen in the game/,
    );
    expect(warningsOf(rename(workspace, "mine.2da:Stone", "7"))).toContain(
      "Row 2 of mine.2da is line 6, which is numbered 1",
    );
  });
});

describe("a creature's lists", () => {
  const held = (label, ...names) =>
    list(
      "ItemList",
      names.map((name) => [resref(label, name)]),
    );
  const variables = list("VarTable", [
    [text("Name", "boss"), number("Value", 1, "int")],
    [text("Name", "loot"), text("Value", "gems")],
  ]);
  const workspace = () =>
    moduleWith({
      "ogre.utc": gff("UTC", [variables, held("InventoryRes", "club", "grain")]),
      "quay.git": git({ "Creature List": [[resref("TemplateResRef", "ogre"), held("TemplateResRef", "grain")]] }),
    });
  const details = (value, where) =>
    set(workspace(), "ogre.utc", [value], { where: [where] }).changes.flatMap((each) => each.details);

  test("are searched for text among numbers", () => {
    expect(details("VarTable.Value=gold", "VarTable.Value=gem*")).toEqual(['VarTable[1].Value: "gems" → "gold"']);
  });

  test("gain a switch that the toolset leaves out while it is off", () => {
    expect(details("ItemList.Dropable=1", "ItemList.InventoryRes=grain")).toEqual([
      "new field ItemList[1].Dropable: 1",
    ]);
    expect(details("ItemList.Dropable=0", "ItemList.InventoryRes=grain")).toEqual([]);
    expect(details("ItemList.Dropable=1", "ItemList.Dropable=0")).toHaveLength(2);
  });

  test("have other fields once it is placed, which the answer says", () => {
    const asked = (label) => find(workspace(), "*.utc", { where: [`ItemList.${label}=grain`], placed: true });
    expect(asked("InventoryRes").notSearched[0]).toMatch(/No placed object has.*Theirs is ItemList.TemplateResRef/);
    expect(asked("TemplateResRef").matches).toMatchObject([{ resource: "quay.git" }]);
  });
});
