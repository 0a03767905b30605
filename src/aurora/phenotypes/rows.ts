// phenotype.2da, and the setting in ruleset.2da that offers its rows to players.
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import type { Row, Table } from "../../core/tables/table.ts";
import type { Workspace } from "../../core/workspace.ts";

export const FALLBACK_COLUMN = "DefaultPhenoType";
export const CHARGEN_SETTING = "CHARGEN_ENABLED_PHENOTYPES";
/** The engine keeps a phenotype in one byte (NWNX), and the setting has a bit for 0 to 30 (nwn.wiki). */
export const HIGHEST = { phenotype: 255, wellTried: 99, chargen: 30 } as const;

export interface Found {
  readonly resource: Resource;
  readonly table: Table;
}

/** A table, unless it is absent or lies in a BIF that is. A damaged one is still an error. */
export function tableAtHand(workspace: Workspace, name: string): Found | undefined {
  const resource = workspace.find(`${name}.2da`);
  if (!resource) return undefined;
  const table = attempt(() => workspace.tableOf(resource));
  if (!(table instanceof ModscryError)) return { resource, table };
  if (table.code === "unavailable") return undefined;
  throw table;
}

export function phenotypeTable(workspace: Workspace): Found | undefined {
  return tableAtHand(workspace, "phenotype");
}

/** The row that a phenotype borrows models from. An empty cell, like a missing row or column, reads as 0. */
export function fallbackOf(workspace: Workspace, phenotype: number): number {
  return workspace.remember(fallbacks)[phenotype] ?? 0;
}

function fallbacks(workspace: Workspace): number[] {
  const table = workspace.remember(phenotypeTable)?.table;
  return table?.rows.map((row) => table.integer(row, FALLBACK_COLUMN) ?? 0) ?? [];
}

/** False for padding. */
export function isInUse(table: Table, row: number): boolean {
  return row in table.rows && ["Label", "Name"].some((column) => table.cell(row, column) !== null);
}

export interface ChargenSetting extends Found {
  readonly row: Row;
  readonly mask: number;
}

export function chargenSetting(
  workspace: Workspace,
  found = tableAtHand(workspace, "ruleset"),
): ChargenSetting | undefined {
  const row = found?.table.rows.find((each) => found.table.cell(each, "Label")?.toUpperCase() === CHARGEN_SETTING);
  return found && row && { ...found, row, mask: found.table.integer(row, "Value") ?? 0 };
}

export function hasBit(mask: number, phenotype: number): boolean {
  return phenotype <= HIGHEST.chargen && (mask & (1 << phenotype)) !== 0;
}

/** What is wrong with a phenotype's number, as a sentence. */
export function phenotypeProblem(workspace: Workspace, phenotype: number): string | undefined {
  if (phenotype < 0 || phenotype > HIGHEST.phenotype)
    return `Phenotype ${phenotype} does not fit the one byte that the engine keeps it in, so the game will use another.`;
  const rows = workspace.remember(phenotypeTable)?.table.rows.length ?? Infinity;
  return phenotype < rows ? undefined : `Phenotype ${phenotype} has no row: phenotype.2da ends at row ${rows - 1}.`;
}
