import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diffFiles, merge } from "../../src/index.ts";
import { bytesOf, inMemory } from "../support/files.ts";
import { aurora, factionFile, file, gff, infinity, linesOf, sample, textOf } from "./support.ts";

function merged(base, sides, options = {}, extension = "2da") {
  const named = sides.map((side, at) => file(`side${at}.${extension}`, side));
  return merge(file(`base.${extension}`, base), named, options);
}
const rowsOf = (...args) => linesOf(merged(...args).bytes);
const kindsOf = (...args) => merged(...args).conflicts.map(({ kind }) => kind);

describe("two packs that claim one row", () => {
  const [base, ...sides] = ["base", "harbour", "orchard"].map((name) => sample(`merge/${name}.2da`));

  test.for([undefined, "theirs"])("are one conflict and no file, with prefer %s", (prefer) => {
    expect(merge(base, sides, { prefer })).toMatchObject({
      bytes: null,
      conflicts: [{ kind: "row", row: 2, versions: [{ value: "Mooring post" }, { value: "Beehive" }] }],
    });
  });

  test("merge once the later row moves, and our untouched lines keep their bytes", () => {
    const { bytes, moves } = merge(base, sides, { moveConflicts: true });
    expect(moves).toMatchObject([{ title: "Beehive", from: 2, to: 3 }]);
    expect(linesOf(bytes).slice(1)).toEqual([
      "Barrel plc_barrel 0",
      "Crate or_crate 1",
      "Mooring post hb_post 1",
      "Beehive or_hive 1",
      "Ladder or_ladder 1",
    ]);
    expect(textOf(bytes).split("\n").slice(0, 4)).toEqual(textOf(sides[0].bytes).split("\n").slice(0, 4));
  });
});

describe("Aurora tables", () => {
  test("new columns and padding merge cleanly", () => {
    const sides = [aurora("A X", "a 1", "**** 0", "****"), aurora("A Y", "a 2", "b 3", "c 4", "****")];
    expect(rowsOf(aurora("A", "a", "****"), sides)).toEqual(["A X Y", "a 1 2", "b 0 3", "c **** 4", "**** **** ****"]);
  });

  test.for(["**** ****", "CEP_RESERVED ****"])("new rows over %s are never blended, though no cell clashes", (free) => {
    expect(kindsOf(aurora("A B", free), [aurora("A B", "a ****"), aurora("A B", free.replace(/\*+$/, "b"))])).toEqual([
      "row",
    ]);
  });

  test("a mark that only reserves a row gives way to a real row", () => {
    expect(rowsOf(aurora("A B", "****"), [aurora("A B", "USER"), aurora("A B", "b 1")])).toEqual(["A B", "b 1"]);
  });

  test("padding in a hak that is older than the game does not blank the game's newer rows", () => {
    const sides = [aurora("A B", "a 2", "****", "OS_RESERVED"), aurora("A B", "a 1")];
    const base = aurora("A B", "a 1", "b 1", "c 1");
    expect(rowsOf(base, sides, { keepMissing: true })).toEqual(["A B", "a 2", "b 1", "c 1"]);
  });

  test("removing every column between them is a conflict, and a dropped column keeps no row alive", () => {
    expect(kindsOf(aurora("A B"), [aurora("A"), aurora("B")])).toEqual(["removal"]);
    expect(rowsOf(aurora("A B", "a ****"), [aurora("B"), aurora("A B", "a ****")])).toEqual(["B"]);
  });

  test("a cell that both changed is a conflict until one is preferred", () => {
    const [base, ...sides] = ["1", "2", "3"].map((cell) => aurora("A B", `a ${cell}`));
    expect(merged(base, sides).conflicts).toMatchObject([{ kind: "cell", row: 0, column: "B" }]);
    expect(["ours", "theirs"].map((prefer) => rowsOf(base, sides, { prefer })[1])).toEqual(["a 2", "a 3"]);
  });

  test("an edit never lands on a row that an insertion pushed into its place", () => {
    const sides = [aurora("A B", "new 1", "a 1", "b 1", "c 1"), aurora("A B", "a 1", "b 2", "c 1")];
    expect(kindsOf(aurora("A B", "a 1", "b 1", "c 1"), sides, { prefer: "ours", moveConflicts: true })).toEqual([
      "shift",
    ]);
  });

  test("an edit to a row or column that the other side removed is a conflict", () => {
    const [base, edited] = [aurora("A B", "a 1", "b 1"), aurora("A B", "a 1", "b 2")];
    expect(kindsOf(base, [aurora("A B", "a 1", "****"), edited])).toEqual(["removal"]);
    expect(kindsOf(base, [aurora("A", "a", "b"), edited])).toEqual(["column"]);
  });

  test("a moved row avoids the rows of every side, and one that two sides share moves once", () => {
    const sides = [aurora("A", "a"), aurora("A", "b"), aurora("A", "b", "c")];
    expect(rowsOf(aurora("A", "****"), sides, { moveConflicts: true })).toEqual(["A", "a", "c", "b"]);
  });

  test("a remark past the last column comes along", () => {
    expect(textOf(merged(aurora("A", "a"), [aurora("A", "a"), aurora("A", "a see below")]).bytes)).toMatch(
      /0 a +see +below/,
    );
  });

  test("a move names the objects that use the old number, and no others", () => {
    const workspace = inMemory({
      "pot.utp": gff("UTP ", { Appearance: 0, Tag: "pot" }),
      "gate.utd": gff("UTD ", { Appearance: 0 }),
      "quay.git": gff("GIT ", {
        "Door List": [{ Appearance: 0 }],
        "Placeable List": [{ Appearance: 1 }, { Appearance: 0 }],
      }),
    });
    const options = { moveConflicts: true, workspace, name: "placeables.2da" };
    const [{ users }] = merged(aurora("A", "****"), [aurora("A", "a"), aurora("A", "b")], options).moves;
    expect(users.map(({ resource, path }) => `${resource} ${path}`)).toEqual([
      "pot.utp Appearance",
      "quay.git Placeable List[1].Appearance",
    ]);
  });
});

