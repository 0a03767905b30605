// People often type what the game shows, where a file's name is wanted.
import { attempt, ModscryError } from "../../core/errors.ts";
import { stemOf } from "../../core/paths.ts";
import { listed, nearMatches } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { parseCreature } from "../formats/cre.ts";
import { RESREF_LENGTH } from "../formats/fields.ts";
import { creatureName, itemName } from "./items.ts";

const SHOWN_NAME = {
  itm: (workspace: Workspace, file: string) => itemName(workspace, stemOf(file)),
  cre(workspace: Workspace, file: string) {
    const creature = attempt(() => workspace.parse(workspace.require(file), parseCreature));
    return creature instanceof ModscryError ? undefined : creatureName(workspace, creature);
  },
};

/** Offers the files that the game shows under such a name. That reads them all, so a plain slip of the keys goes without. */
export function offerShownNames(workspace: Workspace, typed: string, extension: "itm" | "cre"): string | undefined {
  const wanted = typed.trim().toLowerCase();
  const files = workspace.names(extension);
  const isSlip = wanted.length <= RESREF_LENGTH && nearMatches(wanted, files.map(stemOf)).length > 0;
  if (wanted === "" || isSlip) return undefined;
  const found = files.flatMap((file) => {
    const name = SHOWN_NAME[extension](workspace, file);
    return name?.toLowerCase().includes(wanted) ? { file, name } : [];
  });
  const offers = found
    .sort((a, b) => a.name.length - b.name.length)
    .map(({ file, name }) => `${stemOf(file)} (${name})`);
  return offers.length > 0 ? `Give the file's name: ${listed(offers, { most: 8, joiner: "or" })}.` : undefined;
}

export function unknownItem(workspace: Workspace, typed: string): ModscryError {
  const { code, problem, details } = workspace.unknownName(typed, ["itm"]);
  return new ModscryError(code, problem, { remedy: offerShownNames(workspace, typed, "itm") ?? details.remedy });
}
