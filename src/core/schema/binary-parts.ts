// The words in which layouts are written.
import type { ModscryError } from "../errors.ts";
import {
  type Cursor,
  type FileLayouts,
  type Gives,
  type GroupPart,
  type IntegerType,
  type Layout,
  layout,
  type NumberPart,
  type Part,
  type Parts,
  type SectionPart,
  sizeOf,
  type TextPart,
} from "./binary-layout.ts";
import type { FieldSchema } from "./schema.ts";

function integer(type: IntegerType) {
  return (at: number, meaning?: FieldSchema): NumberPart & Gives<number> => ({ kind: "number", type, at, meaning });
}

export const u8 = integer("byte");
export const i8 = integer("char");
export const u16 = integer("word");
export const i16 = integer("short");
export const u32 = integer("dword");
export const i32 = integer("int");

export function text(at: number, size: number, meaning?: FieldSchema): TextPart & Gives<string> {
  return { kind: "text", type: "cexostring", at, size, meaning };
}

/** The same part, of which a view gives another value. The tree keeps the stored one. */
export function viewedAs<Kind extends Part & Gives<unknown>, Value>(
  part: Kind,
  as: (stored: Exclude<Kind["gives"], undefined>, record: Cursor) => Value,
): Extract<Part, Pick<Kind, "kind">> & Gives<Value> {
  const first = part.as;
  const both = first ? (stored: never, record: Cursor) => as(first(stored, record) as never, record) : as;
  return { ...part, as: both } as never;
}

export function group<View>(at: number, fields: Layout<View>): GroupPart & Gives<View> {
  return { kind: "group", at, layout: fields };
}

/** Like values side by side. In the tree they are a struct, labelled from 0; in a view, an array. */
export function array<Value>(
  count: number,
  first: (NumberPart | TextPart) & Gives<Value>,
  meaningAt: (index: number) => FieldSchema | undefined = () => first.meaning,
): GroupPart & Gives<readonly Value[]> {
  const [size, labels] = [sizeOf(first), Array.from({ length: count }, (_, at) => at)];
  const parts = Object.fromEntries(labels.map((at) => [at, { ...first, at: at * size, meaning: meaningAt(at) }]));
  return viewedAs(group(first.at, layout(count * size, parts)), (view) => labels.map((at) => view[at] as Value));
}

interface Counted extends Pick<SectionPart, "meaning" | "when"> {
  readonly offset: NumberPart;
  readonly count: NumberPart;
}

function pointed(
  holds: SectionPart["holds"],
  layouts: readonly Layout[],
  { offset, ...rest }: Partial<SectionPart> & { readonly offset: NumberPart },
): SectionPart {
  return { kind: "section", holds, layouts, start: offset, ...rest };
}

/** A list of records. Where they have several layouts, `which` holds the position of theirs. */
export function section<View>(
  records: Layout<View> | readonly Layout<View>[],
  place: Counted & Pick<SectionPart, "which">,
): SectionPart & Gives<readonly View[]> {
  return pointed("list", [records].flat(), place);
}

/** One record, or none. */
export function single<View>(record: Layout<View>, offset: NumberPart): SectionPart & Gives<View | null> {
  return pointed("struct", [record], { offset });
}

/** A list whose records belong to others, each of which owns a `slice` of it. */
export function pool<View>(
  records: Layout<View>,
  place: { readonly offset: NumberPart; readonly count?: NumberPart },
): SectionPart & Gives<readonly View[]> {
  return pointed("pool", [records], place);
}

export function slice<View>(
  records: Layout<View>,
  { first, ...rest }: Omit<Counted, "offset"> & { readonly first: NumberPart },
): SectionPart & Gives<readonly View[]> {
  return pointed("list", [records], { offset: first, isSlice: true, ...rest });
}

/** One record of a pool, which is there where a bit of some flags says so. Writing keeps that bit right. */
export function flaggedRecord<View>(
  record: Layout<View>,
  { index, flags, bit }: { readonly index: NumberPart; readonly flags: NumberPart; readonly bit: number },
): SectionPart & Gives<View | null> {
  return pointed("struct", [record], { offset: index, isSlice: true, count: { ...flags, bit } });
}

export function longText(place: Counted): SectionPart & Gives<string> {
  return pointed("text", [], place);
}

export function rawBytes(place: Counted): SectionPart & Gives<Uint8Array> {
  return pointed("bytes", [], place);
}

/** A file within a file. One that cannot be read spoils nothing else: the tree has its bytes, a view the error. */
export function embedded<View>(
  file: FileLayouts<View>,
  place: Counted,
): SectionPart & Gives<View | ModscryError | null> {
  return pointed("file", [], { ...place, file });
}

/** The same fields, so many bytes later. */
export function shifted<Fields extends Parts>(fields: Fields, by: number): Fields {
  const later = <Kind extends { readonly at: number }>(part: Kind): Kind => ({ ...part, at: part.at + by });
  const moved = (part: Part): Part =>
    part.kind === "section"
      ? { ...part, start: later(part.start), count: part.count && later(part.count) }
      : later(part);
  return Object.fromEntries(Object.entries(fields).map(([label, part]) => [label, moved(part)])) as Fields;
}

/** Parts of one size, side by side, labelled by the words of `labels`. */
export function run(first: NumberPart | TextPart, labels: string): Parts {
  const size = sizeOf(first);
  return Object.fromEntries(labels.split(" ").map((label, at) => [label, { ...first, at: first.at + at * size }]));
}
