// Where the fields of a binary record lie, and what they mean. Reading, writing and the schema all follow from it.
import type { Bytes } from "../bytes.ts";
import type { FieldSchema, Schema } from "./schema.ts";
import type { INTEGER_RANGES } from "./tree.ts";

export type IntegerType = keyof typeof INTEGER_RANGES;

export const INTEGER_SIZES = { byte: 1, char: 1, word: 2, short: 2, dword: 4, int: 4 } as const;

/** One record in a file. */
export interface Cursor {
  readonly bytes: Bytes;
  readonly at: number;
  readonly layout: Layout;
  readonly parent?: Cursor | undefined;
}

interface Described {
  readonly meaning?: FieldSchema | undefined;
  /** What a view gives for the stored value. */
  as?(stored: never, record: Cursor): unknown;
}

export interface NumberPart extends Described {
  readonly kind: "number";
  readonly type: IntegerType;
  readonly at: number;
  /** For a count of 0 or 1 that is kept as this bit of some flags. */
  readonly bit?: number | undefined;
  /** In a new record, where that is not 0. */
  readonly initial?: number;
}

/** Of a fixed width, one character for each byte, and ended by a NUL where it is shorter. */
export interface TextPart extends Described {
  readonly kind: "text";
  readonly type: "resref" | "cexostring";
  readonly at: number;
  readonly size: number;
}

export interface GroupPart extends Described {
  readonly kind: "group";
  readonly at: number;
  readonly layout: Layout;
}

/** Something that lies elsewhere in the file. */
export interface SectionPart extends Described {
  readonly kind: "section";
  /** A `pool` is not in the tree: its records appear in the slices that own them. */
  readonly holds: "list" | "struct" | "pool" | "text" | "bytes" | "file";
  /** A byte offset; in a slice, a position in the nearest pool of the same layout. */
  readonly start: NumberPart;
  readonly isSlice?: boolean;
  /** Without one, a struct is there unless its offset is 0, and a pool ends with its last slice. */
  readonly count?: NumberPart | undefined;
  /** Those that its records can have. */
  readonly layouts: readonly Layout[];
  /** Which of them, where there are several. */
  readonly which?: NumberPart;
  readonly file?: FileLayouts;
  /** False where the offset and the count are left over, and mean nothing. */
  when?(record: Cursor): boolean;
}

export type Part = NumberPart | TextPart | GroupPart | SectionPart;

/** The type of a part's value in a view. It exists only for the compiler. */
export interface Gives<Value> {
  readonly gives?: Value;
}

export type Parts = Readonly<Record<string, Part>>;

export type ViewOf<Fields> = {
  readonly [Label in keyof Fields]: Fields[Label] extends Gives<infer Value> ? Value : never;
};

export interface Layout<View = unknown> extends Gives<View> {
  readonly size: number;
  /** Those of its groups too. */
  readonly fieldCount: number;
  /** In the order of the tree, and of the sections in a new file. */
  readonly parts: ReadonlyMap<string, Part>;
  readonly sections: readonly (readonly [string, SectionPart])[];
  /** The bytes that no part covers, by their label in the tree. */
  readonly unknown: ReadonlyMap<string, { readonly at: number; readonly size: number }>;
  readonly schema: Schema;
  /** Values that a view works out from the fields. */
  readonly derived: Readonly<Record<string, (view: never, record: Cursor) => unknown>>;
}

/** The versions of one kind of file. */
export interface FileLayouts<View = unknown> {
  /** Completes "This is not …": `an item (ITM)`. */
  readonly kind: string;
  /** By signature. Where files of one signature differ, a word follows its eight characters. */
  readonly versions: Readonly<Record<string, Layout<View>>>;
  /** That word, or nothing. */
  variant?(bytes: Bytes, signature: string): string | undefined;
}

export const SIGNATURE_SIZE = 8;

type Derived<Fields, Values> = {
  readonly [Label in keyof Values]: (view: ViewOf<Fields>, record: Cursor) => Values[Label];
};

export function layout<Fields extends Parts, Values = unknown>(
  size: number,
  fields: Fields,
  derived?: Derived<Fields, Values>,
): Layout<ViewOf<Fields> & Readonly<Values>> {
  const entries = Object.entries(fields);
  let [unknown, schema]: [Layout["unknown"]?, Schema?] = [];
  // A command needs few of the layouts that it loads.
  return {
    size,
    fieldCount: entries.reduce((sum, [, part]) => sum + (part.kind === "group" ? part.layout.fieldCount : 1), 0),
    parts: new Map(entries),
    sections: entries.filter((entry): entry is [string, SectionPart] => entry[1].kind === "section"),
    derived: derived ?? {},
    get unknown() {
      unknown ??= unknownBytes(size, Object.values(fields));
      return unknown;
    },
    get schema() {
      schema ??= Object.fromEntries(entries.map(([label, part]) => [label, schemaOfPart(part)]));
      return schema;
    },
  };
}

function schemaOfPart(part: Part): FieldSchema {
  if (part.kind === "group") return { ...part.meaning, fields: part.layout.schema };
  if (part.kind !== "section" || part.holds === "text" || part.holds === "bytes") return part.meaning ?? {};
  const layouts = part.file ? Object.values(part.file.versions) : part.layouts;
  return { ...part.meaning, fields: Object.assign({}, ...layouts.toReversed().map(({ schema }) => schema)) };
}

export function sizeOf(part: NumberPart | TextPart | GroupPart): number {
  return part.kind === "number" ? INTEGER_SIZES[part.type] : part.kind === "text" ? part.size : part.layout.size;
}

function unknownBytes(size: number, parts: readonly Part[]): Layout["unknown"] {
  const covered = Array<string>(size).fill("?");
  for (const part of parts.flatMap((each) => (each.kind === "section" ? [each.start, each.count ?? []].flat() : each)))
    covered.fill("-", part.at, part.at + sizeOf(part));
  const runs = [...covered.join("").matchAll(/\?+/g)];
  return new Map(runs.map(({ index: at, 0: run }) => [`unknown0x${at.toString(16)}`, { at, size: run.length }]));
}

const GETTERS = {
  byte: (view: DataView, at: number) => view.getUint8(at),
  char: (view: DataView, at: number) => view.getInt8(at),
  word: (view: DataView, at: number) => view.getUint16(at, true),
  short: (view: DataView, at: number) => view.getInt16(at, true),
  dword: (view: DataView, at: number) => view.getUint32(at, true),
  int: (view: DataView, at: number) => view.getInt32(at, true),
};

/** A cursor is made only for a record that lies inside its file, so this cannot fail. */
export function numberAt({ bytes, at }: Cursor, part: NumberPart): number {
  const value = GETTERS[part.type](bytes.view, at + part.at);
  return part.bit === undefined ? value : (value >>> part.bit) & 1;
}
