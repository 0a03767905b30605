import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { describeTarget, namesOf } from "../../src/core/references/reference.ts";
import { open } from "../../src/node/index.ts";
import { corpus, describeCorpus, read } from "../support/files.ts";
import { linksIn, renamed, targetsIn } from "./nwscript-support.ts";

const table = (name, columns, ...rows) => ({
  [`${name}.2da`]: `2DA V2.0\n\n ${columns}\n${rows.map((row, at) => `${at} ${row}\n`).join("")}`,
});
const needed = (files) => linksIn(files).flatMap(({ to, loss }) => (loss === null ? [] : describeTarget(to)));

test.each([
  ["genericdoors", "Label StrRef ModelName", ["Wood 12 T_DOOR01", "**** **** *****"], "strref:12 t_door01.mdl"],
  ["appearance", "LABEL RACE MODELTYPE", ["Bear c_bear S", "Elf E P"], "c_bear.mdl pme*.mdl? pfe*.mdl?"],
  ["cls_pres_x", "ReqType ReqParam1", ["FEATOR 27", "BAB 6", "SKILL 8"], "feat.2da:27 skills.2da:8"],
  ["my_feats", "FeatLabel FeatIndex", ["Dodge 10"], "feat.2da:10"],
  ["baseitems", "label ItemClass", ["sword WSwLs"], "wswls_*.mdl? iwswls_*.mdl?"],
  ["iprp_costtable", "Name", ["IPRP_BASE1"], "iprp_base1.2da"],
  ["itempropdef", "Name CostTableResRef", ["649 1"], "strref:649 iprp_costtable.2da:1"],
  ["spells", "FeatID", [`${1006 * 65536 + 304}`], "feat.2da:304"],
  ["my_loot", "Name Item Chance", ["2handed gem:30 0.5", '77 "two words" 0x1f'], "2handed? gem? strref:77"],
  ["feat", "LABEL MyScript", ["Dodge on_dodge"], "on_dodge?"],
])("%s.2da with %s names what the engine looks for", (name, columns, rows, targets) =>
  expect(targetsIn(table(name, columns, ...rows)).join(" ")).toBe(targets),
);

test("a portrait uses five sizes and needs one, and reserved rows need nothing", () => {
  const portraits = table("portraits", "BaseResRef", "elf_");
  expect(targetsIn(portraits)).toEqual([
    "po_elf_m.tga",
    "po_elf_h.tga",
    "po_elf_l.tga",
    "po_elf_s.tga",
    "po_elf_t.tga",
  ]);
  expect(needed(portraits)).toEqual(["po_elf_m.tga"]);
  expect(needed(table("placeables", "ModelName", "USER01", "plc_keg"))).toEqual(["plc_keg.mdl"]);
});

test("a cell is rewritten only where it holds the name as it is", () => {
  const loot = (name) => table("my_loot", "Item", name, "gem:30");
  expect(renamed(loot("gem"), "gem", "ore").toString()).toBe(loot("ore")["my_loot.2da"]);
});

describeCorpus("the game's own tables", () => {
  test("98 in 100 of the files that they need are in the game's key", () => {
    const game = open(corpus("aurora/install-ee"));
    const wanted = readdirSync(corpus("aurora/game-2da"))
      .flatMap((name) => linksIn({ [name]: read(corpus(`aurora/game-2da/${name}`)) }))
      // This is a server's key, which has no sounds.
      .filter(
        ({ to, certain, loss }) => to.kind === "resource" && certain && loss !== null && !to.scope.includes("wav"),
      );
    const missing = wanted.filter(({ to }) => !namesOf(to).some((name) => game.has(name)));
    expect(wanted.length).toBeGreaterThan(5000);
    expect(missing.length / wanted.length).toBeLessThan(0.02);
  });
});
