import { attempt, ModscryError } from "../../../core/errors.ts";
import type { Check, Rule } from "../../../core/finding.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { type Area, parseArea } from "../../formats/are.ts";
import { type Creature, parseCreature } from "../../formats/cre.ts";
import { oddsOfName } from "../odds.ts";
import { hasKnownDice } from "../steps.ts";
import { treasureOf } from "../treasure.ts";

const UNUSED: Rule = {
  id: "loot/unused-row",
  severity: "note",
  summary: "No creature or container leads to a treasure row. Checked only where every creature and area can be read.",
  needsGameIndex: true,
};

export const unusedRows: Check = {
  rules: [UNUSED],
  *survey(workspace) {
    if (!workspace.hasGameIndex || !hasKnownDice(workspace.game.id)) return;
    const treasure = treasureOf(workspace);
    const names = namesInUse(workspace);
    if (!names) return;
    const used = new Set([...names].flatMap((name) => [...oddsOfName(treasure, name).visits.keys()]));
    for (const row of treasure.tables().flatMap(({ rows }) => rows)) {
      if (used.has(row)) continue;
      const message = `No creature or container leads to row ${row.row.label}${row.name ? ` (${row.name.toUpperCase()})` : ""}.`;
      const hint = "A script may still use it. Deleting a numbered row would renumber those below.";
      yield { rule: UNUSED, resource: row.resource, line: row.row.line, message, hint, cause: row.id };
    }
  },
};

/** Every name in an item record. Undefined where some creature or area cannot be read, since that may hold more. */
function namesInUse(workspace: Workspace): Set<string> | undefined {
  const names = new Set<string>();
  const add = ({ items }: Creature | Area): void => {
    for (const { item } of items) names.add(item);
  };
  for (const name of [...workspace.names("cre"), ...workspace.names("are")]) {
    const file = attempt(() =>
      workspace.parse<Creature | Area>(workspace.require(name), name.endsWith(".cre") ? parseCreature : parseArea),
    );
    if (file instanceof ModscryError) return undefined;
    add(file);
    if ("actors" in file) for (const { own } of file.actors) if (own && !(own instanceof ModscryError)) add(own);
  }
  return names;
}
