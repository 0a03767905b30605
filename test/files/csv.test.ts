import fc from "fast-check";
import { expect, test } from "vitest";
import { readCsv, writeCsv } from "../../src/core/csv.ts";
import { bytesOf } from "../support/files.ts";

const HEADER = { matches: (cells) => cells[0].toLowerCase() === "name", expected: 'it should start with "Name"' };
const cellsOf = (text) => readCsv(bytesOf(text), HEADER).rows.map((row) => row.cells);

test("a formula is written as text, and a negative number as a number", () => {
  expect(writeCsv([["=1+1", "-1", -2.5, "@a", "-x", "+1"]])).toBe("'=1+1,-1,-2.5,'@a,'-x,'+1\r\n");
});

test("any cell comes back unchanged", () => {
  const cell = fc.string({ unit: fc.constantFrom(..."'=-+@1a ,;|\t\n\"é."), minLength: 1 });
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell)), (rows) => {
      expect(cellsOf(writeCsv([["Name", "Cost"], ...rows]))).toEqual(rows);
    }),
    { numRuns: 500 },
  );
});

test.for([
  "\ufeffNAME;Cost\r\nRope;2\r\n",
  "Prices, in gold\n\nName\tCost\n\t\nRope\t2",
  "sep=;\rname;Cost;;\rRope ; 2;;\r;;;\r",
])("%j reads as the clean file does", (text) => {
  expect(cellsOf(text)).toEqual([["Rope", "2"]]);
});

test("what cannot be read is named, with its line", () => {
  expect(() => cellsOf('Name,Cost\n"two\nlines",1\n"Rope,2\n')).toThrow(/line 4: A quote mark is not closed/);
  expect(() => cellsOf(Uint8Array.of(...bytesOf("Name\nCr"), 0xe8))).toThrow(/line 2: This is not UTF-8/);
  expect(() => cellsOf("Rope,2\n")).toThrow(/No header was found: it should start with "Name"/);
});
