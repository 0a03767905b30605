import { describe, expect, test } from "vitest";
import { are, cre, itm, spl } from "../../scripts/examples/infinity/write.ts";
import { cat, find, remove, rename, set, unused, uses } from "../../src/index.ts";
import { open } from "../../src/node/index.ts";
import { editScope } from "../../src/operations/edits/scope.ts";
import { select } from "../../src/operations/edits/select.ts";
import { modded, textIn, tp2 } from "../infinity/weidu/support.ts";
import { example, fixture, read } from "../support/files.ts";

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

const EFFECT = { opcode: 0x10, resource2: 0x70 };
function effectFile(opcode, resource2) {
  const bytes = Buffer.alloc(0x110);
  bytes.write("EFF V2.0");
  bytes.writeUInt32LE(opcode, EFFECT.opcode);
  bytes.write(resource2, EFFECT.resource2);
  return bytes;
}

test.for([
  [67, "zzpuff.vvc", true],
  [122, "zzpuff.itm", true],
  [127, "zzpuff.vvc", false],
])("the second resource of effect %i names %s", ([opcode, name, certain]) => {
  const workspace = modded(tp2("COPY ~zz/zz.eff~ ~override~"), { files: { "zz.eff": effectFile(opcode, "ZZPUFF") } });
  expect(uses(workspace, name).references).toMatchObject([{ resource: "zz.eff", path: "resource2", certain }]);
});

test("an animation's name means its VVC, and not the BAM of that name which it plays", () => {
  const vvc = Buffer.alloc(0x1ec);
  vvc.write("VVC V1.0ZZPUFF");
  const files = { "zz.eff": effectFile(67, "ZZPUFF"), "zzpuff.vvc": vvc, "zzpuff.bam": "BAM V1  " };
  const changed = (name) =>
    rename(modded(tp2(""), { files }), name, "zzmist").changes.flatMap(({ resource, details }) =>
      details.length > 0 ? resource : [],
    );
  expect([changed("zzpuff.vvc"), changed("zzpuff.bam")]).toEqual([["zz.eff"], ["zzpuff.vvc"]]);
});

describe("a spell that a kit's table gives", () => {
  const SPELL = "COPY ~zz/zzbolt.spl~ ~override~\n";
  const kit = (more, files = {}) => modded(tp2(SPELL + more), { files: { "zzbolt.spl": spl(), ...files } });
  const after = (workspace, name) => textIn(shipped(workspace).with(rename(workspace, "zzbolt.spl", "zzspark")), name);

  test("follows in the installer's strings", () => {
    const row = (name, big) => `APPEND ~clab.2da~ ~ABILITY2 GA_${name} ****\nABILITY3 AP_${big}~`;
    expect(after(kit(row("zzbolt", "ZZBOLT")), "zz.tp2")).toContain(row("zzspark", "ZZSPARK"));
  });

  test("is refused in a pattern, where more of a name may follow", () => {
    expect(() => after(kit("COPY_EXISTING ~clab.2da~ ~override~ REPLACE_TEXTUALLY ~GA_zzbolt[12]~ ~x~"))).toThrow(
      "zz.tp2:5",
    );
  });

  test.for([1, 2, 5])("follows in %i rows without a header, which the installer appends", (count) => {
    const rows = (name) => `${`ABILITY GA_${name} ****\r\n`.repeat(count - 1)}LAST **** **** **** AP_${name}`;
    const workspace = kit("COPY_EXISTING ~clab.2da~ ~override~ APPEND_FILE ~zz/rows.2da~", {
      "rows.2da": rows("zzbolt"),
    });
    expect(after(workspace, "rows.2da")).toBe(rows("zzspark"));
  });

  test("is refused in a text file that the installer reads, but not in a readme", () => {
    const files = { "rows.txt": "\nABILITY GA_zzbolt", "readme.txt": "zzbolt is new" };
    expect(rename(kit("", files), "zzbolt.spl", "zzspark").doubtful).toEqual([]);
    const workspace = kit("COPY ~zz/rows.txt~ ~zz/rows.txt~", files);
    expect(() => rename(workspace, "zzbolt.spl", "zzspark")).toThrow("rows.txt:2");
  });
});

