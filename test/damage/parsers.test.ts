import fc from "fast-check";
import { expect, test } from "vitest";
import { bif, sav } from "../../scripts/examples/infinity/write.ts";
import { readEntry } from "../../src/aurora/formats/compressed.ts";
import { parseDescriptionFile, readDescription } from "../../src/aurora/formats/erf/description.ts";
import { editErf } from "../../src/aurora/formats/erf/edit.ts";
import { parseErf } from "../../src/aurora/formats/erf/erf.ts";
import { writeJsonGff } from "../../src/aurora/formats/gff/json-write.ts";
import { parseGff } from "../../src/aurora/formats/gff/read.ts";
import { writeBinaryGff } from "../../src/aurora/formats/gff/write.ts";
import * as auroraKey from "../../src/aurora/formats/key.ts";
import { editAsciiModel } from "../../src/aurora/formats/mdl/ascii-edit.ts";
import { editBinaryModel } from "../../src/aurora/formats/mdl/binary-edit.ts";
import { isBinaryModel } from "../../src/aurora/formats/mdl/mdl.ts";
import { parseModel } from "../../src/aurora/formats/mdl/read.ts";
import { parseMaterialTexture } from "../../src/aurora/formats/mtr.ts";
import { parseNasherConfig } from "../../src/aurora/formats/nasher-config.ts";
import { parsePlt } from "../../src/aurora/formats/plt.ts";
import { parseAuroraTable } from "../../src/aurora/formats/table.ts";
import { parseTga } from "../../src/aurora/formats/tga.ts";
import { parseAuroraTalk } from "../../src/aurora/formats/tlk.ts";
import { sourceOf } from "../../src/core/bytes.ts";
import { readCsv } from "../../src/core/csv.ts";
import { iniSection } from "../../src/core/ini.ts";
import { assemble } from "../../src/core/output.ts";
import { convert, factionsCsv, importFactionsCsv } from "../../src/index.ts";
import { parseBif } from "../../src/infinity/formats/bif.ts";
import { parseKey } from "../../src/infinity/formats/key.ts";
import { parseSav } from "../../src/infinity/formats/sav.ts";
import { encrypt, parseInfinityTable } from "../../src/infinity/formats/table.ts";
import { parseInfinityTalk } from "../../src/infinity/formats/tlk.ts";
import { parseZip } from "../../src/infinity/formats/zip.ts";
import { parseIds } from "../../src/infinity/schemas/ids.ts";
import { open } from "../../src/node/index.ts";
import { parseBaseline } from "../../src/operations/baseline.ts";
import { check } from "../../src/operations/check.ts";
import { makeIndex } from "../../src/operations/files/make-index.ts";
import { compressedErf, storedZip } from "../support/archives.ts";
import { erf } from "../support/aurora.ts";
import { bytesOf, example, fixture, inMemory, read } from "../support/files.ts";
import { harmed, harms, RUNS, valueOrOwnError } from "./harm.ts";

const [baldur, nwn] = [open(example("infinity")), open([example("aurora/game"), example("aurora/module")])];
const all = (workspace, ...extensions) =>
  extensions.flatMap((each) => workspace.names(each)).map((name) => workspace.read(workspace.require(name)));
const fixtures = (...names) => names.map((name) => read(fixture(name)));
const held = { "a.txt": "ferry ".repeat(30), "b.txt": "oar" };
const upTo = (count, visit) => Array.from({ length: Math.min(count, 20) }, (_, at) => valueOrOwnError(() => visit(at)));
const ranged = (parse, visit) => (bytes) => visit(parse(sourceOf(bytes)), sourceOf(bytes));

const everyEntry = (key) =>
  upTo(key.index.count, (at) => key.locate(key.index.positions(key.index.name(at) ?? "")[0] ?? at));
const everyFile = (find) => upTo(5, (id) => find(id)?.read());
const everyString = (talk) => upTo(talk.count, talk.entry);
const everyCell = (table) => table.rows.map((row) => [table.cells(row), table.integer(row, 0)]);
const bothForms = (bytes) => [writeJsonGff, writeBinaryGff].map((write) => write(parseGff(bytes)));
function readAndEdit(archive, source) {
  valueOrOwnError(() => readDescription(source));
  upTo(archive.index.count, (at) => readEntry(source, archive.entry(at)));
  assemble(editErf(source, archive, new Map([["a.txt", bytesOf("new")]])));
}
function readAndScale(bytes) {
  parseModel(bytes);
  (isBinaryModel(bytes) ? editBinaryModel : editAsciiModel)(bytes, () => ({ name: "copy", scaleOf: () => [1, 2, 3] }));
}

