// What the faction commands' texts share.
import type { Standing } from "../../../aurora/factions/overview.ts";
import type { Attitude } from "../../../aurora/factions/table.ts";
import { groupBy } from "../../../core/maps.ts";
import type { Topic } from "../../session.ts";
import { green, red } from "../../text.ts";

export const FACTIONS: Topic = { engine: "aurora", name: "A faction" };

export function inColour(text: string, attitude: Attitude): string {
  return attitude === "hostile" ? red(text) : attitude === "friendly" ? green(text) : text;
}

/** `  5 hostile`, with a question mark where the value is assumed. */
export function feelingText({ value, attitude, assumed }: Pick<Standing, "value" | "attitude" | "assumed">): string {
  return inColour(`${String(value).padStart(3)} ${attitude}${assumed ? "?" : ""}`, attitude);
}

/** Items that agree in their key, in the order of each group's first. */
export function grouping<Item>(items: readonly Item[], keyOf: (item: Item) => readonly unknown[]): [Item, ...Item[]][] {
  return [...groupBy(items, (item) => keyOf(item).join("\0")).values()];
}
