import fc from "fast-check";
import Fraction from "fraction.js";
import { describe, expect, test } from "vitest";
import { are, cre, numbered, sto, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { ModscryError } from "../../../src/core/errors.ts";
import * as tables from "../../../src/infinity/tables/api.ts";
import { INFINITY_TABLES } from "../../../src/infinity/tables/index.ts";
import { open } from "../../../src/node/open.ts";
import { explain, knownTables } from "../../../src/operations/explain.ts";
import { answerOf, modscry } from "../../support/cli.ts";
import { corpus, describeCorpus, example, fixture, inMemory } from "../../support/files.ts";
import { gameWith } from "../spawns/game.ts";

const HARBOUR = ["--in", example("infinity")];
const harbour = () => open([example("infinity")]);
const odds = ({ distribution }) => distribution.map(({ value, chance }) => `${value}: ${chance}`).join("; ");
const statuses = (workspace) =>
  Object.fromEntries(knownTables(workspace).tables.map(({ table, status }) => [table, status]));
const purses = (...rows) => ({ "strtgold.2da": twoDa("SIDES ROLLS MODIFIER MULTIPLIER", rows, "0") });

test("a placeholder given for a table is pointed to loot", async () => {
  expect((await modscry("explain", "RNDTRE02", ...HARBOUR)).err).toContain("Run modscry loot rndtre02");
});

test("a kit is found whether or not its column parts the words", () => {
  const kits = gameWith({ "25stweap.2da": twoDa("WILDMAGE BOUNTY_HUNTER DEFAULT", ["ARMOR * * *"]) });
  const columns = ["wild mage", "bounty hunter"].map((kit) => tables.startingGear(kits, kit).column);
  expect(columns).toEqual(["WILDMAGE", "BOUNTY_HUNTER"]);
});

test("starting gold below zero is called doubtful", () => {
  expect(tables.startingGold(gameWith(purses("MAGE 4 1 0 -10")), "MAGE").notes.join()).toContain("less than no gold");
});

describe("a table's status", () => {
  const equipment = { "rndequip.2da": twoDa(numbered(1, 20), ["1st OAR"]) };

  test("is absent, with its note still given, where the game lacks it", () => {
    expect(explain(gameWith({}, { game: "bg1" }), "pplane")).toMatchObject({
      status: "absent",
      remark: "Absent from BG1",
      claims: [{}],
    });
  });

  test("of rndequip is unused until something names it", () => {
    expect(explain(gameWith(equipment, { game: "bg2" }), "rndequip").remark).toBe("Unused in BG2");
    const carrier = cre({ items: ["RNDEQU01"] });
    const users = [
      { "a.cre": carrier },
      { "a.are": are({ containers: [{ items: ["RNDEQU01"] }] }) },
      { "a.are": are({ actors: [{ embedded: carrier }] }) },
      { "rndtres.2da": twoDa("1", ["KIT RNDEQU01"]) },
    ];
    for (const user of users) expect(statuses(gameWith({ ...equipment, ...user })).rndequip).toBe("used");
  });

  test("of strtgold is unconfirmed only in the second game", () => {
    const status = (game) => statuses(gameWith(purses("MAGE 4 1 1 10"), { game })).strtgold;
    expect(["bg1", "bgee", "bg2", "bg2ee"].map(status)).toEqual(["used", "used", "unconfirmed", "unconfirmed"]);
  });
});

describe("starting gold", () => {
  test("is read through a KEY whose paths differ in case from the disk's", async () => {
    const gold = (name) => answerOf("explain", "STRTGOLD.2DA", name, "--in", fixture("key/case-mismatch"));
    expect(odds(await gold("MAGE"))).toBe("20: 1/4; 30: 1/4; 40: 1/4; 50: 1/4");
    const { mean, distribution } = await gold("fighter");
    expect([mean, distribution[0], distribution.at(-1).value]).toEqual(["125", { value: 50, chance: "1/1024" }, 200]);
  });

  test("gets its modifier once, but for each die in Icewind Dale II", () => {
    const mean = (game) => tables.startingGold(gameWith(purses("MAGE 3 2 1 10"), { game }), "mage").mean;
    expect([mean("bg1"), mean("iwd2")]).toEqual(["50", "60"]);
  });

  test("of a kit is that of its class", () => {
    const game = gameWith({ ...purses("FIGHTER 1 1 0 7"), "kitlist.2da": twoDa("ROWNAME CLASS", ["1 KENSAI 2"]) });
    expect(tables.startingGold(game, "kensai")).toMatchObject({ class: "FIGHTER", mean: "7" });
  });

  test("with absurd dice is refused at its line, and spoils no other class", () => {
    const game = gameWith(purses("MAGE 4 1 1 10", "THIEF 6 99999 0 1", "BARD 0 1 0 1"));
    expect(() => explain(game, "strtgold", "THIEF")).toThrow(/strtgold.2da\):5: 99,999 is past the limit/);
    expect(() => explain(game, "strtgold", "BARD")).toThrow(/:6: A die cannot have 0 sides/);
    expect(explain(game, "strtgold").grids[0].rows.map((row) => row[2])).toEqual(["35", ""]);
  });
});

