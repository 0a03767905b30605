import fc from "fast-check";
import { expect, test } from "vitest";
import { readEntry } from "../../src/aurora/formats/compressed.ts";
import { editErf } from "../../src/aurora/formats/erf/edit.ts";
import { parseErf } from "../../src/aurora/formats/erf/erf.ts";
import { sourceOf } from "../../src/core/bytes.ts";
import { assemble } from "../../src/core/output.ts";
import { compressedErf } from "../support/archives.ts";
import { erf } from "../support/aurora.ts";
import { bytesOf, corpus, describeCorpus, filesUnder, read } from "../support/files.ts";

const pack = (entries) => erf(Object.fromEntries(entries));
const edit = (bytes, changes) => assemble(editErf(sourceOf(bytes), parseErf(sourceOf(bytes)), new Map(changes)));
const hex = (bytes) => Buffer.from(bytes).toString("hex");

function entriesOf(bytes) {
  const erf = parseErf(sourceOf(bytes));
  return Array.from({ length: erf.index.count }, (_, at) => [
    erf.index.name(at),
    readEntry(sourceOf(bytes), erf.entry(at)),
  ]);
}

test("an edited archive holds the old entries in their order, with the changes, and then the new ones", () => {
  const entries = fc.array(
    fc.tuple(
      fc.constantFrom(..."abcdefg").map((stem) => `${stem}.txt`),
      fc.uint8Array(),
    ),
  );
  fc.assert(
    fc.property(entries, entries, (old, changes) => {
      expect(entriesOf(edit(pack(new Map(old)), changes))).toEqual([...new Map([...old, ...changes])]);
    }),
  );
});

test("changing an entry that shares its bytes with another leaves the other alone", () => {
  const bytes = pack([
    ["a.txt", bytesOf("same")],
    ["b.txt", bytesOf("same")],
  ]);
  const ranges = new DataView(bytes.buffer).getUint32(28, true);
  bytes.copyWithin(ranges + 8, ranges, ranges + 8);
  expect(entriesOf(edit(bytes, [["a.txt", bytesOf("else")]]))).toEqual([
    ["a.txt", bytesOf("else")],
    ["b.txt", bytesOf("same")],
  ]);
});

test("a compressed archive keeps its other entries, and a changed one gets its new checksum", () => {
  const edited = edit(compressedErf({ "a.txt": "one", "b.txt": "two" }), [["a.txt", bytesOf("abc")]]);
  expect(entriesOf(edited)).toEqual([
    ["a.txt", bytesOf("abc")],
    ["b.txt", bytesOf("two")],
  ]);
  expect(hex(edited)).toContain("a9993e364706816aba3e25717850c26c9cd0d89d");
});

test("a name that is too long is refused, never cut", () => {
  expect(() => pack([["harbour_crane_017.utp", bytesOf("")]])).toThrow("cannot hold");
});

describeCorpus("real archives", () => {
  test("each entry, grown and then put back, gives the original bytes", () => {
    const files = filesUnder(corpus("aurora/erf")).filter((file) => !file.includes("nwn2"));
    expect(files).toHaveLength(8);
    for (const file of files) {
      const original = read(file);
      const entries = entriesOf(original).filter(([, bytes]) => bytes.length > 0);
      const grown = edit(
        original,
        entries.map(([name, bytes]) => [name, new Uint8Array(bytes.length + 3)]),
      );
      expect(hex(edit(grown, entries)) === hex(original), file).toBe(true);
      expect(entriesOf(edit(original, [["zznew.txt", bytesOf("new")]])).at(-1)).toEqual(["zznew.txt", bytesOf("new")]);
    }
  });
});
