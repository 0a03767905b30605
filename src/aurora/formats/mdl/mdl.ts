// A 3D model as plain values, whichever form it was stored in. Z is up, and creatures face +Y.

export type Vector = readonly [x: number, y: number, z: number];
export type Quaternion = readonly [x: number, y: number, z: number, w: number];

export const NO_TURN: Quaternion = [0, 0, 0, 1];

export interface Mesh {
  readonly isSkin: boolean;
  /** False for bones and shadows. */
  readonly isDrawn: boolean;
  readonly bitmap: string | null;
  readonly material: string | null;
}

/** Its transform is scale, then orientation, then position, all relative to its parent. */
export interface ModelNode {
  readonly name: string;
  readonly parent: ModelNode | undefined;
  readonly position: Vector;
  readonly orientation: Quaternion;
  readonly scale: number;
  readonly mesh: Mesh | undefined;
}

/** Names are in lower case. */
export interface Model<Node extends ModelNode = ModelNode> {
  readonly name: string;
  readonly supermodel: string | null;
  readonly hasAnimations: boolean;
  /** Each after its parent. */
  readonly nodes: readonly Node[];
}

export function nameOrNull(name: string | undefined): string | null {
  return !name || name.toLowerCase() === "null" ? null : name.toLowerCase();
}

export function isBinaryModel(bytes: Uint8Array): boolean {
  return bytes.length >= 4 && bytes.subarray(0, 4).every((byte) => byte === 0);
}
