import { extentOf, openFile, recordsOf } from "./binary-extents.ts";
import { type Cursor, type FileLayouts, sizeOf } from "./binary-layout.ts";
import { arrangementOf } from "./binary-places.ts";
import { type ReadFile, readFile } from "./binary-read.ts";
import { writeFile } from "./binary-write.ts";
import type { RecordFormat } from "./format.ts";
import { ownEntry } from "./schema.ts";
import type { FieldPath, FieldType, Tree } from "./tree.ts";

const readings = new WeakMap<Tree, ReadFile>();

/** Where the sections of a tree lay, so that checks share its parse. It must come straight from `parse`. */
export function sectionsOf(tree: Tree): ReadFile {
  return readings.get(tree) as ReadFile;
}

export function binaryRecord(file: FileLayouts): RecordFormat {
  return {
    parse(bytes) {
      const read = readFile(file, bytes);
      readings.set(read.tree, read);
      return read.tree;
    },
    schemaOf: ({ type }) => ownEntry(file.versions, type)?.schema ?? {},
    write: (bytes, _before, after) => writeFile(file, after, arrangementOf(readFile(file, bytes))),
  };
}

export interface FieldPlace {
  /** From the start of the file. */
  readonly offset: number;
  /** From the start of the header, or of the item of a list, that holds it. */
  readonly inRecord: number;
  readonly size: number;
  readonly type: FieldType;
}

/** Where a number, a name or a run of unknown bytes is stored. Undefined for any other path. */
export function placeOf(file: FileLayouts, data: Uint8Array, path: FieldPath): FieldPlace | undefined {
  const { header } = openFile(file, data);
  return placeIn(header, path, 0);
}

function placeIn(record: Cursor, [label, ...rest]: FieldPath, base: number): FieldPlace | undefined {
  const { bytes, layout } = record;
  const [part, unknown] = [layout.parts.get(String(label)), layout.unknown.get(String(label))];
  const place = (at: number, size: number, type: FieldType) =>
    rest.length === 0 ? { offset: record.at + at, inRecord: record.at + at - base, size, type } : undefined;
  if (!part) return unknown && place(unknown.at, unknown.size, "void");
  if (part.kind === "group")
    return placeIn({ bytes, at: record.at + part.at, layout: part.layout, parent: record }, rest, base);
  if (part.kind !== "section") return place(part.at, sizeOf(part), part.type);
  const { at, count, unit } = extentOf(record, String(label), part);
  const inner = part.file && count > 0 && placeOf(part.file, bytes.data.subarray(at, at + count), rest);
  if (inner) return { ...inner, offset: at + inner.offset };
  const [index, ...further] = part.holds === "struct" ? [0, ...rest] : rest;
  const records = recordsOf(record, part);
  if (!records || typeof index !== "number" || index >= count) return undefined;
  return placeIn({ bytes, at: at + index * unit, layout: records, parent: record }, further, at + index * unit);
}
