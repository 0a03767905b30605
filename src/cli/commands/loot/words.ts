// The pieces that the loot answers share on a terminal.

import { decimal } from "../../../core/numbers.ts";
import { counted, grouped, listed } from "../../../core/words.ts";
import type { LossReason, Outcome, Provenance } from "../../../infinity/loot/answers.ts";
import { provenance } from "../../answer-text.ts";
import { dim, type Lines, wrapped, yellow } from "../../text.ts";

export const REASONS: Readonly<Record<LossReason, string>> = {
  "no-slot": "in no slot",
  undroppable: "undroppable",
  missing: "no such item",
  broken: "broken",
  unrolled: "never rolled",
  unknown: "table not loaded",
};

export const mean = (exact: string): string => grouped(Number(decimal(exact)));

/** `Kobold (kobold.cre)`. */
export const titled = (name: string | undefined, subject: string): string => (name ? `${name} (${subject})` : subject);

/** Two cells: what the player reads, and the file's name where that differs. */
export function itemCells({ item = "", name, count }: Pick<Outcome, "item" | "name" | "count">): [string, string] {
  return [`${name ?? item}${count !== undefined && count > 1 ? ` × ${grouped(count)}` : ""}`, name ? dim(item) : ""];
}

export function pathText({ path, otherPaths }: Pick<Outcome, "path" | "otherPaths">, from = 0): string {
  const rows = path.slice(from).join(" → ");
  if (!otherPaths) return dim(rows);
  return dim(rows ? `${rows} etc.` : from > 0 ? "directly, or by more rolls" : "carried or rolled");
}

export function section(title: string, ...lines: Lines[]): Lines {
  return ["", title, lines];
}

/** An answer's first sentences. It may be wrong where it rests on a patch that was not followed, so that goes here. */
export function headline(text: string, { unknown }: Pick<Provenance, "unknown">): Lines {
  const more = unknown.length > 2 ? ` The same goes for ${counted(unknown.length - 2, "more file")}.` : "";
  const warning = `The game may differ from this. ${unknown.slice(0, 2).join(" ")}${more}`;
  return [wrapped(text), unknown.length > 0 && wrapped(warning).map(yellow)];
}

export function provenanceText({ dice, reading, sources, mods, doubts }: Provenance): Lines {
  const changes = mods.map(
    ({ resource, components }) =>
      `${resource} was changed by ${listed(components, { most: 4 })}; modscry blame ${resource} shows how.`,
  );
  return provenance(sources, [...changes, ...doubts], `Dice: ${dice} (reading "${reading}").`);
}