test.for([
  ["copies it", "OUTER_SPRINT s ~zzsp~ COPY ~zz/%s%are.itm~ ~override~"],
  [
    "copies it in another game",
    "ACTION_IF GAME_IS ~iwdee~ BEGIN OUTER_SPRINT s ~zzsp~ COPY ~zz/%s%are.itm~ ~override~ END",
  ],
  ["appends it to a table", "ACTION_FOR_EACH s IN spare BEGIN APPEND ~kits.2da~ ~zz%s% 1~ END"],
  [
    "gives it to a creature",
    "OUTER_SPRINT p ~zz~ COPY ~zz/zzman.cre~ ~override~ ADD_CRE_ITEM ~%p%spare~ #0 #0 #0 ~NONE~ ~INV~",
  ],
  [
    "patches it in an alternative",
    "COPY ~zz/zzspare.itm~ ~override~ BEGIN ~A~ SUBCOMPONENT ~g~ BEGIN ~B~ SUBCOMPONENT ~g~ OUTER_SPRINT s ~spare~ COPY_EXISTING ~zz%s%.itm~ ~override~",
  ],
  ["patches it", "COPY ~zz/zzspare.itm~ ~override~ OUTER_SPRINT s ~spare~ COPY_EXISTING ~zz%s%.itm~ ~override~"],
  [
    "writes it into a record",
    "COPY ~zz/zzspare.itm~ ~override~ ACTION_FOR_EACH s IN are BEGIN COPY ~zz/zz.eff~ ~override~ WRITE_ASCIIE 0x70 ~zzsp%s%~ #8 END",
  ],
])("a rename is refused where the installer joins the name from pieces, and %s", ([, actions]) => {
  const files = { "zzspare.itm": itm(), "zzother.itm": itm(), "zz.eff": effectFile(122, ""), "zzman.cre": cre({}) };
  expect(() => rename(modded(tp2(actions), { files }), "zzspare.itm", "zznew")).toThrow(
    "puts the name zzspare together",
  );
  expect(rename(modded(tp2(actions), { files }), "zzother.itm", "zznew").changes).toHaveLength(2);
});

test.for(["zzspare", "ZZSPARE.ITM", "zz/zzspare.itm"])(
  "a rename is refused where the installer takes %s from a TRA into a variable, but not where it only shows it",
  (text) => {
    const files = { "zzspare.itm": itm(), "zzother.itm": itm(), "en.tra": `@1 = ~Hello~\n@2 = ~${text}~\n` };
    const workspace = (actions) => modded(tp2(`LOAD_TRA ~zz/en.tra~ COPY ~zz~ ~override~ ${actions}`), { files });
    const reading = workspace("OUTER_SPRINT n @2 COPY_EXISTING ~%n%.itm~ ~override~");
    expect(() => rename(reading, "zzspare.itm", "zznew")).toThrow("en.tra:2");
    expect(rename(reading, "zzother.itm", "zznew").changes).toHaveLength(2);
    expect(rename(workspace("PRINT @2 OUTER_SPRINT n @1"), "zzspare.itm", "zznew").changes).toHaveLength(2);
  },
);

describe.for(["", "BEGIN ~A~ SUBCOMPONENT ~g~ BEGIN ~B~ SUBCOMPONENT ~g~"])(
  "a rename after '%s' is refused",
  (lead) => {
    const workspace = (actions) => modded(tp2(`${lead} ${actions}`), { files: { "zzgem.itm": itm() } });

    test("where the installer would no longer pick the file", () => {
      const picking = workspace("ACTION_BASH_FOR ~zz~ ~^zzg.*~ BEGIN COPY ~%BASH_FOR_FILESPEC%~ ~override~ END");
      expect(() => rename(picking, "zzgem.itm", "zzruby")).toThrow("would not install zzruby.itm");
      expect(rename(picking, "zzgem.itm", "zzgum").changes).toHaveLength(2);
    });

    test("where the installer makes another file's name of it", () => {
      const deriving = workspace(
        "COPY ~zz/zzgem.itm~ ~override~ SPRINT b ~%SOURCE_RES%~ COPY_EXISTING ~zzgem.itm~ ~override/%b%2.itm~",
      );
      expect(() => rename(deriving, "zzgem.itm", "zzruby")).toThrow("would not install zzgem2.itm");
    });
  },
);

