import { zipSync } from "fflate";
import { assemble, outputOf } from "../../core/output.ts";
import { baseName, parentOf } from "../../core/paths.ts";
import type { Plan } from "../../core/plan.ts";
import type { Workspace } from "../../core/workspace.ts";
import { planOutputs } from "../plan-outputs.ts";

/** A plan as one file: the changed file itself, or a zip of several with their paths from the folder they share. */
export function downloadOf(workspace: Workspace, plan: Plan): { name: string; bytes(): Uint8Array } {
  // An Infinity table is a file for `override`, even where it was read from a BIF or a save.
  const outputs =
    workspace.engine.id === "infinity"
      ? plan.changes.map(({ resource, bytes }) => outputOf(resource, bytes))
      : planOutputs(workspace.disk.files, plan);
  const [first, second] = outputs;
  if (first && !second) return { name: baseName(first.file), bytes: () => assemble(first.pieces()) };

  let shared = parentOf(first?.file ?? "changes");
  while (shared !== "." && !outputs.every(({ file }) => file.startsWith(`${shared}/`)))
    shared = shared === parentOf(shared) ? "." : parentOf(shared);
  const inside = (file: string): string => (shared === "." ? file : file.slice(shared.length + 1));
  return {
    name: `${shared === "." ? "modscry" : baseName(shared)}-changes.zip`,
    bytes: () => zipSync(Object.fromEntries(outputs.map(({ file, pieces }) => [inside(file), assemble(pieces())]))),
  };
}
