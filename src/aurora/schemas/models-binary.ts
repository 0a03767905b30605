// Names in fields of a fixed width, and the sound sets (SSF) that are made of them.
import { Bytes, expectSignature, sourceOf } from "../../core/bytes.ts";
import { ModscryError } from "../../core/errors.ts";
import { withinLimit } from "../../core/limits.ts";
import type { Link } from "../../core/references/reference.ts";
import type { Format, LinkEdit } from "../../core/schema/format.ts";
import { type FieldSchema, linksOf, strref } from "../../core/schema/schema.ts";
import { encodeText, WESTERN } from "../../core/text.ts";
import { sound } from "./tables/kinds.ts";

/** The link's range is the whole field. */
export function fixedName({ points }: FieldSchema, bytes: Bytes, start: number, width: number, owner?: string): Link[] {
  return points ? linksOf(points, bytes.text(start, width), { range: { start, end: start + width }, owner }) : [];
}

/** Nothing moves, so every offset in the file stays right. */
export function rewriteFixed(bytes: Uint8Array, edits: readonly LinkEdit[]): Uint8Array {
  const copy = new Bytes(new Uint8Array(bytes));
  for (const { link, key } of edits) {
    const { start = 0, end = 0 } = link.range ?? {};
    if (link.to.kind === "strref") copy.view.setUint32(start, Number(key), true);
    else if (key.length <= end - start) copy.data.fill(0, start, end).set(encodeText(key, WESTERN), start);
    else throw new ModscryError("usage", `There is room for ${end - start} characters, so "${key}" does not fit.`);
  }
  return copy.data;
}

const HEADER = { count: 8, table: 12 } as const;
const ENTRY = { soundWidth: 16, strref: 16, size: 20 } as const;

function parseSoundSetLinks(data: Uint8Array): Link[] {
  expectSignature(sourceOf(data), "a sound set (SSF)", ["SSF V1.0"]);
  const bytes = new Bytes(data);
  const table = { offset: bytes.u32(HEADER.table), count: bytes.u32(HEADER.count), size: 4 };
  const entries = bytes.records("its list of sounds", table, (at) => bytes.u32(at));
  withinLimit("recordFields", entries.length);
  return entries.flatMap((at, position) => {
    const [owner, range] = [`sound ${position}`, { start: at + ENTRY.strref, end: at + ENTRY.size }];
    const text = strref.points ? linksOf(strref.points, bytes.u32(range.start), { range, owner }) : [];
    return [...fixedName(sound, bytes, at, ENTRY.soundWidth, owner), ...text];
  });
}

export const SOUND_SET: Format = {
  extensions: ["ssf"],
  links: (context) => context.own(parseSoundSetLinks),
  rewrite: rewriteFixed,
};
