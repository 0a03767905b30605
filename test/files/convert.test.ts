import { join } from "node:path";
import fc from "fast-check";
import { decode } from "fast-png";
import { describe, expect, test } from "vitest";
import { gffSection, parseBinaryGff } from "../../src/aurora/formats/gff/binary.ts";
import { convert, diffFiles } from "../../src/index.ts";
import { open } from "../../src/node/open.ts";
import { modscry } from "../support/cli.ts";
import { example, filesUnder, fixture, read, scratch, snapshot } from "../support/files.ts";
import { aurora, file, gff, infinity, linesOf, sample, textOf } from "./support.ts";

const there = (source, options) => ({ name: "-", bytes: convert(source, options) });
const fromCsv = (text, options) => convert(file("t.csv", text), options);

function warningsOf(source) {
  const messages = [];
  convert(source, { onNotice: ({ message }) => messages.push(message) });
  return messages;
}

describe("GFF", () => {
  test.for(filesUnder(fixture("gff")))("%s has the same content after a trip through the other form", (path) => {
    const source = { name: path, bytes: read(path) };
    expect(diffFiles(source, there(there(source)), { exact: true })).toBeNull();
  });

  test.for([
    ["binary-module-id.ifo", '"value64": "/////wIAAAAAAAAA6YEAAA=="'],
    ["wide-numbers.gff", '"value": 18446744073709551557'],
    ["wide-numbers.gff", '"value": -9007199254740993'],
    ["wide-numbers.gff", '"value": 2.0'],
  ])("the JSON of %s holds %s", ([name, text]) => {
    expect(textOf(convert(sample(`gff/${name}`)))).toContain(text);
  });

  test("text in another code page keeps its bytes, and reads right once that is named", () => {
    const source = sample("gff/russian-as-english.utc");
    expect(Buffer.from(convert(there(source))).toString("hex")).toContain("d1f2e0f0fbe920ece5ebfcede8ea");
    const json = there(source, { encoding: "cp1251" });
    expect(textOf(json.bytes)).toContain("Старый мельник");
    expect(() => convert(json)).toThrow(/FirstName: The character "С" does not exist in windows-1252/);
    expect(() => convert(source, { encoding: "utf-8" })).toThrow(/would be lost/);
  });

  test("identical structs are each stored", () => {
    const bytes = convert(sample("gff/identical-structs.bic.json"));
    expect(["structs", "fields"].map((name) => gffSection(bytes, name).data.length / 12)).toEqual([6, 6]);
    expect(parseBinaryGff(bytes).root.fields[0].value.flatMap(({ fields }) => fields[0]?.value ?? 0)).toEqual([
      0, 0, 4, 0, 4,
    ]);
  });

  test("a repeated label and an overlong name each get one warning, and a number that does not fit an error", () => {
    expect(warningsOf(sample("gff/duplicate-label.bic"))).toEqual([expect.stringContaining("SRV_POS")]);
    const json = (type, value) => file("a.uti.json", JSON.stringify({ __data_type: "UTI ", A: { type, value } }));
    expect(warningsOf(json("resref", "seventeen_letters"))).toEqual([expect.stringContaining("over 16")]);
    expect(warningsOf(json("resref", "sixteen__letters"))).toEqual([]);
    expect(() => convert(json("byte", 300))).toThrow(/300 does not fit/);
  });

  test("any numbers and any bytes of text come back as the same file", () => {
    const text = fc.uint8Array().map((bytes) =>
      Buffer.from(bytes)
        .toString("latin1")
        .replace(/[\x80-\x9f]/g, "\x81"),
    );
    const fields = fc.record({
      A: fc.tuple(fc.constant("float"), fc.float({ noNaN: true })),
      B: fc.tuple(fc.constant("double"), fc.double({ noNaN: true })),
      C: fc.tuple(fc.constant("int64"), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)),
      D: fc.tuple(fc.constant("void"), fc.uint8Array()),
      E: fc.array(fc.record({ Text: text })),
    });
    fc.assert(
      fc.property(fields, (each) => {
        const bytes = gff("GFF ", each);
        expect(convert(there({ name: "a.gff", bytes }))).toEqual(bytes);
      }),
    );
  });
});

