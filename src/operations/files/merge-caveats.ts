// Where a merge of tables is right cell by cell, and still not what its user meant.
import { damaged } from "../../core/errors.ts";
import type { Move, Side } from "../../core/merging/three-way.ts";
import type { Table } from "../../core/tables/table.ts";
import { placeholderFor, stepOfTable } from "../../infinity/loot/steps.ts";

const LINE_FEED = 0x0a;

/** A copy that ends in the middle of one of the base's rows would pass for one that removed all the later rows. */
export function requireUncut(base: Table, { name, content }: Side<Table>, bytes: Uint8Array | undefined): void {
  const last = content.rows.at(-1);
  if (!last || content.rows.length >= base.rows.length || bytes?.at(-1) === LINE_FEED) return;
  const original = base.dialect === "aurora" ? base.rows[last.index] : base.findRow(last.label);
  if (last.written.length < Math.min(content.columns.length, original?.written.length ?? content.columns.length))
    throw damaged("It is cut short: it ends in the middle of a row, and lacks rows that the base has.", {
      file: name,
      line: last.line,
      remedy: "Restore it. If the table is meant to end there, complete the row.",
    });
}

/** For the tables whose row numbers are part of other names. `names` are those that the table may go by. */
export function moveWarnings(names: readonly string[], moves: readonly Move[]): string[] {
  if (moves.length > 0 && names.includes("phenotype.2da"))
    return [
      "A phenotype's number is part of its models' names, and DefaultPhenoType holds such numbers. Neither was changed, so a moved phenotype will not work until both are.",
    ];
  const step = names.map(stepOfTable).find((each) => each?.prefix);
  if (!step) return [];
  const calledBy = (row: number): string => placeholderFor(step, row + 1, 1)?.toUpperCase() ?? "no placeholder";
  return moves.map(
    ({ title, from, to }) =>
      `${title} was called by ${calledBy(from)}, and is now called by ${calledBy(to)}. Creatures, containers and cells that hold the old name were not changed.`,
  );
}
