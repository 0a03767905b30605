import type { Resource } from "../../../core/layer.ts";
import { extensionOf, stemOf } from "../../../core/paths.ts";
import { counted } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { isMissing } from "../../../infinity/references.ts";
import { parseArea } from "../../../infinity/schemas/are.ts";
import { findArea, leadsSomewhere } from "../../../infinity/spawns/areas.ts";
import { indexOf } from "../../references/rules.ts";
import { type AreaGraph, visitUses, type Way } from "./graph.ts";

/** A mod's areas with their neighbours in the game; where it has none, the game's own. */
export function infinityAreas(workspace: Workspace): AreaGraph {
  const index = indexOf(workspace);
  const all = workspace.names("are").map((name) => workspace.require(name));
  const own = all.filter(({ layer }) => layer.role !== "game");
  const wanted = own.length > 0 ? own : all;
  const drawn = wanted.filter((area) => findArea(workspace, area));
  const gaps = drawn.length < wanted.length ? [`${counted(wanted.length - drawn.length, "area")} cannot be read.`] : [];
  const ways = workspace.scan("Reading areas", drawn, (area) => waysFrom(workspace, area)).flat();
  const names = new Set(drawn.map(({ name }) => stemOf(name)));
  const areas = [...new Set([...names, ...ways.flatMap(({ to }) => to ?? [])])];

  const [starts, namedBy] = [new Map<string, string>(), new Map<string, string>()];
  const isStock = (area: string): boolean => workspace.copies(`${area}.are`).some(({ layer }) => layer.role === "game");
  for (const area of areas)
    if (!names.has(area) || (own.length > 0 && isStock(area))) starts.set(area, "It is one of the game's own");
  const sources = own.length > 0 ? index.ownResources() : [...index.ownResources(), ...index.gameResources()];
  const notes = visitUses(index, sources, ({ to }, from) => {
    const [area, type] = [to.key.toLowerCase(), extensionOf(from.name)];
    if (!names.has(area) || type === "are" || !/^(are)?$/.test(to.scope)) return;
    if (type === "wmp") starts.set(area, "It is on the world map");
    else if (!namedBy.has(area)) namedBy.set(area, `${from.name} names it`);
  });
  const isUninstalled = own.some(({ layer }) => layer.role === "mod");
  const patches = "An installer may add exits to the game's areas, or places to the world map. Those are not seen.";
  return { areas, ways, starts, namedBy, notes, gaps: isUninstalled ? [...gaps, patches] : gaps };
}

function waysFrom(workspace: Workspace, area: Resource): Way[] {
  return workspace.parse(area, parseArea).regions.flatMap((region, at): Way | [] => {
    if (!leadsSomewhere(region)) return [];
    const { name, destination, entrance } = region;
    const way = { from: stemOf(area.name), name, resource: area.name };
    if (isMissing(workspace, `${destination}.are`))
      return { ...way, to: null, path: `regions[${at}].destination`, problem: `There is no area ${destination}.` };
    const entrances = findArea(workspace, workspace.find(`${destination}.are`))?.entrances;
    const arrives =
      entrance === "" || (entrances?.some((each) => each.name.toLowerCase() === entrance.toLowerCase()) ?? true);
    const problem = `${destination} has no entrance "${entrance}".`;
    return arrives
      ? { ...way, to: destination, path: `regions[${at}].destination` }
      : { ...way, to: null, path: `regions[${at}].entrance`, problem };
  });
}
