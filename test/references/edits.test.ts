import { join } from "node:path";
import { expect, test } from "vitest";
import { assemble } from "../../src/core/output.ts";
import { exportWithNeeds, find, readRecord, reassignFaction, rename, set, uses } from "../../src/index.ts";
import { open } from "../../src/node/index.ts";
import { creature, flattened, gff, git, HARBOUR, harbour, list } from "../aurora/factions/support.ts";
import { erf } from "../support/aurora.ts";
import { answerOf, modscry } from "../support/cli.ts";
import { example, inMemory, scratch, snapshot } from "../support/files.ts";
import { exit, info, moduleWith, number, paletteOf, resref, STOCK, script, table, text } from "./support.ts";

const textOf = (workspace, name) => Buffer.from(workspace.require(name).read()).toString("latin1");
const valueAt = (workspace, name, path) => flattened(readRecord(workspace, name).root).get(path);
const done = (workspace, ...args) => workspace.with(rename(workspace, ...args));
const guard = (...more) => gff("UTC", creature(2, "guard", ...more));
const hakList = list("Mod_HakList", [[text("Mod_Hak", "top")]]);
const withHak = (entries, files, inputs = ["haks"]) =>
  moduleWith(
    { "module.ifo": info(["quay"], hakList), "haks/top.hak": erf(entries), ...files },
    { inputs: ["game", "m", ...inputs] },
  );

test("a blueprint takes its own name, its palette entry, its placed copies and the scripts' literals along", () => {
  const workspace = moduleWith({
    "guard.utc": guard(),
    "guard.dlg": gff("DLG", []),
    "creaturepalcus.itp": paletteOf("guard"),
    "quay.git": git({ "Creature List": [creature(2, "guard", resref("Conversation", "guard"))] }),
    "spawn.nss": script('CreateObject(OBJECT_TYPE_CREATURE, "GUARD", l); // "guard"\r\nSay("guard");'),
  });
  const plan = rename(workspace, "guard.utc", "Sentry");
  const after = workspace.with(plan);
  expect([after.has("guard.utc"), after.has("guard.dlg")]).toEqual([false, true]);
  expect(valueAt(after, "sentry.utc", "TemplateResRef")).toBe("sentry");
  expect(valueAt(after, "creaturepalcus.itp", "MAIN[0].LIST[0].RESREF")).toBe("sentry");
  expect(
    ["TemplateResRef", "Conversation", "Tag"].map((label) => valueAt(after, "quay.git", `Creature List[0].${label}`)),
  ).toEqual(["sentry", "guard", "guard"]);
  expect(textOf(after, "spawn.nss")).toBe(
    script('CreateObject(OBJECT_TYPE_CREATURE, "SENTRY", l); // "guard"\r\nSay("guard");'),
  );
  expect(plan).toMatchObject({ doubtful: [{ resource: "spawn.nss", line: 3 }], recompile: ["spawn.nss"] });
});

test("an area takes its three files and its place in module.ifo", () => {
  const after = done(moduleWith({ "quay.gic": gff("GIC", []) }), "quay", "pier");
  expect(after.names().filter((name) => /^(quay|pier)/.test(name))).toEqual(["pier.are", "pier.gic", "pier.git"]);
  expect(["Mod_Entry_Area", "Mod_Area_list[0].Area_Name"].map((path) => valueAt(after, "module.ifo", path))).toEqual([
    "pier",
    "pier",
  ]);
});

test("a constant is rewritten in its include, and every script that has it must be compiled again", () => {
  const workspace = moduleWith({
    "rope.uti": gff("UTI", []),
    "names.nss": 'const string ROPE = "rope";',
    "give.nss": `#include "names"\n${script("CreateItemOnObject(ROPE);")}`,
    "other.nss": `#include "names"\n${script()}`,
    "apart.nss": script(),
  });
  const plan = rename(workspace, "rope", "cord");
  expect(textOf(workspace.with(plan), "names.nss")).toBe('const string ROPE = "cord";');
  expect(plan.doubtful.map(({ resource }) => resource)).not.toContain("names.nss");
  expect(uses(workspace, "rope.uti").references).toContainEqual(
    expect.objectContaining({ resource: "names.nss", certain: true }),
  );
  expect(plan.recompile).toEqual(["give.nss", "other.nss"]);
});

