// How every answer folds its long lists, and how it ends.
import type { Source } from "../core/layer.ts";
import { groupBy } from "../core/maps.ts";
import { grouped, listed } from "../core/words.ts";
import { dim, type Lines, wrapped } from "./text.ts";

/** The head of a long list, and a line for the rest. One line too many is not worth folding. */
export function headOf<Item>(
  items: readonly Item[],
  most: number,
  all: boolean,
): { shown: readonly Item[]; more: Lines } {
  const shown = all || items.length <= most + 1 ? items : items.slice(0, most);
  return { shown, more: moreLine(items.length - shown.length) };
}

export function folded<Item>(
  items: readonly Item[],
  most: number,
  all: boolean,
  render: (shown: readonly Item[]) => Lines,
): Lines {
  const { shown, more } = headOf(items, most, all);
  return [render(shown), more];
}

export function moreLine(count: number): Lines {
  return count > 0 && dim(`  … and ${grouped(count)} more; --all shows them.`);
}

/** An item of a list, whose further lines are set in. */
export function hanging(text: string, mark = ""): string[] {
  return ledBy(`  ${mark}`, text, 4);
}

/** Wrapped text whose first line starts with `lead` in place of its indent. */
export function ledBy(lead: string, text: string, indent: number): string[] {
  return wrapped(text, { indent }).map((line, at) => (at === 0 ? lead + line.trimStart() : line));
}

/** How an answer was reached, the files that it read, and its doubts. */
export function provenance(
  sources: readonly (Source | null)[],
  doubts: readonly string[] = [],
  method?: string,
): Lines {
  const used = sources.filter((source) => source !== null);
  const files = [...groupBy(used, ({ layer }) => layer)].map(([layer, group]) => {
    const names = group.map(({ resource }) => resource);
    return names.join() === layer.toLowerCase() ? layer : `${listed(names)} in ${layer}`;
  });
  const read = files.length > 0 && `Read from ${files.join("; ")}.`;
  const sentences = new Set([method, read, ...used.flatMap(({ notes }) => notes ?? []), ...doubts]);
  const lines = [...sentences].flatMap((sentence) => (sentence ? wrapped(sentence).map(dim) : []));
  return lines.length > 0 && ["", lines];
}
