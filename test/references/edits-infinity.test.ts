import { expect, test } from "vitest";
import { cre, itm } from "../../scripts/examples/infinity/write.ts";
import { cat, find, remove, rename, set, unused, uses } from "../../src/index.ts";
import { open } from "../../src/node/index.ts";
import { editScope } from "../../src/operations/edits/scope.ts";
import { modded, textIn, tp2 } from "../infinity/weidu/support.ts";
import { example } from "../support/files.ts";

const COPIES = "COPY ~zz/zzgem.itm~ ~override~\nCOPY ~zz/zzman.cre~ ~override~\nCOMPILE ~zz/zzman.baf~\n";
const SCRIPT = 'IF True() THEN RESPONSE #100 GiveItemCreate("ZZGEM",Player1,1,0,0) END';
const mod = (more = "", options = {}) =>
  modded(tp2(COPIES + more), {
    files: { "zzgem.itm": itm(), "zzspare.itm": itm(), "zzman.cre": cre({ items: ["zzgem"] }), "zzman.baf": SCRIPT },
    ...options,
  });
const shipped = (workspace) => editScope(workspace).index.workspace;

test("a mod's item is renamed in its creature, its script's source and its installer", () => {
  const workspace = mod();
  const after = shipped(workspace).with(rename(workspace, "zzgem.itm", "zzruby"));
  expect(textIn(after, "zz.tp2")).toBe(tp2(COPIES.replace("zzgem", "zzruby")));
  expect(textIn(after, "zzman.baf")).toBe(SCRIPT.replace("ZZGEM", "ZZRUBY"));
  expect(cat(after, "zzman.cre").fields.items).toMatchObject([{ item: "zzruby" }]);
});

test("a script that the installer writes into a creature follows, where the size of the field is given", () => {
  const write = (size) => `COPY_EXISTING ~zzman.cre~ ~override~ WRITE_ASCII SCRIPT_CLASS ~zzman~ ${size}`;
  const workspace = mod(write("#8"));
  const after = shipped(workspace).with(rename(workspace, "zzman.baf", "zzai"));
  expect(textIn(after, "zz.tp2")).toBe(
    tp2((COPIES + write("#8")).replace("zzman.baf", "zzai.baf").replace("~zzman~", "~zzai~")),
  );
  expect(rename(mod(`${write("(8)")} WRITE_ASCII 0x280 ~zzman~ #32`), "zzman.baf", "zzai").description).toContain(
    "2 references",
  );
  expect(() => rename(mod(write("")), "zzman.baf", "zzai")).toThrow("installer has the name");
});

test.for([
  ["a name of nine characters", "", {}, ["zzgem.itm", "zzgemruby"], "too long"],
  [
    "a name that the installer makes",
    "COPY_EXISTING ~zzgem.itm~ ~override/zztwo.itm~",
    {},
    ["zzspare.itm", "zztwo"],
    "installer makes it",
  ],
  [
    "what only the installer makes",
    "COPY_EXISTING ~zzgem.itm~ ~override/zztwo.itm~",
    {},
    ["zztwo.itm", "zzsix"],
    "ships no file",
  ],
  [
    "a name that another mod installed",
    "",
    { extra: { "game/override/zzold.itm": itm() } },
    ["zzgem.itm", "zzold"],
    "is taken",
  ],
  [
    "a name in the installer's loop",
    "ACTION_FOR_EACH x IN zzgem BEGIN COPY_EXISTING ~%x%.itm~ ~override~ END",
    {},
    ["zzgem.itm", "zzruby"],
    "installer has the name",
  ],
])("a rename refuses %s", ([, more, options, args, message]) => {
  expect(() => rename(mod(more, options), ...args)).toThrow(message);
});

test("the installer's lines are among the uses, and what it never copies is unused and can go", () => {
  const workspace = mod("COPY_EXISTING ~zzman.cre~ ~override~ ADD_CRE_ITEM ~zzgem~ #0 #0 #0 ~NONE~ ~INV~");
  const inInstaller = uses(workspace, "zzgem.itm").references.filter(({ resource }) => resource === "zz.tp2");
  expect(inInstaller.map(({ line }) => line)).toEqual([4, 7]);
  expect(unused(workspace).unused.map(({ resource }) => resource)).toEqual(["zzspare.itm"]);
  expect(remove(workspace, ["zzspare"]).changes).toMatchObject([{ file: "zz/zzspare.itm", removed: true }]);
  expect(() => remove(workspace, ["zzgem"])).toThrow("still used");
});

test.for([
  ["rndtreas.2da:POOR", "6", "PERL", "PEARL"],
  ["spawngrp.2da:1", undefined, "NOBODY", "WRECKER"],
])(
  "set refuses a name that is missing in %s, whose cells may name several kinds of thing",
  ([row, named, wrong, right]) => {
    const workspace = open([example("infinity"), example("infinity-mod")]);
    const column = named ?? workspace.table("spawngrp").columns[0];
    for (const asPatch of [false, true]) {
      expect(() => set(workspace, row, [`${column}=${wrong}`], { asPatch })).toThrow(new RegExp(wrong, "i"));
      expect(set(workspace, row, [`${column}=${right}`], { asPatch }).changes).toHaveLength(1);
    }
  },
);

test("find says that it left out the game's own records, and set says how to patch one", () => {
  const workspace = open(example("infinity"));
  expect(find(workspace, "cutlass.itm")).toMatchObject({
    matches: [],
    notSearched: [expect.stringContaining("--all")],
  });
  expect(find(workspace, "cutlass.itm", { all: true })).toMatchObject({ matches: [{}], notSearched: [] });
  expect(() => set(workspace, "cutlass.itm", ["price=5"])).toThrow("-o FOLDER");
});