describe("rumours", () => {
  test("come by the override's rate, which hides the BIF's", () => {
    const answer = tables.donationRumour(open([fixture("key/case-mismatch")]), 10);
    expect(answer).toMatchObject({ rate: 5, chance: "1/2", certainAt: 20, source: { layer: "override" } });
  });

  test("come by the first of two entries in a KEY, and the answer names both", async () => {
    const { out } = await modscry("explain", "donarumr", "1", "--in", fixture("key/entry-twice"));
    expect(out).toMatch(/chance of 3%.*data\/base\.bif.*mod01\.bif/s);
  });

  test("come with drinks by each drink's own chance", () => {
    const { drinks } = tables.storeRumours(harbour(), "ANCHOR");
    expect(drinks[1]).toEqual({ name: "Ferry stout", price: 3, chance: "1/4", goldPerRumour: "12" });
    const tavern = sto({ flags: 0x40, drinks: [0, 250].map((rumour) => ({ price: 2, rumour })) });
    expect(tables.storeRumours(gameWith({ "t.sto": tavern }), "t").drinks).toMatchObject([
      { goldPerRumour: null },
      { chance: "1" },
    ]);
  });
});

test("gear comes from the kit's column, else the class's, else DEFAULT", () => {
  const game = gameWith({
    "25stweap.2da": twoDa("ID MAGE FIGHTER KENSAI DEFAULT", ["ANY 0 A B,3 C D"]),
    "kitlist.2da": twoDa("ROWNAME CLASS", ["1 KENSAI 2", "2 BERSERKER 2"]),
  });
  const first = (name) => tables.startingGear(game, name).gear[0];
  expect(["kensai", "berserker", "sorcerer", "id"].map((name) => first(name).item)).toEqual(["c", "b", "a", "d"]);
  expect(first("fighter")).toMatchObject({ slot: "armour", count: 3, missing: true });
});

test("a creature listed twice is summoned twice as often", () => {
  expect(tables.spiritSummons(harbour()).picks).toMatchObject([
    { name: "Spirit gull", chance: "2/3" },
    { chance: "1/3" },
  ]);
});

test("each party slot has its place in the pocket plane", () => {
  expect(explain(harbour(), "pplane", "PLAYER2").data.places).toEqual([
    { slot: 2, area: "oh6000", x: 450, y: 330, missing: false },
  ]);
});

describe("master areas", () => {
  test("have the areas that they reach without passing another master", () => {
    expect(explain(harbour(), "mastarea").groups).toEqual([
      { label: "quay", members: ["cellar", "chapel", "tavern"] },
      { label: "marsh", members: ["wreck"] },
    ]);
    expect(explain(harbour(), "mastarea", "CELLAR").data).toMatchObject({
      isMaster: false,
      masters: [{ area: "quay" }],
    });
  });

  test("stay in memory along a route until another is entered, and their script runs first", async () => {
    expect((await answerOf("explain", "mastarea", "quay,tavern,quay,marsh", ...HARBOUR)).data.steps).toMatchObject([
      { scripts: ["quay"], dropped: null },
      { inMemory: ["quay", "tavern"], scripts: ["quay", "tavern"], dropped: null },
      { inMemory: ["quay"], dropped: null },
      { inMemory: ["marsh"], dropped: "quay" },
    ]);
  });
});

