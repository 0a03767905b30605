import type { Factions } from "../loaded.ts";

/** A faction for a command line in a hint. Only a plain name is safe in every shell, so any other is given by id. */
export function argumentFor(factions: Factions, id: number): string {
  const label = factions.label(id);
  return /^[a-z]\w*$/i.test(label) ? label : String(id);
}
