import { describe, expect, test } from "vitest";
import { are, cre, itm, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { whyUnknown } from "../../../src/core/layer.ts";
import { which } from "../../../src/index.ts";
import { parseItem } from "../../../src/infinity/schemas/itm.ts";
import { modscry } from "../../support/cli.ts";
import { fixture, inMemory, under } from "../../support/files.ts";
import { gameFiles } from "../loot/support.ts";
import { HEADER, installedNames, modded, textIn, tp2, wordsIn } from "./support.ts";

const files = {
  "a.itm": itm({ price: 1 }),
  "itm/b.itm": itm(),
  "itm/C.ITM": itm(),
  "x.baf": "",
  "talk.d": "BEGIN zzman IF ~~ THEN BEGIN one SAY ~Hi~ IF ~~ EXIT END",
};
const resources = { "rates.2da": twoDa("A B", ["X 1 2"]), "stock.itm": itm({ price: 7 }) };
const read = (actions, options) => modded(tp2(actions), { files, resources, ...options });
const unknown = (workspace, name) => whyUnknown(workspace.layers, name);
const priceOf = (workspace, name) => workspace.parse(workspace.require(name), parseItem).price;

describe("a mod's layer holds what it installs", () => {
  test.for([
    ["COPY ~zz/a.itm~ ~override/gem.itm~", ["gem.itm"]],
    ["COPY ~ZZ\\ITM~ ~Override\\~", ["b.itm", "c.itm"]],
    ["COPY - ~zz/a.itm~ ~override~ COPY ~zz/a.itm~ ~zz/spare~", []],
    ["COPY ~%MOD_FOLDER%/a.itm~ ~zz/work/d.itm~ COPY ~zz/work~ ~override~", ["d.itm"]],
    ["COPY_EXISTING ~stock.itm~ ~override/clone.itm~ ~stock.itm~ ~override~ BUT_ONLY_IF_IT_CHANGES", []],
    ["COPY_EXISTING ~stock.itm~ ~override/clone.itm~ CREATE CRE VERSION ~V1.0~ ~orc~", ["clone.itm", "orc.cre"]],
    [
      "OUTER_SPRINT s stock DEFINE_ACTION_FUNCTION f BEGIN COPY_EXISTING ~%n%.itm~ ~override/%n%2.itm~ END LAF f STR_VAR n = ~%s%~ END",
      ["stock2.itm"],
    ],
    ["COMPILE ~zz/x.baf~ ~zz/talk.d~", ["talk.d", "x.baf", "x.bcs", "zzman.dlg"]],
    ["EXTEND_TOP ~new.bcs~ ~zz/x.baf~", ["new.bcs", "x.baf"]],
    ["<<<<<<<< .../t.2da\n2DA V1.0\n0\nA\n>>>>>>>>\nCOPY ~.../t.2da~ ~override~", ["t.2da"]],
    ["ACTION_FOR_EACH n IN b c BEGIN COPY ~zz/itm/%n%.itm~ ~override/zz%n%.itm~ END", ["zzb.itm", "zzc.itm"]],
    ["OUTER_FOR (i = 1; i < 3; ++i) BEGIN COPY ~zz/a.itm~ ~override/g%i%.itm~ END", ["g1.itm", "g2.itm"]],
    ["ACTION_BASH_FOR ~zz/itm~ ~^b.*\\.itm$~ BEGIN COPY ~%BASH_FOR_FILESPEC%~ ~override~ END", ["b.itm"]],
    [
      "ACTION_DEFINE_ASSOCIATIVE_ARRAY m BEGIN b => one END ACTION_PHP_EACH m AS k => v BEGIN COPY ~zz/itm/%k%.itm~ ~override/%v%.itm~ END",
      ["one.itm"],
    ],
    [
      "DEFINE_ACTION_FUNCTION f STR_VAR n = x BEGIN COPY ~zz/a.itm~ ~override/%n%.itm~ END LAF f END LAF f STR_VAR n = y END",
      ["x.itm", "y.itm"],
    ],
    [
      "ACTION_IF GAME_IS ~bgee eet~ BEGIN COPY ~zz/itm~ ~override~ END ELSE ACTION_IF GAME_INCLUDES ~tob~ BEGIN COPY ~zz/a.itm~ ~override~ END",
      ["a.itm"],
    ],
    ["ACTION_MATCH ~ab~ WITH ~a~ BEGIN END ~a.~ BEGIN COPY ~zz/a.itm~ ~override~ END DEFAULT FAIL ~no~ END", ["a.itm"]],
    ["/* /* nested */ COPY ~zz/a.itm~ ~override~ */ // COPY ~zz/itm~ ~override~", []],
    ["COPY ~zz/a.itm~ ~override~ ACTION_IF FILE_EXISTS_IN_GAME ~stock.itm~ BEGIN FAIL ~no~ END", []],
  ])("%s", ([actions, names]) => {
    expect(installedNames(read(actions))).toEqual(names);
  });

  test("an included file counts, also one that the installer wrote itself", () => {
    const included = {
      ...files,
      "lib/main.tpa": "<<<<<<<< .../more.tpa\nCOPY ~zz/a.itm~ ~override~\n>>>>>>>>\nINCLUDE ~.../more.tpa~\nEND",
    };
    expect(installedNames(read("INCLUDE ~zz/lib/main.tpa~", { files: included }))).toEqual(["a.itm"]);
  });

  test("the TP2 may lie beside its folder, or in a folder that was renamed, or one level down", () => {
    const installer = tp2("COPY ~zz/a.itm~ ~override~");
    const beside = { "d/setup-zz.tp2": installer, "d/zz/a.itm": itm() };
    const renamed = { "zz-main/zz.tp2": installer, "zz-main/a.itm": itm() };
    const inside = { "d/zz/zz.tp2": installer, "d/zz/a.itm": itm() };
    for (const [all, input] of [
      [beside, "d/zz"],
      [beside, "d"],
      [beside, "d/setup-zz.tp2"],
      [renamed, "zz-main"],
      [inside, "d"],
    ])
      expect(installedNames(inMemory(all, [input])), input).toEqual(["a.itm"]);
  });

  test("nothing in its BACKUP folder is taken for its own", () => {
    const workspace = modded("BACKUP ~zz/bak~ AUTHOR ~~ BEGIN ~x~", {
      files: { "bak/0/stock.itm": itm(), "a.itm": itm() },
    });
    expect([...workspace.layers[0].shipped.names()].sort()).toEqual(["a.itm", "zz.tp2"]);
  });
});

describe("patches", () => {
  test("literal ones are applied, in order, and one mod's on top of another's", () => {
    const later = { "yy/yy.tp2": tp2("COPY_EXISTING ~rates.2da~ ~override~ SET_2DA_ENTRY 1 1 4 ~009~") };
    const first = { "zz/zz.tp2": tp2("APPEND ~rates.2da~ ~Y 3 4~ APPEND_COL ~rates.2da~ ~$ $ C 5 6~") };
    const workspace = inMemory({ ...gameFiles(resources), ...first, ...later }, ["game", "zz", "yy"]);
    expect(wordsIn(textIn(workspace, "rates.2da")).slice(2)).toEqual(["A B C", "X 1 2 5", "Y 9 4 6"]);
    expect(unknown(workspace, "rates.2da")).toBeUndefined();
  });

  test("a clone is patched apart from its original", () => {
    const workspace = read("COPY_EXISTING ~stock.itm~ ~override/dear.itm~ SAY NAME2 ~Dear~ WRITE_LONG 0x34 (100 * 9)");
    expect([priceOf(workspace, "stock.itm"), priceOf(workspace, "dear.itm")]).toEqual([7, 900]);
  });

  test.for([
    ["COPY_EXISTING ~rates.2da~ ~override~ LPF theirs END", "rates.2da", "(theirs, zz.tp2:4)"],
    ["COPY_EXISTING ~rates.2da~ ~override~ SET_2DA_ENTRY 0 1 3 RANDOM (1 6)", "rates.2da", "SET_2DA_ENTRY"],
    ["COPY_EXISTING ~rates.2da~ ~override~ SET_2DA_ENTRY 0 1 3 5 NEW_PATCH 1", "rates.2da", "not followed"],
    ["ACTION_READLN a ACTION_IF a BEGIN APPEND ~rates.2da~ ~Y 3 4~ END", "rates.2da", "under a condition"],
    ["COPY_EXISTING_REGEXP GLOB ~.*\\.itm~ ~override~ WRITE_LONG 0x34 THIS * 2 BUT_ONLY", "stock.itm", "*.itm"],
    ["ACTION_READLN a COPY ~zz/a.itm~ ~override/gem%a%.itm~", "gem7.itm", "names like gem*.itm"],
    ["ACTION_READLN a ACTION_READLN b COPY_EXISTING ~%a%.itm~ ~override/%b%.itm~", "gem7.itm", "names like *.itm"],
    ["INCLUDE ~other/lib.tpa~", "stock.itm", "anything may change"],
  ])("what is not followed is unknown: %s", ([actions, name, why]) => {
    expect(unknown(read(actions), name)).toContain(why);
  });

  test("a patch of all items makes neither a missing item, nor a table, nor a later copy unknown", () => {
    const workspace = read("COPY_EXISTING_REGEXP ~.*\\.itm~ ~override~ LPF theirs END COPY ~zz/a.itm~ ~override~");
    expect(["none.itm", "rates.2da", "a.itm"].map((name) => unknown(workspace, name))).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  test("a record of unknown name and type that gains an effect is no table", () => {
    const workspace = read("ACTION_READLN a COPY_EXISTING ~%a%~ ~override~ LPF ADD_CRE_EFFECT END");
    expect(["stock.itm", "rates.2da"].map((name) => unknown(workspace, name) !== undefined)).toEqual([true, false]);
  });

  test("a file that is shipped but not installed can still be shown by its name", async () => {
    const { code, err } = await modscry("cat", "zzforgot.itm", "--in", fixture("weidu/zzren"));
    expect([code, err]).toEqual([0, expect.stringContaining("read as it is shipped")]);
  });

  test("which says where the installer makes a file", () => {
    expect(which(read("\nAPPEND ~rates.2da~ ~Y 3 4~"), "rates.2da").notes).toEqual([
      "The installer makes it (zz/zz.tp2:5).",
    ]);
  });

  test("a mod that is installed already is read over its own backup, and not applied twice", () => {
    const extra = under("game", {
      "WeiDU.log": "~ZZ/ZZ.TP2~ #0 #0 // Test",
      "zz/zz.tp2": tp2(""),
      "zz/backup/0/UNINSTALL.0": "override/rates.2da\n",
      "override/rates.2da": twoDa("A B", ["X 1 2", "Y 3 4"]),
    });
    expect(wordsIn(textIn(read("APPEND ~rates.2da~ ~Y 5 6~", { extra }), "rates.2da")).slice(3)).toEqual([
      "X 1 2",
      "Y 5 6",
    ]);
  });
});

describe("components", () => {
  const copy = (name) => `COPY ~zz/a.itm~ ~override/${name}.itm~`;
  const installer = `${HEADER}
    BEGIN ~First~ ${copy("first")}
    BEGIN ~Red~ DESIGNATED 10 SUBCOMPONENT ~Colour~ ${copy("red")}
    BEGIN ~Blue~ SUBCOMPONENT ~Colour~ ${copy("blue")}
    BEGIN ~Trilogy~ REQUIRE_PREDICATE GAME_IS ~bgt~ ~No~ ${copy("bgt")}
    BEGIN ~Extra~ REQUIRE_COMPONENT ~setup-zz.tp2~ 0 ~No~ ${copy("extra")}`;
  const namesWith = (options) =>
    installedNames(modded(installer, { files, ...options })).map((name) => name.slice(0, -4));

  test("all that fit the game are read, with the first of each set of alternatives, and a note says so", () => {
    expect(namesWith()).toEqual(["extra", "first", "red"]);
    expect(modded(installer, { files }).notices[0].message).toContain(
      "without 1 that WeiDU would refuse here (12) and 1 alternative (11)",
    );
    expect(namesWith({ game: "bg2", resources: { "ar7200.are": are(), "orc.cre": cre() } })).toContain("bgt");
  });

  test("they can be chosen by number, and a number that the mod lacks is an error", () => {
    expect(namesWith({ components: [11] })).toEqual(["blue"]);
    expect(() => namesWith({ components: [2] })).toThrow("There is no component 2. Choose from 0, 10, 11, 12 and 13.");
  });
});
