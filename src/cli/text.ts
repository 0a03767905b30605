// The few shapes that every command's text is made of.
import { styleText } from "node:util";
import { approximate } from "../core/numbers.ts";

type Style = Parameters<typeof styleText>[0];

// styleText itself leaves text plain where stdout is no terminal, or NO_COLOR is set.
const styled = (style: Style) => (text: string) => styleText(style, text);

export const bold = styled("bold");
export const dim = styled("dim");
export const red = styled("red");
export const yellow = styled("yellow");
export const green = styled("green");
export const cyan = styled("cyan");

/** Lines of output, nested as is handy. `false` and `undefined` print nothing; `""` is a blank line. */
export type Lines = string | false | undefined | readonly Lines[];

// biome-ignore lint/suspicious/noControlCharactersInRegex: the escapes of colours
const COLOUR = /\x1b\[[\d;]*m/g;
const CONTROL = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const CONTROL_NAMES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Text from a file, with anything that could command a terminal spelled out instead. */
export function printable(text: string): string {
  return text.replace(CONTROL, (character) => CONTROL_NAMES[character] ?? unicodeEscape(character));
}

/** JSON text that is safe on a terminal too, and parses to the same values. */
export function printableJson(json: string): string {
  return json.replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, (character) => unicodeEscape(character));
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export interface ColumnOptions {
  /** Positions of the columns to align at the right. */
  readonly right?: readonly number[];
  readonly indent?: number;
}

/** Rows of cells, aligned. */
export function columns(
  rows: readonly (readonly string[])[],
  { right = [], indent = 2 }: ColumnOptions = {},
): string[] {
  const widthOf = (cell: string): number => cell.replace(COLOUR, "").length;
  const widths: number[] = [];
  for (const row of rows)
    for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, Math.min(widthOf(cell), 80));
  return rows.map((row) => {
    const cells = row.flatMap((cell, at) => {
      const padding = " ".repeat(Math.max(0, (widths[at] ?? 0) - widthOf(cell)));
      return widths[at] === 0 ? [] : right.includes(at) ? padding + cell : cell + padding;
    });
    return (" ".repeat(indent) + cells.join("  ")).trimEnd();
  });
}

/** A bar for an exact chance. A chance of `full` fills `width`; any chance at all shows a sliver. */
export function bar(chance: string, { width = 20, full = 1 } = {}): string {
  const blocks = Math.round((approximate(chance) / full) * width);
  return cyan(blocks > 0 ? "█".repeat(blocks) : chance === "0" ? "" : "▏");
}

/** Breaks a paragraph between words. */
export function wrapped(text: string, { indent = 0, width = 100 } = {}): string[] {
  const lines = [""];
  for (const word of text.split(" ")) {
    const line = lines.pop() ?? "";
    if (line !== "" && indent + line.length + word.length >= width) lines.push(line, word);
    else lines.push(line === "" ? word : `${line} ${word}`);
  }
  return lines.map((line) => " ".repeat(indent) + line);
}

export function joinLines(lines: Lines): string {
  const flat = ([lines] as unknown[]).flat(Number.POSITIVE_INFINITY).filter((line) => typeof line === "string");
  return flat.map((line) => `${line}\n`).join("");
}

/** A copy of plain data with every string in it made printable. */
export function printableCopy<Value>(value: Value): Value {
  if (typeof value === "string") return printable(value) as Value;
  if (Array.isArray(value)) return value.map(printableCopy) as Value;
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return value;
  const copy = { ...value };
  for (const key in copy) if (typeof copy[key] !== "number") copy[key] = printableCopy(copy[key]);
  return copy;
}
