import fc from "fast-check";
import { expect, test } from "vitest";
import { bif, install, key, sav, tlk } from "../../scripts/examples/infinity/write.ts";
import { sourceOf } from "../../src/core/bytes.ts";
import { which } from "../../src/index.ts";
import { parseKey } from "../../src/infinity/formats/key.ts";
import { storedZip } from "../support/archives.ts";
import { inMemory, under } from "../support/files.ts";

const marked = (mark) => `2DA V1.0\n*\n FROM\nROW ${mark}\n`;
const orderOf = (workspace) => workspace.copies("t.2da").map((copy) => workspace.tableOf(copy).cell(0, 0));
const host = { documentFolders: ["docs"], nwnInstalls: () => [], variable: () => undefined };

const dlc = (mark) =>
  storedZip({
    "mod.key": key({ "data/dlc.bif": ["t.2da"] }),
    "data/dlc.bif": bif({ "t.2da": marked(`${mark}-key`) }),
    "override/t.2da": marked(`${mark}-override`),
    "movies/sodcin01.wbm": "",
    "lang/de_DE/dialog.tlk": tlk([`Fähre ${mark}`]),
  });
const USER = "docs/Baldur's Gate - Enhanced Edition";
const enhanced = {
  ...under("game", install({ "t.2da": marked("key"), "oh1000.are": "" })),
  "game/lang/en_US/dialog.tlk": tlk(["Ferry"]),
  "game/lang/de_DE/dialog.tlk": tlk(["Fähre"]),
  "game/lang/en_US/override/t.2da": marked("language"),
  "game/OVERRIDE/T.2DA": marked("override"),
  "game/scripts/t.2da": marked("scripts"),
  [`${USER}/override/t.2da`]: marked("user"),
};

test("an Enhanced Edition looks in the user folder, then its DLCs, its own folders and last the keys", () => {
  const files = {
    ...enhanced,
    "game/dlc/a.zip": dlc("a"),
    "game/dlc/b.zip": dlc("b"),
    "game/mod.zip": storedZip({ "x.txt": "" }),
  };
  const workspace = inMemory(files, ["game"], { host });
  expect(orderOf(workspace)).toEqual("user b-override a-override scripts language override b-key a-key key".split(" "));
  expect(workspace.game.title).toBe("Baldur's Gate: Enhanced Edition + Siege of Dragonspear");
  expect(inMemory(files, ["game"], { language: "de" }).talk.text(0)).toBe("Fähre b");
});

test("mods lie over a save, and a save over the install, the later of two mods on top", () => {
  const files = {
    ...enhanced,
    "slot/BALDUR.SAV": sav({ "T.2DA": marked("save") }),
    "a/x/t.2da": marked("a"),
    "b/t.2da": marked("b"),
  };
  expect(orderOf(inMemory(files, ["a", "b", "slot", "game"])).slice(0, 4)).toEqual(["b", "a", "save", "scripts"]);
});

test.for([
  [{}, undefined, "Ferry"],
  [{ [`${USER}/Baldur.lua`]: "SetPrivateProfileString('Language','Text','de_DE')" }, undefined, "Fähre"],
  [{ "game/weidu.conf": "lang_dir = de_de" }, undefined, "Fähre"],
  [{ "game/weidu.conf": "lang_dir = de_de" }, "EN_us", "Ferry"],
])(
  "the language is the user's choice, else WeiDU's, else the game's setting, else English (%#)",
  ([files, language, text]) => {
    expect(inMemory({ ...enhanced, ...files }, ["game"], { host, language }).talk.text(0)).toBe(text);
  },
);

test("a classic game's talk table is windows-1252 unless told otherwise", () => {
  const talk = tlk(["ab"]);
  talk.set([0xd1, 0x92], talk.length - 2);
  const open = (encoding) => inMemory({ ...install({ "ar0125.are": "" }), "dialog.tlk": talk }, ["."], { encoding });
  expect([open().game.id, open().talk.text(0), open("cp1251").talk.text(0)]).toEqual(["bg1", "Ñ’", "С’"]);
});

