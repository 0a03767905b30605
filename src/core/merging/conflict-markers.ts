import { linesWithEnds, storedText } from "../stored-text.ts";
import { WESTERN } from "../text.ts";
import { align } from "./align.ts";

/** The lines `from` to `to` of our draft stand against `start` to `end` of theirs. */
interface Hunk {
  from: number;
  to: number;
  start: number;
  end: number;
}

export const MARKER_SIZE = 7;
/** An entry of a JSON list is about this many lines long, so a run of differing entries makes one hunk. */
const JSON_GAP = 20;

/**
 * One text with git's markers round the lines in which two drafts differ, or round both if they differ in none. Past
 * `most` hunks, the closest are joined.
 */
export function withConflictMarkers(
  ours: Uint8Array,
  theirs: Uint8Array,
  size = MARKER_SIZE,
  most = Infinity,
): Uint8Array {
  const text = storedText(ours, WESTERN);
  const lineEnd = text.units.includes("\r\n") ? "\r\n" : "\n";
  const linesOf = (units: string): string[] => linesWithEnds(/[\r\n]$/.test(units) ? units : units + lineEnd);
  const [our, their] = [linesOf(text.units), linesOf(storedText(theirs, WESTERN).units)];
  const found = hunksOf(our, their);
  const whole = /^\W*\{/.test(text.units.replace("\xef\xbb\xbf", "")) ? joinedForJson(found, our, their) : found;
  const hunks = fewest(whole, most);
  if (hunks.length === 0) hunks.push({ from: 0, to: our.length, start: 0, end: their.length });

  const marker = (sign: string, name = ""): string => `${sign.repeat(size)}${name}${lineEnd}`;
  const parts = hunks.flatMap(({ from, to, start, end }, at) => [
    our.slice(hunks[at - 1]?.to ?? 0, from),
    [marker("<", " ours")],
    our.slice(from, to),
    [marker("=")],
    their.slice(start, end),
    [marker(">", " theirs")],
  ]);
  return text.bytesOf([...parts, our.slice(hunks.at(-1)?.to)].flat().join(""));
}

/** Where two lists of lines differ. */
function hunksOf(before: readonly string[], after: readonly string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let [from, start] = [0, 0];
  const reach = (to: number, end: number): void => {
    if (from < to || start < end) hunks.push({ from, to, start, end });
    [from, start] = [to + 1, end + 1];
  };
  for (const [at, old = -1] of align({ before, after }, { before, after }).entries())
    if (before[old] === after[at]) reach(old, at);
  reach(before.length, after.length);
  return hunks;
}

function fewest(hunks: readonly Hunk[], most: number): Hunk[] {
  const gapBefore = (at: number): number => (hunks[at]?.from ?? 0) - (hunks[at - 1]?.to ?? 0);
  const widest = [...hunks.keys()]
    .slice(1)
    .sort((a, b) => gapBefore(b) - gapBefore(a))
    .slice(0, most - 1);
  const starts = [0, ...widest.sort((a, b) => a - b)].slice(0, hunks.length);
  return starts.map((first, at) => {
    const [{ from, start }, { to, end }] = [hunks[first], hunks[(starts[at + 1] ?? hunks.length) - 1]] as [Hunk, Hunk];
    return { from, to, start, end };
  });
}

/** Joins hunks that lie close, and those that open a bracket on one side only, so that any mix of choices is JSON. */
function joinedForJson(hunks: readonly Hunk[], our: readonly string[], their: readonly string[]): Hunk[] {
  const depthOf = (lines: readonly string[]): number => {
    const signs = lines.join("").replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, "");
    return signs.replace(/[^[{]/g, "").length - signs.replace(/[^\]}]/g, "").length;
  };
  const joined: Hunk[] = [];
  let imbalance = 0;
  for (const { from, to, start, end } of hunks) {
    const last = joined.at(-1);
    if (last && (imbalance !== 0 || from - last.to <= JSON_GAP)) Object.assign(last, { to, end });
    else joined.push({ from, to, start, end });
    imbalance += depthOf(our.slice(from, to)) - depthOf(their.slice(start, end));
  }
  return joined;
}
