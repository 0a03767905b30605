// The uses of a number that no link shows.
import type { Target } from "../../core/references/reference.ts";

/** Tables whose row numbers the engine also builds into names, or matches with positions in a list. */
const BUILT_ON: readonly (readonly [RegExp, string])[] = [
  [/^phenotype$/, "The names of body models hold the phenotype's number."],
  [/^(parts_\w+|cloakmodel|capart)$/, "Items and the names of models hold these numbers."],
  [/^skills$/, "Each creature's ranks are stored in the order of this table."],
  [
    /^(cls_(atk|savthr|spgn|spkn|bfeat|stat)_\w+|exptable|xptable|pack(ft|sk|sp|eq)\w+)$/,
    "The game reads this table in order.",
  ],
];

/** Why a row of this table cannot be moved, whatever the links show. */
export function fixedRowsOf(table: string): string | undefined {
  return BUILT_ON.find(([tables]) => tables.test(table))?.[1];
}

export function unseenUses({ kind, scope }: Target): string[] {
  if (kind !== "row") return [];
  const fixed = fixedRowsOf(scope);
  return [
    ...(fixed ? [fixed] : []),
    "A script may hold a row's number as a plain number or a constant, which is not seen.",
  ];
}