describe("talk tables", () => {
  const talk = (...entries) => file("a.tlk.json", JSON.stringify({ language: 0, entries }, undefined, 2));

  test("every string keeps its bytes, and empty entries are left out of the JSON", () => {
    const source = sample("tlk/mixed-encodings-v3.tlk");
    const json = there(source);
    expect(JSON.parse(textOf(json.bytes)).entries.slice(-2)).toEqual([
      { id: 2, text: "CrÃ¨me brÃ»lÃ©e" },
      { id: 4, text: "It’s late…" },
    ]);
    expect(diffFiles(source, there(json))).toBeNull();
  });

  test("sounds, carriage returns and the table's length survive", () => {
    const json = talk({ id: 1, text: "a\r\nb", sound: "bell", soundLen: 1.5 }, { id: 9, text: "" });
    expect(textOf(convert(there(json)))).toBe(textOf(json.bytes));
  });

  test.for([
    [[{ id: 1 }, { id: 1 }], /entries\[1\]: The id 1 is there twice/],
    [[{ id: 16777216, text: "a" }], /custom strref less 16777216/],
    [[{ id: 1, Text: "a" }], /no "Text"/],
    [[{ id: 1, text: "渡" }], /id 1: The character "渡"/],
  ])("%j is refused", ([entries, message]) => {
    expect(() => convert(talk(...entries))).toThrow(message);
  });
});

