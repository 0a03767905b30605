// The stock module events run the script that is named as an item's tag, after any prefix that the module sets.
import { SCRIPT } from "../../aurora/schemas/tables/kinds.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import type { ReferenceIndex } from "../../core/references/reference-index.ts";
import type { Workspace } from "../../core/workspace.ts";
import { indexOf } from "./rules.ts";

const LONGEST_PREFIX = 8;

/** The user's scripts that an item with this tag may run, without their types. */
export function itemScriptsOf({ workspace, rules }: ReferenceIndex, tag: string): string[] {
  const lower = tag.toLowerCase();
  const endsInTag = (stem: string, at: number): boolean => stem.slice(at) === lower.slice(0, rules.longestName - at);
  return workspace.remember(ownScripts).filter((stem) => {
    for (let at = 0; at <= Math.min(LONGEST_PREFIX, stem.length - 1); at++)
      if (
        stem[at] === lower[0] &&
        endsInTag(stem, at) &&
        (at === 0 || workspace.remember(prefixesIn).has(stem.slice(0, at)))
      )
        return true;
    return false;
  });
}

function ownScripts(workspace: Workspace): string[] {
  const scripts = indexOf(workspace)
    .ownResources()
    .filter(({ name }) => /\.n[sc]s$/.test(name));
  return [...new Set(scripts.map(({ name }) => stemOf(name)))];
}

/** Whatever a script's name is built on, since a module may run its items' scripts in a way of its own. */
function prefixesIn(workspace: Workspace): Set<string> {
  const index = indexOf(workspace);
  const files = index.ownResources().filter(({ name }) => /^(nss|ifo)$/.test(extensionOf(name)));
  const { references } = index.search(
    files,
    ({ to }) => /^[^*]+\*$/.test(to.key) && (to.kind === "name" || to.scope === SCRIPT),
  );
  return new Set(references.map(({ to }) => to.key.slice(0, -1).toLowerCase()));
}
