// The objects that hold a faction's id, wherever the schemas have one.
import { detached } from "../../core/detached.ts";
import { attempt, damaged } from "../../core/errors.ts";
import { layerNameOf, type Resource } from "../../core/layer.ts";
import { cached } from "../../core/maps.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import type { Schema } from "../../core/schema/schema.ts";
import { describePath, type FieldPath, fieldsIn, numberIn, type Struct, textIn } from "../../core/schema/tree.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isBinaryGff, parseBinaryGff } from "../formats/gff/binary.ts";
import { displayText, type Gff } from "../formats/gff/gff.ts";
import { parseGff } from "../formats/gff/read.ts";
import { OBJECTS } from "../schemas/gff/area.ts";
import { NO_FACTION } from "./table.ts";

/** A `trap` is the trap on a door or placeable, which has a faction of its own in a saved area. */
export type HolderKind = "creature" | "placeable" | "door" | "trigger" | "encounter" | "trap";

const factionLabels = (schema: Schema): string[] =>
  Object.keys(schema).filter((label) => schema[label]?.points?.kind === "faction");

const KINDS = OBJECTS.map((object) => ({ ...object, labels: factionLabels(object.schema) })).filter(
  ({ labels }) => labels.length > 0,
);
type Kind = (typeof KINDS)[number];
const EXTENSIONS: readonly string[] = [...KINDS.map(({ type }) => type), "git"];
const NAME_LABELS = ["FirstName", "LocName", "LocalizedName"];
const LABELS_READ = new Set([
  ...KINDS.flatMap(({ list, labels }) => [list, ...labels]),
  ...[...NAME_LABELS, "TemplateResRef", "Tag", "Plot", "Static", "TrapFlag"],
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

const read = new WeakMap<Resource, Holder[]>();

export function holdersOf(workspace: Workspace, resource: Resource): Holder[] {
  return cached(read, resource, () => holdersIn(skimmed(workspace, resource), resource, workspace));
}

/** JSON has to be read whole, so that parse is the one that the checks share. */
function skimmed(workspace: Workspace, resource: Resource): Gff {
  return workspace.parse(resource, resource.storage === "json" ? parseGff : skim);
}

function skim(bytes: Uint8Array, encoding: string): Gff {
  return isBinaryGff(bytes) ? parseBinaryGff(bytes, encoding, LABELS_READ) : parseGff(bytes, encoding);
}

/** The id in a blueprint, where there is one that can be read. */
export function blueprintId(workspace: Workspace, blueprint: Resource | undefined): number | undefined {
  const holders = blueprint && attempt(() => holdersOf(workspace, blueprint));
  return Array.isArray(holders) ? holders[0]?.id : undefined;
}

function holdersIn({ type, root }: Gff, resource: Resource, { encoding }: Workspace): Holder[] {
  const extension = extensionOf(resource.name);
  // Read as the wrong kind, its id would be passed over without a word.
  const stored = type.trim().toLowerCase();
  if (stored !== extension)
    throw damaged(`Its name says ${extension.toUpperCase()}, but it holds a ${type.trim()}.`, { remedy: "Rename it." });
  const holders: Holder[] = [];
  const addHolders = (struct: Struct, object: Kind, place: FieldPath): void => {
    for (const { label, type, value } of object.labels.flatMap((label) => fieldsIn(struct, label))) {
      const path = [...place, label];
      if (typeof value !== "number")
        throw damaged(`This should be a number, not a ${type}.`, { path: describePath(path) });
      const names = NAME_LABELS.map((name) => displayText(struct, name, { encoding, talk: OWN_TEXT_ONLY }));
      const isPlaced = place.length > 0;
      holders.push({
        resource,
        path,
        id: value >>> 0,
        kind: label.startsWith("Trap") ? "trap" : (object.kind as HolderKind),
        isPlaced,
        tag: detached(textIn(struct, "Tag") ?? ""),
        name: detached(names.find(Boolean) ?? ""),
        blueprint: isPlaced
          ? detached(`${textIn(struct, "TemplateResRef")?.toLowerCase() ?? ""}.${object.type}`)
          : resource.name,
        isPlot: !!numberIn(struct, "Plot"),
        isStatic: !!numberIn(struct, "Static"),
        isTrap: !!numberIn(struct, "TrapFlag"),
      });
    }
  };
  const blueprint = KINDS.find((kind) => kind.type === extension);
  if (blueprint) addHolders(root, blueprint, []);
  else
    for (const { label, type, value } of root.fields) {
      const object = KINDS.find(({ list }) => list === label);
      if (object && type === "list") for (const [at, item] of value.entries()) addHolders(item, object, [label, at]);
    }
  return holders;
}

/** The copies that the game loads, apart from its own stock blueprints. */
export function loadedHolderFiles(workspace: Workspace): Resource[] {
  const own = workspace.layers.filter((layer) => layer.role !== "game");
  const names = new Set(own.flatMap((layer) => [...layer.names()].filter(holdsFactions)));
  return [...names].sort().flatMap((name) => workspace.find(name) ?? []);
}

export function loadedHolders(workspace: Workspace): readonly Holder[] {
  return workspace.remember(readLoaded);
}

function readLoaded(workspace: Workspace): Holder[] {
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