test("a rename is refused where the installer writes the new name into a record, for a file that keeps the old", () => {
  const actions = "COPY ~zz/zzcove.are~ ~override~ WRITE_ASCIIE 0x94 ~%SOURCE_RES%~ #8 COMPILE ~zz/zzcove.baf~";
  const workspace = modded(tp2(actions), { files: { "zzcove.are": are(), "zzcove.baf": SCRIPT } });
  expect(() => rename(workspace, "zzcove.are", "zzbay")).toThrow("zzbay.are would name zzbay.bcs");
});

test("a dialogue is renamed in an altered transition, and among the further ones whose actions are replaced", () => {
  const changes = (name) =>
    `ALTER_TRANS other BEGIN 0 END BEGIN 0 END BEGIN "EPILOGUE" ~EXTERN ${name} 0~ END\nREPLACE_ACTION_TEXT other ~a~ ~b~ other ${name} UNLESS ~c~\nBEGIN ${name}\nBEGIN other`;
  const workspace = modded(tp2("COMPILE ~zz/talk.d~"), { files: { "talk.d": changes("zzold") } });
  const after = shipped(workspace).with(rename(workspace, "zzold.dlg", "zznewer"));
  expect(textIn(after, "talk.d")).toBe(changes("zznewer"));
});

test("a rename is refused where a D file searches a dialogue's actions for the name", () => {
  const files = { "zzgem.itm": itm(), "talk.d": 'REPLACE_ACTION_TEXT other ~TakePartyItem("zzgem")~ ~NoAction()~' };
  expect(() => rename(modded(tp2("COMPILE ~zz/talk.d~"), { files }), "zzgem.itm", "zzruby")).toThrow("talk.d:1");
});

test.for([
  ["quay.are", "regions[0].entrance=Nope", "Nope"],
  ["marsh.are", "entrances[0].name=Other", "marsh.are lacks"],
])("set refuses an exit to an entrance that is not there: %s %s", ([area, value, problem]) => {
  expect(() => set(open([example("infinity")]), area, [value], { asPatch: true })).toThrow(problem);
});

test("an area that keeps variables takes a name of the same length, in a script's source and compiled", () => {
  const [source, compiled] = ["source/ferry.baf", "compiled/ferry.bcs"].map((file) => read(fixture(`scripts/${file}`)));
  const workspace = modded(tp2("COPY ~zz~ ~override~"), {
    files: { "ar0100.are": are(), "a.baf": source, "b.bcs": compiled },
  });
  const after = shipped(workspace).with(rename(workspace, "ar0100.are", "zz0200"));
  for (const name of ["a.baf", "b.bcs"])
    expect(textIn(after, name)).toBe(textIn(shipped(workspace), name).replaceAll("AR0100", "ZZ0200"));
  expect(() => rename(workspace, "ar0100.are", "zz020")).toThrow("only a name of 6 characters fits");
});

test.for([
  ["zz\\run.bat", "copy zz\\more\\ZZGEM.itm override"],
  ["zz/run.bat", "rem *.itm\r\nfor %%f in (zz\\m*\\zzg*.itm) do copy %%f override"],
  ["cp -r zz/more override", ""],
])("a file is not unused where a shell command may copy it: %s, %s", ([command, script]) => {
  const files = { "more/zzgem.itm": itm(), "zzspare.itm": itm(), "run.bat": script };
  const workspace = modded(tp2(`AT_NOW ~${command}~`), { files });
  expect(unused(workspace).unused.map(({ resource }) => resource)).toEqual(["zzspare.itm"]);
});

test("a rename warns where a pattern of the installer's will no longer fit", () => {
  const workspace = mod("COPY_EXISTING_REGEXP GLOB ~zzg[aeiou]m.itm~ ~override~ WRITE_LONG 0x34 1");
  expect(rename(workspace, "zzgem.itm", "zzruby").warnings.join()).toMatch(
    /a pattern that fits zzgem, and not zzruby.*zz\.tp2:7/,
  );
  expect(rename(workspace, "zzgem.itm", "zzgum").warnings).toEqual([]);
});

test("a name in a table stops a rename where only the installer reads that table", () => {
  const files = { "zzgem.itm": itm(), "list.2da": "2DA V1.0\n0\n NAME\n0 zzgem\n" };
  const renaming = (actions) => rename(modded(tp2(actions), { files }), "zzgem.itm", "zzruby");
  expect(() => renaming("COPY - ~zz/list.2da~ ~zz/list.2da~")).toThrow("list.2da:4");
  expect(renaming("COPY ~zz/list.2da~ ~override~").doubtful).toMatchObject([{ resource: "list.2da" }]);
});

