// Writes small models in both forms.

import { CONTROLLERS, FACE, FILE, FLAGS, KEY, MESH, MODEL, NODE } from "../../../src/aurora/formats/mdl/binary.ts";
import type { Vector } from "../../../src/aurora/formats/mdl/mdl.ts";
import { writeWords } from "./install.ts";

/** Each vertex has the UV at its own position. */
export interface Shape {
  readonly vertices: readonly Vector[];
  readonly uvs: readonly (readonly [number, number])[];
  readonly faces: readonly Vector[];
}

/** Height, half width, half depth, and how far forward the middle lies. */
export type Ring = readonly [z: number, x: number, y: number, forward?: number];

const rounded = (value: number): number => Number(value.toFixed(3)) + 0;

/** A tube through rings given from the bottom up, with its seam at the back. `arc` leaves the front open. */
export function tube(rings: readonly Ring[], sides = 4, arc?: number): Shape {
  const steps = Array.from({ length: sides + 1 }, (_, step) => step / sides);
  const angleAt = (u: number): number => (arc === undefined ? u : (u - 0.5) * arc) * 2 * Math.PI;
  const [bottom, top] = [rings[0]?.[0] ?? 0, rings.at(-1)?.[0] ?? 1];
  const points = rings.flatMap((ring) => steps.map((u) => ({ ring, u })));
  const corners = [...points.keys()].filter((at) => at % steps.length < sides && at + steps.length < points.length);
  return {
    vertices: points.map(({ ring: [z, x, y, forward = 0], u }) => [
      rounded(x * Math.sin(angleAt(u))),
      rounded(forward - y * Math.cos(angleAt(u))),
      rounded(z),
    ]),
    uvs: points.map(({ ring: [z], u }) => [rounded(u), rounded((z - bottom) / (top - bottom))]),
    faces: corners.flatMap((at): Vector[] => [
      [at, at + 1, at + sides + 2],
      [at, at + sides + 2, at + sides + 1],
    ]),
  };
}

export function asciiModel(name: string, nodes: readonly string[], supermodel = "NULL"): string {
  const head = `newmodel ${name}\nsetsupermodel ${name} ${supermodel}\nclassification character\nbeginmodelgeom ${name}`;
  return [head, dummy(name, "NULL"), ...nodes, `endmodelgeom ${name}\ndonemodel ${name}\n`].join("\n");
}

export function dummy(name: string, parent: string, position?: Vector): string {
  return `node dummy ${name}\n parent ${parent}\n${position ? ` position ${position.map(rounded).join(" ")}\n` : ""}endnode`;
}

/** A skin where `boneOf` says which bone moves each vertex. */
export function meshNode(
  model: string,
  { vertices, uvs, faces }: Shape,
  bitmap = model,
  boneOf?: (vertex: Vector) => string,
): string {
  const list = (keyword: string, rows: readonly (readonly (number | string)[])[]): string[] => [
    ` ${keyword} ${rows.length}`,
    ...rows.map((row) => row.join(" ")),
  ];
  return [
    `node ${boneOf ? "skin" : "trimesh"} ${model}g\n parent ${model}\n bitmap ${bitmap}`,
    ...list("verts", vertices),
    ...list(
      "tverts",
      uvs.map((uv) => [...uv, 0]),
    ),
    ...list(
      "faces",
      faces.map((face) => [...face, 1, ...face, 1]),
    ),
    ...(boneOf
      ? list(
          "weights",
          vertices.map((vertex) => [boneOf(vertex), 1]),
        )
      : []),
    "endnode",
  ].join("\n");
}

/** A compiled model of one rigid mesh, with the fields that modscry reads. Normals point away from the Z axis. */
export function binaryModel(name: string, { vertices, uvs, faces }: Shape, position: Vector = [0, 0, 0]): Uint8Array {
  const root = MODEL.size;
  const children = root + NODE.size;
  const mesh = children + 4;
  const key = mesh + MESH.size;
  const keyData = key + KEY.size;
  const faceList = keyData + 16;
  const raw = faceList + faces.length * FACE.size;
  const normals = vertices.flatMap(([x, y]) => [x / (Math.hypot(x, y) || 1), y / (Math.hypot(x, y) || 1), 0]);
  const streams = [...vertices.flat(), ...uvs.flat(), ...normals];
  const file = Buffer.alloc(FILE.size + raw + streams.length * 4);
  const data = file.subarray(FILE.size);
  const floats = (at: number, values: readonly number[]): void => {
    for (const [index, value] of values.entries()) data.writeFloatLE(value, at + index * 4);
  };
  const extreme = (pick: typeof Math.min): number[] =>
    [0, 1, 2].map((axis) => pick(...vertices.map((vertex) => vertex[axis] ?? 0)));
  const bounds = [
    ...extreme(Math.min),
    ...extreme(Math.max),
    Math.max(...vertices.map((vertex) => Math.hypot(...vertex))),
  ];

  writeWords(file, FILE.modelBytes, [raw, streams.length * 4]);
  const texts = {
    [MODEL.name]: name,
    [MODEL.supermodel]: "NULL",
    [root + NODE.name]: name,
    [mesh + NODE.name]: `${name}g`,
    [mesh + MESH.bitmap]: name,
  };
  for (const [at, text] of Object.entries(texts)) data.write(text, Number(at));
  const words = {
    [MODEL.root]: [root, 2],
    [root + NODE.children]: [children, 1, 1],
    [root + NODE.flags]: [FLAGS.node],
    [children]: [mesh],
    [mesh + NODE.keys]: [key, 1, 1, keyData, 4, 4, FLAGS.node | FLAGS.mesh],
    [key]: [CONTROLLERS.position, 1, 1 + (3 << 16)],
    [mesh + MESH.faces]: [faceList, faces.length, faces.length],
    [mesh + MESH.render]: [1],
    [mesh + MESH.vertices]: [0, vertices.length + (1 << 16), vertices.length * 12],
    [mesh + MESH.normals]: [vertices.length * 20],
  };
  for (const [at, values] of Object.entries(words)) writeWords(data, Number(at), values);
  floats(MODEL.low, [...bounds, 1]);
  floats(mesh + MESH.low, bounds);
  floats(keyData, [0, ...position]);
  floats(raw, streams);
  for (const [index, face] of faces.entries())
    for (const [corner, vertex] of face.entries())
      data.writeUInt16LE(vertex, faceList + index * FACE.size + FACE.corners + corner * 2);
  return file;
}
