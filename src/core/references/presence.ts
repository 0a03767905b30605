// Whether what a link points at exists. What was not seen decides what may be said.
import { attempt, ModscryError } from "../errors.ts";
import type { Resource, TableOutline } from "../layer.ts";
import { cached } from "../maps.ts";
import { outlineOf } from "../tables/outline.ts";
import type { Row, Table } from "../tables/table.ts";
import type { Workspace } from "../workspace.ts";
import { namesOf, type Target, typesOf } from "./reference.ts";

/** `blank` is a row that holds nothing, and `unknown` is whatever the open files cannot tell. */
export type Presence = "found" | "missing" | "blank" | "unknown";

/** Whether a name that no layer has is truly missing: the game's index and every listed hak are open. */
export function seesAllNames(workspace: Workspace): boolean {
  return workspace.hasGameIndex && workspace.unopenedHaks.length === 0;
}

/** The copy that satisfies a resource target, or holds a row. */
export function resourceFor(workspace: Workspace, target: Target): Resource | undefined {
  const names = target.kind === "row" ? [`${target.scope}.2da`] : target.kind === "resource" ? namesOf(target) : [];
  const found = names.flatMap((name) => workspace.find(name) ?? []);
  return found.find(({ layer }) => layer.role !== "game") ?? found[0];
}

/** For a resource, a row or a strref. Tags, factions and quests are defined in files, which the index reads. */
export function presenceOf(workspace: Workspace, target: Target): Presence {
  const { kind, scope, key } = target;
  if (kind === "strref") return workspace.talk.isPastEnd(Number(key)) ? "missing" : "unknown";
  if (kind === "row") return rowPresence(workspace, scope, Number(key));
  if (kind !== "resource" || scope === "") return "unknown";
  if (typesOf(scope).some((type) => workspace.has(`${key}.${type}`))) return "found";
  return seesAllNames(workspace) && knowsType(workspace, scope) ? "missing" : "unknown";
}

export function outlineNamed(workspace: Workspace, table: string): TableOutline | undefined {
  return cached(workspace.remember(outlines), table, () => {
    const resource = workspace.find(`${table}.2da`);
    return resource && outlineOfCopy(workspace, resource);
  });
}

/** The tables that were asked about and are there, but cannot be read. */
export function unreadTables(workspace: Workspace): string[] {
  const unread = [...workspace.remember(outlines)].flatMap(([table, outline]) => (outline ? [] : `${table}.2da`));
  return unread.filter((name) => workspace.has(name)).sort();
}

/** Undefined where it cannot be read. */
export function outlineOfCopy(workspace: Workspace, table: Resource): TableOutline | undefined {
  const { parseOutline, parseTable } = workspace.engine;
  const ofTable = ({ columns, rows }: Table): TableOutline =>
    outlineOf(columns, rows.length, (row) => rows[row] as Row);
  const outline =
    table.outline ??
    attempt(() => (parseOutline ? workspace.parse(table, parseOutline) : ofTable(workspace.parse(table, parseTable))));
  return outline instanceof ModscryError ? undefined : outline;
}

function rowPresence(workspace: Workspace, table: string, row: number): Presence {
  const outline = outlineNamed(workspace, table);
  if (!outline) return "unknown";
  if (row < outline.rowCount && !outline.isBlank(row)) return "found";
  if (workspace.unopenedHaks.length > 0) return "unknown";
  return row < outline.rowCount ? "blank" : "missing";
}

/** A server's index names no sounds at all, which does not make every sound missing. */
function knowsType(workspace: Workspace, scope: string): boolean {
  if (!/wav|bmu/.test(scope)) return true;
  return cached(workspace.remember(typesKnown), scope, () =>
    workspace.layers.some(
      (layer) => layer.role === "game" && scope.split("/").some((type) => [...layer.names(type)].length > 0),
    ),
  );
}

const outlines = (): Map<string, TableOutline | undefined> => new Map();
const typesKnown = (): Map<string, boolean> => new Map();
