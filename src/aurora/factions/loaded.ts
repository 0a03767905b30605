// The faction table that a workspace's game would use, and finding a faction in it by what a person typed.

import { advice } from "../../core/advice.ts";
import { ModscryError } from "../../core/errors.ts";
import type { Layer, Resource, Source } from "../../core/layer.ts";
import { groupBy } from "../../core/maps.ts";
import type { Table } from "../../core/tables/table.ts";
import { anyOfPaths, didYouMean, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { parseGff } from "../formats/gff/read.ts";
import { holdsFactions } from "./members.ts";
import { type FactionTable, Feelings, type Pair, PC, STANDARD_NAMES, standardTable } from "./table.ts";
import { readFactionTable } from "./table-gff.ts";

export const FACTION_FILE = "repute.fac";

/** A faction's name in any letter case, or its id. */
export type FactionName = string | number;

/** A table with its look-ups. */
export class Factions {
  readonly table: FactionTable;
  readonly feelings: Feelings;
  readonly count: number;
  readonly #idsByName: ReadonlyMap<string, readonly number[]>;

  constructor(table: FactionTable) {
    this.table = table;
    this.feelings = new Feelings(table);
    this.count = table.factions.length;
    this.#idsByName = groupBy(table.factions.keys(), (id) => folded(this.name(id)));
  }

  idsNamed(name: string): readonly number[] {
    return this.#idsByName.get(folded(name)) ?? [];
  }

  name(id: number): string {
    return this.table.factions[id]?.name ?? "";
  }

  isGlobal(id: number): boolean {
    return this.table.factions[id]?.global ?? false;
  }

  /** The name for a sentence, with the id where the name alone would not tell: `Wolf (17)`. */
  label(id: number): string {
    const name = this.name(id).trim();
    if (id >= this.count || id < 0) return `id ${id}`;
    if (!/^\d*$/.test(name) && this.idsNamed(name).length === 1) return name;
    const numbered = `${name || "unnamed"} (${id})`;
    return this.idsNamed(numbered).length === 0 ? numbered : String(id);
  }

  /** `Cats about Rats`. */
  pairLabel({ perceiver, subject }: Pair): string {
    return `${this.label(perceiver)} about ${this.label(subject)}`;
  }

  /** The id that a person means: by name, by id, or by a label. A number is always an id. */
  find(typed: FactionName): number {
    const id = typedId(typed);
    if (id !== undefined && id < this.count) return id;
    if (id !== undefined)
      throw new ModscryError("not-found", `There is no faction ${id}: the ids run from 0 to ${this.count - 1}.`);
    const ids = this.idsMeant(String(typed));
    const [only] = ids;
    if (only !== undefined && ids.length === 1) return only;
    if (ids.length > 1)
      throw new ModscryError("usage", `${ids.length} factions are called "${typed}".`, {
        remedy: `Give the id instead: ${listed(ids.map(String), { joiner: "or" })}.`,
      });
    const names = this.table.factions.map(({ name }) => name);
    throw new ModscryError("not-found", `There is no faction called "${typed}".`, {
      remedy: didYouMean(String(typed), names) ?? advice("See the list with", "modscry factions"),
    });
  }

  idsMeant(typed: string): readonly number[] {
    const named = this.idsNamed(typed);
    if (named.length > 0) return named;
    if (/^players?$/.test(folded(typed))) return [PC];
    const [, name = "", digits] = /^(.*)\((\d+)\)$/.exec(typed.trim()) ?? [];
    const id = Number(digits);
    return id < this.count && folded(name) === (folded(this.name(id)) || "unnamed") ? [id] : [];
  }
}

export function typedId(typed: FactionName): number | undefined {
  return /^\s*\d+\s*$/.test(String(typed)) ? Number(typed) : undefined;
}

function folded(name: string): string {
  return name.trim().normalize().toLowerCase();
}

export interface LoadedFactions {
  readonly factions: Factions;
  /** Null where the stock values stand in. */
  readonly source: Source | null;
  /** Whether there is a `repute.fac`. */
  readonly isOwn: boolean;
  readonly notes: readonly string[];
}

export function loadFactions(workspace: Workspace): LoadedFactions {
  workspace.requireEngine("aurora", "A faction");
  return workspace.remember(load);
}

export function parseFactions(bytes: Uint8Array, encoding: string): Factions {
  return new Factions(readFactionTable(parseGff(bytes, encoding)));
}

/** `repute.2da` has a row for each subject, by position, and a column for each perceiver, by name. */
export function seededTable(repute: Table | undefined): FactionTable {
  return standardTable(({ perceiver, subject }) =>
    repute ? Math.max(0, repute.integer(subject, STANDARD_NAMES[perceiver] ?? "") ?? 0) : undefined,
  );
}

/** The faction file in use. One that was opened alone may have any name, as a copy kept for comparing does. */
export function factionFileOf(workspace: Workspace): Resource | undefined {
  const [other = FACTION_FILE, ...more] = workspace.has(FACTION_FILE) ? [] : workspace.names("fac");
  const resource = workspace.find(more.length > 0 ? FACTION_FILE : other);
  return resource?.name === FACTION_FILE || resource?.layer.role === "loose" ? resource : undefined;
}

/** The game's own copy may lie in a BIF that is absent. */
export function readableTable(workspace: Workspace, name: string): Resource | undefined {
  const resource = workspace.find(name);
  return resource?.size() === null ? undefined : resource;
}

/** Undefined for a hak or loose files without their module: any id may be right there. */
export function knownFactions(workspace: Workspace): Factions | undefined {
  const { factions, isOwn } = loadFactions(workspace);
  return isOwn || workspace.layers.some((layer) => layer.role === "module") ? factions : undefined;
}

export function noFactionFile(workspace: Workspace): ModscryError {
  const [module] = workspace.names("mod");
  const remedy = workspace.layers.some(({ role }) => role === "module")
    ? "Save the module in the toolset, which writes one."
    : advice("Name a module with", "--in", module ? `, such as ${module}.` : ".");
  const places = anyOfPaths(workspace.inputs);
  return new ModscryError("not-found", `There is no ${FACTION_FILE} in ${places}.`, { remedy });
}

function load(workspace: Workspace): LoadedFactions {
  const own = factionFileOf(workspace);
  if (own) {
    const factions = workspace.parse(own, parseFactions);
    return { factions, source: workspace.source(own), isOwn: true, notes: [] };
  }
  const seed = readableTable(workspace, "repute.2da");
  const hasUse = (layer: Layer): boolean =>
    layer.role === "module" || layer.role === "game" || [...layer.names()].some(holdsFactions);
  if (!seed && !workspace.has("repadjust.2da") && !workspace.layers.some(hasUse)) throw noFactionFile(workspace);
  const values = seed ? "the values of repute.2da" : "the game's stock values";
  const hint = workspace.layers.some(({ role }) => role === "module") ? "" : " Add a module to see its own.";
  return {
    factions: new Factions(seededTable(seed && workspace.tableOf(seed))),
    source: seed ? workspace.source(seed) : null,
    isOwn: false,
    notes: [`There is no ${FACTION_FILE}, so these are the five standard factions with ${values}.${hint}`],
  };
}
