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
import { GAME_LEFT_OUT } from "../references/not-searched.ts";
import { which } from "../which.ts";
import { areaMap } from "./area-map/area-map.ts";
import { withCopyInUse, workspaceHolding } from "./copy.ts";
import { placedCreatures } from "./placed.ts";
import { about, resourcesCalled, rowCells } from "./record/about.ts";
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
  resourcesCalled,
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
  about: (workspace: Workspace, typed: string, file?: string) =>
    about(workspaceHolding(workspace, typed, file), typed, file),
  contents: (workspace: Workspace, name: string, file?: string, path?: string) =>
    contents(workspaceHolding(workspace, name, file), name, file, path),
  fields: (workspace: Workspace, name: string, file: string | undefined, path: FieldPath) =>
    fields(workspaceHolding(workspace, name, file), name, file, path),
  /** The library would take the path of any creature on the disk. */
  parts: (workspace: Workspace, name: string, options: Parameters<typeof parts>[2]) =>
    parts(workspace, /\.(utc|bic)(\.json)?$/i.test(name) ? workspace.require(name).name : name, options),
  needs: (workspace: Workspace, typed: string, deep: boolean, file?: string) =>
    needs(withCopyInUse(workspaceHolding(workspace, typed, file), typed, file), typed, { deep }),
  uses(workspace: Workspace, typed: string, all: boolean) {
    const answer = uses(workspaceHolding(workspace, typed), typed, { all });
    // The page has a checkbox for it.
    return { ...answer, notSearched: answer.notSearched.filter((note) => note !== GAME_LEFT_OUT) };
  },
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
