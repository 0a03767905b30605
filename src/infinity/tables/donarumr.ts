import Fraction from "fraction.js";
import { CERTAIN, Distribution, type Exact, exact, summarize } from "../../core/distribution.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Rule } from "../../core/finding.ts";
import type { KnownTable, TableMeaning } from "../../core/known-table.ts";
import type { Source } from "../../core/layer.ts";
import { approximate, decimal, percent } from "../../core/numbers.ts";
import type { Row, Table } from "../../core/tables/table.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isVariable } from "../references.ts";
import { fromTable, misreadCells, NOT_A_NUMBER, numberFaults, THREAD, tableCheck } from "./shared.ts";
import { type StoreRumours, storeRumours } from "./store-rumours.ts";

export interface DonationRumour {
  readonly gold: number;
  readonly chance: Exact;
  /** Percent for each gold piece. */
  readonly rate: number;
  /** The least gold that always brings a rumour. Null where none does. */
  readonly certainAt: number | null;
  readonly notes: readonly string[];
  readonly source: Source;
}

/** The table has one cell, so where its labels are not the stock ones, the first is taken. */
function rateCell(table: Table): [Row | undefined, number] {
  return [table.findRow("RUMORRATE") ?? table.rows[0], table.columnIndex("VALUE") ?? 0];
}

/**
 * The chance that a donation at a temple brings a rumour.
 *
 * @example
 * donationRumour(workspace, 10).chance // "3/10"
 */
export function donationRumour(workspace: Workspace, gold: number): DonationRumour {
  if (!Number.isSafeInteger(gold) || gold < 0)
    throw new ModscryError("usage", "A donation is a whole number of gold pieces.");
  return fromTable(workspace, "donarumr", (table) => {
    const [row, column] = rateCell(table);
    const rate = table.integer(row, column) ?? 0;
    const relabelled = `It has no row RUMORRATE. ${row ? `${row.label} was read in its place, which the game may not do.` : "Its default value was used."}`;
    return {
      gold,
      chance: exact(new Fraction(Math.max(0, Math.min(100, rate * gold)), 100)),
      rate,
      certainAt: rate > 0 ? Math.ceil(100 / rate) : null,
      notes: [...(table.findRow("RUMORRATE") ? [] : [relabelled]), ...(row ? misreadCells(table, row, [column]) : [])],
    };
  });
}

function rateInWords({ rate, certainAt, notes }: DonationRumour): string[] {
  const point = `Each gold piece of a donation adds ${rate}% to the chance of a rumour, so ${certainAt} gold makes it certain.`;
  return [certainAt === null ? `The rate is ${rate}, so no donation brings a rumour.` : point, ...notes];
}

function anyDonation(workspace: Workspace): TableMeaning {
  const one = donationRumour(workspace, 1);
  const certain = one.certainAt ?? 1;
  const amounts = [...[1, 5, 10, 20, 50].filter((gold) => gold < certain), certain];
  const rows = amounts.map((gold) => [`${gold}`, percent(donationRumour(workspace, gold).chance)]);
  return { sentences: rateInWords(one), grids: [{ title: "Donations", columns: ["Gold", "Rumour"], rows }] };
}

function oneDonation(data: DonationRumour): TableMeaning {
  const chance = new Fraction(data.chance);
  const rumours = [
    [0, CERTAIN.sub(chance)],
    [1, chance],
  ] as const;
  return {
    sentences: [
      `A donation of ${data.gold} gold brings a rumour with a chance of ${percent(data.chance)}.`,
      ...rateInWords(data),
    ],
    unit: "rumours",
    ...summarize(new Distribution(rumours.filter(([, share]) => share.gt(0)))),
    data,
  };
}

function atStore(workspace: Workspace, data: StoreRumours): TableMeaning {
  const { store, name, drinks, takesDonations, notes } = data;
  const title = name ? `${name} (${store})` : store;
  const drinkName = (at: number): string => drinks[at]?.name ?? `drink ${at + 1}`;
  const costs = drinks.map(({ goldPerRumour }) => (goldPerRumour === null ? Infinity : approximate(goldPerRumour)));
  const least = costs.reduce((a, b) => Math.min(a, b), Infinity);
  const best =
    least < Infinity ? `the cheapest rumours come with ${drinkName(costs.indexOf(least))}` : "no drink brings a rumour";
  const donation = takesDonations && attempt(() => rateInWords(donationRumour(workspace, 1)));
  const rows = drinks.map(({ price, chance, goldPerRumour }, at) => [
    drinkName(at),
    `${price}`,
    percent(chance),
    goldPerRumour === null ? "never" : decimal(goldPerRumour),
  ]);
  return {
    sentences: [
      drinks.length > 0 ? `At ${title}, ${best}.` : `${title} serves no drinks.`,
      ...(donation instanceof ModscryError
        ? [`It takes donations, at a rate that is unknown. ${donation.message}`]
        : donation || ["It takes no donations."]),
      ...notes,
    ],
    grids: rows.length > 0 ? [{ title: "Drinks", columns: ["Drink", "Price", "Rumour", "Gold per rumour"], rows }] : [],
    data,
  };
}

export const table: KnownTable = {
  name: "donarumr",
  summary: "the chance of a rumour for a donation",
  key: "the gold donated, or a store's name",
  claims: [
    {
      text: "A temple gives a rumour with a chance, in percent, of the rate times the gold donated.",
      source: "GemRB, IESDP",
    },
    { text: `A rate of 3 does not mean every third donation or drink, as the ${THREAD} supposes.`, source: "GemRB" },
    { text: "Drinks do not use this table. Each has its own chance, in the store's file.", source: "IWD2-RE, GemRB" },
  ],
  meaning(workspace, key) {
    if (key === undefined) return anyDonation(workspace);
    if (/^[\d.,+-]+$/.test(key) && !workspace.has(`${key}.sto`))
      return oneDonation(donationRumour(workspace, /^\d+$/.test(key) ? Number(key) : -1));
    return atStore(workspace, storeRumours(workspace, key));
  },
};

const RULES = {
  rate: {
    id: "donarumr/no-rumours",
    severity: "warning",
    summary: "The rate is 0 or less, so no donation brings a rumour.",
  },
  number: NOT_A_NUMBER,
} as const satisfies Record<string, Rule>;

export const check = tableCheck("donarumr", RULES, function* (table) {
  const [row, column] = rateCell(table);
  if (row) yield* numberFaults(table, row, [column]);
  const rate = table.integer(row, column) ?? 0;
  if (rate > 0 || isVariable(table.cell(row, column) ?? "")) return;
  const message = `The rate is ${rate}, so no donation ever brings a rumour.`;
  yield { rule: RULES.rate, line: row?.line ?? table.headerLine, message, hint: "The stock rate is 3.", cause: "rate" };
});
