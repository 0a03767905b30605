import { describe, expect, test } from "vitest";
import { are, cre, itm, sav, spl } from "../../../scripts/examples/infinity/write.ts";
import { itemSources, loot } from "../../../src/index.ts";
import { open } from "../../../src/node/index.ts";
import { modscry } from "../../support/cli.ts";
import { corpus, describeCorpus, inMemory, scratch } from "../../support/files.ts";
import { bell, dropsIn, game, gameFiles } from "./support.ts";

const DEAD = 0x800;
const PILE = 4;
const GAME = {
  "ruby.itm": itm({ price: 200 }),
  "rndtreas.2da": bell("RUBY 001", "300"),
  "heal.spl": spl(),
  "corpse.cre": cre({ state: DEAD, items: ["RUBY"] }),
  "thief.cre": cre({ items: ["RNDTRE01"] }),
  "den.are": are({ actors: [{ cre: "corpse" }, { cre: "thief" }] }),
};

describe("the dead", () => {
  test("come after every living source, whatever its chance, and are marked", () => {
    const { finds } = itemSources(game(GAME), "ruby");
    expect(finds.map(({ subject, dead }) => [subject, dead])).toEqual([
      ["thief.cre", undefined],
      ["corpse.cre", true],
    ]);
  });

  test("are never named as the best chance", async () => {
    const { out } = await modscry("loot", "--item", "ruby", "--in", `${scratch(gameFiles(GAME))}/game`);
    expect(out.replaceAll("\n", " ")).toContain("is 1%, from thief.cre. It is also held by 1 dead creature.");
    expect(out).toMatch(/ dead +corpse\.cre/);
  });

  test("add nothing to an area's totals, and the first sentence says so", async () => {
    expect(dropsIn(loot(game(GAME), "den"))).toEqual({ ruby: ["1/100", "1/100"] });
    const ask = async (name) => (await modscry("loot", name, "--in", `${scratch(gameFiles(GAME))}/game`)).out;
    expect((await ask("den")).replaceAll("\n", " ")).toContain("That leaves out 1 dead actor.");
    expect((await ask("corpse")).replaceAll("\n", " ")).toContain("But it is dead already");
  });
});

describe("holders that share a label", () => {
  const containers = [
    { name: "WAND12", type: PILE, items: ["RUBY"] },
    { name: "\x1d\x01", type: PILE, items: ["RUBY", "RUBY"] },
  ];
  const files = { ...gameFiles(GAME, "bg1"), "baldur.sav": sav({ "den.are": are({ containers }) }) };
  const saved = () => inMemory(files, ["game", "baldur.sav"]);

  test("are piles in a save of the first game, whatever scraps their names hold", () => {
    expect(loot(saved(), "den").containers.map(({ label }) => label)).toEqual(["pile", "pile"]);
  });

  test("can each be asked about alone, or all together", () => {
    const [, { subject }] = loot(saved(), "den").containers;
    expect(subject).toBe("den.are/pile#2");
    expect(dropsIn(loot(saved(), subject)).ruby).toEqual(["1", "2"]);
    expect(dropsIn(loot(saved(), "den/pile")).ruby).toEqual(["1", "3"]);
  });
});

test.each([
  ["heal", /heal is a spell, not an item.*uses heal\.spl/],
  ["HEAL.SPL", /heal is a spell, not an item/],
  ["thief", /thief is a creature, not an item.*loot thief\.cre/],
])("asking where %s comes from says what it is", (name, message) => {
  expect(() => itemSources(game(GAME), name)).toThrow(message);
});

test("gold that wraps round says why it is not what the cell holds", () => {
  const { outcomes, doubts } = loot(game(GAME), "rndtre02");
  expect(outcomes).toMatchObject([{ amount: 44, problem: "300 gives 44, since numbers wrap round at 256." }]);
  expect(doubts).toContain(outcomes[0].problem);
});

describeCorpus("real saves", () => {
  const saved = (id) => open([corpus(`infinity/${id}`), corpus(`infinity/${id}/save/sample/baldur.sav`)]);

  test("give the living holder of chan12 before the two corpses", () => {
    const { finds } = itemSources(saved("bg2ee"), "chan12");
    expect(finds.map(({ name, dead }) => [name, dead])).toEqual([
      ["c6gener", undefined],
      ["Cupris2", true],
      ["Cupris1", true],
    ]);
  });

  test("give the first game's piles no names of junk", () => {
    const names = itemSources(saved("bg1"), "sw1h01").finds.flatMap(({ kind, name }) =>
      kind === "container" ? name : [],
    );
    expect(names.filter((name) => !/^(pile|Container ?\d*)$/.test(name))).toEqual([]);
    expect(names).toContain("pile");
  });
});
