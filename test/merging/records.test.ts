import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { convert, diffFiles, merge } from "../../src/index.ts";
import { markedConflicts } from "../../src/operations/files/merge.ts";
import { factionFile, file, gff, sample, textOf } from "../files/support.ts";
import { modscry } from "../support/cli.ts";
import { fixture, scratch } from "../support/files.ts";
import { area, dialogue, placed, plain, spoken, taking } from "./support.ts";

const merged = (name, versions, options) => {
  const [base, ...sides] = versions.map((bytes, at) => file(`${["base", "ours", "theirs"][at]}/${name}`, bytes));
  return merge(base, sides, options);
};
const result = (...args) => plain(merged(...args).bytes);

describe("lists merge by identity", () => {
  const info = (areas, haks = []) =>
    gff("IFO ", {
      Mod_Area_list: areas.map((name) => ({ Area_Name: ["resref", name] })),
      Mod_HakList: haks.map((Mod_Hak) => ({ Mod_Hak })),
    });

  test("areas as a set, whatever their order", () => {
    const { Mod_Area_list } = result("module.ifo", [
      info(["a", "b", "c"]),
      info(["c", "b", "a", "new", "both"]),
      info(["a", "c", "both", "more"]),
    ]);
    expect(Mod_Area_list.map(({ Area_Name }) => Area_Name).sort()).toEqual(["a", "both", "c", "more", "new"]);
  });

  test("haks as an ordered set, in which two new orders are a conflict", () => {
    const haks = (...lists) => lists.map((names) => info([], [...names]));
    expect(
      result("module.ifo", haks("abc", "tabc", "acb"))
        .Mod_HakList.map(({ Mod_Hak }) => Mod_Hak)
        .join(""),
    ).toBe("tacb");
    expect(merged("module.ifo", haks("abc", "bac", "acb")).conflicts).toMatchObject([{ path: "Mod_HakList" }]);
  });

  test("an edit finds its object among look-alikes that the other side thinned out and resaved", () => {
    const trees = (...spots) => area(...spots.map(([X, more]) => placed("tree", X, more)));
    const versions = [
      trees([1], [2], [3], [4]),
      trees([2.00001], [3], [4], [9]),
      trees([1], [2], [3, { HP: 99 }], [4], [7]),
    ];
    expect(result("a.git", versions)["Placeable List"].map(({ X, HP }) => [Math.round(X), HP])).toEqual([
      [2, 15],
      [3, 99],
      [4, 15],
      [9, 15],
      [7, 15],
    ]);
  });

  test("an edit to an object that was removed does not land on a new one of its kind", () => {
    const trees = (...spots) => area(...spots.map(([X, more]) => placed("tree", X, more)));
    expect(merged("a.git", [trees([1], [2]), trees([2], [9]), trees([1, { HP: 99 }], [2])]).conflicts).toMatchObject([
      { kind: "removal" },
    ]);
  });

  test("a clash on one field stays a conflict, also where that field is the item's identity", () => {
    const hurt = (HP) => area(placed("tree", 1, { HP }));
    expect(merged("a.git", [15, 20, 30].map(hurt)).conflicts).toMatchObject([
      { kind: "field", path: "Placeable List[0].HP" },
    ]);
    expect(result("a.git", [15, 20, 30].map(hurt), { prefer: "theirs" })["Placeable List"][0].HP).toBe(30);
    const item = (Subtype) => gff("UTI ", { PropertiesList: [{ PropertyName: 6, Subtype }] });
    expect(merged("a.uti", [0, 1, 2].map(item)).conflicts).toHaveLength(1);
  });

  test("a palette's folder that one side emptied keeps what the other put in it", () => {
    const palette = (...names) =>
      gff("ITP ", {
        MAIN: names.length > 0 ? [{ ID: 1, LIST: names.map((name) => ({ RESREF: ["resref", name] })) }] : [],
      });
    expect(result("itempalcus.itp", [palette("oar"), palette(), palette("net", "oar")]).MAIN).toEqual([
      { ID: 1, LIST: [{ RESREF: "net" }] },
    ]);
  });

  test("an area's size and tiles are never mixed", () => {
    const ground = (Width, ...tiles) =>
      gff("ARE ", { Width, Height: tiles.length / Width, Tile_List: tiles.map((Tile_ID) => ({ Tile_ID })) });
    const versions = [ground(2, 1, 2), ground(1, 1, 2), ground(2, 1, 9)];
    expect(merged("a.are", versions).conflicts).toMatchObject([{ path: "Tile_List" }]);
    expect(result("a.are", versions, { prefer: "theirs" })).toEqual(plain(versions[2]));
  });

  test("float noise is no change, so a resave meets an edit", () => {
    const [base, resaved] = ["before", "after"].map((name) => sample(`gff/resave-${name}.git.json`));
    const moved = file(base.name, textOf(base.bytes).replace(/("X": \{[^}]*"value": )[\d.]+/, "$177.0"));
    expect(plain(merge(base, [moved, resaved]).bytes)["Placeable List"][0]).toMatchObject({ X: 77, HP: 20 });
  });
});

