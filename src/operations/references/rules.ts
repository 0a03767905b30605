import { AURORA_RULES } from "../../aurora/schemas/index.ts";
import { type ReferenceIndex, referenceIndex } from "../../core/references/reference-index.ts";
import type { Workspace } from "../../core/workspace.ts";
import { INFINITY_RULES } from "../../infinity/schemas/index.ts";

/** The index of references for a workspace of either engine. */
export function indexOf(workspace: Workspace): ReferenceIndex {
  return referenceIndex(workspace, workspace.engine.id === "aurora" ? AURORA_RULES : INFINITY_RULES);
}
