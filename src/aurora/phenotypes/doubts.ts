// What several answers about bodies have to assume.
import { counted } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";

export const DIAMOND_DOUBT =
  "Diamond's order of textures is our reading of one line on nwn.wiki: human ones only, and heads by race.";

export function lacksHaks(workspace: Workspace): boolean {
  return workspace.notices.some(({ kind }) => kind === "missing-hak");
}

/** Why a file that was not found may yet exist. */
export function absenceDoubt(workspace: Workspace): string | false {
  if (!workspace.hasGameIndex)
    return "The game's own files are not loaded, and may hold what is missing here. Add its folder.";
  return lacksHaks(workspace) && "The haks that were not found may hold what is missing here.";
}

export function unreadDoubt(count: number): string {
  return `${counted(count, "model")} could not be read (a dedicated server stores them empty), so robes and cloaks were taken for skinmesh, the rest for rigid, and bitmaps are unknown.`;
}