const both = 'const string S = "guard";\nvoid main() { CreateObject(OBJECT_TYPE_CREATURE, S, l); GetObjectByTag(S); }';

test.for([
  ["a name that is taken", { "sentry.utc": guard() }, ["guard.utc", "sentry"], "is taken"],
  ["a name that is too long", {}, ["guard.utc", "a".repeat(17)], "too long"],
  ["a name that no file can have", {}, ["guard.utc", "../up"], "cannot"],
  ["the game's own name", { "mine.nss": script() }, ["mine", "nw_stock"], "game's own"],
  ["a version of a stock file", { "nw_stock.nss": script() }, ["nw_stock.nss", "mine"], "game's own"],
  ["a stock file", {}, ["nw_stock.ncs", "mine"], "game's own"],
  ["what the engine finds by name", {}, ["repute.fac", "other"], "by this very name"],
  ["a body part", { "pmh0_chest009.plt": "x" }, ["pmh0_chest009", "shirt"], "by this very name"],
  [
    "a whole file with a bad value, though it does not hold the name",
    { "bad.uti.json": '{"__data_type": "UTI ", "Cost": {"type": "byte", "value": 300}\n}\n' },
    ["guard.utc", "sentry"],
    "bad.uti.json, Cost",
  ],
  [
    "a script in UTF-16 without a mark",
    { "wide.nss": Buffer.from("void main() {}", "utf16le") },
    ["guard.utc", "sentry"],
    "wide.nss",
  ],
  ["an unreadable file", { "cut.dlg": "DLG V3.2" }, ["guard.utc", "sentry"], "cut.dlg"],
  ["a constant with two meanings", { "both.nss": both }, ["guard.utc", "sentry"], "both.nss:2"],
  [
    "a name made of pieces",
    { "sum.nss": script('CreateObject(OBJECT_TYPE_CREATURE, "gu" + "ard", l);') },
    ["guard.utc", "sentry"],
    "sum.nss:2",
  ],
  ["a name that two types have", { "guard.dlg": gff("DLG", []) }, ["guard", "sentry"], "guard.dlg or guard.utc"],
  [
    "an item's own script",
    { "rope.uti": gff("UTI", [text("Tag", "ROPE")]), "rope.nss": script() },
    ["rope.nss", "cord"],
    "Rename the tag",
  ],
  ["a tag that is taken", { "cat.utc": gff("UTC", creature(2, "cat")) }, ["tag:guard", "cat"], "is taken"],
  ["a tag that nothing has", {}, ["tag:Guard", "x"], "Did you mean guard?"],
])("a rename refuses %s", ([, files, args, message]) => {
  expect(() => rename(moduleWith({ "guard.utc": guard(), ...files }), ...args)).toThrow(message);
});

test("a hak that points at it stops a rename, unless the hak is named", () => {
  const args = [{ "pet.utc": guard(resref("ScriptDeath", "dies")) }, { "dies.nss": script() }];
  expect(() => rename(withHak(...args), "dies", "falls")).toThrow(/top\.hak\(pet\.utc\).*name it with --in/);
  expect(valueAt(done(withHak(...args, ["haks/top.hak"]), "dies", "falls"), "pet.utc", "ScriptDeath")).toBe("falls");
});

test("every target of a project follows", () => {
  const target = (name, folders) =>
    `[target]\nname = "${name}"\nfile = "${name}.mod"\n[target.sources]\ninclude = "{${folders}}/*"\n`;
  const workspace = inMemory({
    "nasher.cfg": target("main", "src,none") + target("demo", "src,demo"),
    "src/module.ifo": info([]),
    "src/dies.nss": script(),
    "demo/guard.utc": guard(resref("ScriptDeath", "dies")),
  });
  expect(rename(workspace, "dies", "falls").changes.map(({ file }) => file)).toEqual([
    "src/dies.nss",
    "src/falls.nss",
    "demo/guard.utc",
  ]);
});

