// People often type what the game shows, where a file's name is wanted.
import { advice } from "../../core/advice.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import { listed, nearMatches } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { RESREF_LENGTH } from "../formats/resource-types.ts";
import { parseCreature } from "../schemas/cre.ts";
import { creatureName, itemName } from "./items.ts";

const SHOWN_NAME = {
  itm: (workspace: Workspace, file: string) => itemName(workspace, stemOf(file)),
  cre(workspace: Workspace, file: string) {
    const creature = attempt(() => workspace.parse(workspace.require(file), parseCreature));
    return creature instanceof ModscryError ? undefined : creatureName(workspace, creature);
  },
};

/** Offers the files that the game shows under such a name. That reads them all, so a plain typo goes without. */
export function offerShownNames(workspace: Workspace, typed: string, extension: "itm" | "cre"): string | undefined {
  const wanted = typed.trim().toLowerCase();
  const files = workspace.names(extension);
  const isTypo = wanted.length <= RESREF_LENGTH && nearMatches(wanted, files.map(stemOf)).length > 0;
  if (wanted === "" || isTypo) return undefined;
  const found = files.flatMap((file) => {
    const name = SHOWN_NAME[extension](workspace, file);
    return name?.toLowerCase().includes(wanted) ? { file, name } : [];
  });
  const offers = found
    .sort((a, b) => a.name.length - b.name.length)
    .map(({ file, name }) => `${stemOf(file)} (${name})`);
  return offers.length > 0 ? `Give the file's name: ${listed(offers, { most: 8, joiner: "or" })}.` : undefined;
}

const OTHER_KINDS = { spl: "a spell", cre: "a creature", are: "an area", sto: "a store" };

/** For a name that exists, but as none of the types that were wanted. */
export function otherKind(workspace: Workspace, typed: string, wanted: string): ModscryError | undefined {
  const name = typed.toLowerCase();
  const [file, kind] =
    Object.entries(OTHER_KINDS)
      .map(([type, kind]) => [extensionOf(name) === type ? name : `${name}.${type}`, kind] as const)
      .find(([each]) => workspace.has(each)) ?? [];
  if (!file) return undefined;
  const remedy = {
    spl: advice("See the scrolls, creatures and scripts that have it with", `modscry uses ${file}`),
    sto: advice("See its stock with", `modscry cat ${file}`),
  }[extensionOf(file)];
  return new ModscryError("usage", `${stemOf(file)} is ${kind}, not ${wanted}.`, {
    remedy: remedy ?? advice("See what it gives with", `modscry loot ${file}`),
  });
}

export function unknownItem(workspace: Workspace, typed: string): ModscryError {
  const other = otherKind(workspace, typed, "an item");
  if (other) return other;
  const { code, problem, details } = workspace.unknownName(typed, ["itm"]);
  return new ModscryError(code, problem, { remedy: offerShownNames(workspace, typed, "itm") ?? details.remedy });
}
