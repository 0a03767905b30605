import type { Fault, Rule } from "../../core/finding.ts";
import type { KnownTable, TableMeaning } from "../../core/known-table.ts";
import type { Source } from "../../core/layer.ts";
import { cached } from "../../core/maps.ts";
import type { Row, Table } from "../../core/tables/table.ts";
import { counted, didYouMean, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { itemName } from "../loot/items.ts";
import { isEmptyCell, isMissing, isVariable, missingName } from "../references.ts";
import { asLabel, classOfKit } from "./classes.ts";
import { fromTable, rowCountFaults, sinceBg2, THREAD, tableCheck } from "./shared.ts";

/** Where each row's item goes, whatever the row's label says (GemRB). */
// biome-ignore format: a table
const SLOTS = [
  "armour", "shield", "helmet", "backpack", "ring 1", "ring 2", "cloak", "boots", "amulet", "bracers", "belt",
  "quiver 1", "quiver 2", "quiver 3", "quick item 1", "quick item 2", "quick item 3", "weapon 1", "weapon 2", "weapon 3",
];
const NOT_CLASSES = ["ID", "NAME_REF", "DESC_REF"];

export interface StartingGear {
  /** The column that was read. */
  readonly column: string;
  readonly gear: readonly {
    readonly slot: string;
    /** The row's label. */
    readonly row: string;
    readonly line: number;
    readonly item: string;
    readonly name: string | null;
    /** Pieces or charges, where the cell gives them. */
    readonly count: number | null;
    readonly missing: boolean;
  }[];
  readonly notes: readonly string[];
  readonly source: Source;
}

function classColumns({ columns }: Table): string[] {
  return columns.filter((label) => !NOT_CLASSES.includes(label.toUpperCase()));
}

/** A cell is `ITEM` or `ITEM,count`. `count` is as written. */
function heldAt(table: Table, row: Row, column: string): { item: string; count: string | undefined } | undefined {
  const cell = table.cell(row, column) ?? "";
  const [, item = "", count] = /^([^,*]*)(.+)?$/s.exec(cell.toLowerCase()) ?? [];
  return isEmptyCell(cell) ? undefined : { item, count };
}

const countIn = (written = ""): number | null => (/^,\d+$/.test(written) ? Number(written.slice(1)) : null);

/**
 * The gear of a new Throne of Bhaal character of this class or kit.
 *
 * @example
 * startingGear(workspace, "FIGHTER").gear[0] // { slot: "armour", item: "chan09", count: null, … }
 */
export function startingGear(workspace: Workspace, classOrKit: string): StartingGear {
  return fromTable(workspace, "25stweap", (table) => {
    const columns = classColumns(table).map((label) => label.toUpperCase());
    // The stock columns have both BOUNTY_HUNTER and WILDMAGE.
    const typed = asLabel(classOrKit);
    const asked = [typed, typed.replaceAll("_", "")].find((each) => columns.includes(each)) ?? typed;
    const base = classOfKit(workspace, asked) ?? asked;
    const column =
      [asked, base, base === "SORCERER" ? "MAGE" : base].find((each) => columns.includes(each)) ?? "DEFAULT";
    const notes = column === asked ? [] : [`There is no column ${asked}, so ${column} is used.`];
    if (column === "DEFAULT" && column !== asked)
      notes.push(didYouMean(asked, columns) ?? "That is an inference from its label.");
    const gear = table.rows.slice(0, SLOTS.length).flatMap((row) => {
      const held = heldAt(table, row, column);
      if (!held) return [];
      const { item, count } = held;
      if (count && countIn(count) === null)
        notes.push(`Line ${row.line}: "${item}${count}" is not ITEM or ITEM,count.`);
      const place = { slot: SLOTS[row.index] ?? "", row: row.label, line: row.line };
      return {
        ...place,
        item,
        name: itemName(workspace, item) ?? null,
        count: countIn(count),
        missing: isMissing(workspace, `${item}.itm`),
      };
    });
    return { column, gear, notes };
  });
}

function everyColumn(workspace: Workspace): TableMeaning {
  const rows = classColumns(workspace.table("25stweap")).map((column) => {
    const { gear } = startingGear(workspace, column);
    return [column, `${gear.length}`, gear.flatMap(({ item, missing }) => (missing ? item : [])).join(", ")];
  });
  return {
    sentences: [`A new Throne of Bhaal character gets the gear in one of ${counted(rows.length, "column")}.`],
    grids: [{ title: "Classes and kits", columns: ["Column", "Items", "Not in the game"], rows }],
  };
}

export const table: KnownTable = {
  name: "25stweap",
  summary: "a new Throne of Bhaal character's gear",
  key: "a class or kit, such as FIGHTER",
  claims: [
    {
      text: "This table, and not rndequip, equips a character who is made for Throne of Bhaal.",
      source: `${THREAD}, IESDP`,
    },
    { text: "The column is the kit's, or else the class's. Sorcerers use MAGE.", source: "GemRB" },
    {
      text: "Its 20 rows fill the slots by position, whatever their labels. A cell is ITEM or ITEM,count.",
      source: "GemRB",
    },
  ],
  status: sinceBg2,
  keys: (workspace) => classColumns(workspace.table("25stweap")),
  meaning(workspace, key) {
    if (key === undefined) return everyColumn(workspace);
    const data = startingGear(workspace, key);
    const { column, gear, notes } = data;
    const lost = gear
      .filter(({ missing }) => missing)
      .map(({ item, line }) => `There is no ${item}.itm (line ${line}).`);
    const rows = gear.map(({ slot, row, item, name, count, missing }) => [
      slot,
      row,
      item,
      `${count ?? ""}`,
      missing ? "(missing)" : (name ?? ""),
    ]);
    return {
      sentences: [
        ...notes,
        `${column} starts Throne of Bhaal with ${counted(gear.length - lost.length, "item")}.`,
        ...lost,
      ],
      grids: [{ title: "Gear", columns: ["Slot", "Row", "Item", "Count", "Name"], rows }],
      data,
    };
  },
};

const RULES = {
  missing: {
    id: "25stweap/missing-item",
    severity: "error",
    summary: "A class or kit is given an item that does not exist.",
    needsGameIndex: true,
  },
  count: { id: "25stweap/bad-count", severity: "error", summary: "A cell is neither ITEM nor ITEM,count." },
  rows: {
    id: "25stweap/row-count",
    severity: "warning",
    summary: "The table does not have one row for each of the 20 slots.",
  },
  short: { id: "25stweap/short-row", severity: "warning", summary: "A row ends before the last kit's column." },
} as const satisfies Record<string, Rule>;

function* shortRow(table: Table, { label, line, written }: Row): Iterable<Fault> {
  // The stock Throne of Bhaal rows all stop short of DEFAULT.
  const lacking = table.columns.slice(written.length).filter((column) => column.toUpperCase() !== "DEFAULT");
  if (lacking.length === 0) return;
  const message = `Row ${label} has no cell for ${listed(lacking, { most: 3 })}, who get nothing in that slot.`;
  yield {
    rule: RULES.short,
    line,
    message,
    hint: "Give each row a cell for each column, with * for none.",
    cause: lacking.join(" "),
  };
}

export const check = tableCheck("25stweap", RULES, function* (table, within) {
  yield* rowCountFaults(table, RULES.rows, SLOTS.length, "gear may land in the wrong slot, or in none");
  for (const row of table.rows) {
    yield* shortRow(table, row);
    const lacking = new Map<string, string[]>();
    for (const column of classColumns(table)) {
      const held = heldAt(table, row, column);
      if (!held) continue;
      const { item, count = "" } = held;
      if (isMissing(within.workspace, `${item}.itm`)) cached(lacking, item, () => []).push(column);
      if (count === "" || countIn(count) !== null || isVariable(count)) continue;
      const message = `${column} has "${item}${count}" in row ${row.label}, so the item or its count is lost.`;
      yield {
        rule: RULES.count,
        line: row.line,
        column,
        message,
        hint: `Write a comma and a number: ${item},5.`,
        cause: item + count,
      };
    }
    for (const [item, columns] of lacking) {
      const message = `There is no ${item}.itm, so row ${row.label} gives nothing to ${listed(columns, { most: 4 })}.`;
      yield {
        rule: RULES.missing,
        line: row.line,
        column: columns[0] ?? "",
        message,
        ...missingName(within, item, "itm"),
      };
    }
  }
});
