import { stemOf } from "../../core/paths.ts";
import { counted, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";

export const GAME_LEFT_OUT = "The game's own files were left out; --all searches them too.";

/** What a search of the user's files could not see, as sentences. */
export function notSearchedIn(workspace: Workspace, unavailable: number): string[] {
  const { unopenedHaks, layers } = workspace;
  const leftOut = layers.flatMap((layer) =>
    layer.role === "game" ? [] : [...layer.problems()].filter(({ kind }) => kind === "left-out"),
  );
  return [
    ...(unopenedHaks.length > 0 ? [`${listed(unopenedHaks, { most: 8 })} could not be opened.`] : []),
    ...(unavailable > 0 ? [`${counted(unavailable, "resource is", "resources are")} known only by name.`] : []),
    ...leftOut.map(({ message }) => message),
    ...absentContents(workspace),
  ];
}

/** A clone of a repository may lack its largest files, which are these. */
export function absentContents(workspace: Workspace): string[] {
  const own = workspace.layers.filter(({ role }) => workspace.engine.id === "aurora" && role !== "game");
  const contents = new Set(own.flatMap((layer) => [...layer.names("are")]).map((name) => `${stemOf(name)}.git`));
  const absent = [...contents].filter((name) => !workspace.has(name)).sort();
  return absent.length > 0 ? [`What ${listed(absent, { most: 5 })} used is not known, as that is absent.`] : [];
}