test("a tag changes on its objects, in transitions and in scripts, and an item's takes its script", () => {
  const workspace = moduleWith({
    "quay.git": git({
      "Door List": [exit("in", "Rope", 2)],
      WaypointList: [[text("Tag", "Rope")], [text("Tag", "ROPE")]],
    }),
    "coil.uti": gff("UTI", [text("Tag", "Rope")]),
    "rope.nss": script('GetItemPossessedBy(oPC, "Rope");'),
  });
  const after = done(workspace, "tag:Rope", "tag:CORD_1");
  const paths = ["Door List[0].LinkedTo", "WaypointList[0].Tag", "WaypointList[1].Tag"];
  expect(paths.map((path) => valueAt(after, "quay.git", path))).toEqual(["CORD_1", "CORD_1", "ROPE"]);
  expect([after.has("rope.nss"), textOf(after, "cord_1.nss")]).toEqual([
    false,
    script('GetItemPossessedBy(oPC, "CORD_1");'),
  ]);
});

const FEATS = table("LABEL PREREQFEAT1 GAIN", "Stock **** 1", "Fly **** 1", "**** **** ****", "Soar 1 1");
const feats = (files = {}) =>
  moduleWith(
    { "feat.2da": FEATS, "guard.utc": guard(list("FeatList", [[number("Feat", 1)], [number("Feat", 3)]])), ...files },
    { stock: { ...STOCK, "feat.2da": table("LABEL PREREQFEAT1 GAIN", "Stock **** 1") } },
  );

test.for([2, 7])("a row moves to %i with its users and its own table's, and back to the same bytes", (row) => {
  const after = done(feats(), "feat.2da:Fly", `feat.2da:${row}`);
  const moved = after.table("feat");
  expect([moved.cell(row, "LABEL"), moved.cell(1, "LABEL"), moved.cell(3, "PREREQFEAT1")]).toEqual([
    "Fly",
    null,
    `${row}`,
  ]);
  expect(moved.rows.map(({ label }) => label)).toEqual(moved.rows.map((_, at) => `${at}`));
  expect([0, 1].map((at) => valueAt(after, "guard.utc", `FeatList[${at}].Feat`))).toEqual([row, 3]);
  const back = done(after, `feat.2da:${row}`, "1");
  expect(["feat.2da", "guard.utc"].map((name) => textOf(back, name))).toEqual([FEATS, textOf(feats(), "guard.utc")]);
});

test.for([
  [["feat.2da:1", "3"], {}, "Row 3 is taken"],
  [["feat.2da:0", "9"], {}, "game's own"],
  [["feat.2da:2", "9"], {}, "blank"],
  [["feat.2da:1", "70000"], {}, "does not fit"],
  [["feat.2da:1", "9"], { "odd.utc": guard(list("FeatList", [[number("Feat", 9)]])) }, "holds row 9 already"],
  [["feat.2da:1", "9"], { "module.ifo": info(["quay"], hakList) }, "top.hak"],
  [["phenotype.2da:0", "9"], { "phenotype.2da": table("Label Name", "Tall 1") }, "body models"],
  [
    ["domains.2da:0", "255"],
    {
      "domains.2da": table("Label Name", "Sea 1"),
      "a.utc": guard(list("ClassList", [[number("Domain1", 0, "byte")]])),
    },
    "means none",
  ],
])("moving %j is refused", ([args, files, message]) => {
  expect(() => rename(feats(files), ...args)).toThrow(message);
});

test("a rename in an archive is written, undone and made again by name to the same bytes", async () => {
  const cwd = scratch();
  await modscry("pack", example("aurora/mill"), "-o", "mill.mod", { cwd });
  const before = snapshot(cwd);
  const run = async (...args) => expect((await modscry(...args, "--in", "mill.mod", { cwd })).code).toBe(0);
  await run("rename", "loft", "granary_upstairs", "--write");
  expect(open(join(cwd, "mill.mod")).has("granary_upstairs.git")).toBe(true);
  await run("undo");
  expect(snapshot(cwd)).toEqual(before);
  await run("redo");
  await run("rename", "granary_upstairs", "loft", "--write");
  expect(snapshot(cwd)).toEqual(before);
});

const matches = (workspace, glob, where, placed) =>
  find(workspace, glob, { where, placed }).matches.map(({ resource, path }) =>
    [resource, path].filter(Boolean).join(" "),
  );

