import { useLayoutEffect, useRef } from "preact/hooks";
import type { MappedArea } from "../../../operations/requests/area-map/area-map.ts";
import { Scrolls } from "../../parts/basics.tsx";
import { href, route } from "../../route.ts";
import { BOX, type Region } from "./layout.ts";

interface DrawingProps {
  readonly regions: readonly Region[];
  readonly chosen: string | undefined;
  /** How many dead links each area has. */
  readonly dead: ReadonlyMap<string, readonly unknown[]>;
  readonly scale: number;
}

const LETTERS_IN_A_BOX = 22;

export function Drawing({ regions, chosen, dead, scale }: DrawingProps) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = frame.current?.querySelector(".chosen") ?? frame.current?.querySelector(".start");
    box?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [chosen, scale]);
  return (
    <Scrolls label="The map" isTall>
      <div ref={frame} class="regions">
        {regions.map(({ width, height, boxes, lines }) => (
          <svg
            key={boxes[0]?.area.name}
            viewBox={`0 0 ${width} ${height}`}
            width={width * scale}
            height={height * scale}
          >
            <title>{boxes[0]?.area.name}</title>
            {lines.map(({ ends, points, isOneWay }) => (
              <polyline
                key={ends.join(" ")}
                class={chosen !== undefined && ends.includes(chosen) ? "lit" : undefined}
                points={points.map(({ x, y }) => `${x},${y}`).join(" ")}
                marker-end={isOneWay ? "url(#arrow)" : undefined}
              />
            ))}
            {boxes.map(({ x, y, area }) => (
              <g key={area.name} transform={`translate(${x} ${y})`}>
                <Box {...area} isChosen={area.name === chosen} deadLinks={dead.get(area.name)?.length ?? 0} />
              </g>
            ))}
          </svg>
        ))}
        <svg class="unseen" aria-hidden="true">
          <marker
            id="arrow"
            viewBox="0 0 8 8"
            refX="8"
            refY="4"
            markerWidth="9"
            markerHeight="9"
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path d="M0 0L8 4L0 8z" fill="var(--ink)" />
          </marker>
        </svg>
      </div>
    </Scrolls>
  );
}

function Box({ name, title, access, isChosen, deadLinks }: MappedArea & { isChosen: boolean; deadLinks: number }) {
  const [left, top] = [-BOX.width / 2, -BOX.height / 2];
  const label = title || name;
  // The end of a long name is what tells it from its neighbours.
  const short = label.length > LETTERS_IN_A_BOX ? `…${label.slice(1 - LETTERS_IN_A_BOX).trimStart()}` : label;
  return (
    <a
      href={href("map", "", { ...route.value.options, area: name })}
      class={`area ${access}${isChosen ? " chosen" : ""}`}
    >
      <title>{label}</title>
      <rect x={left} y={top} {...BOX} rx="7" />
      <text y={title ? -2 : 4}>{short}</text>
      {title && (
        <text y="12" class="soft">
          {name}
        </text>
      )}
      {deadLinks > 0 && (
        <g class="dead" transform={`translate(${-left - 6} ${top + 5})`}>
          <circle r="9" />
          <text y="4">{deadLinks}</text>
        </g>
      )}
    </a>
  );
}
