import Papa from "papaparse";
import { expect, test } from "vitest";
import { editGff } from "../../src/aurora/formats/gff/edit.ts";
import { parseGff } from "../../src/aurora/formats/gff/read.ts";
import { isGffName } from "../../src/aurora/formats/resource-types.ts";
import { sameBytes } from "../../src/core/bytes.ts";
import { attempt, ModscryError } from "../../src/core/errors.ts";
import { Disk } from "../../src/core/files.ts";
import { assemble } from "../../src/core/output.ts";
import { changeOf } from "../../src/core/plan.ts";
import { withValues } from "../../src/core/schema/tree-edit.ts";
import { TableEditor } from "../../src/core/tables/edit.ts";
import { convert, diffFiles, diffPaths, memoryFiles, merge, setTalkText, unpack } from "../../src/index.ts";
import { diskFiles } from "../../src/node/disk-files.ts";
import { layersAt } from "../../src/operations/files/containers.ts";
import { kindOf, TABLE_FORMS, tableIn } from "../../src/operations/files/file-kind.ts";
import { planOutputs } from "../../src/operations/plan-outputs.ts";
import { corpus, describeCorpus, filesUnder, oracle, read } from "../support/files.ts";
import { textOf } from "./support.ts";

const SLOW = { timeout: 600_000 };
const load = (name) => ({ name, bytes: read(name) });
const archives = () =>
  filesUnder(corpus("aurora")).filter((path) => /\.(mod|hak|erf)$/i.test(path) && !/nwn2/.test(path));

/** Every file whose name fits, loose or in an archive. */
function* everyFile(fits) {
  for (const path of filesUnder(corpus()).filter(fits)) yield load(path);
  for (const archive of archives())
    for (const { file, pieces } of unpack(diskFiles, archive, archive))
      if (fits(file)) yield { name: file, bytes: assemble(pieces()) };
}

/** The path and value of some whole number in a GFF. */
function someNumber({ fields }, path = []) {
  for (const { label, type, value } of fields) {
    if (/^(byte|word|dword|int|short)$/.test(type)) return { path: [...path, label], value };
    const inner = type === "list" && value[0] && someNumber(value[0], [...path, label, 0]);
    if (inner) return inner;
  }
}

