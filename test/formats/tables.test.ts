import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseAuroraTable } from "../../src/aurora/formats/table.ts";
import { encrypt, parseInfinityTable } from "../../src/infinity/formats/table.ts";
import { bytesOf, corpus, describeCorpus, filesUnder, fixture, read } from "../support/files.ts";

const cellsOf = (table) => table.rows.map((row) => table.cells(row));
const aurora = (name) => parseAuroraTable(read(fixture(`2da/${name}.2da`)));
const infinity = (name) => parseInfinityTable(read(fixture(`2da/${name}.2da`)));
const cell = (table, label, column) => table.cell(table.row(label), column);

describe("Aurora's dialect", () => {
  test("padding rows are rows, and blank lines at the end are not", () => {
    expect(cellsOf(aurora("trailing-blank-lines")).slice(1)).toEqual([
      [expect.any(String), "2"],
      [null, null],
      [null, null],
    ]);
  });

  test.for(["header-no-gap", "header-two-gaps"])("%s reads as a clean table", (name) => {
    const table = aurora(name);
    expect([table.columns, table.rows.length, table.cell(0, "label"), table.cell(1, "Speed")]).toEqual([
      ["Label", "Speed"],
      2,
      "Crawl",
      "3.50",
    ]);
  });

  test("ragged rows count by position, and an empty pair of quotes keeps its place", () => {
    const table = aurora("ragged-rows");
    expect([
      table.rows.length,
      table.cell(0, "Label"),
      table.cell(1, "Name"),
      table.cell(3, "Label"),
      table.cell(3, "Name"),
    ]).toEqual([5, "Open map", "Rest", "Sneak", null]);
    expect([cellsOf(table)[2], cellsOf(table)[4]]).toEqual([
      [null, null, null],
      [null, "84", "Spare"],
    ]);
  });

  test("the default answers for rows and columns that do not exist, but not for an empty cell", () => {
    const table = parseAuroraTable(bytesOf('2DA V2.0\nDEFAULT: "no one"\n A\n0 ****\n'));
    expect([table.cell(0, "A"), table.cell(1, "A"), table.cell(0, "B")]).toEqual([null, "no one", "no one"]);
  });

  test("numbers are 32 bits, decimal or hex, with trailing junk ignored", () => {
    const table = parseAuroraTable(bytesOf("2DA V2.0\n\n A\n0 0xFFFFFFFF\n1 015\n2 -7x\n3 x\n"));
    expect(table.rows.map((row) => table.integer(row, "A"))).toEqual([-1, 15, -7, undefined]);
  });
});

describe("the Infinity Engine's dialect", () => {
  test("labels may be numbers, and the signature may be padded", () => {
    expect([cell(infinity("numeric-headers"), "2", "4"), cell(infinity("padded-signature"), "fox", "high")]).toEqual([
      "24",
      "12",
    ]);
    expect(infinity("padded-signature")).toMatchObject({ default: "0", irregularities: [] });
  });

  test("short rows read as the default, and surplus cells are outside the table", () => {
    const table = infinity("surplus-and-trailing-space");
    expect([cell(table, "CAMP_02", "2"), cell(table, "CAMP_03", "3"), cell(table, "CAMP_04", "1")]).toEqual([
      "*",
      "FLASK1",
      "*",
    ]);
    expect(cellsOf(table).flat()).toHaveLength(12);
    expect(["3", "6"].map((column) => cell(infinity("short-ability-rows"), "ABILITY2", column))).toEqual([
      "GA_ZZB02",
      "****",
    ]);
  });
});

