// Typed, lazy reading, for rules that want a few fields of many files.

import type { Bytes } from "../bytes.ts";
import { attempt, damaged } from "../errors.ts";
import { cached } from "../maps.ts";
import { latin1 } from "../text.ts";
import { extentOf, openFile, recordsOf } from "./binary-extents.ts";
import { type Cursor, type FileLayouts, type Layout, numberAt, type Part, type SectionPart } from "./binary-layout.ts";

const CURSOR = Symbol("cursor");
const KEPT = Symbol("kept");

class RecordView {
  declare readonly [CURSOR]: Cursor;
  declare [KEPT]: unknown[] | undefined;

  constructor(cursor: Cursor) {
    this[CURSOR] = cursor;
    this[KEPT] = undefined;
  }
}

/**
 * A file as an object whose fields are read when they are asked for. They are getters, so spreading it copies none.
 * A header that promises more than the file has is refused at once.
 *
 * @example
 * viewOf(ITM, bytes).abilities[0]?.diceSides // 8
 */
export function viewOf<View>(file: FileLayouts<View>, data: Uint8Array): View {
  const { header } = openFile(file, data);
  for (const [label, part] of header.layout.sections)
    if (!part.count || numberAt(header, part.count) > 0) extentOf(header, label, part);
  return new (classOf(header.layout))(header) as View;
}

const classes = new Map<Layout, typeof RecordView>();

function classOf(layout: Layout): typeof RecordView {
  return classes.get(layout) ?? cached(classes, layout, () => newClass(layout));
}

function newClass({ parts, derived }: Layout): typeof RecordView {
  class View extends RecordView {}
  const define = (label: string, get: (this: RecordView) => unknown) =>
    Object.defineProperty(View.prototype, label, { get, enumerable: true });
  let keptCount = 0;
  for (const [label, part] of parts) {
    const stored = readerOf(label, part);
    const { as } = part;
    const read = as ? (record: Cursor) => as(stored(record) as never, record) : stored;
    const index = keptCount;
    if (part.kind === "number" || part.kind === "text")
      define(label, function () {
        return read(this[CURSOR]);
      });
    else {
      keptCount++;
      define(label, function () {
        this[KEPT] ??= [];
        this[KEPT][index] ??= read(this[CURSOR]);
        return this[KEPT][index];
      });
    }
  }
  for (const [label, derive] of Object.entries(derived))
    define(label, function () {
      return derive(this as never, this[CURSOR]);
    });
  return View;
}

function readerOf(label: string, part: Part): (record: Cursor) => unknown {
  if (part.kind === "number") return (record) => numberAt(record, part);
  if (part.kind === "text") return ({ bytes, at }) => bytes.text(at + part.at, part.size);
  if (part.kind === "section") return (record) => sectionView(record, label, part);
  const { layout } = part;
  return (parent) => new (classOf(layout))({ bytes: parent.bytes, at: parent.at + part.at, layout, parent });
}

function sectionView(parent: Cursor, label: string, part: SectionPart): unknown {
  if (part.file) return attempt(() => embeddedView(parent, label, part));
  const { at, count, unit } = extentOf(parent, label, part);
  const [{ bytes }, layout] = [parent, recordsOf(parent, part)];
  if (!layout) {
    const data = bytes.data.subarray(at, at + count);
    return part.holds === "text" ? latin1(data) : data;
  }
  const [View, views] = [classOf(layout), [] as RecordView[]];
  for (let index = 0; index < count; index++) views.push(new View({ bytes, at: at + index * unit, layout, parent }));
  return part.holds === "struct" ? (views[0] ?? null) : views;
}

const embeddedBytes = new WeakMap<Bytes, number>();

function embeddedView(record: Cursor, label: string, part: SectionPart): unknown {
  if (part.when?.(record) === false) return null;
  const [{ bytes }, { at, count }] = [record, extentOf(record, label, part)];
  // Refusing more embedded bytes than the file has keeps the work in proportion to its size.
  const total = (embeddedBytes.get(bytes) ?? 0) + count;
  embeddedBytes.set(bytes, total);
  if (total > bytes.data.length) throw damaged("The files embedded in it overlap.");
  return viewOf(part.file as FileLayouts, bytes.data.subarray(at, at + count));
}
