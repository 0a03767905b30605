import { expect, test } from "vitest";
import { AURORA_TABLE } from "../../src/aurora/formats/table-form.ts";
import { TableEditor } from "../../src/core/tables/edit.ts";
import { encrypt } from "../../src/infinity/formats/table.ts";
import { INFINITY_TABLE } from "../../src/infinity/formats/table-form.ts";
import { bytesOf, filesUnder, fixture, read } from "../support/files.ts";

const textOf = (bytes) => Buffer.from(bytes).toString("latin1");
const formOf = (bytes) => (textOf(bytes).includes("V2.0") ? AURORA_TABLE : INFINITY_TABLE);
const sample = (name) => read(fixture(`2da/${name}.2da`));

function edited(bytes, edit, form = formOf(bytes)) {
  const editor = new TableEditor(form, bytes);
  edit(editor);
  return editor.bytes();
}

test.for(filesUnder(fixture("2da")))("%s is written back byte for byte", (path) => {
  expect(edited(read(path), () => {})).toEqual(read(path));
});

test("setting a cell changes that cell's bytes alone", () => {
  const before = sample("numeric-headers");
  expect(textOf(edited(before, (table) => table.setCell(1, "4", "99")))).toBe(textOf(before).replace("24", "99"));
});

test("renaming a numbered column leaves the rows and their numbers alone", () => {
  const before = sample("numeric-headers");
  expect(textOf(edited(before, (table) => table.renameColumn("4", "5")))).toBe(textOf(before).replace("4\r", "5\r"));
});

test("a new column fills a short row up first", () => {
  const table = INFINITY_TABLE.parse(edited(sample("short-ability-rows"), (each) => each.addColumn("7", "X")));
  expect(table.row("ABILITY2").written).toEqual(["AP_ZZB01", "****", "GA_ZZB02", "****", "****", "****", "X"]);
});

test("a new column does not adopt a long row's surplus", () => {
  const table = INFINITY_TABLE.parse(edited(sample("surplus-and-trailing-space"), (each) => each.addColumn("4")));
  expect(table.row("CAMP_03").written).toEqual(["TORCH1", "ROPE1", "FLASK1", "*", "TENT1", "PAN1"]);
});

test("a new row goes below the padding rows and above the blank lines", () => {
  const table = AURORA_TABLE.parse(edited(sample("trailing-blank-lines"), (each) => each.addRow(["Oak oar", "3"])));
  expect(table.rows.slice(3).map((row) => [row.label, ...row.written])).toEqual([
    ["3", null, null],
    ["4", "Oak oar", "3"],
  ]);
});

test("a blank row, an unclosed quote and a missing last line end all take a new column and row", () => {
  const after = edited(bytesOf('2DA V2.0\n\n  A\n0 "a b\n\n2 c'), (table) => {
    table.addColumn("B", "x");
    table.addRow(["d"]);
  });
  expect(textOf(after)).toBe('2DA V2.0\n\n  A  B\n0 "a b"  x\n1  ****  x\n2 c  x\n3 d  ****');
});

test.for([
  ["encryption", (text) => encrypt(bytesOf(text.replace("é", "e"))), "e"],
  ["a UTF-8 mark", (text) => bytesOf(`\ufeff${text}`), "é"],
  ["UTF-16", (text) => new Uint8Array(Buffer.from(`\ufeff${text}`, "utf16le")), "é"],
  ["windows-1252", (text) => new Uint8Array(Buffer.from(text, "latin1")), "é"],
  ["bare CR line ends", (text) => bytesOf(text.replaceAll("\n", "\r").replace("é", "e")), "e"],
])("%s is kept", ([, store, value]) => {
  const after = edited(store("2DA V1.0\n*\n A\nR 1\n"), (table) => table.setCell(0, "a", value), INFINITY_TABLE);
  expect(after).toEqual(store("2DA V1.0\n*\n A\nR é\n"));
});

test("a value that the dialect cannot hold is refused", () => {
  expect(() => edited(sample("ragged-rows"), (table) => table.setCell(0, 0, 'a"b'))).toThrow(/quote mark/);
  expect(() => edited(sample("numeric-headers"), (table) => table.setCell(0, 0, "a b"))).toThrow(/one word/);
  expect(() => edited(sample("ragged-rows"), (table) => table.setCell(0, "Lable", "a"))).toThrow(/Did you mean Label/);
});
