import type { Check, Rule } from "../../../core/finding.ts";
import { rowsNotInUse } from "../rows-in-use.ts";
import { hasKnownDice } from "../steps.ts";

const UNUSED: Rule = {
  id: "loot/unused-row",
  severity: "note",
  summary:
    "No creature, container or script leads to a treasure row. Checked only where all that may name it can be read.",
  needsGameIndex: true,
};

export const unusedRows: Check = {
  rules: [UNUSED],
  *survey(workspace) {
    if (!workspace.hasGameIndex || !hasKnownDice(workspace.game.id)) return;
    const { rows, isSure } = workspace.remember(rowsNotInUse);
    for (const row of isSure ? rows : []) {
      const message = `No creature, container or script leads to row ${row.row.label}${row.name ? ` (${row.name.toUpperCase()})` : ""}.`;
      const hint = "Deleting a numbered row would renumber those below.";
      yield { rule: UNUSED, resource: row.resource, line: row.row.line, message, hint, cause: row.id };
    }
  },
};