test("a treasure table gives each row's placeholder, and which tables call which", () => {
  const { table, grids } = explain(harbour(), "RNDWEAP");
  expect([table, grids[0].rows.map(([name]) => name)]).toEqual(["rndwep", ["rndwep01", "rndwep02"]]);
  expect(grids[1].rows).toContainEqual(["rndmagic", "rndwep, rndscrol"]);
  for (const key of ["2", "average", "RNDTRE02"]) expect(explain(harbour(), "rndtreas", key).data.line).toBe(5);
});

test("a table without a note is shown as its rows, in either engine", () => {
  const infinity = explain(inMemory({ "tides.2da": twoDa("HIGH LOW", ["SPRING 9"]) }), "tides");
  expect(infinity).toMatchObject({ summary: null, claims: [], grids: [{ rows: [["SPRING", "9", "*"]] }] });
  const aurora = inMemory({ "tides.2da": "2DA V2.0\n\n HIGH\n7 ****\n7 4\n" });
  expect(explain(aurora, "tides", "1").grids[0].rows).toEqual([["HIGH", "4"]]);
});

test.for([
  [["strtgol"], /Did you mean strtgold\?/],
  [["strtgold", "MAGEE"], /Did you mean MAGE\?/],
  [["lvlmodwm", "1.5"], /whole number from 1/],
  [["donarumr", "2.5"], /whole number of gold/],
  [["donarumr", "ancor"], /Did you mean anchor\?/],
  [["mastarea", "quay,tavrn"], /Did you mean tavern\?/],
  [["spirsumm", "1"], /as a whole/],
  [["sprkclr", "13"], /from 1 to 12/],
  [["rndtreas", "rndtre09"], /no row/],
  [["rat.cre"], /not a 2DA/],
])("explain %j is refused with its cause", async ([args, message]) => {
  expect(await modscry("explain", ...args, ...HARBOUR)).toMatchObject({ code: 2, err: expect.stringMatching(message) });
});

test.for(INFINITY_TABLES.map(({ name }) => name))(
  "%s is drawn in 100 columns, whole and for each key that it offers",
  async (name) => {
    for (const key of [
      [],
      ...explain(harbour(), name)
        .keys.slice(0, 2)
        .map((each) => [each]),
    ]) {
      const { code, out, err } = await modscry("explain", name, ...key, ...HARBOUR);
      expect([code, err, out.split("\n").filter((line) => line.length > 100 || /undefined|NaN/.test(line))]).toEqual([
        0,
        "",
        [],
      ]);
    }
  },
);

test("any cells in any known table give an answer or our own error", () => {
  const word = fc.constantFrom(
    ..."* 0 -3 7 99999999999 A,B RGB(1,2) RDA MAGE SIDES ROLLS AREA rndtre01 %x%".split(" "),
  );
  const line = fc.array(word, { minLength: 1, maxLength: 5 }).map((words) => words.join(" "));
  fc.assert(
    fc.property(
      fc.constantFrom(...INFINITY_TABLES),
      line,
      fc.array(line, { maxLength: 4 }),
      fc.option(word, { nil: undefined, freq: 2 }),
      ({ name }, columns, rows, key) => {
        try {
          expect(JSON.stringify(explain(gameWith({ [`${name}.2da`]: twoDa(columns, rows) }), name, key))).not.toMatch(
            /NaN|undefined/,
          );
        } catch (error) {
          expect(error).toBeInstanceOf(ModscryError);
        }
      },
    ),
    { numRuns: 500 },
  );
});

