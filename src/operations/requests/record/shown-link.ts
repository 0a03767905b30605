// A link as the page draws it: where it leads, and whether anything is there.
import { transitionsOf } from "../../../aurora/areas/transitions.ts";
import { knownFactions } from "../../../aurora/factions/loaded.ts";
import { attempt, ModscryError } from "../../../core/errors.ts";
import { isBuilt } from "../../../core/references/matching.ts";
import { presenceOf, resourceFor } from "../../../core/references/presence.ts";
import { describeTarget, type Link, type Target } from "../../../core/references/reference.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { resourcesMeant } from "../../references/target.ts";

export interface ShownLink {
  /** As `uses` takes it. */
  readonly target: string;
  /** `missing` is a fault. `absent` is not there either, but the engine may do without it, or a check of its own judges it. */
  readonly state: "found" | "missing" | "absent" | "unknown";
  /** False where a string merely equals the name. */
  readonly certain: boolean;
}

/** A piece of text, which may be a name. */
export interface Span {
  readonly text: string;
  readonly link?: ShownLink;
}

/** Undefined for what leads nowhere in particular: a built name, or a string that is no resource's name. */
export function shownLink(workspace: Workspace, link: Link): ShownLink | undefined {
  const { to, certain, loss } = link;
  if (isBuilt(link)) return undefined;
  if (to.kind === "name" || (to.kind === "resource" && to.scope === "")) {
    const [resource] = resourcesMeant(workspace, { ...to, scope: "", key: to.key.toLowerCase() });
    return resource && { target: resource.name, state: "found", certain };
  }
  const target = (to.kind === "resource" && resourceFor(workspace, to)?.name) || describeTarget(to);
  const isThere = exists(workspace, link);
  if (isThere === false && !certain) return undefined;
  // A transition has no loss in its schema, since a check of its own judges it.
  const lack = loss === null && to.kind !== "tag" ? "absent" : "missing";
  return { target, state: isThere === undefined ? "unknown" : isThere ? "found" : lack, certain };
}

function exists(workspace: Workspace, { to, role, path }: Link): boolean | undefined {
  if (role === "defines") return true;
  if (to.kind === "faction") {
    const factions = factionsIn(workspace);
    return factions && Number(to.key) < factions.count;
  }
  if (to.kind === "tag" && path && /door|waypoint/.test(to.scope))
    return workspace.remember(deadTags).has(`${to.scope} ${to.key}`) ? false : undefined;
  const presence = presenceOf(workspace, to);
  return presence === "unknown" ? undefined : presence === "found";
}

function deadTags(workspace: Workspace): Set<string> {
  const dead = transitionsOf(workspace)?.filter(
    ({ link, holders }) => holders.length === 0 && !link.to.scope.includes("/"),
  );
  return new Set(dead?.map(({ link: { to } }) => `${to.scope} ${to.key}`));
}

/** What a number stands for: a row's label, a faction's name or a string's text. */
export function titleOf(workspace: Workspace, { kind, scope, key }: Target): string | undefined {
  if (kind === "strref") return workspace.talk.text(Number(key));
  if (kind === "faction") {
    const factions = factionsIn(workspace);
    return factions && Number(key) < factions.count ? factions.label(Number(key)) : undefined;
  }
  const table = kind === "row" ? attempt(() => workspace.findTable(scope)) : undefined;
  const row = table instanceof ModscryError ? undefined : table?.rows[Number(key)];
  if (!row || !table || table instanceof ModscryError) return undefined;
  return table.dialect === "aurora" ? (table.cell(row, table.columnIndex("label") ?? 0) ?? undefined) : row.label;
}

function factionsIn(workspace: Workspace): ReturnType<typeof knownFactions> {
  const factions = attempt(() => knownFactions(workspace));
  return factions instanceof ModscryError ? undefined : factions;
}
