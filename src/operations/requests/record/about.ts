import { attempt, ModscryError } from "../../../core/errors.ts";
import { extensionOf, stemOf } from "../../../core/paths.ts";
import { presenceOf } from "../../../core/references/presence.ts";
import type { Target } from "../../../core/references/reference.ts";
import { cellOf } from "../../../core/references/shown.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { cellSetter, describeSetter } from "../../../infinity/weidu/blame.ts";
import { indexOf } from "../../references/rules.ts";
import { targetNamed } from "../../references/target.ts";
import { copyIn } from "../copy.ts";
import { shownName } from "../search.ts";
import { type Span, shownLink, titleOf } from "./shown-link.ts";

/** What a typed target is, and whether it has anything to show of its own. */
export interface About extends Target {
  readonly title: string | undefined;
  readonly exists: boolean;
  /** The resources of its name that belong with it. */
  readonly companions: readonly string[];
}

export function about(workspace: Workspace, typed: string): About {
  const resource = workspace.find(typed);
  const target: Target = resource
    ? { kind: "resource", scope: extensionOf(resource.name), key: stemOf(resource.name) }
    : targetNamed(workspace, typed);
  const { kind, scope, key } = target;
  const kin = kind === "resource" ? indexOf(workspace).rules.companions.find((types) => types.includes(scope)) : [];
  const isRowThere = workspace.has(`${scope}.2da`) && presenceOf(workspace, target) !== "missing";
  return {
    ...target,
    title: resource ? shownName(workspace, resource) : titleOf(workspace, target),
    exists: kind === "resource" ? resource !== undefined : kind !== "row" || isRowThere,
    companions: (kin ?? [])
      .map((type) => `${key}.${type}`)
      .filter((name) => name !== resource?.name && workspace.has(name)),
  };
}

export interface ShownCell {
  readonly column: string;
  readonly value: Span;
  /** What the value stands for. */
  readonly words: string | undefined;
  /** The WeiDU component that set it. */
  readonly setBy: string | undefined;
}

/** A table's row, with its names as links. */
export function rowCells(workspace: Workspace, name: string, position: number, file?: string): ShownCell[] {
  const resource = copyIn(workspace, workspace.resolve(name, ["2da"]), file);
  const table = workspace.tableOf(resource);
  const isInstalled = workspace.engine.id === "infinity" && resource === workspace.find(resource.name);
  const row = table.rows[position];
  const all = attempt(() => indexOf(workspace).linksOf(resource));
  const links = all instanceof ModscryError ? [] : all.filter((link) => cellOf(link)?.row === position);
  return (row ? table.cells(row) : []).map((cell, at) => {
    const column = table.columns[at] ?? "";
    const own = links.find((link) => cellOf(link)?.column === column);
    const setter = isInstalled ? cellSetter(workspace, resource.name, position, column) : undefined;
    const link = own && shownLink(workspace, own);
    return {
      column,
      value: { text: cell ?? "****", ...(link && { link }) },
      setBy: setter && describeSetter(setter),
      words: own && titleOf(workspace, own.to),
    };
  });
}
