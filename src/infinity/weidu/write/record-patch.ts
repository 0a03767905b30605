import type { Pairs } from "../../../core/merging/align.ts";
import { extensionOf } from "../../../core/paths.ts";
import { openFile } from "../../../core/schema/binary-extents.ts";
import {
  type Cursor,
  type FileLayouts,
  type NumberPart,
  numberAt,
  type SectionPart,
  type TextPart,
} from "../../../core/schema/binary-layout.ts";
import { arrangementOf, type Span } from "../../../core/schema/binary-places.ts";
import { readFile } from "../../../core/schema/binary-read.ts";
import { matchItems } from "../../../core/schema/diff-items.ts";
import { sameField } from "../../../core/schema/diff-values.ts";
import {
  describePath,
  type Field,
  type FieldPath,
  fieldIn,
  listIn,
  numberIn,
  type Struct,
} from "../../../core/schema/tree.ts";
import { type Address, hex, literal, offset, read, switched, write } from "./addresses.ts";
import { notPatchable, type Patch } from "./patch.ts";
import { comment, quoted } from "./quote.ts";

import { type List, type ListPlace, ListWriter, RESIZABLE } from "./record-lists.ts";

const EMPTY: Struct = { id: 0, fields: [] };

/**
 * The patch that turns one copy of a record into another. It finds an item of a list by what it is, such as an effect
 * by its opcode, so it also fits a copy to which other mods have added.
 */
export function recordPatch(resource: string, layouts: FileLayouts, before: Uint8Array, after: Uint8Array): Patch {
  const [was, is] = [readFile(layouts, before), readFile(layouts, after)];
  if (was.tree.type !== is.tree.type) throw notPatchable(resource, "the two are different versions of the format");
  const { header } = openFile(layouts, before);
  const writer = new RecordWriter(resource, header, arrangementOf(was)[0]?.spans ?? [], [was.tree.root, is.tree.root]);
  const lines = writer.struct({ layout: header.layout, address: "", path: [] }, was.tree.root, is.tree.root);
  return { resource, lines, definitions: [...writer.lists.definitions] };
}

class RecordWriter {
  readonly lists: ListWriter;
  readonly #resource: string;
  readonly #header: Cursor;
  readonly #roots: readonly [Struct, Struct];

