import { zlibSync } from "fflate";
import { joinBytes } from "../../../src/core/bytes.ts";
import { extensionOf, stemOf } from "../../../src/core/paths.ts";
import { RESOURCE_TYPES } from "../../../src/infinity/formats/resource-types.ts";
import { Body, bytesOf, type Content, record } from "./record.ts";

/** Contents by resource name, such as `rat.cre`. */
export type Resources = Readonly<Record<string, Content>>;

export type BifKind = "plain" | "cbf" | "bifc";

/** A locator has 14 bits for a file's number. */
const FILES_IN_A_BIF = 2 ** 14;
const BIFC_BLOCK = 8192;

const typeOf = (name: string): number | undefined => RESOURCE_TYPES.number(extensionOf(name));
const u32 = (value: number): Uint8Array => record(4, { u32: { 0: value } });
const countedName = (name: string): Uint8Array => joinBytes([u32(name.length + 1), bytesOf(`${name}\0`)]);

function compressed(bytes: Uint8Array): Uint8Array {
  const packed = zlibSync(bytes);
  return joinBytes([u32(bytes.length), u32(packed.length), packed]);
}

function slices<Slice>(whole: { length: number; slice(from: number, to: number): Slice }, size: number): Slice[] {
  return Array.from({ length: Math.ceil(whole.length / size) }, (_, at) => whole.slice(at * size, (at + 1) * size));
}

/** From each BIF's path to the names in it, in order. */
export function key(bifs: Readonly<Record<string, readonly string[]>>): Uint8Array {
  const paths = Object.keys(bifs);
  const body = new Body(24 + paths.length * 12);
  const table = paths.map((path) =>
    record(12, { u32: { 4: body.add([bytesOf(`${path}\0`)]) }, u16: { 8: path.length + 1, 10: 1 } }),
  );
  const entries = Object.values(bifs).flatMap((names, number) =>
    names.map((name, at) =>
      record(14, { text: { 0: stemOf(name) }, u16: { 8: typeOf(name) }, u32: { 10: number * 2 ** 20 + at } }),
    ),
  );
  const u32 = { 8: paths.length, 12: entries.length, 16: 24, 20: body.add(entries) };
  return body.after(joinBytes([record(24, { text: { 0: "KEY V1  " }, u32 }), ...table]));
}

export function bif(resources: Resources, kind: BifKind = "plain"): Uint8Array {
  const body = new Body(20);
  const entries = Object.entries(resources).map(([name, content], at) => {
    const bytes = bytesOf(content);
    return record(16, { u32: { 0: at, 4: body.add([bytes]), 8: bytes.length }, u16: { 12: typeOf(name) } });
  });
  const plain = body.after(record(20, { text: { 0: "BIFFV1  " }, u32: { 8: entries.length, 16: body.add(entries) } }));
  if (kind === "plain") return plain;
  if (kind === "cbf") return joinBytes([bytesOf("BIF V1.0"), countedName("archive.bif"), compressed(plain)]);
  return joinBytes([bytesOf("BIFCV1.0"), u32(plain.length), ...slices(plain, BIFC_BLOCK).map(compressed)]);
}

/** A string's reference is its position. */
export function tlk(strings: readonly string[]): Uint8Array {
  const text = new Body(0);
  const entries = strings
    .map(bytesOf)
    .map((bytes) => record(26, { u16: { 0: 1 }, u32: { 18: text.add([bytes]), 22: bytes.length } }));
  const header = record(18, { text: { 0: "TLK V1  " }, u32: { 10: strings.length, 14: 18 + strings.length * 26 } });
  return text.after(joinBytes([header, ...entries]));
}

export function sav(resources: Resources): Uint8Array {
  const entries = Object.entries(resources).flatMap(([name, content]) => [
    countedName(name),
    compressed(bytesOf(content)),
  ]);
  return joinBytes([bytesOf("SAV V1.0"), ...entries]);
}

/** A KEY and as many BIFs as the resources need, by path. With `oh6000.are` among them it is detected as BG2:EE. */
export function install(resources: Resources, kind: BifKind = "plain"): Record<string, Uint8Array> {
  const bifs = slices(Object.entries(resources), FILES_IN_A_BIF).map((entries, at) => ({
    path: `data/base${at || ""}.bif`,
    held: Object.fromEntries(entries),
  }));
  return {
    "chitin.key": key(Object.fromEntries(bifs.map(({ path, held }) => [path, Object.keys(held)]))),
    ...Object.fromEntries(bifs.map(({ path, held }) => [path, bif(held, kind)])),
  };
}
