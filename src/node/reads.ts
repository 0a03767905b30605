// Which files a write was worked out from. An edit can rest on a file that it does not change, as giving a creature a
// faction rests on the faction's number, so a change to any of them stops it.
import { type Stats, statSync } from "node:fs";
import { resolve } from "node:path";
import { cached } from "../core/maps.ts";

type Stamp = Pick<Stats, "ino" | "size" | "mtimeMs">;

/** Each file's stamp when it was first read, by the current folder and the file's path. Few runs ever look at them. */
const stamps = new Map<string, Map<string, Stamp | undefined>>();
/** Why a file that was wanted could not be opened for now. */
let busy: Error | undefined;
let latest: { file: string; stats: Stats | undefined } | undefined;
/** A command reads only what its write needs. A program may have read other things, for other ends. */
let isOneCommand = false;

/** Differs once a file is changed or replaced. Undefined where there is none, or it cannot be seen. */
export function stampOf(path: string): string | undefined {
  return stampFrom(statsOf(path));
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function stampFrom(stats: Stamp | undefined): string | undefined {
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}

/** A file's size is asked for just before it is read, so its stamp costs no call of its own. */
export function noteStats(file: string, stats: Stats | undefined): void {
  latest = { file, stats };
}

export function noteRead(file: string): void {
  const known = cached(stamps, process.cwd(), () => new Map());
  if (known.has(file)) return;
  const stats = latest?.file === file ? latest.stats : statsOf(file);
  known.set(file, stats && { ino: stats.ino, size: stats.size, mtimeMs: stats.mtimeMs });
}

function filesRead(): { readonly path: string; readonly stamp: Stamp | undefined }[] {
  return [...stamps].flatMap(([folder, files]) =>
    [...files].map(([file, stamp]) => ({ path: resolve(folder, file), stamp })),
  );
}

export function noteBusy(error: Error): void {
  busy ??= error;
}

/** An edit that passed over a file which another program had locked would be only half an edit. */
export function requireNoneBusy(): void {
  if (busy) throw busy;
}

export function startCommandReads(): void {
  forgetReads();
  isOneCommand = true;
}

export function endReads(): void {
  forgetReads();
  isOneCommand = false;
}

/** A program that opens a workspace starts afresh. */
export function noteOpening(): void {
  if (!isOneCommand) forgetReads();
}

export function forgetReads(): void {
  stamps.clear();
  [latest, busy] = [undefined, undefined];
}

/** A file that is no longer as it was read. */
export function changedInput(): string | undefined {
  return filesRead().find(({ path, stamp }) => stampOf(path) !== stampFrom(stamp))?.path;
}

/** Whether a write to these files was worked out from what has been read. */
export function restsOnReads(targets: readonly string[]): boolean {
  if (isOneCommand) return true;
  const paths = new Set(targets.map((file) => resolve(file)));
  return filesRead().some(({ path }) => paths.has(path));
}