test("records are found by name and by field, with values by number or by name", () => {
  expect(matches(harbour(), "*.utc", ["FactionID=rats"])).toEqual(["rat.utc"]);
  expect(matches(harbour(), "r*.UTC", ["factionid=6"], true)).toEqual([
    "cellar.git Creature List[1]",
    "cellar.git Creature List[2]",
    "rat.utc",
  ]);
  expect(matches(harbour(), "f*.utc", ["FactionID!=Commoner", "FirstName=*ferry*"])).toEqual(["ferryman.utc"]);
  expect(matches(harbour(), "*", ["CreatureList.ResRef=rat.utc"])).toEqual(["rat_swarm.ute"]);
  expect(() => matches(harbour(), "*.utc", ["FactoinID=6"])).toThrow("Did you mean FactionID?");
  expect(() => matches(harbour(), "*.utc", ["FactionID=Rtas"])).toThrow("Did you mean Rats?");
});

test("setting a faction changes blueprints, placed objects only when asked, and the palette's name for it", () => {
  const filesOf = (placed) =>
    set(harbour(), "*.utc", ["FactionID=Hostile"], { where: ["FactionID=Rats"], placed }).changes.map(
      ({ resource }) => resource,
    );
  expect([filesOf(false), filesOf(true)]).toEqual([
    ["rat.utc", "creaturepalcus.itp"],
    ["cellar.git", "rat.utc", "creaturepalcus.itp"],
  ]);
});

test("an absent event is added, and a changed number changes only its bytes", () => {
  const workspace = moduleWith({ "guard.utc": guard(number("Appearance_Type", 0)), "dies.nss": script() });
  expect(
    valueAt(workspace.with(set(workspace, "guard.utc", ["scriptdeath=Dies.nss"])), "guard.utc", "ScriptDeath"),
  ).toBe("dies");
  const [{ bytes }] = set(workspace, "guard", ["Appearance_Type=Elf"]).changes;
  const before = workspace.require("guard.utc").read();
  expect([...bytes].flatMap((byte, at) => (byte === before[at] ? [] : [[before[at], byte]]))).toEqual([[0, 2]]);
});

test.for([
  ["guard.utc", "ScriptDeath=deis", "Did you mean dies?"],
  ["guard.utc", "Appearance_Type=1", "is blank"],
  ["guard.utc", "Appearance_Type=3", "There is no appearance.2da:3"],
  ["guard.utc", "FactionID=6", "There is no faction 6"],
  ["guard.utc", "Str=256", "0 to 255"],
  ["guard.utc", "Str=1,5", "not a number"],
  ["guard.utc", "Stre=5", "Did you mean Str?"],
  ["guard.utc", "TemplateResRef=other", "modscry rename"],
  ["gaurd.utc", "Str=5", "Did you mean guard.utc?"],
  ["placeables.2da:0", "ModelName=nothing", "There is no nothing.mdl"],
  ["appearance.2da:0", "Size=2", "game's own"],
])("set %s %s is an error", ([what, value, message]) => {
  const fields = [number("Appearance_Type", 0), number("Str", 9, "byte")];
  const workspace = moduleWith({
    "guard.utc": guard(...fields),
    "dies.nss": script(),
    "placeables.2da": table("Label ModelName", "Crate ****"),
  });
  expect(() => set(workspace, what, [value])).toThrow(message);
});

test("a cell is set by its row's label", () => {
  const workspace = feats();
  expect(textOf(workspace.with(set(workspace, "feat.2da:Soar", ["gain=5", "PREREQFEAT1=****"])), "feat.2da")).toBe(
    FEATS.replace("Soar 1 1", "Soar **** 5"),
  );
});

test("a faction's members are moved only where a condition holds", async () => {
  const { changes } = await answerOf("factions", "reassign", "14", "Commoner", "--where", "Tag=goose", "--in", HARBOUR);
  expect(changes.flatMap(({ details }) => details).filter((line) => !line.includes("goose"))).toEqual([]);
  const only = find(harbour(), "rat.utc").matches;
  expect(reassignFaction(harbour(), "Rats", "Hostile", { only }).changes.map(({ resource }) => resource)).toEqual([
    "rat.utc",
    "creaturepalcus.itp",
  ]);
});

