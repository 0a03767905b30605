import { statSync } from "node:fs";
import { attempt } from "../../core/errors.ts";
import { onDisk } from "../disk-files.ts";

/** The coarsest clock of a file system in use, FAT's. */
const CLOCK_TICK_MILLISECONDS = 2_000;
let unsure = 0;

/** Two calls give the same text only if the file was not written between them. */
export function fileVersion(file: string): string {
  const stats = attempt(() => onDisk(file, () => statSync(file)));
  if (stats instanceof Error) return "absent";
  // A second write within the same tick would leave the times as they are.
  const isRecent = Math.abs(Date.now() - Math.max(stats.mtimeMs, stats.ctimeMs)) < CLOCK_TICK_MILLISECONDS;
  return isRecent ? `unsure ${++unsure}` : `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}
