import type { Bytes } from "../bytes.ts";
import { append } from "../maps.ts";
import { extensionOf, stemOf } from "../paths.ts";
import { latin1 } from "../text.ts";

/** An engine's numbers for file extensions. A number without an extension stands for itself. */
export class ResourceTypes {
  readonly #extensions: ReadonlyMap<number, string>;
  readonly #numbers: ReadonlyMap<string, number>;

  constructor(numbers: Readonly<Record<string, number>>) {
    this.#numbers = new Map(Object.entries(numbers));
    this.#extensions = new Map(Object.entries(numbers).map(([extension, type]) => [type, extension]));
  }

  has(extension: string): boolean {
    return this.#numbers.has(extension);
  }

  extension(type: number): string {
    return this.#extensions.get(type) ?? String(type);
  }

  number(extension: string): number | undefined {
    return this.#numbers.get(extension) ?? (/^\d+$/.test(extension) ? Number(extension) : undefined);
  }
}

/** Where an entry of a KEY or an archive keeps its name (at its start) and its type. */
export interface EntryLayout {
  readonly size: number;
  readonly nameLength: number;
  readonly type: number;
}

const INVALID_TYPE = 0xffff;
/** Up to this many look-ups of one type, searching the whole table is quicker than listing that type's names. */
const SEARCHES_BEFORE_LISTING = 8;
/** A job that has searched so often, whatever the types, is a scan and will ask for more. */
const MOST_SEARCHES = 32;

/**
 * Finds names in the entry table of a KEY or an archive. Names are read only as they are wanted, because reading all
 * 100,000 of a game's would take longer than most answers.
 */
export class NameIndex {
  readonly count: number;
  readonly #entries: Bytes;
  readonly #layout: EntryLayout;
  readonly #types: ResourceTypes;
  /** By extension: how often it was searched, or else the first position of each of its names. */
  readonly #known = new Map<string, number | Map<string, number>>();
  readonly #repeats = new Map<number, number[]>();
  #searches = 0;
  #lowerCaseText: string | undefined;

  constructor(entries: Bytes, layout: EntryLayout, types: ResourceTypes) {
    this.count = entries.data.length / layout.size;
    this.#entries = entries;
    this.#layout = layout;
    this.#types = types;
  }

  /** Undefined for an entry without a name or a type, which the engines skip. */
  name(position: number): string | undefined {
    const start = position * this.#layout.size;
    const padded = this.#text.slice(start, start + this.#layout.nameLength);
    const end = padded.indexOf("\0");
    const type = this.type(position);
    if (end === 0 || type === INVALID_TYPE) return undefined;
    return `${end < 0 ? padded : padded.slice(0, end)}.${this.#types.extension(type)}`;
  }

  type(position: number): number {
    return this.#entries.view.getUint16(position * this.#layout.size + this.#layout.type, true);
  }

  names(extension?: string): string[] {
    if (extension !== undefined) return [...this.#listed(extension).keys()];
    return [...new Set(Array.from({ length: this.count }, (_, at) => this.name(at)))].filter(
      (name) => name !== undefined,
    );
  }

  /** The entries with this lower-case name, in the order of the table. */
  positions(name: string): number[] {
    const extension = extensionOf(name);
    const known = this.#known.get(extension) ?? 0;
    if (typeof known === "number" && known < SEARCHES_BEFORE_LISTING && this.#searches++ < MOST_SEARCHES) {
      this.#known.set(extension, known + 1);
      return this.#search(name);
    }
    const first = this.#listed(extension).get(name);
    return first === undefined ? [] : [first, ...(this.#repeats.get(first) ?? [])];
  }

  get #text(): string {
    this.#lowerCaseText ??= latin1(this.#entries.data).toLowerCase();
    return this.#lowerCaseText;
  }

  #search(name: string): number[] {
    const [stem, { size }] = [stemOf(name), this.#layout];
    const found: number[] = [];
    for (let at = stem ? this.#text.indexOf(stem) : -1; at >= 0; at = this.#text.indexOf(stem, at + 1))
      if (at % size === 0 && this.name(at / size) === name) found.push(at / size);
    return found;
  }

  #positionsOfType(type: number): number[] {
    const { view } = this.#entries;
    const { size, type: first } = this.#layout;
    const positions: number[] = [];
    for (let at = first, end = view.byteLength; at < end; at += size)
      if (view.getUint16(at, true) === type) positions.push((at - first) / size);
    return positions;
  }

  #listed(extension: string): ReadonlyMap<string, number> {
    const known = this.#known.get(extension);
    if (known instanceof Map) return known;
    const firsts = new Map<string, number>();
    this.#known.set(extension, firsts);
    const type = this.#types.number(extension);
    if (type === undefined || this.#types.extension(type) !== extension) return firsts;
    for (const position of this.#positionsOfType(type)) {
      const name = this.name(position);
      if (name === undefined) continue;
      const first = firsts.get(name);
      if (first === undefined) firsts.set(name, position);
      else append(this.#repeats, first, position);
    }
    return firsts;
  }
}
