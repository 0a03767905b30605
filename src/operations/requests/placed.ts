// Creatures that stand in an area and have no file of their own, by the names that `parts` and `loot` take.
import { displayText } from "../../aurora/formats/gff/gff.ts";
import { parseGff } from "../../aurora/formats/gff/read.ts";
import { PLACED_CREATURES } from "../../aurora/phenotypes/find-creature.ts";
import { ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import { stemOf } from "../../core/paths.ts";
import { listIn, textIn } from "../../core/schema/tree.ts";
import type { Workspace } from "../../core/workspace.ts";
import { holderNames } from "../../infinity/loot/holder-names.ts";
import { creatureName } from "../../infinity/loot/items.ts";
import { parseArea } from "../../infinity/schemas/are.ts";
import type { Named } from "./search.ts";

export function placedCreatures(workspace: Workspace): Named[] {
  return workspace.remember(readAll);
}

function readAll(workspace: Workspace): Named[] {
  const [extension, read] = workspace.engine.id === "aurora" ? ["git", inAuroraArea] : ["are", inInfinityArea];
  const areas = workspace.names(extension).map((name) => workspace.require(name));
  return workspace.scan("Reading areas", areas, (area) => read(workspace, area)).flat();
}

function inAuroraArea(workspace: Workspace, area: Resource): Named[] {
  const creatures = listIn(workspace.parse(area, parseGff).root, PLACED_CREATURES);
  const tags = creatures.map((creature) => textIn(creature, "Tag")?.toLowerCase() ?? "");
  return creatures.map((creature, at) => {
    const tag = tags[at] ?? "";
    const isTagEnough = /^\w+$/.test(tag) && tags.indexOf(tag) === tags.lastIndexOf(tag);
    const names = ["FirstName", "LastName"].flatMap((label) => displayText(creature, label, workspace) || []);
    return { name: `${stemOf(area.name)}/${isTagEnough ? tag : at}`, title: names.join(" ") || tag };
  });
}

function inInfinityArea(workspace: Workspace, resource: Resource): Named[] {
  const area = workspace.parse(resource, parseArea);
  const names = holderNames(workspace, resource, area);
  return area.actors.flatMap((actor) => {
    const holder = names.get(actor);
    const own = actor.own instanceof ModscryError ? undefined : actor.own;
    return holder ? { name: holder.subject, title: (own && creatureName(workspace, own)) || holder.label } : [];
  });
}
