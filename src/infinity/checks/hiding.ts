import { advice } from "../../core/advice.ts";
import type { Check, Rule } from "../../core/finding.ts";
import { layerNameOf } from "../../core/layer.ts";

const HIDES: Rule = {
  id: "file/hides-another",
  severity: "note",
  summary: "A file replaces a copy lower in the look-up order, whole.",
};

export const hiding: Check = {
  rules: [HIDES],
  *survey(workspace) {
    for (const layer of workspace.layers.filter(({ role }) => role !== "game" && role !== "save"))
      for (const name of layer.names()) {
        const [resource, ...others] = workspace.copies(name);
        const hidden = others.find((copy) => copy.layer !== layer);
        if (resource?.layer !== layer || !hidden) continue;
        const message = `It replaces the copy in ${layerNameOf(hidden)}.`;
        const hint = advice("See what that changes with", `modscry which ${name} --diff`);
        yield { rule: HIDES, resource, message, hint, cause: hidden.layer.name };
      }
  },
};