describe("Infinity tables", () => {
  const [base, ...appended] = [infinity("N", "A 1"), infinity("N", "A 1", "B 2"), infinity("N", "A 1", "C 3")];

  test("a new position is a conflict, unless the table is known or said to be read by label", () => {
    expect(kindsOf(base, appended)).toEqual(["position"]);
    for (const options of [{ name: "pdialog.2da" }, { byLabel: true }, { moveConflicts: true }])
      expect(rowsOf(base, appended, options)).toEqual(["N", "A 1", "B 2", "C 3"]);
  });

  test("one side's new order is not lost to the other's", () => {
    const table = (labels) => infinity("N", ...[...labels].map((label) => `${label} 1`));
    expect(rowsOf(table("ABCD"), [table("BACD"), table("ABDC")])).toEqual(linesOf(bytesOf(table("BADC"))));
    expect(kindsOf(table("ABC"), [table("BAC"), table("ACB")])).toEqual(["position"]);
  });

  test("rows go by position in a treasure table, or where labels repeat", () => {
    expect(kindsOf(base, appended, { name: "rndtreas.2da" })).toEqual(["row"]);
    expect(kindsOf(base, [appended[0], infinity("N", "A 1", "A 3")])).toEqual(["row"]);
  });

  test("a moved row whose label is its number is renumbered", () => {
    const sides = [infinity("N", "0 a", "1 b"), infinity("N", "0 a", "1 c")];
    expect(rowsOf(infinity("N", "0 a"), sides, { moveConflicts: true })).toEqual(["N", "0 a", "1 b", "2 c"]);
  });

  test("a new default leaves our short rows reading as both sides meant", () => {
    const theirs = infinity("M N", "A 1 *").replace("*", "0");
    expect(rowsOf(infinity("M N", "A 1"), [infinity("M N", "A 2"), theirs])).toEqual(["M N", "A 2 *"]);
  });
});

