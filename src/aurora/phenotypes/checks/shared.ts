// The rules that more than one check reports.
import { asAdvice } from "../../../core/advice.ts";
import type { Fault, Rule } from "../../../core/finding.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { lacksHaks } from "../doubts.ts";

export const SKINMESH: Rule = {
  id: "phenotype/skinmesh",
  severity: "warning",
  summary: "A phenotype reaches a robe or cloak only through its fallback, and skinmeshes do not inherit.",
  needsGameIndex: true,
};

export const NO_TEXTURE: Rule = {
  id: "phenotype/no-texture",
  severity: "warning",
  summary: "No PLT in a part's chain exists, nor the bitmap that its mesh names, so it is drawn untextured.",
  needsGameIndex: true,
};

export const SECOND_STEP: Rule = {
  id: "phenotype/second-step",
  severity: "warning",
  summary: "Models lie two fallbacks away from a phenotype, and the engine goes only one.",
  needsGameIndex: true,
};

/** What seems to be missing may well be in a hak that was not found, which is a finding of its own. */
export function unlessInAbsentHak(workspace: Workspace, fault: Fault): Fault {
  if (!lacksHaks(workspace)) return fault;
  const { text, action } = asAdvice(fault.hint);
  return {
    ...fault,
    severity: "note",
    hint: { text: `A hak that was not found may supply it. If not: ${text}`, action },
  };
}
