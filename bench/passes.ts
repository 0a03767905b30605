// One pass over a folder's files in a fresh process, with no warm-up: `node passes.js NAME FOLDER COPIES`.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseBinaryGff } from "../src/aurora/formats/gff/binary.ts";
import { parseJsonGff } from "../src/aurora/formats/gff/json.ts";
import { writeJsonGff } from "../src/aurora/formats/gff/json-write.ts";
import { writeBinaryGff } from "../src/aurora/formats/gff/write.ts";
import { isGffName } from "../src/aurora/formats/resource-types.ts";
import { parseAuroraTable } from "../src/aurora/formats/table.ts";

const [name = "", folder = "", copies = "1"] = process.argv.slice(2);
const isJson = (file: string): boolean => file.endsWith(".json");
const isTable = (file: string): boolean => file.endsWith(".2da");

function timed<Input>(
  wanted: (file: string) => boolean,
  load: (bytes: Buffer) => Input,
  work: (input: Input) => unknown,
): void {
  const files = readdirSync(folder).filter(wanted);
  const inputs = Array.from({ length: Number(copies) }, () =>
    files.map((file) => load(readFileSync(join(folder, file)))),
  ).flat();
  const start = process.cpuUsage();
  for (const input of inputs) work(input);
  const { user, system } = process.cpuUsage(start);
  console.error(`own: ${user + system}`);
}

const asRead = (bytes: Buffer): Buffer => bytes;
const PASSES: Readonly<Record<string, () => void>> = {
  P: () => timed(isJson, String, JSON.parse),
  S: () =>
    timed(isTable, asRead, (bytes) =>
      bytes
        .toString("latin1")
        .split("\n")
        .map((line) => line.trim().split(/\s+/)),
    ),
  parse: () => timed(isGffName, asRead, (bytes) => parseBinaryGff(bytes)),
  toJson: () => timed(isGffName, asRead, (bytes) => Buffer.from(writeJsonGff(parseBinaryGff(bytes)))),
  fromJson: () => timed(isJson, asRead, (bytes) => writeBinaryGff(parseJsonGff(bytes))),
  table: () => timed(isTable, asRead, (bytes) => parseAuroraTable(bytes)),
};
PASSES[name]?.();
