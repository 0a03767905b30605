// The harbour's people: humans and half-orcs, in a normal and a large build, on foot and mounted.
import type { Vector } from "../../../src/aurora/formats/mdl/mdl.ts";
import type { Resources } from "./install.ts";
import { asciiModel, binaryModel, dummy, meshNode, type Ring, type Shape, tube } from "./models.ts";

/** Width and height against a male human's. */
const BUILDS: Readonly<Record<string, readonly [number, number]>> = {
  pmh: [1, 1],
  pfh: [0.9, 0.95],
  pmo: [1.25, 1.1],
  pfo: [1.1, 1.05],
};

type Bone = readonly [name: string, parent: string, position: Vector];
const limb = (side: string, x: number): Bone[] => [
  [`${side}bicep_g`, "torso_g", [0.25 * x, 0, 0.42]],
  [`${side}forearm_g`, `${side}bicep_g`, [0, 0, -0.28]],
  [`${side}hand_g`, `${side}forearm_g`, [0, 0, -0.26]],
  [`${side}thigh_g`, "pelvis_g", [0.09 * x, 0, -0.14]],
  [`${side}shin_g`, `${side}thigh_g`, [0, 0, -0.4]],
  [`${side}foot_g`, `${side}shin_g`, [0, 0, -0.38]],
];
const BONES: readonly Bone[] = [
  ["rootdummy", "", [0, 0, 1]],
  ["torso_g", "rootdummy", [0, 0, 0]],
  ["pelvis_g", "rootdummy", [0, 0, 0]],
  ["belt_g", "rootdummy", [0, 0, 0]],
  ["neck_g", "torso_g", [0, 0, 0.48]],
  ["head_g", "neck_g", [0, 0, 0.06]],
  ...limb("l", -1),
  ...limb("r", 1),
];

const pair = (part: string, rings: Ring[]) => ({ [`${part}l001`]: rings, [`${part}r001`]: rings });
// biome-ignore format: a table
const RIGID: Readonly<Record<string, readonly Ring[]>> = {
  head001: [[0, 0.06, 0.07], [0.1, 0.12, 0.13], [0.22, 0.12, 0.13], [0.29, 0, 0]],
  neck001: [[-0.02, 0.06, 0.06], [0.08, 0.05, 0.05]],
  chest001: [[0, 0.18, 0.12], [0.42, 0.25, 0.14], [0.49, 0.05, 0.05]],
  chest002: [[-0.04, 0.2, 0.14], [0.43, 0.26, 0.16], [0.5, 0.07, 0.07]],
  pelvis001: [[-0.18, 0.2, 0.12], [0, 0.18, 0.12]],
  ...pair("bicep", [[-0.28, 0.055, 0.055], [0.03, 0.07, 0.07]]),
  ...pair("fore", [[-0.26, 0.04, 0.04], [0, 0.055, 0.055]]),
  ...pair("hand", [[-0.14, 0.02, 0.05], [0, 0.04, 0.04]]),
  ...pair("leg", [[-0.4, 0.075, 0.075], [0, 0.105, 0.11]]),
  ...pair("shin", [[-0.38, 0.06, 0.06], [0, 0.08, 0.08]]),
  ...pair("foot", [[-0.08, 0.07, 0.16, 0.06], [0.01, 0.06, 0.06]]),
};
const ROBE: readonly Ring[] = [
  [0.3, 0.3, 0.24],
  [0.95, 0.22, 0.16],
];
const CLOAK: readonly Ring[] = [
  [0.45, 0.38, 0.3],
  [1.42, 0.3, 0.19],
  [1.5, 0.1, 0.09],
];

function buildOf(body: string): { sized(rings: readonly Ring[], sides?: number, arc?: number): Shape; bones: Bone[] } {
  const [width, height] = BUILDS[body.slice(0, 3)] ?? [1, 1];
  const girth = width * (/[25]$/.test(body) ? 1.2 : 1);
  return {
    sized: (rings, sides, arc) =>
      tube(
        rings.map(([z, x, y, forward = 0]) => [z * height, x * girth, y * girth, forward]),
        sides,
        arc,
      ),
    bones: BONES.map(([name, parent, [x, y, z]]) => [name, parent, [x * girth, y, z * height]]),
  };
}

const boneNodes = (model: string, bones: readonly Bone[]): string[] =>
  bones.map(([name, parent, position]) => dummy(name, parent || model, position));

export function rigidPart(body: string, part: string, rings = RIGID[part] ?? []): Resources {
  const name = `${body}_${part}`;
  const shape = buildOf(body).sized(rings, /head|chest/.test(part) ? 6 : 4);
  return {
    [`${name}.mdl`]: name === "pmh0_chest002" ? binaryModel(name, shape) : asciiModel(name, [meshNode(name, shape)]),
  };
}

export function skinPart(body: string, part: string): Resources {
  const name = `${body}_${part}`;
  const { sized, bones } = buildOf(body);
  const skin = part.startsWith("cloak")
    ? meshNode(name, sized(CLOAK, 4, 0.55), part, () => "torso_g")
    : meshNode(name, sized(ROBE, 6), name, () => "pelvis_g");
  return { [`${name}.mdl`]: asciiModel(name, [...boneNodes(name, bones.slice(0, 3)), skin], body) };
}

/** Each is a gap that `phenotypes gaps` finds. */
const LEFT_OUT = ["pfo5_robe003.mdl", "pmh3_robe003.mdl", "pmo2_chest002.mdl"];

function bodyModels(body: string): Resources[] {
  const isMounted = /[35]$/.test(body);
  return [
    { [`${body}.mdl`]: asciiModel(body, boneNodes(body, buildOf(body).bones)) },
    ...(isMounted ? [] : Object.keys(RIGID).map((part) => rigidPart(body, part))),
    skinPart(body, "robe003"),
    skinPart(body, "cloak_001"),
  ];
}

export const models: Resources = Object.fromEntries(
  Object.keys(BUILDS)
    .flatMap((build) => [0, 2, 3, 5].flatMap((phenotype) => bodyModels(`${build}${phenotype}`)))
    .flatMap((each) => Object.entries(each))
    .filter(([name]) => !LEFT_OUT.includes(name)),
);
