import type { Check, Fault, Rule } from "../../../core/finding.ts";
import { stemOf } from "../../../core/paths.ts";
import { grouped } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { PLT_HEADER, pltSize } from "../../formats/plt.ts";
import { PLT_LAYERS } from "../colours.ts";
import { inventory } from "../inventory.ts";
import { pieceName, readModelName } from "../names.ts";
import { hasContent } from "../outline.ts";
import { textureChain } from "../texture-chain.ts";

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
    if (hasContent(resource)) yield* workspace.parse(resource, contentFaults);
    if (workspace.hasGameIndex && isUnreached(workspace, resource.name))
      yield {
        rule: UNUSED_PLT,
        message: "No model's chain reaches this texture, so it shows only if some mesh names it as its bitmap.",
        hint: `See what is loaded instead: modscry parts ${stemOf(resource.name)}`,
        cause: resource.name,
      };
  },
};

function contentFaults(bytes: Uint8Array): Fault[] {
  const { width, height } = pltSize(bytes);
  const size = PLT_HEADER.size + 2 * width * height;
  const fault = (cause: string, message: string): Fault[] => [
    { rule: BAD_PLT, message, hint: "Export it again.", cause },
  ];
  if (bytes.length !== size)
    return fault(
      "size",
      `At ${width} by ${height} pixels it should have ${grouped(size)} bytes, not ${grouped(bytes.length)}, so it may show garbled.`,
    );
  for (let at = PLT_HEADER.size + 1; at < size; at += 2)
    if ((bytes[at] ?? 0) >= PLT_LAYERS.length)
      return fault("layer", `It has pixels in layer ${bytes[at]}, but only layers 0 to 9 have colours.`);
  return [];
}

function isUnreached(workspace: Workspace, name: string): boolean {
  const piece = readModelName(stemOf(name))?.piece;
  if (!piece || piece.number === null) return false;
  const bodies = workspace.remember(inventory).pieces.get(pieceName(piece))?.bodies ?? [];
  return !bodies.some(
    (body) => textureChain(workspace, body, piece).find((each) => workspace.has(each.name))?.name === name,
  );
}
