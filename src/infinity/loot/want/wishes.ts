// What was asked for, checked and in exact terms.
import Fraction from "fraction.js";
import { sum } from "../../../core/distribution.ts";
import { ModscryError } from "../../../core/errors.ts";
import { listed } from "../../../core/words.ts";
import { isMissing } from "../../references.ts";
import { subjectNamed } from "../subject.ts";
import type { Ending, Treasure, TreasureRow } from "../treasure.ts";
import { unknownItem } from "../unknown-name.ts";

export interface Want {
  /** An item's file name, perhaps with a count: `arow02*5`. */
  readonly item: string;
  /** `5%`, `1/20` or `0.05`. */
  readonly chance: string;
}

export interface Wish {
  readonly item: string;
  /** As a table spells it. */
  readonly cell: string;
  readonly chance: Fraction;
}

const usage = (problem: string, remedy: string): ModscryError => new ModscryError("usage", problem, { remedy });

export function rowNamed(treasure: Treasure, name: string): TreasureRow {
  const { kind, subject, stacks } = subjectNamed(treasure, name);
  const target = treasure.held(subject);
  if (kind === "placeholder" && target.kind === "row") return target;
  if (kind === "placeholder") throw new ModscryError("not-found", "problem" in target ? `${target.problem}` : subject);
  const rolled = new Set(stacks.flatMap(({ item }) => (treasure.held(item).kind === "row" ? item : [])));
  throw usage(
    `Odds are set for a placeholder, and ${subject} is ${kind === "area" ? "an area" : "a creature"}.`,
    rolled.size > 0 ? `It holds ${listed([...rolled], { most: 8 })}.` : "It holds none, so give it one first.",
  );
}

export function wishesOf(treasure: Treasure, row: TreasureRow, wants: readonly Want[]): Wish[] {
  const wishes = wants.map(({ item: typed, chance }): Wish => {
    const cell = typed.trim().replace(/\.itm(?=\*|$)/i, "");
    const target = treasure.cell(cell, row.step);
    if (target.kind !== "item")
      throw usage(`"${typed}" is not read as an item in ${row.step.table}.`, "Give an item's file name.");
    const isSpelled = /^[!-)+-~]{1,8}(\*[1-9]\d*)?$/.test(cell) && !cell.includes("%");
    if (isMissing(treasure.workspace, `${target.item}.itm`)) throw unknownItem(treasure.workspace, target.item);
    if (!isSpelled || target.problem)
      throw usage(
        target.problem ?? `"${typed}" cannot be an item's name.`,
        "Write it as ITEM, or with a count as ITEM*5.",
      );
    return { item: target.item, cell: cell.toUpperCase(), chance: chanceOf(chance) };
  });
  if (wishes.length === 0) throw usage("No item is wanted.", "Name one, with its chance.");
  const repeated = wishes.find(({ item }, at) => wishes.findIndex((each) => each.item === item) < at);
  if (repeated) throw usage(`${repeated.item} is wanted twice.`, "Give it one chance.");
  if (sum(wishes.map(({ chance }) => chance)).gt(1))
    throw usage("The chances add up to more than 100%.", "One roll gives one item, so lower them.");
  return wishes;
}

function chanceOf(typed: string): Fraction {
  const text = typed.replaceAll(" ", "").replace(",", ".");
  if (/^(\d{1,9}(\.\d{1,9})?|\.\d{1,9})%$/.test(text)) return new Fraction(text.slice(0, -1)).div(100);
  // A bare 1 could be 1% or a certainty.
  if (/^(0|0?\.\d{1,9}|\d{1,9}\/[1-9]\d{0,8})$/.test(text)) return new Fraction(text);
  throw usage(`"${typed}" is not a chance.`, "Write it as 5%, 1/20 or 0.05.");
}

/** The words by which a cell can be told to give way: its item or placeholder, `gold`, its amount, or `nothing`. */
export function wordsFor(text: string, target: TreasureRow | Ending): string[] {
  if (target.kind === "gold") return ["gold", String(target.amount), text];
  return target.kind === "nothing" ? ["nothing", "*"] : [text.toLowerCase().replace(/\*.*/, "")];
}
