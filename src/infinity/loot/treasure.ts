// What a name or a cell means to the engine: a row to roll on, or an ending.

import { attempt, ModscryError } from "../../core/errors.ts";
import { locationOf, type Resource } from "../../core/layer.ts";
import { cached } from "../../core/maps.ts";
import type { Row, Table } from "../../core/tables/table.ts";
import { counted } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { RESREF_LENGTH } from "../formats/resource-types.ts";
import { isRealItem } from "./items.ts";
import { type Die, evenly, type Reading, readingNamed } from "./readings.ts";
import {
  hasKnownDice,
  NAMED_ROWS,
  placeholderFor,
  rowNumber,
  STEPS,
  stepCalledBy,
  type TreasureStep,
} from "./steps.ts";

export interface TreasureTable {
  readonly step: TreasureStep;
  readonly resource: Resource;
  readonly table: Table;
  readonly rows: readonly TreasureRow[];
}

export interface TreasureRow {
  readonly kind: "row";
  readonly id: string;
  /** The placeholder that calls it, where one can. */
  readonly name: string | undefined;
  readonly step: TreasureStep;
  readonly resource: Resource;
  readonly table: Table;
  readonly row: Row;
  readonly die: Die;
}

/** `unknown` is a placeholder whose table is not loaded. */
export interface FailedRoll {
  readonly kind: "broken" | "unrolled" | "unknown";
  readonly item: string;
  readonly problem: string;
}

export type Ending =
  | { readonly kind: "nothing" }
  | { readonly kind: "gold"; readonly amount: number; readonly problem?: string }
  | { readonly kind: "item"; readonly item: string; readonly count?: number; readonly problem?: string }
  | FailedRoll;

export const NOTHING: Ending = { kind: "nothing" };

/** A workspace's treasure tables under one reading. Each is read when a name first needs it. */
export class Treasure {
  readonly workspace: Workspace;
  readonly reading: Reading;
  /** The steps that this game's program takes. */
  readonly steps: readonly TreasureStep[];
  readonly #tables = new Map<TreasureStep, TreasureTable | ModscryError | undefined>();

  constructor(workspace: Workspace, reading: Reading) {
    this.workspace = workspace;
    this.reading = reading;
    this.steps = STEPS.filter((step) => step.games.includes(workspace.game.id));
  }