describeCorpus("the stock tables", () => {
  const game = (id) => open([corpus(`infinity/${id}`)]);

  test.for([
    ["MAGE", [20, 50, "35", "1/4", "0"]],
    [
      "FIGHTER PALADIN RANGER FIGHTER_MAGE FIGHTER_CLERIC FIGHTER_THIEF FIGHTER_MAGE_THIEF FIGHTER_DRUID FIGHTER_MAGE_CLERIC CLERIC_RANGER",
      [50, 200, "125", "1/1024", "903/1024"],
    ],
    ["CLERIC DRUID CLERIC_MAGE CLERIC_THIEF", [30, 180, "105", "1/216", "5/8"]],
    ["THIEF BARD MAGE_THIEF", [20, 120, "70", "1/36", "1/6"]],
  ])("give the first game's gold for %s", ([classes, expected]) => {
    const bg1 = game("bg1");
    for (const name of classes.split(" ")) {
      const { mean, distribution } = explain(bg1, "strtgold", name);
      const rich = distribution
        .filter(({ value }) => value >= 100)
        .reduce((all, { chance }) => all.add(chance), new Fraction(0));
      expect([
        distribution[0].value,
        distribution.at(-1).value,
        mean,
        distribution.at(-1).chance,
        rich.toFraction(),
      ]).toEqual(expected);
    }
  });

  test("give a monk gold only in the Enhanced Edition", () => {
    expect(["bg2", "bg2ee"].map((id) => explain(game(id), "strtgold", "MONK").mean)).toEqual(["0", "35"]);
  });

  test("vary a wild mage's level evenly, and never below 1", () => {
    const bg2 = game("bg2");
    const change = (level) => explain(bg2, "lvlmodwm", `${level}`);
    expect(odds(change(1))).toBe("-1: 1/4; 0: 1/2; 1: 1/4");
    expect(odds(change(5))).toBe("-3: 1/20; -2: 1/10; -1: 3/10; 0: 1/10; 1: 3/10; 2: 1/10; 3: 1/20");
    for (const level of [9, 40])
      expect(odds(change(level))).toBe(
        "-5: 1/20; -4: 1/10; -3: 1/10; -2: 1/10; -1: 1/10; 0: 1/10; 1: 1/10; 2: 1/10; 3: 1/10; 4: 1/10; 5: 1/20",
      );
    expect(odds(change(41))).toBe("0: 1");
    for (let level = 1; level <= 41; level++) expect(change(level).mean).toBe("0");
    expect(odds(change(1).data.castAt)).toBe("1: 3/4; 2: 1/4");
  });

  test("make a rumour certain at 34 gold", () => {
    const bg2 = game("bg2");
    expect([1, 10, 33, 34].map((gold) => tables.donationRumour(bg2, gold).chance)).toEqual([
      "3/100",
      "3/10",
      "99/100",
      "1",
    ]);
    expect(tables.donationRumour(bg2, 1).certainAt).toBe(34);
  });

  test("equip a Throne of Bhaal fighter", () => {
    const { gear } = tables.startingGear(game("bg2"), "FIGHTER");
    expect(
      gear.map(({ row, item, count }) => `${row} ${item.toUpperCase()}${count ? `,${count}` : ""}`).join(", "),
    ).toBe(
      "ARMOR CHAN09, HELM HELM07, BAG BAG20, RING1 RING06, RING2 RING31, BOOTS BOOT01, AMULET AMUL19, BRACERS BRAC16, BELT BELT06, " +
        "AMMO1 AROW11,40, AMMO2 BULL03,40, AMMO3 BOLT06,40, MISC1 POTN52,5, MISC2 POTN04,2, MISC3 POTN14,5, MISC4 HAMM07, MISC5 SW1H27, WEAPON1 STAF08",
    );
  });

  test("have each spark at the position that its number picks", () => {
    const bg2 = game("bg2");
    const { sparks } = tables.sparkColours(bg2);
    expect(sparks.map(({ name }) => `CSPARKLE_COLORTYPE_${name.toUpperCase()}`)).toEqual(
      bg2.table("sprklclr").rows.map(({ label }) => label),
    );
    expect(explain(bg2, "sprkclr", "2").swatches).toEqual([
      { label: "2 blue", colours: ["#ebf1f5", "#c2d3f4", "#7fa6f6", "#7294e2", "#465ca1"] },
    ]);
  });

  test("have their status by the game's index, readable or not", () => {
    expect(statuses(game("bg1"))).toMatchObject({
      strtgold: "used",
      rndequip: "unused",
      rndwep: "absent",
      spawngrp: "absent",
      donarumr: "used",
    });
    expect(statuses(game("bg2"))).toMatchObject({
      strtgold: "unconfirmed",
      rndequip: "unused",
      spirsumm: "unconfirmed",
      rndtres: "absent",
      pplane: "used",
    });
    expect(explain(game("bgee"), "strtgold").sentences[0]).toMatch(/archive that holds it is absent/);
  });
});
