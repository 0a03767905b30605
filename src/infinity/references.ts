// Whether a name that one file gives for another is there.
import type { Fault } from "../core/finding.ts";
import type { Resource } from "../core/layer.ts";
import { stemOf } from "../core/paths.ts";
import { didYouMean } from "../core/words.ts";
import type { Workspace } from "../core/workspace.ts";
import { cached } from "./loot/cached.ts";
import { isVariable } from "./loot/items.ts";

/** True only where the game's index is loaded, so that a name found nowhere is truly not there. */
export function isMissing(workspace: Workspace, name: string): boolean {
  return workspace.hasGameIndex && !isVariable(name) && !workspace.has(name);
}

/** A mod's installer may yet create or patch what a file refers to, so there a broken reference is only a warning. */
export function beforeInstalling(holder: Resource): Pick<Fault, "severity"> {
  return holder.layer.role === "mod" ? { severity: "warning" } : {};
}

const stemsByExtension = (): Map<string, string[]> => new Map();

/** What every fault about a missing resource shares. `others` are further names that would have done. */
export function missingName(
  { workspace, holder }: { workspace: Workspace; holder: Resource },
  stem: string,
  extension: string,
  others: Iterable<string> = [],
): Pick<Fault, "severity" | "hint" | "cause"> {
  const stems = cached(workspace.remember(stemsByExtension), extension, () => workspace.names(extension).map(stemOf));
  const cause = `${stem.toLowerCase()}.${extension}`;
  const hint =
    didYouMean(stem, [...others, ...stems]) ??
    `Correct the name, or ${holder.layer.role === "mod" ? "see that the installer adds" : "add"} ${cause}.`;
  return { ...beforeInstalling(holder), hint, cause };
}
