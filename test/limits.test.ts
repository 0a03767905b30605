// Past a limit, the command must refuse with its own message while its heap is held to 256 MB.
import { spawnSync } from "node:child_process";
import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { unzlib } from "../src/core/zlib.ts";
import { cat, diffPaths, LIMITS, openWorkspace } from "../src/index.ts";
import { unzlib as nodeUnzlib } from "../src/node/zlib.ts";
import { u32 } from "./support/archives.ts";
import { ROOT, scratch } from "./support/files.ts";

const text = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const MEGABYTE = 2 ** 20;

/** A file's start, the length that it is then stretched to with zeros, and the limit that it passes. */
const OVERSIZED = {
  "huge.utc": () => [text("UTC V3.2"), 600 * MEGABYTE, "resourceBytes"],
  "large.utc": () => [text("UTC V3.2"), 300 * MEGABYTE, "parsedBytes"],
  "large.2da": () => [text("2DA V2.0\n"), 65 * MEGABYTE, "tableBytes"],
  "long.2da": () => [text("2DA V2.0\n\n A\n", "0\n".repeat(20_000_000)), undefined, "tableRows"],
  "sparse.2da": () => [text(`2DA V2.0\n\n${" A".repeat(9000)}\n`, "0\n".repeat(9000)), undefined, "tableCells"],
  "wide.2da": () => [text("2DA V2.0\n\n A\n0", " ab".repeat(21_000_000)), undefined, "tableLineBytes"],
  "full.2da": () => [text("2DA V1.0\n*\n A\n", `0${" ab".repeat(1000)}\n`.repeat(21_000)), undefined, "tableCells"],
  "fields.utc": () => [text("UTC V3.2", u32(56, 1, 68, 5_000_000)), 61 * MEGABYTE, "gffFields"],
  "deep.utc.json": () => [text('{"A":', "[".repeat(30_000_000)), undefined, "gffDepth"],
  "many.utc.json": () => [text('{"A":[', "{},".repeat(30_000_000)), undefined, "gffFields"],
  "entries.hak": () => [text("HAK V1.0", u32(0, 0, 3_000_000, 160, 160, 160)), 100 * MEGABYTE, "indexEntries"],
  "chitin.key": () => [text("KEY V1  ", u32(0, 3_000_000, 24, 24)), 50 * MEGABYTE, "indexEntries"],
  "baldur.sav": () => [text("SAV V1.0", u32(6), "a.are\0", u32(2 ** 31, 8), "12345678"), undefined, "inflatedBytes"],
};

test.for(Object.keys(OVERSIZED))("%s is refused in little memory", (name) => {
  const [start, length, limit] = OVERSIZED[name]();
  const file = join(scratch({ [name]: start }), name);
  if (length) truncateSync(file, length);
  const args = /hak|key|sav/.test(name) ? ["cat", "a.are", "--in", file] : ["cat", file];
  // Bytes that are only copied have higher limits than those that are parsed.
  if (/^(resource|inflated)Bytes$/.test(limit)) args.push("--raw");
  const { status, stderr } = spawnSync(process.execPath, [
    "--max-old-space-size=256",
    join(ROOT, "dist/cli/main.js"),
    ...args,
  ]);
  expect([status, String(stderr)]).toEqual([2, expect.stringContaining(LIMITS[limit].of)]);
});

test.for([
  ["cat", (files) => cat(openWorkspace(files, ["large.utc"]), "large.utc")],
  ["diff", (files) => diffPaths(files, "large.utc", "large.utc")],
])("%s refuses a file that is too large to parse without reading it", ([, ask]) => {
  const lengths = [];
  const files = {
    list: () => undefined,
    size: (file) => (file === "large.utc" ? 300 * MEGABYTE : undefined),
    read(_, offset, length) {
      lengths.push(length);
      return text("UTC V3.2").subarray(offset, offset + length);
    },
  };
  expect(() => ask(files)).toThrow(LIMITS.parsedBytes.of);
  expect(lengths.filter((length) => length > MEGABYTE)).toEqual([]);
});

test.for([unzlib, nodeUnzlib])(
  "either zlib gives the bytes, and refuses a wrong checksum or a stream that runs on (%#)",
  (inflate) => {
    const packed = deflateSync("ferry ".repeat(100));
    expect(Buffer.from(inflate(packed, 601)).toString()).toBe("ferry ".repeat(100));
    expect(() => inflate(packed, 100)).toThrow();
    expect(() => inflate(packed.with(-1, packed.at(-1) ^ 1), 601)).toThrow();
  },
);

test("the manual states every limit", () => {
  const page = readFileSync(join(ROOT, "docs/performance.md"), "utf8").replace(/ +/g, " ");
  const shown = (most) => (most % MEGABYTE === 0 ? `${most / MEGABYTE} Mi` : most.toLocaleString("en"));
  const rows = Object.values(LIMITS).map(({ most, of }) => `| ${shown(most)} | ${of} |`);
  expect(rows.filter((row) => !page.includes(row))).toEqual([]);
});
