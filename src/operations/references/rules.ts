import { AURORA_RULES } from "../../aurora/schemas/index.ts";
import { type ReferenceIndex, referenceIndex } from "../../core/references/reference-index.ts";
import type { Workspace } from "../../core/workspace.ts";
import { INFINITY_RULES } from "../../infinity/schemas/index.ts";

export const REFERENCE_RULES = { aurora: AURORA_RULES, infinity: INFINITY_RULES } as const;

/** The index of references for a workspace of either engine. */
export function indexOf(workspace: Workspace): ReferenceIndex {
  return referenceIndex(workspace, REFERENCE_RULES[workspace.engine.id]);
}

/** The same over the user's files as they lie: a WeiDU mod as it is shipped, rather than as it will install. */
export function indexOfSources(workspace: Workspace): ReferenceIndex {
  return indexOf(workspace.remember(asShipped));
}

function asShipped(workspace: Workspace): Workspace {
  const { layers } = workspace;
  return layers.some(({ shipped }) => shipped)
    ? workspace.withLayers(layers.map((layer) => layer.shipped ?? layer))
    : workspace;
}
