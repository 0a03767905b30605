// A typo in a name or a folder must not pass for "no change" or "nothing found".
import { expect, test } from "vitest";
import { answerOf, modscry } from "../../support/cli.ts";
import { example, scratch } from "../../support/files.ts";

const game = ["--in", example("infinity")];
const withMod = ["--with-mod", example("infinity-mod")];

test.for([
  ["check", "--in"],
  ["loot", "--with-mod"],
])("%s refuses a mod folder without game files", async (command) => {
  const { code, err } = await modscry(...command, scratch({ "mod.zip": "PK", "readme.txt": "Hello" }), ...game);
  expect([code, err]).toEqual([2, expect.stringMatching(/There are no .*files .*unpacked/)]);
});

test("a placeholder that calls no row is not compared", async () => {
  const { code, err } = await modscry("loot", "rndtre2", ...game, ...withMod);
  expect([code, err]).toEqual([2, expect.stringMatching(/Did you mean .*rndtre02/)]);
});

test.for([[[]], [withMod]])("a two-digit row says which row it really calls (%#)", async ([options]) => {
  const doubts = async (name) => (await answerOf("loot", name, ...game, ...options)).doubts.join(" ");
  expect(await doubts("rndtre12")).toContain("rndtre12 calls row 2 of rndtreas, just as rndtre02 does.");
  expect(await doubts("rndtre02")).not.toContain("just as");
});

test.for(["anchor", "anchor.sto"])("%s is called a store", async (name) => {
  expect((await modscry("loot", name, ...game)).err).toMatch(/anchor is a store.*modscry cat anchor.sto/);
});

test("a difficulty with a comma is shown as misread", async () => {
  const mod = scratch({ "spawngrp.2da": "2DA V1.0\n*\n RDRATS\nDifficulty 1,000\n1 RAT\n" });
  for (const command of [
    ["spawns", "rdrats"],
    ["explain", "spawngrp"],
  ])
    expect((await modscry(...command, ...game, "--in", mod)).out).toMatch(
      /"1,000" in column RDRATS, which is read as 1\./,
    );
});
