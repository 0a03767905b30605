// WeiDU itself is the yardstick here. MODSCRY_WEIDU is the path of its program.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cre, itm, sto } from "../../../scripts/examples/infinity/write.ts";
import { approximate } from "../../../src/core/numbers.ts";
import { assemble } from "../../../src/core/output.ts";
import { blame, loot } from "../../../src/index.ts";
import { wantedOdds, wantedOddsMod } from "../../../src/infinity/loot/want/wanted-odds.ts";
import { recordToJson } from "../../../src/infinity/schemas/record-json.ts";
import { filePatch } from "../../../src/infinity/weidu/write/file-patch.ts";
import { patchText } from "../../../src/infinity/weidu/write/patch.ts";
import { open } from "../../../src/node/index.ts";
import { example, fixture, inMemory } from "../../support/files.ts";
import { cellsOf, literalCase, tableCase } from "./random-cases.ts";
import { afterReading, afterWeidu, HEADER, installedByWeidu, WEIDU, wordsIn } from "./support.ts";

const text = (bytes) => bytes && Buffer.from(bytes).toString("latin1");
const fieldsOf = (name, bytes) => {
  const { layout: _, ...fields } = JSON.parse(recordToJson(name, bytes));
  return fields;
};

describe.skipIf(!WEIDU)("real WeiDU", { timeout: 600_000 }, () => {
  test("installs 100 table patches on tables that other mods have changed, and each gives the promised cells", () => {
    const property = fc.property(tableCase, ({ name, patch, table, expected }) => {
      expect(cellsOf(text(afterWeidu(name, table, patch)))).toEqual(expected);
    });
    fc.assert(property, { numRuns: 100 });
  });

  test("agrees with our reading of 150 literal patches, and fails where we say that the result is unknown", () => {
    const property = fc.property(literalCase, ({ table, actions }) => {
      const [theirs, ours] = [afterWeidu, afterReading].map((after) => text(after("rates.2da", table, actions)));
      expect(ours && wordsIn(ours)).toEqual(theirs && wordsIn(theirs));
    });
    fc.assert(property, { numRuns: 150 });
  });

  test("still gives the results that were recorded for the tests that run without it", async () => {
    const results = fc.sample(literalCase, { numRuns: 40, seed: 7 }).map(({ table, actions }) => {
      const result = text(afterWeidu("rates.2da", table, actions));
      return JSON.stringify({ table, actions, result: result ? wordsIn(result) : null });
    });
    await expect(`${results.join("\n")}\n`).toMatchFileSnapshot(fixture("weidu/recorded.jsonl"));
  });

  test("installs 30 mods for wanted odds, and each gives the promised odds", () => {
    const game = open(example("infinity"));
    const want = fc.record({
      item: fc.constantFrom("pearl", "amber", "grog", "oar"),
      chance: fc.integer({ min: 20, max: 60 }).map((each) => `${each}%`),
    });
    const property = fc.property(fc.constantFrom("rndtre01", "rndtre02", "rndtre03"), want, (placeholder, wanted) => {
      const answer = wantedOdds(game, placeholder, { wants: [wanted] });
      const [{ file, pieces }] = wantedOddsMod(game, answer, "odds");
      const { outcomes } = loot(inMemory(installedByWeidu({ [file]: assemble(pieces()) }, [file, 0])), placeholder);
      const chances = outcomes.filter(({ item }) => item === wanted.item).map(({ chance }) => approximate(chance));
      expect(chances.reduce((sum, chance) => sum + chance, 0)).toBeCloseTo(approximate(answer.wants[0].after), 12);
    });
    fc.assert(property, { numRuns: 30 });
  });

  const effects = fc.array(
    fc.record({ opcode: fc.nat(3), parameter1: fc.nat(9), resource: fc.constantFrom("", "a", "b%c%") }),
    { maxLength: 3 },
  );
  const held = fc.array(fc.record({ item: fc.constantFrom("oar", "grog", "pearl"), count: fc.nat(3) }), {
    maxLength: 4,
  });
  const records = {
    "zz.itm": fc
      .record({ price: fc.nat(), effects, abilities: fc.array(fc.record({ effects }), { maxLength: 3 }) })
      .map(itm),
    "zz.cre": fc.record({ gold: fc.nat(), items: held }).map(cre),
    "zz.sto": fc
      .record({
        markup: fc.nat(300),
        stock: held,
        cures: fc.array(fc.record({ spell: fc.constant("a"), price: fc.nat(9) }), { maxLength: 2 }),
      })
      .map(sto),
  };

  test.for(Object.entries(records))("turns one %s into another with our patch, 30 times", ([name, record]) => {
    const property = fc.property(record, record, (before, after) => {
      const result = afterWeidu(name, before, patchText([filePatch(name, before, after)]));
      expect(fieldsOf(name, result)).toEqual(fieldsOf(name, after));
    });
    fc.assert(property, { numRuns: 30 });
  });

  test("a record's patch finds its effect in a copy to which another mod has added", () => {
    const sword = (first, parameter1) =>
      itm({ effects: first, abilities: [{ effects: [...first, { opcode: 12, parameter1 }] }] });
    const patch = patchText([filePatch("zz.itm", sword([], 1), sword([], 5))]);
    const theirs = [{ opcode: 1 }, { opcode: 2 }];
    expect(fieldsOf("zz.itm", afterWeidu("zz.itm", sword(theirs, 1), patch))).toEqual(
      fieldsOf("zz.itm", sword(theirs, 5)),
    );
  });

  test("a record's patch leaves the flags that another mod has set", () => {
    const patch = patchText([filePatch("zz.itm", itm({ flags: 0b1100 }), itm({ flags: 0b10100 }))]);
    expect(afterWeidu("zz.itm", itm({ flags: 0x8000004c }), patch)).toEqual(itm({ flags: 0x80000054 }));
  });

  test("leaves records from which blame names the last component to change each cell", () => {
    const writes = fc.array(fc.tuple(fc.nat(2), fc.integer({ min: 1, max: 3 })), { minLength: 1, maxLength: 8 });
    const property = fc.property(writes, (cells) => {
      const components = cells.map(
        ([row, column], at) =>
          `BEGIN ~Part ${at}~ COPY_EXISTING ~rndtreas.2da~ ~override~ SET_2DA_ENTRY ${row} ${column} 20 ~X${at}~ PRETTY_PRINT_2DA`,
      );
      const files = installedByWeidu({ "zz/zz.tp2": HEADER + components.join("\n") }, ["zz/zz.tp2", ...cells.keys()]);
      const blamed = blame(inMemory(files), "rndtreas.2da").cells.map((cell) => [
        `${cell.position} ${cell.column}`,
        cell.certain && cell.component,
      ]);
      expect(Object.fromEntries(blamed)).toEqual(
        Object.fromEntries(cells.map(([row, column], at) => [`${row} ${column + 1}`, at])),
      );
    });
    fc.assert(property, { numRuns: 10 });
  });
});