describe("CSV", () => {
  test("a formula stays text and a negative number a number", () => {
    expect(textOf(convert(file("t.2da", aurora("A B C", "=1+1 -1 ****"))))).toBe(
      "2DA V2.0,A,B,C\r\n0,'=1+1,-1,****\r\n",
    );
  });

  test("a sorted sheet keeps its rows' numbers", () => {
    const source = file("t.2da", aurora("Label Cost", "Rope 2", "Oar 3", "Axe 1"));
    const [header, ...rows] = textOf(convert(source)).trim().split("\r\n");
    expect(linesOf(fromCsv([header, ...rows.toReversed()].join("\n")))).toEqual(linesOf(source.bytes));
    expect(linesOf(fromCsv("ID,Cost\n1,3\n0,2\n"))).toEqual(["ID Cost", "0 2", "1 3"]);
  });

  test("a sorted Infinity sheet gets its order back, and a new row in an unsorted one keeps its place", () => {
    const [header, ...rows] = textOf(convert(file("t.2da", infinity("A", "Z 1", "B 2", "M 3"))))
      .trim()
      .split("\r\n");
    const back = (lines) => linesOf(fromCsv([header, ...lines].join("\n")));
    expect(back([...rows, "N,4"].toSorted())).toEqual(["A", "Z 1", "B 2", "M 3", "N 4"]);
    expect(back([rows[0], "N,4", rows[2]])).toEqual(["A", "Z 1", "N 4", "M 3"]);
    expect(() => fromCsv(["Name,A,(row)", ...rows].join("\n"))).toThrow("names no dialect");
  });

  test.for(["Err:510", "####", "#WERT!"])("%s is a spreadsheet's error, unless it was exported", (cell) => {
    expect(() => fromCsv(`2DA V2.0,A\n0,${cell}\n`)).toThrow("a formula that failed");
    expect(linesOf(fromCsv(convert(file("t.2da", aurora("A", cell)))))).toEqual(["A", cell]);
  });

  test("nwn_twoda's form is written on request", async () => {
    const input = Buffer.from(aurora("A B", "x 003"));
    expect((await modscry("convert", "-", "--no-row-numbers", "-o", "-", { input })).out).toBe("A,B\r\nx,003\r\n");
  });

  const REWRITTEN = ["1,5", "1,68E+07", "1.67772E+16", "16.777.216", "1,200", "2-Jan", "Mar-01", "02. Jan", "1/2/2024"];

  test.for(REWRITTEN)("%s is an error, unless the export marked it as text", (cell) => {
    expect(() => fromCsv(`2DA V2.0,A\n0,"${cell}"\n`)).toThrow(`:2: ${cell} looks rewritten`);
    const source = file("t.2da", aurora("A B", `x "${cell}"`));
    expect(diffFiles(source, file("t.2da", fromCsv(convert(source))))).toBeNull();
  });

  test("what a spreadsheet would rewrite is marked as text", () => {
    expect(textOf(convert(file("t.2da", aurora("A B C", "003 1-2 0"))))).toContain("0,'003,'1-2,0");
  });

  test("an Infinity sheet whose first cell was retyped never becomes V2.0 without a word", async () => {
    expect(() => fromCsv("2DA V1,ROLLS\nMAGE,1\n")).toThrow("is no signature");
    expect(() => fromCsv("Class,ROLLS\nMAGE,*\n")).toThrow("names no dialect");
    const cwd = scratch({ "t.csv": "Class,ROLLS\nMAGE,1\n", "t.2da": infinity("ROLLS", "MAGE 2") });
    expect((await modscry("convert", "t.csv", "-o", "new.2da", { cwd })).err).toContain("it became 2DA V2.0");
    expect((await modscry("convert", "t.csv", "-o", "t.2da", "--force", { cwd })).code).toBe(2);
  });

  test("any table of either dialect comes back with the same cells and default", () => {
    const word = fc.constantFrom("=1+1", "-1", "'x", "a;b", "1,5", "****", "*", "é", "ID", "0");
    const table = fc.integer({ min: 1, max: 3 }).chain((width) => {
      const line = (length) => fc.array(word, { minLength: length, maxLength: length }).map((cells) => cells.join(" "));
      const header = ["ID", "2", "Name"].slice(0, width).join(" ");
      return fc.oneof(
        fc
          .tuple(fc.constantFrom("", "DEFAULT: 0"), fc.array(line(width)))
          .map(([top, rows]) => aurora(header, ...rows).replace("\n\n", `\n${top}\n`)),
        fc
          .tuple(fc.constantFrom("", "0"), fc.array(fc.oneof(line(1), line(width + 1))))
          .map(([top, rows]) => infinity(header, ...rows).replace("*", top)),
      );
    });
    fc.assert(
      fc.property(table, (text) => {
        const source = file("t.2da", text);
        expect(diffFiles(source, file("t.2da", fromCsv(convert(source))))).toBeNull();
      }),
      { numRuns: 500 },
    );
  });

  test.for([
    "Label,Cost,Note\nRope,2,\nOak oar,3,x\n",
    "\ufeffMy items;;\r\n;;\r\nLabel;Cost;Note\r\nRope;2;\r\nOak oar;3;x\r\n;;\r\n",
    ",Label,Cost,Note\n0,Rope,2\n\n1,Oak oar,3,x",
  ])("%j gives the clean table", (text) => {
    expect(linesOf(fromCsv(text))).toEqual(["Label Cost Note", "Rope 2 ****", "Oak oar 3 x"]);
  });

  test.for([
    ["A,B\na,1\n,\nb,2\n", /:3: This row is empty/],
    ["A,B\na,1,2\n", /:2: This row has 3 cells/],
    ["A,B\na,#NAME?\n", /:2: #NAME\? is a formula that failed/],
    ["A;B\na;3,5\n", /:2: .*3,5.*decimal point/],
    [",A\n0,a\n2,b\n", /:3: There is no row 1/],
    [",A\n0,a\n0,b\n", /:3: Row 0 is also on line 2/],
    ["0,a\n1,b\n2DA V2.0,A\n", /:3: The header stands among the rows/],
    ['A,B\n"two\nlines",1\nb,2\n', /:2: .*line break/],
    ["A,B\n渡,1\n", /:2: The character "渡"/],
  ])("%j is refused with its line", ([text, message]) => {
    expect(() => fromCsv(text)).toThrow(message);
  });

  test("with an Infinity game named, the first column holds the labels", () => {
    expect(linesOf(fromCsv("Class,ROLLS\nMAGE,1\nBARD,\n", { game: "bg2" }))).toEqual(["ROLLS", "MAGE 1", "BARD *"]);
  });

  test("what the CSV leaves out is said", () => {
    expect(warningsOf(sample("2da/ragged-rows.2da"))).toEqual([
      expect.stringMatching(/past the last column.*line 5/),
      expect.stringMatching(/row numbers/),
    ]);
  });
});

describe("the command", () => {
  const item = gff("UTI ", { Cost: 1 });

  test("stdin goes to stdout in its other form", async () => {
    const json = await modscry("convert", "-", "-o", "-", { input: item });
    expect(new Uint8Array((await modscry("convert", "-", "-o", "-", { input: json.bytes })).bytes)).toEqual(item);
  });

  test("a folder and a pattern convert in one call, whatever the case of their names", async () => {
    const cwd = scratch({ "in/sub/Rope.UTI": item, "in/notes.txt": "", "OAR.UTI": item });
    await modscry("convert", "in", "*.uti", "--to", "json", "-o", "out", { cwd });
    expect(Object.keys(snapshot(join(cwd, "out")))).toEqual(["OAR.UTI.json", "sub/Rope.UTI.json"]);
  });

  test("one bad file among many is named, and the rest are written", async () => {
    const cwd = scratch({ "a.uti": item, "b.uti": item.subarray(0, 60) });
    const before = snapshot(cwd);
    expect(await modscry("convert", "a.uti", "b.uti", "--to", "json", "-o", "out", { cwd })).toMatchObject({
      code: 2,
      err: expect.stringContaining("b.uti"),
    });
    expect(Object.keys(snapshot(cwd))).toEqual([...Object.keys(before), "out/a.uti.json"]);
  });

  test("a PLT becomes a PNG in the chosen colours", async () => {
    const picture = async (...args) =>
      decode((await modscry("convert", "pmh0_head001.plt", "--in", example("aurora/game"), "-o", "-", ...args)).bytes)
        .data;
    expect(await picture("--colour", "skin=0")).toEqual(await picture());
    expect(await picture("--colour", "skin=1")).not.toEqual(await picture());
  });
});

describe("a table saved as UTF-8 without a mark", () => {
  test.for([aurora("Label N", "Crème 1"), infinity("A", "R 渡し舟")])(
    "keeps its letters in CSV and back: %j",
    (text) => {
      const csv = textOf(convert(file("t.2da", Buffer.from(text))));
      expect(csv).toMatch(/^\ufeff2DA V\d.0 UTF-8.*\r\n.*(Crème|渡し舟)/);
      expect(diffFiles(file("t.2da", Buffer.from(text)), file("t.csv", Buffer.from(csv)))).toBeNull();
    },
  );

  test("is pointed out for Neverwinter Nights, which cannot show it", () => {
    expect(warningsOf(file("t.2da", Buffer.from(aurora("Label N", "Crème 1"))))).toEqual([
      expect.stringContaining("UTF-8"),
    ]);
  });
});

describe("an Infinity talk table", () => {
  const jsonOf = (encoding, ...entries) =>
    file("t.json", Buffer.from(JSON.stringify({ language: 0, version: "V1", encoding, entries })));

  test("goes through JSON with its sounds", () => {
    const source = sample("tlk/utf8-v1.tlk");
    const json = there(source);
    expect(JSON.parse(textOf(json.bytes)).entries).toContainEqual({
      id: 1,
      text: "Zurück zur Fähre",
      sound: "FERRY01",
    });
    expect(diffFiles(source, there(json))).toBeNull();
  });

  test("takes its game in any letter case, and refuses a mistyped one", () => {
    const source = sample("tlk/utf8-v1.tlk");
    expect(textOf(convert(source, { game: "BG2EE" }))).toContain("Zurück zur Fähre");
    expect(() => convert(source, { game: "bg2e" })).toThrow('"bg2e" is not a game.');
  });

  test("of a classic game keeps its accents, flags and variances unasked", () => {
    const entry = { id: 1, text: "é", flags: 5, volume: 2, pitch: 3 };
    const binary = there(jsonOf("windows-1252", entry));
    expect(Buffer.from(binary.bytes).toString("hex", 44)).toBe(
      `0500${"00".repeat(8)}02000000030000000000000001000000e9`,
    );
    expect(JSON.parse(textOf(convert(binary)))).toMatchObject({ encoding: "windows-1252", entries: [entry] });
    expect(diffFiles(binary, there(jsonOf("windows-1252", { ...entry, text: "è" }))).entries).toHaveLength(1);
  });

  test("refuses a sound's name that would be cut", () => {
    expect(() => convert(jsonOf("utf-8", { id: 0, sound: "ninechars" }))).toThrow(/entries\[0\].*8 plain/);
  });
});

test("Baldur's Gate records go to JSON and back, byte for byte, by file, folder and stream", async () => {
  const game = open(example("infinity"), { host: undefined });
  const names = ["itm", "cre", "are", "sto"].map((type) => game.names(type)[0]);
  const cwd = scratch(Object.fromEntries(names.map((name) => [`in/${name}`, game.require(name).read()])));
  await modscry("convert", "in", "--to", "json", "-o", "json", { cwd });
  await modscry("convert", "json", "--to", "record", "-o", "back", { cwd });
  for (const name of names) await modscry("convert", `json/${name}.json`, "-o", `each/${name}`, { cwd });
  const original = snapshot(join(cwd, "in"));
  expect([snapshot(join(cwd, "back")), snapshot(join(cwd, "each"))]).toEqual([original, original]);
  const { out } = await modscry("convert", "-", "-o", "-", { input: game.require(names[0]).read() });
  expect(out).toBe(textOf(read(join(cwd, `json/${names[0]}.json`))));
  expect(() => convert(file("a.itm", "ITM V9"))).toThrow(/^a.itm: .*cut short/);
});
