import { describe, expect, test } from "vitest";
import { are, cre, tlk } from "../../../scripts/examples/infinity/write.ts";
import { answerOf, modscry } from "../../support/cli.ts";
import { example, scratch } from "../../support/files.ts";

const GAME = ["--in", example("infinity")];

test.for([
  [[], "Name a placeholder"],
  [["rat", "--item", "oar"], "not both"],
  [["rat", "--seed", "1"], "--seed goes with --roll"],
  [["--item", "oar", "--roll", "1"], "cannot be used with"],
  [["rat", "--roll", "many"], "whole number"],
  [["rat", "--reading", "gemrbb"], "Choose default, gemrb, iesdp or flat."],
  [["rndtreas"], "Choose rndtre01, rndtre02 or rndtre03."],
  [["rdntre01"], "Did you mean rndtre01?"],
  [["smugler"], "Did you mean smuggler?"],
  [["pearl"], "modscry loot --item pearl"],
  [["rat", "--with-mod", "no such mod"], "no such file or folder"],
])("loot %j is refused with what to do", async ([args, message]) => {
  expect(await modscry("loot", ...args, ...GAME)).toMatchObject({
    code: 2,
    out: "",
    err: expect.stringContaining(message),
  });
});

test.for([
  ["", "The file is empty."],
  [cre().slice(0, 200), "cut short"],
  [tlk([""]), "This is not a creature (CRE)"],
])("a bad creature file gives one message with its name (%#)", async ([content, cause]) => {
  const { code, err } = await modscry("loot", "bad.cre", ...GAME, { cwd: scratch({ "bad.cre": content }) });
  expect([code, err.trimEnd().split("\n")]).toEqual([2, [expect.stringContaining(cause)]]);
  expect(err).toContain("bad.cre");
});

test("a sample without a seed names the one that repeats it", async () => {
  const first = await answerOf("loot", "captain", "--roll", "9", ...GAME);
  expect(await answerOf("loot", "captain", "--roll", "9", "--seed", String(first.seed), ...GAME)).toEqual(first);
});

test("a label from a file cannot command the terminal", async () => {
  const cwd = scratch({ "den.are": are({ containers: [{ name: "\x1b[2JChest", items: ["PEARL"] }] }) });
  for (const command of ["loot", "cat"])
    expect((await modscry(command, "den.are", ...GAME, { cwd })).out).toContain("\\u001b[2JChest");
});

describe("cat", () => {
  const fieldsOf = async (name) => (await answerOf("cat", name, ...GAME)).fields;

  test("shows a creature's items with their slots and flags", async () => {
    const { name, gold, items } = await fieldsOf("captain.cre");
    expect([name.text, gold, items[1]]).toEqual([
      "Smuggler captain",
      40,
      { item: "oilskin", quantity: 0, flags: ["undroppable"], slots: ["backpack 2"] },
    ]);
  });

  test("shows an area's containers and the hours of its spawn points", async () => {
    const { containers, spawnPoints } = await fieldsOf("quay.are");
    expect(containers[0]).toMatchObject({ name: "Fish barrel", type: "barrel", items: ["herring", "rndtre01"] });
    expect(spawnPoints[1]).toMatchObject({ entries: ["crab"], hours: "0-5, 18-23", dayChance: 50 });
  });

  test("shows items, stores and spells", async () => {
    expect(await fieldsOf("pearl.itm")).toMatchObject({ type: "gem", price: 100, stackSize: 20, droppable: true });
    expect((await fieldsOf("anchor.sto")).drinks[2]).toMatchObject({
      name: { text: "Untaxed brandy" },
      price: 12,
      rumourPercent: 60,
    });
    expect(await fieldsOf("sealegs.spl")).toMatchObject({ name: { text: "Sea Legs" }, level: 1 });
  });
});