describe.for([
  ["Aurora", parseAuroraTable, ["2DA V2.0", ""]],
  ["Infinity", parseInfinityTable, ["2DA V1.0", "*"]],
])("a table of %s as people save it", ([, parse, head]) => {
  const word = fc.stringMatching(/^[A-Za-z0-9_.]{1,6}$/);
  const grid = fc
    .integer({ min: 1, max: 4 })
    .chain((width) => fc.array(fc.array(word, { minLength: width, maxLength: width }), { minLength: 1 }));
  const savings = fc.constantFrom(
    bytesOf,
    (text) => bytesOf(`\ufeff${text}`),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  );

  test("gives the same cells under any blanks, line ends and byte-order mark", () => {
    fc.assert(
      fc.property(
        grid,
        fc.constantFrom(" ", "\t", " \t "),
        fc.constantFrom("\n", "\r\n", "\r", " \r\r\n"),
        fc.nat(3),
        savings,
        ([columns, ...rows], gap, end, extra, save) => {
          const lines = [...head, gap + columns.join(gap), ...rows.map((row, at) => [at, ...row].join(gap))];
          const table = parse(save(lines.join(end) + end.repeat(extra)));
          expect([table.columns, cellsOf(table)]).toEqual([columns, rows]);
        },
      ),
    );
  });

  test.for([
    ["a title above it", ["My table", ...head, " A", "0 x"], "line 2: The 2DA signature must be on line 1"],
    ["semicolons", [...head, ";A;B", "0;x;y"], 'separated by ";"'],
    ["a spreadsheet's commas", [`${head[0]},,`, `${head[1]},,`, ",A,B", "0,x,y"], 'separated by ","'],
    ["no column line", [head[0]], "cut short"],
  ])("with %s is refused for that cause", ([, lines, message]) => {
    expect(() => parse(bytesOf(lines.join("\n")))).toThrow(message);
  });
});

describeCorpus("real tables", () => {
  const real = (path) => parseAuroraTable(read(corpus(`aurora/${path}.2da`)));

  test("an encrypted table reads as its plain twin, and encrypts to the same bytes", () => {
    const [plain, secret] = ["sample", "sample_encrypted"].map((name) =>
      read(corpus(`infinity/2da/gemrb-samples/${name}.2da`)),
    );
    expect(cellsOf(parseInfinityTable(secret))).toEqual(cellsOf(parseInfinityTable(plain)));
    expect(encrypt(plain)).toEqual(secret);
  });

  test.for([
    ["game-2da/placeables", 13, 16500],
    ["game-2da/portraits", 6, 16001],
    ["game-2da/feat", 43, 1116],
    ["game-2da/spells", 59, 840],
    ["game-2da/cls_bfeat_dradis", 1, 60],
    ["game-2da/soundsettype", 2, 5],
    ["game-2da/resistancecost", 1, 0],
    ["odd-2da/infinite-dungeons/random_hostile", 12, 12],
    ["odd-2da/infinite-dungeons/creatures", 9, 262],
    ["odd-2da/solar-odyssey/dgt04_edge", 5, 151],
    ["odd-2da/solar-odyssey/zsf01_edge", 5, 11],
    ["phenotype/prc-cep-merge/phenotype", 2, 41],
    ["phenotype/thalie/phenotype", 3, 61],
    ["phenotype/prc/phenotype", 3, 34],
  ])("%s has %i columns and %i rows", ([path, columns, rows]) => {
    expect([real(path).columns.length, real(path).rows.length]).toEqual([columns, rows]);
  });

  test("an empty pair of quotes and a blank line each hold their place", () => {
    const hostile = real("odd-2da/infinite-dungeons/random_hostile");
    expect([hostile.cell(10, "GREETING"), hostile.cell(10, "ADJECTIVE")]).toEqual([null, "trivial"]);
    expect(real("odd-2da/solar-odyssey/dgt04_edge").row("18")).toMatchObject({
      index: 19,
      written: expect.arrayContaining(["dgt04_w05_02"]),
    });
  });

  test("43 of the game's 599 tables are misnumbered, and 5 have no rows", () => {
    const tables = filesUnder(corpus("aurora/game-2da")).map((file) => parseAuroraTable(read(file)));
    const misnumbered = tables.filter(({ rows }) => rows.some((row) => row.label !== String(row.index)));
    expect([tables.length, misnumbered.length, tables.filter(({ rows }) => rows.length === 0).length]).toEqual([
      599, 43, 5,
    ]);
  });
});
