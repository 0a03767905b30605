import { expect, test } from "vitest";
import { cre, dlg, itm, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { find, set } from "../../../src/index.ts";
import { filePatch } from "../../../src/infinity/weidu/write/file-patch.ts";
import { planPatches } from "../../../src/infinity/weidu/write/plan-patches.ts";
import { modscry } from "../../support/cli.ts";
import { scratch, under } from "../../support/files.ts";
import { modded, tp2 } from "./support.ts";

const files = { "a.itm": itm({ price: 1 }), "t.2da": twoDa("A B", ["X 1 2"]), "orc.cre": cre() };
const INSTALLER = tp2(`COPY ~zz/a.itm~ ~override~ SAY NAME2 ~A~ WRITE_LONG 0x34 500 WRITE_LONG 0x4c 3
COPY ~zz/t.2da~ ~override~ SET_2DA_ENTRY 0 2 3 9 COPY_EXISTING ~a.itm~ ~override/clone.itm~ WRITE_LONG 0x34 7
COPY ~zz/orc.cre~ ~override~ ADD_CRE_ITEM ~a~ #0 #0 #0 ~NONE~ ~INV~`);
const extra = { "game/override/old.itm": itm(), "game/override/rates.2da": twoDa("A", ["X 1"]) };
const workspace = () =>
  modded(INSTALLER, { files, extra, resources: { "stock.itm": itm(), "rates.2da": twoDa("A", ["X 0"]) } });

function patchFor(what, value) {
  const opened = workspace();
  return planPatches(opened, set(opened, what, [value], { asPatch: true })).map(
    ({ resource, lines }) => `${resource} ${lines.join("; ")}`,
  );
}

test("a patch holds only what was set, whatever the mod's installer does to the file", () => {
  expect(patchFor("a.itm", "price=900")).toEqual(["a.itm WRITE_LONG 0x34 900 // price"]);
  expect(patchFor("t.2da:X", "A=5")).toEqual([
    "t.2da LPF modscry_set_cell STR_VAR row = ~X~ column = ~A~ value = ~5~ END",
  ]);
  const opened = workspace();
  expect(() => planPatches(opened, set(opened, "a.itm", ["lore=1"]))).toThrow("which its installer changes");
});

test("a patch may be for any copy that the game will load", () => {
  expect(patchFor("*.itm", "price=9").map((line) => line.split(" ")[0])).toEqual([
    "a.itm",
    "clone.itm",
    "old.itm",
    "stock.itm",
  ]);
  expect(patchFor("rates:X", "A=0")).toHaveLength(1);
});

test("an edit of a mod's file says where the installer writes over it, or may", () => {
  const warnings = (what, value) => set(workspace(), what, [value]).warnings.join();
  expect(warnings("a.itm", "price=900")).toContain("writes over price in a.itm (zz.tp2:4)");
  expect(warnings("t.2da:X", "B=5")).toContain("writes over those cells in t.2da");
  expect(warnings("orc.cre", "gold=5")).toContain("not followed");
  expect([warnings("a.itm", "lore=4"), warnings("t.2da:X", "A=5")]).toEqual(["", ""]);
});

test("beside a mod, an edit of another's file says whose it is", () => {
  expect(() => set(workspace(), "old.itm", ["price=9"])).toThrow("old.itm is in override");
  expect(() => set(workspace(), "rates.2da:X", ["A=9"])).toThrow("rates.2da is in override");
  expect(() => set(workspace(), "clone.itm", ["price=9"])).toThrow("The installer makes clone.itm from zz/a.itm");
});

test("find sees what the installer writes", () => {
  expect(find(workspace(), "*.itm", { where: ["price=500"] }).matches.map(({ resource }) => resource)).toEqual([
    "a.itm",
  ]);
});

test("an answer about a file whose patch was not followed says so", async () => {
  const cwd = scratch(under("zz", { ...files, "zz.tp2": INSTALLER }));
  expect((await modscry("cat", "orc", "--in", "zz", { cwd })).err).toContain("not followed (ADD_CRE_ITEM, zz.tp2:6)");
  expect((await modscry("cat", "a.itm", "--in", "zz", { cwd })).err).not.toContain("not followed");
});

test("a field by which a dialogue's states are told apart can be patched", () => {
  const talk = (text) => dlg([{ text, replies: [{ text: 1 }] }]);
  expect(filePatch("talk.dlg", talk(5), talk(6)).lines.at(-1)).toBe("WRITE_LONG ms_at 6 // states[0].text");
});
