// The questions that the page may ask. To offer another, add it here: both of its ways in then have it, with its types.
import { factionOverview, showFaction, simulateReputation } from "../../aurora/factions/api.ts";
import { type Colours, parts, phenotypeGaps, phenotypes, pltPicture, pltToPng } from "../../aurora/phenotypes/api.ts";
import type { FieldPath } from "../../core/schema/tree.ts";
import type { Workspace } from "../../core/workspace.ts";
import { itemSources, loot, placeholders } from "../../infinity/loot/api.ts";
import { spawnNames, spawns } from "../../infinity/spawns/api.ts";
import { check } from "../check.ts";
import { explain, knownTables } from "../explain.ts";
import { needs, unused, uses } from "../references/api.ts";
import { which } from "../which.ts";
import { areaMap } from "./area-map/area-map.ts";
import { workspaceHolding } from "./copy.ts";
import { placedCreatures } from "./placed.ts";
import { about, rowCells } from "./record/about.ts";
import { contents } from "./record/contents.ts";
import { fields } from "./record/fields.ts";
import { namedOfType, search } from "./search.ts";
import { sheet } from "./sheet.ts";

export const QUESTIONS = {
  areaMap,
  explain,
  factionOverview,
  itemSources,
  knownTables,
  loot,
  namedOfType,
  needs,
  phenotypeGaps,
  phenotypes,
  placedCreatures,
  placeholders,
  search,
  showFaction,
  simulateReputation,
  spawnNames,
  spawns,
  unused,
  uses,
  about: (workspace: Workspace, typed: string) => about(workspaceHolding(workspace, typed), typed),
  contents: (workspace: Workspace, name: string, file?: string, path?: string) =>
    contents(workspaceHolding(workspace, name, file), name, file, path),
  fields: (workspace: Workspace, name: string, file: string | undefined, path: FieldPath) =>
    fields(workspaceHolding(workspace, name, file), name, file, path),
  /** The library would take the path of any creature on the disk. */
  parts: (workspace: Workspace, name: string, options: Parameters<typeof parts>[2]) =>
    parts(workspace, /\.(utc|bic)(\.json)?$/i.test(name) ? workspace.require(name).name : name, options),
  rowCells: (workspace: Workspace, name: string, row: number, file?: string) =>
    rowCells(workspaceHolding(workspace, name, file), name, row, file),
  sheet: (workspace: Workspace, name: string, file?: string) =>
    sheet(workspaceHolding(workspace, `${name}.2da`, file), name, file),
  which: (workspace: Workspace, name: string) => which(workspaceHolding(workspace, name), name),
  check: (workspace: Workspace, all: boolean) => check(workspace, { all }),
  /** `seen` only makes each time a new question. */
  notices: ({ notices }: Workspace, _seen: number) => notices,
  textureLayers: (workspace: Workspace, name: string) => pltPicture(workspace, workspace.require(name)).colours,
  texture: (workspace: Workspace, name: string, colours: Colours) =>
    pltToPng(workspace, workspace.require(name), { colours }),
};
