// Typos in naming files must never end in a clean bill of health.
import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { install } from "../../scripts/examples/infinity/write.ts";
import { erf, marked } from "../support/aurora.ts";
import { answerOf, modscry } from "../support/cli.ts";
import { example, fixture, scratch, scratchCopy } from "../support/files.ts";

const TABLE = "2DA V1.0\n*\n A\nX 1";
const tablesIn = async (...args) => (await answerOf("ls", "*.2da", ...args)).resources.map(({ name }) => name);

test.for([
  [["check", "--in", example("aurora/module"), "--game", "bg2ee"], "It is from Neverwinter Nights"],
  [["ls", "--in", example("infinity"), "--game", "nwn"], "It is from the Infinity Engine"],
  [["check", "--in", example("aurora/module"), "--rule", "loot"], "None of those rules"],
  [["check", "--in", example("merge"), "--game", "nwn"], "no files of Neverwinter Nights to check"],
  [["ls", "--in", example("infinity/data/base.bif")], "Name the game's folder"],
  [["cat", "mymod/nope.2da"], "no such file"],
])("%j is refused with its cause", async ([args, cause]) => {
  expect(await modscry(...args)).toMatchObject({ code: 2, err: expect.stringContaining(cause) });
});

test.for(["setup-MyMod.tp2", "mymod.tp2", "mymod/setup-mymod.tp2"])("a mod is found by %s", async (tp2) => {
  const mod = { [tp2]: "", "mymod/a/one.2da": TABLE, "mymod/b/two.2da": TABLE };
  for (const folder of [scratch(mod), scratch({ ...install({}), ...mod })]) {
    expect(await tablesIn({ cwd: join(folder, "mymod/a") })).toEqual(["one.2da", "two.2da"]);
    expect(await tablesIn("--in", join(folder, tp2))).toEqual(["one.2da", "two.2da"]);
  }
});

test("a file of a mod outside the game is read with the game that holds the current folder", async () => {
  const file = example("infinity-mod/wreckers/copy/wrecker.cre");
  const inGame = await answerOf("loot", file, { cwd: example("infinity") });
  const named = await answerOf("loot", file, "--in", example("infinity"), "--in", example("infinity-mod/wreckers"));
  expect(inGame.drops).toEqual(named.drops);
  expect(inGame.drops.length).toBeGreaterThan(0);
});

test("a stray tp2 does not make a mod of the folders round it", async () => {
  const folder = scratch({ "other.tp2": "", "a/one.2da": TABLE, "b/two.2da": TABLE });
  expect(await tablesIn({ cwd: join(folder, "a") })).toEqual(["one.2da"]);
});

test("the quote that Windows leaves after a last backslash is dropped", async () => {
  expect(await tablesIn("--in", `${fixture("key/entry-twice")}"`)).toEqual(["donarumr.2da"]);
});

test("an install's data folder opens the install", async () => {
  expect(await tablesIn("--in", example("aurora/game/data"))).toContain("phenotype.2da");
});

test("two installs, and archives that stay shut, draw a warning", async () => {
  const two = await modscry("ls", "--in", example("infinity"), "--in", fixture("key/entry-twice"));
  expect(two.err).toMatch(/one install at a time.*entry-twice wins/);
  const haks = await modscry("check", "--in", scratch({ "a.hak": erf({ "t.2da": marked("a") }) }));
  expect(haks.err).toContain("a.hak were not opened");
});

test("a baseline named in another letter case is replaced, not doubled", async () => {
  const cwd = scratch();
  for (const name of ["known.json", "KNOWN.JSON"])
    await modscry("check", "--in", example("aurora/module"), "--record", name, { cwd });
  expect(readdirSync(cwd)).toEqual(["known.json"]);
});

test("undo takes its path in any letter case", async () => {
  const cwd = scratch();
  await modscry("check", "--in", example("aurora/module"), "--record", "known.json", { cwd });
  expect(readdirSync(cwd)).toEqual(["known.json"]);
  await modscry("undo", "--in", "KNOWN.JSON", { cwd });
  expect(readdirSync(cwd)).toEqual([]);
});

test("a damaged BIF that stops checks is a finding", async () => {
  const game = scratchCopy(example("infinity"));
  truncateSync(join(game, "data/base.bif"), 900);
  expect((await answerOf("check", "--in", game)).findings).toMatchObject([
    { rule: "file/unreadable", severity: "warning", resource: "base.bif" },
  ]);
});

test("a no-break space is named as the cause of a short row", async () => {
  const folder = scratch({ "t.2da": "2DA V1.0\n*\n A B\nX 1\u00a02" });
  expect((await answerOf("check", "--in", folder)).findings).toMatchObject([
    { rule: "table/short-row", severity: "warning", line: 4, hint: expect.stringContaining("no-break space") },
  ]);
});

test("a file's ending is never taken for a property that every object has", async () => {
  const cwd = scratch({ "notes.constructor": "text", "t.2da": "2DA V2.0\n\n A\n0 a\n" });
  expect(await modscry("ls", { cwd })).toMatchObject({ code: 0, out: expect.stringContaining("t.2da") });
});
