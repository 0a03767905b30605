// The reader of usual JSON must agree with the one that goes through JSON.parse, or leave the file to it.
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseUsualJsonGff } from "../../src/aurora/formats/gff/json.ts";
import { parseAnyJsonGff } from "../../src/aurora/formats/gff/json-values.ts";
import { corpus, describeCorpus, filesUnder, read } from "../support/files.ts";

const ENCODING = "windows-1252";
const typed = (type, value) => fc.record({ type: fc.constant(type), value }, { noNullPrototype: true });
const text = fc.oneof(fc.constantFrom("", "nw_c2_default1", 'a "b" }', "é", "\\"), fc.string({ unit: "grapheme" }));
const label = fc.constantFrom("Tag", "Creature List", "X", "Y", "Z", "constructor");

const { struct } = fc.letrec((tie) => ({
  field: fc.oneof(
    { depthSize: "small" },
    typed("byte", fc.nat(255)),
    typed("short", fc.integer({ min: -32768, max: 32767 })),
    typed("dword", fc.nat(2 ** 32 - 1)),
    typed(
      "float",
      fc.oneof(fc.float({ noNaN: true, noDefaultInfinity: true }), fc.double({ min: -999, max: 999, noNaN: true })),
    ),
    typed("cexostring", text),
    typed("resref", text),
    typed("int64", fc.maxSafeInteger()),
    typed("cexolocstring", fc.record({ 0: text, id: fc.nat() }, { requiredKeys: [] })),
    fc.record({
      id: fc.nat(2 ** 32 - 1),
      type: fc.constant("cexolocstring"),
      value: fc.record({ 0: text }, { requiredKeys: [] }),
    }),
    typed("struct", tie("struct")),
    typed("list", fc.array(tie("struct"), { maxLength: 3 })),
  ),
  struct: fc
    .tuple(fc.integer({ min: -1, max: 9 }), fc.dictionary(label, tie("field"), { maxKeys: 4 }))
    .map(([id, fields]) => ({ __struct_id: id, ...fields })),
}));

const file = fc
  .tuple(struct, fc.constantFrom("", "  ", "\t"), fc.constantFrom("\n", "\r\n"))
  .map(
    ([root, indent, end]) => JSON.stringify({ __data_type: "GFF ", ...root }, null, indent).replaceAll("\n", end) + end,
  );

test("a sound file is read without JSON.parse, in any layout, to the same tree", () => {
  fc.assert(
    fc.property(file, (json) => {
      const bytes = Buffer.from(json);
      expect(parseUsualJsonGff(bytes, ENCODING)).toStrictEqual(parseAnyJsonGff(bytes, ENCODING));
    }),
    { numRuns: 500 },
  );
});

test("a changed or damaged file is read to the same tree, or left to JSON.parse", () => {
  const insertion = fc.constantFrom(
    ...'{}[],:"\\-.0 9e\0\x81\n',
    "",
    "\xef\xbb\xbf",
    '"X": {"type": "byte", "value": 1},',
  );
  let taken = 0;
  fc.assert(
    fc.property(file, fc.nat(), fc.nat(2), insertion, (json, place, cut, inserted) => {
      const old = Buffer.from(json).toString("latin1");
      const at = place % old.length;
      const bytes = Buffer.from(old.slice(0, at) + inserted + old.slice(at + cut), "latin1");
      const usual = parseUsualJsonGff(bytes, ENCODING);
      if (usual) expect(usual).toStrictEqual(parseAnyJsonGff(bytes, ENCODING));
      expect(parseUsualJsonGff(bytes, ENCODING, false)?.type).toBe(usual?.type);
      taken += Number(usual !== undefined);
    }),
    { numRuns: Number(process.env.MODSCRY_FUZZ_RUNS ?? 3000) },
  );
  expect(taken).toBeGreaterThan(100);
});

test.for([
  ["a repeated label", '"A": {"type": "byte", "value": 1}, "A": {"type": "byte", "value": 2}'],
  ["a label of digits", '"A": {"type": "byte", "value": 1}, "7": {"type": "byte", "value": 2}'],
  ["a repeated value", '"A": {"type": "byte", "value": 1, "value": 2}'],
])("%s is left to JSON.parse", ([, fields]) => {
  expect(parseUsualJsonGff(Buffer.from(`{"__data_type": "GFF ", ${fields}}`), ENCODING)).toBeUndefined();
});

test("a float half-way between two is rounded as its text says", () => {
  // 1 + 2^-24 lies between 1 and the next float.
  const floatOf = (digits) =>
    parseUsualJsonGff(Buffer.from(`{"__data_type": "GFF ", "A": {"type": "float", "value": ${digits}}}`), ENCODING).root
      .fields[0].value;
  expect(["1.0000000596046445", "1.000000059604644775390625", "1.000000059604645"].map(floatOf)).toEqual([
    1,
    1,
    1 + 2 ** -23,
  ]);
});

describeCorpus("real sources", () => {
  test("all are read without JSON.parse, to the same trees", () => {
    const sources = filesUnder(corpus("aurora/modules")).filter((name) =>
      /\.(ut.|are|gi.|dlg|ifo|fac|itp)\.json$/.test(name),
    );
    expect(sources.length).toBeGreaterThan(100);
    for (const bytes of sources.map(read))
      expect(parseUsualJsonGff(bytes, ENCODING)).toEqual(parseAnyJsonGff(bytes, ENCODING));
  });
});
