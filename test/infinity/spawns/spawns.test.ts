import fc from "fast-check";
import Fraction from "fraction.js";
import { describe, expect, test } from "vitest";
import { are, cre, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { spawnNames, spawns } from "../../../src/infinity/spawns/spawns.ts";
import { open } from "../../../src/node/open.ts";
import { answerOf, modscry } from "../../support/cli.ts";
import { corpus, describeCorpus, example, fixture, inMemory } from "../../support/files.ts";
import { gameWith } from "./game.ts";

const HARBOUR = ["--in", example("infinity")];
const brief = (outcomes) =>
  outcomes.map(({ entries, creatures, chance }) => `${entries.join("+")} ${creatures} ${chance}`);
const areaWith = (area, resources = {}, options = {}, party = undefined) =>
  spawns(gameWith({ "rat.cre": cre({ power: 3 }), "a.are": are(area), ...resources }, options), "a", { party });

describe("a group", () => {
  const marsh = () => open([fixture("spawn")]);

  test("is a column, in any letter case, and a star is no creature", () => {
    const members = (name) => spawns(marsh(), name).members.map(({ count, creature }) => `${count} ${creature}`);
    expect(spawns(marsh(), "rdNEWT")).toMatchObject({ cost: 15, creatures: 2, callable: true });
    expect(members("RDNEWT")).toEqual(["2 zznewt1"]);
    expect(spawns(marsh(), "RDBandit").cost).toBe(120);
    expect(members("RDBandit")).toEqual(["2 zzband1", "1 zzband2", "1 zzchief"]);
  });

  test("without the RD prefix is reported as no group to the engine", () => {
    const { callable, notes } = spawns(marsh(), "marshmen");
    expect(callable).toBe(false);
    expect(notes[0]).toMatch(/MARSHMEN does not start with RD/);
  });

  test("adds up its members' XP and loot, and lists its areas", async () => {
    // Two smugglers with 6 gold and a roll worth 4.78, and a lookout with 2 and a roll worth 1.23.
    expect(await answerOf("spawns", "rdsmugg", "--party", "3", ...HARBOUR)).toMatchObject({
      xp: 165,
      meanGold: "2479/100",
      uses: [
        { area: "quay", kind: "point", chance: "1/2" },
        { area: "quay", kind: "rest", chance: "1/2" },
      ],
    });
  });

  test("comes without a member that the game lacks", () => {
    const game = gameWith({ "rat.cre": cre({ xp: 7 }), "spawngrp.2da": twoDa("RDA", ["D 5", "1 RAT", "2 GONE"]) });
    expect(spawns(game, "rda")).toMatchObject({
      creatures: 1,
      xp: 7,
      members: [{ missing: false }, { missing: true }],
    });
  });
});

describe("a spawn point", () => {
  test("charges a creature its power level, and changes at the totals that pay for one more", () => {
    const [{ bands }] = areaWith({ points: [{ entries: ["RAT"], difficulty: 2, maximum: 3 }] }).points;
    expect(bands.map(({ from, to, outcomes }) => [from, to, outcomes[0].creatures])).toEqual([
      [1, 2, 1],
      [3, 4, 2],
      [5, null, 3],
    ]);
  });

  test("takes an RD name that is no column for a creature", () => {
    const [{ entries }] = areaWith({ points: [{ entries: ["RDEATH"] }] }, { "rdeath.cre": cre() }).points;
    expect(entries).toMatchObject([{ kind: "creature", cost: 1 }]);
  });

  test("stops at an entry that is missing", () => {
    const [{ outcomes, notes }] = areaWith({ points: [{ entries: ["RAT", "GONE"] }] }, {}, {}, [50]).points;
    expect(brief(outcomes)).toEqual(["rat 1 1/2", " 0 1/2"]);
    expect(notes).toEqual([expect.stringContaining("gone is neither")]);
  });

  test("reads a chance of 0 as certain, and says so", () => {
    const [point] = areaWith({ points: [{ entries: ["RAT"], day: 0, night: 30, schedule: 0b1100000 }] }).points;
    expect(point).toMatchObject({
      dayChance: "1",
      nightChance: "3/10",
      hours: [5, 6],
      notes: [expect.stringContaining("100%")],
    });
  });

  test("has no chance by day when all its hours are at night", () => {
    const [point] = areaWith({ points: [{ entries: ["RAT"], day: 50, night: 30, schedule: 0b110 }] }).points;
    expect([point.dayChance, point.nightChance]).toEqual(["0", "3/10"]);
  });

  test("shows weights only in an Enhanced Edition, and never uses them", () => {
    const area = { points: [{ entries: ["RAT", "EEL"], weights: [90, 10], maximum: 1 }] };
    const [point] = areaWith(area, { "eel.cre": cre() }).points;
    expect([point.weights, brief(point.outcomes)]).toEqual([
      [90, 10],
      ["rat 1 1/2", "eel 1 1/2"],
    ]);
    expect(areaWith(area, {}, { game: "bg1" }).points[0].weights).toBeNull();
  });

  test("with an absurd maximum is cut short, and says so", () => {
    const [point] = areaWith({ points: [{ entries: ["RAT"], difficulty: 9999, maximum: 65535 }] }).points;
    expect(point.outcomes[0].creatures).toBe(200);
    expect(point.notes).toEqual([expect.stringContaining("200 entries")]);
  });

  test("says when a name may be a group of a table that is not loaded", () => {
    const [point] = spawns(inMemory({ "a.are": are({ points: [{ entries: ["RDGNOLL"] }] }) }), "a").points;
    expect(point.notes[0]).toMatch(/Without the game's spawngrp, rdgnoll/);
  });
});

describe("a rest", () => {
  const rest = { entries: ["RAT"], day: 50, night: 0 };

  test("rolls for each of eight hours, but once in Icewind Dale", () => {
    expect(areaWith({ rest }).rest).toMatchObject({ chance: "255/256", nightChance: "0" });
    expect(areaWith({ rest }, {}, { game: "iwd" }).rest.chance).toBe("1/2");
  });

  test.for([{ enabled: false }, { maximum: 0 }, { entries: [] }])("is never ambushed with %o", (change) => {
    expect(areaWith({ rest: { ...rest, ...change } }).rest).toBeNull();
  });
});

test("every total of levels gives what spending the budget step by step gives", () => {
  const spend = (groups, start, isRest, difficulty, maximum, total) => {
    let [budget, creatures] = [isRest ? Math.max(1, difficulty * total) : difficulty * total, 0];
    const drawn = [];
    for (let at = start; (isRest ? budget > 0 : budget >= 0) && creatures < maximum; at += isRest ? 0 : 1) {
      const [cost, size] = groups[at % groups.length];
      if (drawn.length > 0 && cost > budget) break;
      drawn.push(`rd${at % groups.length}`);
      [budget, creatures] = [budget - cost, creatures + size];
    }
    return `${drawn.join("+")} ${creatures}`;
  };
  const small = (min, max) => fc.integer({ min, max });
  const groups = fc.array(fc.tuple(small(-2, 12), small(1, 3)), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(groups, small(0, 3), small(1, 12), small(1, 40), (groups, difficulty, maximum, total) => {
      const entries = groups.map((_, at) => `RD${at}`);
      const members = [1, 2, 3].map(
        (row) => `${row} ${groups.map(([, size]) => (row <= size ? "RAT" : "*")).join(" ")}`,
      );
      const table = twoDa(entries.join(" "), [`D ${groups.map(([cost]) => cost).join(" ")}`, ...members]);
      const spawner = { entries, difficulty, maximum };
      const { points, rest } = areaWith({ points: [spawner], rest: spawner }, { "spawngrp.2da": table }, {}, [total]);
      for (const answer of [points[0], rest]) {
        const share = new Fraction(1, groups.length).toFraction();
        const expected = groups.map(
          (_, at) => `${spend(groups, at, answer === rest, difficulty, maximum, total)} ${share}`,
        );
        expect(brief(answer.outcomes)).toEqual(expected);
        expect(answer.bands.findLast(({ from }) => from <= total).outcomes).toEqual(answer.outcomes);
      }
    }),
  );
});

test("the names to ask about are the groups and the areas that spawn", () => {
  expect(spawnNames(open([example("infinity")]))).toEqual({
    groups: ["rdcrabs", "rdrats", "rdsmugg"],
    areas: ["cellar", "marsh", "quay"],
  });
});

describe("the command", () => {
  test.for(["7,7,6", "7 7 6", "7, 7, 6", "20"])("sums a party given as %s", async (party) => {
    expect((await answerOf("spawns", "quay", "--party", party, ...HARBOUR)).partyLevels).toBe(20);
  });

  test.for([
    [["quay", "--party", "7,x"], /commas between/],
    [["quay", "--party", "0"], /from 1 up/],
    [["quay", "--party", "999,999"], /limit of 1,000/],
    [["quy"], /Did you mean quay\?/],
    [["rdrat"], /Did you mean rdrats\?/],
  ])("refuses %j", async ([args, message]) => {
    expect(await modscry("spawns", ...args, ...HARBOUR)).toMatchObject({
      code: 2,
      err: expect.stringMatching(message),
    });
  });

  test("joins hours across midnight, and outcomes that differ only in order", async () => {
    const { out } = await modscry("spawns", "quay", "--party", "20", ...HARBOUR);
    expect(out).toContain("from 18:00 to 6:00");
    expect(out).toMatch(/100% +7 creatures +193 XP +rdrats \+ rdsmugg/);
  });
});

describeCorpus("real saves", () => {
  const saved = (game) => open([corpus(`infinity/${game}`), corpus(`infinity/${game}/save/sample`)]);

  test("AR1512's first point brings both groups from a total of 38", () => {
    const game = saved("bg2ee");
    const at = (total) => brief(spawns(game, "AR1512", { party: [total] }).points[0].outcomes);
    for (const total of [10, 37]) expect(at(total)).toEqual(["rdgibb 6 1/2", "rdgob 6 1/2"]);
    for (const total of [38, 60]) expect(at(total)).toEqual(["rdgibb+rdgob 12 1/2", "rdgob+rdgibb 12 1/2"]);
    expect(spawns(game, "AR1512").points[0]).toMatchObject({
      name: "Spawn Point 1",
      enabled: false,
      bands: [{ to: 37 }, { from: 38 }],
    });
  });

  test("AR1200's rest ambush doubles at a total of 80", () => {
    const game = saved("bg2ee");
    const at = (total) => spawns(game, "AR1200", { party: [total] }).rest;
    expect(at(79).chance).toBe("15251213338239/39062500000000");
    expect([79, 80].map((total) => brief(at(total).outcomes))).toEqual([["rdorc 6 1"], ["rdorc+rdorc 12 1"]]);
  });

  test("AR2400's rest names something that is not there", () => {
    expect(spawns(saved("bg2ee"), "AR2400").rest.entries[0]).toMatchObject({ name: "rdillith", kind: "missing" });
  });

  test.for([
    ["bg1", 141, 334],
    ["bg2ee", 212, 163],
  ])("every area of the %s save is answered", ([id, areas, points]) => {
    const game = saved(id);
    const answers = [...game.layers[0].names("are")].map((name) => spawns(game, name));
    expect([answers.length, answers.flatMap((answer) => answer.points).length]).toEqual([areas, points]);
    for (const { outcomes } of answers
      .flatMap(({ points, rest }) => [...points, ...(rest ? [rest] : [])])
      .flatMap(({ bands }) => bands))
      expect(outcomes.reduce((all, { chance }) => all.add(chance), new Fraction(0)).toFraction()).toBe("1");
  });
});
