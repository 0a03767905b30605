// Which treasure rows anything leads to.
import { referenceIndex } from "../../core/references/reference-index.ts";
import { latin1 } from "../../core/text.ts";
import type { Workspace } from "../../core/workspace.ts";
import { INFINITY_RULES } from "../schemas/index.ts";
import { resourcesOf, SCRIPT_TYPES } from "./given.ts";
import { oddsOfName } from "./odds.ts";
import { NAMED_ROWS } from "./steps.ts";
import { type TreasureRow, treasureOf } from "./treasure.ts";

/** The rows that no creature, container, script or dialogue leads to. `isSure` is false where some cannot be read. */
export function rowsNotInUse(workspace: Workspace): { rows: TreasureRow[]; isSure: boolean } {
  const treasure = treasureOf(workspace);
  const rows = new Set(treasure.tables().flatMap((table) => table.rows));
  // Only a file that can name a row still sought is parsed. After the first few, hardly any can.
  let sought = patternFor(rows);
  const { unreadable, unavailable } = referenceIndex(workspace, INFINITY_RULES).search(
    resourcesOf(workspace, ["cre", "are", ...SCRIPT_TYPES]),
    ({ to }) => {
      if (to.scope !== "itm") return false;
      const visited = [...oddsOfName(treasure, to.key).visits.keys()];
      if (visited.filter((row) => rows.delete(row)).length > 0) sought = patternFor(rows);
      return false;
    },
    { mayHold: (resource) => rows.size > 0 && sought.test(latin1(workspace.read(resource))) },
  );
  return { rows: [...rows], isSure: unreadable.length + unavailable === 0 };
}

/** Only the last character numbers a row. */
function patternFor(rows: Iterable<TreasureRow>): RegExp {
  const names = [...rows].flatMap(({ name, step }) => {
    const escaped = name?.replace(/\W/g, "\\$&");
    return (step === NAMED_ROWS ? escaped : escaped?.replace("0", ".")) ?? [];
  });
  return new RegExp(names.join("|") || "$^", "i");
}
