import { groupBy } from "../../../core/maps.ts";
import type { Link } from "../../../core/references/reference.ts";
import { linesWithEnds, withoutEnd } from "../../../core/stored-text.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { type Span, shownLink } from "./shown-link.ts";

/** Each line of `text` with its names as links. Their ranges count in `stored`, which is the text before decoding. */
export function linkedLines(workspace: Workspace, text: string, links: readonly Link[], stored = text): Span[][] {
  const storedLines = linesWithEnds(stored);
  const inOrder = links
    .flatMap((link) => (link.range ? { link, ...link.range } : []))
    .sort((a, b) => a.start - b.start);
  // Where a name is worked out, as from a constant, the line is all that is known of its place.
  const unplaced = groupBy(
    links.filter(({ range }) => !range),
    ({ line }) => line ?? 1,
  );
  let [lineStart, next] = [0, 0];
  return linesWithEnds(text).map((whole, at) => {
    const [line, storedLine] = [withoutEnd(whole), storedLines[at] ?? ""];
    const spans: Span[] = [];
    let [from, storedFrom] = [0, lineStart];
    for (let each = inOrder[next]; each && each.start < lineStart + storedLine.length; each = inOrder[++next]) {
      const name = stored.slice(each.start, each.end);
      const link = each.start >= storedFrom && name !== "" ? shownLink(workspace, each.link) : undefined;
      const start = link ? sameOccurrence(name, stored.slice(storedFrom, each.start), line, from) : -1;
      if (!link || start < 0) continue;
      spans.push({ text: line.slice(from, start) }, { text: name, link });
      [from, storedFrom] = [start + name.length, each.end];
    }
    lineStart += storedLine.length;
    spans.push({ text: line.slice(from) });
    for (const link of (unplaced.get(at + 1) ?? []).flatMap((each) => shownLink(workspace, each) ?? []))
      spans.push({ text: "  → " }, { text: link.target, link });
    return spans;
  });
}

/** Decoding may shorten what comes before a name, but not change how often the name is in it. */
function sameOccurrence(name: string, storedBefore: string, line: string, from: number): number {
  let start = line.indexOf(name, from);
  for (let earlier = storedBefore.split(name).length - 1; earlier > 0 && start >= 0; earlier--)
    start = line.indexOf(name, start + name.length);
  return start;
}