test("an export has all that an area needs and the game lacks, in binary, and names what else must be there", () => {
  const placed = creature(
    5,
    "guard",
    resref("ScriptDeath", "dies"),
    resref("ScriptSpawn", "nw_stock"),
    list(
      "FeatList",
      [0, 1].map((row) => [number("Feat", row)]),
    ),
  );
  const workspace = feats({
    "quay.git": git({ "Creature List": [placed] }),
    "dies.nss": `#include "lib"\n${script('CreateItemOnObject("rope");\nCreateItemOnObject("lost");')}`,
    "lib.nss": "",
    "nw_stock.nss": script('CreateItemOnObject("spare");'),
    "rope.uti.json": '{"__data_type": "UTI "}',
    "spare.uti": gff("UTI", []),
  });
  const archive = exportWithNeeds(workspace, "quay.are", "quay.erf");
  expect(archive).toMatchObject({
    names: ["dies.nss", "lib.nss", "quay.are", "quay.git", "rope.uti"],
    requires: [
      { target: "faction:5", label: "Rats" },
      { target: "feat.2da:1", label: "Fly" },
    ],
    missing: ["lost.uti"],
    overrides: ["nw_stock.nss"],
  });
  expect(textOf(inMemory({ "quay.erf": assemble(archive.pieces()) }, ["quay.erf"]), "rope.uti")).toMatch(/^UTI V3\.2/);
});

const withScript = (body, files = {}) =>
  moduleWith({ "rope.uti": gff("UTI", [text("Tag", "COIL")]), "a.nss": body, ...files });

test.for([
  [
    "in a longer name",
    'const string S = "rope";\nvoid main() { CreateItemOnObject(S); CreateItemOnObject(S + "_big"); }',
  ],
  ["as other text", 'void main() { string s = "rope"; CreateItemOnObject(s); SetCampaignInt("db", s, 1); }'],
  [
    "through another constant",
    'const string S = "rope";\nconst string T = S;\nvoid main() { CreateItemOnObject(S); Say(T); }',
  ],
])("a constant that is also read %s is not rewritten", ([, body]) => {
  expect(() => rename(withScript(body), "rope.uti", "cord")).toThrow(/a\.nss:\d \(it reads the same constant/);
});

test("an include's constant, or a row's, is not rewritten while another script reads it for something else", () => {
  const files = {
    "b.nss": `#include "a"\n${script("CreateItemOnObject(S);")}`,
    "c.nss": `#include "a"\n${script("Say(S);")}`,
  };
  expect(() => rename(withScript('const string S = "rope";', files), "rope.uti", "cord")).toThrow("c.nss:3");
  const reading = (more) => feats({ "a.nss": `const int FLY = 1;\n${script(`GetHasFeat(FLY);${more}`)}` });
  expect(() => rename(reading("Say(FLY);"), "feat.2da:1", "2")).toThrow("a.nss:3");
  expect(textOf(done(reading(""), "feat.2da:1", "2"), "a.nss")).toContain("FLY = 2");
});

test("a test of an object's name follows a blueprint, but not a dialogue, nor one of two blueprints", () => {
  const body = script('if (GetResRef(o) == "rope") return;');
  const outcome = (files, name) => {
    const plan = rename(withScript(body, files), name, "cord");
    return [plan.changes.some(({ resource }) => resource === "a.nss"), plan.doubtful.length];
  };
  expect(outcome({}, "rope.uti")).toEqual([true, 0]);
  expect(outcome({ "rope.dlg": gff("DLG", []) }, "rope.dlg")).toEqual([false, 0]);
  expect(outcome({ "rope.utp": gff("UTP", []) }, "rope.uti")).toEqual([false, 1]);
});

test.for([
  ['GetStringLeft(GetTag(o), 2) == "CO";', "tag:COIL"],
  ['GetStringLowerCase(GetTag(o)) == "coil";', "tag:COIL"],
  ['ExecuteScriptChunk("CreateItemOnObject(\\"rope\\");", o);', "rope.uti"],
  [`SqlPrepareQueryObject(o, "SELECT 1 WHERE item = 'rope'");`, "rope.uti"],
])("%s is listed as doubtful", ([line, target]) => {
  expect(rename(withScript(script(line)), target, "cord").doubtful).toMatchObject([{ resource: "a.nss", line: 2 }]);
});

test("a row that is not found because its table is saved as UTF-8 is told so", () => {
  const workspace = moduleWith({ "placeables.2da": Buffer.from("2DA V2.0\n\n Label\n0 Säck\n", "utf8") });
  expect(() => uses(workspace, "placeables.2da:Säck")).toThrow(/saved as UTF-8/);
});
