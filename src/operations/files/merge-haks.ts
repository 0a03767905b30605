import { attempt, ModscryError } from "../../core/errors.ts";
import { layerNameOf, type Notice, type Resource } from "../../core/layer.ts";
import type { Workspace } from "../../core/workspace.ts";
import { namedBytes } from "./file-kind.ts";
import { type Merge, type MergeOptions, merge } from "./merge.ts";

export interface HakMergeOptions extends Pick<MergeOptions, "prefer" | "moveConflicts"> {
  /** Whether a lower hak's cells replace the game's. Without it or `prefer`, each is a conflict. */
  readonly lowerCells?: "take" | "skip" | undefined;
}

export interface HakTable {
  readonly name: string;
  /** From the top down. The first is ours. */
  readonly haks: readonly string[];
  /** Where the game's copy is; null where it has none. */
  readonly base: string | null;
  /** Null where a copy could not be read. */
  readonly merge: Merge | null;
  readonly problem?: string;
}

/**
 * Merges each table that several of a module's haks hold, against the game's own. A hak is often older than
 * the game, so a row or column that it lacks is kept.
 *
 * @example
 * mergeHaks(workspace, { moveConflicts: true }).map(({ name }) => name) // ["appearance.2da", "placeables.2da"]
 */
export function mergeHaks(workspace: Workspace, options: HakMergeOptions = {}): HakTable[] {
  workspace.requireEngine("aurora", "A hak");
  const isHakLost = ({ kind, file = "" }: Notice): boolean =>
    kind === "missing-hak" || (kind === "unreadable" && /\.hak$/i.test(file));
  if (workspace.notices.some(isHakLost))
    throw new ModscryError("not-found", "A hak is missing or unreadable, so the merged tables would hide its rows.", {
      remedy: "Name each hak, or your user folder, with --in.",
    });
  const haks = workspace.layers.filter((layer) => layer.role === "hak");
  if (haks.length === 0)
    throw new ModscryError("not-found", "There are no haks to merge.", {
      remedy: "Name a module, or its haks, with --in.",
    });
  if (!workspace.hasGameIndex)
    throw new ModscryError("not-found", "The game's own tables are needed, to tell what each hak changed.", {
      remedy: "Add the game's folder with --in.",
    });

  const lowerCells =
    options.lowerCells ?? ({ ours: "skip", theirs: "take", ask: "ask" } as const)[options.prefer ?? "ask"];
  const rules = {
    ...options,
    lowerCells,
    encoding: workspace.encoding,
    game: workspace.game.id,
    keepMissing: true,
    workspace,
  };
  const sideOf = (copy: Resource) => ({ name: copy.layer.name, bytes: workspace.read(copy) });
  const names = [...new Set(haks.flatMap((hak) => [...hak.names("2da")]))].sort();
  const tables = names.flatMap((name, done): HakTable | [] => {
    workspace.progress("Merging tables", done, names.length);
    const copies = haks.flatMap((hak) => hak.find(name).slice(0, 1));
    const [top, ...lower] = copies;
    if (!top || lower.length === 0) return [];
    const base = baseOf(workspace, name);
    const about = { name, haks: copies.map((copy) => copy.layer.name), base: base ? layerNameOf(base) : null };
    const result = attempt(() =>
      merge(base && namedBytes(base), [sideOf(top), ...lower.map(sideOf)], { ...rules, name }),
    );
    return result instanceof ModscryError
      ? { ...about, merge: null, problem: result.message }
      : { ...about, merge: result };
  });
  workspace.progress("Merging tables", names.length, names.length);
  return tables;
}

/** Where the game's BIF is absent, a loose copy can stand in. */
function baseOf(workspace: Workspace, name: string): Resource | undefined {
  const inRole = (role: string) => workspace.copies(name).find((copy) => copy.layer.role === role);
  const own = inRole("game");
  return own?.size() === null ? (inRole("loose") ?? own) : own;
}
