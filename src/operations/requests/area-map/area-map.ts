// The areas of a module or a mod, and the ways between them.
import type { Caveats } from "../../../core/caveats.ts";
import { groupBy } from "../../../core/maps.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { namedOfType } from "../search.ts";
import { auroraAreas } from "./aurora.ts";
import type { AreaGraph, Way } from "./graph.ts";
import { infinityAreas } from "./infinity.ts";

export interface MappedArea {
  /** Without `.are`. */
  readonly name: string;
  readonly title: string | undefined;
  /** `start` needs no way to it, `walk` lies along ways from a start, and `script` is reached only if a script sends players. */
  readonly access: "start" | "walk" | "script" | "none";
  /** For `start` and `script`: why, where it is not just by the ways. */
  readonly why: string | undefined;
}

export interface AreaMap extends Pick<Caveats, "notes"> {
  readonly areas: readonly MappedArea[];
  readonly ways: readonly Way[];
  /** What is missing from the map itself. */
  readonly gaps: readonly string[];
}

export function areaMap(workspace: Workspace): AreaMap {
  const graph = (workspace.engine.id === "aurora" ? auroraAreas : infinityAreas)(workspace);
  const titles = new Map(namedOfType(workspace, "are").map(({ name, title }) => [name, title]));
  const walked = reached(graph, graph.starts.keys());
  const sent = reached(graph, graph.namedBy.keys());
  const areas = graph.areas.map((name): MappedArea => {
    const access = graph.starts.has(name) ? "start" : walked.has(name) ? "walk" : sent.has(name) ? "script" : "none";
    const why = graph.starts.get(name) ?? (access === "script" ? graph.namedBy.get(name) : undefined);
    return { name, title: titles.get(`${name}.are`), access, why };
  });
  return { areas, ways: graph.ways, gaps: graph.gaps, notes: graph.notes };
}

function reached({ ways }: AreaGraph, starts: Iterable<string>): Set<string> {
  const [from, areas] = [groupBy(ways, (way) => way.from), new Set(starts)];
  for (const area of areas) for (const { to } of from.get(area) ?? []) if (to !== null) areas.add(to);
  return areas;
}
