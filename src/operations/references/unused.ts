import { looksStock } from "../../aurora/schemas/loaded-unasked.ts";
import { advice } from "../../core/advice.ts";
import type { Caveats } from "../../core/caveats.ts";
import { ModscryError } from "../../core/errors.ts";
import { layerNameOf, type Resource } from "../../core/layer.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import { reachedIn } from "../../core/references/reached.ts";
import { requireReadable } from "../../core/references/retarget.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type EditScope, editScope, requireWholeScope, unseenBy } from "../edits/scope.ts";
import { namedBeside } from "./named-beside.ts";
import { notSearchedIn } from "./not-searched.ts";

export interface UnusedResource {
  readonly resource: string;
  readonly file: string;
  readonly layer: string;
  /** In bytes, as it is stored. */
  readonly size: number;
}

/** What nothing reaches. Each list has the largest first. An unreadable file may use anything, so it is refused. */
export interface Unused extends Pick<Caveats, "unreadable" | "notSearched"> {
  readonly unused: readonly UnusedResource[];
  /** Nothing is certain to use these, but something may. */
  readonly doubtful: readonly (UnusedResource & { readonly why: string })[];
}

/**
 * The user's resources that nothing reaches from what the engine loads by itself. A palette's entry is no use.
 *
 * @example
 * unused(workspace).unused.map(({ resource }) => resource)
 */
export function unused(workspace: Workspace): Unused {
  const scope = editScope(workspace);
  const { index } = scope;
  requireWholeScope(scope);
  const own = [...scope.editable, ...scope.others].filter(({ layer }) => !layer.isIndexed);
  if (own.length === 0)
    throw new ModscryError("not-found", "Only the game's own files are open.", {
      remedy: advice("Add a module or a mod with", "--in"),
    });
  requireReadable(index.search(own, () => false).unreadable);
  // A stock table or script may name something that only the user supplies.
  const stock = index
    .gameResources()
    .filter(({ name }) => workspace.engine.id === "infinity" || extensionOf(name) === "2da");
  const { surely, perhaps } = reachedIn(index, stock, doubtsOn(scope, own));
  const shown = own
    .filter(({ name }) => !surely.has(name))
    .map((file) => ({ resource: file.name, file: file.file, layer: layerNameOf(file), size: file.size() ?? 0 }))
    .sort((a, b) => b.size - a.size);
  return {
    unused: shown.filter(({ resource }) => !perhaps.has(resource)),
    doubtful: shown.flatMap((each) => {
      const why = perhaps.get(each.resource);
      return why === undefined ? [] : [{ ...each, why }];
    }),
    unreadable: [],
    notSearched: [...notSearchedIn(workspace, 0), ...BEYOND_FILES[workspace.engine.id]],
  };
}

const BEYOND_FILES = {
  aurora: ["What a DM places from the palette, or a script reads from a database or a player's file, is not seen."],
  infinity: ["What another mod, a saved game or the console names is not seen."],
} as const;

/** Reasons for doubt that no link shows. */
function doubtsOn(scope: EditScope, own: readonly Resource[]): (resource: Resource) => string | undefined {
  const { index } = scope;
  const { workspace } = index;
  const [lacksHaks, mentioned] = [unseenBy(scope).length > 0, new Map<string, string>()];
  const names = own.map(({ name }) => ({ kind: "resource", scope: "", key: stemOf(name) }) as const);
  for (const { to, from } of namedBeside(workspace, own, names))
    mentioned.set(to.key.toLowerCase(), `${from.file}, which is not packed, holds its name`);
  // Scripts often make a name of an object's tag.
  for (const resource of own)
    for (const { to } of index.mentionsOf(resource)) {
      const key = to.key.toLowerCase();
      if (to.kind === "tag" && key !== stemOf(resource.name))
        mentioned.set(key, `${resource.name} has its name as a tag`);
    }
  return ({ name }) => {
    if (lacksHaks) return "a hak that was not read may use it";
    if (!workspace.hasGameIndex && looksStock(name))
      return "it may replace one of the game's own files, which are not open";
    return mentioned.get(stemOf(name));
  };
}
