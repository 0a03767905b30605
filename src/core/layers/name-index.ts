import type { Bytes } from "../bytes.ts";
import { cached } from "../maps.ts";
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
/** Until look-ups have gone through this many bytes, searching the whole table is quicker than hashing its names. */
const MOST_SEARCHED = 14_000_000;
const NONE = -1;
const NOWHERE: readonly number[] = [];

/** The entries that share a hash, each leading to the next. */
interface Chains {
  readonly first: Int32Array;
  readonly next: Int32Array;
}

/** The same in either letter case. */
const hashWith = (hash: number, code: number): number => (Math.imul(hash, 31) + (code | 0x20)) | 0;

/**
 * Finds names in the entry table of a KEY or an archive. Names are read only as they are wanted, because reading all
 * 100,000 of a game's would take longer than most answers.
 */
export class NameIndex {
  readonly count: number;
  readonly #entries: Bytes;
  readonly #layout: EntryLayout;
  readonly #types: ResourceTypes;
  readonly #byExtension = new Map<string, readonly string[]>();
  #chains: Chains | undefined;
  readonly #searched = new Map<string, readonly number[]>();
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

  names(extension?: string): readonly string[] {
    if (extension !== undefined) return cached(this.#byExtension, extension, () => this.#namesOfType(extension));
    return [...new Set(Array.from({ length: this.count }, (_, at) => this.name(at)))].filter(
      (name) => name !== undefined,
    );
  }

  /** The entries with this lower-case name, in the order of the table. */
  positions(name: string): readonly number[] {
    const isEarly = this.#searched.size * Math.max(this.#entries.data.length, 2 ** 18) < MOST_SEARCHED;
    if (!this.#chains && (isEarly || this.#searched.has(name)))
      return cached(this.#searched, name, () => this.#search(name));
    this.#chains ??= this.#chained();
    const { first, next } = this.#chains;
    const extension = extensionOf(name);
    const type = this.#types.number(extension);
    const length = name.length - extension.length - 1;
    if (type === undefined || type === INVALID_TYPE || length < 1 || this.#types.extension(type) !== extension)
      return NOWHERE;
    let hash = type;
    for (let at = 0; at < length; at++) hash = hashWith(hash, name.charCodeAt(at));
    let found: number[] | undefined;
    for (let at = first[hash & (first.length - 1)] as number; at !== NONE; at = next[at] as number)
      if (this.type(at) !== type || !this.#isNamed(at, name, length)) continue;
      else if (found) found.push(at);
      else found = [at];
    return found ?? NOWHERE;
  }

  /** By the first `length` characters of the name. */
  #isNamed(position: number, name: string, length: number): boolean {
    const { size, nameLength } = this.#layout;
    const text = this.#text;
    let at = 0;
    while (at < length && text.charCodeAt(position * size + at) === name.charCodeAt(at)) at++;
    return at === length && (length === nameLength || (length < nameLength && text[position * size + at] === "\0"));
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

  #chained(): Chains {
    const { data } = this.#entries;
    const { size, nameLength } = this.#layout;
    const first = new Int32Array(2 ** Math.ceil(Math.log2(this.count * 2 + 1))).fill(NONE);
    const next = new Int32Array(this.count);
    for (let position = this.count - 1; position >= 0; position--) {
      let hash = this.type(position);
      for (let at = position * size, end = at + nameLength; at < end && data[at] !== 0; at++)
        hash = hashWith(hash, data[at] as number);
      next[position] = first[hash & (first.length - 1)] as number;
      first[hash & (first.length - 1)] = position;
    }
    return { first, next };
  }

  #namesOfType(extension: string): string[] {
    const type = this.#types.number(extension);
    if (type === undefined || this.#types.extension(type) !== extension) return [];
    return [...new Set(this.#positionsOfType(type).map((at) => this.name(at)))].filter((name) => name !== undefined);
  }

  #positionsOfType(type: number): number[] {
    const { view } = this.#entries;
    const { size, type: first } = this.#layout;
    const positions: number[] = [];
    for (let at = first, end = view.byteLength; at < end; at += size)
      if (view.getUint16(at, true) === type) positions.push((at - first) / size);
    return positions;
  }
}