test("a spell belongs to another by one more letter but not a digit, and a picture that nothing names gets a warning", () => {
  const files = { "zzfire.spl": spl(), "zzfire2.spl": spl(), "zzfireb.spl": spl(), "zzg1.bam": "BAM V1  " };
  const renaming = (name) => rename(modded(tp2(""), { files }), name, "zznew");
  expect(renaming("zzfire2").warnings).toEqual([]);
  expect(() => renaming("zzfireb")).toThrow("after zzfire.spl");
  expect(renaming("zzg1").warnings.join()).toContain("No file that the game loads names this .bam");
});

test("a table that is cut short after its signature still stops a rename", () => {
  const workspace = modded(tp2(COPIES), { files: { "zzgem.itm": itm(), "cut.2da": "2DA V1.0\n" } });
  expect(() => rename(workspace, "zzgem.itm", "zzruby")).toThrow("cut short");
});

test("a bare name that a D file puts into triggers stops a rename", () => {
  const files = { "zzgem.itm": itm(), "zz.d": "REPLACE_TRIGGER_TEXT mazzy ~sw1h01~ ~zzgem~" };
  expect(() => rename(modded(tp2(""), { files }), "zzgem.itm", "zzruby")).toThrow("zz.d:1");
});

test("where an installer cannot be followed, its lists stop a rename and its readme does not", () => {
  const renaming = (file) => {
    const files = { "zzgem.itm": itm(), [file]: "zzgem" };
    return () =>
      rename(
        modded(tp2("OUTER_WHILE 1 BEGIN OUTER_WHILE 1 BEGIN OUTER_SET a += 1 END END"), { files }),
        "zzgem.itm",
        "zzruby",
      );
  };
  expect(renaming("items.txt")).toThrow("items.txt:1");
  expect(renaming("read_me.txt")().changes).toHaveLength(2);
});

test("a name is taken by a component that was not read, or by a D source, but not by a line that lacks its file", () => {
  const other = "BEGIN ~Other~ REQUIRE_PREDICATE GAME_IS ~iwdee~ ~No~ COPY ~zz/zzgem.itm~ ~override/zztwo.itm~";
  expect(() => rename(mod(other), "zzspare.itm", "zztwo")).toThrow("taken, as the installer makes it");
  expect(rename(mod(other.replace("zzgem", "zztwo")), "zzspare.itm", "zztwo").warnings.join()).toContain(
    "named zztwo already",
  );
  const talks = modded(tp2(""), { files: { "a.d": "BEGIN ZZONE", "b.d": "BEGIN ZZTWO" } });
  expect(() => rename(talks, "zzone.dlg", "zztwo")).toThrow("b.d:1");
  for (const name of ["none", "rndtre09", "con"])
    expect(() => rename(mod(), "zzspare.itm", name)).toThrow("means something else");
});

test("a source needs a TRA of its new name only if it has text from one", () => {
  const files = (text, more) => ({
    "zzman.baf": `IF True() THEN RESPONSE #100 ${text} END`,
    "en/zzman.tra": "@1 = ~Hi~",
    ...more,
  });
  const renaming = (...args) => rename(modded(tp2(""), { files: files(...args) }), "zzman.baf", "zzai").description;
  expect(renaming("Wait(1)")).toContain("Rename zzman.baf");
  expect(() => renaming("DisplayString(Myself,@1)")).toThrow("Copy that file to zzai.tra");
  expect(renaming("DisplayString(Myself,@1)", { "en/zzai.tra": "@1 = ~Hi~" })).toContain("Rename zzman.baf");
});

test("find sees the files of a mod that set would change, installed or not", () => {
  const found = find(mod(), "zz*.itm");
  expect(found.matches.map(({ resource }) => resource)).toEqual(["zzgem.itm", "zzspare.itm"]);
  expect(found.notSearched.join()).toContain("zzspare.itm is not known");
});

