// Loot by design: from the odds that are wanted to the cells, and the mod, that give them.
import { type Exact, exact, sum } from "../../../core/distribution.ts";
import { ModscryError } from "../../../core/errors.ts";
import { groupBy } from "../../../core/maps.ts";
import { percent } from "../../../core/numbers.ts";
import type { Output } from "../../../core/output.ts";
import type { Change } from "../../../core/plan.ts";
import { TableEditor } from "../../../core/tables/edit.ts";
import { listed } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { INFINITY_TABLE } from "../../formats/table-form.ts";
import { weiduMod } from "../../weidu/write/mod.ts";
import { tablePatch } from "../../weidu/write/table-patch.ts";
import type { LootOptions, Provenance } from "../answers.ts";
import { type LootChange, lootChanges } from "../changes.ts";
import { itemFacts, itemName, named } from "../items.ts";
import { loot } from "../loot.ts";
import { oddsOf, oddsOfName } from "../odds.ts";
import { type Treasure, treasureOf } from "../treasure.ts";
import { chooseCells } from "./choose-cells.ts";
import { rowNamed, type Want, wishesOf } from "./wishes.ts";

export interface WantOptions extends LootOptions {
  readonly wants: readonly Want[];
  /** What alone may give way, or take the place of an item that is wanted less: items, placeholders, `gold` or `nothing`. */
  readonly insteadOf?: readonly string[] | undefined;
}

export interface WantedItem {
  readonly item: string;
  readonly name?: string;
  readonly wanted: Exact;
  readonly before: Exact;
  /** Not `wanted` where the dice do not allow it. */
  readonly after: Exact;
}

export interface WantedCell {
  /** Without `.2da`. */
  readonly table: string;
  /** Positions, from 0. */
  readonly row: number;
  readonly column: number;
  readonly rowLabel: string;
  readonly columnName: string;
  readonly before: string;
  readonly after: string;
}

export interface WantedOdds extends Provenance {
  readonly subject: string;
  readonly wants: readonly WantedItem[];
  readonly cells: readonly WantedCell[];
  /** The placeholder's own, then those of every other that shares the cells. */
  readonly changes: readonly LootChange[];
}

/**
 * The cells that give a placeholder the odds that are wanted, or the nearest, and disturb its other outcomes least.
 *
 * @example
 * wantedOdds(workspace, "rndtre01", { wants: [{ item: "pearl", chance: "5%" }] }).cells[0] // { table: "rndtreas", … }
 */
export function wantedOdds(workspace: Workspace, name: string, options: WantOptions): WantedOdds {
  const treasure = treasureOf(workspace, options.reading);
  const start = rowNamed(treasure, name);
  const wishes = wishesOf(treasure, start, options.wants);
  for (const { ending } of oddsOf(treasure, start).results)
    if (ending.kind === "unknown")
      throw new ModscryError("unavailable", `The odds are not all known. ${ending.problem}`);

  const insteadOf = (options.insteadOf ?? []).map((word) =>
    word
      .trim()
      .toLowerCase()
      .replace(/\.itm$/, ""),
  );
  // A cell that is added to a row, and then changed, comes twice.
  const edits = groupBy(chooseCells(treasure, start, wishes, insteadOf), ({ row, column }) => `${row.id} ${column}`);
  const cells = [...edits.values()]
    .map((alike): WantedCell => {
      const [
        {
          row: { step, table, row },
          column,
        },
      ] = alike;
      const place = {
        table: step.table,
        row: row.index,
        column,
        rowLabel: row.label,
        columnName: table.columns[column] ?? "",
      };
      return { ...place, before: table.cell(row, column) ?? "", after: alike.at(-1)?.text ?? "" };
    })
    .sort((a, b) => a.table.localeCompare(b.table) || a.row - b.row || a.column - b.column);

  const edited = withCells(workspace, cells);
  const { subject, game, reading, dice, sources, mods, doubts, unknown } = loot(workspace, name, options);
  const chanceIn = (treasure: Treasure, item: string): Exact =>
    exact(
      sum(
        oddsOfName(treasure, subject).results.flatMap(({ ending, chance }) =>
          ending.kind === "item" && ending.item === item ? chance : [],
        ),
      ),
    );
  const wants = wishes.map(({ item, chance }) => ({
    item,
    ...named(itemName(workspace, item)),
    wanted: exact(chance),
    before: chanceIn(treasure, item),
    after: chanceIn(treasureOf(edited, reading), item),
  }));
  const changes = lootChanges(workspace, edited, { reading }).changes.toSorted(
    (a, b) => Number(b.subject === start.name) - Number(a.subject === start.name),
  );
  const undroppable = wishes.flatMap(({ item }) =>
    itemFacts(workspace, item).file?.droppable === false
      ? `${item}.itm lacks the droppable flag, so a creature that rolls it drops nothing.`
      : [],
  );
  return {
    subject,
    wants,
    cells,
    changes,
    game,
    reading,
    dice,
    sources,
    mods,
    unknown,
    doubts: [...undroppable, ...doubts],
  };
}

/**
 * A whole WeiDU mod that makes an answer's changes, named after its folder.
 *
 * @example
 * wantedOddsMod(workspace, answer, "morepearls")[0]?.file // "morepearls/setup-morepearls.tp2"
 */
export function wantedOddsMod(
  workspace: Workspace,
  { subject, wants, cells, dice }: WantedOdds,
  folder: string,
): Output[] {
  const edited = withCells(workspace, cells);
  const odds = wants.map(({ item, name, after }) => `${name ?? item} ${percent(after)} of the time`);
  return weiduMod(folder, {
    title: `${subject.toUpperCase()} gives ${listed(odds)}`,
    notes: [`Dice: ${dice}.`, "The odds hold where the other cells are as they were when this was written."],
    patches: [...new Set(cells.map(({ table }) => table))].map((table) =>
      tablePatch(`${table}.2da`, workspace.table(table), edited.table(table)),
    ),
    encoding: workspace.encoding,
  });
}

function withCells(workspace: Workspace, cells: readonly WantedCell[]): Workspace {
  const changes = [...groupBy(cells, ({ table }) => `${table}.2da`)].map(([name, own]): Change => {
    const resource = workspace.require(name);
    const editor = new TableEditor(INFINITY_TABLE, workspace.read(resource), workspace.encoding);
    for (const { row, column, after } of own) editor.setCell(row, column, after);
    const { layer, file, storage } = resource;
    return {
      resource: name,
      layer: layer.name,
      file,
      inArchive: storage === "entry",
      before: null,
      bytes: editor.bytes(),
      details: [],
    };
  });
  return workspace.with({ description: "", changes, warnings: [] });
}
