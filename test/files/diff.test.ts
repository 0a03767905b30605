import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { convert, diffFiles, setTalkText } from "../../src/index.ts";
import { answerOf, modscry } from "../support/cli.ts";
import { fixture, scratch, scratchCopy } from "../support/files.ts";
import { aurora, factionFile, file, gff, infinity, sample } from "./support.ts";

const diff = (before, after, name = "t.2da", options = {}) => diffFiles(file(name, before), file(name, after), options);

describe("tables", () => {
  test("layout, quoting and row numbers are no difference", () => {
    expect(diffFiles(sample("2da/header-no-gap.2da"), sample("2da/header-two-gaps.2da"))).toBeNull();
    expect(diff(aurora("A B", "x ****"), '2DA V2.0\n\tA\tB\n7 "x"\n')).toBeNull();
  });

  test("an inserted row is one new row and a shift, even beside an edit", () => {
    const rows = Array.from({ length: 1000 }, (_, at) => `row${at} ${at % 3}`);
    const after = rows.with(10, "row10 9").toSpliced(10, 0, "new 1");
    expect(diff(aurora("Label N", ...rows), aurora("Label N", ...after))).toMatchObject({
      addedRows: [{ row: 10, title: "new" }],
      removedRows: [],
      shifts: [{ from: 10, to: 11, count: 990 }],
      cells: [{ row: 11, title: "row10", column: "N", before: "1", after: "9" }],
    });
  });

  test("filling a padding row and appending another shifts nothing", () => {
    const difference = diff(aurora("A", "a", "****", "****"), aurora("A", "a", "b", "****", "****"));
    expect(difference).toMatchObject({ shifts: [], cells: [{ row: 1, after: "b" }], addedRows: [{ row: 3 }] });
  });

  test("a row written into padding is new, and a blanked one is dropped", () => {
    expect(diff(aurora("A B", "a 1", "**** ****", "z 1"), aurora("A B", "a 1", "b 2", "**** ****"))).toMatchObject({
      addedRows: [{ row: 1, cells: ["b", "2"] }],
      removedRows: [{ row: 2, title: "z" }],
      cells: [],
    });
  });

  test("columns go by name, and a new name in an old place is a renaming", () => {
    expect(diff(aurora("A B C", "1 2 3"), aurora("b a D E", "2 1 3 ****"))).toMatchObject({
      columnsReordered: true,
      renamedColumns: [{ before: "C", after: "D" }],
      addedColumns: ["E"],
      cells: [],
    });
  });

  test("Infinity rows go by label, unless the table is read by position", () => {
    const [before, after] = [infinity("N", "A 1", "B 2"), infinity("N", "A 1", "C 2")];
    expect(diff(before, after)).toMatchObject({
      addedRows: [{ title: "C" }],
      removedRows: [{ title: "B" }],
      cells: [],
    });
    expect(diff(before, after, "RNDTREAS.2DA")).toMatchObject({
      addedRows: [],
      cells: [{ row: 1, before: "B", after: "C" }],
    });
  });

  test("a short Infinity row equals one that spells the default out", () => {
    expect(diff(infinity("A B", "R 1"), infinity("A B", "R 1 *"))).toBeNull();
  });

  test("tables of two engines are refused", () => {
    expect(() => diff(aurora("A", "1"), infinity("A", "0 1"))).toThrow(/different engines/);
  });
});