/** Each parser, with all that its result lets one do next, and our own samples for it. */
const PARSERS = {
  "2DA V1.0": [
    (bytes) => everyCell(parseInfinityTable(bytes)),
    all(baldur, "2da").flatMap((bytes) => [bytes, encrypt(bytes)]),
  ],
  "2DA V2.0": [(bytes) => everyCell(parseAuroraTable(bytes)), [...all(nwn, "2da"), ...fixtures("2da/ragged-rows.2da")]],
  "binary GFF": [
    bothForms,
    fixtures(
      "gff/wide-numbers.gff",
      "gff/french-and-polish.uti",
      "gff/binary-module-id.ifo",
      "factions/delete-one/quay.git",
    ),
  ],
  "JSON GFF": [
    bothForms,
    [...all(nwn, "utp", "ifo", "itp"), bytesOf(writeJsonGff(parseGff(read(fixture("gff/wide-numbers.gff")))))],
  ],
  ERF: [ranged(parseErf, readAndEdit), [erf(held), compressedErf(held)]],
  "Aurora KEY": [ranged(auroraKey.parseKey, everyEntry), [read(example("aurora/game/data/nwn_base.key"))]],
  "Aurora BIF": [ranged(auroraKey.parseBif, everyFile), [read(example("aurora/game/data/tables.bif"))]],
  "Infinity KEY": [ranged(parseKey, everyEntry), [read(example("infinity/chitin.key"))]],
  "Infinity BIF": [ranged(parseBif, everyFile), ["plain", "cbf", "bifc"].map((kind) => bif(held, kind))],
  SAV: [ranged(parseSav, (entries) => entries.map((entry) => entry.inflate())), [sav(held)]],
  zip: [ranged(parseZip, (files) => [...files.values()].map((file) => file.read(0, file.size))), [storedZip(held)]],
  "TLK V1": [ranged((source) => parseInfinityTalk(source, "utf-8"), everyString), fixtures("tlk/utf8-v1.tlk")],
  "TLK V3.0": [ranged(parseAuroraTalk, everyString), fixtures("tlk/mixed-encodings-v3.tlk")],
  IDS: [(bytes) => parseIds(bytes, "utf-8"), [bytesOf("IDS V1.0\r\n2\r\n1 ONE\r\n0x2 Kill(O:Object*)\r\n")]],
  "ASCII MDL": [readAndScale, all(nwn, "mdl").filter((bytes) => !isBinaryModel(bytes))],
  "binary MDL": [readAndScale, all(nwn, "mdl").filter(isBinaryModel)],
  PLT: [parsePlt, all(nwn, "plt")],
  TGA: [parseTga, all(nwn, "tga")],
  MTR: [parseMaterialTexture, [bytesOf("renderhint NormalAndSpecMapped\ntexture0 oilskin\n")]],
  CSV: [
    (bytes) => readCsv(bytes, { matches: (cells) => cells.includes("A"), expected: "A" }),
    [bytesOf('Title\nID;A\n0;"x;y"\n1;2\n')],
  ],
  "table as CSV": [
    (bytes) => convert({ name: "a.csv", bytes }, { to: "2da", game: "nwnee" }),
    all(nwn, "2da").map((bytes) => convert({ name: "a.2da", bytes }, { to: "csv" })),
  ],
  "factions as CSV": [(bytes) => importFactionsCsv(nwn, bytes), [bytesOf(factionsCsv(nwn))]],
  "talk table as JSON": [
    (bytes) => convert({ name: "a.tlk.json", bytes }, { to: "tlk" }),
    fixtures("tlk/utf8-v1.tlk", "tlk/mixed-encodings-v3.tlk").map((bytes) =>
      convert({ name: "a.tlk", bytes }, { to: "json" }),
    ),
  ],
  "archive description": [parseDescriptionFile, [bytesOf('{ "0": "A ferry", "id": 12 }')]],
  INI: [(bytes) => iniSection(bytes, "Alias"), [bytesOf("[Alias]\nHAK=C:\\hak\n")]],
  "nasher.cfg": [(bytes) => parseNasherConfig(bytes, () => undefined), [read(example("aurora/module/nasher.cfg"))]],
  "index file": [
    (bytes) => check(inMemory({ "game.index": bytes }, ["game.index"]), { all: true }),
    [nwn, baldur].map((workspace) => makeIndex(workspace).bytes),
  ],
  baseline: [
    parseBaseline,
    [bytesOf('{ "format": "modscry-baseline", "version": 1, "findings": [ { "places": [ "4" ] } ] }')],
  ],
};

test.for(Object.keys(PARSERS))("a damaged %s gives a value or our own error", { timeout: RUNS * 400 }, (name) => {
  const [parse, samples] = PARSERS[name];
  expect(samples.length).toBeGreaterThan(0);
  for (const sample of samples) parse(sample);
  const property = fc.property(fc.nat(samples.length - 1), harms, (at, steps) =>
    valueOrOwnError(() => parse(harmed(samples[at], steps))),
  );
  fc.assert(property, { numRuns: RUNS });
});
