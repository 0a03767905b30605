// The arithmetic of resizing a model along its own axes, whichever way its nodes are turned.
import { type ModelNode, NO_TURN, type Quaternion, type Vector } from "./mdl.ts";

/** What to change in a copy of a model. */
export interface ModelEdit {
  readonly name: string;
  readonly supermodel?: string | undefined;
  /** The factors for a node's mesh and for the distances to its children. Without it, the size stays. */
  readonly scaleOf?: ((node: ModelNode) => Vector) | undefined;
}

/** A resizing as seen from inside one node. */
export interface Stretch {
  point(vector: Vector): Vector;
  /** At right angles to the resized surface, and of length 1. */
  normal(vector: Vector): Vector;
}

/** Parents must come before their children. */
export function stretches(
  nodes: readonly ModelNode[],
  scaleOf: (node: ModelNode) => Vector,
): Map<ModelNode | undefined, Stretch> {
  const turns = new Map<ModelNode | undefined, Quaternion>();
  return new Map(
    nodes.map((node) => {
      const turn = product(turns.get(node.parent) ?? NO_TURN, node.orientation);
      turns.set(node, turn);
      const back: Quaternion = [-turn[0], -turn[1], -turn[2], turn[3]];
      const [x, y, z] = scaleOf(node);
      const by = (factors: Vector, vector: Vector): Vector => turned(times(turned(vector, turn), factors), back);
      return [
        node,
        { point: (vector) => by([x, y, z], vector), normal: (vector) => unit(by([1 / x, 1 / y, 1 / z], vector)) },
      ];
    }),
  );
}

/** The new name of a node: the root, and meshes such as `pmh0_chest001g`, are named after their model. */
export function renamedNode(node: string, from: string, to: string): string {
  const isNamesake = /\d$/.test(from) ? node.toLowerCase().startsWith(from) : node.toLowerCase() === from;
  return isNamesake ? to + node.slice(from.length) : node;
}

export function times(a: Vector, b: Vector): Vector {
  return [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
}

export function unit([x, y, z]: Vector): Vector {
  const length = Math.hypot(x, y, z) || 1;
  return [x / length, y / length, z / length];
}

function product([ax, ay, az, aw]: Quaternion, [bx, by, bz, bw]: Quaternion): Quaternion {
  return [
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by - ax * bz + ay * bw + az * bx,
    aw * bz + ax * by - ay * bx + az * bw,
    aw * bw - ax * bx - ay * by - az * bz,
  ];
}

/** A stored quaternion is not always of length 1, and one of length 0 turns nothing. */
function turned(vector: Vector, [x, y, z, w]: Quaternion): Vector {
  const size = x * x + y * y + z * z + w * w;
  const [tx, ty, tz] = product(product([x, y, z, w], [...vector, 0]), [-x, -y, -z, w]);
  return size > 0 ? [tx / size, ty / size, tz / size] : vector;
}
