// Loot in brief, for answers that are about something else.
import { type Exact, exact } from "../../core/distribution.ts";
import { ModscryError } from "../../core/errors.ts";
import type { Workspace } from "../../core/workspace.ts";
import type { Creature } from "../formats/cre.ts";
import type { Haul } from "./answers.ts";
import { haulOf } from "./haul.ts";
import { creatureStacks } from "./holdings.ts";
import { branchesOf } from "./odds.ts";
import { dieName } from "./readings.ts";
import { stepOfTable } from "./steps.ts";
import { treasureOf } from "./treasure.ts";

/** What some creatures drop in all, under the default reading. Ask `hasKnownDice` first. */
export function creaturesHaul(workspace: Workspace, creatures: readonly Creature[]): Haul {
  return haulOf(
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
  /** The rows that its own cells call. */
  readonly calls: readonly { readonly name: string; readonly table: string; readonly chance: Exact }[];
  /** What it comes to through all the tables. Null where `name` is. */
  readonly haul: Haul | null;
}

/** The rows of a treasure table, given without `.2da`. None where this game's program does not roll on it. */
export function treasureRows(workspace: Workspace, tableName: string): RowSummary[] {
  const treasure = treasureOf(workspace);
  const step = stepOfTable(tableName);
  const table = step && treasure.table(step);
  if (table instanceof ModscryError) throw table;
  return (table?.rows ?? []).map((row) => {
    const name = row.name !== undefined && treasure.held(row.name) === row ? row.name : null;
    return {
      number: row.row.index + 1,
      label: row.row.label,
      line: row.row.line,
      name,
      die: dieName(row.die),
      calls: branchesOf(treasure, row).flatMap(({ target, chance }) =>
        target.kind === "row"
          ? { name: target.name ?? target.id, table: target.step.table, chance: exact(chance) }
          : [],
      ),
      haul: name === null ? null : haulOf(treasure, [{ item: name, quantity: 1, place: "slot" }]),
    };
  });
}
