import fc from "fast-check";
import { expect, test } from "vitest";
import { pointsAt } from "../../src/core/references/matching.ts";
import { editRecord, needs, uses } from "../../src/index.ts";
import { indexOf } from "../../src/operations/references/rules.ts";
import { asJson, creature, gff, git, list } from "../aurora/factions/support.ts";
import { modscry } from "../support/cli.ts";
import { example, inMemory } from "../support/files.ts";
import { exit, moduleWith, number, paletteOf, resref, script, table, text } from "./support.ts";

const guard = [
  resref("ScriptDeath", "dies"),
  number("Appearance_Type", 2),
  list("ItemList", [[resref("InventoryRes", "rope")]]),
];
const town = (files = {}) =>
  moduleWith({
    "guard.utc": gff("UTC", creature(5, "guard", ...guard)),
    "rope.uti": gff("UTI", [text("Tag", "ROPE")]),
    "quay.git": git({
      "Creature List": [creature(5, "guard", ...guard.slice(0, 2))],
      "Door List": [exit("hatch", "WP_INN", 2)],
      WaypointList: [[text("Tag", "WP_INN")]],
    }),
    "creaturepalcus.itp": paletteOf("guard"),
    "dies.nss": script('// "guard"\nCreateObject(OBJECT_TYPE_CREATURE, "GUARD", l);\nGetWaypointByTag("WP_INN");'),
    "wave.nss": script('CreateObject(OBJECT_TYPE_CREATURE, "gu" + s, l);\nSay("guard");\nCreateItemOnObject("flour");'),
    ...files,
  });
const placesOf = (references) =>
  references.map(({ resource, line, path, certain, role }) =>
    [resource, path ?? line, role, !certain && "?"].filter(Boolean).join(" "),
  );

test.for([
  [
    "guard.utc",
    [
      "creaturepalcus.itp MAIN[0].LIST[0].RESREF lists",
      "dies.nss 3",
      "quay.git Creature List[0].TemplateResRef copies",
      "wave.nss 2 ?",
      "wave.nss 3 ?",
    ],
  ],
  ["Dies", ["guard.utc ScriptDeath", "quay.git Creature List[0].ScriptDeath"]],
  ["src/dies.ncs", ["guard.utc ScriptDeath", "quay.git Creature List[0].ScriptDeath"]],
  ["dies.dlg", []],
  ["tag:WP_INN", ["dies.nss 4", "quay.git Door List[0].LinkedTo"]],
  ["tag:wp_inn", []],
  ["appearance.2da:2", ["guard.utc Appearance_Type", "quay.git Creature List[0].Appearance_Type"]],
  ["Appearance.2DA:elf", ["guard.utc Appearance_Type", "quay.git Creature List[0].Appearance_Type"]],
  ["faction:rats", ["guard.utc FactionID", "quay.git Creature List[0].FactionID"]],
])("what points at %s", ([target, expected]) => {
  expect(placesOf(uses(town(), target).references)).toEqual(expected);
});

test("a missing name can be asked about, and a script's place has the range of the name", () => {
  const workspace = town();
  const { references, notes } = uses(workspace, "flour.uti");
  const [{ range }] = references;
  expect(Buffer.from(workspace.require("wave.nss").read()).toString("latin1", range.start, range.end)).toBe("flour");
  expect(notes).toEqual(["flour.uti is not among the open files."]);
});

test("a file that is cut short is named, though what is left of it does not hold the name", () => {
  const whole = gff("UTC", guard);
  const workspace = town({ "cut.utc": whole.subarray(0, 70), "torn.utc.json": asJson(whole).slice(0, 60) });
  expect(uses(workspace, "dies").unreadable.map(({ resource }) => resource)).toEqual(["cut.utc", "torn.utc"]);
});

test("a planned edit is seen, and leaves the workspace that it was made from as it was", () => {
  const workspace = town();
  expect(uses(workspace, "dies").references).toHaveLength(2);
  const after = workspace.with(editRecord(workspace, "guard.utc", (record) => record.set("ScriptDeath", "wave")));
  expect([after, workspace].map((each) => uses(each, "dies").references.length)).toEqual([1, 2]);
});

test("skipping the files that cannot hold a name loses no reference", () => {
  const literals = ['"lo"', '"ot"', '"_"', '"1"', '"loot_"', '"_1"', '"loot_1"', '"LOOT_1"', '"x"', '"\\x6coot"'];
  const piece = fc.constantFrom(...literals, "A", "B", "C", "sLocal", "n", "IntToString(n)");
  const sum = fc
    .tuple(fc.array(piece, { minLength: 1, maxLength: 3 }), fc.constantFrom(" + ", " // old; \n + ", " /* ; */ + "))
    .map(([pieces, plus]) => pieces.join(plus));
  const call = fc.constantFrom("CreateItemOnObject(@);", "Own(@);", "if (@ == GetResRef(o)) return;");
  fc.assert(
    fc.property(fc.array(sum, { minLength: 5, maxLength: 5 }), call, ([a, b, c, local, argument], statement) => {
      const files = {
        "deep.nss": `const string A = ${a};`,
        "near.nss": `#include "deep"\nstring B = ${b}, C = ${c};`,
        "user.nss": `#include "near"\n${script(`string sLocal = ${local};\n${statement.replace("@", argument)}`)}`,
      };
      const target = { kind: "resource", scope: "uti", key: "loot_1" };
      const full = indexOf(inMemory(files));
      const expected = full.search(full.ownResources(), (link) => pointsAt(link, target)).references;
      expect(uses(inMemory(files), "loot_1.uti").references).toHaveLength(expected.length);
    }),
    { numRuns: Number(process.env.MODSCRY_FUZZ_RUNS ?? 600) },
  );
});

const needed = (...args) => needs(...args).needs.map(({ target, found, layer }) => `${target} ${found} ${layer}`);

test("what a blueprint needs, and where each is", () => {
  expect(needed(town({ "rope.uti": undefined }), "guard.utc")).toEqual([
    "faction:5 true m",
    "dies.nss true m",
    "appearance.2da:2 true data/base.bif",
    "rope.uti false null",
  ]);
});

test("an area needs what its contents do, and in depth what those need", () => {
  const [shallow, deep] = [false, true].map((deep) => needed(town(), "quay.are", { deep }));
  expect(shallow).toEqual([
    "faction:5 true m",
    "dies.nss true m",
    "appearance.2da:2 true data/base.bif",
    "tag:WP_INN true m",
  ]);
  expect(deep.filter((each) => !shallow.includes(each))).toEqual(["guard.utc true m", "rope.uti true m"]);
});

test("a row needs what its own cells name, and a tag what its objects do", () => {
  const workspace = town({
    "placeables.2da": table("Label ModelName", "Crate crate", "Bell bell"),
    "bell.mdl": "newmodel bell",
  });
  expect(needed(workspace, "placeables.2da:Bell")).toEqual(["bell.mdl true m"]);
  expect(needed(workspace, "tag:hatch")).toEqual(["tag:WP_INN true m"]);
});

test.for([
  [["uses", "tag:"], "names nothing"],
  [["uses", "guard.xyz"], "no resources of the type"],
  [["uses", "faction:Rtas"], "Did you mean Rats?"],
  [["needs", "gaurd.utc"], "Did you mean guard.utc?"],
  [["needs", "tag:nobody"], "There is no tag:nobody"],
])("%j is refused", async ([args, message]) => {
  const { code, err } = await modscry(...args, "--in", example("aurora/module"));
  expect([code, err]).toEqual([2, expect.stringContaining(message)]);
});
