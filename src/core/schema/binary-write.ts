// A tree as a binary file. Offsets, counts and indices are worked out here, and appear in no tree.
import { Bytes, sameBytes } from "../bytes.ts";
import { attempt, ModscryError } from "../errors.ts";
import { withinLimit } from "../limits.ts";
import { didYouMean } from "../words.ts";
import { poolOf, recordsOf } from "./binary-extents.ts";
import { type Cursor, type FileLayouts, type SectionPart, SIGNATURE_SIZE } from "./binary-layout.ts";
import { type Arrangement, arrangementOf, endOf, headerFirst, packed, type Space } from "./binary-places.ts";
import { readFile, SIGNATURE, type StoredField, unchangedFiles } from "./binary-read.ts";
import { putNumber, putText, refusal, textBytes, versionOf } from "./binary-values.ts";
import { type FieldPath, type Struct, type Tree, textIn } from "./tree.ts";

/** Without an arrangement, the sections lie end to end in the order of the layout. */
export function writeFile(file: FileLayouts, tree: Tree, arrangement: Arrangement = []): Uint8Array {
  const plain = encode(file, tree, [], false);
  // Sections may share bytes, so that one cannot change in place. Reading the result back shows it.
  for (const mustMove of [false, true]) {
    const bytes = arrangement.length > 0 ? encode(file, tree, arrangement, mustMove) : plain;
    const again = attempt(() => encode(file, readFile(file, bytes).tree, [], false));
    if (!(again instanceof ModscryError) && sameBytes(again, plain)) return bytes;
  }
  throw new ModscryError(
    "refused",
    "These fields contradict each other, so the file would not read back as it was meant.",
    {
      remedy: "Look at the flags and types that say which sections it has.",
    },
  );
}

/** A section on its way into the file. */
interface Piece {
  readonly owner: Cursor;
  readonly part: SectionPart;
  readonly path: FieldPath;
  readonly value: unknown;
  readonly unit: number;
  data: Uint8Array;
}

interface Pool {
  readonly piece: Piece;
  readonly slices: Piece[];
}

const NO_FIELDS: Struct = { id: 0, fields: [] };

function encode(file: FileLayouts, { type, root }: Tree, old: Arrangement, mustMove: boolean): Uint8Array {
  const layout = versionOf(file, type);
  const header = { bytes: new Bytes(new Uint8Array(layout.size)), at: 0, layout };
  const encoder = new Encoder();
  encoder.struct(header, root, []);
  header.bytes.data.set(textBytes(type.slice(0, SIGNATURE_SIZE), []));
  // Every offset and index is stored before any record is copied, since records hold them.
  const fillPools = encoder.pools.map(({ piece, slices }, at) => {
    const { data, fill } = settle(slices, old[at + 1], { floor: 0, unit: piece.unit, mustMove });
    piece.data = data;
    return fill;
  });
  const { data, fill } = settle(headerFirst(encoder.sections), old[0], { floor: layout.size, unit: 1, mustMove });
  for (const each of [...fillPools, fill]) each();
  data.set(header.bytes.data);
  return data;
}

/** Gives each piece of a file or pool its place. Nothing moves while every piece has its old length. */
function settle(
  pieces: readonly Piece[],
  { spans, gaps }: Space = { spans: [], gaps: [] },
  { floor, unit, mustMove }: { floor: number; unit: number; mustMove: boolean },
): { data: Uint8Array; fill(): void } {
  const lengths = [...pieces, ...gaps].map(({ data }) => Math.ceil(data.length / unit));
  const gapSpans = gaps.map(({ start }, at) => ({ start, length: lengths[pieces.length + at] ?? 0 }));
  const stays = !mustMove && spans.length === pieces.length && spans.every(({ length }, at) => length === lengths[at]);
  const oldEnd = endOf([...spans, ...gapSpans], floor);
  // An empty section's offset is often junk, and an empty slice's index says nothing of where it belongs.
  const isJunk = (at: number, { start, length } = spans[at] ?? { start: -1, length: 0 }): boolean =>
    length === 0 && (start < floor || start > oldEnd || (floor === 0 && lengths[at] !== 0));
  const placeables = [
    ...pieces.map(({ value }, at) => ({ length: lengths[at] ?? 0, old: isJunk(at) ? undefined : spans[at], value })),
    ...gapSpans.map((old) => ({ length: old.length, old })),
  ];
  const starts = stays ? [...spans, ...gapSpans].map(({ start }) => start) : packed(placeables, floor);
  for (const [at, { owner, part, path, data, unit: size }] of pieces.entries()) {
    const [old, count] = [spans[at], data.length / size];
    const isAbsent = count === 0 && (part.holds === "struct" || part.holds === "file");
    const keepsJunk = count === 0 && old?.length === 0 && (isAbsent ? !mustMove : isJunk(at));
    putNumber(owner, part.start, stays || keepsJunk ? old?.start : isAbsent ? 0 : starts[at], path);
    const keepsClaim = stays || (keepsJunk && !part.isSlice && !mustMove);
    if (part.count) putNumber(owner, part.count, (keepsClaim ? old?.claimed : undefined) ?? count, path);
  }
  const size =
    unit *
    endOf(
      starts.map((start, at) => ({ start, length: lengths[at] ?? 0 })),
      floor,
    );
  withinLimit("parsedBytes", size);
  const whole = new Uint8Array(size);
  const fill = (): void => {
    for (const [at, { data }] of [...pieces, ...gaps].entries())
      if (data.length > 0) whole.set(data, (starts[at] ?? 0) * unit);
  };
  return { data: whole, fill };
}

