import { expect, test } from "vitest";
import { check, exportWithNeeds, remove, rename, uses } from "../../src/index.ts";
import { creature, gff, git } from "../aurora/factions/support.ts";
import { modded, tp2 } from "../infinity/weidu/support.ts";
import { inMemory } from "../support/files.ts";
import { moduleWith, number, paletteOf, resref, script, text } from "./support.ts";

const GIVES = script('CreateItemOnObject("rope");');
const CONFLICT = "<<<<<<< HEAD\n// ours\n=======\n// theirs\n>>>>>>> main\n";
const withRope = (files) => moduleWith({ "rope.uti": gff("UTI", [text("Tag", "COIL")]), ...files });
const placed = (...fields) => ({ "quay.git": git({ "Creature List": [creature(2, "guard", ...fields)] }) });
const faults = (workspace, rule = "file") =>
  check(workspace, { rules: [rule] }).findings.map(({ rule, resource, line, path }) => [rule, resource, line ?? path]);

test.for([
  ["in UTF-16 without a mark", Buffer.from(GIVES, "utf16le")],
  ["of zeros", Buffer.alloc(300)],
  ["that ends in zeros", Buffer.concat([Buffer.from("void main() {")], 300)],
])("a script %s does not pass for one that names nothing", ([, content]) => {
  const files = { "gives.nss": content, ...placed(resref("ScriptDeath", "gives")) };
  expect(uses(withRope(files), "rope.uti").unreadable).toMatchObject([{ resource: "gives.nss" }]);
  expect(faults(withRope(files))).toEqual([["file/unreadable", "gives.nss", undefined]]);
  expect(() => remove(withRope(files), ["rope.uti"])).toThrow("gives.nss");
});

test("a git conflict in a script's source is found in either engine", () => {
  expect(faults(withRope({ "gives.nss": GIVES + CONFLICT }), "script")).toEqual([
    ["script/git-conflict", "gives.nss", 4],
  ]);
  const mod = modded(tp2("COMPILE ~zz/ai.baf~"), { files: { "ai.baf": CONFLICT } });
  expect(faults(mod, "script")).toEqual([["script/git-conflict", "ai.baf", 1]]);
});

test("a script that is cut short is found, and a name in a string that is never closed is a doubtful use", () => {
  const unquoted = withRope({ "gives.nss": GIVES.replace('rope"', "rope") });
  expect(faults(unquoted, "script")).toEqual([["script/unclosed", "gives.nss", 2]]);
  expect(uses(unquoted, "rope.uti").references).toMatchObject([{ resource: "gives.nss", line: 2, certain: false }]);
  const cut = withRope({ "gives.nss": GIVES.slice(0, 20), "fine.nss": `${GIVES}/* {` });
  expect(faults(cut, "script")).toEqual([["script/unclosed", "gives.nss", undefined]]);
});

test.for([
  ["windows-1251", Uint8Array.of(0xc6, 0xf3, 0xea)],
  ["utf-8", Buffer.from("Жук")],
])("a tag in a script is read, and renamed, in the code page %s", ([encoding, tag]) => {
  const source = (name) => Buffer.concat([Buffer.from('void main() { GetObjectByTag("'), name, Buffer.from('"); }')]);
  const item = '{"__data_type": "UTI ", "Tag": {"type": "cexostring", "value": "Жук"}}';
  const workspace = inMemory({ "a.nss": source(tag), "a.uti.json": item }, ["."], { encoding });
  const after = workspace.with(rename(workspace, "tag:Жук", "BEETLE"));
  expect(Buffer.from(after.require("a.nss").read())).toEqual(source(Buffer.from("BEETLE")));
});

test("a letter that could not be packed is found in every source that has it", () => {
  const named = (name) => `{"__data_type": "UTI ", "Name": {"type": "cexolocstring", "value": {"0": "${name}"}}}`;
  const files = { "a.uti.json": named("→"), "b.uti.json": named("→"), "c.uti.json": named("é") };
  expect(faults(moduleWith(files))).toEqual(["a.uti", "b.uti"].map((name) => ["file/unstorable-text", name, "Name"]));
});

test("check says which tables it could not check rows against", () => {
  const workspace = moduleWith(placed(number("Appearance_Type", 900)), { stock: { "appearance.2da": "" } });
  check(workspace, { rules: ["reference"] });
  expect(workspace.notices.map(({ message }) => message)).toContain(
    "Row numbers were not checked against tables that cannot be read: appearance.2da.",
  );
});

test("an event script that is typed with its ending is told so", () => {
  const workspace = withRope({ "gives.nss": GIVES, ...placed(resref("ScriptDeath", "gives.nss")) });
  expect(check(workspace, { rules: ["reference"] }).findings).toMatchObject([
    { hint: "Write the name without its ending." },
  ]);
});

test("an export names what it takes in doubt, and a built name never brings a palette", () => {
  const workspace = withRope({
    "dies.nss": script('Own("item" + IntToString(n)); Own("rope");'),
    "itempalcus.itp": paletteOf("rope"),
    ...placed(resref("ScriptDeath", "dies")),
  });
  expect(exportWithNeeds(workspace, "quay.are", "quay.erf")).toMatchObject({
    names: ["dies.nss", "quay.are", "quay.git", "rope.uti"],
    doubtful: ["rope.uti"],
  });
});

test("a test of a piece of an object's name is a doubt for a blueprint, but not for a script", () => {
  const files = { "rope.nss": GIVES, "tests.nss": script('GetStringLeft(GetResRef(o), 2) == "ro";') };
  const doubts = (name) => rename(withRope(files), name, "cord").doubtful.map(({ resource }) => resource);
  expect([doubts("rope.uti"), doubts("rope.nss")]).toEqual([["tests.nss"], []]);
});
