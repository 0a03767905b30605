import { type Distribution, dice, type Roll, summarize } from "../../core/distribution.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Fault, Rule } from "../../core/finding.ts";
import type { KnownTable, TableMeaning } from "../../core/known-table.ts";
import type { Source } from "../../core/layer.ts";
import { cached } from "../../core/maps.ts";
import { decimal } from "../../core/numbers.ts";
import type { Row, Table } from "../../core/tables/table.ts";
import { listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isVariable } from "../references.ts";
import { asLabel, CLASSES, classesOf, classOfKit } from "./classes.ts";
import { fromTable, misreadCells, NOT_A_NUMBER, numberFaults, THREAD, tableCheck } from "./shared.ts";

const COLUMNS = ["SIDES", "ROLLS", "MODIFIER", "MULTIPLIER"];

export interface StartingGold extends Roll {
  /** The class, also where a kit was named. */
  readonly class: string;
  /** `(1d4 + 1) × 10`. Null for a class without a row. */
  readonly formula: string | null;
  readonly notes: readonly string[];
  readonly source: Source;
}

/**
 * The gold that a new character of this class or kit starts with.
 *
 * @example
 * startingGold(workspace, "MAGE").mean // "35"
 */
export function startingGold(workspace: Workspace, className: string): StartingGold {
  return fromTable(workspace, "strtgold", (table) => {
    const asked = asLabel(className);
    const name = table.findRow(asked) ? asked : (classOfKit(workspace, asked) ?? asked);
    const row = CLASSES.includes(name) ? table.findRow(name) : table.row(name);
    const { gold, formula } = purse(workspace, table, row);
    const notes = row
      ? [...misreadCells(table, row, COLUMNS), ...(isInDebt(gold) ? [`${name} can roll ${DEBT}`] : [])]
      : [`The table has no row for ${name}, so its default value is used.`];
    return { class: name, formula: row ? formula : null, ...summarize(gold), notes };
  });
}

function purse(
  { game }: Workspace,
  table: Table,
  row: Row | undefined,
): { gold: Distribution<number>; formula: string } {
  const [sides = 0, rolls = 0, modifier = 0, multiplier = 0] = COLUMNS.map((column) => table.integer(row, column));
  // Icewind Dale II adds the modifier to each die (IWD2-RE); GemRB adds it once. Stock Baldur's Gate rows agree under both.
  const added = game.id === "iwd2" ? modifier * rolls : modifier;
  const sums = attempt(() => dice(rolls, sides));
  if (sums instanceof ModscryError)
    throw new ModscryError(sums.code, sums.problem, {
      remedy: "Give SIDES 1 or more.",
      ...sums.details,
      line: row?.line,
    });
  const roll = added === 0 ? `${rolls}d${sides}` : `(${rolls}d${sides} ${added < 0 ? "-" : "+"} ${Math.abs(added)})`;
  return { gold: sums.map((sum) => (sum + added) * multiplier || 0), formula: `${roll} × ${multiplier}` };
}

const DEBT = "less than no gold, and no source says what the game makes of that.";
const isInDebt = ({ chances }: Distribution<number>): boolean => [...chances.keys()].some((gold) => gold < 0);

function span({ distribution }: Roll): string {
  const [least, most] = [distribution[0]?.value, distribution.at(-1)?.value];
  return least === most ? `${least}` : `${least} to ${most}`;
}

function classesWithoutRow({ game }: Workspace, table: Table): string[] {
  return classesOf(game.id).filter((name) => !table.findRow(name));
}

function allClasses(workspace: Workspace): TableMeaning {
  const table = workspace.table("strtgold");
  const alike = new Map<string, { cells: string[]; classes: string[] }>();
  const notes: string[] = [];
  for (const { label } of table.rows.filter((row) => table.findRow(row.label) === row)) {
    const gold = attempt(() => startingGold(workspace, label));
    notes.push(...(gold instanceof ModscryError ? [gold.message] : gold.notes));
    const cells =
      gold instanceof ModscryError ? ["no answer", "", ""] : [gold.formula ?? "", span(gold), decimal(gold.mean)];
    cached(alike, cells.join(), () => ({ cells, classes: [] })).classes.push(label);
  }
  const without = classesWithoutRow(workspace, table);
  return {
    sentences: [
      "This is the gold that a new character rolls, by class.",
      ...(without.length > 0 ? [`There is no row for ${listed(without)}.`] : []),
      ...notes,
    ],
    grids: [
      {
        title: "Classes",
        columns: ["Roll", "Gold", "Mean", "Classes"],
        rows: [...alike.values()].map(({ cells, classes }) => [...cells, classes.join(", ")]),
      },
    ],
  };
}

