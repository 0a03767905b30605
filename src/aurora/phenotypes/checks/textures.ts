import { advice } from "../../../core/advice.ts";
import type { Check, Rule } from "../../../core/finding.ts";
import { stemOf } from "../../../core/paths.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { pltFault } from "../../formats/plt.ts";
import { inventory } from "../inventory.ts";
import { pieceName, readModelName } from "../names.ts";
import { hasContent } from "../outline.ts";
import { reachedPlt } from "../texture-chain.ts";

const BAD_PLT: Rule = {
  id: "phenotype/bad-plt",
  severity: "warning",
  summary: "A PLT is not as long as its width and height demand, or has pixels in a layer above 9.",
};
const UNUSED_PLT: Rule = {
  id: "phenotype/unused-plt",
  severity: "note",
  summary: "A PLT is named for a part, but no model's chain of textures reaches it.",
  needsGameIndex: true,
};

export const textureCheck: Check = {
  rules: [BAD_PLT, UNUSED_PLT],
  reads: (name) => name.endsWith(".plt"),
  *inspect(resource, workspace) {
    const fault = hasContent(resource) && workspace.parse(resource, pltFault);
    if (fault) yield { rule: BAD_PLT, hint: "Export it again.", ...fault };
    if (workspace.hasGameIndex && isUnreached(workspace, resource.name))
      yield {
        rule: UNUSED_PLT,
        message: "No model's chain reaches this texture, so it shows only if some mesh names it as its bitmap.",
        hint: advice("See what is loaded instead:", `modscry parts ${stemOf(resource.name)}`, ""),
        cause: resource.name,
      };
  },
};

function isUnreached(workspace: Workspace, name: string): boolean {
  const piece = readModelName(stemOf(name))?.piece;
  if (!piece || piece.number === null) return false;
  const bodies = workspace.remember(inventory).pieces.get(pieceName(piece))?.bodies ?? [];
  return !bodies.some((body) => reachedPlt(workspace, body, piece) === name);
}
