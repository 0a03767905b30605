import type { Check, Rule } from "../../../core/finding.ts";
import { stemOf } from "../../../core/paths.ts";
import { meantName } from "../misnamed.ts";

const MISNAMED: Rule = {
  id: "phenotype/misnamed",
  severity: "warning",
  summary: "A model is named almost like a body part, such as pmh0_chest21, so the engine never asks for it.",
};

export const misnamedCheck: Check = {
  rules: [MISNAMED],
  reads: (name) => name.endsWith(".mdl") && meantName(stemOf(name)) !== undefined,
  *inspect(resource, workspace) {
    const meant = `${meantName(stemOf(resource.name))}.mdl`;
    // Beside a well-named copy, it is only a leftover.
    if (workspace.find(meant)?.layer === resource.layer) return;
    yield {
      rule: MISNAMED,
      message: "The engine never asks for a part by this name, so no creature shows it.",
      hint: `Rename it to ${meant}, inside as well.`,
      cause: resource.name,
    };
  },
};
