import { ModscryError } from "../../core/errors.ts";
import type { Rule } from "../../core/finding.ts";
import type { KnownTable } from "../../core/known-table.ts";
import type { Source } from "../../core/layer.ts";
import type { Row, Table } from "../../core/tables/table.ts";
import { listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isEmptyCell, isMissing, missingName } from "../references.ts";
import {
  fromTable,
  misreadCells,
  NOT_A_NUMBER,
  numberFaults,
  rowCountFaults,
  sinceBg2,
  THREAD,
  tableCheck,
} from "./shared.ts";

const PARTY_SIZE = 6;
const POSITION = ["X", "Y"];

export interface PocketPlane {
  readonly places: readonly {
    /** From 1. */
    readonly slot: number;
    /** Empty where the row names none. */
    readonly area: string;
    readonly x: number;
    readonly y: number;
    readonly missing: boolean;
  }[];
  readonly notes: readonly string[];
  readonly source: Source;
}

function areaIn(workspace: Workspace, table: Table, row: Row): { area: string; missing: boolean } {
  const cell = table.cell(row, "AREA") ?? "";
  const area = isEmptyCell(cell) ? "" : cell.toLowerCase();
  return { area, missing: area === "" || isMissing(workspace, `${area}.are`) };
}

/**
 * Where each party slot lands in the pocket plane.
 *
 * @example
 * pocketPlane(workspace).places[0] // { slot: 1, area: "ar4500", x: 1986, y: 1304, missing: false }
 */
export function pocketPlane(workspace: Workspace): PocketPlane {
  return fromTable(workspace, "pplane", (table) => {
    const rows = table.rows.slice(0, PARTY_SIZE);
    const places = rows.map((row) => {
      const [x = 0, y = 0] = POSITION.map((column) => table.integer(row, column));
      return { slot: row.index + 1, ...areaIn(workspace, table, row), x, y };
    });
    const short = rows.length < PARTY_SIZE ? [`Party slots past ${rows.length} have no row.`] : [];
    return { places, notes: [...short, ...rows.flatMap((row) => misreadCells(table, row, POSITION))] };
  });
}

export const table: KnownTable = {
  name: "pplane",
  summary: "where the party lands in the pocket plane",
  key: "a party slot, from 1 to 6",
  claims: [
    {
      text: "The Pocket Plane ability sends each party slot to the area and position in its row.",
      source: `${THREAD}, IESDP`,
    },
  ],
  status: sinceBg2,
  keys: (workspace) => pocketPlane(workspace).places.map(({ slot }) => `${slot}`),
  meaning(workspace, key) {
    const all = pocketPlane(workspace);
    const places = all.places.filter(({ slot }) => key === undefined || key.replace(/^player/i, "") === `${slot}`);
    if (key !== undefined && places.length === 0)
      throw new ModscryError("not-found", `There is no party slot "${key}".`, {
        remedy: `Give a number from 1 to ${all.places.length}.`,
      });
    const areas = listed([...new Set(places.flatMap(({ area }) => area || []))]) || "no area";
    const rows = places.map(({ slot, area, x, y, missing }) => [
      `${slot}`,
      missing ? `${area} (missing)`.trim() : area,
      `${x}`,
      `${y}`,
    ]);
    return {
      sentences: [`${key === undefined ? "The party" : `Slot ${places[0]?.slot}`} lands in ${areas}.`, ...all.notes],
      grids: [{ title: "Places", columns: ["Slot", "Area", "X", "Y"], rows }],
      data: { ...all, places },
    };
  },
};

const RULES = {
  missing: {
    id: "pplane/missing-area",
    severity: "error",
    summary: "A party slot is sent to an area that does not exist.",
    needsGameIndex: true,
  },
  rows: {
    id: "pplane/row-count",
    severity: "warning",
    summary: "The table does not have one row for each of the 6 party slots.",
  },
  number: NOT_A_NUMBER,
} as const satisfies Record<string, Rule>;

export const check = tableCheck("pplane", RULES, function* (table, within) {
  yield* rowCountFaults(
    table,
    RULES.rows,
    PARTY_SIZE,
    table.rows.length > PARTY_SIZE ? "the last is never used" : "a full party has nowhere to land",
  );
  for (const row of table.rows) {
    yield* numberFaults(table, row, POSITION);
    const { area, missing } = areaIn(within.workspace, table, row);
    if (!missing) continue;
    const message = `${row.label} is sent to ${area ? `${area}.are, which does not exist` : "no area"}, so the ability cannot take them there.`;
    const unnamed = { hint: "Name an area in the column AREA.", cause: row.label };
    yield {
      rule: RULES.missing,
      line: row.line,
      column: "AREA",
      message,
      ...(area ? missingName(within, area, "are") : unnamed),
    };
  }
});
