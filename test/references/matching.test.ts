import fc from "fast-check";
import { expect, test } from "vitest";
import { namesFitting } from "../../src/core/references/matching.ts";
import { nearMatches } from "../../src/core/words.ts";

const word = (letters, options) => fc.string({ unit: fc.constantFrom(...letters), ...options });

test("a built name fits the names that the same regular expression does", () => {
  const names = fc.uniqueArray(word("ab_", { minLength: 1, maxLength: 5 }));
  const pattern = fc.tuple(word("ab*", { maxLength: 3 }), word("ab*", { maxLength: 3 })).map((ends) => ends.join("*"));
  fc.assert(
    fc.property(names, pattern, (all, built) => {
      const expression = new RegExp(`^${built.replaceAll("*", ".*")}$`);
      expect(namesFitting(all)(built)).toEqual(all.filter((name) => expression.test(name)));
    }),
    { numRuns: 500 },
  );
});

/** The textbook's table, with swaps. */
function typosBetween(a, b) {
  const table = [...Array(a.length + 1).keys()].map((i) => [...Array(b.length + 1).keys()].map((j) => i + j));
  for (let i = 1; i <= a.length; i++)
    for (let j = 1; j <= b.length; j++) {
      const swap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? table[i - 2][j - 2] + 1 : 99;
      const change = table[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
      table[i][j] = Math.min(table[i - 1][j] + 1, table[i][j - 1] + 1, change, swap);
    }
  return table[a.length][b.length];
}

test("a name is near where it is at most two typos away, or one for a short name", () => {
  fc.assert(
    fc.property(word("abc", { maxLength: 7 }), word("abc", { maxLength: 7 }), (typed, name) => {
      expect(nearMatches(typed, [name])).toEqual(typosBetween(typed, name) <= (typed.length < 5 ? 1 : 2) ? [name] : []);
    }),
    { numRuns: 2000 },
  );
});
