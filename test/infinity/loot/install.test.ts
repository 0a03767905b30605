// Loot in both directions through a whole install: KEY, BIFs and talk table.
import { describe, expect, test } from "vitest";
import { are, cre, install, itm, sav, sto, tlk, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { itemSources, loot, lootChanges } from "../../../src/index.ts";
import { inMemory, under } from "../../support/files.ts";
import { bell } from "./support.ts";

const RESOURCES = {
  "oh6000.are": are(),
  "rndtreas.2da": bell("RUBY 001", "010 RUBY RUBY RUBY 010"),
  "spawngrp.2da": twoDa("RDGang", ["Difficulty 10", "1 THIEF"]),
  "ruby.itm": itm({ name: 1, price: 200 }),
  "stone.itm": itm(),
  "thief.cre": cre({ name: 2, items: ["RNDTRE01"] }),
  "chief.cre": cre({ gold: 5, items: ["RNDTRE02", "RNDTRE02"] }),
  "miser.cre": cre({ items: [{ item: "RUBY", flags: 8 }] }),
  "torn.cre": cre().slice(0, 40),
  "den.are": are({ actors: [{ cre: "CHIEF" }, { cre: "CHIEF" }], containers: [{ name: "Safe", items: ["RUBY"] }] }),
  "road.are": are({ points: [{ entries: ["RDGang"] }] }),
  "shop.sto": sto({ name: 3, markup: 150, stock: ["RUBY", "STONE", "RUBY"] }),
};
const TALK = { "lang/en_US/dialog.tlk": tlk(["<NO TEXT>", "Rubis étoilé", "Thief", "Jeweller"]) };
const filesOf = (kind?) => under("game", { ...install(RESOURCES, kind), ...TALK });
const opened = (more = {}, ...inputs) => inMemory({ ...filesOf(), ...more }, ["game", ...inputs]);

test.for(["plain", "cbf", "bifc"])("names and prices come through %s BIFs", (kind) => {
  expect(loot(inMemory(filesOf(kind), ["game"]), "thief")).toMatchObject({
    name: "Thief",
    meanGold: "99/100",
    meanWorth: "299/100",
    drops: [{ item: "ruby", name: "Rubis étoilé", price: 200, atLeastOne: "1/100" }],
  });
});

describe("the sources of an item", () => {
  const workspace = opened();
  const answer = itemSources(workspace, "Ruby.itm");

  test("come best chance first, with their areas and the kills needed", () => {
    // 0.8281^3 > 0.5 > 0.8281^4, 0.8281^12 > 0.1 > 0.8281^13; 0.99^68 > 0.5 > 0.99^69, 0.99^229 > 0.1 > 0.99^230.
    expect(answer.finds).toMatchObject([
      { kind: "container", subject: "den.are/Safe", atLeastOne: "1", killsFor90: 1 },
      {
        subject: "chief.cre",
        atLeastOne: "1719/10000",
        killsForEvenOdds: 4,
        killsFor90: 13,
        areas: [{ area: "den", placed: 2, spawns: false }],
      },
      {
        name: "Thief",
        atLeastOne: "1/100",
        killsForEvenOdds: 69,
        killsFor90: 230,
        areas: [{ area: "road", placed: 0, spawns: true }],
      },
    ]);
  });

  test("agree with the loot of each", () => {
    for (const { subject, atLeastOne, meanCount } of answer.finds)
      expect(loot(workspace, subject).drops).toMatchObject([{ item: "ruby", atLeastOne, meanCount }]);
  });

  test("include table rows and stores, and set apart those that never give it", () => {
    expect(answer.rows).toMatchObject([
      { name: "rndtre02", chance: "9/100", line: 5 },
      { name: "rndtre01", chance: "1/100" },
    ]);
    expect(answer.stores).toEqual([{ store: "shop", name: "Jeweller", type: "store", amount: 2, price: 300 }]);
    expect(answer.withheld).toEqual([{ subject: "miser.cre", reason: "undroppable" }]);
  });

  test("are still found past a damaged creature, which is reported", () => {
    expect(workspace.notices.map(({ resource }) => resource)).toContain("torn.cre");
    expect(answer.doubts).toContain("1 file that may give it cannot be read, so there may be more.");
  });

  test("count like actors of a save as one", () => {
    const actor = { name: "Fence", embedded: cre({ items: ["RUBY"] }) };
    const saved = opened({ "baldur.sav": sav({ "den.are": are({ actors: [actor, actor] }) }) }, "baldur.sav");
    expect(itemSources(saved, "ruby").finds[0]).toMatchObject({
      kind: "actor",
      subject: "den.are/Fence#1",
      areas: [{ area: "den", placed: 2 }],
    });
  });

  test("of a placeholder are those that roll it, and of coins those that drop gold", () => {
    expect(itemSources(workspace, "rndtre02").finds).toMatchObject([{ subject: "chief.cre", meanCount: "2" }]);
    expect(itemSources(workspace, "misc07").finds).toMatchObject([
      { subject: "chief.cre", atLeastOne: "1", meanCount: "116/5" },
      { subject: "thief.cre", atLeastOne: "99/100" },
    ]);
  });

  test("of a mistyped name are an error with near matches", () => {
    expect(() => itemSources(workspace, "rubi")).toThrow("Did you mean ruby?");
  });
});

describe("a mod", () => {
  const mod = under("mod", {
    "rndtreas.2da": bell("RUBY RUBY 001"),
    "copy/chief.cre": cre({ gold: 9 }),
    "copy/miser.cre": RESOURCES["miser.cre"],
    "copy/imp.cre": cre({ items: ["STONE"] }),
  });
  const changes = (options?) => lootChanges(opened(), opened(mod, "mod"), options).changes;

  test("changes the rows and creatures whose odds differ, and no others", () => {
    expect(
      changes().map(({ subject, status, meanGold }) => [subject, status, meanGold.before, meanGold.after]),
    ).toEqual([
      ["rndtre01", "changed", "99/100", "97/100"],
      ["rndtre02", "changed", "91/10", "0"],
      ["chief.cre", "changed", "116/5", "9"],
      ["imp.cre", "added", null, "0"],
    ]);
  });

  test("changes a creature that it does not ship, through the tables", () => {
    expect(changes({ name: "thief" })[0].odds).toMatchObject([
      { item: "ruby", chance: { before: "1/100", after: "3/100" } },
    ]);
  });

  test("changes where an item comes from", () => {
    expect(
      changes({ item: "ruby" })[0].odds.map(({ subject, chance }) => [subject, chance.before, chance.after]),
    ).toEqual([
      ["chief.cre", "1719/10000", "0"],
      ["rndtre02", "9/100", "0"],
      ["thief.cre", "1/100", "3/100"],
      ["rndtre01", "1/100", "3/100"],
    ]);
  });

  test("whose table is damaged is an error, not a row removed", () => {
    expect(() => lootChanges(opened(), opened({ "mod/rndtreas.2da": "2DA V1.0\n*" }, "mod"))).toThrow(
      /mod\/rndtreas\.2da.*cut short/,
    );
  });
});
