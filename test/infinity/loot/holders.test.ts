import { describe, expect, test } from "vitest";
import { are, cre, itm, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { loot } from "../../../src/index.ts";
import { dropsIn, game, lossesIn } from "./support.ts";

const STOCK = {
  "rndtres.2da": twoDa("1 2 3 4", ["LUCK GEM DART*5 010 CLAW", "AMMO DART"]),
  "gem.itm": itm({ price: 100 }),
  "dart.itm": itm({ price: 2, stack: 20 }),
  "wand.itm": itm({ price: 500 }),
  "claw.itm": itm({ flags: 0 }),
};
const lootOf = (creature, id?) => loot(game({ ...STOCK, "thug.cre": cre(creature) }, id), "THUG");

describe("a creature", () => {
  test("rolls each placeholder on its own, and drops its gold as well", () => {
    const answer = lootOf({ gold: 3, items: ["LUCK", "LUCK"] });
    expect(dropsIn(answer)).toEqual({ gem: ["7/16", "1/2"], dart: ["7/16", "5/2"] });
    expect(answer).toMatchObject({ meanGold: "8", fixedGold: 3, meanWorth: "63", anyItem: "3/4" });
    expect(answer.lost).toMatchObject([{ item: "claw", reason: "undroppable", atLeastOne: "7/16" }]);
  });

  test("counts a stack by the piece, and a wand once whatever its charges", () => {
    const answer = lootOf({ items: [{ item: "DART", count: 12 }, { item: "WAND", count: 30 }, "DART"] });
    expect(dropsIn(answer)).toEqual({ dart: ["1", "13"], wand: ["1", "1"] });
    expect(answer.meanWorth).toBe("526");
    expect(answer.drops[0].otherPaths).toBe(false);
  });

  test("passes a placeholder's quantity to what it rolls", () => {
    expect(dropsIn(lootOf({ items: [{ item: "AMMO", count: 9 }] }))).toEqual({ dart: ["1", "9"] });
  });

  test("keeps what is in no slot, flagged, undroppable or missing", () => {
    const items = ["LUCK", { item: "AMMO", flags: 8 }, "CLAW", "GHOST", "GEM"];
    const answer = lootOf({ items, slots: { 0: 1, 1: 2, 2: 3, 3: 4, 4: 4 } });
    expect(lossesIn(answer)).toEqual({ luck: "no-slot", ammo: "undroppable", claw: "undroppable", ghost: "missing" });
    expect(dropsIn(answer)).toEqual({ gem: ["1", "1"] });
    expect(answer.meanGold).toBe("0");
  });

  test("in classic Icewind Dale drops an item flagged magical", () => {
    expect(dropsIn(lootOf({ items: [{ item: "GEM", flags: 8 }] }, "iwd"))).toEqual({ gem: ["1", "1"] });
  });

  test("is taken to drop an item whose file is damaged, and the answer says so", () => {
    const workspace = game({ "gem.itm": "ITM V1  ", "thug.cre": cre({ items: ["GEM"] }) });
    const answer = loot(workspace, "thug.cre");
    expect(answer.drops).toMatchObject([{ item: "gem", price: null }]);
    expect(answer.doubts.join()).toContain("1 item cannot be read");
    expect(workspace.notices.map(({ resource }) => resource)).toContain("gem.itm");
  });
});

describe("an area", () => {
  const workspace = game({
    ...STOCK,
    "thug.cre": cre({ gold: 4, items: ["LUCK"] }),
    "den.are": are({
      containers: [
        { name: "Chest", items: ["LUCK", { item: "MISC07", count: 250 }] },
        { items: ["WAND"], count: 9 },
      ],
      actors: [
        { name: "Guard", cre: "THUG" },
        { name: "Saved", cre: "THUG", embedded: cre({ gold: 1, items: ["DART"] }) },
        { name: "Torn", embedded: cre().slice(0, 100) },
        { name: "None", cre: "NOBODY" },
      ],
    }),
  });
  const answer = loot(workspace, "den");

  test("answers for each container and actor, from its own copy of a creature where it has one", () => {
    expect(answer.containers).toMatchObject([
      { label: "Chest", meanGold: "505/2" },
      { label: "chest", meanWorth: "500" },
    ]);
    expect(answer.actors.map(({ label, meanGold }) => [label, meanGold])).toEqual([
      ["Guard", "13/2"],
      ["Saved", "1"],
      ["Torn", "0"],
      ["nobody", "0"],
    ]);
  });

  test("adds them up, with coins as gold and an undroppable item only from a container", () => {
    expect(answer.meanGold).toBe("260");
    expect(dropsIn(answer)).toEqual({
      dart: ["1", "7/2"],
      wand: ["1", "1"],
      gem: ["7/16", "1/2"],
      claw: ["1/4", "1/4"],
    });
  });

  test("names the holders that it cannot read in full", () => {
    expect([...answer.containers, ...answer.actors].flatMap(({ problem }) => problem ?? [])).toEqual([
      expect.stringContaining("past the end"),
      expect.stringContaining("cut short"),
      "There is no nobody.cre.",
    ]);
    expect(answer.doubts).toContain("The totals leave out 2 actors whose creature cannot be read.");
  });

  test("gives one holder by its label", () => {
    expect(loot(workspace, "DEN/guard")).toMatchObject({ subject: "den.are/guard", meanGold: "13/2", containers: [] });
    expect(() => loot(workspace, "den/gaurd")).toThrow("Did you mean Guard?");
  });

  test("with thousands of placeholders is refused", () => {
    const hoard = game({ ...STOCK, "hoard.are": are({ containers: [{ items: Array(2001).fill("LUCK") }] }) });
    expect(() => loot(hoard, "hoard")).toThrow("past the limit of 2,000");
  });
});

test("a name that is both a creature and an area needs its extension", () => {
  const workspace = game({ "den.cre": cre({ gold: 2 }), "den.are": are() });
  expect(() => loot(workspace, "den")).toThrow("Choose den.cre or den.are.");
  expect(loot(workspace, "den.cre").meanGold).toBe("2");
});
