import type { Bytes } from "./bytes.ts";
import { append } from "./maps.ts";
import { extensionOf } from "./paths.ts";
import { latin1 } from "./text.ts";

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

/**
 * Finds names in the entry table of a KEY or an archive. Each type's names are read when first wanted, because reading
 * all 100,000 of a game's would take longer than most answers.
 */
export class NameIndex {
  readonly count: number;
  readonly #entries: Bytes;
  readonly #layout: EntryLayout;
  readonly #types: ResourceTypes;
  /** The first position of each name, by extension. */
  readonly #firsts = new Map<string, Map<string, number>>();
  readonly #repeats = new Map<number, number[]>();
  #table: { readonly text: string; readonly types: Uint16Array } | undefined;

  constructor(entries: Bytes, layout: EntryLayout, types: ResourceTypes) {
    this.count = entries.data.length / layout.size;
    this.#entries = entries;
    this.#layout = layout;
    this.#types = types;
  }

  /** Undefined for an entry without a name or a type, which the engines skip. */
  name(position: number): string | undefined {
    const start = position * this.#layout.size;
    const padded = this.#read().text.slice(start, start + this.#layout.nameLength);
    const end = padded.indexOf("\0");
    const type = this.type(position);
    if (end === 0 || type === INVALID_TYPE) return undefined;
    return `${end < 0 ? padded : padded.slice(0, end)}.${this.#types.extension(type)}`.toLowerCase();
  }

  type(position: number): number {
    return this.#entries.view.getUint16(position * this.#layout.size + this.#layout.type, true);
  }

  names(extension?: string): string[] {
    if (extension !== undefined) return [...this.#firstsOf(extension).keys()];
    return [...new Set(Array.from({ length: this.count }, (_, at) => this.name(at)))].filter(
      (name) => name !== undefined,
    );
  }

  /** The entries with this lower-case name, in the order of the table. */
  positions(name: string): number[] {
    const first = this.#firstsOf(extensionOf(name)).get(name);
    return first === undefined ? [] : [first, ...(this.#repeats.get(first) ?? [])];
  }

  #firstsOf(extension: string): ReadonlyMap<string, number> {
    const known = this.#firsts.get(extension);
    if (known) return known;
    const firsts = new Map<string, number>();
    this.#firsts.set(extension, firsts);
    const { types } = this.#read();
    const type = this.#types.number(extension) ?? -1;
    const step = this.#layout.size / 2;
    const offset = this.#layout.type / 2;
    // The native search is far quicker than a loop over the entries, though it also meets numbers in other fields.
    for (let at = types.indexOf(type); at >= 0; at = types.indexOf(type, at + 1)) {
      const position = (at - offset) / step;
      const name = Number.isInteger(position) ? this.name(position) : undefined;
      if (!name?.endsWith(`.${extension}`)) continue;
      const first = firsts.get(name);
      if (first === undefined) firsts.set(name, position);
      else append(this.#repeats, first, position);
    }
    return firsts;
  }

  #read(): { readonly text: string; readonly types: Uint16Array } {
    const { data } = this.#entries;
    this.#table ??= { text: latin1(data), types: new Uint16Array(new Uint8Array(data).buffer) };
    return this.#table;
  }
}
