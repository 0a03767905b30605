// From the sizes that a person asks for to the factors for each node of a model.
import { ModscryError } from "../../core/errors.ts";
import type { Model, ModelNode, Vector } from "../formats/mdl/mdl.ts";
import { type Piece, partsNamed, SLOTS } from "./names.ts";

/** Factors for width, depth and height. */
export interface Scale {
  /** A slot such as `chest`, or `bicep` for both arms. Without it, every part that has no scale of its own. */
  readonly part?: string | undefined;
  readonly factors: readonly [x: number, y: number, z: number];
}

/** The factors for a slot. */
export type Scaling = (part: string) => Vector;

const FACTOR = { least: 0.01, most: 100 } as const;

/** `1.1,1.1,1`, `chest=1.2,1,1`, or one factor for all three axes. PowerShell may turn the commas into spaces. */
export function readScale(typed: string): Scale {
  const [, part, numbers = ""] = /^(?:\s*(\w+)\s*=)?(.*)$/s.exec(typed) ?? [];
  const values = numbers
    .trim()
    .split(/\s*,\s*|\s+/)
    .map((each) => (/^-?[\d.]+$/.test(each) ? Number(each) : Number.NaN));
  const [x = 1, y = x, z = x] = values;
  if ((values.length === 1 || values.length === 3) && !values.some(Number.isNaN)) return { part, factors: [x, y, z] };
  throw new ModscryError("usage", `"${typed}" is not a scale.`, {
    remedy: "Write width, depth and height with decimal points, like 0.9,0.9,1.1 or chest=1.2,1.2,1.",
  });
}

export function scalingOf(scales: readonly Scale[]): Scaling {
  const byPart = new Map<string | undefined, Vector>();
  for (const { part, factors } of scales) {
    if (!factors.every((factor) => factor >= FACTOR.least && factor <= FACTOR.most))
      throw new ModscryError("usage", `A model cannot be scaled by ${factors.join(", ")}.`, {
        remedy: `Keep each factor between ${FACTOR.least} and ${FACTOR.most}; 1 leaves the size as it is.`,
      });
    for (const each of part === undefined ? [undefined] : partsNamed(part)) byPart.set(each, factors);
  }
  return (part) => byPart.get(part) ?? byPart.get(undefined) ?? [1, 1, 1];
}

export function resizes(scaling: Scaling, { part, number }: Piece): boolean {
  const parts = number === null ? [part, ...SLOTS.map((slot) => slot.part)] : [part];
  return parts.some((each) => scaling(each).some((factor) => factor !== 1));
}

/** A part has one scale. In a skeleton each joint moves with the part that it sits on, so that the seams stay shut. */
export function nodeScales(scaling: Scaling, { part, number }: Piece, { nodes }: Model): (node: ModelNode) => Vector {
  const general = scaling(part);
  if (number !== null) return () => general;
  const scales = new Map<string | undefined, Vector>();
  for (const node of nodes) {
    const slot = SLOTS.find((each) => each.node === node.name);
    scales.set(node.name, slot ? scaling(slot.part) : (scales.get(node.parent?.name) ?? general));
  }
  const root: Vector = [general[0], general[1], standingHeight(nodes, scales) ?? general[2]];
  return (node) => (node.parent ? (scales.get(node.name) ?? general) : root);
}

/** The factor for the height of the hips that keeps the soles on the ground. */
function standingHeight(
  nodes: readonly ModelNode[],
  scales: ReadonlyMap<string | undefined, Vector>,
): number | undefined {
  const foot = nodes.find(({ name }) => name === "lfoot_g");
  const tallness = (node: ModelNode | undefined): number => scales.get(node?.name)?.[2] ?? 1;
  let [hips, drop, newDrop] = [foot, 0, 0];
  for (; hips?.parent?.parent; hips = hips.parent) {
    drop -= hips.position[2];
    newDrop -= hips.position[2] * tallness(hips.parent);
  }
  const height = hips?.position[2] ?? 0;
  return height > 0 ? Number(((newDrop + (height - drop) * tallness(foot)) / height).toFixed(9)) : undefined;
}
