// The pieces that the loot answers share on a terminal.
import { decimal } from "../../../core/numbers.ts";
import { grouped, listed } from "../../../core/words.ts";
import type { LossReason, Outcome, Working } from "../../../infinity/loot/answers.ts";
import { dim, type Lines, wrapped } from "../../text.ts";

export const REASONS: Readonly<Record<LossReason, string>> = {
  "no-slot": "in no slot",
  undroppable: "undroppable",
  missing: "no such item",
  broken: "broken",
  unrolled: "never rolled",
  unknown: "table not at hand",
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

/** The head of a long list, and a line for the rest. One line too many is not worth folding. */
export function folded<Value>(
  values: readonly Value[],
  most: number,
  all: boolean,
): { shown: readonly Value[]; more: Lines } {
  if (all || values.length <= most + 1) return { shown: values, more: false };
  return {
    shown: values.slice(0, most),
    more: dim(`  … and ${grouped(values.length - most)} more; --all shows them.`),
  };
}

export function section(title: string, ...lines: Lines[]): Lines {
  return ["", title, lines];
}

export function workingText({ dice, reading, sources, doubts }: Working): Lines {
  const files = [...new Set(sources.map(({ layer }) => layer))].map((layer) => {
    const names = sources.flatMap((source) => (source.layer === layer ? source.resource : []));
    return names.join() === layer ? layer : `${listed(names)} in ${layer}`;
  });
  const paragraphs = [
    `Dice: ${dice} (reading "${reading}").`,
    ...(files.length > 0 ? [`Read from ${files.join("; ")}.`] : []),
    ...doubts,
  ];
  return ["", paragraphs.flatMap((paragraph) => wrapped(paragraph)).map(dim)];
}
