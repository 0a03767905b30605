import fc from "fast-check";
import Fraction from "fraction.js";
import { describe, expect, test } from "vitest";
import { are, cre, itm, numbered, spl, sto, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { attempt } from "../../../src/core/errors.ts";
import { approximate } from "../../../src/core/numbers.ts";
import { cat, loot, lootReadings, placeholders, sampleLoot } from "../../../src/index.ts";
import { LOOT_CHECKS } from "../../../src/infinity/loot/checks/index.ts";
import { findingsOf } from "../../support/faults.ts";
import { bell, d20, game } from "./support.ts";

const READINGS = lootReadings().map(({ id }) => id);
const total = (entries) => entries.reduce((sum, { chance }) => sum.add(chance), new Fraction(0)).toFraction();

const call = fc.tuple(
  fc.constantFrom("EQU", "TRE", "MAG", "WEP", "SCR"),
  fc.constantFrom("01", "02", "03", "10", "12", "1"),
);
const cell = fc.oneof(
  fc.constantFrom("*", "001", "999", "GEM", "DART*3", "DART*0", "ROW1", "ROW2"),
  call.map((parts) => `RND${parts.join("")}`),
);
const table = fc
  .tuple(
    fc.integer({ min: 1, max: 2 }),
    fc.integer({ min: 2, max: 22 }),
    fc.array(fc.array(cell, { maxLength: 23, size: "max" }), { maxLength: 3 }),
    cell,
  )
  .map(([first, last, rows, fallback]) =>
    twoDa(
      numbered(first, last),
      rows.map((cells, at) => [`ROW${at + 1}`, ...cells].join(" ")),
      fallback,
    ),
  );
const tables = fc.record(
  Object.fromEntries(["tres", "equip", "treas", "magic", "wep", "scrol"].map((name) => [`rnd${name}.2da`, table])),
);

test.for(READINGS)(
  "under the %s reading the odds of any tables sum to 1, and the flow brings each outcome its chance",
  (reading) => {
    const property = fc.property(tables, (files) => {
      const workspace = game(files);
      for (const name of placeholders(workspace, { reading })) {
        const { outcomes, flow } = loot(workspace, name, { reading });
        expect(total(outcomes)).toBe("1");
        expect(outcomes.map(({ id }) => total(flow.edges.filter(({ to }) => to === id)))).toEqual(
          outcomes.map(({ chance }) => chance),
        );
      }
    });
    fc.assert(property, { numRuns: 20 });
  },
);

describe("the sampler", () => {
  const workspace = game({
    "rndtres.2da": twoDa("1 2 3", ["MIXED RNDTRE01 GEM *"]),
    "rndtreas.2da": bell("GEM RNDMAG01 RNDMAG01 RNDMAG01 RNDTRE01 RNDTRE01 RNDSCR01 RNDSCR01 RNDSCR01 * 020"),
    "rndmagic.2da": bell("WAND WAND WAND WAND WAND WAND DART*6"),
    "rndscrol.2da": d20("GEM GEM GEM GHOST SCROLL"),
    ...Object.fromEntries(["gem", "wand", "scroll", "club"].map((name) => [`${name}.itm`, itm()])),
    "dart.itm": itm({ stack: 20 }),
    "thug.cre": cre({ gold: 3, items: ["MIXED", "RNDTRE01", "CLUB"] }),
  });

  test.for(READINGS)("comes within four standard errors of the exact odds under the %s reading", (reading) => {
    const rolls = 40_000;
    const exact = loot(workspace, "thug", { reading });
    const { tally, gold } = sampleLoot(workspace, "thug", { rolls, seed: 7, reading });
    // No roll gives more than 12 pieces of an item, or 40 gold above the least, which bounds the deviations.
    const expectNear = (seen, mean, deviation) =>
      expect(Math.abs(seen / rolls - approximate(mean))).toBeLessThanOrEqual((4 * deviation) / Math.sqrt(rolls));
    expect(tally.map(({ item }) => item).sort()).toEqual(["club", "dart", "gem", "scroll", "wand"]);
    for (const [at, { atLeastOne, meanCount }] of exact.drops.entries()) {
      const chance = approximate(atLeastOne);
      expectNear(tally[at].times, atLeastOne, Math.sqrt(chance * (1 - chance)));
      expectNear(tally[at].count, meanCount, 6);
    }
    expectNear(gold, exact.meanGold, 20);
  });

  test("repeats itself for a seed, and not for another", () => {
    const samples = (seed) => sampleLoot(workspace, "thug", { rolls: 20, seed }).samples;
    expect(samples(1)).toEqual(samples(1));
    expect(samples(1)).not.toEqual(samples(2));
  });

  test("refuses no rolls, too many, and a seed that it would cut short", () => {
    expect(() => sampleLoot(workspace, "mixed", { rolls: 0, seed: 1 })).toThrow("1 or more");
    expect(() => sampleLoot(workspace, "mixed", { rolls: 1_000_001, seed: 1 })).toThrow("past the limit");
    expect(() => sampleLoot(workspace, "mixed", { rolls: 1, seed: 2 ** 32 })).toThrow("The seed must be");
  });
});

const SAMPLES = {
  "x.cre": cre({ gold: 1, items: ["GEM", "RNDTRE01"] }),
  "x.are": are({
    actors: [{ embedded: cre({ items: ["GEM"] }) }],
    containers: [{ items: ["RNDTRE01"] }],
    points: [{ entries: ["RAT"] }],
    rest: { entries: ["RAT"] },
  }),
  "x.sto": sto({ stock: ["GEM"], drinks: [{ price: 1, rumour: 5 }], cures: [{ spell: "CURE", price: 1 }] }),
  "x.itm": itm(),
  "x.spl": spl(),
};

test.for(Object.entries(SAMPLES))("a damaged %s gives answers or our own error", ([name, whole]) => {
  const place = fc.nat(whole.length - 1);
  const property = fc.property(
    fc.array(fc.tuple(place, fc.nat(255)), { size: "medium" }),
    fc.option(place, { freq: 2 }),
    (changes, length) => {
      const bytes = whole.slice(0, length ?? undefined);
      for (const [at, byte] of changes) bytes[at] = byte;
      const workspace = game({ [name]: bytes, "rndtreas.2da": bell("GEM 001") });
      attempt(() => loot(workspace, name));
      const isUnreadable = findingsOf(workspace, LOOT_CHECKS).some(({ rule }) => rule === "file/unreadable");
      expect(attempt(() => cat(workspace, name)).code).toBe(isUnreadable ? "damaged" : undefined);
    },
  );
  fc.assert(property, { numRuns: 60 });
});
