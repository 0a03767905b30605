// Whether a name that one file gives for another is there.

import type { Fault } from "../core/finding.ts";
import type { LayerRole, Resource } from "../core/layer.ts";
import { cached } from "../core/maps.ts";
import { stemOf } from "../core/paths.ts";
import type { Table } from "../core/tables/table.ts";
import { didYouMean } from "../core/words.ts";
import type { Workspace } from "../core/workspace.ts";

/** A table's cell that names nothing: a star, or the usual default of 0. */
export function isEmptyCell(cell: string): boolean {
  return /^(\**|0)$/.test(cell);
}

/** WeiDU fills `%name%` in as it installs. */
export function isVariable(name: string): boolean {
  return name.includes("%");
}

/** True only where the game's index is loaded, so that a name found nowhere is truly not there. */
export function isMissing(workspace: Workspace, name: string): boolean {
  return workspace.hasGameIndex && !isVariable(name) && !workspace.has(name);
}

/** A mod's installer may yet create or patch what a file refers to, so there a broken reference is only a warning. */
export function beforeInstalling(holder: Resource): Pick<Fault, "severity"> {
  return holder.layer.role === "mod" ? { severity: "warning" } : {};
}

const EXCUSES: Partial<Record<LayerRole, string>> = {
  mod: " It is fine if the mod's installer supplies it.",
  save: " The save may come from a game with other mods.",
};

/** The weight and the hint of a fault about something that is not there. */
export function excused(holder: Resource, hint: string): Pick<Fault, "severity" | "hint"> {
  return { ...beforeInstalling(holder), hint: hint + (EXCUSES[holder.layer.role] ?? "") };
}

/** Each search for a near match reads every name, so a flood of faults goes without. */
const MOST_SEARCHES = 300;
const searches = () => ({ stems: new Map<string, string[]>(), hints: new Map<string, string | undefined>() });

/** What every fault about a missing resource shares. `others` are further names that would have done. */
export function missingName(
  { workspace, holder }: { workspace: Workspace; holder: Resource },
  stem: string,
  extension: string,
  others: Iterable<string> = [],
): Pick<Fault, "severity" | "hint" | "cause"> {
  const { stems, hints } = workspace.remember(searches);
  const cause = `${stem.toLowerCase()}.${extension}`;
  const known = (): string[] => cached(stems, extension, () => workspace.names(extension).map(stemOf));
  const near = cached(hints, cause, () =>
    hints.size < MOST_SEARCHES ? didYouMean(stem, [...others, ...known()]) : undefined,
  );
  return { ...excused(holder, near ?? `Correct the name, or add ${cause}.`), cause };
}

/** A row's label that was meant to start a comment. A # before letters may begin a mod's file name. */
export function isComment(label: string): boolean {
  return /^(\/\/|\/\*|#+$)/.test(label);
}

/** A comment has a finding of its own, so its words are not also faulted as cells. */
export function outsideComments({ rows }: Table, faults: Iterable<Fault>): Fault[] {
  const comments = new Set(rows.filter(({ label }) => isComment(label)).map(({ line }) => line));
  return [...faults].filter(({ line }) => line === undefined || !comments.has(line));
}
