import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { PlaceholderLoot } from "../../../infinity/loot/answers.ts";
import { Card, Scrolls } from "../../parts/basics.tsx";
import { href } from "../../route.ts";
import { type Branch, flowTree } from "./flow-tree.ts";

/** In pixels. `CERTAINTY` is how thick a ribbon of 100% is. */
const [CERTAINTY, LINE, BAR, LABEL, WIDTH] = [110, 19, 7, 250, 1000];
const COLOURS = { row: "var(--accent)", item: "var(--accent)", muted: "var(--edge)", wrong: "var(--orange)" };

export function FlowCard({ answer }: { answer: PlaceholderLoot }) {
  const [isWhole, setWhole] = useState(false);
  const tree = flowTree(answer, isWhole);
  if (!tree) return null;
  const step = Math.min(420, Math.max(170, (WIDTH - LABEL) / depthOf(tree)));
  const toggle = (
    <label>
      <input type="checkbox" checked={isWhole} onChange={() => setWhole(!isWhole)} /> Every item
    </label>
  );
  return (
    <Card title="The way through the tables" tools={toggle}>
      <Scrolls label="Flow diagram">
        <svg class="chart" style={{ width: `${depthOf(tree) * step + LABEL}px` }} height={heightOf(tree)}>
          <title>Each ribbon is as thick as its chance</title>
          {draw(tree, 0, 0, step)}
        </svg>
      </Scrolls>
    </Card>
  );
}

const thicknessOf = ({ share }: Branch): number => Math.max(1.5, Math.min(1, share) * CERTAINTY);
const total = (branches: readonly Branch[], measure: (branch: Branch) => number): number =>
  branches.reduce((sum, branch) => sum + measure(branch), 0);

function heightOf(branch: Branch): number {
  return Math.max(LINE, thicknessOf(branch) + 5, total(branch.branches, heightOf));
}

function depthOf({ branches }: Branch): number {
  return Math.max(0, ...branches.map((each) => 1 + depthOf(each)));
}

function draw(branch: Branch, x: number, top: number, step: number): ComponentChildren {
  const { label, share, tone, row, branches } = branch;
  const [middle, thickness] = [top + heightOf(branch) / 2, thicknessOf(branch)];
  const squeeze = thickness / total(branches, thicknessOf);
  let [nextTop, leaving] = [middle - total(branches, heightOf) / 2, middle - thickness / 2];
  const below = branches.map((each) => {
    const [from, wide] = [leaving, thicknessOf(each)];
    const to = nextTop + (heightOf(each) - wide) / 2;
    const [left, bend, right] = [x + BAR, x + step * 0.6, x + step];
    leaving += wide * squeeze;
    const ribbon = `M${left} ${from}C${bend} ${from} ${bend} ${to} ${right} ${to}v${wide}C${bend} ${to + wide} ${bend} ${leaving} ${left} ${leaving}z`;
    const drawn = draw(each, right, nextTop, step);
    nextTop += heightOf(each);
    return [
      <path key="ribbon" d={ribbon} fill={COLOURS[each.tone]} opacity={each.tone === "wrong" ? 0.6 : 0.24} />,
      drawn,
    ];
  });
  const text = (
    <text x={x + BAR + 6} y={middle + 4} class={row ? "haloed" : undefined}>
      <tspan font-weight={row ? 700 : 400}>{label}</tspan>
      <tspan class="soft" dx="6">
        {Number((share * 100).toPrecision(3))}%{branches.length > 0 && ` · ${row?.die}`}
      </tspan>
    </text>
  );
  return (
    <g>
      {below}
      <rect x={x} y={middle - thickness / 2} width={BAR} height={thickness} rx="1.5" fill={COLOURS[tone]} />
      {row ? <a href={href("tables", row.table, { line: String(row.line) })}>{text}</a> : text}
    </g>
  );
}
