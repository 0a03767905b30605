// Where a merge of tables would be right cell by cell, and still not what anybody meant.
import type { Clashes, Side } from "../merging/three-way.ts";
import { counted, listed } from "../words.ts";
import type { Cell } from "./form.ts";
import { isPadding } from "./match.ts";
import type { RowTrace } from "./match-rows.ts";
import type { RowPlace, RowVersion } from "./merge-rows.ts";
import type { Row, Table } from "./table.ts";

/** A side with its trace, which is absent where rows go by label. */
type Traced = Side<Table> & { readonly trace: RowTrace | undefined };

/**
 * A copy that is cut short, or older than the base, looks just like one whose author removed the last rows.
 * Gives the rows in question, each with whether it stays.
 */
export function settleLostEnds(base: Table, sides: readonly Traced[], clashes: Clashes): Map<Row, boolean> {
  const lacks = ({ content, trace }: Traced, row: Row): boolean =>
    trace ? trace.places.get(row.index) === null : !content.findRow(row.label);
  const stays = new Map<Row, boolean>();
  for (const side of sides) {
    const lost = base.rows
      .slice(side.content.rows.length)
      .filter((row) => !isPadding(base, row) && lacks(side, row) && !sides.every((other) => lacks(other, row)));
    const [first] = lost;
    if (!first) continue;
    const versions = sides.map((each) => ({ side: each.name, value: lacks(each, first) ? null : first.label }));
    const rivals = versions.filter(({ side: name, value }) => value !== null || name === side.name);
    const message = `${side.name} lacks ${counted(lost.length, "row")} at the end of the base. It may be cut short, or older than the base.`;
    const chosen = clashes.choose(rivals, { kind: "removal", row: first.index, versions, message }, true);
    for (const row of lost) stays.set(row, chosen?.value !== null);
  }
  return stays;
}

/**
 * The game reads many tables by position, so a row may stand only where its authors put it. Gives the merged rows in
 * an order that does so, or else as they are.
 */
export function inTheirPlaces<Merged>(
  rows: readonly Merged[],
  labelOf: (row: Merged) => string,
  base: Table,
  sides: readonly Side<Table>[],
  clashes: Clashes,
): Merged[] {
  const wishes = rows.map((row) => {
    const title = labelOf(row);
    const old = base.findRow(title)?.index;
    const moves = sides.flatMap(({ name: side, content }) => {
      const from = content.findRow(title)?.index;
      return from === undefined || from === old ? [] : { side, title, from };
    });
    return { row, old, moves, wanted: moves[0]?.from ?? old ?? 0 };
  });
  const sorted = wishes.toSorted((a, b) => a.wanted - b.wanted);
  if (sorted.every(({ moves, wanted }, at) => wanted === at && moves.every(({ from }) => from === at)))
    return sorted.map(({ row }) => row);
  for (const [to, { old, moves }] of wishes.entries())
    for (const { side, title, from } of moves.filter(({ from }) => from !== to)) {
      const message = `${title} is row ${from} in ${side}, but would become row ${to}. That matters if the game reads this table by position.`;
      if (clashes.rules.moveConflicts && old === undefined) clashes.moves.push({ side, title, from, to });
      else if (clashes.left.length === 0)
        clashes.left.push({ kind: "position", row: from, versions: [{ side, value: title }], message });
    }
  return [...rows];
}

/**
 * A lower hak's cell that differs from the game's may be its author's change, or only an older game's value.
 * `top` is the row that the module has today. Gives the cells that stand.
 */
export function settleLowerCells(
  cells: readonly Cell[],
  [base, top, ...lower]: readonly [RowVersion, RowVersion, ...RowVersion[]],
  { row, fields, clashes }: RowPlace,
  answer: "take" | "skip" | "ask",
): readonly Cell[] {
  const isOwn = (at: number): boolean => top.cells?.[at] !== undefined && top.cells[at] !== base.cells?.[at];
  const taken = [...cells.keys()].filter(
    (at) => base.cells?.[at] !== undefined && cells[at] !== base.cells[at] && !isOwn(at),
  );
  const versions = taken.map((at) => ({
    side: lower.find((version) => version.cells?.[at] === cells[at])?.side ?? "",
    value: cells[at] ?? null,
  }));
  for (const [each, at] of taken.entries()) {
    const [version, column] = [versions.slice(each, each + 1), fields[at]?.name ?? ""];
    const message = `Row ${row} (${base.title}), ${column}: ${base.cells?.[at] ?? "****"} in the game, ${cells[at] ?? "****"} in ${version[0]?.side}.`;
    (answer === "ask" ? clashes.left : clashes.settled).push({
      kind: "lower",
      row,
      column,
      versions: version,
      message,
    });
  }
  return answer === "skip" ? cells.map((cell, at) => (taken.includes(at) ? (base.cells?.[at] ?? null) : cell)) : cells;
}

/** The Infinity Engine has no padding, so rows below a removed one would move up. */
export function refuseGaps(stays: readonly boolean[], sides: readonly Side<Table>[], clashes: Clashes): void {
  const row = stays.indexOf(false);
  if (row < 0 || !stays.includes(true, row) || clashes.left.length > 0) return;
  const versions = sides.map(({ name, content }) => ({ side: name, value: content.rows[row]?.label ?? null }));
  const removers = listed(versions.flatMap(({ side, value }) => (value === null ? side : [])));
  const message = `Row ${row} was removed by ${removers}, but rows below it stay and would lose their positions.`;
  clashes.left.push({ kind: "shift", row, versions, message });
}

/** Says which rows and columns the module gains beyond the highest hak's table, and from where. */
export function noteGains(
  rows: ReadonlyMap<string, readonly number[]>,
  [top, ...lower]: readonly Side<Table>[],
  base: Table,
  { warnings }: Clashes,
): void {
  for (const [source, own] of rows) {
    const starts = own.filter((row, at) => own[at - 1] !== row - 1);
    const ends = own.filter((row, at) => own[at + 1] !== row + 1);
    const spans = starts.map((start, at) => (start === ends[at] ? `${start}` : `${start} to ${ends[at]}`));
    warnings.push(`From ${source}, the module gains ${counted(own.length, "row")}: ${listed(spans)}.`);
  }
  for (const { name, content } of lower) {
    const columns = content.columns.filter((column) =>
      [base, top?.content].every((table) => table?.columnIndex(column) === undefined),
    );
    if (columns.length > 0)
      warnings.push(`From ${name}, it gains ${counted(columns.length, "column")}: ${listed(columns)}.`);
  }
}
