import { ModscryError } from "../../core/errors.ts";
import { locationOf, type Resource } from "../../core/layer.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import { didYouMean, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type Gff, type GffStruct, listIn, textIn } from "../formats/gff.ts";
import { parseGff } from "../formats/gff-read.ts";

export const PLACED_CREATURES = "Creature List";

export interface Creature {
  readonly name: string;
  readonly resource: Resource;
  readonly struct: GffStruct;
  readonly doubts: readonly string[];
}

/** A blueprint or character file by its name, or a placed creature as `AREA/TAG` or `AREA/POSITION`. */
export function findCreature(workspace: Workspace, typed: string): Creature {
  const [area = "", tag] = typed.split(/[\\/](.*)/);
  if (tag === undefined) {
    const isOtherType = extensionOf(typed) !== "" && !["utc", "bic"].includes(extensionOf(typed));
    if (isOtherType && workspace.has(typed))
      throw new ModscryError("usage", `${typed} is neither a body part nor a creature.`, {
        remedy: "Give a name such as pmh0_chest001, a .utc or .bic file, or AREA/TAG.",
      });
    const resource = workspace.resolve(typed, ["utc", "bic"]);
    return { name: resource.name, resource, struct: workspace.parse(resource, parseCreature).root, doubts: [] };
  }
  if (/\.(utc|bic|json)$|[\\/]/i.test(tag))
    throw new ModscryError("not-found", "There is no such file.", { file: typed });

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
        (tags.length > 0 ? `Its tags are ${listed([...new Set(tags)], { most: 12 })}.` : undefined),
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
