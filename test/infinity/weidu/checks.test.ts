import { join } from "node:path";
import { expect, test } from "vitest";
import { cre, itm, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { check } from "../../../src/index.ts";
import { open } from "../../../src/node/index.ts";
import { corpus, describeCorpus, fixture, read, scratch } from "../../support/files.ts";
import { bell } from "../loot/support.ts";
import { found, HEADER, modded, tp2 } from "./support.ts";

const files = { "a.itm": itm() };
const COPY = "COPY ~zz/a.itm~ ~override~";

test("a sound mod has no findings, whatever is wrong with the rest of the override", () => {
  const extra = { "game/override/orc.cre": cre({ items: ["nothing"] }), "game/override/rndtreas.2da": bell("NOTHING") };
  expect(
    found(modded(tp2(`${COPY} COPY_EXISTING ~rndtreas.2da~ ~override~ SET_2DA_ENTRY 0 1 20 5`), { files, extra })),
  ).toEqual([]);
});

test("a file that is copied but not shipped is found in any alternative, unless the installer looks first", () => {
  const installer = `${HEADER}BEGIN ~A~ SUBCOMPONENT ~S~ ${COPY}
    ACTION_IF FILE_EXISTS ~zz/b.itm~ BEGIN COPY ~zz/b.itm~ ~override~ END COPY ~zz/b.itm~ ~override~ IF_EXISTS LOAD_TRA ~zz/b.tra~
    BEGIN ~B~ SUBCOMPONENT ~S~ COPY ~zz/itm/a.itm~ ~override~`;
  expect(check(modded(installer, { files })).findings).toMatchObject([
    { rule: "weidu/not-shipped", line: 5, hint: "Did you mean zz/a.itm?" },
  ]);
});

test("a file is never installed only if no game and no choice would install it", () => {
  const all = { ...files, "old/a.itm": itm(), "tutu/b.itm": itm(), "built/c1.itm": itm(), "manual/picture.bmp": "" };
  const actions = `${COPY} ACTION_IF GAME_IS ~tutu~ BEGIN COPY ~zz/tutu~ ~override~ END ACTION_READLN n COPY ~zz/built/c%n%.itm~ ~override/c.itm~`;
  expect(found(modded(tp2(actions), { files: all }))).toEqual(["warning weidu/never-installed zz/old/a.itm"]);
});

const TREASURE = { resources: { "rndtreas.2da": bell("001") }, files };

test.for(["9 1 20", "0 25 20"])("SET_2DA_ENTRY %s is past the table, so the install fails", (place) => {
  const actions = `${COPY} COPY_EXISTING ~rndtreas.2da~ ~override~ SET_2DA_ENTRY ${place} 5`;
  const caught = actions.replace(/SET_2DA.*/, "PATCH_TRY $& WITH DEFAULT END");
  expect(found(modded(tp2(caught), TREASURE))).toEqual([]);
  expect(found(modded(tp2(actions), TREASURE))).toEqual(["error weidu/bad-patch zz/zz.tp2:4"]);
});

test("a bad cell is placed at the patch that wrote it, not at the last patch of its row", () => {
  const actions = `${COPY} COPY_EXISTING ~rndtreas.2da~ ~override~\nSET_2DA_ENTRY 0 1 20 ZZTYPO\nSET_2DA_ENTRY 0 2 20 A`;
  expect(found(modded(tp2(actions), TREASURE))).toEqual(["error loot/missing-item zz/zz.tp2:5"]);
});

test("a name that is cut to its field is looked for as it is cut, and notes can be had without the game's", () => {
  const actions = "COPY ~zz/a.cre~ ~override~ WRITE_ASCII DIALOG ~zztalkative~ #8 REMOVE_CRE_ITEM ~none~";
  const workspace = modded(tp2(actions), {
    files: { "a.cre": cre() },
    resources: { "b.cre": cre({ items: ["gone"] }) },
  });
  expect(check(workspace).findings).toMatchObject([{ message: "It gives a.cre zztalkat.dlg, which does not exist." }]);
  expect(found(workspace, { notes: true })).toEqual(["note reference/missing-resource zz/a.cre", ...found(workspace)]);
});

test("it is the installed name that must be short", () => {
  const long = { "a_very_long_name.itm": itm(), "b.itm": itm() };
  const actions = "COPY ~zz/a_very_long_name.itm~ ~override/a.itm~\nCOPY ~zz/b.itm~ ~override/ninechars.itm~";
  expect(found(modded(tp2(actions), { files: long }))).toEqual(["error weidu/long-name zz/zz.tp2:5"]);
});

test("an @number is looked for in what each language loads, for the installer and for each script", () => {
  const installer = `${HEADER}AUTO_TRA ~zz/%s~
    LANGUAGE ~English~ ~en~ ~zz/en/setup.tra~ LANGUAGE ~German~ ~de~ ~zz/de/setup.tra~
    LANGUAGE ~French~ ~fr~ ~zz/en/setup.tra~ ~zz/fr/setup.tra~
    BEGIN @1 PRINT @2 WITH_TRA ~zz/en/more.tra~ BEGIN PRINT @3 END COMPILE ~zz/x.d~`;
  const texts = {
    "en/setup.tra": "@1 = ~a~ @2 = ~b~",
    "de/setup.tra": "@1 = ~a~ // @2 = ~b~",
    "en/more.tra": "@3 = ~c~",
  };
  const dialogue = {
    "x.d": "BEGIN x\nIF ~~ one SAY @7 IF ~~ EXIT END",
    "en/x.tra": "@7 = ~g~",
    "de/x.tra": "@7 = ~g~ [SOUND]",
  };
  expect(
    check(modded(installer, { files: { ...texts, ...dialogue } })).findings.map(
      ({ file, line, cause }) => `${file}:${line} ${cause}`,
    ),
  ).toEqual(["zz/x.d:2 @7 for fr", "zz/zz.tp2:6 @2 for de"]);
});

test("a bad appended row is reported at its line in the installer", () => {
  const resources = { "rates.2da": twoDa("A B", ["X 1 2"]), "rndtreas.2da": bell("001") };
  const actions = `APPEND ~rates.2da~ ~Y 1~\nAPPEND ~rndtreas.2da~ ~ROW2${" NOTHING".repeat(19)}~\nAPPEND ~rate.2da~ ~Y 1 2~`;
  expect(found(modded(tp2(actions), { resources })).sort()).toEqual([
    "error loot/missing-item zz/zz.tp2:5",
    "error weidu/bad-row zz/zz.tp2:6",
    "warning weidu/bad-row zz/zz.tp2:4",
  ]);
});

test("a finding about what is unknown is at most a note", () => {
  const orc = { ...files, "orc.cre": cre({ items: ["gem7"] }) };
  const severities = (actions) =>
    check(modded(tp2(`${COPY} ${actions}`), { files: orc }), { rules: ["loot/missing-item"] }).findings.map(
      ({ severity }) => severity,
    );
  expect(severities("COPY ~zz/orc.cre~ ~override~ SAY NAME1 ~Orc~ WRITE_ASCIIE 0x280 ~%SOURCE_RES%~ #32")).toEqual([
    "error",
  ]);
  expect(severities("COPY ~zz/orc.cre~ ~override~ REMOVE_CRE_ITEM ~gem7~")).toEqual(["note"]);
  expect(severities("COPY ~zz/orc.cre~ ~override~ ACTION_READLN n COPY ~zz/a.itm~ ~override/gem%n%.itm~")).toEqual([
    "note",
  ]);
});

test.for([
  ["COPY_EXISTING ~typo.itm~ ~override~", ["error weidu/missing-resource"]],
  [
    "COPY_EXISTING ~typo.itm~ ~override~ IF_EXISTS ACTION_READLN a ACTION_IF a BEGIN COPY_EXISTING ~typo.itm~ ~override~ END",
    [],
  ],
  ["COPY_EXISTING ~orc.cre~ ~override~ ADD_CRE_ITEM ~typo~ #0 #0 #0 ~NONE~ ~INV~", ["error weidu/missing-resource"]],
  [
    "COPY_EXISTING ~orc.cre~ ~override~ ADD_CRE_ITEM ~late~ #0 #0 #0 ~NONE~ ~INV~ COPY ~zz/a.itm~ ~override/late.itm~",
    [],
  ],
  ["COPY_EXISTING ~orc.cre~ ~override~ WRITE_ASCII DIALOG ~typo~ #8", ["warning reference/missing-resource"]],
  [
    "COPY_EXISTING ~orc.cre~ ~override~ WRITE_ASCII DIALOG ~typo~ #8 LPF theirs END",
    ["warning weidu/missing-resource"],
  ],
  ["COPY_EXISTING ~a.itm~ ~override~ WRITE_LONG 0x3400 1", ["error weidu/bad-patch"]],
  ["COPY_EXISTING ~a.itm~ ~override~ PATCH_IF SOURCE_SIZE > 0x3400 BEGIN WRITE_LONG 0x3400 1 END", []],
  ["COPY_EXISTING ~a.itm~ ~override~\n  WRITE_LNG 0x34 1", ["error weidu/bad-patch"]],
])("a typo in a patch is found, and a guarded one is not: %s", ([actions, expected]) => {
  const workspace = modded(tp2(`${COPY} ${actions}`), { files, resources: { "orc.cre": cre() } });
  expect(found(workspace).map((line) => line.replace(/ \S+$/, ""))).toEqual(expected);
});

test("a script that may not be compiled in this game is not held against it", () => {
  const scripts = { "a.baf": 'IF True() THEN RESPONSE #100 CreateCreature("typo",[1.1],0) END' };
  const rules = (actions) => found(modded(tp2(actions), { files: scripts }));
  expect(rules("COMPILE ~zz/a.baf~")).toEqual(["error reference/missing-resource zz/a.baf:1"]);
  expect(rules("ACTION_READLN n COMPILE ~zz/%n%.baf~")).toEqual([]);
});

test("a mod for another game gets one message", () => {
  const installer = tp2("REQUIRE_PREDICATE GAME_IS ~bgt eet~ ~No~ COPY ~zz/orc.cre~ ~override~");
  const { findings } = check(modded(installer, { files: { "orc.cre": cre({ items: ["a", "b"] }) } }));
  expect(findings).toMatchObject([
    { rule: "weidu/will-not-install", message: expect.stringContaining("GAME_IS ~bgt eet~") },
  ]);
});

test.for([
  [tp2("ACTION_IF 1 BEGIN\nPRINT ~a~"), {}, "zz/zz.tp2:4"],
  [tp2("PRINT ~a"), {}, "zz/zz.tp2:4"],
  [`\ufeff${tp2("")}`, {}, "zz/zz.tp2:1"],
  [Buffer.from(`\ufeff${tp2("")}`, "utf16le"), {}, "zz/zz.tp2:1"],
  [tp2("INCLUDE ~zz/a.tpa~"), { "a.tpa": "\n/* open" }, "zz/a.tpa:2"],
  [tp2("LOAD_TRA ~zz/a.tra~ PRINT @1"), { "a.tra": "@1 = ~a~\n@2 = ~b" }, "zz/a.tra:2"],
])("code that WeiDU cannot read is one error with its line (%#)", ([installer, others, place]) => {
  expect(found(modded(installer, { files: others }))).toEqual([`error file/unreadable ${place}`]);
});

describeCorpus("small mods over a real KEY", () => {
  const opened = (name) =>
    open([scratch({ "chitin.key": read(corpus("infinity/bg2ee/chitin.key")) }), fixture(join("weidu", name))]);
  const causes = (name) => check(opened(name)).findings.map(({ resource, cause }) => `${resource} ${cause}`);

  test("each ordinary mistake is found", () => {
    const all = causes("zzbad").join("\n");
    for (const fault of [
      "zzcut.itm",
      "zzcut.spl",
      "zztoolongname.itm",
      "nosuch.itm",
      "@99",
      "zzman.baf zznoitm",
      "zzman.baf zznocre",
      "zzman.cre",
      "zzwand.itm",
      "zznoitem",
    ])
      expect(all).toContain(fault);
  });

  test("a renamed and a cloned item exist, and a list that is only read gets no finding", () => {
    expect(causes("zzren").map((cause) => cause.split(" ")[0])).toEqual(["zzforgot.itm", "zzthug.cre"]);
    expect(causes("zzren")[1]).toContain("zzforgot");
  });
});
