// Whether a name that one file gives for another is there.

import type { Fault } from "../core/finding.ts";
import type { Layer, Resource } from "../core/layer.ts";
import { nearNames } from "../core/references/near-names.ts";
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

/** A mod whose installer was not read, and may yet make or patch any file. */
export function isUnreadMod({ role, shipped }: Layer): boolean {
  return role === "mod" && !shipped;
}

export function beforeInstalling({ layer }: Resource): Pick<Fault, "severity"> {
  return isUnreadMod(layer) ? { severity: "warning" } : {};
}

/** The weight and the hint of a fault about something that is not there. */
export function excused(holder: Resource, hint: string): Pick<Fault, "severity" | "hint"> {
  const { layer } = holder;
  const excuse = layer.role === "save" ? " The save may come from a game with other mods." : "";
  return {
    ...beforeInstalling(holder),
    hint: hint + (isUnreadMod(layer) ? " It is fine if the mod's installer supplies it." : excuse),
  };
}

/** For a missing resource that a table's own check reports. `others` are further names that would have done. */
export function missingName(
  { workspace, holder }: { workspace: Workspace; holder: Resource },
  stem: string,
  scope: string,
  others: Iterable<string> = [],
): Pick<Fault, "severity" | "hint" | "cause" | "target"> {
  const key = stem.toLowerCase();
  const near = didYouMean(key, [...others]) ?? nearNames(workspace, { kind: "resource", scope, key });
  const target = `${key}.${scope}`;
  return { ...excused(holder, near ?? `Correct the name, or add ${target}.`), cause: target, target };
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
