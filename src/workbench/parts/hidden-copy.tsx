import type { Source } from "../../core/layer.ts";
import { layerLabel } from "../layers.ts";
import { hrefOfField } from "../places.ts";

export function HiddenCopy({ by }: { by: Source }) {
  return (
    <p class="problem">
      The game does not load this copy. <a href={hrefOfField({ resource: by.resource })}>The one in {layerLabel(by)}</a>{" "}
      hides it.
    </p>
  );
}
