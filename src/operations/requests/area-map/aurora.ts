import { moduleAreas } from "../../../aurora/areas/module-areas.ts";
import { tagsIn } from "../../../aurora/areas/transitions.ts";
import { attempt } from "../../../core/errors.ts";
import type { Resource } from "../../../core/layer.ts";
import { groupBy } from "../../../core/maps.ts";
import { extensionOf, stemOf } from "../../../core/paths.ts";
import { fitsPattern, isBuilt } from "../../../core/references/matching.ts";
import type { Reference } from "../../../core/references/reference.ts";
import { describePath } from "../../../core/schema/tree.ts";
import { listed } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { indexOf } from "../../references/rules.ts";
import { type AreaGraph, visitUses, type Way } from "./graph.ts";

export function auroraAreas(workspace: Workspace): AreaGraph {
  const module = moduleAreas(workspace);
  const areas = [...(module?.loaded ?? workspace.names("git").map(stemOf))];
  const gits = areas.flatMap((area) => workspace.find(`${area}.git`) ?? []);
  const read = workspace.scan("Reading areas", gits, (git) => tagsIn(workspace, git));
  const lost = areas.filter(
    (area) => attempt(() => tagsIn(workspace, workspace.require(`${area}.git`))) instanceof Error,
  );
  const gaps =
    lost.length > 0
      ? [
          `The contents of ${listed(lost, { most: 5 })} are missing or cannot be read. Ways to there show as dead, and ways from there are not seen.`,
        ]
      : [];
  const tagged = read.flatMap((each) => each.tagged);
  const landingKinds = workspace.game.id === "nwn" ? /^(door|waypoint|trigger)$/ : /^(door|waypoint)$/;
  const landings = groupBy(
    tagged.filter(({ to }) => landingKinds.test(to.scope)),
    ({ to }) => to.key,
  );
  const ways = read
    .flatMap(({ exits }) => exits)
    // With both kinds in its scope, it is set to lead nowhere.
    .filter(({ link }) => !link.to.scope.includes("/"))
    .flatMap(({ link, isScripted }) => waysOf(link, isScripted, landings.get(link.to.key) ?? []));

  const { namedBy, notes } = namedAreas(workspace, areas, tagged);
  const entry = module?.entry?.to.key;
  return {
    areas,
    ways,
    starts: new Map(
      entry === undefined
        ? areas.map((area) => [area, "No module.ifo says where play starts"])
        : [[entry, "Play starts here"]],
    ),
    namedBy,
    gaps,
    notes: [...notes, "A script that builds a destination's whole name as it runs, and a DM's jump, are not seen."],
  };
}

function waysOf(link: Reference, isScripted: boolean, landings: readonly Reference[]): Way[] {
  const { from, to, owner = "without a tag", path = [] } = link;
  const way = { from: stemOf(from.name), name: owner, resource: from.name, path: describePath(path) };
  const destinations = [...new Set(landings.map((landing) => stemOf(landing.from.name)))];
  if (destinations.length > 0)
    return destinations.map((area) => ({
      ...way,
      to: area,
      ...(destinations.length > 1 && { problem: `${destinations.length} areas have the tag ${to.key}.` }),
    }));
  const excuse = isScripted ? " Its own OnClick script may see to it." : "";
  return [{ ...way, to: null, problem: `No placed door or waypoint has the tag ${to.key}.${excuse}` }];
}

/** A script sends players by the tag of a door, of a waypoint or of the area itself. */
function namedAreas(
  workspace: Workspace,
  areas: readonly string[],
  placed: readonly Reference[],
): Pick<AreaGraph, "namedBy" | "notes"> {
  const index = indexOf(workspace);
  const records = areas.flatMap((area) => workspace.find(`${area}.are`) ?? []);
  const own = index.search(records, ({ role }) => role === "defines").references;
  const areasByName = groupBy(
    [...placed.filter(({ to }) => /^(door|waypoint)$/.test(to.scope)), ...own],
    ({ to }) => to.key,
  );
  const [namedBy, patterns] = [new Map<string, string>(), new Map<string, Resource>()];
  const note = (name: string, from: Resource, why: string): void => {
    for (const holder of areasByName.get(name) ?? []) {
      const area = stemOf(holder.from.name);
      if (area !== stemOf(from.name) && !namedBy.has(area)) namedBy.set(area, why);
    }
  };
  const notes = visitUses(index, index.ownResources(), (mention, from) => {
    const { kind, scope, key } = mention.to;
    const isExit = scope !== "" && extensionOf(from.name) !== "nss";
    if (!(kind === "name" || (kind === "tag" && !isExit) || (scope === "are" && from.name !== "module.ifo"))) return;
    if (isBuilt(mention)) patterns.set(key, from);
    else note(key, from, `${from.name} names ${key}`);
  });
  for (const [pattern, from] of patterns)
    for (const name of areasByName.keys())
      if (fitsPattern(pattern, name)) note(name, from, `${from.name} builds the name ${pattern}, which may be ${name}`);
  return { namedBy, notes };
}
