import { useState } from "preact/hooks";
import type { Roll } from "../../../core/distribution.ts";
import { approximate, decimal, percent } from "../../../core/numbers.ts";
import { highest } from "../../parts/chance.tsx";
import { List } from "../../parts/list.tsx";

const [WIDTH, HEIGHT, TOP, BOTTOM] = [900, 210, 40, 24];
/** In pixels: more than the widest digit, and the room that a percentage needs. */
const [DIGIT, PERCENTAGE] = [8, 46];

export function Histogram({ mean, distribution, unit }: Roll & { unit: string }) {
  const [isListed, setListed] = useState(false);
  const values = distribution.map(({ value }) => value);
  const [low = 0, high = 0] = [values[0], values.at(-1)];
  const gap = values.slice(1).reduce((least, value, at) => Math.min(least, value - (values[at] ?? 0)), high - low || 1);
  const slots = (high - low) / gap + 1;
  const slot = Math.min(64, WIDTH / slots);
  const x = (value: number): number => (WIDTH - slots * slot) / 2 + ((value - low) / gap + 0.5) * slot;
  const [full, floor] = [highest(distribution.map(({ chance }) => chance)), HEIGHT - BOTTOM];
  const labelWidth = (Math.max(String(low).length, String(high).length) + 1) * DIGIT;
  const labelled: number[] = [];
  for (const value of values) if (x(value) - x(labelled.at(-1) ?? -Infinity) >= labelWidth) labelled.push(value);
  const meanAt = x(approximate(mean));
  return (
    <>
      <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} text-anchor="middle" role="img">
        <title>{`The chance of each ${unit} from ${low} to ${high}`}</title>
        <path d={`M${meanAt} 16V${floor}`} stroke="var(--edge)" stroke-dasharray="3 3" />
        <text x={meanAt} y="11" class="soft">
          mean {decimal(mean)}
        </text>
        {distribution.map(({ value, chance }) => {
          const height = Math.max(1, (approximate(chance) / full) * (floor - TOP));
          return (
            <g key={value} transform={`translate(${x(value)} ${floor})`}>
              <title>{`${value}: ${percent(chance)} (exactly ${chance})`}</title>
              <rect
                x={-slot * 0.42}
                y={-height}
                width={Math.max(1, slot * 0.84)}
                height={height}
                rx="2"
                fill="var(--accent)"
              />
              {slot >= PERCENTAGE && (
                <text y={-height - 5} class="soft haloed" font-size="11">
                  {percent(chance)}
                </text>
              )}
              {labelled.includes(value) && <text y="17">{value}</text>}
            </g>
          );
        })}
      </svg>
      <details onToggle={(event) => setListed(event.currentTarget.open)}>
        <summary>The exact chances</summary>
        {isListed && (
          <List
            of={distribution}
            columns={[
              { title: unit, cell: ({ value }) => value },
              { title: "Chance", cell: ({ chance }) => percent(chance) },
              { title: "Exactly", cell: ({ chance }) => chance },
            ]}
          />
        )}
      </details>
    </>
  );
}
