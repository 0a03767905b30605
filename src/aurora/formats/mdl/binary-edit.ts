// Renames and resizes a compiled model in place: nothing moves, so every pointer stays right.
import { Bytes, requireRange } from "../../../core/bytes.ts";
import {
  arrayAt,
  type BinaryNode,
  FACE,
  FILE,
  MESH,
  MODEL,
  NAME_WIDTH,
  NODE,
  nodesUnder,
  parseBinaryModel,
  streamAt,
  vectorAt,
} from "./binary.ts";
import type { Model, Vector } from "./mdl.ts";
import { type ModelEdit, renamedNode, type Stretch, stretches, times } from "./stretch.ts";

const ANIMATION = { root: 0x78 } as const;

/** Values are read from the old bytes and written to a copy, so data that nodes share changes only once. */
class Copy {
  readonly old: Bytes;
  readonly bytes: Bytes;

  constructor(data: Uint8Array) {
    this.old = new Bytes(data);
    this.bytes = new Bytes(new Uint8Array(data));
  }

  floats(at: number, values: readonly number[]): void {
    requireRange("a field", at, values.length * 4, this.bytes.data.length);
    for (const [index, value] of values.entries()) this.bytes.view.setFloat32(at + index * 4, value, true);
  }

  /** A name that would not fit stays as it was. */
  name(at: number, width: number, change: (old: string) => string): void {
    const old = this.old.text(at, width);
    const name = change(old);
    if (name !== old && name.length < width)
      this.bytes.data.set(
        Array.from(name.padEnd(width, "\0"), (letter) => letter.charCodeAt(0)),
        at,
      );
  }

  vector(at: number, change: (old: Vector) => Vector): Vector {
    const vector = change(vectorAt(this.old, at));
    this.floats(at, vector);
    return vector;
  }
}

export function editBinaryModel(data: Uint8Array, editOf: (model: Model) => ModelEdit): Uint8Array {
  const model = parseBinaryModel(data);
  const { name, supermodel, scaleOf } = editOf(model);
  const copy = new Copy(data);
  const [root] = model.nodes;
  const rename = (old: string): string => renamedNode(old, root?.name ?? model.name, name);
  const animations = arrayAt(copy.old, FILE.size + MODEL.animations, 4).map((at) => FILE.size + copy.old.u32(at));
  copy.name(FILE.size + MODEL.name, NAME_WIDTH.model, () => name);
  copy.name(FILE.size + MODEL.supermodel, NAME_WIDTH.model, (old) => supermodel ?? old);
  for (const at of animations) copy.name(at + ANIMATION.root, NAME_WIDTH.model, rename);
  for (const { at } of [...model.nodes, ...nodesUnder(copy.old, animations)])
    copy.name(at + NODE.name, NAME_WIDTH.node, rename);
  if (!scaleOf || !root) return copy.bytes.data;

  const stretchOf = stretches(model.nodes, scaleOf);
  for (const node of model.nodes) {
    const [own, parent] = [stretchOf.get(node), stretchOf.get(node.parent)];
    if (node.positionAt !== undefined)
      copy.vector(node.positionAt, (old) => parent?.point(old) ?? times(old, scaleOf(node)));
    if (node.mesh && own) resizeMesh(copy, node, own);
  }
  const scale = scaleOf(root);
  for (const corner of [MODEL.low, MODEL.high]) copy.vector(FILE.size + corner, (old) => times(old, scale));
  const multiply = (field: number, factor: number): void =>
    copy.floats(FILE.size + field, [copy.old.f32(FILE.size + field) * factor]);
  multiply(MODEL.radius, Math.max(...scale));
  if (model.supermodel !== null) multiply(MODEL.animationScale, scale[2]);
  return copy.bytes.data;
}

/** As in the game's own models, the box is tight, the radius is about the centre, and a face's plane is n·v + d = 0. */
function resizeMesh(copy: Copy, { at }: BinaryNode, stretch: Stretch): void {
  const vertices = streamAt(copy.old, at, "vertices").map((each) => copy.vector(each, stretch.point));
  const [first] = vertices;
  if (!first) return;
  for (const each of streamAt(copy.old, at, "normals")) copy.vector(each, stretch.normal);
  for (const face of arrayAt(copy.old, at + MESH.faces, FACE.size)) {
    const [x, y, z] = times(
      copy.vector(face + FACE.normal, stretch.normal),
      vertices[copy.old.u16(face + FACE.corners)] ?? first,
    );
    copy.floats(face + FACE.distance, [-(x + y + z)]);
  }
  const extreme = (pick: typeof Math.min): Vector =>
    vertices.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])]);
  copy.floats(at + MESH.low, extreme(Math.min));
  copy.floats(at + MESH.high, extreme(Math.max));
  const [cx, cy, cz] = copy.vector(at + MESH.centre, stretch.point);
  copy.floats(at + MESH.radius, [
    vertices.reduce((most, [x, y, z]) => Math.max(most, Math.hypot(x - cx, y - cy, z - cz)), 0),
  ]);
}
