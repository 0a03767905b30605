// The rules for tables and containers: each fires on its fault, and not on a near miss.
import { expect, test } from "vitest";
import { bif, install, key } from "../../scripts/examples/infinity/write.ts";
import { check, listRules, memoryFiles, openWorkspace } from "../../src/index.ts";
import { encrypt } from "../../src/infinity/formats/table.ts";
import { eeInstall, erf, marked, moduleIfo, talkTable } from "../support/aurora.ts";
import { bytesOf, fixture, inMemory, read } from "../support/files.ts";

const v1 = (rows, head = "2DA V1.0\n*\n A B") => ({ ...install({}), "override/t.2da": `${head}\n${rows}` });
const v2 = (rows, head = "2DA V2.0\n\n A B") => ({ "t.2da": `${head}\n${rows}` });
const withGame = (files, stock = {}) => [
  { ...eeInstall(stock), ...files },
  ["game", ...new Set(Object.keys(files).map((path) => path.split("/")[0]))],
];
const hak = (mark) => erf({ "t.2da": marked(mark) });
const module = (needs, files) => ({ "m/module.ifo": moduleIfo(needs), ...files });
const user = (files) => ({ "u/nwn.ini": "", ...files });

/** Files that have the fault, and files that nearly do. A pair of `[files, inputs]` names what is opened. */
const CASES = [
  ["file/unreadable", { ...install({}), "override/t.2da": "2DA V1.0\n*\n" }, v1("")],
  ["file/unreadable", { ...install({}), "override/a.dlg": "" }, { ...install({}), "override/a.bcs": "" }],
  ["file/unreadable", { ...install({}), "override/a.bam": "PK" }, { ...install({}), "override/a.bam": "BAMCV1  " }],
  ["file/unreadable", { "a.ncs": "" }, { "a.nss": "" }],
  ["file/unreadable", { "a.mdl": "" }, [{ "a.hak": erf({ "a.mdl": "" }) }, ["a.hak"]]],
  ["file/unreadable", [{ "a.hak": erf({ "a.ncs": "" }) }, ["a.hak"]], { "a.ncs": "NCS V1.0B\0\0\0\x0d" }],
  ["file/unreadable", { "pmh0_chest001.mdl": "" }, { "a.mdl": "newmodel a" }],
  [
    "file/added-ending",
    [{ ...install({}), "mod/copy/t.2da.txt": "" }, [".", "mod"]],
    [{ ...install({}), "mod/copy/t.txt": "", "mod/a.bcs": "" }, [".", "mod"]],
  ],
  ["file/added-ending", { ...install({}), "override/t.2DA.txt": "" }, { ...install({}), "override/t.txt": "" }],
  [
    "file/wrong-type",
    { "a.utc": read(fixture("gff/french-and-polish.uti")) },
    { "a.uti": read(fixture("gff/french-and-polish.uti")) },
  ],
  [
    "file/utf-16",
    ...["utf16le", "utf8"].map((form) => ({ "a.utc.json": Buffer.from('\ufeff{"__data_type":"UTC "}', form) })),
  ],
  ["table/blank-header", v1("X 1 2\nY 3 4", "2DA V1.0\n A B"), v1("X 1 2", "2DA V1.0\n* \n A B")],
  ["file/unreadable", { "a.utc": "UTC V3.2" }, { "a.uti": read(fixture("gff/french-and-polish.uti")) }],
  ["file/unreadable", { ...install({}), "override/t.2da": "2DA V1.0" }, v1("")],
  [
    "file/repeated-field",
    { "a.bic": read(fixture("gff/duplicate-label.bic")) },
    { "a.gff": read(fixture("gff/wide-numbers.gff")) },
  ],
  [
    "file/repeated-name",
    { "t.2da": marked("a"), "T.2da": marked("a") },
    { "t.2da": marked("a"), "T2.2da": marked("a") },
  ],
  ["file/long-name", { [`${"a".repeat(17)}.2da`]: marked("a") }, { [`${"a".repeat(16)}.2da`]: marked("a") }],
  ["file/long-name", { ...install({}), "override/ninechars.bam": "" }, { "mod/ninechars.cre": "" }],
  ["file/long-name", { [`${"a".repeat(17)}.2da`]: marked("a") }, { [`${"a".repeat(17)}.hak`]: hak("a") }],
  [
    "file/hides-another",
    { ...install({ "a.bam": "" }), "override/a.bam": "" },
    { ...install({ "a.bam": "" }), "override/b.bam": "" },
  ],
  [
    "file/hidden-by-hak",
    ...["module", "hak"].map((mark) =>
      withGame(module({ haks: ["a"] }, { "m/t.2da": marked(mark), "a.hak": hak("hak") })),
    ),
  ],
  ["file/hak-clash", ...["b", "a"].map((mark) => withGame({ "a.hak": hak("a"), "b.hak": hak(mark) }))],
  [
    "file/development-wins",
    ...["development", "override"].map((folder) => withGame(user({ [`u/${folder}/t.2da`]: marked("u") }))),
  ],
  [
    "file/never-wins",
    ...["t", "other"].map((name) => withGame(user({ [`u/override/${name}.2da`]: marked("u"), "a.hak": hak("a") }))),
  ],
  [
    "archive/nameless-entry",
    [{ "a.mod": read(fixture("erf/nameless-entry.mod")) }, ["a.mod"]],
    [{ "a.hak": hak("a") }, ["a.hak"]],
  ],
  ["module/missing-hak", withGame(module({ haks: ["a"] })), withGame(module({ haks: ["a"] }, { "a.hak": hak("a") }))],
  [
    "module/missing-talk-table",
    withGame(module({ talk: "own" })),
    withGame(module({ talk: "own" }, { "own.tlk": talkTable([]) })),
  ],
  ["install/missing-bif", { "chitin.key": install({ "a.bam": "" })["chitin.key"] }, install({ "a.bam": "" })],
  [
    "install/bad-index",
    ...[{}, { "a.bam": "" }].map((held) => ({ "chitin.key": key({ "a.bif": ["a.bam"] }), "a.bif": bif(held) })),
  ],
  ["table/encoding", { "t.2da": Buffer.from(`\ufeff${marked("a")}`, "utf16le") }, { "t.2da": `\ufeff${marked("a")}` }],
  [
    "table/encoding",
    { "t.2da": marked("a").replaceAll("\n", "\r") },
    { "t.2da": marked("a").replaceAll("\n", "\r\r\n") },
  ],
  ["table/odd-signature", v2("", "2da v2.0\n\n A"), v2("", "2DA\tV2.0  \n\n A")],
  ["table/no-signature", v1("", "X a b\nY c d\nZ e f"), v1("", "2DA V1.0X\n*\n A")],
  ["table/blank-header", v1("X a b", "2DA V1.0\n\n A B"), v1("X a b")],
  ["table/blank-line", v2("0 a b\n\n1 a b"), v2("\n0 a b\n1 a b\n\n")],
  ["table/blank-line", v1("X a b\n\nY a b"), v1("X a b\n\n")],
  ["table/long-row", v2("0 a b c"), v2('0 a "b c"')],
  ["table/long-row", v2("0 a b c\n1 a b c\n2 a b c"), v2("0 a b\n1 a b\n2 a b")],
  ["table/short-row", v2("0 a"), v2('0 a ""')],
  ["table/repeated-label", v2("", "2DA V2.0\n\n A a"), v2("0 a a\n1 a a")],
  ["table/repeated-label", v1("X a b\nx c d"), v1("X a b\nY a b")],
  ["table/indented-row", v1(" X a b"), v1("X  a b ")],
  ["table/comment", v1("// old rows"), v1("#item a b")],
  ["table/encrypted", { "t.2da": encrypt(bytesOf(v1("")["override/t.2da"])) }, v1("")],
  ["table/variable", v1("X %name% b"), v1("X 50% b")],
  ["table/misnumbered", v2("0 a b\n2 a b"), v2("0 a b\n\n1 a b")],
  ["table/unclosed-quote", v2('0 "a b'), v2('0 "a" b')],
  ["table/stars", v2("0 *** b"), v2("0 **** *")],
  ["table/utf-8", v2("0 Crème b"), { "t.2da": Buffer.from(v2("0 Crème b")["t.2da"], "latin1") }],
  ["table/lost-column", ...["A", "b C a"].map((columns) => withGame(v2("", `2DA V2.0\n\n ${columns}`), v2("")))],
  [
    "table/hides-longer",
    ...["a b", "**** ****"].map((cells) =>
      withGame({ "a.hak": erf(v2(`0 a b\n1 ${cells}`)), "b.hak": erf(v2("0 a b")) }),
    ),
  ],
  [
    "table/bad-strref",
    ...[1, 0].map((strref) =>
      withGame({ ...v2(`0 ${strref} 9`, "2DA V2.0\n\n Name Cost"), "dialog.tlk": talkTable(["a"]) }),
    ),
  ],
];