describe.for(["aurora", "infinity"])("the laws of merging, in %s", (dialect) => {
  const cell = fc.constantFrom("a", "b", "c", dialect === "aurora" ? "****" : "*");
  const cells = fc.array(cell, { minLength: 6, maxLength: 6 });
  const place = fc.nat(5);
  const edit = fc.oneof(
    fc.tuple(place, place, cell).map(
      ([row, column, value]) =>
        (table) =>
          table.rows[row]?.splice(column + 1, 1, value),
    ),
    fc.tuple(place, place, cells).map(
      ([at, label, row]) =>
        (table) =>
          table.rows.splice(at, 0, [`N${label}`, ...row]),
    ),
    place.map((at) => (table) => table.rows.splice(at, 1)),
    place.map((column) => (table) => table.columns.includes(column) || table.columns.push(column)),
    place.map((at) => (table) => table.columns.length > 1 && table.columns.splice(at, 1)),
    fc.constant((table) => table.columns.reverse()),
  );
  const textAfter = (rows, edits) => {
    const table = { columns: [0, 1, 2], rows: rows.map((row, at) => [`R${at}`, ...row]) };
    for (const each of edits) each(table);
    const label = (row) => (dialect === "infinity" ? [row[0]] : []);
    const lines = table.rows.map((row) => [...label(row), ...table.columns.map((at) => row[at + 1])].join(" "));
    return { aurora, infinity }[dialect](table.columns.map((at) => `C${at}`).join(" "), ...lines);
  };
  const edits = fc.array(edit, { maxLength: 3 });
  const copies = fc
    .tuple(fc.array(cells, { maxLength: 5 }), edits, edits)
    .map(([rows, ...sides]) => [[], ...sides].map((each) => textAfter(rows, each)));
  const numRuns = Number(process.env.MODSCRY_FUZZ_RUNS ?? 300);

  test("merging with an unchanged side gives the other side", () => {
    fc.assert(
      fc.property(copies, ([base, side]) => {
        expect(textOf(merged(base, [side, base], { prefer: "ours" }).bytes)).toBe(side);
        expect(textOf(merged(base, [side, side]).bytes)).toBe(side);
        expect(
          diffFiles(file("a.2da", side), file("b.2da", merged(base, [base, side], { prefer: "theirs" }).bytes)),
        ).toBeNull();
      }),
      { numRuns },
    );
  });

  test("clean merges commute, apart from the order of what both added", () => {
    const factsOf = (bytes) => {
      const [header, ...rows] = linesOf(bytes).map((line) => line.split(" "));
      return rows
        .flatMap((row, at) =>
          header.map(
            (name, column) => `${dialect === "aurora" ? at : row[0]} ${name} ${row.at(column - header.length)}`,
          ),
        )
        .sort();
    };
    fc.assert(
      fc.property(copies, ([base, ours, theirs]) => {
        const [one, other] = [merged(base, [ours, theirs]).bytes, merged(base, [theirs, ours]).bytes];
        expect(one && factsOf(one)).toEqual(other && factsOf(other));
      }),
      { numRuns },
    );
  });
});

describe("factions", () => {
  const mergedFactions = (base, sides, options) => merged(base, sides, options, "fac");
  const differs = (bytes, expected) => diffFiles(file("a.fac", bytes), file("b.fac", expected), { exact: true });
  const base = factionFile(["Rats", "Wolf", "Deer"]);

  test("a feeling follows its factions when the other side has renumbered them", () => {
    const sides = [factionFile(["Rats", "Wolf", "Deer"], { "Wolf>Deer": 0 }), factionFile(["Wolf", "Deer"])];
    const { bytes, warnings } = mergedFactions(base, sides);
    expect(differs(bytes, factionFile(["Wolf", "Deer"], { "Wolf>Deer": 0 }))).toBeNull();
    expect(warnings).toEqual([expect.stringMatching(/Wolf 6 → 5.*side0.fac still hold the old ids/)]);
  });

  test("a renaming meets a changed feeling, and an unchanged side changes no byte", () => {
    const [renamed, hostile] = [
      factionFile(["Vermin", "Wolf", "Deer"]),
      factionFile(["Rats", "Wolf", "Deer"], { "Rats>PC": 0 }),
    ];
    expect(
      differs(
        mergedFactions(base, [hostile, renamed]).bytes,
        factionFile(["Vermin", "Wolf", "Deer"], { "Vermin>PC": 0 }),
      ),
    ).toBeNull();
    expect(mergedFactions(base, [renamed, base]).bytes).toEqual(renamed);
  });

  test("a feeling that both changed, and a faction removed and changed, are conflicts", () => {
    const feeling = (value) => factionFile(["Rats", "Wolf", "Deer"], { "Rats>Deer": value });
    expect(mergedFactions(base, [feeling(0), feeling(90)]).conflicts).toMatchObject([{ kind: "cell" }]);
    expect(mergedFactions(base, [feeling(0), factionFile(["Wolf", "Deer"])]).conflicts).toMatchObject([
      { kind: "removal" },
    ]);
  });

  test("two new factions under one id are a conflict that names the objects, until one moves", () => {
    const workspace = inMemory({
      "gull.utc": gff("UTC ", { FactionID: ["word", 5] }),
      "guard.utc": gff("UTC ", { FactionID: ["word", 4] }),
    });
    const sides = [factionFile(["Gulls"], { "Hostile>Gulls": 7 }), factionFile(["Crabs"])];
    expect(mergedFactions(factionFile([]), sides, { workspace })).toMatchObject({
      bytes: null,
      conflicts: [{ kind: "id", row: 5, users: [{ resource: "gull.utc" }] }],
    });
    const { bytes, moves } = mergedFactions(factionFile([]), sides, { moveConflicts: true });
    expect(moves).toMatchObject([{ title: "Crabs", from: 5, to: 6 }]);
    expect(differs(bytes, factionFile(["Gulls", "Crabs"], { "Hostile>Gulls": 7, "Crabs>Gulls": 7 }))).toBeNull();
  });
});

