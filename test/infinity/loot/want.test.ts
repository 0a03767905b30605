import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import Fraction from "fraction.js";
import { describe, expect, test } from "vitest";
import { cre, itm, numbered, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { wantedOdds } from "../../../src/index.ts";
import { modscry } from "../../support/cli.ts";
import { example, scratch } from "../../support/files.ts";
import { bell, d20, game } from "./support.ts";

const ITEMS = Object.fromEntries(["ruby", "opal", "jade", "ring", "scrl"].map((name) => [`${name}.itm`, itm()]));
const want = (tables, name, wants, more = {}) =>
  wantedOdds(game({ ...ITEMS, ...tables }), name, {
    wants: Object.entries(wants).map(([item, chance]) => ({ item, chance })),
    ...more,
  });
const edits = ({ cells }) =>
  cells.map(({ table, columnName, before, after }) => `${table} ${columnName} ${before} ${after}`);
const reached = ({ wants }) => wants.map(({ after }) => after);
/** Of 100 throws of 2d10, those that come to each column. */
const WAYS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1];

describe("wanted odds", () => {
  // Opal has 15 throws in 100 and gold the rest.
  const tables = { "rndtreas.2da": bell("OPAL OPAL OPAL OPAL OPAL 010") };

  test("take one cell of the commonest outcome where one will do", () => {
    const answer = want(tables, "rndtre01", { ring: "5%" });
    expect(edits(answer)).toEqual(["rndtreas 16 010 RING"]);
    expect(answer.wants).toEqual([{ item: "ring", wanted: "1/20", before: "0", after: "1/20" }]);
  });

  test("take only from what is told to give way, even where that is too little", () => {
    expect(edits(want(tables, "rndtre01", { ring: "5%" }, { insteadOf: ["OPAL"] }))).toEqual(["rndtreas 6 OPAL RING"]);
    expect(reached(want(tables, "rndtre01", { ring: "40%" }, { insteadOf: ["opal"] }))).toEqual(["3/20"]);
  });

  test("lower a chance, and give the cells to the row's commonest outcome", () => {
    expect(edits(want(tables, "rndtre01", { opal: "10%" }))).toEqual(["rndtreas 6 OPAL 010"]);
  });

  test("meet several wishes at once, with counts", () => {
    const answer = want(tables, "rndtre01", { "ruby*3": "0,07", jade: "3/25", opal: "15 %" });
    expect(reached(answer)).toEqual(["7/100", "3/25", "3/20"]);
    expect(edits(answer).join()).toContain("RUBY*3");
  });

  test("come as near as the die allows, and change nothing where they hold already", () => {
    expect(reached(want(tables, "rndtre01", { ring: "2.4%" }))).toEqual(["1/50"]);
    expect(want(tables, "rndtre01", { opal: "15%" }).cells).toEqual([]);
  });

  test("use a later table for odds finer than one die, and name every placeholder that shares it", () => {
    // One throw in 100 leads to a d20, so one cell there is 0.05%.
    const chained = { "rndtreas.2da": bell("RNDSCR01 010", "RNDSCR01", "OPAL"), "rndscrol.2da": d20("SCRL") };
    const answer = want(chained, "rndtre01", { ring: "0.1%" });
    expect(reached(answer)).toEqual(["1/1000"]);
    expect(answer.cells.map(({ table }) => table)).toEqual(["rndscrol", "rndscrol"]);
    expect(answer.changes.map(({ subject }) => subject)).toEqual(["rndtre01", "rndtre02", "rndscr01"]);
  });

  test("lengthen a row of rndtres, whose die has a side for each cell", () => {
    const named = { "rndtres.2da": twoDa(numbered(1, 8), ["GEMS OPAL JADE RUBY * * * * *"]) };
    expect(edits(want(named, "gems", { ring: "25%" }))).toEqual(["rndtres 4 * RING"]);
  });

  test("do not bring back what lies past a star of rndtres", () => {
    const named = { "rndtres.2da": twoDa(numbered(1, 5), ["GEMS OPAL JADE RUBY * SCRL"]) };
    expect(reached(want(named, "gems", { ring: "25%" }))).toEqual(["1/3"]);
  });

  test("are exact for every whole percentage, by a count of the throws", () => {
    const cell = fc.constantFrom("OPAL", "JADE", "RING", "005", "020", "*");
    const property = fc.property(fc.array(cell, { minLength: 19, maxLength: 19 }), fc.nat(100), (row, percent) => {
      const answer = want({ "rndtreas.2da": bell(row.join(" ")) }, "rndtre01", { ring: `${percent}%` });
      for (const { column, after } of answer.cells) row[column] = after;
      expect(WAYS.reduce((all, ways, at) => all + (row[at] === "RING" ? ways : 0), 0)).toBe(percent);
      expect(reached(answer)).toEqual([new Fraction(percent, 100).toFraction()]);
    });
    fc.assert(property, { numRuns: 40 });
  });

  test.each([
    [{ ring: "5" }, /"5" is not a chance/],
    [{ ring: "60%", opal: "50%" }, /more than 100%/],
    [{ rinh: "5%" }, /There is no rinh.*Did you mean ring/],
    [{ "015": "5%" }, /not read as an item/],
    [{ "ring*300": "5%" }, /wrap round/],
  ])("refuse %j", (wants, message) => expect(() => want(tables, "rndtre01", wants)).toThrow(message));

  test("refuse a creature, and name its placeholders", () => {
    const held = { ...tables, "thief.cre": cre({ items: ["RNDTRE01"] }) };
    expect(() => want(held, "thief", { ring: "5%" })).toThrow(/It holds rndtre01/);
    expect(() => want(held, "rndtre01", { ring: "5%" }, { insteadOf: ["opel"] })).toThrow(/Did you mean opal/);
  });
});

test("loot --want writes a mod only where asked, and never over one", async () => {
  const mod = join(scratch(), "pearls");
  const ask = (...more) => modscry("loot", "rndtre01", "--want", "pearl=5%", "--in", example("infinity"), ...more);
  expect((await ask()).out).toContain("Nothing was written");
  expect(existsSync(mod)).toBe(false);
  expect((await ask("-o", mod)).code).toBe(0);
  expect(readFileSync(join(mod, "setup-pearls.tp2"), "latin1")).toMatch(/COPY_EXISTING ~rndtreas\.2da~.*PEARL/s);
  expect((await ask("-o", mod)).code).toBe(2);
});