describe("dialogues", () => {
  const base = { Hello: { Buy: { Here: {} }, Bye: {} } };

  test("lines that both sides added keep their own links", () => {
    const sides = [
      { Hello: { Who: { Smith: {} }, Buy: { Here: {} }, Bye: {} } },
      { Hello: { Buy: { Here: { Thanks: {} } }, Bye: { Farewell: {} } } },
    ];
    expect(spoken(merged("a.dlg", [base, ...sides].map(dialogue)).bytes)).toEqual({
      Hello: { Who: { Smith: {} }, Buy: { Here: { Thanks: {} } }, Bye: { Farewell: {} } },
    });
  });

  test("an answer under a removed branch is one conflict, and the branch stays or goes whole", () => {
    const sides = [{ Hello: { Bye: {} } }, { Hello: { Buy: { Here: { Thanks: {} } }, Bye: {} } }];
    const versions = [base, ...sides].map(dialogue);
    expect(merged("a.dlg", versions).conflicts).toMatchObject([
      { kind: "removal", message: expect.stringContaining('"Buy"') },
    ]);
    expect(["ours", "theirs"].map((prefer) => spoken(merged("a.dlg", versions, { prefer }).bytes))).toEqual(sides);
  });

  test("after random edits, every line stands where its author put it, or there is a conflict", () => {
    // Many lines read alike, as "Go on" does in real dialogues. The oracle knows each by a secret.
    const line = (secret, text, ...answers) => ({ secret, text, script: "", answers });
    const tail = (name) => line(`${name}1`, "Go on", line(`${name}2`, name, line(`${name}3`, "Bye")));
    const start = line(
      "root",
      "",
      line(
        "a",
        "Hello",
        line("b", "Buy", line("c", "So", tail("x"))),
        line("d", "Sell", line("e", "So", tail("y"))),
        line("f", "Bye"),
      ),
    );
    const all = (node) => [node, ...node.answers.flatMap(all)];
    const edited = (steps, side) => {
      const root = structuredClone(start);
      for (const [step, [kind, a, b]] of steps.entries()) {
        const [node, name] = [all(root)[1 + (a % (all(root).length - 1))], `${side}${step}`];
        if (kind === "add")
          node.answers.splice(b % (node.answers.length + 1), 0, line(name, name, line(`${name}+`, "Bye")));
        if (kind === "remove") node.answers.splice(b % Math.max(1, node.answers.length), 1);
        // A new text beside other changes to the same answers cannot be told from a new line.
        if (kind === "text" && steps.length === 1) node.text = name;
        if (kind === "script") node.script = name;
      }
      return root;
    };
    const shape = ({ answers }) =>
      Object.fromEntries(answers.map((each) => [each.text + (each.script && `|${each.script}`), shape(each)]));
    const expected = (old, versions) => {
      const newest = (field) =>
        versions.map((each) => each[field]).find((value) => value !== old?.[field]) ?? old[field];
      const secrets = new Set(versions.flatMap(({ answers }) => answers.map(({ secret }) => secret)));
      const answers = [...secrets].flatMap((secret) => {
        const [was, ...own] = [old, ...versions].map((each) =>
          each?.answers.find((answer) => answer.secret === secret),
        );
        return was && own.includes(undefined) ? [] : expected(was, own.filter(Boolean));
      });
      return { text: newest("text"), script: newest("script"), answers };
    };
    const edits = fc.array(fc.tuple(fc.constantFrom("add", "remove", "text", "script"), fc.nat(99), fc.nat(9)), {
      maxLength: 3,
    });
    let [clean, count] = [0, 0];
    fc.assert(
      fc.property(edits, edits, (...steps) => {
        const sides = [edited(steps[0], "o"), edited(steps[1], "t")];
        const { bytes } = merged("a.dlg", [start, ...sides].map(shape).map(dialogue));
        count++;
        if (!bytes) return;
        clean++;
        expect(spoken(bytes)).toEqual(shape(expected(start, sides)));
      }),
      { numRuns: Number(process.env.MODSCRY_FUZZ_RUNS ?? 300) },
    );
    expect(clean / count).toBeGreaterThan(0.6);
  });

  test("diff shows a new line as conversation, and no change of index", async () => {
    const cwd = scratch({
      "a.dlg": dialogue(base),
      "b.dlg": dialogue({ Hello: { "Who|ask_name": { Smith: {} }, Buy: { Here: {} }, Bye: {} } }),
    });
    const { out } = await modscry("diff", "a.dlg", "b.dlg", { cwd });
    expect(out.trim().split(/\n\s*/)).toEqual([
      "a.dlg: 2 lines added.",
      'NPC: "Hello"',
      '+   PC: "Who"',
      'Script  "ask_name"',
      '+     NPC: "Smith"',
    ]);
  });
});