test.for(["plain", "cbf", "bifc"])("a %s BIF gives the bytes that went in, across its blocks", (kind) => {
  const long = Uint8Array.from({ length: 30_000 }, (_, at) => (at * at) % 251);
  const workspace = inMemory(install({ "a.wed": "short", "b.wed": long }, kind));
  expect(workspace.read(workspace.require("B.WED"))).toEqual(long);
});

test("a BIF is found on a disc folder that the INI names", () => {
  const files = {
    "chitin.key": key({ "\\data\\X.bif": ["t.2da"] }),
    "discs/two/Data/x.cbf": bif({ "t.2da": marked("disc") }, "cbf"),
  };
  expect(orderOf(inMemory({ ...files, "Baldur.ini": "[Alias]\r\nCD2:=D:\\stale\\;.\\discs\\two\\" }))).toEqual([
    "disc",
  ]);
  expect(() => orderOf(inMemory(files))).toThrow("its BIF is absent");
});

test("a KEY cannot lead outside the game's folder", () => {
  const files = { "game/chitin.key": key({ "..\\x.bif": ["t.2da"] }), "x.bif": bif({ "t.2da": marked("outside") }) };
  expect(which(inMemory(files, ["game"]), "t").winner.size).toBeNull();
});

test("one flipped bit in compressed data is damage, not data", () => {
  const save = sav({ "t.2da": marked("abc") });
  save[save.length - 8] ^= 1;
  expect(() => orderOf(inMemory({ "baldur.sav": save }, ["baldur.sav"]))).toThrow(
    "baldur.sav(t.2da): Its compressed data is damaged.",
  );
});

test("of a mod's several copies the first by path is used, and the answer names the others", () => {
  const answer = which(
    inMemory({ "m/eet/t.2da": marked("eet"), "m/bgt/t.2da": marked("bgt"), "m/backup/0/t.2da": marked("old") }, ["m"]),
    "t",
  );
  expect([answer.winner.file, answer.hidden.length, answer.notes[0]]).toEqual([
    "m/bgt/t.2da",
    1,
    expect.stringContaining("m/eet/t.2da"),
  ]);
});

test.for(["2DA V1.0\n*\n FROM\n", "A a\nB b\nC c\nD d\n", "A a"])(
  "an installer's stub does not hide the game's table, and the answer says so (%#)",
  (stub) => {
    const answer = which(inMemory({ ...install({ "t.2da": marked("key") }), "m/t.2da": stub }, [".", "m"]), "t");
    expect([answer.winner.layer, answer.notes]).toEqual([
      "data/base.bif",
      [expect.stringMatching(/^m.t\.2da .* passed over/)],
    ]);
  },
);

test("of two files that differ only in case, the one in lower case is used", () => {
  const files = { ...install({}), "override/T.2da": marked("upper"), "override/t.2da": marked("lower") };
  expect(orderOf(inMemory(files))).toEqual(["lower", "upper"]);
});

test("the folder of all saves is not taken for a mod", () => {
  expect(() => inMemory({ "save/000001-quick/baldur.sav": sav({}) }, ["save"])).toThrow("such as save/000001-quick");
});

test("a KEY gives the same entries for a name on its first look-up as on its twentieth", () => {
  const name = fc
    .tuple(fc.stringMatching(/^[aAbB1]{1,8}$/), fc.constantFrom("itm", "cre"))
    .map((parts) => parts.join("."));
  fc.assert(
    fc.property(fc.array(name, { minLength: 1, maxLength: 40 }), name, (names, other) => {
      const { index } = parseKey(sourceOf(key({ "a.bif": names })));
      const lower = names.map((each) => each.toLowerCase());
      for (const wanted of Array(20).fill([lower[0], other.toLowerCase()]).flat())
        expect(index.positions(wanted)).toEqual([...lower.keys()].filter((at) => lower[at] === wanted));
    }),
  );
});
