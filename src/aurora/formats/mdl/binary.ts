// Compiled MDL, after Torlack's notes and the xoreos template.
import { Bytes, requireRange } from "../../../core/bytes.ts";
import { damaged } from "../../../core/errors.ts";
import { withinLimit } from "../../../core/limits.ts";
import { type Mesh, type Model, type ModelNode, NO_TURN, nameOrNull, type Vector } from "./mdl.ts";

export const FILE = { size: 12, modelBytes: 4, rawBytes: 8 } as const;
// biome-ignore format: a table
export const MODEL = {
  size: 0xe8, name: 0x08, root: 0x48, animations: 0x78, low: 0x88, high: 0x94, radius: 0xa0, animationScale: 0xa4,
  supermodel: 0xa8,
} as const;
export const NODE = { size: 0x70, name: 0x20, children: 0x48, keys: 0x54, data: 0x60, flags: 0x6c } as const;
// biome-ignore format: a table
export const MESH = {
  size: 0x270, faces: 0x78, low: 0x84, high: 0x90, radius: 0x9c, centre: 0xa0, render: 0xdc, bitmap: 0xe8,
  material: 0x1a8, vertices: 0x22c, vertexCount: 0x230, uvs: 0x234, normals: 0x244,
} as const;
export const FACE = { size: 32, normal: 0, distance: 12, corners: 26 } as const;
export const KEY = { size: 12, type: 0, rows: 4, data: 8, columns: 10 } as const;
export const CONTROLLERS = { position: 8, orientation: 20, scale: 36 } as const;
export const FLAGS = { node: 0x01, mesh: 0x20, skin: 0x40, walkmesh: 0x200 } as const;
export const NAME_WIDTH = { model: 64, node: 32 } as const;
const NO_RAW_DATA = 0xffffffff;

export interface BinaryNode extends ModelNode {
  /** Offsets in the file. */
  readonly at: number;
  readonly positionAt: number | undefined;
}

export function parseBinaryModel(data: Uint8Array): Model<BinaryNode> {
  const bytes = new Bytes(data);
  requireRange("its header", 0, FILE.size + MODEL.size, data.length);
  requireRange("its data", FILE.size, bytes.u32(FILE.modelBytes) + bytes.u32(FILE.rawBytes), data.length);
  return {
    name: bytes.text(FILE.size + MODEL.name, NAME_WIDTH.model).toLowerCase(),
    supermodel: nameOrNull(bytes.text(FILE.size + MODEL.supermodel, NAME_WIDTH.model)),
    hasAnimations: arrayAt(bytes, FILE.size + MODEL.animations, 4).length > 0,
    nodes: nodesUnder(bytes, [FILE.size]),
  };
}

/** The node trees of models or animations, whose headers both point to a root. */
export function nodesUnder(bytes: Bytes, headers: readonly number[]): BinaryNode[] {
  const nodes: BinaryNode[] = [];
  const seen = new Set<number>();
  const add = (pointer: number, parent?: BinaryNode): void => {
    if (pointer === 0) return;
    if (seen.has(pointer)) throw damaged("One of the model's nodes hangs in two places.");
    withinLimit("modelNodes", seen.add(pointer).size);
    nodes.push(nodeAt(bytes, FILE.size + pointer, parent));
  };
  for (const header of headers) add(bytes.u32(header + MODEL.root));
  let room = bytes.data.length;
  for (const node of nodes) {
    // Nodes that shared their lists could make a small file take for ever.
    room -= listedBytes(bytes, node);
    if (room < 0) throw damaged("The model's nodes list more data than the file holds.");
    for (const at of arrayAt(bytes, node.at + NODE.children, 4)) add(bytes.u32(at), node);
  }
  return nodes;
}

function listedBytes(bytes: Bytes, { at, mesh }: BinaryNode): number {
  const meshBytes = mesh ? bytes.u32(at + MESH.faces + 4) * FACE.size + bytes.u16(at + MESH.vertexCount) : 0;
  return bytes.u32(at + NODE.children + 4) * 4 + meshBytes;
}

/** The offset of each element of an array, which is stored as a pointer and a count. */
export function arrayAt(bytes: Bytes, at: number, size: number, most = Infinity): number[] {
  const array = { offset: FILE.size + bytes.u32(at), count: Math.min(bytes.u32(at + 4), most), size };
  return bytes.records("a list in the model", array, (offset) => offset);
}

/** The offset of each vertex's entry in one of a mesh's streams. */
export function streamAt(bytes: Bytes, mesh: number, stream: "vertices" | "normals"): number[] {
  const pointer = bytes.u32(mesh + MESH[stream]);
  const count = pointer === NO_RAW_DATA ? 0 : bytes.u16(mesh + MESH.vertexCount);
  const array = { offset: FILE.size + bytes.u32(FILE.modelBytes) + pointer, count, size: 12 };
  return bytes.records(`a mesh's ${stream}`, array, (offset) => offset);
}

export function vectorAt(bytes: Bytes, at: number): Vector {
  return [bytes.f32(at), bytes.f32(at + 4), bytes.f32(at + 8)];
}

/** A node has at most one key for each thing that can be animated, and emitters have the most: some forty. */
const MOST_KEYS = 64;

function nodeAt(bytes: Bytes, at: number, parent: BinaryNode | undefined): BinaryNode {
  const keys = arrayAt(bytes, at + NODE.keys, KEY.size, MOST_KEYS);
  const [positionAt, turnAt, scaleAt] = Object.values(CONTROLLERS).map((type) => {
    const key = keys.find((each) => bytes.u32(each + KEY.type) === type && bytes.i16(each + KEY.rows) > 0);
    return key === undefined ? undefined : FILE.size + bytes.u32(at + NODE.data) + bytes.u16(key + KEY.data) * 4;
  });
  const flags = bytes.u32(at + NODE.flags);
  return {
    name: bytes.text(at + NODE.name, NAME_WIDTH.node).toLowerCase(),
    parent,
    position: positionAt === undefined ? [0, 0, 0] : vectorAt(bytes, positionAt),
    orientation: turnAt === undefined ? NO_TURN : [...vectorAt(bytes, turnAt), bytes.f32(turnAt + 12)],
    scale: scaleAt === undefined ? 1 : bytes.f32(scaleAt),
    mesh: flags & FLAGS.mesh && !(flags & FLAGS.walkmesh) ? meshAt(bytes, at, flags) : undefined,
    at,
    positionAt,
  };
}

function meshAt(bytes: Bytes, at: number, flags: number): Mesh {
  return {
    isSkin: (flags & FLAGS.skin) !== 0,
    isDrawn: bytes.u32(at + MESH.render) !== 0,
    bitmap: nameOrNull(bytes.text(at + MESH.bitmap, NAME_WIDTH.model)),
    material: nameOrNull(bytes.text(at + MESH.material, NAME_WIDTH.model)),
  };
}
