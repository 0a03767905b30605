import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sourcesOfProgram } from "../../src/aurora/schemas/nwscript/index.ts";
import { harmed, harms, RUNS, valueOrOwnError } from "../damage/harm.ts";
import { bytesOf } from "../support/files.ts";
import { contextOf, linksIn, renamed, targetsIn } from "./nwscript-support.ts";

const main = (body, before = "") => ({ "a.nss": `${before}\nvoid main() {\n${body}\n}\n` });

describe("a script's source", () => {
  test.each([
    ['// CreateItemOnObject("old");\n/* ExecuteScript("old"); */ CreateItemOnObject("Sack");', "sack.uti"],
    ['SpeakString("see http://x /* y"); ExecuteScript("next", OBJECT_SELF);', "next.nss"],
    [
      'SpeakString("a \\" b"); SpeakString(r"c ""d""\n // e"); PlaySound("bell"); int n = h"hash";',
      "hash? d? bell.wav",
    ],
    ['CreateObject(OBJECT_TYPE_PLACEABLE, "keg", Location(o, [1.0, 2.0], 0.0), 0, "Keg1");', "keg.utp =tag:Keg1"],
    ['CreateObject(128, "shop", l);', "shop.utm"],
    ['DelayCommand(1.0, AssignCommand(GetObjectByTag("Gate"), ActionStartConversation(o, "hi")));', "tag:Gate hi.dlg"],
    ['CreateItemOnObject(n > 1 ? "gem" : "rock");', "gem.uti rock.uti"],
    ['CreateItemOnObject("loot_" + IntToString(Random(3) + 1));', "loot_*.uti?"],
    ['SetTag(o, GetName(o) + "_dead");', "=tag:*_dead?"],
    ['CreateItemOnObject(GetLocalString(o, sName)); ExecuteScript("", o); ExecuteScript(s + "", o);', ""],
    ['SetLocalString(o, "drop", "gem,rock"); SpeakString("Well met."); f("***"); f(a + "_" + b);', "drop? gem? rock?"],
    ['string s = "gem"; CreateItemOnObject(s);', "gem.uti"],
    ['string s = "gem"; if (n) s = "rock"; CreateItemOnObject(s);', "gem? rock?"],
    ['string s = "gem"; s += IntToString(n); s += "_big"; CreateItemOnObject(s);', "gem? gem*? *_big?"],
    ['if (GetTag(o) == "Gate" || "gem" != GetResRef(o)) return;', "tag:Gate gem.utc"],
    ['if (GetTag(o) + "_on" == "Gate_on") return;', "*_on? Gate_on?"],
    ['AddJournalQuestEntry("Mill", 20, o);', "journal:Mill journal:Mill:20"],
    ["AddJournalQuestEntry(sQuest, 20, o); SpeakStringByStrRef(-1); SpeakStringByStrRef(2 * 3);", ""],
    [
      'Get2DAString("Feat", "x", 0x10); SendMessageToPCByStrRef(o, 16777216 + 5);',
      "feat.2da x? feat.2da:16 strref:16777221",
    ],
    [
      'SetUserDefinedItemEventPrefix("i"); SetLocalString(m, "MODULE_VAR_TAGBASED_SCRIPT_PREFIX", "t_");',
      "i*.nss? MODULE_VAR_TAGBASED_SCRIPT_PREFIX? t_*.nss?",
    ],
    ['TemplateToJson("gem", RESTYPE_UTI);', "gem.uti"],
    [
      'GetObjectByTag(GetStringUpperCase("wp_inn")); f(GetStringLowerCase("Gate_" + s));',
      "wp_inn? WP_INN? Gate_*? gate_*?",
    ],
    ['f(GetStringUpperCase("Well met.")); f(GetStringUpperCase(a + "_" + b));', ""],
    ['GetObjectByTag("T\\xFCr"); ExecuteScript("\\x6eext"); PlaySound(r"\\x6e");', "tag:Tür next.nss \\x6e.wav"],
  ])("%s names %s", (body, targets) => expect(targetsIn(main(body)).join(" ")).toBe(targets));

  test("a link has its line, its function and the range of the bare name, whatever the line ends", () => {
    for (const end of ["\n", "\r\n", "\r"]) {
      const text = ['#include "Lib"', "// x", "void pay(int n);", "void give() {", 'ExecuteScript("next", o); }'].join(
        end,
      );
      const found = linksIn({ "a.nss": text }).map(({ to, line, owner, range }) => [
        to.scope,
        line,
        owner,
        text.slice(range.start, range.end),
      ]);
      expect(found).toEqual([
        ["nss", 1, undefined, "Lib"],
        ["nss/ncs", 5, "give", "next"],
      ]);
    }
  });

  test("renaming changes the literal alone, in any encoding", () => {
    const text = (name) => `\ufeff// Größe "gem"\r\nvoid main() { CreateItemOnObject("${name}"); }`;
    for (const encoding of ["utf8", "utf16le"])
      expect(renamed({ "a.nss": Buffer.from(text("GEM"), encoding) }, "gem", "ruby")).toEqual(
        Buffer.from(text("RUBY"), encoding),
      );
  });

  test("a constant has one link for each meaning, where it is spelled", () => {
    const files = main(
      "CreateItemOnObject(KEY); CreateItemOnObject(KEY); GetObjectByTag(KEY);",
      'const string KEY = "key";',
    );
    expect(targetsIn(files).sort()).toEqual(["key.uti", "tag:key"]);
    expect(linksIn(files).map(({ range }) => range)).toEqual(Array(2).fill({ start: 20, end: 23 }));
  });

  test("a constant from an include is linked where it is used, and says where it is spelled", () => {
    const includes = {
      "lib.nss": '#include "names"\nconst string KEY = BASE;',
      "names.nss": '#include "lib"\nstring BASE = "key";',
    };
    expect(linksIn({ ...main("CreateItemOnObject(KEY);", '#include "lib"'), ...includes })[1]).toMatchObject({
      to: { scope: "uti", key: "key" },
      certain: true,
      line: 3,
      isDerived: true,
      spelledIn: { resource: "names.nss", range: { start: 30, end: 33 } },
    });
  });

  test("a name joined from constants is certain, and cannot be rewritten", () => {
    const [link] = linksIn(main('CreateItemOnObject(START + "key");', 'const string START = "zz";'));
    expect(link).toMatchObject({ to: { key: "zzkey" }, certain: true, isDerived: true, spelledIn: undefined });
  });

  test("a parameter, a struct's member and a global that is set elsewhere are no constants", () => {
    const text = `string s = "one"; string t = "two"; struct box { string s; };
      void f(string s = "three") { CreateItemOnObject(s); CreateItemOnObject(b.s); CreateItemOnObject(t); }
      void g() { t = GetTag(o); }`;
    expect(targetsIn({ "a.nss": text })).toEqual(["one?", "two?", "three?"]);
  });

  test("constants that name or double each other come to an end", () => {
    const doubling = Array.from({ length: 5000 }, (_, at) => `string s${at + 1} = s${at} + s${at};`)
      .reverse()
      .join("\n");
    expect(
      targetsIn(main("ExecuteScript(s5000); ExecuteScript(a);", `string a = b; string b = a; ${doubling}`)),
    ).toEqual([]);
  });

  test("an entry point is a body, in the script or an include", () => {
    const context = contextOf({
      "a.nss": '#include "b"',
      "b.nss": "int StartingConditional() { return 1; }",
      "c.nss": "void main(); void f() { main(); } /* void main() {} */",
    });
    expect(["a", "b", "c", "d"].map((name) => sourcesOfProgram(`${name}.nss`, context).length > 0)).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });
});

