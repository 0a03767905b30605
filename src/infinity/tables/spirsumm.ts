import { Distribution, type Exact, exact } from "../../core/distribution.ts";
import type { Rule } from "../../core/finding.ts";
import type { KnownTable } from "../../core/known-table.ts";
import type { Source } from "../../core/layer.ts";
import { percent } from "../../core/numbers.ts";
import type { Row, Table } from "../../core/tables/table.ts";
import { counted } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isEmptyCell, isMissing, missingName } from "../references.ts";
import type { SpawnCreature } from "../spawns/answers.ts";
import { creatureNamed } from "../spawns/entries.ts";
import { fromTable, THREAD, tableCheck } from "./shared.ts";

export interface SpiritSummons {
  /** An empty row is a pick with the creature "". */
  readonly picks: readonly (SpawnCreature & { readonly chance: Exact })[];
  readonly source: Source;
}

function creatureIn(table: Table, row: Row): string {
  const cell = table.cell(row, 0) ?? "";
  return isEmptyCell(cell) ? "" : cell.toLowerCase();
}

/**
 * What a spell that names spirsumm summons with each pick.
 *
 * @example
 * spiritSummons(workspace).picks[0] // { creature: "spirbear", chance: "1/4", … }
 */
export function spiritSummons(workspace: Workspace): SpiritSummons {
  return fromTable(workspace, "spirsumm", (table) => {
    const { chances } = Distribution.uniform(table.rows.map((row) => creatureIn(table, row)));
    return {
      picks: [...chances].map(([creature, chance]) => ({
        ...creatureNamed(workspace, creature),
        chance: exact(chance),
      })),
    };
  });
}

export const table: KnownTable = {
  name: "spirsumm",
  summary: "spirit animals to summon",
  claims: [
    {
      text: "It is an ordinary list for the summoning effect, 127. Each pick is as likely to be one row as another.",
      source: "IESDP, GemRB",
    },
    {
      text: "It is said to serve the totemic druid, but it counts only if a spell names it, and no stock spell is known to.",
      source: `${THREAD}; unconfirmed`,
    },
  ],
  status: () => "unconfirmed",
  meaning(workspace) {
    const data = spiritSummons(workspace);
    const rows = data.picks.map(({ chance, creature, name, missing }) => [
      percent(chance),
      creature || "nothing",
      creature && missing ? "(missing)" : (name ?? ""),
    ]);
    return {
      sentences: [
        `A spell that names this table summons one of ${counted(data.picks.filter(({ missing }) => !missing).length, "creature")} with each pick.`,
      ],
      grids: [{ title: "Summons", columns: ["Chance", "Creature", "Name"], rows }],
      data,
    };
  },
};

const RULES = {
  missing: {
    id: "spirsumm/missing-creature",
    severity: "error",
    summary: "A row summons a creature that does not exist.",
    needsGameIndex: true,
  },
} as const satisfies Record<string, Rule>;

export const check = tableCheck("spirsumm", RULES, function* (table, within) {
  for (const row of table.rows) {
    const creature = creatureIn(table, row);
    if (creature === "" || !isMissing(within.workspace, `${creature}.cre`)) continue;
    const message = `There is no ${creature}.cre, so this pick summons nothing.`;
    yield { rule: RULES.missing, line: row.line, message, ...missingName(within, creature, "cre") };
  }
});
