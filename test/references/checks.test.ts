import { expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { open } from "../../src/node/index.ts";
import { creature, field, gff, git, list, thing } from "../aurora/factions/support.ts";
import { erf, talkTable } from "../support/aurora.ts";
import { modscry } from "../support/cli.ts";
import { corpus, describeCorpus, fixture, scratch, under } from "../support/files.ts";
import {
  area,
  exit,
  info,
  moduleFiles,
  moduleWith,
  number,
  paletteOf,
  resref,
  script,
  table,
  text,
} from "./support.ts";

const found = (workspace, rule) =>
  check(workspace, { rules: [rule] }).findings.map(
    ({ severity, resource, target }) => `${severity} ${resource} ${target}`,
  );
const placed = (...fields) => ({ "quay.git": git({ "Creature List": [creature(2, "guard", ...fields)] }) });
const withHak = (entries, files = {}) =>
  moduleWith(
    {
      "module.ifo": info(["quay"], list("Mod_HakList", [[text("Mod_Hak", "top")]])),
      "haks/top.hak": erf(entries),
      ...files,
    },
    { inputs: ["game", "m", "haks"] },
  );

test("a dead dialogue is an error, an absent event script a warning, and either is a note in a blueprint that nothing uses", () => {
  const fields = [resref("Conversation", "chat"), resref("ScriptDeath", "dies"), resref("ScriptSpawn", "NW_STOCK")];
  const workspace = moduleWith({ ...placed(...fields), "spare.utc": gff("UTC", fields) });
  expect(found(workspace, "reference")).toEqual([
    "error quay.git chat.dlg",
    "warning quay.git dies.nss",
    "note spare.utc chat.dlg",
    "note spare.utc dies.nss",
  ]);
});

test("a blueprint that a used script creates is judged in full, and one that only a built name reaches by half", () => {
  const mute = gff("UTC", [resref("Conversation", "chat")]);
  const spawn = script(
    'CreateObject(OBJECT_TYPE_CREATURE, "boss", l);\nCreateObject(OBJECT_TYPE_CREATURE, "rat" + n, l);',
  );
  const files = { ...placed(resref("ScriptSpawn", "spawn")), "spawn.nss": spawn, "boss.utc": mute, "rat1.utc": mute };
  expect(found(moduleWith(files), "reference")).toEqual(["error boss.utc chat.dlg", "warning rat1.utc chat.dlg"]);
});

test("a script exists as source or compiled, and a near name is offered", () => {
  const files = placed(resref("ScriptDeath", "one"), resref("ScriptSpawn", "two"), resref("ScriptRested", "at_rset"));
  const { findings } = check(moduleWith({ ...files, "one.nss": script(), "two.ncs": "x", "at_rest.nss": script() }), {
    rules: ["reference"],
  });
  expect(findings).toMatchObject([{ path: "Creature List[0].ScriptRested", hint: "Did you mean at_rest?" }]);
});

test("nothing is called missing without the game, or while a listed hak is absent", () => {
  const files = placed(resref("Conversation", "chat"), number("Appearance_Type", 9));
  const lacking = { ...files, "module.ifo": info(["quay"], list("Mod_HakList", [[text("Mod_Hak", "top")]])) };
  for (const workspace of [moduleWith(files, { inputs: ["m"] }), moduleWith(lacking)]) {
    const { findings, skipped } = check(workspace);
    expect(findings.filter(({ rule }) => rule.startsWith("reference/"))).toEqual([]);
    expect(skipped).toContain("reference/missing-resource");
    expect(() => check(workspace, { rules: ["reference/missing-resource"] })).toThrow("cannot be checked without");
  }
  expect(found(withHak({ "chat.dlg": gff("DLG", []) }, placed(resref("Conversation", "chat"))), "reference")).toEqual(
    [],
  );
});

test.for([
  [0, []],
  [1, ["error quay.git appearance.2da:1"]],
  [2, []],
  [3, ["error quay.git appearance.2da:3"]],
])("row %i of a table with a blank between two rows", ([row, expected]) => {
  expect(found(moduleWith(placed(number("Appearance_Type", row))), "reference/missing-row")).toEqual(expected);
});

test("an item property's subtype and cost are rows of the tables that other tables name", () => {
  const stock = {
    "itempropdef.2da": table("Label SubTypeResRef", "Ability IPRP_ABILITIES"),
    "iprp_abilities.2da": table("Label", "Str", "Dex"),
    "iprp_costtable.2da": table("Name", "IPRP_BASE1", "IPRP_BONUSCOST"),
    "iprp_bonuscost.2da": table("Label", "Random", "1"),
  };
  const property = (subtype, cost) => [
    number("PropertyName", 0),
    number("Subtype", subtype),
    number("CostTable", 1),
    number("CostValue", cost),
  ];
  const files = { "quay.git": git({ List: [[list("PropertiesList", [property(1, 1), property(2, 5)])]] }) };
  expect(found(moduleWith(files, { stock }), "reference/missing-row")).toEqual([
    "warning quay.git iprp_abilities.2da:2",
    "warning quay.git iprp_bonuscost.2da:5",
  ]);
});

test("the byte that the first toolset left unset is no fault", () => {
  const stock = { "wingmodel.2da": table("LABEL", "None") };
  const wings = (row) => found(moduleWith(placed(number("Wings_New", row, "dword")), { stock }), "reference");
  expect([wings(0xcd), wings(0xcc)]).toEqual([[], ["warning quay.git wingmodel.2da:204"]]);
});

test("a name past the end of the game's or the module's own talk table is reported", () => {
  const named = (strref) => creature(2, "a", field("FirstName", "cexolocstring", { strref, strings: [] }));
  const files = {
    "module.ifo": info(["quay"], text("Mod_CustomTlk", "own")),
    "quay.git": git({ "Creature List": [0, 1, 0x1000001, 0x1000002, 0xffffffff].map(named) }),
    "tlk/dialog.tlk": talkTable(["a"]),
    "tlk/own.tlk": talkTable(["a", "b"]),
  };
  expect(found(moduleWith(files, { inputs: ["game", "m", "tlk"] }), "reference/bad-strref")).toEqual([
    "warning quay.git strref:1",
    "warning quay.git strref:16777218",
  ]);
});

test("a name that is too long is reported without the game", () => {
  const names = [16, 17].map((length) => placed(resref("ScriptDeath", "a".repeat(length))));
  expect(names.map((files) => found(moduleWith(files, { inputs: ["m"] }), "reference/long-name").length)).toEqual([
    0, 1,
  ]);
});

test("a palette's entry needs a blueprint of the palette's own type", () => {
  const files = {
    "itempalcus.itp": paletteOf("rope", "guard"),
    "rope.uti": gff("UTI", []),
    "guard.utc": gff("UTC", []),
  };
  expect(found(moduleWith(files), "reference")).toEqual(["warning itempalcus.itp guard.uti"]);
});

test("a dialogue's link past the end of its list is an error", () => {
  const chat = (index) =>
    gff("DLG", [list("StartingList", [[number("Index", index, "dword")]]), list("EntryList", [[]])]);
  const linking = (index) =>
    check(moduleWith({ ...placed(resref("Conversation", "chat")), "chat.dlg": chat(index) })).findings;
  expect(linking(0)).toEqual([]);
  expect(linking(1)).toMatchObject([{ rule: "dialogue/bad-link", severity: "error", path: "StartingList[0].Index" }]);
});

test("a quest and its entry must be in the journal, in any letter case", () => {
  const calls = ['"FERRY", 1', '"ferry", 2', '"mill", 1'].map((args) => `AddJournalQuestEntry(${args}, oPC);`);
  const files = {
    ...placed(resref("ScriptDeath", "dies")),
    "dies.nss": script(calls.join("\n")),
    "module.jrl": gff("JRL", [
      list("Categories", [[text("Tag", "Ferry"), list("EntryList", [[number("ID", 1, "dword")]])]]),
    ]),
  };
  const { findings } = check(moduleWith(files), { rules: ["reference/missing-journal-entry"] });
  expect([...new Set(findings.map(({ line, cause }) => `${line} ${cause}`))]).toEqual([
    "3 journal:ferry:2",
    "4 journal:mill",
  ]);
});

test.for([
  ["module/no-info", { "module.ifo": undefined }],
  ["module/missing-entry-area", { "module.ifo": info([]) }],
  ["module/missing-entry-area", { "module.ifo": gff("IFO", [resref("Mod_Entry_Area", "quay")]) }],
  ["module/missing-area", { "module.ifo": info(["quay", "lost"]) }],
  ["module/missing-git", { "quay.git": undefined }],
])("%s is the one error of a module with that fault", ([rule, files]) => {
  expect(check(moduleWith(files)).findings).toMatchObject([{ rule, severity: "error" }]);
  expect(check(moduleWith()).findings).toEqual([]);
});

test("an area in a hak is a warning", () => {
  const { findings } = check(withHak({ "cave.are": area("cave"), "cave.git": git({}) }));
  expect(findings).toMatchObject([{ rule: "module/area-in-hak", resource: "cave.are", severity: "warning" }]);
});

test.for([
  ["table/fewer-rows", table("LABEL Size Speed", "Dwarf 1 1"), table("LABEL Size Speed", "a 1 1", "b 1 1", "c 1 1")],
  ["table/inserted-column", table("LABEL Mine Size Speed"), table("LABEL Size Speed Mine")],
])("%s compares a hak's table with the game's", ([rule, faulty, sound]) => {
  const counts = [faulty, sound].map((content) => found(withHak({ "appearance.2da": content }), rule).length);
  expect(counts).toEqual([1, 0]);
});

const ways = (lists, files = {}, options = {}) =>
  check(moduleWith({ "quay.git": git(lists), ...files }, options), { rules: ["transition"] }).findings.map(
    ({ severity, rule }) => `${severity} ${rule.slice("transition/".length)}`,
  );
const tagged = (tag) => [text("Tag", tag)];

test("a transition needs one door or waypoint with its tag, in that very letter case", () => {
  const door = { "Door List": [exit("in", "OUT", 2)] };
  expect(ways({ ...door, WaypointList: [tagged("OUT")] })).toEqual([]);
  expect(ways({ ...door, WaypointList: [tagged("out")] })).toEqual(["error missing-tag"]);
  expect(ways({ ...door, WaypointList: [tagged("OUT"), tagged("OUT")] })).toEqual(["warning shared-tag"]);
  expect(ways({ ...door, "Placeable List": [tagged("OUT")] })).toEqual(["error wrong-kind"]);
  expect(ways({ "Door List": [exit("in", "OUT", 2), tagged("OUT")] })).toEqual(["note wrong-kind"]);
  expect(ways({ "Door List": [exit("in", "OUT", 0)] })).toEqual([]);
});

test("a transition is judged more mildly where a script may see to it, and not at all past an unreadable area", () => {
  expect(ways({ "Door List": [exit("in", "OUT", 1, resref("OnClick", "jump"))] })).toEqual(["warning missing-tag"]);
  const door = { "Door List": [exit("in", "OUT")] };
  expect(ways(door, { "make.nss": script('SetTag(o, "OUT");') })).toEqual(["note missing-tag"]);
  expect(ways(door, { "module.ifo": info(["quay", "cave"]), "cave.are": area("cave"), "cave.git": "junk" })).toEqual(
    [],
  );
});

test("a trigger as the destination works in Diamond alone", () => {
  const lists = { TriggerList: [exit("in", "OUT"), tagged("OUT")] };
  expect([ways(lists, {}, { game: "nwn" }), ways(lists)]).toEqual([[], ["error wrong-kind"]]);
});

test("friendly encounters are no fault in an area that players have no way into", () => {
  const fired = (lists) =>
    found(
      moduleWith({
        "module.ifo": info(["quay", "store"]),
        "store.are": area("store"),
        "store.git": git({ "Encounter List": [thing(2)], ...lists }),
      }),
      "factions/never-fires",
    ).length;
  expect([fired({}), fired({ WaypointList: [tagged("in")] })]).toEqual([0, 1]);
});

test("one missing name is one entry of the report, however often it is named", async () => {
  const guards = Array.from({ length: 40 }, () => creature(2, "guard", resref("ScriptDeath", "a".repeat(17))));
  const { out } = await modscry("check", {
    cwd: scratch(moduleFiles({ "quay.git": git({ "Creature List": guards }) })),
  });
  expect(out.match(/reference\/long-name/g)).toHaveLength(1);
  expect(out).toContain("Also in 39 more places");
});

test("a run that checked nothing, or not the rule that was named, exits with 2, and a skipped rule fails --strict", async () => {
  const root = scratch({ "notes.txt": "", ...under("temp0", moduleFiles()) });
  const codeOf = async (...args) => (await modscry("check", ...args, { cwd: root })).code;
  expect(await codeOf()).toBe(2);
  expect(await codeOf("temp0")).toBe(0);
  expect(await codeOf("temp0", "--rule", "module/missing-hak")).toBe(2);
  expect(await codeOf("temp0", "--rule", "dialogue")).toBe(2);
  expect(await codeOf("temp0", "--rule", "factions", "--ignore", "factions")).toBe(2);
  expect(await codeOf("temp0", "--strict")).toBe(1);
});

describeCorpus("faults modelled on public bug reports, laid on the game's index", () => {
  const findingsOn = (name) =>
    check(open([corpus("aurora/install-ee"), fixture(`references/${name}`)]))
      .findings.filter(({ rule }) => /^(reference|transition|module|dialogue)\//.test(rule))
      .map(({ rule, target, line }) => [rule, target, line].filter(Boolean).join(" "));

  test.for([
    ["transitions", ["transition/missing-tag tag:shed_inside", "transition/wrong-kind tag:from_weir"]],
    ["door-model", ["reference/missing-resource zz_sluice01.mdl 5"]],
    [
      "missing-script",
      ["miller_rests.nss", "miller_talk.dlg", "flour_sack.uti 4"].map((name) => `reference/missing-resource ${name}`),
    ],
  ])("%s", ([name, expected]) => {
    expect(findingsOn(name).sort()).toEqual(expected.sort());
  });
});

test("a spell needs its script, unless it only opens a menu of others", () => {
  const spells = table("Label ImpactScript SubRadSpell1", "Bolt sp_gone ****", "Menu sp_none 0");
  expect(found(moduleWith({ "spells.2da": spells }), "reference")).toEqual(["warning spells.2da sp_gone.nss"]);
});
