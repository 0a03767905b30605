import fc from "fast-check";
import Fraction from "fraction.js";
import { expect, test } from "vitest";
import { are, itm } from "../../../scripts/examples/infinity/write.ts";
import { allMiss, anyHit } from "../../../src/infinity/loot/all-miss.ts";
import { loot } from "../../../src/infinity/loot/loot.ts";
import { bell, dropsIn, game } from "./support.ts";

test("the chance of any hit is what plain fractions give, in lowest terms", () => {
  const chance = fc.tuple(fc.nat(60), fc.integer({ min: 1, max: 60 })).map(([n, d]) => new Fraction(n % (d + 1), d));
  fc.assert(
    fc.property(fc.array(fc.record({ chance, times: fc.integer({ min: 1, max: 4 }) })), (tries) => {
      const none = tries.reduce((all, { chance, times }) => all.mul(chance.neg().add(1).pow(times)), new Fraction(1));
      expect(anyHit(allMiss(tries))).toBe(none.neg().add(1).toFraction());
    }),
    { seed: 1 },
  );
});

test("an area with the most placeholders allowed has exact odds", () => {
  const hoard = game({
    "rndtreas.2da": bell("GEM 001"),
    "gem.itm": itm(),
    "den.are": are({ containers: Array(2000).fill({ items: ["RNDTRE01"] }) }),
  });
  const all = 100n ** 2000n;
  expect(dropsIn(loot(hoard, "den"))).toEqual({ gem: [`${all - 99n ** 2000n}/${all}`, "20"] });
});
