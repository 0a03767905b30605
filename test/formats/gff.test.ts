import { basename } from "node:path";
import { describe, expect, test } from "vitest";
import { displayText, ROOT_ID } from "../../src/aurora/formats/gff/gff.ts";
import { writeJsonGff } from "../../src/aurora/formats/gff/json-write.ts";
import { parseGff } from "../../src/aurora/formats/gff/read.ts";
import { writeBinaryGff } from "../../src/aurora/formats/gff/write.ts";
import { fieldIn, numberIn, textIn } from "../../src/core/schema/tree.ts";
import { u32 } from "../support/archives.ts";
import { bytesOf, corpus, describeCorpus, filesUnder, fixture, oracle, read } from "../support/files.ts";

const rootOf = (name, encoding) => parseGff(read(fixture(`gff/${name}`)), encoding).root;
const json = (fields) => `{"__data_type": "GFF ",\n${fields}}`;
const same = (a, b) => Buffer.from(a).equals(b);

test("a strref is read beside the type or inside the value", () => {
  const root = rootOf("strref-two-places.uti.json");
  expect(["LocalizedName", "DescIdentified", "Description"].map((label) => fieldIn(root, label).value)).toEqual([
    { strref: 13001, strings: [] },
    { strref: 13002, strings: [] },
    { strref: 4294967295, strings: [{ id: 0, text: "A plain tin whistle." }] },
  ]);
});

test("a repeated label keeps both fields, and the first counts", () => {
  const root = rootOf("duplicate-label.bic");
  expect([root.fields.length, numberIn(root, "Gold"), textIn(root, "SRV_POS")]).toEqual([4, 250, "quay;12;40"]);
});

test("64-bit numbers are exact", () => {
  expect(rootOf("wide-numbers.gff").fields.map(({ value }) => value)).toEqual([
    18446744073709551557n,
    -9007199254740993n,
    0.1,
    2,
    -7,
  ]);
});

test("text is shown in its own language's code page, or in the one named", () => {
  const [field] = rootOf("french-and-polish.uti").fields.filter(({ type }) => type === "cexolocstring");
  const shown = field.value.strings.map((string) =>
    displayText({ fields: [{ ...field, value: { strings: [string] } }] }, field.label, {}),
  );
  expect(shown).toEqual(["Gilded helm", "Heaume doré", "Złocony hełm"]);
  expect(displayText(rootOf("russian-as-english.utc", "windows-1251"), "FirstName", { encoding: "windows-1251" })).toBe(
    "Старый мельник",
  );
});

test("the raw bytes that nwn_gff leaves in its JSON come back as they were", () => {
  const fields =
    '"S": {"type": "cexostring", "value": "<c\x81\xc3\xa9\x9d>"}, "V": {"type": "void", "value": "\xff\xc3\xa9\\u0001"}';
  const { root } = parseGff(Buffer.from(json(fields), "latin1"));
  expect(root.fields.map(({ value }) => value)).toEqual(["<c\x81é\x9d>", Uint8Array.of(0xff, 0xc3, 0xa9, 1)]);
});

test.for([
  ['"A": {"type": "byte", "value": 300}', "A: 300 does not fit the type byte"],
  ['"L": {"type": "list", "value": [{"B": {"type": "dword", "value": -1}}]}', "L[0].B: -1 does not fit the type dword"],
  ['"A": {"type": "int64", "value": 9223372036854775808}', "A: This should be a whole number that fits the type int64"],
  ['"A": {"type": "word" "value": 1}', "line 2: This is not valid JSON"],
  ["<<<<<<< HEAD\n", "line 2: It holds an unresolved git conflict"],
])("bad JSON is refused with its place: %s", ([fields, message]) => {
  expect(() => parseGff(bytesOf(json(fields)))).toThrow(message);
});

describe("a GFF that would never end", () => {
  /** Struct n has one field, a list of the structs that `children(n)` gives. */
  function linked(count, children) {
    const lists = Array.from({ length: count }, (_, at) => u32(children(at).length, ...children(at)));
    const offsets = lists.map((_, at) => Buffer.concat(lists.slice(0, at)).length);
    const [fields, labels] = [56 + count * 12, 56 + count * 24];
    return Buffer.concat([
      Buffer.from("GFF V3.2"),
      u32(
        56,
        count,
        fields,
        count,
        labels,
        1,
        labels + 16,
        0,
        labels + 16,
        0,
        labels + 16,
        Buffer.concat(lists).length,
      ),
      ...lists.map((_, at) => u32(at === 0 ? ROOT_ID : 0, at, 1)),
      ...offsets.map((offset) => u32(15, 0, offset)),
      Buffer.concat([Buffer.from("L")], 16),
      ...lists,
    ]);
  }

  test("is refused where it contains itself, multiplies or nests too deep", () => {
    expect(() => parseGff(linked(2, (at) => [1 - at]))).toThrow("contains itself");
    expect(() => parseGff(linked(60, (at) => (at < 59 ? [at + 1, at + 1] : [])))).toThrow("multiply");
    expect(() => parseGff(linked(200, (at) => (at < 199 ? [at + 1] : [])))).toThrow("100 levels of nesting");
  });

  test("is not one that merely shares a struct", () => {
    expect(parseGff(linked(2, (at) => (at === 0 ? [1, 1] : []))).root.fields[0].value).toHaveLength(2);
  });
});

describeCorpus("real GFFs", () => {
  test("the JSON of each is the peer's, byte for byte, from either form", () => {
    const expected = filesUnder(oracle("gff")).filter((file) => file.endsWith(".json"));
    expect(expected).toHaveLength(27);
    for (const file of expected) {
      const fromJson = writeBinaryGff(parseGff(read(file)));
      for (const binary of [read(file.replace(/\.json$/, "")), fromJson])
        expect(same(writeJsonGff(parseGff(binary)), read(file)), basename(file)).toBe(true);
    }
  });

  test("what the toolset wrote in its usual order is written back byte for byte", () => {
    const files = filesUnder(corpus("aurora")).filter((file) => /\.(fac|ifo|are|bic|dlg|jrl|ut[cdept])$/i.test(file));
    expect(files.length).toBeGreaterThan(780);
    expect(files.filter((file) => !same(writeBinaryGff(parseGff(read(file))), read(file)))).toEqual([]);
  });
});
