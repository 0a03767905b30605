import type { SheetRow } from "../../../operations/requests/sheet.ts";

/** The row of that number or label first, then those with that very cell, then those that merely hold the text. */
export function rowsMatching(rows: readonly SheetRow[], text: string): readonly SheetRow[] {
  const wanted = text.trim().toLowerCase();
  if (wanted === "") return rows;
  const ranks: SheetRow[][] = [[], [], []];
  for (const row of rows) {
    const texts = [String(row.number ?? row.label), row.label, ...row.cells].map((each) => each?.toLowerCase() ?? "");
    if (texts.some((each) => each.includes(wanted)))
      ranks[texts[0] === wanted ? 0 : texts.includes(wanted) ? 1 : 2]?.push(row);
  }
  return ranks.flat();
}