function status({ game }: Workspace): "used" | "unconfirmed" {
  return game.id === "bg2" || game.id === "bg2ee" ? "unconfirmed" : "used";
}

export const table: KnownTable = {
  name: "strtgold",
  summary: "a new character's gold",
  key: "a class, such as MAGE",
  claims: [
    { text: "Roll ROLLS dice of SIDES sides, add MODIFIER, and multiply by MULTIPLIER.", source: `${THREAD}, GemRB` },
    {
      text: "Icewind Dale II adds MODIFIER to each die. Both Icewind Dales add BONUS_PER_LEVEL above level 1.",
      source: "IWD2-RE, GemRB",
    },
    {
      text: "It is said to be unused in Baldur's Gate II. That program does load it, but to what effect is unconfirmed.",
      source: `${THREAD}, TobEx`,
    },
  ],
  status,
  keys: (workspace) => workspace.table("strtgold").rows.map(({ label }) => label),
  meaning(workspace, key) {
    if (key === undefined) return allClasses(workspace);
    const data = startingGold(workspace, key);
    const { mean, distribution, formula, notes } = data;
    const point = `A new ${data.class} starts with ${span(data)} gold${formula ? `, ${decimal(mean)} on average: ${formula}` : ""}.`;
    return { sentences: [point, ...notes], unit: "gold", mean, distribution, data };
  },
};

const RULES = {
  sides: {
    id: "strtgold/no-sides",
    severity: "error",
    summary: "A class rolls dice that have no sides, which divides by zero.",
  },
  sum: {
    id: "strtgold/odd-sum",
    severity: "warning",
    summary: "A class can start with less than no gold, or rolls absurdly many or large dice.",
  },
  missing: {
    id: "strtgold/missing-class",
    severity: "warning",
    summary:
      "A class has no row, so it starts with no gold. Only a note in Baldur's Gate II, which may not use the table.",
  },
  number: NOT_A_NUMBER,
} as const satisfies Record<string, Rule>;

function* rollFaults(workspace: Workspace, table: Table, row: Row): Iterable<Fault> {
  if (COLUMNS.some((column) => isVariable(table.cell(row, column) ?? ""))) return;
  const { label, line } = row;
  const [sides = 0, rolls = 0] = COLUMNS.map((column) => table.integer(row, column));
  if (sides < 1 && rolls > 0) {
    const message = `${label} rolls dice of ${sides} sides, so making such a character may crash the game.`;
    yield { rule: RULES.sides, line, message, hint: "For a fixed sum, set ROLLS to 0 and use MODIFIER.", cause: label };
    return;
  }
  const gold = attempt(() => purse(workspace, table, row).gold);
  const odd = gold instanceof ModscryError ? `${rolls}d${sides}, far past any stock row.` : isInDebt(gold) && DEBT;
  const hint = `Look for a typo in its ${listed(COLUMNS, { joiner: "or" })}.`;
  if (odd) yield { rule: RULES.sum, line, message: `${label} can roll ${odd}`, hint, cause: label };
}

export const check = tableCheck("strtgold", RULES, function* (table, { workspace }) {
  for (const row of table.rows) {
    yield* numberFaults(table, row, COLUMNS);
    yield* rollFaults(workspace, table, row);
  }
  // The stock Throne of Bhaal table has no sorcerer or monk, and may never be used.
  const severity = status(workspace) === "used" ? RULES.missing.severity : "note";
  for (const name of classesWithoutRow(workspace, table)) {
    const message = `There is no row for ${name}, so where this table is used, that class starts with no gold.`;
    const hint = `Add a row labelled ${name}.`;
    yield { rule: RULES.missing, severity, line: table.headerLine, message, hint, cause: name };
  }
});
