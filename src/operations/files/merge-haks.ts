import { attempt, ModscryError } from "../../core/errors.ts";
import { layerNameOf, type Resource } from "../../core/layer.ts";
import type { Workspace } from "../../core/workspace.ts";
import { namedBytes } from "./file-kind.ts";
import { type Merge, type MergeOptions, merge } from "./merge.ts";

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
export function mergeHaks(
  workspace: Workspace,
  options: Pick<MergeOptions, "prefer" | "moveConflicts"> = {},
): HakTable[] {
  workspace.requireEngine("aurora", "A hak");
  const haks = workspace.layers.filter((layer) => layer.role === "hak");
  if (haks.length === 0)
    throw new ModscryError("not-found", "There are no haks to merge.", {
      remedy: "Name a module, or its haks, with --in.",
    });
  if (!workspace.hasGameIndex)
    throw new ModscryError("not-found", "The game's own tables are needed, to tell what each hak changed.", {
      remedy: "Add the game's folder with --in.",
    });

  const rules = { ...options, encoding: workspace.encoding, game: workspace.game.id, keepMissing: true, workspace };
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
