// The blueprints and placed objects that hold a row's number, by BioWare's format documents.
import type { Resource } from "../../core/layer.ts";
import { extensionOf } from "../../core/paths.ts";
import { describePath, type FieldPath, type Struct, textIn } from "../../core/schema/tree.ts";
import type { Workspace } from "../../core/workspace.ts";
import { parseGff } from "../formats/gff/read.ts";

export interface RowUser {
  readonly row: number;
  readonly resource: string;
  readonly path: string;
  readonly tag: string;
}

/** A field's label, and where several kinds of object have it, the blueprints and lists that are meant. */
type Reference = readonly [label: string, within?: RegExp];

const DOOR = /^(utd|Door List)$/;
const REFERENCES: Readonly<Record<string, readonly Reference[]>> = {
  "appearance.2da": [["Appearance_Type"], ["Appearance", /^CreatureList$/]],
  "phenotype.2da": [["Phenotype"]],
  "placeables.2da": [["Appearance", /^(utp|Placeable List)$/]],
  "doortypes.2da": [["Appearance", DOOR]],
  "genericdoors.2da": [
    ["GenericType", DOOR],
    ["GenericType_New", DOOR],
  ],
  "portraits.2da": [["PortraitId"]],
  "baseitems.2da": [["BaseItem"]],
  "racialtypes.2da": [["Race"]],
  "classes.2da": [["Class"]],
  "feat.2da": [["Feat"]],
  "spells.2da": [["Spell"]],
  "soundset.2da": [["SoundSetFile"]],
  "wingmodel.2da": [["Wings"], ["Wings_New"]],
  "tailmodel.2da": [["Tail"], ["Tail_New"]],
  "loadscreens.2da": [["LoadScreenID"]],
};

const HOLDERS = /^(ut[cdeimpt]|git|are|bic)$/;

export function hasKnownUsers(table: string): boolean {
  return Object.hasOwn(REFERENCES, table);
}

/** Looks in every copy outside the game's own files, since a hidden one may be the side's that moved. */
export function rowUsers(workspace: Workspace, table: string, rows: ReadonlySet<number>): RowUser[] {
  const resources = workspace.layers
    .filter((layer) => layer.role !== "game")
    .flatMap((layer) =>
      [...layer.names()]
        .filter((name) => HOLDERS.test(extensionOf(name)))
        .sort()
        .flatMap((name) => layer.find(name)),
    );
  const references = REFERENCES[table] ?? [];
  const usersIn = (resource: Resource): RowUser[] => {
    const users: RowUser[] = [];
    const visit = (struct: Struct, holder: string, path: FieldPath, outerTag: string): void => {
      const tag = textIn(struct, "Tag") ?? outerTag;
      for (const { label, type, value } of struct.fields) {
        if (type === "struct") visit(value, label, [...path, label], tag);
        else if (type === "list")
          for (const [at, item] of value.entries()) visit(item, label, [...path, label, at], tag);
        else if (typeof value === "number" && rows.has(value))
          if (references.some(([wanted, within]) => wanted === label && (within?.test(holder) ?? true)))
            users.push({ row: value, resource: resource.name, path: describePath([...path, label]), tag });
      }
    };
    visit(workspace.parse(resource, parseGff).root, extensionOf(resource.name), [], "");
    return users;
  };
  return workspace.scan(`Looking for users of ${table}`, resources, usersIn).flat();
}