describeCorpus("on real files", () => {
  test("GFF converts to the JSON of nwn_gff byte for byte, and back to the same content", SLOW, () => {
    const pairs = filesUnder(oracle("gff")).filter((path) => path.endsWith(".json"));
    expect(pairs).toHaveLength(27);
    for (const path of pairs) {
      const [binary, json] = [load(path.slice(0, -5)), load(path)];
      expect(textOf(convert(binary)), path).toBe(textOf(json.bytes));
      expect(diffFiles(binary, { ...binary, bytes: convert(json) }, { exact: true }), path).toBeNull();
    }
  });

  test("tables convert to the CSV of nwn_twoda cell for cell, and its CSV converts back", () => {
    const cellsOf = (bytes) => {
      const rows = Papa.parse(textOf(bytes), { delimiter: ",", skipEmptyLines: true }).data;
      return rows.slice(0, rows.findLastIndex((row) => row.some((cell) => cell !== "****")) + 1);
    };
    const pairs = filesUnder(oracle("2da")).filter((path) => path.endsWith(".csv"));
    expect(pairs).toHaveLength(8);
    for (const path of pairs) {
      expect(cellsOf(convert(load(path.slice(0, -4)), { rowNumbers: false })), path).toEqual(cellsOf(read(path)));
      expect(cellsOf(convert({ name: "t.2da", bytes: convert(load(path)) }, { rowNumbers: false })), path).toEqual(
        cellsOf(read(path)),
      );
    }
  });

  test("every table survives an edit, a merge and a trip through CSV", SLOW, () => {
    let edited = 0;
    for (const file of everyFile((path) => /\.2da$/i.test(path))) {
      const options = { game: file.name.startsWith(corpus("aurora")) ? "nwnee" : "bg2ee" };
      const table = attempt(() => tableIn(file, options));
      if (table instanceof ModscryError) continue;
      const changes = (bytes) => diffFiles(file, { ...file, bytes }, options);
      const surplus = table.rows.filter((row) => row.written.slice(table.columns.length).some(Boolean));
      const trip = changes(convert({ name: "t.csv", bytes: convert(file, options) }));
      expect(trip?.cells.map(({ row }) => row) ?? [], file.name).toEqual(surplus.map(({ index }) => index));
      expect(sameBytes(merge(file, [file, file], options).bytes, file.bytes), file.name).toBe(true);

      const [row, column] = [table.rows.length >> 1, table.columns.length >> 1];
      if (table.rows.length === 0 || table.columns.length === 0) continue;
      const set = (bytes, value) => {
        const editor = new TableEditor(TABLE_FORMS[table.dialect], bytes);
        editor.setCell(row, column, value);
        return editor.bytes();
      };
      const [bytes, old] = [set(file.bytes, "987654"), table.rows[row].written[column]];
      expect(changes(bytes), file.name).toMatchObject({ cells: [{ row, after: "987654" }], shifts: [], addedRows: [] });
      expect(changes(merge(file, [file, { ...file, bytes }], options).bytes), file.name).toEqual(changes(bytes));
      if (/^\d+$/.test(old)) expect(sameBytes(set(bytes, old), file.bytes), file.name).toBe(true);
      edited++;
    }
    expect(edited).toBeGreaterThan(900);
  });

  test("every GFF survives a trip through JSON and an edit, which changed back gives its bytes", SLOW, () => {
    let edited = 0;
    for (const file of everyFile((path) => isGffName(path.replace(/\.json$/, "")))) {
      if (kindOf(file) === "other") continue;
      const changes = (bytes) => diffFiles(file, { ...file, bytes }, { exact: true });
      expect(changes(convert({ ...file, bytes: convert(file) })), file.name).toBeNull();
      const gff = parseGff(file.bytes);
      const number = someNumber(gff.root);
      if (!number) continue;
      const changed = withValues(gff, [{ ...number, value: number.value === 7 ? 8 : 7 }]);
      const bytes = editGff(file.bytes, gff, changed);
      // A palette's category is known by that number, so one goes and another comes.
      const isIdentity = gff.type === "ITP " && ["ID", "STRREF"].includes(number.path.at(-1));
      expect(changes(bytes).fields.length, file.name).toBeOneOf(isIdentity ? [1, 2] : [1]);
      expect(sameBytes(editGff(bytes, changed, gff), file.bytes), file.name).toBe(true);
      edited++;
    }
    expect(edited).toBeGreaterThan(1500);
  });

  test("a faction file merged with an unchanged side keeps its bytes, or becomes the other side", SLOW, () => {
    const files = [...everyFile((path) => /\.fac(\.json)?$/i.test(path))];
    expect(files.length).toBeGreaterThan(5);
    for (const file of files) {
      const [base] = files;
      expect(sameBytes(merge(base, [file, base]).bytes, file.bytes), file.name).toBe(true);
      expect(diffFiles(file, { name: base.name, bytes: merge(base, [base, file]).bytes }), file.name).toBeNull();
    }
  });

  test("every archive survives an edit, which changed back gives its bytes", SLOW, () => {
    let tried = 0;
    for (const path of archives()) {
      const edited = (bytes, name, content) => {
        const files = memoryFiles({ "a.hak": bytes });
        const [resource] = layersAt(new Disk(files), "a.hak", {})[0].find(name);
        const changes = [changeOf(resource, resource.read(), content, [])];
        return assemble(planOutputs(files, { changes })[0].pieces());
      };
      const [first] = unpack(diskFiles, path, ".");
      if (!first || first.file === "archive.description") continue;
      const { file, pieces } = first;
      const after = edited(read(path), file, Uint8Array.of(1, 2, 3));
      const comparison = diffPaths(memoryFiles({ "a.hak": read(path), "b.hak": after }), "a.hak", "b.hak");
      expect(comparison, path).toMatchObject({ added: [], removed: [], changed: [{ name: file }] });
      if (textOf(after.subarray(4, 8)) === "V1.0")
        expect(sameBytes(edited(after, file, assemble(pieces())), read(path)), path).toBe(true);
      tried++;
    }
    expect(tried).toBeGreaterThan(3);
  });

  test("every talk table survives an edit, and a trip through JSON", SLOW, () => {
    const tables = [...everyFile((path) => /\.tlk$/i.test(path))];
    expect(tables.length).toBeGreaterThan(2);
    for (const file of tables) {
      const changes = (bytes) => diffFiles(file, { ...file, bytes });
      expect(changes(setTalkText(file.bytes, 1, "Ferry")).entries, file.name).toMatchObject([
        { id: 1, after: { text: "Ferry" } },
      ]);
      expect(changes(convert({ name: "-", bytes: convert(file) }))).toBeNull();
    }
  });
});
