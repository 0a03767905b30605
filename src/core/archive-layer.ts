import type { Layer, LayerInfo, Notice, Resource } from "./layer.ts";
import { baseName } from "./paths.ts";

/** The names in an archive, by position. `NameIndex` is one. */
export interface EntryNames {
  readonly count: number;
  name(position: number): string | undefined;
  names(extension?: string): Iterable<string>;
  positions(name: string): readonly number[];
}

/** Where the bytes of one entry are. */
export type EntryContent = Pick<Resource, "file" | "container" | "size" | "read">;

/** A layer over a KEY or an archive. Of a repeated name, the first entry is used. */
export function archiveLayer(
  info: LayerInfo & Pick<Layer, "indexBytes">,
  index: EntryNames,
  content: (position: number) => EntryContent,
  otherProblems: () => Iterable<Notice> = () => [],
): Layer {
  const found = new Map<string, readonly Resource[]>();
  const layer: Layer = {
    ...info,
    names: (extension) => index.names(extension),
    find(name) {
      const known = found.get(name);
      if (known) return known;
      const copies = index.positions(name).map((at): Resource => ({ name, layer, storage: "entry", ...content(at) }));
      if (copies.length > 0) found.set(name, copies);
      return copies;
    },
    problems: () => [...repeatedEntries(layer, index), ...otherProblems()],
  };
  return layer;
}

/** `EntryNames` for an archive that spells its names out. */
export function listedNames(names: readonly string[]): EntryNames {
  const positions = new Map<string, number[]>();
  for (const [position, name] of names.entries())
    positions.get(name)?.push(position) ?? positions.set(name, [position]);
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
