// Which pack of a project an archive comes from. The toolset's saves hide that from its date, and a copy from its name.
import { resolve } from "node:path";
import { crc32 } from "node:zlib";
import { attempt, ModscryError } from "../../../core/errors.ts";
import { Disk } from "../../../core/files.ts";
import type { Resource } from "../../../core/layer.ts";
import type { Output } from "../../../core/output.ts";
import { normalizePath } from "../../../core/paths.ts";
import { diskFiles } from "../../../node/disk-files.ts";
import { Entry } from "../../../node/journal.ts";
import { namedBytes, resourceNameOf } from "../../../operations/files/file-kind.ts";
import type { LastPack } from "../../../operations/files/newer-sources.ts";
import { CacheEntry, digestOf } from "./cache.ts";

/** A time when an archive agreed with the sources: a pack, or the first unpack of one that came from elsewhere. */
interface Pack {
  /** Its full path. */
  readonly archive: string;
  readonly target: string | undefined;
  readonly started: number;
  /** Its id in the undo store, unless it changed no file. */
  readonly write: string | undefined;
  /** A checksum of each entry, and of each name whose source agreed with it. */
  readonly marks: Uint32Array;
  readonly names: Uint32Array;
  /** Of the sources, by full path. Only the latest packs keep them. */
  readonly digests?: ReadonlyMap<string, string> | undefined;
  readonly unpacks?: readonly Unpack[] | undefined;
}

/** What one `unpack` has done since a pack. */
interface Unpack {
  readonly write: string | undefined;
  readonly time: number;
  /** By full path. Null for a source that it removed. */
  readonly digests: ReadonlyMap<string, string | null>;
}

interface NewPack extends Pick<Pack, "target" | "started" | "write"> {
  readonly marks: readonly number[];
  readonly names: readonly string[];
  readonly digests?: ReadonlyMap<string, string>;
}

const MOST_PROJECTS = 50;
const MOST_PACKS = 60;
const MOST_UNPACKS = 100;
const PACKS_WITH_DIGESTS = 2;

export const markOf = (name: string, bytes: Uint8Array): number => crc32(bytes, crc32(name));

const digestOfFile = (file: string): string => digestOf(new Disk(diskFiles).read(file)).toString("hex");

export class PackHistory {
  readonly #entry: CacheEntry<readonly Pack[]>;
  readonly #archive: string;
  /** The latest first. */
  readonly #packs: readonly Pack[];
  /** The archive that is being unpacked, and the pack that it comes from. */
  #found: (Pick<NewPack, "marks" | "names" | "started"> & { readonly pack: Pack | undefined }) | undefined;

  constructor(project: string, archive: string) {
    this.#entry = new CacheEntry("pack-history", [resolve(project)], MOST_PROJECTS);
    this.#archive = resolve(archive);
    this.#packs = this.#entry.read() ?? [];
  }

  notePacked(packed: NewPack): void {
    const pack = this.#packOf(packed);
    const twin = this.#packs.find(({ archive, marks }) => archive === pack.archive && isSame(marks, pack.marks));
    // A pack that changed nothing is undone with the one whose bytes it found.
    const packs = [{ ...pack, write: pack.write ?? twin?.write }, ...this.#packs.filter((each) => each !== twin)];
    const old = new Set(packs.filter(({ archive }) => archive === pack.archive).slice(PACKS_WITH_DIGESTS));
    this.#entry.save(
      packs.slice(0, MOST_PACKS).map((each) => (old.has(each) ? { ...each, digests: undefined } : each)),
    );
  }

  lastPack(entries: readonly Resource[]): LastPack | undefined {
    const marks = entries.flatMap((entry) => {
      const mark = attempt(() => markOf(entry.name, namedBytes(entry).bytes));
      return mark instanceof ModscryError ? [] : mark;
    });
    const undone = new Set(Entry.all().flatMap(({ id, state }) => (state === "undone" ? id : [])));
    const stands = ({ write = "" }: Pack | Unpack): boolean => !undone.has(write);
    const pack = this.#origin(this.#packs.filter(stands), new Set(marks));
    this.#found = { marks, names: entries.map(({ name }) => name), started: Date.now(), pack };
    return pack && knownOf(pack, pack.unpacks?.filter(stands) ?? []);
  }

  /** Where no pack was found, one that `isWhole` stands for it from now on. */
  noteUnpacked(
    outputs: readonly Output[],
    { isWhole, ...run }: Pick<Pack, "target" | "write"> & { isWhole: boolean },
  ): void {
    if (!this.#found) return;
    const { pack: origin, ...seen } = this.#found;
    const isKnown = origin && (origin.started > 0 || !isWhole);
    const pack = isKnown ? origin : this.#packOf({ ...seen, ...run, ...(!isWhole && { names: [], started: 0 }) });
    const digests = new Map(outputs.map(({ file, removed }) => [resolve(file), removed ? null : digestOfFile(file)]));
    const unpack = outputs.length > 0 ? [{ write: run.write, time: Date.now(), digests }] : [];
    const noted = { ...pack, unpacks: [...(pack.unpacks ?? []), ...unpack].slice(-MOST_UNPACKS) };
    const at = this.#packs.indexOf(pack);
    this.#entry.save(at < 0 ? [noted, ...this.#packs].slice(0, MOST_PACKS) : this.#packs.with(at, noted));
  }

  /** The most alike. Of several, it is the latest that was made at this path, or else the earliest, which loses no work. */
  #origin(packs: readonly Pack[], marks: ReadonlySet<number>): Pack | undefined {
    const isHere = ({ archive }: Pack): boolean => archive === this.#archive;
    const alike = packs.flatMap((pack) => {
      const shared = pack.marks.filter((mark) => marks.has(mark)).length;
      const distance = pack.marks.length + marks.size - 2 * shared;
      return isHere(pack) || (shared > 0 && 2 * shared >= pack.marks.length) ? { pack, distance } : [];
    });
    const least = Math.min(...alike.map(({ distance }) => distance));
    const nearest = alike.flatMap(({ pack, distance }) => (distance === least ? pack : []));
    return nearest.find(isHere) ?? nearest.at(-1);
  }

  #packOf({ marks, names, digests = new Map(), ...rest }: NewPack): Pack {
    return {
      ...rest,
      archive: this.#archive,
      marks: Uint32Array.from(marks),
      names: Uint32Array.from(names, (name) => crc32(name)),
      digests: new Map([...digests].map(([file, digest]) => [resolve(file), digest])),
    };
  }
}

const isSame = (a: Uint32Array, b: Uint32Array): boolean =>
  a.length === b.length && a.every((mark, at) => mark === b[at]);

function knownOf({ archive, target, started, names, digests }: Pack, unpacks: readonly Unpack[]): LastPack {
  const sourced = new Set(names);
  for (const [file, digest] of unpacks.flatMap((each) => [...each.digests]))
    sourced[digest === null ? "delete" : "add"](crc32(resourceNameOf(normalizePath(file))));
  const times = [{ time: started, digests }, ...unpacks];
  return {
    archive: normalizePath(archive),
    target,
    hadSource: (name) => sourced.has(crc32(name)),
    agreedAt: (file) => times.findLast((each) => each.digests?.has(resolve(file)))?.time ?? started,
    unchangedSince(file) {
      const digest = digestOfFile(file);
      return times.find((each) => each.digests?.get(resolve(file)) === digest)?.time;
    },
  };
}
