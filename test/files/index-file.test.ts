import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { attempt } from "../../src/core/errors.ts";
import { foldNames, unfoldNames } from "../../src/core/index-file/format.ts";
import { check, makeIndex } from "../../src/index.ts";
import { open } from "../../src/node/open.ts";
import { erf, keyAndBif, moduleIfo, talkTable } from "../support/aurora.ts";
import { answerOf, modscry } from "../support/cli.ts";
import { bytesOf, example, fixture, inMemory, read, scratch } from "../support/files.ts";
import { aurora, gff, textOf } from "./support.ts";

const stock = {
  "nw_here.ncs": "",
  "appearance.2da": aurora("LABEL NAME RACE", "Rat a b", "**** **** ****", "Cat a b"),
  "itempropdef.2da": aurora("Label SubTypeResRef", "Ability iprp_abilities"),
  "iprp_abilities.2da": aurora("Label", "Strength"),
  "spells.2da": aurora("Label ImpactScript", "Old stock_gone"),
};
const surroundings = {
  ...keyAndBif(
    "game",
    "data/nwn_base.key",
    "base",
    Object.fromEntries(Object.entries(stock).map(([name, text]) => [name, bytesOf(text)])),
  ),
  "game/lang/en/data/dialog.tlk": talkTable(["a", "b"]),
  "user/nwn.ini": "",
  "user/hak/top.hak": erf({ "hak_here.ncs": "" }),
  "user/tlk/own.tlk": talkTable(["c"]),
};
const named = (strref) => ["cexolocstring", { strref, strings: [] }];
const module = {
  "m/module.ifo": moduleIfo({ haks: ["top"], talk: "own" }),
  "m/a.utc": gff("UTC ", {
    ScriptDeath: ["resref", "nw_here"],
    ScriptSpawn: ["resref", "hak_here"],
    ScriptRested: ["resref", "nowhere"],
    Appearance_Type: ["word", 1],
    FirstName: named(1),
    LastName: named(2),
  }),
  "m/b.uti": gff("UTI ", {
    LocalizedName: named(0x1000000),
    Description: named(0x1000001),
    PropertiesList: [{ PropertyName: ["word", 0], Subtype: ["word", 1] }],
  }),
  "m/spells.2da": aurora("Label ImpactScript", "Old stock_gone", "New mine_gone"),
};
const real = () => inMemory({ ...surroundings, ...module }, ["game", "user", "m"]);
const indexed = (index, files = module) => inMemory({ ...files, "game.index": index }, ["m", "game.index"]);
const findingsOf = (workspace) => check(workspace, { rules: ["reference"] }).findings;

test.for([
  ["made now", () => makeIndex(real()).bytes],
  ["of version 1", () => read(fixture("index/version-1.index"))],
  ["with a mark and CRLF", () => `\ufeff${textOf(makeIndex(real()).bytes).replaceAll("\n", "\r\n")}`],
])("an index %s gives the findings that the game and the haks give", ([, index]) => {
  const findings = findingsOf(indexed(index()));
  const targets = [
    "nowhere.nss",
    "appearance.2da:1",
    "strref:2",
    "strref:16777217",
    "iprp_abilities.2da:1",
    "mine_gone.nss",
  ];
  expect(findings.map(({ target }) => target.replace(".ncs", ".nss")).sort()).toEqual(targets.sort());
  expect(findings).toEqual(findingsOf(real()));
});

test("a hak that the module no longer lists counts for nothing, and one that the index lacks is missing", () => {
  const listing = (...haks) => indexed(makeIndex(real()).bytes, { "m/module.ifo": moduleIfo({ haks }) });
  expect([listing("TOP").has("hak_here.ncs"), listing().has("hak_here.ncs")]).toEqual([true, false]);
  expect(listing("top", "new").unopenedHaks).toEqual(["new.hak"]);
});

test("an index of an Infinity game has its names, rows and strings", () => {
  const game = open(example("infinity"), { host: undefined });
  const again = inMemory({ "game.index": makeIndex(game).bytes }, ["game.index"]);
  const pastEnd = ({ talk }) => Array.from({ length: 2000 }, (_, at) => talk.isPastEnd(at)).indexOf(true);
  expect([again.game.id, again.hasGameIndex, again.names()]).toEqual([game.game.id, true, game.names()]);
  expect([again.require("strtgold.2da").outline.rowCount, pastEnd(again)]).toEqual([
    game.table("strtgold").rows.length,
    pastEnd(game),
  ]);
});

test("the command writes a file that names no path, and that a check takes", async () => {
  const [home, cwd] = [scratch(surroundings), scratch(module)];
  await modscry("index", "--in", `${home}/game`, "--in", `${home}/user`, "--in", "m", "-o", "game.index", { cwd });
  expect(textOf(read(`${cwd}/game.index`))).toBe(textOf(makeIndex(real()).bytes));
  expect((await answerOf("check", "--in", "m", "--in", "game.index", { cwd })).skipped).toEqual([]);
  expect((await modscry("cat", "appearance.2da", "--in", "game.index", { cwd })).err).toContain("only the name");
});

test("any names come back from being folded", () => {
  const stem = fc.string({ unit: fc.constantFrom(..."ab01 "), minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(fc.uniqueArray(stem), (stems) => {
      expect(unfoldNames(foldNames(stems)).sort()).toEqual(stems.sort());
    }),
  );
});

describe("a bad index", () => {
  const text = () => textOf(makeIndex(real()).bytes);

  test.for([
    [(json) => json.slice(0, 300), "game.index: This index is cut short"],
    [(json) => json.replace('"version": 1', '"version": 2'), "of version 2"],
    [(json) => json.replace('"rows": 3', '"rows": -3'), "one of the wrong kind"],
    [(json) => json.replace("nwnee", "bg2"), "another engine"],
  ])("is one error: %#", ([damage, message]) => {
    expect(() => indexed(damage(text()))).toThrow(message);
  });

  test("never crashes a check", () => {
    const sound = text();
    const tokens = [...sound.matchAll(/"[^"]*"|\d+/g)];
    const damage = fc.tuple(fc.constantFrom(...tokens), fc.constantFrom("null", "[]", "{}", '"x"', "1e9", "7"));
    fc.assert(
      fc.property(damage, ([{ 0: token, index }, other]) => {
        attempt(() => check(indexed(sound.slice(0, index) + other + sound.slice(index + token.length))));
      }),
    );
  });
});
