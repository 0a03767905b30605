// What the faction commands' texts share.
import type { Standing } from "../../../aurora/factions/overview.ts";
import type { Attitude } from "../../../aurora/factions/table.ts";
import type { Source } from "../../../core/layer.ts";
import { groupBy } from "../../../core/maps.ts";
import { grouped } from "../../../core/words.ts";
import type { Topic } from "../../session.ts";
import { dim, green, type Lines, red, wrapped } from "../../text.ts";

export const FACTIONS: Topic = { engine: "aurora", name: "A faction" };

export function inColour(text: string, attitude: Attitude): string {
  return attitude === "hostile" ? red(text) : attitude === "friendly" ? green(text) : text;
}

/** The first `most` items, and a line for the rest. */
export function folded<Item>(items: readonly Item[], most: number, render: (shown: readonly Item[]) => Lines): Lines {
  const rest = items.length - most;
  return [render(items.slice(0, most)), rest > 0 && dim(`  and ${grouped(rest)} more; see them with --all`)];
}

/** An item of a list, whose further lines are set in. */
export function hanging(text: string): string[] {
  return wrapped(text, { indent: 4 }).map((line, at) => (at === 0 ? line.slice(2) : line));
}

export function working(sources: readonly (Source | null)[], notes: readonly string[]): Lines {
  const used = sources.filter((source) => source !== null);
  const from =
    used.length > 0 ? [`From ${used.map(({ resource, layer }) => `${resource} in ${layer}`).join(", ")}.`] : [];
  const sentences = [...notes, ...from, ...used.flatMap((source) => source.notes ?? [])];
  return sentences.length > 0 && ["", sentences.map((sentence) => wrapped(sentence).map(dim))];
}

/** `  5 hostile`, with a question mark where the value is assumed. */
export function feelingText({ value, attitude, assumed }: Pick<Standing, "value" | "attitude" | "assumed">): string {
  return inColour(`${String(value).padStart(3)} ${attitude}${assumed ? "?" : ""}`, attitude);
}

/** Items that agree in their key, in the order of each group's first. */
export function grouping<Item>(items: readonly Item[], keyOf: (item: Item) => readonly unknown[]): [Item, ...Item[]][] {
  return [...groupBy(items, (item) => keyOf(item).join("\0")).values()];
}
