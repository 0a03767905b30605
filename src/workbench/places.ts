// Which view shows a thing best.
import { readModelName } from "../aurora/phenotypes/names.ts";
import type { EngineId } from "../core/engine.ts";
import type { Finding } from "../core/finding.ts";
import { extensionOf, stemOf } from "../core/paths.ts";
import type { Hit } from "../operations/ask/search.ts";
import { href } from "./route.ts";

interface Place {
  readonly href: string;
  readonly label: string;
}

const VIEWS: Readonly<Record<EngineId, Readonly<Record<string, readonly [view: string, label: string]>>>> = {
  infinity: { cre: ["loot", "Creature"], are: ["loot", "Area"], itm: ["loot", "Item"] },
  aurora: { utc: ["bodies", "Creature"], bic: ["bodies", "Character"], plt: ["bodies", "Texture"] },
};

export function placeOf(engine: EngineId, name: string): Place {
  const extension = extensionOf(name);
  if (extension === "2da") return { href: href("tables", stemOf(name)), label: "Table" };
  if (extension === "fac") return { href: href("factions"), label: "Factions" };
  if (engine === "aurora" && extension === "mdl" && readModelName(stemOf(name)))
    return { href: href("bodies", stemOf(name)), label: "Body part" };
  const [view, label] = VIEWS[engine][extension] ?? ["file", "File"];
  return { href: href(view, name), label };
}

export function placeOfHit(engine: EngineId, { kind, name }: Hit): Place {
  if (kind === "faction") return { href: href("factions", "", { faction: name }), label: "Faction" };
  if (kind === "placeholder") return { href: href("loot", name), label: "Treasure" };
  return placeOf(engine, name);
}

export function placeOfFinding(engine: EngineId, { resource, rule, line, path }: Finding): string {
  const extension = extensionOf(resource);
  if (extension === "2da") return href("tables", stemOf(resource), { line: line?.toString() });
  if (rule.startsWith("spawn") && extension === "are") return href("spawns", resource);
  const isDrawn =
    engine === "infinity" ? /^(loot|creature)\//.test(rule) : extension === "fac" || rule.startsWith("phenotype/");
  return isDrawn ? placeOf(engine, resource).href : href("file", resource, { path });
}
