import { advice } from "../advice.ts";
import { type ByteSource, readRange } from "../bytes.ts";
import { attempt, damaged, inFile, ModscryError } from "../errors.ts";
import type { Layer, LayerInfo, Notice, Notify } from "../layer.ts";
import { withinLimit } from "../limits.ts";
import { cached } from "../maps.ts";
import { grouped, listed } from "../words.ts";
import { archiveLayer, type EntryContents } from "./archive-layer.ts";
import type { NameIndex } from "./name-index.ts";

/** A game's index, whichever engine's layout it had. */
export interface Key {
  /** Paths as the KEY gives them, with `/`. */
  readonly bifs: readonly string[];
  readonly index: NameIndex;
  /** Which BIF holds an entry, and the number that it goes by there. */
  locate(position: number): { readonly bif: number; readonly id: number };
}

export interface BifEntry {
  readonly size: number;
  read(): Uint8Array;
}

export type Bif = (id: number) => BifEntry | undefined;

export interface BifAccess {
  find(name: string): string | undefined;
  open(file: string): ByteSource;
  parse(source: ByteSource): Bif;
}

/** Both engines list their BIFs alike, and number them with twelve bits. */
const BIF_RECORD = { size: 12, name: 4, nameLength: 8 } as const;
const MOST_BIFS = 2 ** 12;
const LONGEST_PATH = 1024;

export function readBifNames(key: ByteSource, offset: number, count: number): string[] {
  if (count > MOST_BIFS) throw damaged(`It claims ${grouped(count)} BIFs, more than the format can number.`);
  const table = readRange(key, "its list of BIFs", offset, count * BIF_RECORD.size);
  const ranges = table.records("its list of BIFs", { offset: 0, count, size: BIF_RECORD.size }, (at) => ({
    start: table.u32(at + BIF_RECORD.name),
    length: Math.min(table.u16(at + BIF_RECORD.nameLength), LONGEST_PATH),
  }));
  const end = Math.max(0, ...ranges.map(({ start, length }) => (length > 0 ? start + length : 0)));
  withinLimit("parsedBytes", Math.min(end, key.size));
  const head = readRange(key, "the names of its BIFs", 0, end);
  return ranges.map(({ start, length }) => head.text(start, length).replace(/[\\:]/g, "/").replace(/^\/+/, ""));
}

/** The resources of a KEY. A BIF is opened only when one of its resources is wanted. */
export function keyLayer(info: LayerInfo, key: Key, access: BifAccess, notify: Notify): Layer {
  const paths = new Map<number, string | undefined>();
  const opened = new Map<string, Bif | ModscryError>();
  let warned = false;

  function pathOf(bif: number): string | undefined {
    const name = key.bifs[bif];
    return cached(paths, bif, () => (name === undefined ? undefined : access.find(name)));
  }

  function absentBifs(): Notice[] {
    const absent = key.bifs.filter((_, bif) => pathOf(bif) === undefined);
    const share = `${grouped(absent.length)} of its ${grouped(key.bifs.length)} BIFs`;
    const message = `${share} cannot be found (${listed(absent, { most: 2 })}), so their resources cannot be read.`;
    return absent.length > 0 ? [{ kind: "missing-bif", file: info.path, message }] : [];
  }

  function entryOf({ bif, id }: ReturnType<Key["locate"]>): BifEntry | undefined {
    const file = pathOf(bif);
    if (file === undefined) {
      if (!warned) absentBifs().forEach(notify);
      warned = true;
      return undefined;
    }
    const entries = cached(opened, file, () => attempt(() => inFile(file, () => access.parse(access.open(file)))));
    if (entries instanceof ModscryError) throw entries;
    const entry = entries(id);
    if (entry) return entry;
    throw damaged("The KEY lists it in this BIF, but the BIF has no such entry.", {
      remedy: "The two may come from different versions of the game; repair the install.",
    });
  }

  function* badEntries(): Generator<Notice> {
    for (let position = 0; position < key.index.count; position++) {
      const { bif, id } = key.locate(position);
      const entry = bif < key.bifs.length && attempt(() => entryOf({ bif, id }));
      const resource = entry === false || entry instanceof ModscryError ? key.index.name(position) : undefined;
      const message = entry instanceof ModscryError ? entry.problem : `The KEY has no BIF number ${bif}.`;
      if (resource !== undefined) yield { kind: "bad-index", file: pathOf(bif) ?? info.path, resource, message };
    }
  }

  const containers = key.bifs.map((name) => name.toLowerCase());
  const contents: EntryContents = {
    place(position) {
      const { bif } = key.locate(position);
      return { file: pathOf(bif) ?? key.bifs[bif] ?? info.path, container: containers[bif] ?? info.name };
    },
    size: (position) => entryOf(key.locate(position))?.size ?? null,
    read(position) {
      const { bif, id } = key.locate(position);
      const entry = entryOf({ bif, id });
      if (entry) return entry.read();
      const cause = bif < key.bifs.length ? "its BIF is absent" : `the KEY has no BIF number ${bif}`;
      throw new ModscryError("unavailable", `The game lists this resource, but ${cause}.`, {
        remedy: advice("Repair the install, or add a copy of the file with", "--in"),
      });
    },
  };
  return archiveLayer(info, key.index, contents, () => [...absentBifs(), ...badEntries()]);
}
