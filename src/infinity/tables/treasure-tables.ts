// The six treasure tables are read alike. Their rules and checks are in ../loot.
import { ModscryError } from "../../core/errors.ts";
import type { Claim, Grid, KnownTable, TableMeaning } from "../../core/known-table.ts";
import { decimal, percent } from "../../core/numbers.ts";
import { counted, didYouMean, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { rowsNotInUse } from "../loot/rows-in-use.ts";
import { hasKnownDice, STEPS, stepOfTable } from "../loot/steps.ts";
import { type RowSummary, treasureRows } from "../loot/summaries.ts";
import { treasureOf } from "../loot/treasure.ts";
import { THREAD } from "./shared.ts";

const rowClaim = (prefix: string): Claim => ({
  text: `An item called ${prefix}01 is swapped for a roll on the first row. Only the last character numbers the row, and labels are ignored.`,
  source: "IESDP, TobEx",
});
const TWO_D10: Claim = {
  text: `The 19 columns are picked by 2d10, so the middle is ten times as likely as an end. It is not the flat d20 that the ${THREAD} guesses.`,
  source: "GemRB; a real save agrees for rndtreas",
};
const D20: Claim = { text: "A d20 picks one of the 20 columns. IESDP has 2d10 instead.", source: `${THREAD}, GemRB` };
const ONE_PASS: Claim = {
  text: `No table can call itself or an earlier one, though GemRB allows it. The order is ${STEPS.map(({ table }) => table).join(", ")}.`,
  source: "IESDP, TobEx",
};

/** As many as a placeholder's last digit can call. */
const ROWS_SHOWN = 9;

function isRolledOn({ game }: Workspace, name: string): boolean {
  return stepOfTable(name)?.games.includes(game.id) ?? false;
}

/** The tables that each readable table's cells call. */
function callsBetween(workspace: Workspace): Map<string, string[]> {
  const calledBy = (name: string) =>
    treasureRows(workspace, name).flatMap(({ calls }) => calls.map(({ table }) => table));
  return new Map(
    treasureOf(workspace)
      .tables()
      .map(({ step }) => [step.table, [...new Set(calledBy(step.table))]]),
  );
}

function rowsGrid(rows: readonly RowSummary[]): Grid {
  return {
    title: "Rows",
    columns: ["Called by", "Label", "Die", "Mean gold", "An item", "Rolls on"],
    rows: rows.map(({ name, label, die, totals, calls }) => [
      name ?? "(no name)",
      label,
      die,
      totals ? decimal(totals.meanGold) : "",
      totals ? percent(totals.anyItem) : "",
      calls.map((call) => `${call.name} ${percent(call.chance)}`).join(", "),
    ]),
  };
}

/** The chance of each cell. Rows that share a die share these, and a row of rndtres is simply even. */
function chancesGrid(rows: readonly RowSummary[]): Grid[] {
  const [first] = rows;
  if (!first || rows.some(({ die }) => die !== first.die)) return [];
  return [
    {
      title: "Cells",
      columns: [first.die, "Chance", ...rows.slice(0, ROWS_SHOWN).map(({ label }) => label)],
      rows: first.cells.map(({ roll, chance }, at) => [
        String(roll),
        percent(chance),
        ...rows.slice(0, ROWS_SHOWN).map(({ cells }) => cells[at]?.text ?? ""),
      ]),
    },
  ];
}

function oneRow(rows: readonly RowSummary[], key: string): TableMeaning {
  const wanted = key.toLowerCase();
  const row =
    rows.find(({ name, number }) => name === wanted || number === Number(key)) ??
    rows.find(({ label }) => label.toLowerCase() === wanted);
  if (!row) {
    const remedy =
      didYouMean(
        key,
        rows.flatMap(({ name, label }) => [name ?? label, label]),
      ) ?? `Give a number from 1 to ${rows.length}.`;
    throw new ModscryError("not-found", `The table has no row "${key}".`, { remedy });
  }
  const drops = (row.totals?.drops ?? []).map(({ atLeastOne, item, name }) => [percent(atLeastOne), item, name ?? ""]);
  const lost = (row.totals?.lost ?? []).map(({ atLeastOne, item, reason, problem }) => [
    percent(atLeastOne),
    item,
    problem ?? reason,
  ]);
  const call = row.name
    ? `is called by ${row.name}. For the full odds, run modscry loot ${row.name}.`
    : "cannot be called by its own name.";
  return {
    sentences: [`Row ${row.number} (${row.label}) ${call}`],
    grids: [
      rowsGrid([row]),
      { title: "Items", columns: ["Chance", "Item", "Name"], rows: drops },
      { title: "Lost", columns: ["Chance", "Item", "Why"], rows: lost },
      {
        title: "Cells",
        columns: ["Roll", "Cell", "Chance"],
        rows: row.cells.map(({ roll, text, chance }) => [String(roll), text, percent(chance)]),
      },
    ].filter((grid) => grid.rows.length > 0),
    data: row,
  };
}

function meaningOf(workspace: Workspace, name: string, key: string | undefined): TableMeaning {
  const { title, id } = workspace.game;
  if (!isRolledOn(workspace, name))
    return {
      sentences: [
        hasKnownDice(id)
          ? `${title} does not roll on this table.`
          : `${title} rolls its treasure by other rules, so no odds are given.`,
      ],
    };
  const rows = treasureRows(workspace, name);
  if (key !== undefined) return oneRow(rows, key);
  const calls = [...workspace.remember(callsBetween)];
  const callers = calls.filter(([, called]) => called.includes(name)).map(([caller]) => caller);
  const faulty = rows.filter(({ totals }) => totals?.lost.length).map((row) => row.name ?? row.label);
  return {
    sentences: [
      `${name} has ${counted(rows.length, "row")}, and ${callers.length > 0 ? `is called from ${listed(callers)}` : "no table that was read calls it"}. The odds follow the default reading.`,
      ...(faulty.length > 0
        ? [`Some rolls on ${listed(faulty, { most: 5 })} are lost; name the row to see which.`]
        : []),
    ],
    grids: [
      rowsGrid(rows),
      {
        title: "Which table calls which",
        columns: ["Table", "Calls"],
        rows: calls.map(([caller, called]) => [caller, called.join(", ") || "none"]),
      },
      ...chancesGrid(rows),
    ],
  };
}

function treasureTable(
  name: string,
  summary: string,
  claims: readonly Claim[],
  more?: Partial<KnownTable>,
): KnownTable {
  return {
    name,
    summary,
    claims,
    key: "a row's number, label or placeholder",
    status: (workspace) =>
      isRolledOn(workspace, name) ? "used" : hasKnownDice(workspace.game.id) ? "unused" : "unconfirmed",
    keys: (workspace) => workspace.table(name).rows.map(({ label }) => label),
    meaning: (workspace, key) => meaningOf(workspace, name, key),
    ...more,
  };
}

/** Whether rndtres, a creature, an area or a script names a row of rndequip. */
function isEquipmentNamed(workspace: Workspace): boolean {
  if (!isRolledOn(workspace, "rndequip")) return false;
  if ([...workspace.remember(callsBetween).values()].flat().includes("rndequip")) return true;
  const table = treasureOf(workspace)
    .tables()
    .find(({ step }) => step.table === "rndequip");
  return table?.rows.some((row) => !workspace.remember(rowsNotInUse).rows.includes(row)) ?? false;
}

export const TREASURE_TABLES: readonly KnownTable[] = [
  treasureTable("rndtreas", "random treasure: gold, gems and rolls on the other tables", [
    rowClaim("RNDTRE"),
    TWO_D10,
    ONE_PASS,
  ]),
  treasureTable("rndmagic", "random magic items", [rowClaim("RNDMAG"), TWO_D10, ONE_PASS]),
  treasureTable("rndscrol", "random scrolls", [rowClaim("RNDSCR"), D20, ONE_PASS]),
  treasureTable("rndwep", "random weapons and armour", [rowClaim("RNDWEP"), D20, ONE_PASS], { aliases: ["rndweap"] }),
  treasureTable(
    "rndequip",
    "random equipment, where something names it",
    [
      {
        text: "It works, but no stock table calls it. It is not the gear of a new Throne of Bhaal character: that is 25stweap.",
        source: "TobEx, stock data",
      },
      rowClaim("RNDEQU"),
      D20,
      ONE_PASS,
    ],
    { status: (workspace) => (workspace.remember(isEquipmentNamed) ? "used" : "unused") },
  ),
  treasureTable("rndtres", "random treasure in rows with names of their own", [
    {
      text: "An item with a row's label for its name is swapped for one of that row's cells, up to the first *, all equally likely.",
      source: "IESDP",
    },
    { text: "It is tried first, so a row called RNDTRE07 hides the seventh row of rndtreas.", source: "IESDP, EET" },
    ONE_PASS,
  ]),
];
