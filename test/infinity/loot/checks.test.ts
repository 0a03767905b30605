import { expect, test } from "vitest";
import { are, cre, itm, numbered, spl, sto, tlk, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { LOOT_CHECKS } from "../../../src/infinity/loot/checks/index.ts";
import { findingsOf } from "../../support/faults.ts";
import { inMemory, under } from "../../support/files.ts";
import { bell, d20, gameFiles } from "./support.ts";

const SOUND = {
  "rndtreas.2da": bell("001", "RNDMAG01 002"),
  "rndmagic.2da": bell("GEM"),
  "rndtre01.itm": itm(),
  "rndtre02.itm": itm(),
  "gem.itm": itm({ price: 10 }),
  "dart.itm": itm({ stack: 20 }),
  "claw.itm": itm({ flags: 0 }),
  "cure.spl": spl(),
  "rat.cre": cre({ items: ["RNDTRE01", "RNDTRE02"] }),
};

function findings(files, { folder = "game/override", id = "bg2ee" } = {}) {
  const talk = { "game/lang/en_US/dialog.tlk": tlk(["", "Rat"]) };
  const inputs = folder === "mod" ? ["game", "mod"] : ["game"];
  return findingsOf(inMemory({ ...gameFiles(SOUND, id), ...talk, ...under(folder, files) }, inputs), LOOT_CHECKS);
}

const cell = (text) => ({ "rndtreas.2da": bell("001", `${text} RNDMAG01`) });
const named = (...rows) => ({
  "rndtres.2da": twoDa("1 2 3", rows),
  "luck.itm": itm(),
  "imp.cre": cre({ items: ["LUCK"] }),
});
const magic = (columns, cells) => ({ "rndmagic.2da": twoDa(columns, [`LOW ${Array(cells).fill("GEM").join(" ")}`]) });
const creature = (fields) => ({ "imp.cre": cre(fields) });
const area = (fields) => ({ "den.are": are(fields) });
const chest = (...items) => area({ containers: [{ items }] });
const store = (fields) => ({ "shop.sto": sto(fields) });
const rows = (count) => ({ "rndmagic.2da": bell(...Array(count).fill("GEM")) });
const starred = { "rndmagic.2da": bell("* GEM") };

/** A rule, files that break it, and files that only just do not. */
const CASES = [
  ["loot/bad-row", cell("RNDMAG02"), cell("RNDMAG01")],
  ["loot/bad-row", cell("RNDMAG1"), cell("rndmag01")],
  ["loot/bad-row", creature({ items: ["RNDTRE03"] }), creature({ items: ["RNDTRE02"] })],
  ["loot/bad-row", chest("RNDTRE00"), chest("RNDTRE01")],
  ["loot/two-digit-row", cell("RNDMAG11"), cell("RNDMAGX1")],
  ["loot/never-rolled", cell("RNDTRE01"), { ...cell("RNDSCR01"), "rndscrol.2da": d20("GEM") }],
  ["loot/missing-item", cell("GEN"), cell("%GEM%")],
  ["loot/missing-item", creature({ items: ["GEN"] }), creature({ items: ["GEM", "None"] })],
  ["loot/missing-item", chest("GEN"), chest("GEM")],
  [
    "loot/missing-item",
    area({ actors: [{ embedded: cre({ items: ["GEN"] }) }] }),
    area({ actors: [{ cre: "GONE", embedded: cre() }] }),
  ],
  ["loot/long-name", cell("GEMSTONES"), { ...cell("GEMSTONE*2"), "gemstone.itm": itm() }],
  ...["-5", "1.5", "1,000", "50gp", "1d6", "3-8", '"GEM"', "GEM.ITM", "DART,20"].map((text) => [
    "loot/bad-cell",
    cell(text),
    cell("DART*20"),
  ]),
  ["loot/bad-cell", cell("1D6"), { ...cell("1D6"), "1d6.itm": itm() }],
  ["loot/bad-count", cell("DART*x"), cell("DART*%count%")],
  ["loot/bad-count", cell("DART*0"), cell("DART*01")],
  ["loot/bad-count", cell("RNDMAG01*2"), cell("****")],
  ["loot/too-many-columns", magic(numbered(1, 20), 20), magic(numbered(2, 20), 19)],
  ["loot/column-labels", magic(numbered(1, 19), 19), magic(numbered(2, 20), 19)],
  ["loot/short-row", magic(numbered(2, 20), 18), named("LUCK GEM")],
  ["loot/row-past-nine", rows(10), rows(9)],
  ["loot/number-wraps", cell("256"), cell("255")],
  ["loot/number-wraps", cell("GEM*256"), cell("GEM*255")],
  ["loot/over-stack-size", cell("DART*21"), cell("DART*20")],
  ["loot/undroppable-result", cell("CLAW"), creature({ items: ["CLAW"] })],
  ["loot/cells-after-star", named("LUCK GEM * GEM"), named("LUCK GEM * *")],
  ["loot/label-hides", named("LUCK GEM", "RNDTRE02 GEM"), named("LUCK GEM", "RNDTRE03 GEM")],
  ["loot/label-hides", named("LUCK DART", "GEM DART"), named("LUCK DART")],
  [
    "loot/no-dummy-item",
    creature({ items: ["RNDMAG01"] }),
    { ...creature({ items: ["RNDMAG01"] }), "rndmag01.itm": itm() },
  ],
  ["loot/star-in-container", { ...starred, ...chest("RNDTRE02") }, { ...starred, ...chest("RNDTRE01") }],
  [
    "creature/bad-slot",
    creature({ items: ["GEM"], slots: { 0: 0, 37: 1 } }),
    creature({ items: ["GEM"], slots: { 37: 0 } }),
  ],
  ["creature/item-in-no-slot", creature({ items: ["GEM"], slots: {} }), creature({ items: [""], slots: {} })],
  [
    "creature/item-in-two-slots",
    creature({ items: ["GEM"], slots: { 1: 0, 2: 0 } }),
    creature({ items: ["GEM", "GEM"] }),
  ],
  [
    "creature/undroppable-treasure",
    creature({ items: [{ item: "RNDTRE01", flags: 8 }] }),
    creature({ items: [{ item: "GEM", flags: 8 }] }),
  ],
  ["creature/name-past-talk-table", creature({ name: 2 }), creature({ name: 1 })],
  ["area/missing-actor", area({ actors: [{ cre: "RATT" }] }), area({ actors: [{ cre: "RAT" }] })],
  ["area/damaged-actor", area({ actors: [{ embedded: cre().slice(0, -8) }] }), area({ actors: [{ embedded: cre() }] })],
  [
    "area/container-range",
    area({ containers: [{ items: ["GEM"], count: 2 }] }),
    area({ containers: [{ items: [], first: 9 }] }),
  ],
  [
    "area/shared-items",
    area({ containers: [{ items: ["GEM"] }, { items: ["GEM"], first: 0 }] }),
    area({ containers: [{ items: ["GEM"] }, { items: [], first: 0 }] }),
  ],
  ["store/missing-item", store({ stock: ["GEN"] }), store({ stock: ["GEM"] })],
  [
    "store/missing-spell",
    store({ cures: [{ spell: "CORE", price: 1 }] }),
    store({ cures: [{ spell: "CURE", price: 1 }] }),
  ],
];

const faults = (files, options?) =>
  findings(files, options).filter(({ severity, cause }) => severity !== "note" && !cause.endsWith(".wed"));

test.for(CASES)("%s fires on its fault alone, and not on a near miss (%#)", ([rule, faulty, sound]) => {
  expect(faults(faulty).map((finding) => finding.rule)).toEqual([rule]);
  expect(faults(sound)).toEqual([]);
});

test("every rule has a case", () => {
  const ids = LOOT_CHECKS.flatMap((check) => check.rules.map(({ id }) => id));
  const rules = new Set(ids.filter((id) => !/^(reference|table|script)\//.test(id)));
  expect(new Set([...CASES.map(([rule]) => rule), "loot/unused-row"])).toEqual(rules);
});

test("a row is unused only if nothing leads to it and all that may can be read", () => {
  const unused = (files) => findings(files).filter(({ rule }) => rule === "loot/unused-row");
  expect(unused(rows(2))).toMatchObject([{ resource: "rndmagic.2da", line: 5 }]);
  expect(unused({ ...rows(2), ...area({ actors: [{ embedded: cre({ items: ["RNDMAG02"] }) }] }) })).toEqual([]);
  expect(unused({ ...rows(2), "torn.cre": "CRE V1.0 RNDMAG02" })).toEqual([]);
});

test("the words of a comment are not faulted as cells", () => {
  expect(faults({ "rndmagic.2da": `${bell("GEM")}\n// my new rows` })).toEqual([]);
});

test("a missing name in a mod has one excuse", () => {
  expect(faults(creature({ items: ["ANCHOR"] }), { folder: "mod" })).toMatchObject([
    { hint: "Add it, or correct or clear the name. It is fine if the mod's installer supplies it." },
  ]);
});

test("RNDWEP is never rolled in the first game", () => {
  const files = { ...cell("RNDWEP01"), "rndwep.2da": d20("GEM") };
  expect(faults(files, { id: "bg1" })).toMatchObject([{ rule: "loot/never-rolled" }]);
  expect(faults(files, { id: "bg2" })).toEqual([]);
});

test("a typo gets its line and the name that was meant", () => {
  expect(faults(cell("RDNMAG01"))).toMatchObject([{ severity: "error", line: 5, hint: "Did you mean rndmag01?" }]);
  expect(faults(cell("RNDMAG1"))).toMatchObject([{ hint: "Did you mean RNDMAG01?" }]);
});

test("in a mod, what its installer may yet supply is only a warning", () => {
  const files = {
    ...creature({ name: 99, items: ["GEN", "RNDTRE08"] }),
    "rndscrol.2da": "4th A B\n5th A B\n6th A B\n7th A B",
  };
  expect(faults(files, { folder: "mod" }).map(({ rule, severity }) => [rule, severity])).toEqual([
    ["loot/bad-row", "warning"],
    ["loot/missing-item", "warning"],
  ]);
});

test("Icewind Dale II's own placeholders are not called missing", () => {
  expect(faults(creature({ items: ["RT01_M"] }), { id: "iwd2" })).toEqual([]);
});
