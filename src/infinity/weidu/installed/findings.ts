import { attempt, ModscryError } from "../../../core/errors.ts";
import type { Finding } from "../../../core/finding.ts";
import { cached } from "../../../core/maps.ts";
import { listed } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { type Blame, blame, describeSetter } from "../blame.ts";
import { installedCopy, installersOfCopy } from "./history.ts";
import { describeComponent } from "./log.ts";
import type { Setter } from "./setters.ts";

/** Gives each finding in a modded game's `override` a sentence that names the mod behind it. */
export function withMods(workspace: Workspace, findings: readonly Finding[]): (Finding & { readonly mod?: string })[] {
  const blamed = new Map<string, Blame | ModscryError>();
  return findings.map((finding) => {
    const copy = finding.layer === "override" ? installedCopy(workspace, finding.resource) : undefined;
    const touchers = copy ? installersOfCopy(workspace, copy) : [];
    if (!copy || touchers.length === 0) return finding;
    const answer = cached(blamed, copy.name, () => attempt(() => blame(workspace, copy.name)));
    const rowAt = (): number | undefined =>
      workspace.tableOf(copy).rows.find(({ line }) => line === finding.line)?.index;
    const setters = answer instanceof ModscryError ? [] : settersOf(answer, finding, rowAt);
    const names = [...new Set(setters.map(describeSetter))];
    const mod =
      names.length > 0
        ? `Set in ${copy.name} by ${listed(names, { most: 3 })}.`
        : `${copy.name} was written by ${listed(touchers.map(describeComponent).reverse(), { most: 3 })}.`;
    return { ...finding, mod };
  });
}

/** Those of the very cell or field. A component that set only its neighbour is not named for it. */
function settersOf(
  { cells, fields }: Blame,
  { path, column, cause }: Finding,
  rowAt: () => number | undefined,
): Setter[] {
  if (fields)
    return fields.filter(
      (field) => field.path === path || (field.path.startsWith(`${path}.`) && cause.includes(bare(field.value))),
    );
  const row = cells?.length ? rowAt() : undefined;
  const inRow = cells?.filter(({ position }) => position === row) ?? [];
  return inRow.filter((cell) =>
    column === undefined ? cause.split(/[ .]/).includes(bare(cell.value)) : cell.column === column,
  );
}

/** A value as a cause spells it. One that is no name matches no cause. */
function bare(value: string): string {
  return /[a-z]/i.test(value) ? value.replaceAll('"', "").toLowerCase() : "\0";
}
