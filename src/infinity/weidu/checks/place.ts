import type { Fault } from "../../../core/finding.ts";
import type { Layer, ResourcePlace } from "../../../core/layer.ts";
import { baseName } from "../../../core/paths.ts";
import type { PatchStep } from "../read/content.ts";

export type PlacedFault = Fault & { readonly resource: ResourcePlace };

/** A line of an installer. `name` is what the fault is about, where that is not the installer itself. */
export function placeOf(
  layer: Layer,
  { file, line }: PatchStep,
  name = baseName(file).toLowerCase(),
): Pick<PlacedFault, "resource" | "line"> {
  return { resource: { name, file, layer }, line };
}
