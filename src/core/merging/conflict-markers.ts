import { linesWithEnds, storedText } from "../stored-text.ts";
import { WESTERN } from "../text.ts";
import { align } from "./align.ts";

/** One text with git's markers round the lines in which two drafts differ, or round both if they differ in none. */
export function withConflictMarkers(ours: Uint8Array, theirs: Uint8Array): Uint8Array {
  const text = storedText(ours, WESTERN);
  const end = text.units.includes("\r\n") ? "\r\n" : "\n";
  const linesOf = (units: string): string[] => linesWithEnds(/[\r\n]$/.test(units) ? units : units + end);
  const lines = { before: linesOf(text.units), after: linesOf(storedText(theirs, WESTERN).units) };
  const marked = (our: readonly string[], their: readonly string[]): string =>
    our.length + their.length === 0
      ? ""
      : `<<<<<<< ours${end}${our.join("")}=======${end}${their.join("")}>>>>>>> theirs${end}`;

  let [result, from, start] = ["", 0, 0];
  for (const [at, old = -1] of align(lines, lines).entries()) {
    if (lines.before[old] !== lines.after[at]) continue;
    result += marked(lines.before.slice(from, old), lines.after.slice(start, at)) + lines.after[at];
    [from, start] = [old + 1, at + 1];
  }
  result += marked(lines.before.slice(from), lines.after.slice(start));
  return text.bytesOf(result.includes("<<<<<<< ours") ? result : marked(lines.before, lines.after));
}
