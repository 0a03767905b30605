import { Distribution, type Roll, summarize } from "../../core/distribution.ts";
import { ModscryError } from "../../core/errors.ts";
import type { Rule } from "../../core/finding.ts";
import type { KnownTable, TableMeaning } from "../../core/known-table.ts";
import type { Source } from "../../core/layer.ts";
import { decimal, percent } from "../../core/numbers.ts";
import { counted } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { fromTable, misreadCells, NOT_A_NUMBER, numberFaults, sinceBg2, tableCheck } from "./shared.ts";

const D20 = Array.from({ length: 20 }, (_, column) => column);

export interface WildMageLevel {
  readonly level: number;
  readonly change: Roll;
  /** Never below 1, which is an inference. */
  readonly castAt: Roll;
  readonly notes: readonly string[];
  readonly source: Source;
}

/**
 * How a wild mage's caster level varies from one spell to the next.
 *
 * @example
 * wildMageLevel(workspace, 1).castAt.distribution // [{ value: 1, chance: "3/4" }, { value: 2, chance: "1/4" }]
 */
export function wildMageLevel(workspace: Workspace, level: number): WildMageLevel {
  if (!Number.isSafeInteger(level) || level < 1)
    throw new ModscryError("usage", "A caster level is a whole number from 1.");
  return fromTable(workspace, "lvlmodwm", (table) => {
    const row = table.rows[level - 1];
    const change = Distribution.uniform(D20.map((column) => table.integer(row, column) ?? 0));
    const pastEnd = `The table ends at level ${table.rows.length}, so its default value is used.`;
    return {
      level,
      change: summarize(change),
      castAt: summarize(change.map((each) => Math.max(1, level + each))),
      notes: row ? misreadCells(table, row, D20.slice(0, table.columns.length)) : [pastEnd],
    };
  });
}

const signed = (value = 0): string => (value > 0 ? `+${value}` : `${value}`);

function reach({ distribution }: Roll): string {
  return [...new Set([distribution[0], distribution.at(-1)].map((end) => signed(end?.value)))].join(" to ");
}

function allLevels(workspace: Workspace): TableMeaning {
  const levels = workspace.table("lvlmodwm").rows.map(({ index }) => wildMageLevel(workspace, index + 1));
  const starts = levels.filter(({ change }, at) => JSON.stringify(change) !== JSON.stringify(levels[at - 1]?.change));
  const rows = starts.map(({ level, change }, at) => {
    const last = (starts[at + 1]?.level ?? levels.length + 1) - 1;
    const steady = change.distribution.find(({ value }) => value === 0)?.chance ?? "0";
    return [last === level ? `${level}` : `${level} to ${last}`, reach(change), decimal(change.mean), percent(steady)];
  });
  return {
    sentences: [
      `A wild mage's caster level changes with each spell. The table covers ${counted(levels.length, "level")}.`,
      ...levels.flatMap(({ notes }) => notes),
    ],
    grids: [{ title: "Levels", columns: ["Level", "Change", "Mean", "No change"], rows }],
  };
}

export const table: KnownTable = {
  name: "lvlmodwm",
  summary: "how a wild mage's caster level varies",
  key: "a caster level, such as 5",
  claims: [
    {
      text: "The row is the caster level, by position. A d20 picks the cell, which is added to that level for one spell.",
      source: "IESDP, TobEx, GemRB",
    },
    { text: "A level past the last row gets the default value. Wild surges do not use this table.", source: "GemRB" },
    { text: "A result below 1 acts as level 1.", source: "inferred from GemRB" },
  ],
  status: sinceBg2,
  keys: (workspace) => workspace.table("lvlmodwm").rows.map(({ index }) => `${index + 1}`),
  meaning(workspace, key) {
    if (key === undefined) return allLevels(workspace);
    const data = wildMageLevel(workspace, /^\d+$/.test(key) ? Number(key) : 0);
    const { level, change, castAt, notes } = data;
    const rows = castAt.distribution.map(({ value, chance }) => [`${value}`, percent(chance)]);
    return {
      sentences: [
        `At level ${level} the caster level changes by ${reach(change)}, so spells are cast at level ${decimal(castAt.mean)} on average.`,
        ...notes,
      ],
      unit: "change",
      ...change,
      grids: [{ title: "Level cast at", columns: ["Level", "Chance"], rows }],
      data,
    };
  },
};

const RULES = {
  columns: {
    id: "lvlmodwm/column-count",
    severity: "warning",
    summary: "The table does not have one column for each side of a d20.",
  },
  number: NOT_A_NUMBER,
} as const satisfies Record<string, Rule>;

export const check = tableCheck("lvlmodwm", RULES, function* (table) {
  const { length } = table.columns;
  for (const row of table.rows) yield* numberFaults(table, row, D20.slice(0, length));
  if (length === D20.length) return;
  const effect = length < D20.length ? "the higher rolls get the default value" : "those past 20 are never picked";
  const message = `It has ${counted(length, "column")} for a d20, so ${effect}.`;
  yield { rule: RULES.columns, line: table.headerLine, message, hint: "Keep exactly 20 columns.", cause: "columns" };
});
