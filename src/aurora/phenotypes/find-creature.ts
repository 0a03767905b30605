import { ModscryError } from "../../core/errors.ts";
import { locationOf, type Resource } from "../../core/layer.ts";
import { singleFileLayer } from "../../core/layers/file-layer.ts";
import { stemOf } from "../../core/paths.ts";
import { listIn, type Struct, textIn } from "../../core/schema/tree.ts";
import { didYouMean, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import type { Gff } from "../formats/gff/gff.ts";
import { parseGff } from "../formats/gff/read.ts";
import { NAMING } from "../formats/resource-types.ts";

export const PLACED_CREATURES = "Creature List";

export interface Creature {
  readonly name: string;
  readonly resource: Resource;
  readonly struct: Struct;
  readonly doubts: readonly string[];
}

const CREATURE_FILE = /\.(utc|bic)(\.json)?$/i;

/** A blueprint or character file by its name or path, or a placed creature as `AREA/TAG` or `AREA/POSITION`. */
export function findCreature(workspace: Workspace, typed: string): Creature {
  const [area = "", tag] = typed.split(/[\\/](.*)/);
  if (tag !== undefined && !CREATURE_FILE.test(tag) && !/[\\/]/.test(tag)) return placedCreature(workspace, area, tag);
  const resource = (!workspace.has(typed) && creatureOnDisk(workspace, typed)) || creatureNamed(workspace, typed);
  return { name: resource.name, resource, struct: workspace.parse(resource, parseCreature).root, doubts: [] };
}

function creatureOnDisk({ disk }: Workspace, typed: string): Resource | undefined {
  const path = CREATURE_FILE.test(typed) ? disk.locate(typed) : undefined;
  if (path === undefined || disk.isFolder(path)) return undefined;
  const layer = singleFileLayer(disk, path, NAMING);
  return [...layer.names()].flatMap((name) => layer.find(name))[0];
}

function creatureNamed(workspace: Workspace, typed: string): Resource {
  if (/[\\/]/.test(typed)) throw new ModscryError("not-found", "There is no such file.", { file: typed });
  const has = (...endings: string[]): boolean => endings.some((ending) => workspace.has(typed + ending));
  const isCreature = CREATURE_FILE.test(typed) || has(".utc", ".bic");
  if (!isCreature && has("", ".git", ".uti", ".mdl", ".plt"))
    throw new ModscryError("usage", `${typed} is neither a body part nor a creature.`, {
      remedy: "Give a name such as pmh0_chest001, a .utc or .bic file, or AREA/TAG.",
    });
  return workspace.resolve(typed, ["utc", "bic"]);
}

function placedCreature(workspace: Workspace, area: string, tag: string): Creature {
  const resource = workspace.resolve(area, ["git"]);
  const placed = listIn(workspace.parse(resource, parseGff).root, PLACED_CREATURES);
  const tags = placed.map((each) => textIn(each, "Tag") ?? "");
  const positions = [...tags.keys()].filter((at) => tags[at]?.toLowerCase() === tag.toLowerCase());
  const struct = placed[positions[0] ?? (/^\d+$/.test(tag) ? Number(tag) : -1)];
  if (!struct)
    throw new ModscryError("not-found", `No creature here has the tag "${tag}".`, {
      file: locationOf(resource),
      remedy:
        didYouMean(tag, tags) ??
        (tags.length > 0 ? `Its tags are ${listed([...new Set(tags)], { most: 12 })}.` : "The area has no creatures."),
    });
  const name = (last: string | number): string => `${stemOf(resource.name)}/${last}`;
  const others = listed(positions.slice(1).map(name), { most: 4, joiner: "or" });
  const doubts = others
    ? [`${positions.length} creatures have this tag, and this is the first. For another, ask for ${others}.`]
    : [];
  return { name: name(tag), resource, struct, doubts };
}

function parseCreature(bytes: Uint8Array, encoding: string): Gff {
  const gff = parseGff(bytes, encoding);
  if (/^(UTC|BIC)/i.test(gff.type)) return gff;
  throw new ModscryError("damaged", `This is not a creature: it is a GFF of type ${gff.type.trim()}.`, {
    remedy: "See whether it is another kind of file under the wrong name.",
  });
}
