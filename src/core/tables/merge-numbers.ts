import type { Move, Renumbering, Side } from "../merging/three-way.ts";
import type { RowTrace } from "./match-rows.ts";
import type { Table } from "./table.ts";

/**
 * What each copy's row numbers become in the merged table: the base's first. `counts` says whether a side's version
 * of a row of the base stands in the result.
 */
export function rowNumbers(
  sides: readonly (Side<Table> & { readonly trace: RowTrace | undefined })[],
  moves: readonly Move[],
  counts: (side: number, row: number) => boolean,
): Renumbering[] {
  const base = new Map<number, number | null>();
  for (const [at, { trace }] of sides.entries())
    for (const [from, to] of trace?.places ?? [])
      if (counts(at, from) && typeof base.get(from) !== "number") base.set(from, to);
  const ofSide = ({ name, trace }: (typeof sides)[number]): Renumbering =>
    new Map([
      ...[...base].filter(([from]) => !trace?.places.has(from)),
      ...moves.filter(({ side }) => side === name).map(({ from, to }) => [from, to] as const),
    ]);
  return [base, ...sides.map(ofSide)];
}
