import type { Bytes } from "./bytes.ts";
import { extensionOf, stemOf } from "./paths.ts";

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
const NONE = -1;

/**
 * Finds names in the entry table of a KEY or an archive. It hashes the bytes where they lie, because making a
 * string for each of 100,000 entries would take longer than most answers.
 */
export class NameIndex {
  readonly count: number;
  readonly #entries: Bytes;
  readonly #layout: EntryLayout;
  readonly #types: ResourceTypes;
  #buckets: { readonly first: Int32Array; readonly next: Int32Array } | undefined;

  constructor(entries: Bytes, layout: EntryLayout, types: ResourceTypes) {
    this.count = entries.data.length / layout.size;
    this.#entries = entries;
    this.#layout = layout;
    this.#types = types;
  }

  /** Undefined for an entry without a name or a type, which the engines skip. */
  name(position: number): string | undefined {
    const stem = this.#entries.text(position * this.#layout.size, this.#layout.nameLength).toLowerCase();
    const type = this.type(position);
    return stem === "" || type === INVALID_TYPE ? undefined : `${stem}.${this.#types.extension(type)}`;
  }

  type(position: number): number {
    return this.#entries.view.getUint16(position * this.#layout.size + this.#layout.type, true);
  }

  names(extension?: string): Set<string> {
    const wanted = extension === undefined ? undefined : (this.#types.number(extension) ?? NONE);
    const names = new Set<string>();
    for (let position = 0; position < this.count; position++) {
      const name = wanted === undefined || this.type(position) === wanted ? this.name(position) : undefined;
      if (name !== undefined) names.add(name);
    }
    return names;
  }

  /** The entries with this lower-case name, in the order of the table. */
  positions(name: string): number[] {
    this.#buckets ??= this.#fillBuckets();
    const { first, next } = this.#buckets;
    const stem = stemOf(name);
    let hash = this.#types.number(extensionOf(name)) ?? NONE;
    for (let at = 0; at < stem.length; at++) hash = mix(hash, stem.charCodeAt(at));
    const found: number[] = [];
    for (let entry = first[(hash >>> 0) % first.length] ?? NONE; entry !== NONE; entry = next[entry] ?? NONE)
      if (this.name(entry) === name) found.push(entry);
    return found;
  }

  #fillBuckets(): { first: Int32Array; next: Int32Array } {
    const { data } = this.#entries;
    const { size, nameLength } = this.#layout;
    const first = new Int32Array(this.count * 2 + 1).fill(NONE);
    const next = new Int32Array(this.count);
    for (let position = this.count - 1; position >= 0; position--) {
      let hash = this.type(position);
      for (let at = position * size, end = at + nameLength; at < end && data[at]; at++) hash = mix(hash, data[at] ?? 0);
      const bucket = (hash >>> 0) % first.length;
      next[position] = first[bucket] ?? NONE;
      first[bucket] = position;
    }
    return { first, next };
  }
}

/** FNV-1a, with the bit that tells capitals from small letters always set. */
function mix(hash: number, byte: number): number {
  return Math.imul(hash ^ (byte | 0x20), 0x01000193);
}
