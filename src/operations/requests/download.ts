import { zipSync } from "fflate";
import { attempt, ModscryError } from "../../core/errors.ts";
import { assemble, type Output, outputOf } from "../../core/output.ts";
import { baseName, extensionOf, parentOf } from "../../core/paths.ts";
import type { Change, Plan } from "../../core/plan.ts";
import { listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { gameFolderOf } from "../../infinity/weidu/surroundings.ts";
import { weiduMod } from "../../infinity/weidu/write/mod.ts";
import { planPatches } from "../../infinity/weidu/write/plan-patches.ts";
import { planOutputs } from "../plan-outputs.ts";

export interface Download {
  readonly name: string;
  /** What the user must do by hand. */
  readonly warnings: readonly string[];
  bytes(): Uint8Array;
}

/** Whether WeiDU patches can say all that a plan does. */
export function canBeMod(saved: Workspace, plan: Plan): boolean {
  return saved.engine.id === "infinity" && Array.isArray(attempt(() => planPatches(saved, plan)));
}

/** A zip of a WeiDU mod that makes just these changes, and so leaves other mods' changes to the same files alone. */
export function modOf(saved: Workspace, plan: Plan, name: string): Uint8Array {
  if (isModNameTaken(saved, name))
    throw new ModscryError("refused", `There is a mod called ${name} already, and this one would overwrite it.`, {
      remedy: "Choose another name.",
    });
  const outputs = weiduMod(baseName(name), {
    title: `Changes to ${listed(
      plan.changes.map(({ resource }) => resource),
      { most: 5 },
    )}`,
    notes: plan.changes.flatMap(({ resource, details }) =>
      details.map((detail) => `${resource}, ${detail.replace("→", "->")}`),
    ),
    patches: planPatches(saved, plan),
    encoding: saved.encoding,
  });
  return zipOf(outputs, (file) => file);
}

function isModNameTaken({ disk, layers }: Workspace, name: string): boolean {
  const game = gameFolderOf(layers);
  const isInGame =
    game !== undefined && (disk.folder(game, name) ?? disk.file(game, `setup-${name}.tp2`)) !== undefined;
  return (
    isInGame || layers.some(({ role, path }) => role === "mod" && baseName(path).toLowerCase() === name.toLowerCase())
  );
}

function zipOf(outputs: readonly Output[], pathOf: (file: string) => string): Uint8Array {
  return zipSync(Object.fromEntries(outputs.map(({ file, pieces }) => [pathOf(file), assemble(pieces())])));
}

export function downloadOf(workspace: Workspace, plan: Plan): Download {
  // An Infinity table is a file for `override`, even where it was read from a BIF or a save, or an installer makes it.
  const isForOverride = ({ resource, inArchive }: Change): boolean =>
    workspace.engine.id === "infinity" &&
    extensionOf(resource) === "2da" &&
    (inArchive || workspace.find(resource)?.built !== undefined);
  const outputs = [
    ...plan.changes.filter(isForOverride).map(({ resource, bytes }) => outputOf(resource, bytes)),
    ...planOutputs(workspace.disk.files, { ...plan, changes: plan.changes.filter((change) => !isForOverride(change)) }),
  ];
  const gone = outputs.flatMap(({ file, removed }) => (removed ? file : []));
  const warnings = gone.length > 0 ? [`A download cannot remove files. Delete ${listed(gone)} yourself.`] : [];
  return { ...asOneFile(outputs.filter(({ removed }) => !removed)), warnings };
}

/** The file itself, or a zip of several with their paths from the folder they share. */
function asOneFile(outputs: readonly Output[]): Omit<Download, "warnings"> {
  const [first, second] = outputs;
  if (first && !second) return { name: baseName(first.file), bytes: () => assemble(first.pieces()) };

  let shared = parentOf(first?.file ?? "changes");
  while (shared !== "." && !outputs.every(({ file }) => file.startsWith(`${shared}/`)))
    shared = shared === parentOf(shared) ? "." : parentOf(shared);
  const inside = (file: string): string => (shared === "." ? file : file.slice(shared.length + 1));
  return {
    name: `${shared === "." ? "modscry" : baseName(shared)}-changes.zip`,
    bytes: () => zipOf(outputs, inside),
  };
}
