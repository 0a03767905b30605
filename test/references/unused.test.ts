import { expect, test } from "vitest";
import { looksStock } from "../../src/aurora/schemas/loaded-unasked.ts";
import { check, readRecord, remove, unused } from "../../src/index.ts";
import { open } from "../../src/node/index.ts";
import { creature, gff, git, list } from "../aurora/factions/support.ts";
import { erf } from "../support/aurora.ts";
import { corpus, describeCorpus, inMemory, under } from "../support/files.ts";
import { area, exit, info, moduleFiles, moduleWith, paletteOf, resref, script, table, text } from "./support.ts";

const blank = (type) => gff(type, []);
const running = (body, files = {}) => ({
  "module.ifo": info(["quay"], resref("Mod_OnModLoad", "start")),
  "start.nss": script(body),
  ...files,
});
const verdictOn = (workspace, name) => {
  const answer = unused(workspace);
  return ["unused", "doubtful"].find((kind) => answer[kind].some(({ resource }) => resource === name)) ?? "used";
};

test.for([
  ["a palette's entry", "unused", "rope.uti", { "itempalcus.itp": paletteOf("rope") }],
  ["a comment", "unused", "rope.uti", running('// CreateItemOnObject("rope");')],
  ["a script that nothing runs", "unused", "rope.uti", { "idle.nss": script('CreateItemOnObject("rope");') }],
  ["a script that runs", "used", "rope.uti", running('CreateItemOnObject("rope");')],
  ["a built name", "doubtful", "rope.uti", running('CreateItemOnObject("ro" + s);')],
  ["a string", "doubtful", "rope.uti", running('Give("rope");')],
  ["a variable", "doubtful", "rope.uti", { "quay.git": git({ VarTable: [[text("Value", "rope")]] }) }],
  ["a tag", "doubtful", "rope.uti", { "quay.git": git({ WaypointList: [[text("Tag", "ROPE")]] }) }],
  ["a table of the module's own", "doubtful", "rope.uti", { "loot.2da": table("Item", "rope") }],
  ["a placed copy", "doubtful", "rope.uti", { "quay.git": git({ List: [[resref("TemplateResRef", "rope")]] }) }],
  [
    "a hak that is absent",
    "doubtful",
    "rope.uti",
    { "module.ifo": info(["quay"], list("Mod_HakList", [[text("Mod_Hak", "top")]])) },
  ],
  [
    "an item's tag",
    "doubtful",
    "coil.nss",
    running('CreateItemOnObject("rope");', { "rope.uti": gff("UTI", [text("Tag", "COIL")]), "coil.nss": script() }),
  ],
  ["its source", "used", "start.ncs", running("", { "start.ncs": "x" })],
  ["the game", "used", "nw_stock.nss", { "nw_stock.nss": script() }],
  ["the naming of body parts", "used", "pmh0_chest009.plt", { "pmh0_chest009.plt": "x" }],
  ["no list of areas", "unused", "cave.git", { "cave.are": area("cave"), "cave.git": git({}) }],
])("what only %s reaches is %s", ([, verdict, name, files]) => {
  expect(verdictOn(moduleWith({ "rope.uti": blank("UTI"), ...files }), name)).toBe(verdict);
});

test("a hak's model is used through its table, with its texture, and the rest has its size", () => {
  const model = (name) => `newmodel ${name}\nnode trimesh top\n bitmap ${name}_skin\nendnode\n`;
  const art = {
    "placeables.2da": table("Label ModelName", "Bell bell"),
    "bell.mdl": model("bell"),
    "bell_skin.tga": "x",
    "gong.mdl": model("gong"),
    "gong_skin.tga": "xyz",
  };
  const files = {
    "module.ifo": info(["quay"], list("Mod_HakList", [[text("Mod_Hak", "top")]])),
    "haks/top.hak": erf(art),
  };
  expect(unused(moduleWith(files, { inputs: ["game", "m", "haks"] })).unused).toMatchObject([
    { resource: "gong.mdl", layer: "top.hak", size: model("gong").length },
    { resource: "gong_skin.tga", size: 3 },
  ]);
});

