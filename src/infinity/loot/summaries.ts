// Loot in brief, for answers that are about something else.
import { type Exact, exact } from "../../core/distribution.ts";
import { ModscryError } from "../../core/errors.ts";
import type { Workspace } from "../../core/workspace.ts";
import type { Creature } from "../schemas/cre.ts";
import type { LootOptions, LootTotals } from "./answers.ts";
import { creatureStacks, placeholderStack } from "./holdings.ts";
import { branchesOf, sumsOn } from "./odds.ts";
import { dieName } from "./readings.ts";
import { stepOfTable } from "./steps.ts";
import { totalsOf } from "./totals.ts";
import { cellAt, treasureOf } from "./treasure.ts";

/** What some creatures drop in all, under the default reading. Ask `hasKnownDice` first. */
export function creaturesTotals(workspace: Workspace, creatures: readonly Creature[]): LootTotals {
  return totalsOf(
    treasureOf(workspace),
    creatures.flatMap((creature) => creatureStacks(workspace, creature)),
  );
}

export interface RowSummary {
  /** From 1. */
  readonly number: number;
  readonly label: string;
  readonly line: number;
  /** The placeholder that calls it. Null where none can, or a row of rndtres has taken the name. */
  readonly name: string | null;
  /** `2d10`. */
  readonly die: string;
  /** Each cell that the die can pick, from the left. */
  readonly cells: readonly { readonly roll: number; readonly text: string; readonly chance: Exact }[];
  /** The rows that its own cells call. */
  readonly calls: readonly { readonly name: string; readonly table: string; readonly chance: Exact }[];
  /** What it comes to through all the tables. Null where `name` is. */
  readonly totals: LootTotals | null;
}

/**
 * The rows of a treasure table. None where this game's program does not roll on it.
 *
 * @example
 * treasureRows(workspace, "rndtreas").map((row) => row.name) // ["rndtre01", "rndtre02", …]
 */
export function treasureRows(workspace: Workspace, tableName: string, { reading }: LootOptions = {}): RowSummary[] {
  const treasure = treasureOf(workspace, reading);
  const step = stepOfTable(tableName.toLowerCase());
  const table = step && treasure.table(step);
  if (table instanceof ModscryError) throw table;
  return (table?.rows ?? []).map((row) => {
    const name = treasure.nameFor(row) ?? null;
    return {
      number: row.row.index + 1,
      label: row.row.label,
      line: row.row.line,
      name,
      die: dieName(row.die),
      cells: [...sumsOn(row).chances].map(([roll, chance]) => ({
        roll,
        text: cellAt(row, roll),
        chance: exact(chance),
      })),
      calls: branchesOf(treasure, row).flatMap(({ target, chance }) =>
        target.kind === "row"
          ? { name: target.name ?? target.id, table: target.step.table, chance: exact(chance) }
          : [],
      ),
      totals: name === null ? null : totalsOf(treasure, [placeholderStack(name)]),
    };
  });
}

/**
 * Every name that calls a row of a treasure table.
 *
 * @example
 * placeholders(workspace) // ["rndequ01", …, "rndtre01", …]
 */
export function placeholders(workspace: Workspace, { reading }: LootOptions = {}): string[] {
  return treasureOf(workspace, reading).placeholders();
}
