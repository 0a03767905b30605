import fc from "fast-check";
import { expect, test } from "vitest";
import { itm, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { check } from "../../../src/index.ts";
import { INSTALLER_FILES } from "../../../src/infinity/weidu/links.ts";
import { harmed, harms, RUNS, valueOrOwnError } from "../../damage/harm.ts";
import { bytesOf } from "../../support/files.ts";
import { modded, tp2 } from "./support.ts";

function linksIn(name, text) {
  const context = { name, game: { id: "bg2ee" }, own: (parser) => parser(bytesOf(text)), table() {}, parse() {} };
  return INSTALLER_FILES.links(context);
}

const INSTALLER = tp2(`COPY ~zz/itm/Gem.itm~ ~override/gem%n%.itm~ SAY NAME1 ~Plain words~
COPY_EXISTING orc.cre override ADD_CRE_ITEM ~gem~ #0 #0 #0 ~NONE~ ~INV~
ACTION_FOR_EACH n IN gem BEGIN APPEND ~rates.2da~ ~ROW gem~ END
<<<<<<<< .../x.baf
IF True() THEN RESPONSE #100
  GiveItemCreate("gem",Player1,0,0,0) END
>>>>>>>>
OUTER_FOR (i = 0; i < 3; ++i) BEGIN ACTION_IF i = 1 BEGIN LAF f INT_VAR i RET j END END ELSE BEGIN PRINT @1 END END`);

test("file names and typed arguments are certain, and other words and built names are doubtful", () => {
  const links = linksIn("zz.tp2", INSTALLER).filter(({ to }) => to.key.startsWith("gem"));
  expect(
    links.map(({ to, certain, line, range }) => [
      line,
      to.key,
      to.scope,
      certain,
      INSTALLER.slice(range.start, range.end),
    ]),
  ).toEqual([
    [4, "gem", "itm", true, "Gem"],
    [4, "gem*", "itm", false, "gem%n%"],
    [5, "gem", "itm", true, "gem"],
    [6, "gem", "", false, "gem"],
    [6, "gem", "", false, "gem"],
    [9, "gem", "itm", true, "gem"],
  ]);
});

test("a translation points at its sounds", () => {
  expect(linksIn("a.tra", "@1 = ~Hi [there]~ [HELLO01]").map(({ to }) => `${to.key}.${to.scope}`)).toEqual([
    "hello01.wav",
  ]);
});

test("a damaged installer is read or reported, and never crashes", () => {
  const others = { files: { "itm/gem.itm": itm() }, resources: { "rates.2da": twoDa("A", ["X 1"]) } };
  fc.assert(
    fc.property(harms, (steps) => {
      const bytes = harmed(bytesOf(INSTALLER), steps);
      valueOrOwnError(() => linksIn("zz.tp2", bytes));
      expect(check(modded(bytes, others)).game).toBe("bg2ee");
    }),
    { numRuns: RUNS },
  );
});

test.for([
  "OUTER_WHILE 1 BEGIN END",
  "OUTER_SPRINT a ~x~ OUTER_WHILE 1 BEGIN OUTER_SPRINT a ~%a%%a%~ END",
  "DEFINE_ACTION_FUNCTION f BEGIN LAF f END END LAF f END",
  "INCLUDE ~zz/zz.tp2~",
  "COPY ~zz/a.itm~ ~override~ INSERT_BYTES 0 2000000000",
  `OUTER_SET a = ${"(".repeat(100_000)}`,
  `OUTER_SET a = 1${" + 1".repeat(100_000)}`,
  "ACTION_IF 1 BEGIN ".repeat(100_000),
])("an installer that would run or nest without end is still read (%#)", (actions) => {
  expect(check(modded(tp2(actions), { files: { "a.itm": itm() } })).game).toBe("bg2ee");
});
