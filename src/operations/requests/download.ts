import { zipSync } from "fflate";
import { assemble, type Output, outputOf } from "../../core/output.ts";
import { baseName, extensionOf, parentOf } from "../../core/paths.ts";
import type { Plan } from "../../core/plan.ts";
import { listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { planOutputs } from "../plan-outputs.ts";

export interface Download {
  readonly name: string;
  /** What the user must do by hand. */
  readonly warnings: readonly string[];
  bytes(): Uint8Array;
}

export function downloadOf(workspace: Workspace, plan: Plan): Download {
  // An Infinity table is a file for `override`, even where it was read from a BIF or a save.
  const isTables =
    workspace.engine.id === "infinity" &&
    plan.changes.every(
      ({ resource, renamedFrom, removed }) => extensionOf(resource) === "2da" && !renamedFrom && !removed,
    );
  const outputs = isTables
    ? plan.changes.map(({ resource, bytes }) => outputOf(resource, bytes))
    : planOutputs(workspace.disk.files, plan);
  const gone = outputs.flatMap(({ file, removed }) => (removed ? file : []));
  const warnings = gone.length > 0 ? [`A download cannot remove files. Delete ${listed(gone)} yourself.`] : [];
  return { ...asOneFile(outputs.filter(({ removed }) => !removed)), warnings };
}

/** The file itself, or a zip of several with their paths from the folder they share. */
export function asOneFile(outputs: readonly Output[]): Omit<Download, "warnings"> {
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
