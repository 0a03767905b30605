import { locationOf, type Resource } from "../../core/layer.ts";
import type { Mention } from "../../core/references/mentions.ts";
import { type Target, typesOf } from "../../core/references/reference.ts";
import type { ReferenceIndex } from "../../core/references/reference-index.ts";

/** Scripts often run the one that is named as an object's tag. An item's tag has a link of its own for that. */
export function tagsNamingScripts(
  index: ReferenceIndex,
  files: readonly Resource[],
  targets: readonly Target[],
): string[] {
  const scripts = new Set(targets.flatMap(({ scope, key }) => (typesOf(scope).includes("nss") ? key : [])));
  const isSuch = ({ to, role }: Mention): boolean =>
    role === "defines" && to.kind === "tag" && to.scope !== "item" && scripts.has(to.key.toLowerCase());
  return (scripts.size > 0 ? files : []).flatMap((file) =>
    index
      .readableMentionsOf(file)
      .filter(isSuch)
      .map(({ to }) => `${locationOf(file)} has the tag ${to.key}`),
  );
}
