// Which model and texture the engine loads for one part of one body. Answers, edits and checks all ask here.
import { ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type Body, modelName, type Piece, threeDigits } from "./names.ts";
import { type Outline, outlineOf } from "./outline.ts";
import { fallbackOf } from "./rows.ts";
import { type Candidate, type Texturing, textureChain, texturing } from "./texture-chain.ts";

/** How a body fares for one part. The last three are gaps. */
export type PartState = "own" | "inherited" | "skinmesh" | "no-model" | "no-texture";

export interface Loading extends Texturing {
  readonly state: PartState;
  /** The models that the engine would ask for, in order. */
  readonly models: readonly Candidate[];
  readonly model: Resource | undefined;
  /** Undefined where the model is missing, damaged or not loaded. */
  readonly outline: Outline | undefined;
  readonly damage: ModscryError | undefined;
  readonly isInherited: boolean;
  readonly isSkinmesh: boolean;
  /** The PLTs that it would ask for, in order. */
  readonly textures: readonly Candidate[];
}

export interface Lookup extends Loading {
  readonly body: Body;
  readonly piece: Piece;
  /** The body that the loaded model was made for. */
  readonly lender: Body;
}

export function lookUp(workspace: Workspace, body: Body, piece: Piece, textures?: readonly Candidate[]): Lookup {
  const models = modelChain(workspace, body, piece);
  const lender = models.find(({ name }) => workspace.has(name))?.body ?? body;
  const loading = load(workspace, piece.part, models, textures ?? textureChain(workspace, lender, piece));
  // A spread here would take a third of the time of a whole grid of gaps.
  return Object.assign(loading, { body, piece, lender });
}

/** The phenotype's own model, then its fallback's, and never another race or gender (nwn.wiki, xoreos, Moonglow). */
function modelChain(workspace: Workspace, body: Body, piece: Piece): (Candidate & { readonly body: Body })[] {
  const phenotype = fallbackOf(workspace, body.phenotype);
  const step = (each: Body, why: string) => ({ name: `${modelName(each, piece)}.mdl`, step: why, body: each });
  const own = step(body, "its own");
  return phenotype === body.phenotype ? [own] : [own, step({ ...body, phenotype }, `fallback phenotype ${phenotype}`)];
}

/** As `lookUp`, without reading anything. */
export function hasModel(workspace: Workspace, body: Body, piece: Piece): boolean {
  return modelChain(workspace, body, piece).some(({ name }) => workspace.has(name));
}

export function load(
  workspace: Workspace,
  part: string,
  models: readonly Candidate[],
  candidates: readonly Candidate[],
): Loading {
  const model = models.map(({ name }) => workspace.find(name)).find(Boolean);
  const read = model && outlineOf(workspace, model);
  const [outline, damage] = read instanceof ModscryError ? [undefined, read] : [read, undefined];
  const isInherited = model !== undefined && model.name !== models[0]?.name;
  const isSkinmesh = outline?.isSkinmesh ?? isUsuallySkinmesh(part);
  const textures = model ? candidates : [];
  const { plt, texture, texturedBy } = texturing(workspace, textures, outline);

  let state: PartState = isInherited ? "inherited" : "own";
  if (!model) state = "no-model";
  else if (isInherited && isSkinmesh) state = "skinmesh";
  else if (isUntextured({ textures, texture, outline })) state = "no-texture";
  return { plt, texture, texturedBy, state, models, model, outline, damage, isInherited, isSkinmesh, textures };
}

export function isUntextured({
  textures,
  texture,
  outline,
}: Pick<Loading, "textures" | "texture" | "outline">): boolean {
  return textures.length > 0 && !texture && outline?.surfaces.length !== 0;
}

/** A helmet is the same for every body. */
export function loadHelmet(workspace: Workspace, number: number): Loading {
  const named = (extension: string) => [
    { name: `helm_${threeDigits(number)}.${extension}`, step: "the helmet's number" },
  ];
  return load(workspace, "helmet", named("mdl"), named("plt"));
}

export function isUsuallySkinmesh(part: string): boolean {
  return part === "robe" || part === "cloak";
}

/** The model that a second step along the fallbacks would find. The engine takes only one. */
export function secondStep(workspace: Workspace, { body, piece, model }: Lookup): string | undefined {
  const phenotype = fallbackOf(workspace, fallbackOf(workspace, body.phenotype));
  const name = `${modelName({ ...body, phenotype }, piece)}.mdl`;
  return !model && workspace.has(name) ? name : undefined;
}
