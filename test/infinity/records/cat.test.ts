import { expect, test } from "vitest";
import { cre, dlg, itm } from "../../../scripts/examples/infinity/write.ts";
import { cat, diffFiles } from "../../../src/index.ts";
import { answerOf, modscry } from "../../support/cli.ts";
import { example } from "../../support/files.ts";
import { game, patched } from "./support.ts";

const GAME = ["--in", example("infinity")];
const fieldsOf = async (name) => (await answerOf("cat", name, ...GAME)).fields;

test("a creature's items come with their slots and flags", async () => {
  const { version, name, gold, dead, items } = await fieldsOf("captain.cre");
  expect([version, name.text, gold, dead]).toEqual(["V1.0", "Smuggler captain", 40, false]);
  expect(items[1]).toMatchObject({ item: "oilskin", quantity: 0, flags: ["undroppable"], slots: ["backpack 2"] });
});

test("an area's containers come with their items, and its spawn points with their hours", async () => {
  const { containers, spawnPoints } = await fieldsOf("quay.are");
  expect(containers[0]).toMatchObject({ name: "Fish barrel", type: "barrel", items: ["herring", "rndtre01"] });
  expect(spawnPoints[1]).toMatchObject({ entries: ["crab"], hours: "0-5, 18-23", dayChance: 50 });
});

test("items, stores and spells come with their text", async () => {
  expect(await fieldsOf("pearl.itm")).toMatchObject({ type: "gem", price: 100, stackSize: 20, droppable: true });
  const brandy = { name: { text: "Untaxed brandy" }, price: 12, rumourPercent: 60 };
  expect((await fieldsOf("anchor.sto")).drinks[2]).toMatchObject(brandy);
  expect(await fieldsOf("sealegs.spl")).toMatchObject({ name: { text: "Sea Legs" }, level: 1 });
});

test("--all gives each field by its path", async () => {
  const { out } = await modscry("cat", "cutlass.itm", "--all", ...GAME);
  expect(out).toMatch(/^abilities\[0\]\.effects\[0\]\.opcode +25 \(poison\)$/m);
});

test("two records of different types are not compared", () => {
  const [item, creature] = [
    { name: "a.itm", bytes: itm() },
    { name: "a.cre", bytes: cre() },
  ];
  expect(() => diffFiles(item, creature)).toThrow("records of different types");
});

test("numbers get their names from the game's own IDS files", () => {
  const gull = patched(cre(), { 626: [200] });
  expect(cat(game({ "a.cre": gull, "race.ids": "IDS V1.0\n0xc8 GULL\n" }), "a.cre").fields.race).toEqual({
    value: 200,
    name: "GULL",
  });
  expect(cat(game({ "a.cre": gull }), "a.cre").fields.race).toEqual({ value: 200 });
});

test.for([
  [{ opcode: 12, parameter1: 3, parameter2: 0x80000, resource: "JUNK" }, "3 fire damage"],
  [{ opcode: 44, parameter1: 19, parameter2: 1 }, "strength set to 19"],
  [
    { opcode: 54, parameter1: -2, duration: 6, percent: 10, save: 3 },
    "10%: THAC0 -2 for 6 seconds, save vs. spells or breath",
  ],
  [{ opcode: 177, parameter1: 4, parameter2: 3, resource: "BANE" }, "use effect file (general UNDEAD) bane"],
  [{ opcode: 309, parameter1: 1, resource: "control" }, "set local variable (value 1, mode 0) control"],
  [{ opcode: 999, parameter1: 5 }, "effect 999 (5, 0)"],
])("an effect is put into words (%#)", ([effect, words]) => {
  const { summary } = cat(game({ "a.itm": itm({ effects: [effect] }), "general.ids": "4 UNDEAD" }), "a.itm");
  expect(summary.at(-1)).toEqual({ label: "equipped", text: words, path: "effects[0]" });
});

test("a dialogue reads as states and replies", () => {
  const talk = dlg([{ text: 1, trigger: "True()\r\n", replies: [{ text: 2, next: ["B", 3] }, { action: "Wait(1)" }] }]);
  expect(cat(game({ "a.dlg": talk }), "a.dlg").summary.map(({ text }) => text)).toEqual([
    "if True(); #1",
    "→ reply #2; b state 3",
    "→ do Wait(1); end",
  ]);
});

test.for([
  ["infinity", "Smoked herring"],
  ["aurora/game", "Bad Strref"],
])("the talk table of the game in %s is found by its name", async ([folder, text]) => {
  const { entries } = await answerOf("cat", "DIALOG.tlk", "--in", example(folder));
  expect(entries.map((entry) => entry.text)).toContain(text);
});
