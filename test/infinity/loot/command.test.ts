import { expect, test } from "vitest";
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
  [["rdrats"], "modscry spawns rdrats"],
  [["Smuggler captain"], "captain (Smuggler captain)"],
  [["--item", "grey pearl"], "pearl (Grey pearl)"],
  [["pearl"], "modscry loot --item pearl"],
  [["rat", "--with-mod", example("infinity")], "Name the game without the mod"],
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

test("a container may follow its area after a backslash", async () => {
  expect((await answerOf("loot", "cellar\\Strongbox", ...GAME)).subject).toBe("cellar.are/strongbox");
});

test("an area's first sentences say that actors were left out", async () => {
  const cwd = scratch({ "den.are": are({ actors: [{ cre: "GONE" }], containers: [{ items: ["PEARL"] }] }) });
  const [lead] = (await modscry("loot", "den.are", ...GAME, { cwd })).out.split("\n\n");
  expect(lead.replaceAll("\n", " ")).toContain("That leaves out 1 actor that cannot be read.");
});

test("what a mod changes comes before what it adds, and a worth with unread items is a least value", async () => {
  const cwd = scratch({
    "mod/ape.cre": cre({ gold: 5, items: ["TORN"] }),
    "mod/torn.itm": "ITM V1  ",
    "mod/rat.cre": cre({ gold: 900 }),
  });
  const { out } = await modscry("loot", "--with-mod", "mod", ...GAME, { cwd });
  expect(out).toMatch(/^The mod changes the odds for rat.cre. It adds ape.cre.\n\nrat.cre changes/);
  expect(out).toContain("ape.cre is new: mean gold 5, mean worth at least 5.");
});

test.for([["rat", "--in", "mod"], ["mod/rat.cre"]])(
  "a mod that is also named as %j is still compared with the game alone",
  async (args) => {
    const cwd = scratch({ "mod/rat.cre": cre({ gold: 900 }) });
    const { changes } = await answerOf("loot", ...args, "--with-mod", "mod", ...GAME, { cwd });
    expect(changes).toMatchObject([{ subject: "rat.cre", status: "changed", meanGold: { after: "900" } }]);
  },
);

test("a label from a file cannot command the terminal", async () => {
  const cwd = scratch({ "den.are": are({ containers: [{ name: "\x1b[2JChest", items: ["PEARL"] }] }) });
  for (const command of ["loot", "cat"])
    expect((await modscry(command, "den.are", ...GAME, { cwd })).out).toContain("\\u001b[2JChest");
});
