// The packs and unpacks of a project, as the cache remembers them.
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
import { type Origin, originOf, type Pack, sameMarks } from "./pack-origin.ts";

interface NewPack extends Pick<Pack, "target" | "started" | "write"> {
  readonly marks: readonly number[];
  readonly names: readonly string[];
  readonly digests?: ReadonlyMap<string, string>;
}

/** The archive that is being unpacked, and the pack that it comes from. */
interface Found {
  readonly marks: ReadonlyMap<string, number>;
  readonly started: number;
  readonly origin: Origin | undefined;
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
  #found: Found | undefined;

  constructor(project: string, archive: string) {
    this.#entry = new CacheEntry("pack-history", [resolve(project)], MOST_PROJECTS);
    this.#archive = resolve(archive);
    this.#packs = this.#entry.read() ?? [];
  }

  notePacked(packed: NewPack): void {
    const pack = { ...this.#packOf(packed), saved: this.#savedAt() };
    const twin = this.#packs.find(({ archive, marks }) => archive === pack.archive && sameMarks(marks, pack.marks));
    // A pack that changed nothing is undone with the one whose bytes it found.
    const packs = [{ ...pack, write: pack.write ?? twin?.write }, ...this.#packs.filter((each) => each !== twin)];
    const old = new Set(packs.filter(({ archive }) => archive === pack.archive).slice(PACKS_WITH_DIGESTS));
    this.#entry.save(
      packs.slice(0, MOST_PACKS).map((each) => (old.has(each) ? { ...each, digests: undefined } : each)),
    );
  }

  /** Whether something else has written the archive since modscry last packed or unpacked it. */
  isChanged(): boolean {
    const [saved, now] = [this.#packs.find(({ archive }) => archive === this.#archive)?.saved, this.#savedAt()];
    return saved !== undefined && now !== undefined && saved !== now;
  }

  lastPack(entries: readonly Resource[]): LastPack | undefined {
    const marks = new Map(
      entries.flatMap((entry) => {
        const mark = attempt(() => markOf(entry.name, namedBytes(entry).bytes));
        return mark instanceof ModscryError ? [] : [[entry.name, mark] as const];
      }),
    );
    const undone = new Set(Entry.all().flatMap(({ id, state }) => (state === "undone" ? id : [])));
    const origin = originOf(this.#packs, undone, this.#archive, marks);
    this.#found = { marks, started: Date.now(), origin };
    return origin && knownOf(origin);
  }

  /** Where the archive's pack was not known, an unpack that `isWhole` stands for it from now on. */
  noteUnpacked(
    outputs: readonly Output[],
    { isWhole, target, write }: Pick<Pack, "target" | "write"> & { isWhole: boolean },
  ): void {
    if (!this.#found || !(this.#found.origin || isWhole)) return;
    const { marks, started, origin } = this.#found;
    const whole = {
      started,
      write,
      target: target ?? origin?.pack.target,
      marks: [...marks.values()],
      names: [...marks.keys()],
    };
    const pack = origin && (origin.isProven || !isWhole) ? origin.pack : this.#packOf(whole);
    const digests = new Map(outputs.map(({ file, removed }) => [resolve(file), removed ? null : digestOfFile(file)]));
    const taken = Uint32Array.from(outputs.flatMap(({ file }) => marks.get(resourceNameOf(file)) ?? []));
    const unpack =
      outputs.length > 0 ? [{ archive: this.#archive, marks: taken, write, time: Date.now(), digests }] : [];
    const noted = { ...pack, unpacks: [...(pack.unpacks ?? []), ...unpack].slice(-MOST_UNPACKS) };
    const at = this.#packs.indexOf(pack);
    const packs = at < 0 ? [noted, ...this.#packs].slice(0, MOST_PACKS) : this.#packs.with(at, noted);
    const saved = this.#savedAt();
    this.#entry.save(packs.map((each) => (isWhole && each.archive === this.#archive ? { ...each, saved } : each)));
  }

  #savedAt(): number | undefined {
    return diskFiles.times?.(this.#archive)?.modified;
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

function knownOf({ pack, unpacks, isTied, isInDoubt }: Origin): LastPack {
  const { archive, target, started, names, digests } = pack;
  const [sourced, since] = [new Set(names), unpacks.toSorted((a, b) => a.time - b.time)];
  for (const [file, digest] of since.flatMap((each) => [...each.digests]))
    sourced[digest === null ? "delete" : "add"](crc32(resourceNameOf(normalizePath(file))));
  const times = [{ time: started, digests }, ...since];
  return {
    archive: normalizePath(archive),
    target,
    isTied,
    isInDoubt,
    hadSource: (name) => sourced.has(crc32(name)),
    agreedAt: (file) => times.findLast((each) => each.digests?.has(resolve(file)))?.time ?? started,
    unchangedSince(file) {
      const digest = digestOfFile(file);
      return times.find((each) => each.digests?.get(resolve(file)) === digest)?.time;
    },
  };
}
