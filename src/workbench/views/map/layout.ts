import { Graph, layout } from "@dagrejs/dagre";
import type { AreaMap, MappedArea } from "../../../operations/requests/area-map/area-map.ts";

/** In pixels. */
export const BOX = { width: 150, height: 40 };

interface Point {
  readonly x: number;
  readonly y: number;
}

/** Areas that ways join, laid out. */
export interface Region {
  readonly width: number;
  readonly height: number;
  readonly boxes: readonly (Point & { readonly area: MappedArea })[];
  /** One for each two areas, however many doors join them. */
  readonly lines: readonly {
    readonly ends: readonly [string, string];
    readonly isOneWay: boolean;
    readonly points: readonly Point[];
  }[];
}

/** Each region is laid out alone, which is far quicker than all at once. Those with a start come first. */
export function regionsOf({ areas, ways }: AreaMap): Region[] {
  const exits = new Map(areas.map(({ name }) => [name, new Set<string>()]));
  const neighbours = new Map(areas.map(({ name }) => [name, new Set<string>()]));
  for (const { from, to } of ways) {
    if (to === null || to === from) continue;
    exits.get(from)?.add(to);
    neighbours.get(from)?.add(to);
    neighbours.get(to)?.add(from);
  }
  const byName = new Map(areas.map((area) => [area.name, area]));
  const placed = new Set<string>();
  const startsFirst = areas.toSorted((a, b) => Number(b.access === "start") - Number(a.access === "start"));
  const regions = startsFirst.flatMap(({ name: first }) => {
    if (placed.has(first)) return [];
    const graph = new Graph().setGraph({ rankdir: "LR", nodesep: 12, ranksep: 46, edgesep: 8, marginx: 4, marginy: 4 });
    // Lines run away from the first area, so that the layout has no loops to break.
    const members = new Set([first]);
    for (const name of members) {
      placed.add(name);
      graph.setNode(name, { ...BOX });
      for (const next of neighbours.get(name) ?? []) {
        members.add(next);
        if (!placed.has(next)) graph.setEdge(name, next, {});
      }
    }
    layout(graph);
    const lines = graph.edges().map(({ v, w }) => {
      const [isOut, isBack, { points }] = [exits.get(v)?.has(w), exits.get(w)?.has(v), graph.edge(v, w)];
      return { ends: [v, w] as const, isOneWay: isOut !== isBack, points: isOut ? points : points.toReversed() };
    });
    const boxes = [...members].map((name) => ({ ...graph.node(name), area: byName.get(name) as MappedArea }));
    return { width: graph.graph().width ?? 0, height: graph.graph().height ?? 0, boxes, lines };
  });
  const weightOf = ({ boxes }: Region): number => (boxes[0]?.area.access === "start" ? areas.length : 0) + boxes.length;
  return regions.sort((a, b) => weightOf(b) - weightOf(a));
}
