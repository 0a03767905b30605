import fc from "fast-check";
import { expect, test } from "vitest";
import { gffSection } from "../../../src/aurora/formats/gff/binary.ts";
import { editGff } from "../../../src/aurora/formats/gff/edit.ts";
import { parseGff } from "../../../src/aurora/formats/gff/read.ts";
import { writeBinaryGff } from "../../../src/aurora/formats/gff/write.ts";
import { attempt, ModscryError } from "../../../src/core/errors.ts";
import { withValues } from "../../../src/core/schema/tree-edit.ts";
import { bytesOf, corpus, describeCorpus, read } from "../../support/files.ts";
import { asJson, field, flattened, gff, list, tree } from "./support.ts";

function edited(bytes, ...edits) {
  const before = parseGff(bytes);
  return editGff(
    bytes,
    before,
    withValues(
      before,
      edits.map(([path, value]) => ({ path, value })),
    ),
  );
}
const editedText = (text, ...edits) => Buffer.from(edited(Buffer.from(text, "latin1"), ...edits)).toString("latin1");
const values = (bytes) => [...flattened(parseGff(bytes).root).values()];
const twins = (type, value) => gff("GFF", [list("L", [[field("A", type, value)], [field("A", type, value)]])]);

test("a word is patched without touching the two spare bytes of its field", () => {
  const bytes = gff("UTC", [field("FactionID", "word", 7)]);
  gffSection(bytes, "fields").data.set([0xab, 0xcd], 10);
  const after = edited(bytes, [["FactionID"], 6]);
  expect([...after].flatMap((byte, at) => (byte === bytes[at] ? [] : [[bytes[at], byte]]))).toEqual([[7, 6]]);
  expect(() => edited(bytes, [["FactionID"], 65536])).toThrow("does not fit");
  expect(() => edited(bytes, [["Faction"], 1])).toThrow("no number at Faction");
});

test.for([
  ["struct", "dword", [1, 2], (bytes) => gffSection(bytes, "list indices").view.setUint32(8, 1, true)],
  ["field", "dword", [1, 2], (bytes) => gffSection(bytes, "structs").view.setUint32(2 * 12 + 4, 1, true)],
  ["string", "cexostring", ["a", "bc"], (bytes) => gffSection(bytes, "fields").view.setUint32(2 * 12 + 8, 0, true)],
])("changing one user of a shared %s leaves the other as it was", ([, type, [old, fresh], share]) => {
  const bytes = twins(type, old);
  share(bytes);
  expect(values(edited(bytes, [["L", 0, "A"], fresh]))).toEqual([fresh, old]);
  expect(values(edited(bytes, [["L", 1, "A"], fresh]))).toEqual([old, fresh]);
});

test("strings patched in place give what writing the file anew would, in both forms", () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab é€"\\\n') });
  fc.assert(
    fc.property(fc.array(fc.tuple(text, fc.option(text)), { minLength: 1 }), (pairs) => {
      const file = (pick) =>
        gff("GFF", [
          list(
            "L",
            pairs.map((pair) => [field("S", "cexostring", pick(pair)), field("D", "double", 0.1)]),
          ),
        ]);
      const [before, after] = [file(([old]) => old), file(([old, fresh]) => fresh ?? old)];
      const edits = pairs.flatMap(([, fresh], at) => (fresh === null ? [] : [[["L", at, "S"], fresh]]));
      expect(edited(before, ...edits)).toEqual(after);
      expect(Buffer.from(edited(bytesOf(asJson(before)), ...edits)).toString()).toBe(asJson(after));
    }),
  );
});

test("a damaged file that can still be read is edited rightly", () => {
  const sound = gff("GFF", [
    list(
      "L",
      ["ab", "cde", "f"].map((text) => [field("S", "cexostring", text), field("N", "word", 1)]),
    ),
  ]);
  const change = fc.tuple(fc.nat(sound.length - 1), fc.oneof(fc.nat(12), fc.nat(255)));
  fc.assert(
    fc.property(
      fc.array(change, { maxLength: 2 }),
      fc.constantFrom(["S", "longer"], ["N", 9]),
      (changes, [label, value]) => {
        const bytes = changes.reduce((file, [at, byte]) => file.with(at, byte), sound);
        const before = attempt(() => parseGff(bytes));
        fc.pre(
          !(before instanceof ModscryError) && typeof flattened(before.root).get(`L[1].${label}`) === typeof value,
        );
        const after = withValues(before, [{ path: ["L", 1, label], value }]);
        expect(parseGff(editGff(bytes, before, after))).toEqual(after);
      },
    ),
    { numRuns: 1500 },
  );
});

const json = (name, other, id = 7) =>
  `\xef\xbb\xbf{"__data_type": "UTC ",\r\n\t"X": {"type":"float","value":8.407433779211715e-005},\r\n` +
  `\t"Id": {"value" : ${id}, "type":"word"}, "N": {"type":"cexostring","value":"${name}"},` +
  `"O": {"type":"cexostring","value":"${other}"}}`;

test("in JSON only the token changes, whatever the floats, line ends, mark and raw bytes", () => {
  expect(editedText(json("caf\xe9", "\\/"), [["Id"], 12])).toBe(json("caf\xe9", "\\/", 12));
});

test.for([
  ["UTF-8", "\xc3\xa0", "\xc3\xa9"],
  ["escapes", "\\u00e0", "\\u00e9"],
  ["raw game bytes", "\xe0", "\xe9"],
])("a new string follows a file that uses %s", ([, existing, expected]) => {
  expect(editedText(json("a", existing), [["N"], "é"])).toBe(json(expected, existing));
});

test("a JSON list grows and shrinks in the file's own layout", () => {
  const items = (count) =>
    tree("GFF", [
      list(
        "L",
        Array.from({ length: count }, (_, at) => [field("A", "int", at * 2)]),
      ),
    ]);
  const styled = (count) =>
    asJson(writeBinaryGff(items(count)))
      .replaceAll("  ", "\t")
      .replaceAll("\n", "\r\n");
  for (const [from, to] of [
    [1, 3],
    [3, 1],
    [2, 0],
  ]) {
    const bytes = bytesOf(styled(from));
    expect(Buffer.from(editGff(bytes, parseGff(bytes), items(to))).toString()).toBe(styled(to));
  }
  const empty = bytesOf(styled(0));
  expect(Buffer.from(editGff(empty, parseGff(empty), items(1))).toString()).toBe(styled(1));
});

test("JSON saved as UTF-16 is refused, not garbled", () => {
  const bytes = Buffer.from(`\ufeff${asJson(twins("int", 1))}`, "utf16le");
  expect(() => edited(bytes, [["L", 0, "A"], 2])).toThrow("UTF-16");
});

describeCorpus("real files", () => {
  test("a palette in another tool's layout comes back whole when a name is changed and changed back", () => {
    const bytes = read(corpus("aurora/gff/creaturepal.itp"));
    expect(writeBinaryGff(parseGff(bytes))).not.toEqual(bytes);
    const before = flattened(parseGff(bytes).root);
    const [place, old] = [...before].filter(([, value]) => typeof value === "string" && /[A-Z]/.test(value))[1];
    const path = place.split(/[.[\]]+/).map((step) => (/^\d+$/.test(step) ? Number(step) : step));
    const changed = edited(bytes, [path, "A much longer name than before"]);
    expect(flattened(parseGff(changed).root)).toEqual(new Map(before).set(place, "A much longer name than before"));
    expect(edited(changed, [path, old])).toEqual(bytes);
  });
});
