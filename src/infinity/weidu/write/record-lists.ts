import { extensionOf } from "../../../core/paths.ts";
import { recordsOf } from "../../../core/schema/binary-extents.ts";
import {
  type Cursor,
  type Layout,
  type NumberPart,
  numberAt,
  type SectionPart,
  sizeOf,
  type TextPart,
} from "../../../core/schema/binary-layout.ts";
import type { Span } from "../../../core/schema/binary-places.ts";
import { describePath, type FieldPath, fieldIn, type Struct } from "../../../core/schema/tree.ts";
import { type Address, hex, literal, offset, read, storeOf, write } from "./addresses.ts";
import { notPatchable } from "./patch.ts";
import { quoted } from "./quote.ts";
import { FIND_ITEM, placeFunction, resizeFunction, type Store } from "./record-functions.ts";

/** In the others, records point at each other by position. */
export const RESIZABLE = /^(are|cre|itm|spl|sto)$/;

export interface ListPlace {
  readonly layout: Layout;
  readonly address: Address;
  readonly path: FieldPath;
}

/** A list, as it is found at the install. */
export interface List {
  readonly owner: ListPlace;
  readonly part: SectionPart & { readonly count: NumberPart };
  readonly items: Layout;
  readonly path: FieldPath;
  /** Expressions for its first byte, and for its first record's position in its store. Empty where a world map's. */
  readonly first: string;
  readonly firstIndex: string;
}

export class ListWriter {
  /** The functions that its lines call. */
  readonly definitions = new Set<string>();
  readonly #resource: string;
  readonly #header: Cursor;
  readonly #spans: readonly Span[];

  /** `header` and `spans` are those of the copy that the patch is made from. */
  constructor(resource: string, header: Cursor, spans: readonly Span[]) {
    [this.#resource, this.#header, this.#spans] = [resource, header, spans];
  }

  list(owner: ListPlace, label: string, part: SectionPart): List {
    const items = recordsOf(this.#header, part) as Layout;
    const [start, pool] = [
      read(owner.address, part.start),
      part.isSlice ? storeOf(this.#header.layout, part)?.[1] : undefined,
    ];
    const path = [...owner.path, label];
    const poolStart = pool ? read("", pool.start) : undefined;
    const first = part.isSlice ? `${poolStart} + ${start} * ${hex(items.size)}` : start;
    return {
      owner,
      part: part as List["part"],
      items,
      path,
      first: part.isSlice && !pool ? "" : first,
      firstIndex: part.isSlice ? `${start} + ` : "",
    };
  }

  find({ owner, part, items, first, path }: List, all: readonly Struct[], at: number, variable: string): string {
    const label = part.meaning?.identity?.find((each) => /^(number|text)$/.test(items.parts.get(each)?.kind ?? ""));
    const key = items.parts.get(label ?? "") as NumberPart | TextPart | undefined;
    const keyOf = (item: Struct | undefined): string => String((item && fieldIn(item, label ?? "")?.value) ?? 0);
    const value = keyOf(all[at]);
    const nth = all.slice(0, at).filter((item) => keyOf(item).toLowerCase() === value.toLowerCase()).length;
    const number =
      key?.kind === "number"
        ? ` number = ${literal(sizeOf(key) < 4 ? Number(value) & (256 ** sizeOf(key) - 1) : Number(value))}`
        : "";
    const keyed = key ? ` key_at = ${hex(key.at)} key_size = ${sizeOf(key)}${number}` : "";
    const text = key?.kind === "text" ? `text = ${quoted(value)} ` : "";
    this.definitions.add(FIND_ITEM);
    return `LPF modscry_find INT_VAR first = ${first} count = ${read(owner.address, part.count)} size = ${hex(items.size)}${keyed} nth = ${nth} STR_VAR ${text}what = ~${describePath([...path, at])}~ RET ${variable} = index END`;
  }

  #store({ part, items, path }: List): Store {
    const [type, header] = [extensionOf(this.#resource), this.#header.layout];
    const [label, store] = (RESIZABLE.test(type) && storeOf(header, part)) || [];
    if (label === undefined || !store) throw notPatchable(this.#resource, `${describePath(path)} has another length`);
    const name = `modscry_${type}${header.size.toString(16)}_${label}${part.which ? numberAt(this.#header, part.which) : ""}`;
    return { name, header, label, part: store, unit: items.size };
  }

  /** Where an empty list starts means nothing, and may be anywhere. */
  placed(list: List): string[] {
    const { owner, part } = list;
    const store = this.#store(list);
    const start = numberAt(this.#header, store.part.start);
    const isInside =
      start < store.header.size ||
      start > this.#header.bytes.data.length ||
      this.#spans.some((span) => start > span.start && start < span.start + span.length);
    const { count, start: field } = store.part;
    const isEmpty = count ? `${read("", count)} = 0` : `${read("", field)} = ${literal(start)}`;
    const lines = isInside ? [`PATCH_IF ${isEmpty} BEGIN ${write("", field, "BUFFER_LENGTH")} END`] : [];
    if (!part.isSlice) return lines;
    this.definitions.add(placeFunction(store));
    return [
      ...lines,
      `PATCH_IF ${read(owner.address, part.count)} = 0 BEGIN`,
      `  LPF ${store.name}_place INT_VAR owner = ${offset(owner.address, part.start.at)} RET ms_first = first END`,
      `  ${write(owner.address, part.start, "ms_first")}`,
      "END",
    ];
  }

  resized(list: List, index: string, by: 1 | -1): string[] {
    const { owner, part, firstIndex } = list;
    const [store, count] = [this.#store(list), read(owner.address, part.count)];
    this.definitions.add(resizeFunction(store));
    return [
      `LPF ${store.name} INT_VAR index = ${firstIndex}${index} within = ${index} had = ${count} owner = ${offset(owner.address, part.start.at)} by = ${literal(by)} END`,
      write(owner.address, part.count, `(${count} ${by > 0 ? "+" : "-"} 1)`),
    ];
  }
}