  /** Undefined where there is no such table; an error where it cannot be read. */
  table(step: TreasureStep): TreasureTable | ModscryError | undefined {
    return cached(this.#tables, step, () => {
      const resource = this.steps.includes(step) ? this.workspace.find(`${step.table}.2da`) : undefined;
      return resource && attempt(() => this.tableIn(step, resource));
    });
  }

  /** Any copy of a step's table, whether it is the one in use or not. */
  tableIn(step: TreasureStep, resource: Resource): TreasureTable {
    const table = this.workspace.tableOf(resource);
    const rows = table.rows.map((row): TreasureRow => {
      const isNamed = step === NAMED_ROWS;
      const label = table.findRow(row.label) === row ? row.label.toLowerCase() : undefined;
      const name = isNamed ? label : placeholderFor(step, row.index + 1, this.reading.rowDigits);
      const die = isNamed ? evenly(filledCells(table, row)) : this.reading.die(step.firstLabel, table, row);
      return { kind: "row", id: `${step.table}:${row.index + 1}`, name, step, resource, table, row, die };
    });
    return { step, resource, table, rows };
  }

  /** The tables that can be read. */
  tables(): TreasureTable[] {
    return this.steps.flatMap((step) => {
      const table = this.table(step);
      return table instanceof ModscryError ? [] : (table ?? []);
    });
  }

  /** The name by which an item record calls a row. A row of rndtres may have taken it. */
  nameFor(row: TreasureRow): string | undefined {
    return row.name !== undefined && this.held(row.name) === row ? row.name : undefined;
  }

  placeholders(): string[] {
    return this.tables().flatMap(({ rows }) => rows.flatMap((row) => this.nameFor(row) ?? []));
  }

  /** What becomes of the name in an item record. */
  held(name: string): TreasureRow | Ending {
    return this.#placeholder(name, undefined) ?? { kind: "item", item: name };
  }

  /** What becomes of a cell of a step's table. */
  cell(text: string, from: TreasureStep): TreasureRow | Ending {
    const [name = "", count] = text.toLowerCase().split("*");
    const isGold = /^\d+$/.test(text);
    const { wrapsAt } = this.reading;
    const written = BigInt(/^\d*/.exec(isGold ? text : (count ?? ""))?.[0] ?? 0);
    const number = Number(written % BigInt(wrapsAt));
    const wraps = written >= wrapsAt && { problem: `${text} gives ${number}, since numbers wrap round at ${wrapsAt}.` };
    if (name === "" || (name === "no_drop" && this.workspace.game.id === "iwd")) return NOTHING;
    if (isGold) return { kind: "gold", amount: number, ...wraps };
    return this.#placeholder(name, from) ?? { kind: "item", item: name, ...(count && { count: number }), ...wraps };
  }

  #placeholder(name: string, from: TreasureStep | undefined): TreasureRow | FailedRoll | undefined {
    const isAhead = (step: TreasureStep): boolean =>
      !from || this.reading.loops || STEPS.indexOf(step) > STEPS.indexOf(from);
    const named = this.table(NAMED_ROWS);
    const labelled = named instanceof ModscryError ? undefined : named?.rows[named.table.findRow(name)?.index ?? -1];
    if (labelled && isAhead(NAMED_ROWS)) return labelled;

    // Icewind Dale has no numbered tables at all, so there such a name is an item like any other.
    const step = this.steps.length > 1 ? stepCalledBy(name) : undefined;
    const failed = (kind: FailedRoll["kind"], problem: string): FailedRoll => ({ kind, item: name, problem });
    if (step && isAhead(step)) return this.#numberedRow(name, step, failed);
    const passed = labelled?.step ?? step;
    // A real item whose name is also a label stays what it is, which is no loss.
    if (passed && !isRealItem(this.workspace, name))
      return failed("unrolled", `${passed.table} is not rolled on after ${from?.table}, so ${name} stays as it is.`);
    if (named instanceof ModscryError && name.startsWith("rnd")) return failed("unknown", named.message);
    return undefined;
  }

  #numberedRow(
    name: string,
    step: TreasureStep,
    failed: (kind: FailedRoll["kind"], problem: string) => FailedRoll,
  ): TreasureRow | FailedRoll {
    const table = this.table(step);
    if (table instanceof ModscryError) return failed("unknown", table.message);
    if (!table)
      return this.workspace.hasGameIndex || !this.steps.includes(step)
        ? failed("unrolled", `This game does not roll on ${step.table}, so ${name} stays as it is.`)
        : failed("unknown", `${step.table}.2da is not among these files. Add the game's folder.`);

    const number = rowNumber(name, this.reading.rowDigits);
    const row = table.rows[number - 1];
    if (row) return row;
    if (name.length < RESREF_LENGTH) return failed("broken", `${name} is too short to name a row of ${step.table}.`);
    const rows = number < 1 ? "whose rows count from 1" : `which has ${counted(table.rows.length, "row")}`;
    return failed("broken", `${name} calls row ${number} of ${step.table}, ${rows}.`);
  }
}

/** A row of rndtres ends at its first star (IESDP). */
export function filledCells({ columns }: Table, { written }: Row): number {
  const star = written.findIndex((cell) => cell?.startsWith("*"));
  return Math.min(star < 0 ? written.length : star, columns.length);
}

/** The cell that a sum of the row's die picks. */
export function cellAt({ table, row, die }: TreasureRow, sum: number): string {
  return sum < die.first ? "*" : (table.cell(row, sum - die.first) ?? "*");
}

export function placeOf({ resource, row }: TreasureRow): { file: string; line: number } {
  return { file: locationOf(resource), line: row.line };
}

const byReading = (): Map<Reading, Treasure> => new Map();

export function treasureOf(workspace: Workspace, readingId?: string): Treasure {
  workspace.requireEngine("infinity", "Loot");
  if (!hasKnownDice(workspace.game.id))
    throw new ModscryError(
      "unsupported",
      `${workspace.game.title} rolls its treasure by other rules, so modscry gives no odds for it.`,
      {
        remedy: "Its tables, creatures and areas can still be read with modscry cat.",
      },
    );
  const reading = readingNamed(readingId);
  return cached(workspace.remember(byReading), reading, () => new Treasure(workspace, reading));
}
