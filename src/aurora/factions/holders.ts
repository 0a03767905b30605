// Every place outside `repute.fac` that stores a faction's id.

import { attempt, damaged } from "../../core/errors.ts";
import { layerNameOf, type Resource } from "../../core/layer.ts";
import { cached } from "../../core/maps.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import {
  describePath,
  type FieldPath,
  fieldIn,
  listIn,
  numberIn,
  type Struct,
  textIn,
} from "../../core/schema/tree.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isBinaryGff, parseBinaryGff } from "../formats/gff/binary.ts";
import { displayText, type Gff } from "../formats/gff/gff.ts";
import { parseGff } from "../formats/gff/read.ts";
import { NO_FACTION } from "./table.ts";

/** A `trap` is the trap on a door or placeable, which has a faction of its own in a saved area. */
export type HolderKind = "creature" | "placeable" | "door" | "trigger" | "encounter" | "trap";

export const PLACES = [
  { kind: "creature", blueprint: "utc", list: "Creature List", field: "FactionID", name: "FirstName" },
  { kind: "placeable", blueprint: "utp", list: "Placeable List", field: "Faction", name: "LocName" },
  { kind: "door", blueprint: "utd", list: "Door List", field: "Faction", name: "LocName" },
  { kind: "trigger", blueprint: "utt", list: "TriggerList", field: "Faction", name: "LocalizedName" },
  { kind: "encounter", blueprint: "ute", list: "Encounter List", field: "Faction", name: "LocalizedName" },
] as const;

export const AREA = "git";
export const TRAP_FIELD = "TrapFaction";
// A character file's FactionID is a party number of the running game, so `bic` is not among them.
const EXTENSIONS: readonly string[] = [...PLACES.map(({ blueprint }) => blueprint), AREA];
const LABELS_READ = new Set([
  ...PLACES.flatMap(({ list, field, name }) => [list, field, name]),
  ...[TRAP_FIELD, "TemplateResRef", "Tag", "Plot", "Static", "TrapFlag"],
]);
const OWN_TEXT_ONLY = { text: () => undefined };

/** An object that holds a faction's id. */
export interface Holder {
  readonly resource: Resource;
  readonly path: FieldPath;
  readonly id: number;
  readonly kind: HolderKind;
  readonly isPlaced: boolean;
  readonly tag: string;
  readonly name: string;
  /** With its extension: the file itself, or what a placed object was made from. */
  readonly blueprint: string;
  readonly isPlot: boolean;
  readonly isStatic: boolean;
  readonly isTrap: boolean;
}

/** A blueprint or a placed object, as answers show it. */
export interface FactionMember {
  /** The faction id that it holds. */
  readonly id: number;
  readonly kind: HolderKind;
  readonly resource: string;
  readonly path: string;
  /** Null for a blueprint. */
  readonly area: string | null;
  readonly tag: string;
  /** Empty where its name is only in a talk table. */
  readonly name: string;
  readonly layer: string;
}

export function holdsFactions(name: string): boolean {
  return EXTENSIONS.includes(extensionOf(name));
}

export function isDangling(id: number, factionCount: number): boolean {
  return id >= factionCount && id !== NO_FACTION;
}

export function holdersOf(workspace: Workspace, resource: Resource): Holder[] {
  return cached(workspace.remember(holdersRead), resource, () =>
    holdersIn(skimmed(workspace, resource), resource, workspace.encoding),
  );
}

/** JSON has to be read whole, so that parse is the one that the checks share. */
function skimmed(workspace: Workspace, resource: Resource): Gff {
  return workspace.parse(resource, resource.storage === "json" ? parseGff : skim);
}

function skim(bytes: Uint8Array, encoding: string): Gff {
  return isBinaryGff(bytes) ? parseBinaryGff(bytes, encoding, LABELS_READ) : parseGff(bytes, encoding);
}

function holdersRead(): Map<Resource, Holder[]> {
  return new Map();
}

/** The id in a blueprint, where there is one that can be read. */
export function blueprintId(workspace: Workspace, blueprint: Resource | undefined): number | undefined {
  const holders = blueprint && attempt(() => holdersOf(workspace, blueprint));
  return Array.isArray(holders) ? holders[0]?.id : undefined;
}

export function holdersIn({ type, root }: Gff, resource: Resource, encoding: string | undefined): Holder[] {
  const extension = extensionOf(resource.name);
  // Read as the wrong kind, its id would be passed over without a word.
  const stored = type.trim().toLowerCase();
  if (stored !== extension && EXTENSIONS.includes(stored))
    throw damaged(`Its name says ${extension.toUpperCase()}, but it holds a ${type.trim()}.`, { remedy: "Rename it." });

  const holders: Holder[] = [];
  const add = (place: (typeof PLACES)[number], struct: Struct, path: FieldPath): void => {
    const isPlaced = path.length > 0;
    const template = `${textIn(struct, "TemplateResRef")?.toLowerCase() ?? ""}.${place.blueprint}`;
    for (const label of [place.field, TRAP_FIELD]) {
      const field = fieldIn(struct, label);
      if (!field) continue;
      if (typeof field.value !== "number")
        throw damaged(`This should be a number, not a ${field.type}.`, { path: describePath([...path, label]) });
      holders.push({
        resource,
        path: [...path, label],
        id: field.value >>> 0,
        kind: label === place.field ? place.kind : "trap",
        isPlaced,
        tag: detached(textIn(struct, "Tag") ?? ""),
        name: detached(displayText(struct, place.name, { encoding, talk: OWN_TEXT_ONLY }) ?? ""),
        blueprint: isPlaced ? detached(template) : resource.name,
        isPlot: !!numberIn(struct, "Plot"),
        isStatic: !!numberIn(struct, "Static"),
        isTrap: !!numberIn(struct, "TrapFlag"),
      });
    }
  };
  for (const place of PLACES) {
    if (extension === place.blueprint) add(place, root, []);
    if (extension === AREA)
      for (const [at, item] of listIn(root, place.list).entries()) add(place, item, [place.list, at]);
  }
  return holders;
}

/** A slice of a string keeps the whole file's text in memory, so what outlives the scan is copied. */
function detached(text: string): string {
  return ` ${text}`.slice(1);
}

/** The copies that the game loads, apart from its own stock blueprints. */
export function loadedHolderFiles(workspace: Workspace): Resource[] {
  const own = workspace.layers.filter((layer) => layer.role !== "game");
  const names = new Set(own.flatMap((layer) => [...layer.names()].filter(holdsFactions)));
  return [...names].sort().flatMap((name) => workspace.find(name) ?? []);
}

export function loadedHolders(workspace: Workspace): Holder[] {
  return workspace.scan("Reading factions", loadedHolderFiles(workspace), (file) => holdersOf(workspace, file)).flat();
}

export function memberOf({ id, kind, resource, path, isPlaced, tag, name }: Holder): FactionMember {
  const area = isPlaced ? stemOf(resource.name) : null;
  return { id, kind, resource: resource.name, path: describePath(path), area, tag, name, layer: layerNameOf(resource) };
}

/** `rat.utc`, or `quay/cellar_door` for a placed object. */
export function holderName({ resource, isPlaced, tag, blueprint }: Holder): string {
  return isPlaced ? `${stemOf(resource.name)}/${tag || stemOf(blueprint)}` : resource.name;
}
