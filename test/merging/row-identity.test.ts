import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diffFiles, merge } from "../../src/index.ts";
import { aurora, factionFile, file, infinity, linesOf, sample } from "../files/support.ts";

const caseOf = (name, table, options) => {
  const [base, ...sides] = ["base", "ours", "theirs"].map((side) => sample(`merges/${name}/${side}/${table}`));
  return merge(base, sides, options);
};

test("an edit to a row that the other side swapped is a conflict", () => {
  expect(caseOf("swap", "wares.2da", { prefer: "theirs" })).toMatchObject({
    bytes: null,
    conflicts: [{ kind: "shift", row: 0 }],
  });
});

test("a new column's cell is not lost with a row that the other side relabelled", () => {
  expect(caseOf("relabel", "zzclass.2da")).toMatchObject({ bytes: null, conflicts: [{ kind: "removal", row: 1 }] });
});

test("a plain renaming meets an edit of the same row", () => {
  const [base, ...sides] = ["Sword 10 1", "Blade 10 1", "Sword 10 9"].map((row) =>
    file("t.2da", aurora("Label A B", row, "Axe 20 1")),
  );
  expect(linesOf(merge(base, sides).bytes)[1]).toBe("Blade 10 9");
});

// The oracle gives each row a secret that no edit changes and that the merge never sees.
describe.for([
  ["Aurora", aurora, {}],
  ["Infinity, by position", infinity, { byPosition: true }],
  ["Infinity, by label", infinity, { byLabel: true }],
])("every edit lands on its row, or is a conflict: %s", ([, form, options]) => {
  const at = fc.nat(99);
  const edit = fc.tuple(fc.constantFrom("set", "set", "swap", "move", "replace", "rename", "column", "append"), at, at);
  const edited = (base, edits, side) => {
    const table = structuredClone(base);
    const { rows, columns } = table;
    for (const [step, [kind, a, b]] of edits.entries()) {
      const [one, other, fresh] = [a % rows.length, b % rows.length, `${side}${step}`];
      if (kind === "set") rows[one].cells[columns[b % columns.length]] = fresh;
      if (kind === "swap") [rows[one], rows[other]] = [rows[other], rows[one]];
      if (kind === "move") rows.splice(other, 0, ...rows.splice(one, 1));
      if (kind === "rename") rows[one].name = fresh;
      // A renamed copy of the very row that stood there is a renaming by any other name.
      if (
        kind === "replace" &&
        rows[other].cells.Own !== base.rows[one]?.cells.Own &&
        rows[other].cells.Own !== rows[one].cells.Own
      )
        rows[one] = { secret: fresh, name: fresh, cells: { ...rows[other].cells } };
      if (kind === "append")
        rows.push({
          secret: fresh,
          name: fresh,
          cells: Object.fromEntries(["Own", ...columns].map((each) => [each, "9"])),
        });
      if (kind === "column")
        for (const [position, row] of [columns.push(fresh), rows][1].entries())
          row.cells[fresh] = `${fresh}_${position}`;
    }
    return table;
  };
  const textOf = ({ columns, rows }) =>
    form(
      [...(form === aurora ? ["Label"] : []), "Own", ...columns].join(" "),
      ...rows.map(({ name, cells }) => [name, ...["Own", ...columns].map((column) => cells[column])].join(" ")),
    );
  const bases = fc.array(fc.tuple(fc.nat(1), fc.nat(1)), { minLength: 2, maxLength: 6 }).map((rows) => ({
    columns: ["A", "B"],
    rows: rows.map(([A, B], at) => ({ secret: at, name: `row${at}`, cells: { Own: `${at}`, A: `${A}`, B: `${B}` } })),
  }));

  test("through swaps, moves, replacements, renamings and new columns", () => {
    let [clean, all] = [0, 0];
    const edits = fc.array(edit, { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(bases, edits, edits, (base, ourEdits, theirEdits) => {
        const sides = [edited(base, ourEdits, "o"), edited(base, theirEdits, "t")];
        const [original, ...copies] = [base, ...sides].map((table, at) => file(`${at}/t.2da`, textOf(table)));
        const { bytes } = merge(original, copies, { ...options, moveConflicts: true });
        all++;
        if (!bytes) return;
        clean++;
        const [header, ...rows] = linesOf(bytes).map((line) => line.split(" "));
        for (const side of sides)
          for (const { secret, name, cells } of side.rows) {
            const old = base.rows[secret];
            const names = sides.flatMap((each) => each.rows.find((row) => row.secret === secret)?.name ?? []);
            const wanted = name !== old?.name ? name : (names.find((each) => each !== name) ?? name);
            const changes = Object.entries(cells).filter(([column, value]) => value !== old?.cells[column]);
            if (changes.length === 0 && name === old?.name) continue;
            const row = rows.find(([label]) => label === wanted);
            expect(row, `${wanted} in\n${linesOf(bytes).join("\n")}`).toBeDefined();
            for (const [column, value] of changes) expect(row.at(header.indexOf(column) - header.length)).toBe(value);
          }
      }),
      { numRuns: Number(process.env.MODSCRY_FUZZ_RUNS ?? 400) },
    );
    expect(clean / all).toBeGreaterThan(0.2);
  });
});

test.for([aurora, infinity])("an edit does not follow a label that was passed on to another row (%#)", (form) => {
  const table = (...rows) => file("t.2da", form(form === aurora ? "Label A B" : "A B", ...rows));
  const sides = [table("Cats 1 1", "Rats 2 2"), table("Rats 1 1", "Cats 2 9")];
  expect(merge(table("Rats 1 1", "Cats 2 2"), sides).bytes).toBeNull();
});

test("a side that ends in the middle of a cell is cut short", () => {
  const text = aurora("Label Cost", "Sword 10", "Club 1500");
  const [base, ...sides] = [text, text.slice(0, -3), text.replace("10", "11")].map((each) => file("t.2da", each));
  expect(() => merge(base, sides)).toThrow(/cut short/);
});

test("a table with markers of any length is not read as rows", () => {
  const marked = file("t.2da", `${aurora("A")}${"<".repeat(12)} ours\n0 a\n`);
  expect(() => linesOf(marked.bytes)).toThrow(/git conflict/);
});

test("a row that every hak blanked stays blank", () => {
  const [base, ...sides] = ["b 1", "**** ****", "**** ****"].map((row) => file("t.2da", aurora("A B", "a 1", row)));
  expect(linesOf(merge(base, sides, { keepMissing: true }).bytes)).toEqual(["A B", "a 1", "**** ****"]);
});

describe("a faction is taken for a renamed one only on evidence", () => {
  const fac = (...args) => file("repute.fac", factionFile(...args));
  const base = fac(["Watch", "Cats"], { "Cats>Hostile": 0 });

  test("the removed one's edit does not land on its renamed neighbour", () => {
    const ours = fac(["Felines"], { "Felines>Hostile": 0 });
    expect(merge(base, [ours, fac(["Watch", "Cats"], { "Cats>Hostile": 0, "Watch>PC": 0 })]).conflicts).toMatchObject([
      { kind: "removal", row: 5 },
    ]);
    expect(
      diffFiles(base, ours)
        .factions.map(({ message }) => message)
        .slice(0, 2),
    ).toEqual([
      "Watch is gone (it was id 5).",
      "Cats is now called Felines, going by its place, parent, flag and feelings.",
    ]);
  });

  test.for([
    [["Cats", "Strays"], { "Strays>Hostile": 0 }],
    [["Cats", "Watch"], { "Watch>Hostile": 0 }],
  ])("a name that is passed on moves no faction: %j", (ours) => {
    const { factions, feelings } = diffFiles(base, fac(...ours));
    expect([factions.map(({ kind }) => kind), feelings]).toEqual([["renamed", "renamed"], []]);
  });

  test("nor on a new faction in its place", () => {
    const sides = [fac(["Watch", "Pirates"]), fac(["Watch", "Cats"], { "Cats>Hostile": 0, "Cats>PC": 0 })];
    expect(merge(base, sides).conflicts).toMatchObject([{ kind: "removal", row: 6 }]);
  });
});
