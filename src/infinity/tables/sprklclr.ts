import { ModscryError } from "../../core/errors.ts";
import type { Fault, Rule } from "../../core/finding.ts";
import type { KnownTable } from "../../core/known-table.ts";
import type { Source } from "../../core/layer.ts";
import type { Row, Table } from "../../core/tables/table.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isVariable } from "../references.ts";
import { fromTable, rowCountFaults, THREAD, tableCheck } from "./shared.ts";

/** For each row in turn, its stock colour and the number that picks it in an effect or projectile (TobEx, GemRB). */
// biome-ignore format: a table
const ROWS = Object.entries({
  blue: 2, gold: 4, purple: 6, ice: 9, stone: 10, black: 1, chromatic: 3, red: 7, green: 5, white: 8, magenta: 11, orange: 12,
});
const STAGES = [0, 1, 2, 3, 4];

export interface SparkColours {
  readonly sparks: readonly {
    /** What effects and projectiles call it. Null for a row that none can pick. */
    readonly number: number | null;
    /** The stock colour at its position; for a further row, its label. */
    readonly name: string;
    readonly line: number;
    /** `#rrggbb` from birth to end, or null where a cell is malformed. */
    readonly colours: readonly (string | null)[];
  }[];
  readonly source: Source;
}

function colourAt(table: Table, row: Row, stage: number): string | null {
  const parts = /^RGB\((\d+),(\d+),(\d+)\)$/i
    .exec(table.cell(row, stage) ?? "")
    ?.slice(1)
    .map(Number);
  if (!parts || parts.some((part) => part > 255)) return null;
  return `#${parts.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * Each spark's five colours, and the number that picks it.
 *
 * @example
 * sparkColours(workspace).sparks[0] // { number: 2, name: "blue", colours: ["#ebf1f5", …], … }
 */
export function sparkColours(workspace: Workspace): SparkColours {
  return fromTable(workspace, "sprklclr", (table) => ({
    sparks: table.rows.map((row) => {
      const [name, number] = ROWS[row.index] ?? [row.label, null];
      return { number, name, line: row.line, colours: STAGES.map((stage) => colourAt(table, row, stage)) };
    }),
  }));
}

export const table: KnownTable = {
  name: "sprklclr",
  aliases: ["sprkclr"],
  summary: "the colours of sparks",
  key: "a colour or its number, such as gold or 4",
  claims: [
    { text: "A row holds the five colours that a spark passes through as it fades.", source: `${THREAD}, stock data` },
    {
      text: "Effects and projectiles pick a row by a fixed map from their colour number to its position.",
      source: "TobEx, GemRB",
    },
    { text: "So the twelve rows can be recoloured, but nothing can reach a thirteenth.", source: "inferred" },
  ],
  keys: () => ROWS.map(([name]) => name),
  meaning(workspace, key) {
    const { sparks: all, source } = sparkColours(workspace);
    const { rows } = workspace.table("sprklclr");
    const sparks = all
      .filter(
        ({ name, number }, at) =>
          key === undefined ||
          [name, `${number}`, rows[at]?.label].some((each) => each?.toLowerCase() === key.toLowerCase()),
      )
      .sort((a, b) => (a.number ?? 99) - (b.number ?? 99));
    if (key !== undefined && sparks.length === 0)
      throw new ModscryError("not-found", `There is no spark "${key}".`, {
        remedy: "Give a number from 1 to 12, or a colour such as gold.",
      });
    const faulty = sparks
      .filter(({ colours }) => colours.includes(null))
      .map(({ line }) => `Line ${line} has a cell that is no colour.`);
    return {
      sentences: [
        "A spark fades through five colours. The number is the one that picks it in an effect or a projectile.",
        ...faulty,
      ],
      swatches: sparks.map(({ number, name, colours }) => ({
        label: number === null ? `${name} (unreachable)` : `${number} ${name}`,
        colours,
      })),
      data: { sparks, source },
    };
  },
};

const RULES = {
  colour: {
    id: "sprklclr/bad-colour",
    severity: "error",
    summary: "A cell is not RGB(r,g,b) with each part from 0 to 255.",
  },
  rows: {
    id: "sprklclr/row-count",
    severity: "warning",
    summary: "The table does not have the 12 rows that effects can pick.",
  },
} as const satisfies Record<string, Rule>;

export const check = tableCheck("sprklclr", RULES, function* (table): Iterable<Fault> {
  yield* rowCountFaults(
    table,
    RULES.rows,
    ROWS.length,
    table.rows.length > ROWS.length ? "no spark can use the last" : "some sparks have no colour",
  );
  for (const row of table.rows) {
    // A space inside one cell spoils all those after it, so only the first is named.
    const stage = STAGES.find(
      (each) => colourAt(table, row, each) === null && !isVariable(table.cell(row, each) ?? ""),
    );
    if (stage === undefined) continue;
    const message = `Row ${row.label} has "${table.cell(row, stage)}" for a colour, so that spark will look wrong.`;
    yield {
      rule: RULES.colour,
      line: row.line,
      column: table.columns[stage] ?? "",
      message,
      hint: "Write RGB(r,g,b) with no spaces and each part from 0 to 255.",
      cause: row.label,
    };
  }
});
