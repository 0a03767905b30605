// When a project's sources last agreed with an archive. The toolset's saves hide that from the archive's own time.
import { resolve } from "node:path";
import { Disk } from "../../../core/files.ts";
import type { Output } from "../../../core/output.ts";
import { baseName, normalizePath } from "../../../core/paths.ts";
import { diskFiles } from "../../../node/disk-files.ts";
import { Entry } from "../../../node/journal.ts";
import { resourceNameOf } from "../../../operations/files/file-kind.ts";
import type { UnpackOptions } from "../../../operations/files/unpack.ts";
import { CacheEntry, digestOf } from "./cache.ts";

interface Pack {
  readonly started: number;
  /** Its id in the undo store, unless it changed no file. */
  readonly write?: string | undefined;
  /** The entries that were made from the project's sources, and those sources' digests. Only the latest packs keep them. */
  readonly names?: readonly string[] | undefined;
  readonly digests?: ReadonlyMap<string, string> | undefined;
  readonly unpacks?: readonly Unpack[];
  /** By full path, the sources that `unpack` has written since. */
  readonly unpacked: ReadonlyMap<string, number>;
}

/** What one `unpack` has done since a pack. */
interface Unpack {
  readonly write: string | undefined;
  readonly time: number;
  /** By full path. Null for a source that it removed. */
  readonly digests: ReadonlyMap<string, string | null>;
}

const MOST_ARCHIVES = 200;
const MOST_PACKS = 20;
const PACKS_WITH_NAMES = 2;
/** Earlier than any file, so that every source which differs counts as newer. */
const LONG_AGO = 1;

/** The latest pack first. An archive is known by its name alone, since it is copied to the game's folder. */
function entryFor(project: string, archive: string): CacheEntry<readonly Pack[]> {
  const name = baseName(archive)
    .toLowerCase()
    .replace(/\.mod$/, "");
  return new CacheEntry("packs", [resolve(project), name], MOST_ARCHIVES);
}

const undoneWrites = (): Set<string | undefined> =>
  new Set(Entry.all().flatMap(({ id, state }) => (state === "undone" ? id : [])));

const digestOfFile = (file: string): string => digestOf(new Disk(diskFiles).read(file)).toString("hex");

/** `undo` brings an older archive back under a new time, so the pack that counts is the latest that is not undone. */
function packInForce(packs: readonly Pack[]): Pack {
  const undone = undoneWrites();
  const pack = packs.find(({ write = "" }) => !undone.has(write));
  return pack ?? { started: packs.length > 0 ? LONG_AGO : 0, unpacked: new Map() };
}

export function notePacked(
  project: string,
  archive: string,
  { started, write, names, digests = new Map() }: Omit<Pack, "unpacked">,
): void {
  const entry = entryFor(project, archive);
  const earlier = entry.read() ?? [];
  // A pack that changed nothing is undone with the one whose bytes it found.
  const pack = {
    started,
    names,
    digests: new Map([...digests].map(([file, digest]) => [resolve(file), digest])),
    write: write ?? packInForce(earlier).write,
    unpacked: new Map(),
  };
  const packs = [pack, ...earlier].slice(0, MOST_PACKS);
  entry.save(
    packs.map((each, age) =>
      age < PACKS_WITH_NAMES ? each : { ...each, names: undefined, digests: undefined, unpacks: [] },
    ),
  );
}

export function noteUnpacked(
  project: string,
  archive: string,
  outputs: readonly Output[],
  write: string | undefined,
): void {
  const entry = entryFor(project, archive);
  const packs = entry.read() ?? [];
  const pack = packInForce(packs);
  const written = outputs.map(({ file }) => {
    const { modified = 0, changed = 0 } = diskFiles.times?.(file) ?? {};
    return [resolve(file), Math.max(modified, changed)] as const;
  });
  const digests = new Map(outputs.map(({ file, removed }) => [resolve(file), removed ? null : digestOfFile(file)]));
  const unpacks = [...(pack.unpacks ?? []), { write, time: Date.now(), digests }].slice(-MOST_PACKS);
  const noted = { ...pack, unpacks, unpacked: new Map([...pack.unpacked, ...written]) };
  entry.save(packs.includes(pack) ? packs.with(packs.indexOf(pack), noted) : [...packs, noted]);
}

export function lastPack(
  project: string,
  archive: string,
): Pick<UnpackOptions, "agreedAt" | "unchangedSince" | "packedNames"> {
  const {
    started,
    unpacked,
    names = [],
    digests = new Map(),
    unpacks = [],
  } = packInForce(entryFor(project, archive).read() ?? []);
  const [undone, sourced] = [undoneWrites(), new Set(names)];
  for (const { digests } of unpacks.filter(({ write }) => !undone.has(write)))
    for (const [file, digest] of digests)
      sourced[digest === null ? "delete" : "add"](resourceNameOf(normalizePath(file)));
  return {
    agreedAt: (file) => unpacked.get(resolve(file)) || started || undefined,
    unchangedSince(file) {
      const digest = digestOfFile(file);
      return [{ time: started, digests }, ...unpacks].find((each) => each.digests.get(resolve(file)) === digest)?.time;
    },
    packedNames: [...sourced],
  };
}