test("a row that only keeps a place gives way to a real one, but a real name never does", () => {
  const table = (...rows) => aurora("Label Name Parent", "Normal 1 0", ...rows);
  const [ours, theirs] = [
    table("NULL7 **** 0", "Kensai 5 0", "NULL8 **** 0"),
    table("Horse 4 0", "CEP **** ****", "BIO **** ****"),
  ];
  expect(rowsOf(table(), [ours, theirs]).slice(2)).toEqual(["Horse 4 0", "Kensai 5 0", "NULL8 **** 0"]);
  expect(kindsOf(table(), [table("Preserved_Ham **** ****"), table("Horse 4 0")])).toEqual(["row"]);
});

test("a moved phenotype comes with a word about its models", () => {
  const sides = ["Horse 1", "Wings 2"].map((row) => aurora("Label Name", row));
  const { warnings } = merged(aurora("Label Name"), sides, { moveConflicts: true, name: "phenotype.2da" });
  expect(warnings).toContainEqual(expect.stringContaining("models' names"));
});

describe("a side that ends early", () => {
  test.for([aurora, infinity])("is refused where it ends in the middle of a row (%#)", (table) => {
    const base = table("A B C", "a 1 1 1", "b 2 2 2", "c 3 3 3");
    expect(() => merged(base, [base, base.slice(0, base.indexOf("2 2 2") + 1)])).toThrow(/side1.2da.*cut short/);
  });

  test.for([aurora, infinity])("is a conflict where it ends after a whole one (%#)", (table) => {
    const [base, edited, cut] = [
      table("A B", "a 1", "b 2", "c 3"),
      table("A B", "a 7", "b 2", "c 3"),
      table("A B", "a 1"),
    ];
    expect(merged(base, [edited, cut]).conflicts).toMatchObject([
      { message: expect.stringMatching(/side1.2da lacks 2 rows/) },
    ]);
    expect(rowsOf(base, [edited, cut], { prefer: "theirs" })).toEqual(linesOf(bytesOf(table("A B", "a 7"))));
    expect(rowsOf(base, [cut, edited], { prefer: "theirs" })).toEqual(linesOf(bytesOf(edited)));
  });

  test("is not remarked on where it lacks only padding", () => {
    const base = aurora("A B", "a 1", "**** ****");
    expect(merged(base, [base, aurora("A B", "a 1")]).warnings).toEqual([]);
  });
});

test("a moved treasure row is named by its old and its new placeholder", () => {
  const [base, ...sides] = [[], ["OURS 2"], ["YOURS 3"]].map((rows) => infinity("A", "POOR 1", ...rows));
  const { warnings, needsWorkspace } = merged(base, sides, { name: "rndtreas.2da", moveConflicts: true });
  expect([warnings, needsWorkspace]).toEqual([[expect.stringMatching(/^YOURS .*RNDTRE02.*now .*RNDTRE03/)], undefined]);
});