  constructor(resource: string, header: Cursor, spans: readonly Span[], roots: readonly [Struct, Struct]) {
    [this.#resource, this.#header, this.#roots] = [resource, header, roots];
    this.lists = new ListWriter(resource, header, spans);
  }

  /** Values come first, and then lists, whose records move. `before` is `EMPTY` for a new record, which is all zeros. */
  struct(place: ListPlace, before: Struct, after: Struct): string[] {
    const values = this.#values({ ...place, address: place.address && "ms_at" }, before, after);
    const sections = place.layout.sections.toSorted(
      ([, a], [, b]) => Number(a.holds === "struct") - Number(b.holds === "struct"),
    );
    return [
      ...(place.address !== "" && values.length > 0 ? [`SET ms_at = ${place.address}`] : []),
      ...values,
      ...sections.flatMap(([label, part]) => this.#section(place, label, part, before, after)),
    ];
  }

  #values({ layout, address, path }: ListPlace, before: Struct, after: Struct): string[] {
    const known = [...layout.parts].flatMap(([label, part]) => {
      const [old, field, own] = [fieldIn(before, label), fieldIn(after, label), [...path, label]];
      if (part.kind === "section" || !field) return [];
      if (part.kind === "group") {
        const group = { layout: part.layout, address: offset(address, part.at), path: own };
        return this.#values(group, (old?.value as Struct | undefined) ?? EMPTY, field.value as Struct);
      }
      if (part.kind === "number" && part.meaning?.indexInto && RESIZABLE.test(extensionOf(this.#resource)))
        return this.#index(address, part, own, numberIn(before, label) ?? -1, field.value as number);
      if (old ? sameField(old, field) : !field.value) return [];
      if (layout.sections.some(([, { which }]) => which?.at === part.at)) throw this.#refusal(own);
      const isFlags = old && part.kind === "number" && part.meaning?.isFlags;
      const lines = isFlags
        ? switched(address, part, Number(old.value), Number(field.value))
        : valueLines(address, part, field);
      return lines.map((line) => `${line} ${comment(describePath(own))}`);
    });
    const unknown = [...layout.unknown].flatMap(([label, { at, size }]) => {
      const [was, is] = [before, after].map((struct) => fieldIn(struct, label)?.value as Uint8Array | undefined);
      const changed = Array.from({ length: size }, (_, byte) => byte).filter(
        (byte) => (was?.[byte] ?? 0) !== (is?.[byte] ?? 0),
      );
      return changed.map((byte) => `WRITE_BYTE ${offset(address, at + byte)} ${is?.[byte] ?? 0}`);
    });
    return [...known, ...unknown];
  }

  /** A position in one of the header's lists, which by now has its new records. */
  #index(record: Address, part: NumberPart, path: FieldPath, old: number, position: number): string[] {
    const label = part.meaning?.indexInto ?? "";
    const top = { layout: this.#header.layout, address: "", path: [] };
    const list = this.lists.list(top, label, top.layout.parts.get(label) as SectionPart);
    const [olds, news] = this.#roots.map((root) => listIn(root, label)) as [readonly Struct[], readonly Struct[]];
    const pairs = pairsOf(list, olds, news, this.#resource);
    const isSame =
      position in news
        ? pairs[position] === old
        : position === old &&
          !(old in olds) &&
          sameField(...(this.#roots.map((root) => fieldIn(root, label)) as [Field, Field]));
    if (isSame || (position < 0 && position === old)) return [];
    const isNew = position in news && pairs[position] === undefined;
    const value = !(position in news) ? literal(position) : isNew ? `ms_${label}${position}` : "ms_found";
    const finding = value === "ms_found" ? [this.lists.find(list, news, position, value)] : [];
    return [...finding, `${write(record, part, value)} ${comment(describePath(path))}`];
  }

  #section(owner: ListPlace, label: string, part: SectionPart, before: Struct, after: Struct): string[] {
    const [old, field, path] = [fieldIn(before, label), fieldIn(after, label), [...owner.path, label]];
    if (part.holds === "pool") return [];
    if (part.holds === "list")
      return this.#items(this.lists.list(owner, label, part), before, listIn(before, label), listIn(after, label));
    const [layout] = part.layouts;
    if (layout && !part.isSlice && old?.type === "struct" && field?.type === "struct")
      return this.struct({ layout, address: read(owner.address, part.start), path }, old.value, field.value);
    const isBlank = (each: Field | undefined): boolean =>
      !each || (each.value instanceof Uint8Array && each.value.length === 0);
    if (sameField(old, field) || (isBlank(old) && isBlank(field))) return [];
    throw this.#refusal(path);
  }

  #items(list: List, owner: Struct, olds: readonly Struct[], news: readonly Struct[]): string[] {
    const pairs = pairsOf(list, olds, news, this.#resource);
    const variable = `ms_${list.path.filter((step) => typeof step === "string").join("_")}`;
    const placeOf = (at: number, index: string): ListPlace => ({
      layout: list.items,
      address: `(${list.first} + ${index} * ${hex(list.items.size)})`,
      path: [...list.path, at],
    });
    const positions = new Map(pairs.map((old, at) => [old, at]));
    // From the last, so that the records that are still to be found keep their rank.
    const edits = [...olds.entries()].reverse().flatMap(([old, item]) => {
      const at = positions.get(old);
      const lines =
        at === undefined
          ? [...this.#emptied(placeOf(old, variable), item), ...this.lists.resized(list, variable, -1)]
          : this.struct(placeOf(at, variable), item, news[at] as Struct);
      return lines.length > 0 ? [this.lists.find(list, olds, old, variable), ...lines] : [];
    });
    const additions = [...news.entries()].flatMap(([at, item]) => {
      if (pairs[at] !== undefined) return [];
      const index = list.path.length === 1 ? `${variable}${at}` : variable;
      const count = read(list.owner.address, list.part.count);
      const isLast = pairs.slice(at).every((old) => old === undefined);
      return [
        `SET ${index} = ${isLast ? count : `${count} < ${at} ? ${count} : ${at}`} ${comment(`new: ${describePath([...list.path, at])}`)}`,
        ...this.lists.resized(list, index, 1),
        ...this.struct(placeOf(at, index), EMPTY, item),
      ];
    });
    const needsPlace = olds.length === 0 && (additions.length > 0 || owner === EMPTY);
    const lines = [...edits, ...(needsPlace ? this.lists.placed(list) : []), ...additions];
    if (lines.length === 0) return [];
    if (list.first === "") throw this.#refusal(list.path);
    const { which } = list.part;
    const guard =
      which &&
      `PATCH_IF ${read("", which)} != ${numberAt(this.#header, which)} BEGIN PATCH_FAIL ~%SOURCE_FILE% has another kind of ${list.path.at(-1)} now.~ END`;
    return guard ? [guard, ...lines] : lines;
  }

  /** Takes out all that a record owns, before it goes itself. */
  #emptied(place: ListPlace, item: Struct): string[] {
    return place.layout.sections.flatMap(([label, part]) => {
      if (part.holds !== "list") return this.#section(place, label, part, item, EMPTY);
      const list = this.lists.list(place, label, part);
      return [
        `FOR (ms_left = ${read(place.address, list.part.count)}; ms_left > 0; --ms_left) BEGIN`,
        ...this.lists.resized(list, "0", -1).map((line) => `  ${line}`),
        "END",
      ];
    });
  }

  #refusal(path: FieldPath): Error {
    return notPatchable(this.#resource, `${describePath(path)} differs`);
  }
}

/** A record that has changed places with another is taken out, and put in anew. */
function pairsOf({ part }: List, olds: readonly Struct[], news: readonly Struct[], resource: string): Pairs {
  if (!RESIZABLE.test(extensionOf(resource)) && olds.length === news.length) return [...news.keys()];
  let last = -1;
  return matchItems(olds, news, part.meaning).map((old) => {
    if (old === undefined || old < last) return undefined;
    last = old;
    return old;
  });
}

function valueLines(record: Address, part: NumberPart | TextPart, { value }: Field): string[] {
  if (part.kind === "number") return [write(record, part, literal(value as number))];
  const text = value as string;
  const plain = /^[ -$&-~]*/.exec(text)?.[0] ?? "";
  const rest = [...text.slice(plain.length)].map(
    (letter, at) => `WRITE_BYTE ${offset(record, part.at + plain.length + at)} ${letter.charCodeAt(0)}`,
  );
  return [`WRITE_ASCII ${offset(record, part.at)} ${quoted(plain)} #${part.size}`, ...rest];
}