test("in a project every area is packed, and a server's settings may name a script", () => {
  const sources = moduleFiles({
    "cave.are": area("cave"),
    "cave.git": git({}),
    "on_crash.nss": script(),
    "idle.nss": script(),
  });
  const config = '[target]\nfile = "a.mod"\n[target.sources]\ninclude = "src/*"\n';
  const workspace = inMemory({ "nasher.cfg": config, "server/live.env": "SCRIPT=on_crash", ...under("src", sources) });
  expect(["cave.are", "on_crash.nss", "idle.nss"].map((name) => verdictOn(workspace, name))).toEqual([
    "used",
    "doubtful",
    "unused",
  ]);
});

test("nothing is called unused past a file that cannot be read", () => {
  expect(() => unused(moduleWith({ "cut.dlg": "DLG V3.2" }))).toThrow("cut.dlg");
});

test("an area and a blueprint go with their entries, and the module stays sound", () => {
  const workspace = moduleWith({
    "module.ifo": info(["quay", "cave", "loft"]),
    ...Object.fromEntries(
      ["cave", "loft"].flatMap((name) => [
        [`${name}.are`, area(name)],
        [`${name}.git`, git({})],
      ]),
    ),
    ...Object.fromEntries(["a", "b", "c"].map((name) => [`${name}.uti`, blank("UTI")])),
    "itempalcus.itp": paletteOf("a", "b", "c"),
  });
  const after = workspace.with(remove(workspace, ["cave", "a.uti", "c"]));
  expect(after.names().filter((name) => /^(cave|[abc])\./.test(name))).toEqual(["b.uti"]);
  const expected = moduleWith({ "module.ifo": info(["quay", "loft"]), "itempalcus.itp": paletteOf("b") });
  for (const name of ["module.ifo", "itempalcus.itp"])
    expect(readRecord(after, name)).toEqual(readRecord(expected, name));
  expect(check(after, { all: true }).findings.filter(({ rule }) => /^(module|reference)/.test(rule))).toEqual([]);
});

const cave = {
  "module.ifo": info(["quay", "cave"]),
  "cave.are": area("cave"),
  "cave.git": git({ WaypointList: [[text("Tag", "IN")]] }),
};

test.for([
  ["the entry area", ["quay"], {}, "Mod_Entry_Area"],
  [
    "an area that a door leads to",
    ["cave"],
    { ...cave, "quay.git": git({ "Door List": [exit("out", "IN", 2)] }) },
    "tag:IN",
  ],
  ["what an unused script names", ["rope"], { "idle.nss": script('CreateItemOnObject("rope");') }, "idle.nss:2"],
  ["what a built name may reach", ["rope"], running('CreateItemOnObject("ro" + s);'), "--allow-doubtful"],
  ["the faction file", ["repute.fac"], {}, "may be used"],
  ["past an unreadable file", ["rope"], { "cut.dlg": "DLG V3.2" }, "cut.dlg"],
])("remove refuses %s", ([, names, files, message]) => {
  expect(() => remove(moduleWith({ "rope.uti": blank("UTI"), ...files }), names)).toThrow(message);
});

test("things that use only each other go together, and a version of a stock script only when that is allowed", () => {
  const workspace = moduleWith({
    "rope.uti": blank("UTI"),
    "idle.nss": script('CreateItemOnObject("rope");'),
    "nw_stock.nss": script(),
    "quay.git": git({ "Creature List": [creature(2, "a", resref("ScriptDeath", "nw_stock"))] }),
  });
  expect(remove(workspace, ["rope", "idle"]).changes).toHaveLength(2);
  expect(() => remove(workspace, ["nw_stock"])).toThrow("in its place");
  expect(remove(workspace, ["nw_stock"], { allowDoubtful: true }).changes).toMatchObject([{ removed: true }]);
});

describeCorpus("without the game", () => {
  test("every name of the game's own would still be doubted", () => {
    const names = open(corpus("aurora/install-ee")).names();
    expect([names.length > 99_000, names.filter((name) => !looksStock(name))]).toEqual([true, []]);
  });
});
