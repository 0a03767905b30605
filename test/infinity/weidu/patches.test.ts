import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cre, itm, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { assemble } from "../../../src/core/output.ts";
import { tokensOf } from "../../../src/infinity/weidu/read/tokens.ts";
import { filePatch } from "../../../src/infinity/weidu/write/file-patch.ts";
import { weiduMod } from "../../../src/infinity/weidu/write/mod.ts";
import { patchText } from "../../../src/infinity/weidu/write/patch.ts";
import { quoted } from "../../../src/infinity/weidu/write/quote.ts";
import { answerOf, modscry } from "../../support/cli.ts";
import { bytesOf, example, fixture, scratch, scratchCopy, snapshot } from "../../support/files.ts";
import { cellsOf, tableCase } from "./random-cases.ts";
import { afterReading, wordsIn } from "./support.ts";

const text = (bytes) => bytes && Buffer.from(bytes).toString("latin1");
const patchOf = (before, after, name = "rates.2da") => patchText([filePatch(name, bytesOf(before), bytesOf(after))]);

test("literal patches are read as real WeiDU was recorded to apply them", () => {
  const cases = readFileSync(fixture("weidu/recorded.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(cases.filter(({ result }) => result).length).toBeGreaterThan(10);
  for (const { table, actions, result } of cases) {
    const ours = text(afterReading("rates.2da", table, actions));
    expect(ours ? wordsIn(ours) : null, actions).toEqual(result);
  }
});

test("a table's patch gives the promised cells in a copy that other mods have lengthened, widened or realigned", () => {
  fc.assert(
    fc.property(tableCase, ({ name, patch, table, expected }) => {
      expect(cellsOf(text(afterReading(name, table, patch)))).toEqual(expected);
    }),
    { numRuns: 60 },
  );
});

test("a record's patch switches its flags, and leaves those that another mod has set", () => {
  const patch = patchOf(itm({ flags: 0b1100 }), itm({ flags: 0b10100 }), "zz.itm");
  expect(afterReading("zz.itm", itm({ flags: 0x8000004c }), patch)).toEqual(itm({ flags: 0x80000054 }));
});

test("a patch of one cell keeps every other byte", () => {
  const before = "2DA V1.0\n0\n   A  B\n X  1  2\n\nY\t3\t4";
  const after = before.replace("1  2", "1  009");
  expect(text(afterReading("rates.2da", before, patchOf(before, after)))).toBe(after);
});

test("a new row whose number another mod has taken gets the next one, and a taken name stops the install", () => {
  const table = (...rows) => twoDa("A", rows);
  const numbered = patchOf(table("0 a"), table("0 a", "1 ours"));
  expect(wordsIn(text(afterReading("rates.2da", table("0 a", "1 theirs"), numbered))).slice(3)).toEqual([
    "0 a",
    "1 theirs",
    "2 ours",
  ]);
  expect(
    afterReading("rates.2da", table("X a", "Y theirs"), patchOf(table("X a"), table("X a", "Y ours"))),
  ).toBeUndefined();
});

test.for([
  ["column B is moved, renamed or removed", twoDa("A", ["X 1", "Y 3"])],
  ["row X is moved", twoDa("A B", ["Y 3 4", "X 1 2"])],
  ["row X differs past the last column", twoDa("A B", ["X 1 2 9", "Y 3 4"])],
])("a change that a patch cannot make is refused: %s", ([why, after]) => {
  expect(() => patchOf(twoDa("A B", ["X 1 2", "Y 3 4"]), after)).toThrow(why);
});

test("a record's own fields are written at their offsets", () => {
  expect(patchOf(itm({ price: 25 }), itm({ price: 900 }), "gem.itm")).toBe(
    "COPY_EXISTING ~gem.itm~ ~override~\n  WRITE_LONG 0x34 900 // price\nBUT_ONLY\n",
  );
  expect(
    afterReading("orc.cre", cre({ gold: 1 }), patchOf(cre({ gold: 1 }), cre({ gold: 2 ** 31 }), "orc.cre")),
  ).toEqual(cre({ gold: 2 ** 31 }));
});

test("any text goes into a TP2 as one string, or is refused", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom("~", '"', "%", "a", " ", "/", "*") }), (value) => {
      fc.pre(!(value.includes('"') && value.includes("%") && /~{5}|~$/.test(value)));
      expect([...tokensOf(`${quoted(value)} END`)].map((token) => token.text)).toEqual([value, "END"]);
    }),
  );
  expect(() => quoted('"%~')).toThrow("no way to quote");
});

test("a mod's title and notes cannot start a statement or name a variable", () => {
  const [{ file, pieces }] = weiduMod("out/Gems", { title: '~ FAIL "x"\n%TAB%', notes: ["a\nFAIL ~b~"], patches: [] });
  expect(file).toBe("out/Gems/setup-gems.tp2");
  expect([...tokensOf(text(assemble(pieces())))].slice(4).map((token) => token.text)).toEqual([
    "BEGIN",
    '~ FAIL "x" %TAB %',
  ]);
});

test("diff --format weidu prints a patch, which names the table and not its working copy", async () => {
  const cwd = scratch({
    "rates_new.2da": twoDa("A", ["X 2"]),
    "rates.2da": twoDa("A", ["X 1"]),
    "a/x.bcs": "SC",
    "b/x.bcs": "CS",
  });
  const { code, out } = await modscry("diff", "rates_new.2da", "rates.2da", "--format", "weidu", { cwd });
  expect(code).toBe(1);
  expect(wordsIn(text(afterReading("rates.2da", twoDa("A", ["X 2"]), out))).at(-1)).toBe("X 1");
  expect(await modscry("diff", "rates.2da", "rates.2da", "--format", "weidu", { cwd })).toMatchObject({
    code: 0,
    out: "",
  });
  expect((await modscry("diff", "a", "b", "--format", "weidu", { cwd })).err).toContain("neither a table nor a record");
});

test("set offers a mod first in a game that WeiDU manages, and -o writes one without touching the game", async () => {
  const [game, cwd] = [scratchCopy(example("infinity")), scratch()];
  const edit = ["set", "donarumr.2da:RUMORRATE", "VALUE=8", "--in", game];
  expect((await answerOf(...edit)).warnings).toEqual([]);
  writeFileSync(join(game, "WeiDU.log"), "");
  expect((await answerOf(...edit)).warnings[0]).toContain("the better way is -o FOLDER");
  const before = snapshot(game);
  await answerOf("set", "rndtreas.2da:POOR", "6=007", "--in", game, "-o", "gems", { cwd });
  expect(snapshot(game)).toEqual(before);
  expect((await modscry("cat", "rndtreas", "--in", game, "--in", "gems", { cwd })).out).toMatch(
    /POOR +PEARL( +SEAGLASS){2} +003 +007/,
  );
});