describe("the fields of a record", () => {
  const three = cre({ items: ["zzgem", "zzspare", "zzgem"] });
  const loose = () => modded(tp2(COPIES), { files: { "zzgem.itm": itm(), "zzspare.itm": itm(), "zzman.cre": three } });
  const details = (workspace, what, values, ...where) =>
    set(workspace, what, values, { where }).changes.flatMap((each) => each.details);
  const having = (workspace, what, ...values) => shipped(workspace).with(set(workspace, what, values));
  const count = (workspace, what, ...where) => {
    const { editable, index } = editScope(workspace);
    return select(index, editable, what, { where }, (subjects) => subjects).results.length;
  };

  test("in a list are set only in the items that --where picks", () => {
    const changed = details(loose(), "zzman.cre", ["items.quantity=7"], "items.item=zzgem");
    expect(changed.map((line) => line.split(":")[0])).toEqual(["items[0].quantity", "items[2].quantity"]);
    expect(details(loose(), "zzman.cre", ["items.quantity=7"], "items[2].item=zzgem")).toEqual(changed.slice(1));
    expect(details(loose(), "zzman.cre", ["items[1].quantity=7"], "items[2].item=zzgem")).toHaveLength(1);
    expect(details(loose(), "zzman.cre", ["items[1].quantity=7"], "items.item=zzgem")).toEqual([]);
    expect(set(loose(), "zzman.cre", ["items[1].quantity=7"], { where: ["items.item=zzgem"] }).description).toContain(
      "0 records",
    );
  });

  test("in a list must meet the conditions in one item, unless they are on the same field", () => {
    const workspace = having(loose(), "zzman.cre", "items[1].quantity=7");
    expect(count(workspace, "zzman.cre", "items.item=zzspare", "items.quantity=7")).toBe(1);
    expect(count(workspace, "zzman.cre", "items.item=zzgem", "items.quantity=7")).toBe(0);
    expect(count(workspace, "zzman.cre", "items.item=zzgem", "items.item=zzspare")).toBe(1);
  });

  test("in a list take != of the item that another condition picks, and otherwise of all", () => {
    const workspace = having(loose(), "zzman.cre", "items[0].quantity=7");
    expect(count(workspace, "zzman.cre", "items.item=zzgem", "items.quantity!=7")).toBe(1);
    expect(count(workspace, "zzman.cre", "items.quantity=7", "items.item!=zzgem")).toBe(0);
    expect(count(workspace, "zzman.cre", "items.quantity!=7")).toBe(0);
    expect(["effects.opcode!=7", "effects[0].opcode!=7"].map((where) => count(workspace, "zzgem.itm", where))).toEqual([
      1, 0,
    ]);
  });

  test("that hold flags are switched by number too", () => {
    const workspace = having(loose(), "zzgem.itm", "flags=20");
    expect(details(workspace, "zzgem.itm", ["flags=+0x200-4"])[0]).toContain("20 → 528");
    expect(details(workspace, "zzgem.itm", ["flags=+0x200", "flags=-4"])[1]).toContain("532 → 528");
    expect(
      ["flags=+16", "flags=-16", "flags=+4,-magical"].map((where) => count(workspace, "zzgem.itm", where)),
    ).toEqual([1, 0, 1]);
    expect(() => details(workspace, "zzgem.itm", ["flags=cursed,-droppable"])).toThrow("Put + or - before each");
  });

  test("that hold flags are tested and switched by name, and shown in words", () => {
    // Droppable is 4, cursed 16 and magical 64.
    const workspace = having(loose(), "zzgem.itm", "flags=20");
    const counts = ["flags=cursed", "flags!=cursed", "flags=droppable, cursed", "flags=cursed|magical", "flags=16"];
    expect(counts.map((where) => count(workspace, "zzgem.itm", where))).toEqual([1, 0, 1, 0, 0]);
    expect(details(workspace, "zzgem.itm", ["flags=+magical,-cursed"])).toEqual([
      "flags: 20 → 68 (droppable, cursed → droppable, magical)",
    ]);
  });

  test.for(["flags.cursed=1", "abilitis.charges=1"])("do not include %s", (value) => {
    expect(() => set(loose(), "zzgem.itm", [value])).toThrow("no such field");
  });

  test("that hold a position are kept within their list", () => {
    expect(details(loose(), "zzman.cre", ["slots.helmet=2"])).toHaveLength(1);
    expect(() => set(loose(), "zzman.cre", ["slots.helmet=3"])).toThrow("that list has 3 items");
  });
});

test("a row whose label comes again is set with a warning", () => {
  const workspace = modded(tp2(""), { files: { "zz.2da": "2DA V1.0\n0\n A\nr1 1\nR1 2\n" } });
  expect(set(workspace, "zz.2da:r1", ["A=3"]).warnings).toContain(
    "Only line 4 is changed. r1 is also the label on line 5.",
  );
});
