// Writes the containers of an Enhanced Edition install: its KEY, its BIFs and its talk table.
import { RESOURCE_TYPES } from "../../../src/aurora/formats/resource-types.ts";
import { TLK_ENTRY, TLK_FLAGS, TLK_HEADER } from "../../../src/aurora/formats/tlk.ts";
import { extensionOf, stemOf } from "../../../src/core/paths.ts";

/** Resources by name. */
export type Resources = Readonly<Record<string, Uint8Array | string>>;

const KEY = { header: 64, bif: 12, entry: 22 } as const;
const BIF = { header: 20, entry: 16 } as const;

/** `data/nwn_base.key`, and `data/NAME.bif` for each group of resources. A BIF holds up to 1,048,576. */
export function installFiles(bifs: Readonly<Record<string, Resources>>): Record<string, Uint8Array> {
  const groups = Object.entries(bifs).map(([name, resources]) => ({
    path: `data/${name}.bif`,
    names: Object.keys(resources),
    bytes: writeBif(resources),
  }));
  const count = groups.reduce((sum, { names }) => sum + names.length, 0);
  let pathAt = KEY.header + groups.length * KEY.bif;
  let at = groups.reduce((sum, { path }) => sum + path.length, pathAt);
  const key = Buffer.alloc(at + count * KEY.entry);
  key.write("KEY V1  ");
  writeWords(key, 8, [groups.length, count, KEY.header, at]);
  for (const [bif, { path, names, bytes }] of groups.entries()) {
    writeWords(key, KEY.header + bif * KEY.bif, [bytes.length, pathAt, path.length]);
    pathAt += key.write(path.replace("/", "\\"), pathAt);
    for (const [position, name] of names.entries()) {
      key.write(stemOf(name), at, 16);
      key.writeUInt16LE(typeOf(name), at + 16);
      at = key.writeUInt32LE(bif * 2 ** 20 + position, at + 18);
    }
  }
  return { "data/nwn_base.key": key, ...Object.fromEntries(groups.map(({ path, bytes }) => [path, bytes])) };
}

function writeBif(resources: Resources): Uint8Array {
  const entries = Object.entries(resources);
  let at = BIF.header + entries.length * BIF.entry;
  const bif = Buffer.alloc(entries.reduce((sum, [, content]) => sum + Buffer.byteLength(content), at));
  bif.write("BIFFV1  ");
  writeWords(bif, 8, [entries.length, 0, BIF.header]);
  for (const [position, [name, content]] of entries.entries()) {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    writeWords(bif, BIF.header + position * BIF.entry, [position, at, bytes.length, typeOf(name)]);
    bif.set(bytes, at);
    at += bytes.length;
  }
  return bif;
}

/** An English talk table, in which a text's position is its strref. */
export function writeTalkTable(texts: readonly string[]): Uint8Array {
  const start = TLK_HEADER.size + texts.length * TLK_ENTRY.size;
  const talk = Buffer.alloc(start + texts.join("").length);
  talk.write("TLK V3.0");
  writeWords(talk, TLK_HEADER.count, [texts.length, start]);
  let offset = 0;
  for (const [id, text] of texts.entries()) {
    const at = TLK_HEADER.size + id * TLK_ENTRY.size;
    writeWords(talk, at + TLK_ENTRY.flags, [TLK_FLAGS.text]);
    writeWords(talk, at + TLK_ENTRY.offset, [offset, text.length]);
    offset += talk.write(text, start + offset, "latin1");
  }
  return talk;
}

export function writeWords(buffer: Buffer, at: number, words: readonly number[]): void {
  for (const [index, word] of words.entries()) buffer.writeUInt32LE(word, at + index * 4);
}

function typeOf(name: string): number {
  const type = RESOURCE_TYPES.number(extensionOf(name));
  if (type === undefined) throw new Error(`${name} is of no known type.`);
  return type;
}

/** A 2DA with aligned columns and numbered rows. Null is the empty cell. */
export function tableText(columns: readonly string[], rows: readonly (readonly (string | number | null)[])[]): string {
  const grid = [["", ...columns], ...rows.map((row, at) => [at, ...row].map((cell) => String(cell ?? "****")))];
  const widths = ["", ...columns].map((_, at) => grid.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
  const lines = grid.map((row) =>
    row
      .map((cell, at) => cell.padEnd((widths[at] ?? 0) + 2))
      .join("")
      .trimEnd(),
  );
  return ["2DA V2.0", "", ...lines, ""].join("\r\n");
}