/** CONSTS for a string, and other instructions as bytes. */
function compiled(...instructions) {
  const code = instructions.flatMap((each) => (Array.isArray(each) ? each : [4, 5, 0, each.length, ...bytesOf(each)]));
  return Uint8Array.from([...bytesOf("NCS V1.0B"), 0, 0, 0, 13 + code.length, ...code]);
}
const [INT_TO_STRING, ADD_STRINGS] = [
  [5, 0, 0, 92, 1],
  [0x14, 0x23],
];
const COMPILED = compiled("loot", INT_TO_STRING, ADD_STRINGS, "Well met.", "gem");

test("a compiled script gives its strings as doubtful, unless its source is there", () => {
  expect(targetsIn({ "a.ncs": COMPILED })).toEqual(["loot?", "loot*?", "gem?"]);
  expect(targetsIn({ "a.ncs": COMPILED, "a.nss": "" })).toEqual([]);
  expect(() => linksIn({ "a.ncs": COMPILED.subarray(0, 30) })).toThrow("cut short");
});

test("a damaged script gives links or a clear error", () => {
  const source = main(
    'if (GetTag(o) == A) CreateObject(1, A + "x", f([1.0, 2.0]), 0, "t");',
    '#include "a"\nconst string A = "a";',
  );
  for (const [name, sample] of Object.entries({ "a.nss": bytesOf(source["a.nss"]), "a.ncs": COMPILED }))
    fc.assert(
      fc.property(harms, (steps) => void valueOrOwnError(() => linksIn({ [name]: harmed(sample, steps) }))),
      { numRuns: RUNS },
    );
});
