import type { Progress } from "../core/workspace.ts";
import { printable } from "./text.ts";

const QUIET_MILLISECONDS = 400;
const REDRAW_MILLISECONDS = 100;
const WIDTH = 24;

/** A bar on stderr that appears only once a scan has gone on for a while. It needs no timer, as scans never yield. */
export function progressBar(): { show: Progress; clear(): void } {
  let nextDraw = Date.now() + QUIET_MILLISECONDS;
  let isShown = false;
  const clear = (): void => {
    if (isShown) process.stderr.write("\r\x1b[K");
    isShown = false;
  };
  const show: Progress = (task, done, total) => {
    if (done >= total) clear();
    if (done >= total || Date.now() < nextDraw) return;
    const bar = "█".repeat(Math.floor((done / total) * WIDTH)).padEnd(WIDTH, "░");
    // A terminal that does not know its width says 0.
    const line = `${bar} ${done}/${total} ${printable(task)}`.slice(0, (process.stderr.columns || 80) - 1);
    process.stderr.write(`\r${line}\x1b[K`);
    [nextDraw, isShown] = [Date.now() + REDRAW_MILLISECONDS, true];
  };
  return { show, clear };
}