const fired = (files, rule) =>
  check(Array.isArray(files) ? inMemory(...files) : inMemory(files), { all: true, rules: [rule] }).findings;

test.for(CASES)("%s fires on its fault, and not on a near miss (%#)", ([rule, faulty, sound]) => {
  expect(fired(faulty, rule)).toMatchObject([{ rule, message: expect.any(String), hint: expect.any(String) }]);
  expect(fired(sound, rule)).toEqual([]);
});

test("an entry past 2 GiB is an error, and one that ends there is not", () => {
  const firedAt = (offset) => {
    const bytes = erf({ "a.wav": "four" });
    new DataView(bytes.buffer).setUint32(184, offset, true);
    const files = { ...memoryFiles({ "a.hak": bytes }), size: (file) => (file === "a.hak" ? 2 ** 31 + 10 : undefined) };
    return check(openWorkspace(files, ["a.hak"])).findings.map(({ rule }) => rule);
  };
  expect([firedAt(2 ** 31 - 3), firedAt(2 ** 31 - 4)]).toEqual([["archive/past-2-gib"], []]);
});

test("an interrupted write is an error", () => {
  const workspace = inMemory(v2(""));
  expect(check(workspace).findings).toEqual([]);
  workspace.notify({ kind: "interrupted-write", file: ".", message: "A write was interrupted." });
  expect(check(workspace).findings).toMatchObject([{ rule: "file/interrupted-write", severity: "error" }]);
});

test("no rule for tables or containers lacks a test", () => {
  const tested = [...CASES.map(([rule]) => rule), "archive/past-2-gib", "file/interrupted-write"];
  // The known tables share one more rule, which is tested with each of them. Those for areas are with the references.
  const elsewhere =
    /^(file\/unstorable-text|table\/(not-a-number|fewer-rows|inserted-column)|module\/(no-info|.*area.*|missing-git))$/;
  const ours = listRules().filter(({ id }) => /^(table|file|archive|install|module)\//.test(id) && !elsewhere.test(id));
  expect(ours.map(({ id }) => id).filter((id) => !tested.includes(id))).toEqual([]);
});

test.for([
  [
    "ragged-rows",
    [
      [5, "warning"],
      [6, "warning"],
      [7, "warning"],
      [7, "warning"],
    ],
  ],
  ["short-ability-rows", [[5, "note"]]],
  ["padded-signature", []],
  ["header-two-gaps", []],
])("the findings in %s point at their lines", ([name, expected]) => {
  const { findings } = check(inMemory({ "t.2da": read(fixture(`2da/${name}.2da`)) }), { all: true });
  expect(findings.map(({ line, severity }) => [line, severity])).toEqual(expected);
});
