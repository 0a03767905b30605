// spawngrp is read by column: a label, a difficulty, then the members (IESDP).
import type { Table } from "../../core/tables/table.ts";
import type { Workspace } from "../../core/workspace.ts";
import { RESREF_LENGTH } from "../formats/resource-types.ts";
import { isEmptyCell } from "../references.ts";
import { misreadCells } from "../tables/shared.ts";

export const MOST_MEMBERS = 8;

export interface Group {
  /** In lower case. */
  readonly name: string;
  /** As the table spells it. */
  readonly label: string;
  readonly column: number;
  readonly cost: number;
  readonly members: readonly { readonly creature: string; readonly line: number }[];
  /** The lines of the members past the eighth, which are left out. */
  readonly surplus: readonly number[];
}

export function groupsIn(table: Table): Group[] {
  return table.columns.map((label, column) => {
    const members = table.rows.slice(1).flatMap((row) => {
      const creature = table.cell(row, column)?.toLowerCase() ?? "";
      return isEmptyCell(creature) ? [] : { creature, line: row.line };
    });
    return {
      name: label.toLowerCase(),
      label,
      column,
      cost: table.integer(0, column) ?? 0,
      members: members.slice(0, MOST_MEMBERS),
      surplus: members.slice(MOST_MEMBERS).map(({ line }) => line),
    };
  });
}

/** A doubt for a difficulty that is more than a number, such as `1,000`, or none. */
export function misreadCost(table: Table, { column }: Group): string[] {
  const [first] = table.rows;
  return first ? misreadCells(table, first, [column]) : [];
}

/** Why no area can call a column of this label, or undefined where one can (IESDP; GemRB takes any label). */
export function whyUncallable(label: string): string | undefined {
  if (!/^rd/i.test(label)) return "does not start with RD";
  return label.length > RESREF_LENGTH ? `is longer than ${RESREF_LENGTH} characters` : undefined;
}

/** Every column of the spawngrp in use, callable or not. The first of a repeated label wins. */
export function groupsByName(workspace: Workspace): ReadonlyMap<string, Group> {
  const table = workspace.findTable("spawngrp");
  return new Map((table ? groupsIn(table) : []).reverse().map((group) => [group.name, group]));
}

/** The group that an area's entry calls. Any other name is a creature's, even if it starts with RD. */
export function calledGroup(workspace: Workspace, entry: string): Group | undefined {
  return whyUncallable(entry) ? undefined : workspace.remember(groupsByName).get(entry);
}
