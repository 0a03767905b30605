// A binary file as a tree, and as the places in which it keeps that tree.
import { attempt, damaged, ModscryError } from "../errors.ts";
import { withinLimit } from "../limits.ts";
import { cached } from "../maps.ts";
import { latin1 } from "../text.ts";
import { type Extent, extentOf, openFile, poolOf, recordsOf } from "./binary-extents.ts";
import {
  type Cursor,
  type FileLayouts,
  type Layout,
  numberAt,
  type Part,
  type SectionPart,
  type TextPart,
} from "./binary-layout.ts";
import { describePath, type Field, type FieldPath, pathTo, type Struct, type Tree } from "./tree.ts";

/** A field that remembers its bytes: a name with leftovers after its NUL, or an embedded file. */
export type StoredField = Field & { readonly stored?: Uint8Array };

/** The first field of an embedded file's struct. It holds what `Tree.type` does. */
export const SIGNATURE = "signature";

export interface FoundSection extends Extent {
  readonly path: FieldPath;
  readonly part: SectionPart;
}

/** The file, or one pool, with all that lies in it. */
export interface FoundSpace {
  /** A pool's own section. */
  readonly pool?: { readonly owner: Cursor; readonly part: SectionPart; section?: FoundSection };
  readonly sections: FoundSection[];
}

export interface ReadFile {
  readonly tree: Tree;
  readonly header: Cursor;
  /** The file first, then its pools. */
  readonly spaces: readonly FoundSpace[];
}

/** Sections can share bytes, so a small file can stand for a huge tree. Real ones share a few texts and outlines. */
interface Allowance {
  fields: number;
  bytesLeft: number;
}

const allowanceFor = ({ length }: Uint8Array): Allowance => ({ fields: 0, bytesLeft: 8 * length + 2 ** 20 });

export function readFile(file: FileLayouts, data: Uint8Array, spent = allowanceFor(data)): ReadFile {
  const { header, type } = openFile(file, data);
  const reader = new Reader(spent);
  const root = reader.struct(header, []);
  return { tree: { type, root }, header, spaces: [reader.file, ...reader.pools] };
}

const partLists = new WeakMap<Layout, readonly { readonly label: string; readonly part: Part }[]>();

/** Going through the map would make a pair for each field of each record. */
function partsOf(layout: Layout): readonly { readonly label: string; readonly part: Part }[] {
  return cached(partLists, layout, () => Array.from(layout.parts, ([label, part]) => ({ label, part })));
}

class Reader {
  readonly file: FoundSpace = { sections: [] };
  readonly pools: FoundSpace[] = [];
  readonly #spent: Allowance;

  constructor(spent: Allowance) {
    this.#spent = spent;
  }

  struct(record: Cursor, path: FieldPath): Struct {
    const { bytes, at, layout } = record;
    for (const [, part] of layout.sections)
      if (part.holds === "pool") this.pools.push({ pool: { owner: record, part }, sections: [] });
    const fields: StoredField[] = [];
    for (const { label, part } of partsOf(layout)) {
      if (part.kind === "number") fields.push({ label, type: part.type, value: numberAt(record, part) });
      else if (part.kind === "text") fields.push(textField(record, label, part));
      else if (part.kind === "group") {
        const inner = { bytes, at: at + part.at, layout: part.layout, parent: record };
        fields.push({ label, type: "struct", value: this.struct(inner, path) });
      } else {
        const field = this.#section(record, label, part, pathTo(path, label));
        if (field) fields.push(field);
      }
    }
    for (const [label, unknown] of layout.unknown) {
      const start = at + unknown.at;
      const end = start + unknown.size;
      if (!isZero(bytes.data, start, end) && start > 0)
        fields.push({ label, type: "void", value: bytes.data.subarray(start, end) });
    }
    return { id: 0, fields };
  }

  #section(parent: Cursor, label: string, part: SectionPart, path: FieldPath): StoredField | undefined {
    const extent = attempt(() => extentOf(parent, label, part));
    if (extent instanceof ModscryError) {
      const details = path.length > 1 ? { ...extent.details, path: describePath(path) } : extent.details;
      throw new ModscryError(extent.code, extent.problem, details);
    }
    const { start, claimed, at, count, unit } = extent;
    const { bytes } = parent;
    const layout = recordsOf(parent, part);
    const section = { start, claimed, at, count, unit, path, part };
    (part.isSlice ? this.#pool(poolOf(parent, part)) : this.file).sections.push(section);
    if (part.holds === "pool") {
      Object.assign(this.#pool({ owner: parent, pool: part }).pool ?? {}, { section });
      return undefined;
    }
    this.#spent.fields += count * (layout?.fieldCount ?? 0);
    withinLimit("recordFields", this.#spent.fields);
    this.#spent.bytesLeft -= count * unit;
    if (this.#spent.bytesLeft < 0) throw damaged("Its sections claim the same bytes many times over.");
    if (layout && part.holds === "struct")
      return count > 0 ? { label, type: "struct", value: this.struct({ bytes, at, layout, parent }, path) } : undefined;
    if (layout) {
      const value: Struct[] = [];
      for (let index = 0; index < count; index++)
        value.push(this.struct({ bytes, at: at + index * unit, layout, parent }, pathTo(path, index)));
      return { label, type: "list", value };
    }
    const data = bytes.data.subarray(at, at + count);
    if (part.holds === "text") return { label, type: "cexostring", value: latin1(data) };
    if (count === 0) return undefined;
    return part.file ? this.#embedded(label, part.file, data) : { label, type: "void", value: data };
  }

  #embedded(label: string, file: FileLayouts, stored: Uint8Array): StoredField {
    const inner = attempt(() => readFile(file, stored, this.#spent).tree);
    this.#spent.fields += Object.values(file.versions)[0]?.fieldCount ?? 0;
    if (!(inner instanceof ModscryError)) return embeddedField(label, inner, stored);
    if (inner.code === "limit" || this.#spent.bytesLeft < 0) throw inner;
    return { label, type: "void", value: stored };
  }

  #pool({ owner, pool }: ReturnType<typeof poolOf>): FoundSpace {
    return this.pools.findLast((space) => space.pool?.owner === owner && space.pool.part === pool) as FoundSpace;
  }
}

/** An edit copies the structs that it changes, so one that is found here still has these bytes. */
export const unchangedFiles = new WeakMap<Struct, Uint8Array>();

export function embeddedField(label: string, { type, root }: Tree, stored: Uint8Array): StoredField {
  const signature: Field = { label: SIGNATURE, type: "cexostring", value: type };
  const value = { id: 0, fields: [signature, ...root.fields] };
  unchangedFiles.set(value, stored);
  return { label, type: "struct", value, stored };
}

function textField({ bytes, at }: Cursor, label: string, part: TextPart): StoredField {
  const { type, size } = part;
  const start = at + part.at;
  const value = bytes.text(start, size);
  if (isZero(bytes.data, start + value.length, start + size)) return { label, type, value };
  return { label, type, value, stored: bytes.data.subarray(start, start + size) };
}

function isZero(data: Uint8Array, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (data[at] !== 0) return false;
  return true;
}