describe("GFF", () => {
  const [before, after] = [sample("gff/resave-before.git.json"), sample("gff/resave-after.git.json")];

  test("float noise counts only when asked for", () => {
    expect(diffFiles(before, after).fields).toMatchObject([
      { path: "Placeable List[0].HP", before: "15", after: "20" },
    ]);
    const exact = diffFiles(before, after, { exact: true }).fields.map(({ path }) => path.split(".")[1]);
    expect(exact).toEqual(["Bearing", "HP", "X"]);
  });

  test("binary equals its JSON, and 64-bit numbers differ by one", () => {
    const wide = sample("gff/wide-numbers.gff");
    expect(diffFiles(wide, { name: "-", bytes: convert(wide) }, { exact: true })).toBeNull();
    const serial = (value) => gff("GFF ", { Serial: ["dword64", value] });
    expect(diff(serial(2n ** 63n), serial(2n ** 63n + 1n), "a.gff").fields[0].after).toBe("9223372036854775809");
  });

  test("an object removed from a list does not make the later ones differ", () => {
    const area = (...tags) => gff("GIT ", { "Door List": tags.map((Tag) => ({ Tag, HP: Tag.length })) });
    expect(diff(area("cellar", "gate", "hatch"), area("gate", "hatch"), "a.git").fields).toMatchObject([
      { path: "Door List[0]", owner: "cellar", after: null },
    ]);
  });

  test("factions go by name, not by index", () => {
    const difference = diff(
      factionFile(["Rats", "Wolf", "Deer"]),
      factionFile(["Wolf", "Deer"], { "Wolf>Deer": 0 }),
      "repute.fac",
    );
    expect(difference.feelings.map(({ message }) => message)).toEqual(["Wolf now attacks Deer (50 → 0)."]);
    expect(difference.factions.map(({ kind, faction }) => `${kind} ${faction}`)).toEqual([
      "removed Rats",
      "moved Wolf",
      "moved Deer",
    ]);
  });
});

test.for(["tlk/utf8-v1.tlk", "tlk/mixed-encodings-v3.tlk"])(
  "setting a string of %s changes that string alone",
  (path) => {
    const before = sample(path);
    const { entries } = diffFiles(before, { name: path, bytes: setTalkText(before.bytes, 3, "Fähre") });
    expect(entries).toMatchObject([{ id: 3, after: { text: "Fähre" } }]);
    expect(() => setTalkText(before.bytes, 5, "x")).toThrow(/no string 5/);
  },
);

test("a folder of JSON is compared with an archive by resource, and a damaged file by its bytes", async () => {
  const item = (Cost) => gff("UTI ", { Cost });
  const cwd = scratch({
    "old/rope.uti": item(1),
    "old/oar.uti": item(1),
    "old/net.uti": item(1),
    "old/gone.nss": "",
    "new/items/Rope.uti.json": convert(file("a.uti", item(1))),
    "new/items/oar.uti.json": convert(file("a.uti", item(2))),
    "new/net.uti": item(1).subarray(0, 60),
    "new/fresh.nss": "",
  });
  await modscry("pack", "old", "-o", "old.hak", { cwd });
  const { code, out } = await modscry("diff", "old.hak", "new", "--json", { cwd });
  expect(code).toBe(1);
  expect(JSON.parse(out)).toMatchObject({
    added: ["fresh.nss"],
    removed: ["gone.nss"],
    unchanged: 1,
    changed: [
      { name: "net.uti", difference: { kind: "bytes", problem: expect.stringMatching(/cut short/) } },
      { name: "oar.uti", difference: { fields: [{ path: "Cost", before: "1", after: "2" }] } },
    ],
  });
  expect((await modscry("diff", "old", "old.hak", { cwd })).code).toBe(0);
  expect((await modscry("diff", "old.hak", join("new", "net.uti"), { cwd })).code).toBe(2);
});

test("a resource whose BIF is absent is not called the same", async () => {
  const install = scratchCopy(fixture("key/case-mismatch"));
  rmSync(join(install, "data/Tables.bif"));
  expect(await answerOf("diff", install, fixture("key/case-mismatch"))).toMatchObject({
    unchanged: 1,
    unavailable: ["strtgold.2da"],
  });
});

test("which --diff shows what the winner changes in the copy that it hides", async () => {
  const { diffs } = await answerOf("which", "donarumr.2da", "--diff", "--in", fixture("key/case-mismatch"));
  expect(diffs).toMatchObject([{ difference: { cells: [{ title: "RATE", before: "3", after: "5" }] } }]);
});

test("a long string is shown where it changed", async () => {
  const talk = (end) =>
    JSON.stringify({ language: 0, entries: [{ id: 0, text: `${"The tide turns. ".repeat(20)}${end}` }] });
  const cwd = scratch({ "a.tlk.json": talk("Row."), "b.tlk.json": talk("Sail.") });
  expect((await modscry("diff", "a.tlk.json", "b.tlk.json", { cwd })).out).toContain(
    '0  …de turns. Row." → …de turns. Sail."',
  );
});
