// The accounts of the treasure dice. docs/rules/loot.md weighs them.
import { ModscryError } from "../../core/errors.ts";
import type { Row, Table } from "../../core/tables/table.ts";
import { listed } from "../../core/words.ts";

export type ReadingId = "default" | "gemrb" | "iesdp" | "flat";

/** A sum of `first` picks a row's first cell, and each pip more the next. A lower sum gives nothing. */
export interface Die {
  readonly count: number;
  readonly sides: number;
  readonly first: number;
}

export interface Reading {
  readonly id: ReadingId;
  readonly summary: string;
  /** `firstLabel` is that of the stock table's first column: 2 for rndtreas and rndmagic, 1 for the others. */
  die(firstLabel: number, table: Table, row: Row): Die;
  /** Whether a row may call any table. Otherwise the tables are passed once, in order. */
  readonly loops: boolean;
  /** How many characters at the end of a placeholder number its row. */
  readonly rowDigits: 1 | 2;
  /** Whether `ITEM*N` gives 1 to N rather than N. */
  readonly rollsCounts: boolean;
  /** Gold and counts wrap round here. */
  readonly wrapsAt: number;
}

/** GemRB looks a name up ten times; what is still a placeholder at the tenth gives nothing. */
export const MOST_ROLLS = 9;

export const evenly = (cells: number): Die => ({ count: 1, sides: cells, first: 1 });

const DEFAULT: Reading = {
  id: "default",
  summary: "2d10 on rndtreas and rndmagic, d20 on the other numbered tables",
  die: (first) => (first === 2 ? { count: 2, sides: 10, first } : evenly(20)),
  loops: false,
  rowDigits: 1,
  rollsCounts: false,
  wrapsAt: 256,
};

const READINGS: Readonly<Record<ReadingId, Reading>> = {
  default: DEFAULT,
  gemrb: {
    id: "gemrb",
    summary: `by each row's shape, up to ${MOST_ROLLS} rolls on any tables, and 1 to N for ITEM*N`,
    die(_, { columns }, { written }) {
      const cells = Math.min(written.length, columns.length);
      return cells % 2 === 1 && columns[0] === "2" ? { count: 2, sides: (cells + 1) / 2, first: 2 } : evenly(cells);
    },
    loops: true,
    rowDigits: 2,
    rollsCounts: true,
    wrapsAt: 65536,
  },
  iesdp: {
    ...DEFAULT,
    id: "iesdp",
    summary: "d20 on rndtreas and rndmagic, where 1 gives nothing, 2d10 on the other numbered tables",
    die: (first) => (first === 2 ? { count: 1, sides: 20, first } : { count: 2, sides: 10, first }),
  },
  flat: {
    ...DEFAULT,
    id: "flat",
    summary: "every cell of a row is as likely as the next",
    die: (_, { columns }) => evenly(columns.length),
  },
};

/**
 * The readings, each with its dice in words.
 *
 * @example
 * lootReadings().map(({ id }) => id) // ["default", "gemrb", "iesdp", "flat"]
 */
export function lootReadings(): { id: ReadingId; summary: string }[] {
  return Object.values(READINGS).map(({ id, summary }) => ({ id, summary }));
}

export function readingNamed(typed = "default"): Reading {
  const reading = Object.values(READINGS).find(({ id }) => id === typed.toLowerCase());
  if (reading) return reading;
  throw new ModscryError("usage", `"${typed}" is not a reading.`, {
    remedy: `Choose ${listed(Object.keys(READINGS), { joiner: "or" })}.`,
  });
}

export function dieName({ count, sides }: Die): string {
  return `${count > 1 ? count : ""}d${sides}`;
}