test("a conflict of factions is a few hunks, and either choice is that side's file", () => {
  const others = Array.from({ length: 20 }, (_, at) => `Clan ${at}`);
  const feud = Object.fromEntries(
    others.flatMap((name) => [
      [`Gulls>${name}`, 0],
      [`${name}>Gulls`, 0],
    ]),
  );
  const [base, ...sides] = [
    factionFile(others),
    factionFile([...others, "Gulls"], feud),
    factionFile([...others, "Crabs", "Eels"]),
  ].map((bytes) => file("repute.fac.json", convert(file("a.fac", bytes))));
  const marked = textOf(markedConflicts(base, sides, {}));
  expect(marked.match(/^<{7}/gm).length).toBeLessThanOrEqual(3);
  expect(diffFiles(sides[1], file("repute.fac.json", taking(marked, "theirs")))).toBeNull();
  expect(plain(file("", taking(marked, "ours")).bytes).FactionList.map(({ FactionName }) => FactionName)).toContain(
    "Gulls",
  );
});

describe("Baldur's Gate records", () => {
  const [before, after] = ["a", "b"].map((side) => sample(`merges/versions/${side}/zzsword.itm`));

  test("diff names the fields, and what a new effect does", async () => {
    const { out } = await modscry("diff", fixture("merges/versions/a"), fixture("merges/versions/b"));
    expect(out).toMatch(/hitPoints +8 → 80.*effects\[0\] +damage +\+.*parameter1 +5.*price +25 → 900/s);
  });

  test("the command writes the merged record", async () => {
    const cwd = scratch({ "b.itm": before.bytes, "o.itm": before.bytes.with(0x4c, 77), "t.itm": after.bytes });
    expect((await modscry("merge", "b.itm", "o.itm", "t.itm", "-o", "m.itm", { cwd })).code).toBe(0);
    await modscry("merge", "b.itm", "o.itm", "t.itm", "-o", "m.itm.json", { cwd });
    expect((await modscry("diff", "m.itm", "m.itm.json", { cwd })).code).toBe(0);
  });

  test("a new effect meets a changed weight", () => {
    const heavier = { ...before, bytes: before.bytes.with(0x4c, 77) };
    const { bytes } = merge(before, [heavier, after]);
    expect(diffFiles(after, { ...after, bytes }).fields).toMatchObject([{ path: "weight", after: "77" }]);
  });
});

test("a moved feat's dependant follows it within the table", () => {
  const [base, ...sides] = ["base", "ours", "theirs"].map((side) => sample(`merges/own-rows/${side}/feat.2da`));
  const { bytes, warnings } = merge(base, sides, { moveConflicts: true });
  expect(textOf(bytes)).toMatch(/^2 +FlyHigh +4 +3\s+^3 +Fly +3/m);
  expect(warnings).toEqual([expect.stringMatching(/keep the old one/)]);
});
