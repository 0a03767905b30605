import { type Layer, type LayerInfo, NO_COPIES, type Notice, type Resource } from "../layer.ts";
import { append } from "../maps.ts";
import { baseName } from "../paths.ts";

/** The names in an archive, by position. `NameIndex` is one. */
export interface EntryNames {
  readonly count: number;
  name(position: number): string | undefined;
  names(extension?: string): Iterable<string>;
  positions(name: string): readonly number[];
}

/** The bytes of an archive's entries, by position. */
export interface EntryContents {
  /** Where one index spans several files. Without it, the entry lies in the layer's own file. */
  place?(position: number): Pick<Resource, "file" | "container">;
  size(position: number): number | null;
  read(position: number): Uint8Array;
}

/** A class, because listing a game makes one for each of its 100,000 entries. */
class Entry implements Resource {
  readonly name: string;
  readonly layer: Layer;
  readonly #contents: EntryContents;
  readonly #position: number;

  constructor(name: string, layer: Layer, contents: EntryContents, position: number) {
    this.name = name;
    this.layer = layer;
    this.#contents = contents;
    this.#position = position;
  }

  get storage(): "entry" {
    return "entry";
  }

  get file(): string {
    return this.#contents.place?.(this.#position).file ?? this.layer.path;
  }

  get container(): string | undefined {
    return this.#contents.place?.(this.#position).container;
  }

  size(): number | null {
    return this.#contents.size(this.#position);
  }

  read(): Uint8Array {
    return this.#contents.read(this.#position);
  }
}

/** A layer over a KEY or an archive. Of a repeated name, the first entry is used. */
export function archiveLayer(
  info: LayerInfo & Pick<Layer, "indexBytes">,
  index: EntryNames,
  contents: EntryContents,
  otherProblems: () => Iterable<Notice> = () => [],
): Layer {
  /** By the first position of their name. */
  const found = new Map<number, readonly Resource[]>();
  const layer: Layer = {
    ...info,
    names: (extension) => index.names(extension),
    find(name) {
      const positions = index.positions(name);
      if (positions.length === 0) return NO_COPIES;
      const first = positions[0] as number;
      if (!found.has(first))
        found.set(
          first,
          positions.map((at) => new Entry(name, layer, contents, at)),
        );
      return found.get(first) as readonly Resource[];
    },
    problems: () => [...repeatedEntries(layer, index), ...otherProblems()],
  };
  return layer;
}

/** `EntryNames` for an archive that spells its names out. */
export function listedNames(names: readonly string[]): EntryNames {
  const positions = new Map<string, number[]>();
  for (const [position, name] of names.entries()) append(positions, name, position);
  return {
    count: names.length,
    name: (position) => names[position],
    names: (extension) => [...positions.keys()].filter((name) => !extension || name.endsWith(`.${extension}`)),
    positions: (name) => positions.get(name) ?? [],
  };
}

function* repeatedEntries(layer: Layer, index: EntryNames): Generator<Notice> {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (let position = 0; position < index.count; position++) {
    const name = index.name(position);
    if (name !== undefined) (seen.has(name) ? repeated : seen).add(name);
  }
  for (const name of repeated) {
    const places = new Set(layer.find(name).map((copy) => copy.container ?? baseName(copy.file)));
    const message = `${name} is listed more than once (${[...places].join(", ")}); the first entry is used.`;
    yield { kind: "repeated-name", file: layer.path, resource: name, message };
  }
}
