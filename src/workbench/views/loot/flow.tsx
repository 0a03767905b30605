import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { PlaceholderLoot } from "../../../infinity/loot/answers.ts";
import { Card, Scrolls } from "../../parts/basics.tsx";
import { href } from "../../route.ts";
import { type Branch, flowTree } from "./flow-tree.ts";

/** In pixels. `CERTAINTY` is how thick a ribbon of 100% is. */
const [CERTAINTY, LINE, BAR, LABEL, WIDTH] = [120, 20, 7, 250, 1020];
const BOX = { width: 96, height: 36 };
const COLOURS = { row: "var(--accent)", item: "var(--accent)", muted: "var(--edge)", wrong: "var(--orange)" };

export function FlowCard({ answer }: { answer: PlaceholderLoot }) {
  const [isWhole, setWhole] = useState(false);
  const tree = flowTree(answer, isWhole);
  if (!tree) return null;
  const step = Math.min(420, Math.max(190, (WIDTH - LABEL) / depthOf(tree)));
  const toggle = (
    <label>
      <input type="checkbox" checked={isWhole} onChange={() => setWhole(!isWhole)} /> Every item
    </label>
  );
  return (
    <Card title="The way through the tables" tools={toggle}>
      <Scrolls label="Flow diagram" isTall>
        <svg class="chart" style={{ width: `${depthOf(tree) * step + LABEL}px` }} height={heightOf(tree)}>
          <title>Each ribbon is as thick as its chance</title>
          {draw(tree, 0, 0, step)}
        </svg>
      </Scrolls>
      {repeatsIn(tree) && (
        <p class="notes">A row that is reached in two ways is opened once, with the chances of both.</p>
      )}
    </Card>
  );
}

const thicknessOf = ({ share }: Branch): number => Math.max(1.5, Math.min(1, share) * CERTAINTY);
const total = (branches: readonly Branch[], measure: (branch: Branch) => number): number =>
  branches.reduce((sum, branch) => sum + measure(branch), 0);

function heightOf(branch: Branch): number {
  return Math.max(
    branch.branches.length > 0 ? BOX.height + 6 : LINE,
    thicknessOf(branch) + 5,
    total(branch.branches, heightOf),
  );
}

function repeatsIn({ row, branches }: Branch): boolean {
  return branches.length > 0 ? branches.some(repeatsIn) : row !== undefined;
}

function depthOf({ branches }: Branch): number {
  return Math.max(0, ...branches.map((each) => 1 + depthOf(each)));
}

function draw(branch: Branch, x: number, top: number, step: number): ComponentChildren {
  const { branches } = branch;
  const [middle, thickness] = [top + heightOf(branch) / 2, thicknessOf(branch)];
  const squeeze = thickness / total(branches, thicknessOf);
  let [nextTop, leaving] = [middle - total(branches, heightOf) / 2, middle - thickness / 2];
  const below = branches.map((each) => {
    const [from, wide] = [leaving, thicknessOf(each)];
    const to = nextTop + (heightOf(each) - wide) / 2;
    const [left, bend, right] = [x + BOX.width, x + (BOX.width + step) / 2, x + step];
    leaving += wide * squeeze;
    const ribbon = `M${left} ${from}C${bend} ${from} ${bend} ${to} ${right} ${to}v${wide}C${bend} ${to + wide} ${bend} ${leaving} ${left} ${leaving}z`;
    const drawn = draw(each, right, nextTop, step);
    nextTop += heightOf(each);
    return [
      <path key="ribbon" d={ribbon} fill={COLOURS[each.tone]} opacity={each.tone === "wrong" ? 0.6 : 0.3} />,
      drawn,
    ];
  });
  return (
    <g>
      {below}
      <g transform={`translate(${x} ${middle})`}>
        <Node {...branch} thickness={thickness} />
      </g>
    </g>
  );
}

/** A row that is opened is a box that links to its line. Anything else is a bar with its name beside it. */
function Node({ label, share, tone, row, branches, thickness }: Branch & { thickness: number }) {
  const chance = `${Number((share * 100).toPrecision(3))}%`;
  const height = Math.max(BOX.height, thickness);
  if (row && branches.length > 0)
    return (
      <a href={href("tables", row.table, { line: String(row.line) })} text-anchor="middle">
        <rect
          x="0.5"
          y={-height / 2}
          width={BOX.width}
          height={height}
          rx="5"
          fill="var(--wash)"
          stroke="var(--accent)"
        />
        <text x={BOX.width / 2} y="-3" font-weight="700">
          {label}
        </text>
        <text x={BOX.width / 2} y="12" class="soft">
          {chance} · {row.die}
        </text>
      </a>
    );
  return (
    <>
      <rect y={-thickness / 2} width={BAR} height={thickness} rx="1.5" fill={COLOURS[tone]} />
      <text x={BAR + 6} y="4" font-weight={row && 700}>
        {label}
        <tspan class="soft" dx="6" font-weight="400">
          {chance}
        </tspan>
      </text>
    </>
  );
}
