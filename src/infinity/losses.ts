// Missing resources that have rules of their own. The schemas name these, and the shared check reports them.
import type { Severity } from "../core/finding.ts";
import type { Loss } from "../core/references/reference.ts";

function loss(id: string, summary: string, effect: string, severity: Severity = "error"): Required<Loss> {
  return { severity, effect, rule: { id, severity, summary, needsGameIndex: true } };
}

export const LOSSES = {
  heldItem: loss(
    "loot/missing-item",
    "A treasure table, creature or container names an item that does not exist.",
    "nothing appears in its place",
  ),
  actor: loss("area/missing-actor", "An area places a creature that does not exist.", "this actor does not appear"),
  stock: loss("store/missing-item", "A store stocks an item that does not exist.", "the store cannot offer it"),
  cure: loss("store/missing-spell", "A store offers a cure whose spell does not exist.", "this cure does nothing"),
};
