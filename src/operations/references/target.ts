// From what a person typed to a target.
import { knownFactions, loadFactions, typedId } from "../../aurora/factions/loaded.ts";
import { RESOURCE_TYPES as AURORA_TYPES } from "../../aurora/formats/resource-types.ts";
import { ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import { baseName, extensionOf, normalizePath, stemOf, withoutJson } from "../../core/paths.ts";
import type { Target } from "../../core/references/reference.ts";
import { didYouMean, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { RESOURCE_TYPES as INFINITY_TYPES } from "../../infinity/formats/resource-types.ts";
import { indexOf } from "./rules.ts";

const SPELLINGS = "Write guard.utc, guard, tag:WP_INN, appearance.2da:12, strref:1234, faction:Rats or journal:QUEST.";

/** The target need not exist: who names a missing script is a fair question. */
export function targetNamed(workspace: Workspace, typed: string): Target {
  const text = typed.trim();
  const [, head, rest = ""] = /^(tag|strref|faction|journal|[^:\\/]+\.2da):(.*)$/is.exec(text) ?? [];
  const kind = head?.toLowerCase();
  if (kind === undefined) return resourceTarget(workspace, text);
  if (rest === "") throw notATarget(typed);
  if (kind === "tag") return { kind, scope: "", key: rest };
  if (kind === "faction")
    return { kind, scope: "", key: String(typedId(rest) ?? loadFactions(workspace).factions.find(rest)) };
  if (kind === "journal") {
    const [, scope = rest, key = ""] = /^(.+):(\d+)$/.exec(rest) ?? [];
    return { kind, scope, key };
  }
  if (kind !== "strref")
    return { kind: "row", scope: stemOf(kind), key: String(rowNamed(workspace, stemOf(kind), rest)) };
  if (!/^\d{1,10}$/.test(rest)) throw notATarget(typed);
  return { kind, scope: "", key: String(Number(rest)) };
}

/** A row's position, from its number or its label. */
export function rowNamed(workspace: Workspace, name: string, typed: string): number {
  const isInfinity = workspace.engine.id === "infinity";
  if (/^\d{1,9}$/.test(typed) && !isInfinity) return Number(typed);
  const table = workspace.table(name);
  if (isInfinity) return table.row(typed).index;
  const column = table.columnIndex("label") ?? 0;
  const labels = table.rows.map((row) => table.cell(row, column) ?? "");
  const [only, ...others] = labels.flatMap((label, at) => (label.toLowerCase() === typed.toLowerCase() ? [at] : []));
  if (only === undefined)
    throw new ModscryError("not-found", `${name}.2da has no row labelled "${typed}".`, {
      remedy: didYouMean(typed, labels) ?? "Give the row's number.",
    });
  if (others.length === 0) return only;
  throw new ModscryError("usage", `Several rows of ${name}.2da are labelled "${typed}".`, {
    remedy: `Give the number: ${listed([only, ...others].map(String), { joiner: "or", most: 8 })}.`,
  });
}

/** What a numbered thing is called. */
export function labelOf(workspace: Workspace, { kind, scope, key }: Target): string | undefined {
  if (kind === "faction") return knownFactions(workspace)?.name(Number(key));
  if (kind === "strref") return workspace.talk.text(Number(key));
  const table = kind === "row" ? indexOf(workspace).schemaContext().table(scope) : undefined;
  return table?.cell(Number(key), table.columnIndex("label") ?? 0) ?? undefined;
}

/** The copies in use that a resource target means: without a type, one of each type. */
export function resourcesMeant(workspace: Workspace, { scope, key }: Target): Resource[] {
  const types = scope === "" ? workspace.remember(typesPresent) : scope.split("/");
  return types.flatMap((type) => workspace.find(`${key}.${type}`) ?? []);
}

function typesPresent(workspace: Workspace): string[] {
  const own = indexOf(workspace)
    .ownResources()
    .map(({ name }) => extensionOf(name));
  return [...new Set([...indexOf(workspace).rules.formats.flatMap(({ extensions }) => extensions), ...own])];
}

function resourceTarget(workspace: Workspace, text: string): Target {
  const name = withoutJson(baseName(normalizePath(text)).toLowerCase());
  if (stemOf(name) === "" || /[:*?]/.test(name)) throw notATarget(text);
  const scope = extensionOf(name);
  const types = workspace.engine.id === "aurora" ? AURORA_TYPES : INFINITY_TYPES;
  if (scope !== "" && !types.has(scope) && !workspace.has(name) && !indexOf(workspace).formatOf(name))
    throw new ModscryError("usage", `${workspace.engine.title} has no resources of the type .${scope}.`, {
      remedy: "Correct the ending, or leave it out.",
    });
  return { kind: "resource", scope, key: stemOf(name) };
}

function notATarget(typed: string): ModscryError {
  return new ModscryError("usage", `"${typed}" names nothing that a file can point at.`, { remedy: SPELLINGS });
}