class Encoder {
  readonly sections: Piece[] = [];
  readonly pools: Pool[] = [];

  /** Fields that the struct lacks get their defaults. */
  struct(record: Cursor, struct: Struct, path: FieldPath): void {
    const { bytes, at, layout } = record;
    const fields = new Map<string, StoredField>(struct.fields.toReversed().map((field) => [field.label, field]));
    for (const [label, { value }] of fields) {
      const [part, unknown] = [layout.parts.get(label), layout.unknown.get(label)];
      if (unknown && value instanceof Uint8Array && value.length === unknown.size)
        bytes.data.set(value, at + unknown.at);
      else if (unknown) throw refusal([...path, label], `This field holds ${unknown.size} bytes.`);
      else if (!part || (part.kind === "section" && part.holds === "pool"))
        throw refusal([...path, label], "There is no such field.", didYouMean(label, [...layout.parts.keys()]));
    }
    for (const [label, part] of layout.parts) {
      const [field, place] = [fields.get(label), [...path, label]];
      if (part.kind === "number") putNumber(record, part, field?.value ?? part.initial ?? 0, place);
      else if (part.kind === "text" && field) putText(record, part, field, place);
      else if (part.kind === "group") {
        const [inner = NO_FIELDS] = structsIn(field, "struct", place);
        this.struct({ bytes, at: at + part.at, layout: part.layout, parent: record }, inner, place);
      }
    }
    const pieces = layout.sections.map(([label, part]): Piece => {
      const unit = recordsOf(record, part)?.size ?? 1;
      return {
        owner: record,
        part,
        path: [...path, label],
        value: fields.get(label)?.value,
        unit,
        data: new Uint8Array(),
      };
    });
    for (const piece of pieces) if (piece.part.holds === "pool") this.pools.push({ piece, slices: [] });
    for (const piece of pieces) this.#section(piece, fields.get(String(piece.path.at(-1))));
  }

  #section(piece: Piece, field: StoredField | undefined): void {
    const { owner: parent, part, path, unit } = piece;
    const from = part.isSlice ? poolOf(parent, part) : undefined;
    const pool = from && this.pools.findLast(({ piece }) => piece.owner === from.owner && piece.part === from.pool);
    (pool?.slices ?? this.sections).push(piece);
    if (!field) return;
    const layout = recordsOf(parent, part);
    if (!layout) {
      piece.data = bytesOf(field, part, path);
      return;
    }
    const structs = structsIn(field, part.holds === "struct" ? "struct" : "list", path);
    piece.data = new Uint8Array(structs.length * unit);
    const bytes = new Bytes(piece.data);
    for (const [index, struct] of structs.entries())
      this.struct({ bytes, at: index * unit, layout, parent }, struct, field.type === "list" ? [...path, index] : path);
  }
}

function structsIn(field: StoredField | undefined, type: "struct" | "list", path: FieldPath): readonly Struct[] {
  if (field && field.type !== type)
    throw refusal(path, `This field holds ${type === "list" ? "a list" : "fields of its own"}.`);
  return field?.type === "list" ? field.value : field?.type === "struct" ? [field.value] : [];
}

function bytesOf(field: StoredField, { holds, file }: SectionPart, path: FieldPath): Uint8Array {
  if (holds === "text") return textBytes(field.value, path);
  if (field.type === "void") return field.value;
  if (!file || field.type !== "struct") throw refusal(path, "This field holds bytes.");
  const unchanged = unchangedFiles.get(field.value);
  if (unchanged) return unchanged;
  const root = { id: 0, fields: field.value.fields.filter(({ label }) => label !== SIGNATURE) };
  const tree = { type: textIn(field.value, SIGNATURE) ?? "", root };
  return writeFile(file, tree, field.stored && arrangementOf(readFile(file, field.stored)));
}
