// Keeps `unpack` from replacing or removing work that the archive never had.
import { ModscryError } from "../../core/errors.ts";
import type { Disk } from "../../core/files.ts";
import type { Notify } from "../../core/layer.ts";
import { groupBy } from "../../core/maps.ts";
import { listed } from "../../core/words.ts";
import { resourceNameOf } from "./file-kind.ts";

/** What is known of the pack that an archive comes from. Times are in milliseconds. */
export interface LastPack {
  /** The file and the target that it was asked for. */
  readonly archive: string;
  readonly target: string | undefined;
  /** Whether a later pack fits as well. */
  readonly isTied: boolean;
  /** Whether this entry may come from before that pack. */
  isInDoubt(name: string): boolean;
  /** Whether this entry was packed from a source, or unpacked to one since. */
  hadSource(name: string): boolean;
  /** When a source last agreed with the archive. */
  agreedAt(file: string): number;
  /** When a source was packed or unpacked with the very bytes that it has now, whatever its date says. */
  unchangedSince(file: string): number | undefined;
}

export interface ArchiveTimes {
  /** 0 for an archive from a stream. */
  readonly saved: number;
  readonly nasherRun: number | undefined;
  readonly lastPack: LastPack | undefined;
}

/** The sources that an unpack would replace or remove, and those that it would bring back. */
export interface AtStake {
  readonly touched: readonly string[];
  readonly deleted: readonly string[];
}

function ageOf(disk: Disk, file: string, { saved, nasherRun, lastPack }: ArchiveTimes): "older" | "newer" | "unknown" {
  const name = resourceNameOf(file);
  const [since, isInDoubt] = [lastPack?.unchangedSince(file), lastPack?.isInDoubt(name)];
  if (since !== undefined && since <= saved) return isInDoubt ? "unknown" : "older";
  const { modified = 0, changed = 0 } = disk.files.times?.(file) ?? {};
  if (saved > 0 && modified > saved) return "newer";
  const own = lastPack?.agreedAt(file) ?? 0;
  const agreed = Math.max(own, nasherRun ?? 0);
  // A file that is moved or copied keeps its date. Only of a pack in this very folder is it known that they were all there.
  const edited = Math.floor(own > 0 ? Math.max(modified, changed) : modified);
  if (agreed > 0 && edited > agreed) return lastPack?.isTied ? "unknown" : "newer";
  // The archive's own date shows only when the toolset last saved it.
  return !isInDoubt && (nasherRun !== undefined || lastPack?.hadSource(name)) ? "older" : "unknown";
}

/** The files to leave as they are. Unless told what to do, it refuses. */
export function keptWork(
  disk: Disk,
  archive: string,
  { touched, deleted }: AtStake,
  times: ArchiveTimes,
  newer: "keep" | "replace" | undefined,
  notify: Notify,
): ReadonlySet<string> {
  const byAge = groupBy(touched, (file) => ageOf(disk, file, times));
  const [edited, unknown] = [byAge.get("newer") ?? [], byAge.get("unknown") ?? []];
  const names = [...edited, ...deleted.map((file) => `${file} (deleted)`)];
  const problem = [
    names.length > 0 && `${listed(names, { most: 20 })} changed after ${archive} was packed.`,
    unknown.length > 0 &&
      `It is not known when ${archive} was packed, so ${listed(unknown, { most: 20 })} may hold newer work.`,
  ]
    .filter(Boolean)
    .join(" ");
  if (problem === "") return new Set();
  if (!newer)
    throw new ModscryError("refused", `${problem} Unpacking would replace that, so nothing was written.`, {
      remedy: "Add --newer keep to unpack only the rest, or --newer replace to take the archive's copies.",
    });
  notify({ kind: "left-out", message: `${problem} ${newer === "keep" ? "That work is kept" : "The archive wins"}.` });
  return new Set(newer === "keep" ? [...edited, ...unknown, ...deleted] : []);
}
