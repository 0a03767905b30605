// nwn_gff and nwn_tlk convert text by iconv, and copy what that cannot convert.
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseAuroraTalk } from "../../src/aurora/formats/tlk.ts";
import { sourceOf } from "../../src/core/bytes.ts";
import { convert } from "../../src/operations/files/convert.ts";
import { erf, talkTable } from "../support/aurora.ts";
import { modscry } from "../support/cli.ts";
import { scratch, snapshot } from "../support/files.ts";
import { file, gff, sample } from "./support.ts";

const asBytes = (bytes) => Buffer.from(bytes).toString("latin1");

test("a colour token of bytes that windows-1252 lacks is written as those bytes", () => {
  const binary = convert(sample("gff/raw-colour.uti.json"));
  expect(asBytes(binary)).toContain("<c\x81\x90\x9d>");
  expect(asBytes(convert(file("a.uti", binary)))).toContain("<c\x81\x90\x9d>");
});

test.for(["café", "cafÃ©"])("the resref %s has the game's own bytes in JSON, and other text is UTF-8", (name) => {
  const binary = gff("UTI ", { A: ["resref", name], B: "é" });
  const json = convert(file("a.uti", binary));
  expect(asBytes(json)).toMatch(new RegExp(`"${name}".*"\xc3\xa9"`, "s"));
  expect(convert(file("a.uti.json", json))).toEqual(binary);
});

test("the types that nasher keeps binary stay binary", async () => {
  const entries = Object.fromEntries(["ptm", "ptt", "utc", "utg"].map((type) => [`a.${type}`, gff("GFF ", { A: 1 })]));
  const cwd = scratch({ "a.erf": erf(entries, "a.erf") });
  await modscry("unpack", "a.erf", "--as", "json", "-o", "out", { cwd });
  expect(Object.keys(snapshot(join(cwd, "out")))).toEqual(["a.ptm", "a.ptt", "a.utc.json", "a.utg"]);
});

test.for([
  ["in its own code page", "Złocony hełm", []],
  ["as windows-1252", "Z³ocony he³m", [expect.stringContaining("nwn_tlk wrote it as windows-1252")]],
])("a Polish talk table that was turned into JSON %s gives the same text", ([, text, expected]) => {
  const notices = [];
  const json = file("a.tlk.json", JSON.stringify({ language: 5, entries: [{ id: 0, text }] }));
  const binary = convert(json, { onNotice: ({ message }) => notices.push(message) });
  expect([parseAuroraTalk(sourceOf(binary)).entry(0).text, notices]).toEqual(["Złocony hełm", expected]);
});

test.for([
  ["a.tlk.json", "a.tlk", talkTable(["a"])],
  ["a.utc.json", "a.utc", gff("UTC ", {})],
  ["a.json", "a.utc", erf({})],
])("a binary file named %s is called that", async ([name, output, bytes]) => {
  const { err } = await modscry("convert", name, "-o", output, { cwd: scratch({ [name]: bytes }) });
  expect(err).toContain("This is a binary file, and no JSON");
});
