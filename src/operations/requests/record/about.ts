import { attempt, ModscryError } from "../../../core/errors.ts";
import type { Source } from "../../../core/layer.ts";
import { extensionOf, stemOf } from "../../../core/paths.ts";
import { presenceOf } from "../../../core/references/presence.ts";
import type { Target } from "../../../core/references/reference.ts";
import { cellOf } from "../../../core/references/shown.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { cellSetter, describeSetter } from "../../../infinity/weidu/blame.ts";
import { indexOf } from "../../references/rules.ts";
import { resourcesMeant, targetNamed } from "../../references/target.ts";
import { copyIn } from "../copy.ts";
import { shownName } from "../search.ts";
import { type Span, shownLink, titleOf } from "./shown-link.ts";

/** What a typed target is, and whether it has anything to show of its own. */
export interface About extends Target {
  readonly title: string | undefined;
  readonly exists: boolean;
  /** For a resource, a row or a tag: whether anything has that name now. A blank row has not. */
  readonly isInUse: boolean;
  /** The copy that the engine loads instead, if any. */
  readonly hiddenBy: Source | null;
  /** The resources of its name that belong with it; for a name without a type, all that have it. */
  readonly companions: readonly string[];
}

export function about(workspace: Workspace, typed: string, file?: string): About {
  const winner = workspace.find(typed);
  const resource = winner && copyIn(workspace, winner, file);
  const target: Target = resource
    ? { kind: "resource", scope: extensionOf(resource.name), key: stemOf(resource.name) }
    : targetNamed(workspace, typed);
  const { kind, scope, key } = target;
  const kin = kind === "resource" ? indexOf(workspace).rules.companions.find((types) => types.includes(scope)) : [];
  const namesakes =
    kind === "resource" && scope === "" ? resourcesMeant(workspace, target).map(({ name }) => name) : [];
  const isRowThere = workspace.has(`${scope}.2da`) && presenceOf(workspace, target) !== "missing";
  return {
    ...target,
    title: resource ? shownName(workspace, resource) : titleOf(workspace, target),
    exists: kind === "resource" ? resource !== undefined : kind !== "row" || isRowThere,
    isInUse:
      kind === "tag"
        ? indexOf(workspace)
            .find(target)
            .references.some(({ role }) => role === "defines")
        : presenceOf(workspace, target) === "found",
    hiddenBy: winner && winner !== resource ? workspace.source(winner) : null,
    companions: [...namesakes, ...(kin ?? []).map((type) => `${key}.${type}`)].filter(
      (name) => name !== resource?.name && workspace.has(name),
    ),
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

/** For each of these texts that is a resource's name, with or without its type, that resource; of several, the bare name. */
export function resourcesCalled(workspace: Workspace, texts: readonly string[]): [text: string, resource: string][] {
  return texts.flatMap((text): [string, string][] => {
    const key = text.toLowerCase();
    const [only, other] = workspace.has(key)
      ? [workspace.require(key)]
      : resourcesMeant(workspace, { kind: "resource", scope: "", key });
    return only ? [[text, other ? key : only.name]] : [];
  });
}
