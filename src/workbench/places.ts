// Which view shows a thing best.
import { readModelName } from "../aurora/phenotypes/names.ts";
import type { EngineId } from "../core/engine.ts";
import { baseName, extensionOf, stemOf } from "../core/paths.ts";
import type { Hit } from "../operations/requests/search.ts";
import { href } from "./route.ts";

interface PageAddress {
  readonly href: string;
  readonly label: string;
}

const VIEWS: Readonly<Record<EngineId, Readonly<Record<string, readonly [view: string, label: string]>>>> = {
  infinity: { cre: ["loot", "Creature"], are: ["loot", "Area"], itm: ["loot", "Item"] },
  aurora: { utc: ["bodies", "Creature"], bic: ["bodies", "Character"], plt: ["bodies", "Texture"] },
};

export function placeOf(engine: EngineId, name: string): PageAddress {
  const extension = extensionOf(name);
  if (extension === "2da") return { href: href("tables", stemOf(name)), label: "Table" };
  if (extension === "fac") return { href: href("factions"), label: "Factions" };
  if (engine === "aurora" && extension === "mdl" && readModelName(stemOf(name)))
    return { href: href("bodies", stemOf(name)), label: "Body part" };
  const [view, label] = VIEWS[engine][extension] ?? ["file", "File"];
  return { href: href(view, name), label };
}

export function placeOfHit(engine: EngineId, { kind, name }: Hit): PageAddress {
  if (kind === "faction") return { href: href("factions", "", { faction: name }), label: "Faction" };
  if (kind === "group") return { href: href("spawns", name), label: "Spawn group" };
  if (kind === "placed") return { href: href("bodies", name), label: "Placed creature" };
  if (kind === "actor") return { href: href("loot", name), label: "Placed creature" };
  if (kind === "placeholder") return { href: href("loot", name), label: "Treasure" };
  return placeOf(engine, name);
}

interface FieldPlace {
  readonly resource: string;
  /** Which copy. */
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly path?: string | undefined;
  readonly column?: string | undefined;
  /** What is named there. */
  readonly target?: string | undefined;
}

/** One copy of a resource, at one field, line or cell. */
export function hrefOfField({ resource, file, line, path, column, target }: FieldPlace): string {
  const at = { file, line: line?.toString() };
  // The line is then the installer's, whatever it is about.
  if (file && /\.tp[2ahp]$/i.test(file)) return href("file", baseName(file).toLowerCase(), at);
  return extensionOf(resource) === "2da"
    ? href("tables", stemOf(resource), { ...at, show: "cells", column: column ?? path?.replace(/^row \d+, /, "") })
    : href("file", resource, { ...at, path, target: line === undefined ? undefined : target });
}

/** A resource, row, tag, faction, string or quest, as `uses` spells it. */
export function hrefOfTarget(target: string): string {
  return /^[^:]+\.2da$/.test(target) ? href("tables", stemOf(target)) : href("file", target);
}
