// The packed forms of sources, so that packing again converts only what changed.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { FileTimes } from "../../../core/files.ts";
import { diskFiles } from "../../../node/disk-files.ts";
import type { PackCache } from "../../../operations/files/pack.ts";
import { CacheEntry, digestOf } from "./cache.ts";

/** A source is known by its times, or by its digest while a second edit could still get the same times. */
interface Converted {
  readonly mark: string;
  readonly digest: string;
  readonly bytes: Uint8Array;
}

/** Longer than the coarsest clock, FAT's two seconds. */
const SETTLED_AFTER_MS = 3000;
const MOST_BYTES = 128 * 2 ** 20;
const MOST_PROJECTS = 8;
/** Saving costs about as much as reading this share of the sources again. */
const WORTH_SAVING = 0.05;

const stampOf = (times: FileTimes | undefined): string =>
  `${times?.modified} ${times?.changed} ${times?.size} ${times?.inode}`;

/** For one `pack` of these inputs. Call `save` once the archive is written. */
export function packCache(
  inputs: readonly string[],
  encoding: string | undefined,
): PackCache & { readonly digests: ReadonlyMap<string, string>; save(): void } {
  // Another build of modscry may convert differently.
  const build = stampOf(diskFiles.times?.(fileURLToPath(import.meta.url)));
  const entry = new CacheEntry<{ build: string; files: Map<string, Converted> }>(
    "packed",
    [inputs.map((path) => resolve(path)), process.cwd(), encoding],
    MOST_PROJECTS,
  );
  const files = new Map<string, Converted>();
  const digests = new Map<string, string>();
  let earlier: ReadonlyMap<string, Converted> | undefined;
  let [kept, fresh] = [0, 0];
  return {
    digests,
    binaryOf(file, read, convert) {
      earlier ??= [entry.read()].find((stored) => stored?.build === build)?.files ?? new Map();
      const [times, old] = [diskFiles.times?.(file), earlier.get(file)];
      const keep = (converted: Converted): Uint8Array => {
        digests.set(file, converted.digest);
        kept += converted.bytes.length;
        if (kept <= MOST_BYTES) files.set(file, converted);
        if (kept <= MOST_BYTES && converted.mark !== old?.mark) fresh += converted.bytes.length;
        return converted.bytes;
      };
      if (old && old.mark === stampOf(times)) return keep(old);
      const isSettled = times && Math.max(times.modified, times.changed) < Date.now() - SETTLED_AFTER_MS;
      const source = read();
      const digest = digestOf(source).toString("hex");
      const { bytes, hasWarnings } = old?.digest === digest ? { ...old, hasWarnings: false } : convert(source);
      // Its warnings are to be given every time.
      return hasWarnings ? bytes : keep({ mark: isSettled ? stampOf(times) : digest, digest, bytes });
    },
    save() {
      if (fresh > kept * WORTH_SAVING) entry.save({ build, files });
    },
  };
}
