// An index file as layers that stand in for a game and its haks.
import { type Game, gameOf, type Talk } from "../engine.ts";
import { inFile, ModscryError } from "../errors.ts";
import type { Disk } from "../files.ts";
import type { Layer, Resource, TableOutline } from "../layer.ts";
import { cached } from "../maps.ts";
import { extensionOf } from "../paths.ts";
import { ownEntry } from "../schema/schema.ts";
import { NO_STRREF } from "../talk-file.ts";
import { encodeText } from "../text.ts";
import { type IndexedDetails, type IndexedLayer, parseIndexFile, unfoldNames } from "./format.ts";

export interface OpenedIndex {
  readonly game: Game;
  /** Highest first. */
  readonly layers: readonly Layer[];
  readonly hasGameIndex: boolean;
  /** A talk table of which only the length is known. Undefined where the index has none of this name. */
  talk(file: string): Talk | undefined;
}

export function openIndexFile(disk: Disk, file: string): OpenedIndex {
  const { game, hasGameIndex, layers, talkTables } = inFile(file, () => parseIndexFile(disk.read(file)));
  return {
    game: gameOf(game, "detected"),
    layers: layers.map((layer) => layerOf(layer, file)),
    hasGameIndex,
    talk(name) {
      const count = ownEntry(talkTables, name.toLowerCase());
      if (count === undefined) return undefined;
      return { text: () => undefined, isPastEnd: (strref) => strref !== NO_STRREF && strref >= count };
    },
  };
}

function layerOf({ name, role, names, details }: IndexedLayer, path: string): Layer {
  const byType = new Map<string, ReadonlySet<string>>();
  const ofType = (type: string): ReadonlySet<string> =>
    cached(byType, type, () => new Set(unfoldNames(ownEntry(names, type) ?? []).map((stem) => `${stem}.${type}`)));
  const found = new Map<string, readonly Resource[]>();
  const layer: Layer = {
    ...{ name, role, path, isIndexed: true },
    names: (type) => (type === undefined ? Object.keys(names).flatMap((each) => [...ofType(each)]) : ofType(type)),
    find: (wanted) =>
      ofType(extensionOf(wanted)).has(wanted)
        ? cached(found, wanted, () => [resourceOf(layer, wanted, ownEntry(details, wanted) ?? {})])
        : [],
    problems: () => [],
  };
  return layer;
}

function resourceOf(layer: Layer, name: string, details: IndexedDetails): Resource {
  return {
    ...{ name, layer, file: layer.path, storage: "entry" },
    outline: outlineIn(details),
    excerpt: details.excerpt && encodeText(details.excerpt.join("\n"), "utf-8"),
    knownFaults: details.faults,
    size: () => null,
    read() {
      throw new ModscryError("unavailable", `An index holds only the name of this resource from ${layer.name}.`, {
        remedy: "Name the game and the haks themselves with --in.",
      });
    },
  };
}

function outlineIn({ columns, rows, blankRows = [] }: IndexedDetails): TableOutline | undefined {
  if (!columns || rows === undefined) return undefined;
  const blank = new Set(
    blankRows.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, at) => first + at)),
  );
  return { columns, rowCount: rows, isBlank: (row) => blank.has(row) };
}
