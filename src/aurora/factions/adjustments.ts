// repadjust.2da: how much each act changes whose feeling about the offender.
import type { Source } from "../../core/layer.ts";
import { listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { readableTable } from "./loaded.ts";
import type { Attitude } from "./table.ts";

/** In the order of their rows. The game ignores the labels, and any further rows. */
export const ACTS = ["attack", "theft", "kill", "help"] as const;

/** A row of `repadjust.2da`. */
export type Act = (typeof ACTS)[number];

/** By how the witness feels about the victim: the columns for the victim's faction, the witness, and its own faction. */
export const WITNESS_COLUMNS = {
  friendly: { victimFaction: "WITFRIA", personal: "WITFRIB", ownFaction: "WITFRIC" },
  neutral: { victimFaction: "WITNEUA", personal: "WITNEUB", ownFaction: "WITNEUC" },
  hostile: { victimFaction: "WITENEA", personal: "WITENEB", ownFaction: "WITENEC" },
} as const satisfies Record<Attitude, unknown>;

export const COLUMNS = [
  "PERSONALREP",
  "FACTIONREP",
  ...Object.values(WITNESS_COLUMNS).flatMap((each) => Object.values(each)),
] as const;

export type Column = (typeof COLUMNS)[number];

/** The game's own table. What is not here is 0. */
const STOCK: Readonly<Record<Act, Partial<Record<Column, number>>>> = {
  attack: { PERSONALREP: -100, FACTIONREP: -5, WITFRIA: -100, WITFRIB: -100, WITNEUA: -5 },
  theft: { PERSONALREP: -100, WITFRIA: -10, WITNEUA: -10 },
  kill: { PERSONALREP: -100, FACTIONREP: -5, WITFRIA: -100, WITFRIB: -100, WITNEUA: -15 },
  help: {},
};

export interface Adjustments {
  amount(act: Act, column: Column): number;
  /** Null where the stock values stand in. */
  readonly source: Source | null;
  readonly notes: readonly string[];
}

export function loadAdjustments(workspace: Workspace): Adjustments {
  const resource = readableTable(workspace, "repadjust.2da");
  if (!resource)
    return {
      amount: (act, column) => STOCK[act][column] ?? 0,
      source: null,
      notes: ["There is no repadjust.2da here, so the game's stock values were used."],
    };
  const table = workspace.tableOf(resource);
  const lacking = [
    ...ACTS.slice(table.rows.length),
    ...COLUMNS.filter((column) => table.columnIndex(column) === undefined),
  ];
  const mislabelled = ACTS.flatMap((act, row) => {
    const label = table.cell(row, "LABEL")?.toLowerCase();
    const isAnother = label !== act && ACTS.some((other) => other === label);
    return isAnother
      ? [`Row ${row} of repadjust.2da is labelled ${label}, but the game goes by position and uses it for ${act}.`]
      : [];
  });
  return {
    amount: (act, column) => table.integer(ACTS.indexOf(act), column) ?? 0,
    source: workspace.source(resource),
    notes: [...(lacking.length > 0 ? [`repadjust.2da has nothing for ${listed(lacking)}.`] : []), ...mislabelled],
  };
}

/** `+5`, `-5`, `0`. */
export function signed(amount: number): string {
  return amount > 0 ? `+${amount}` : String(amount);
}
