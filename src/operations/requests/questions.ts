// The questions that the page may ask. To offer another, add it here: both of its ways in then have it, with its types.
import { factionOverview, showFaction, simulateReputation } from "../../aurora/factions/api.ts";
import { type Colours, parts, phenotypeGaps, phenotypes, pltPicture, pltToPng } from "../../aurora/phenotypes/api.ts";
import type { Workspace } from "../../core/workspace.ts";
import { itemSources, loot, placeholders } from "../../infinity/loot/api.ts";
import { spawnNames, spawns } from "../../infinity/spawns/api.ts";
import { cat } from "../cat.ts";
import { check } from "../check.ts";
import { explain, knownTables } from "../explain.ts";
import { which } from "../which.ts";
import { fieldAt } from "./field-at.ts";
import { placedCreatures } from "./placed.ts";
import { namedOfType, search } from "./search.ts";
import { sheet } from "./sheet.ts";

export const QUESTIONS = {
  cat,
  explain,
  factionOverview,
  fieldAt,
  itemSources,
  knownTables,
  loot,
  namedOfType,
  parts,
  phenotypeGaps,
  phenotypes,
  placedCreatures,
  placeholders,
  search,
  sheet,
  showFaction,
  simulateReputation,
  spawnNames,
  spawns,
  which,
  check: (workspace: Workspace, all: boolean) => check(workspace, { all }),
  /** `seen` only makes each time a new question. */
  notices: ({ notices }: Workspace, _seen: number) => notices,
  textureLayers: (workspace: Workspace, name: string) => pltPicture(workspace, workspace.require(name)).colours,
  texture: (workspace: Workspace, name: string, colours: Colours) =>
    pltToPng(workspace, workspace.require(name), { colours }),
};
