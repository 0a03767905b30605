// Loot where a WeiDU installer has a hand in it.
import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { cre, itm } from "../../../scripts/examples/infinity/write.ts";
import { answerOf, modscry } from "../../support/cli.ts";
import { corpus, describeCorpus, scratch, scratchCopy } from "../../support/files.ts";
import { bell, gameFiles } from "./support.ts";

const GAME = gameFiles({ "rndtreas.2da": bell("001", "002"), "rndmagic.2da": bell("RUBY"), "ruby.itm": itm() });
const withMod = (code, more = {}) => ({
  cwd: scratch({ ...GAME, "mod/mod.tp2": `BACKUP ~mod/backup~ AUTHOR ~~ BEGIN ~Mod~\n${code}`, ...more }),
});
const firstLines = ({ out }) => out.split("\n\n")[0].replaceAll("\n", " ");
const UNFOLLOWED = "COPY_EXISTING ~rndtreas.2da~ ~override~ REPLACE_EVALUATE ~001~ BEGIN SET x = RANDOM(1 9) END ~%x%~";

test.each([
  [["rndtre01", "--in", "mod"]],
  [["--item", "ruby", "--in", "mod"]],
  [["rndtre01", "--roll", "1", "--in", "mod"]],
])("loot %j says at its head that a patch was not followed", async (args) => {
  const answer = await modscry("loot", "--in", "game", ...args, withMod(UNFOLLOWED));
  expect(firstLines(answer)).toMatch(/The game may differ from this\..*mod\.tp2:2/);
});

test("an answer that does not rest on that patch says nothing of it", async () => {
  const { unknown } = await answerOf("loot", "rndmag01", "--in", "game", "--in", "mod", withMod(UNFOLLOWED));
  expect(unknown).toEqual([]);
});

test("a mod is never said to change no odds where its patch was not followed, or it would not install", async () => {
  const compare = (code) => modscry("loot", "--in", "game", "--with-mod", "mod", withMod(code));
  expect(firstLines(await compare(UNFOLLOWED))).toMatch(/^It is not known whether the mod changes any odds/);
  expect(await compare("REQUIRE_PREDICATE GAME_IS ~pst~ ~no~")).toMatchObject({ code: 2, out: "" });
});

test("a mod that changes only a price is not said to change odds", async () => {
  const mod = withMod("COPY_EXISTING ~ruby.itm~ ~override~ WRITE_LONG 0x34 7777");
  expect(firstLines(await modscry("loot", "--in", "game", "--with-mod", "mod", mod))).toMatch(
    /^The mod changes only the worth of/,
  );
});

test("a patch that may hand an item out is given no chance", async () => {
  const mod = withMod("COPY_EXISTING ~%any%.cre~ ~override~ ADD_CRE_ITEM ~ruby~ #0 #0 #0 ~NONE~ ~INV~");
  const { changes } = await answerOf("loot", "--item", "ruby", "--in", "game", "--with-mod", "mod", mod);
  expect(changes[0].odds).toMatchObject([
    { name: "ADD_CRE_ITEM", gift: "added", chance: { before: null, after: null } },
  ]);
});

test("a source of a mod that hands an item out is listed with its line", async () => {
  const source = {
    "mod/ann.d": 'BEGIN ann\nIF ~~ a SAY ~Here.~\nIF ~~ DO ~GiveItemCreate("ruby",Player1,1,0,0)~ EXIT END',
  };
  const { given } = await answerOf(
    "loot",
    "--item",
    "ruby",
    "--in",
    "game",
    "--in",
    "mod",
    withMod("COMPILE ~mod/ann.d~", source),
  );
  expect(given).toMatchObject([{ kind: "dialogue", resource: "ann.d", line: 3 }]);
});

test("an installer that puts an item on a creature is a source, and other items' answers only doubt it", async () => {
  const code = "COPY_EXISTING ~imp.cre~ ~override~\nADD_CRE_ITEM ~ruby~ #0 #0 #0 ~NONE~ ~INV~";
  const more = { "game/override/imp.cre": cre(), "game/override/opal.itm": itm() };
  const ask = (item) => answerOf("loot", "--item", item, "--in", "game", "--in", "mod", withMod(code, more));
  expect((await ask("ruby")).given).toMatchObject([{ kind: "installer", action: "ADD_CRE_ITEM", line: 3 }]);
  expect(await ask("opal")).toMatchObject({
    unknown: [],
    doubts: expect.arrayContaining([expect.stringContaining("imp.cre")]),
  });
});

describeCorpus("in a game that WeiDU has changed", () => {
  test("the list of sources names the components that changed a table", async () => {
    const game = scratchCopy(corpus("infinity/bg2ee"));
    cpSync(corpus("infinity/weidu-installed"), game, { recursive: true });
    const { mods } = await answerOf("loot", "rndtre02", "--in", game);
    expect(mods[0]).toMatchObject({
      resource: "rndtreas.2da",
      components: expect.arrayContaining([expect.stringMatching(/#0/)]),
    });
  });
});
