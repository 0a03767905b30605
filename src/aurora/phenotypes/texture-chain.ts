// Which texture goes on a part (nwn.wiki; observed in the Enhanced Edition by Moonglow).

import type { GameId } from "../../core/engine.ts";
import { attempt } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import { stemOf } from "../../core/paths.ts";
import type { Workspace } from "../../core/workspace.ts";
import { parseMaterialTexture } from "../formats/mtr.ts";
import { isTrueColourTga } from "../formats/tga.ts";
import { type Body, modelName, type Piece, threeDigits } from "./names.ts";
import { hasContent, type Outline } from "./outline.ts";
import { tableAtHand } from "./rows.ts";

/** A file that the engine asks for, and why. */
export interface Candidate {
  readonly name: string;
  readonly step: string;
}

export interface Texturing {
  /** The first of the chain that exists. */
  readonly plt: Resource | undefined;
  /** What is drawn. */
  readonly texture: Resource | undefined;
  /** `picture` is a DDS or TGA that has the PLT's name. */
  readonly texturedBy: "plt" | "picture" | "material" | "bitmap" | undefined;
}

/** `lender` is the body whose model was loaded. Phenotype 0 is fixed in the engine: the fallback plays no part. */
export function textureChain(
  workspace: Workspace,
  lender: Body,
  piece: Piece,
  game: GameId = workspace.game.id,
): Candidate[] {
  if (piece.number === null) return [];
  if (piece.part === "cloak") return usualCloakTexture(workspace, piece.number);
  const named = (change: Partial<Body>, step: string): Candidate => ({
    name: `${modelName({ ...lender, ...change }, piece)}.plt`,
    step,
  });
  const ofModel = named({}, "the model's name");
  const ofRace = named({ phenotype: 0 }, "phenotype 0");
  const ofHumans = [
    named({ phenotype: 0, race: "h" }, "human, phenotype 0"),
    named({ phenotype: 0, race: "h", gender: "m" }, "male human, phenotype 0"),
  ];
  const isHead = piece.part === "head";
  const chain = game === "nwn" ? (isHead ? [ofRace] : ofHumans) : [ofModel, ofRace, ...(isHead ? [] : ofHumans)];
  return chain.filter(({ name }, at) => chain.findIndex((each) => each.name === name) === at);
}

export function cloakTexture(number: number, row: number): Candidate {
  return { name: `cloak_${threeDigits(number)}.plt`, step: `row ${row} of cloakmodel.2da` };
}

export const cloakTable = (workspace: Workspace) => tableAtHand(workspace, "cloakmodel")?.table;

/** A cloak's texture goes with the item. Without one, the first row that uses the model stands in. */
function usualCloakTexture(workspace: Workspace, model: number): Candidate[] {
  const table = workspace.remember(cloakTable);
  const row = table?.rows.find((each) => table.integer(each, "MODEL") === model);
  if (table && row) return [cloakTexture(table.integer(row, "TEXTURE") ?? 0, row.index)];
  return [{ name: `cloak_${threeDigits(model)}.plt`, step: "the model's number" }];
}

/** A PLT goes on every mesh whatever its bitmap says, unless the mesh's material sets a texture of its own. */
export function texturing(workspace: Workspace, chain: readonly Candidate[], outline: Outline | undefined): Texturing {
  const wanted = chain.find(({ name }) => workspace.has(name));
  const plt = wanted && workspace.find(wanted.name);
  const surfaces = outline?.surfaces ?? [];
  const materials = surfaces.map(({ material }) => materialTexture(workspace, material));
  const ofMaterial = materials.find(Boolean);
  if (ofMaterial && (!plt || materials.every(Boolean))) return { plt, texture: ofMaterial, texturedBy: "material" };
  if (plt) {
    const picture = pictureInPlaceOf(workspace, plt);
    return { plt, texture: picture ?? plt, texturedBy: picture ? "picture" : "plt" };
  }
  const texture = surfaces.map(({ bitmap }) => textureNamed(workspace, bitmap)).find(Boolean);
  return { plt, texture, texturedBy: texture && "bitmap" };
}

export function materialTexture(workspace: Workspace, material: string | null): Resource | undefined {
  const resource = material && workspace.game.id !== "nwn" ? workspace.find(`${material}.mtr`) : undefined;
  const name = resource && attempt(() => workspace.parse(resource, parseMaterialTexture));
  return typeof name === "string" ? textureNamed(workspace, name) : undefined;
}

function textureNamed(workspace: Workspace, name: string | null): Resource | undefined {
  return name === null ? undefined : (picturesNamed(workspace, name)[0] ?? workspace.find(`${name}.plt`));
}

/** The DDS first, unless it is the game's own and the TGA is not. */
function picturesNamed(workspace: Workspace, name: string): Resource[] {
  const isStock = (picture: Resource): number => Number(picture.layer.role === "game");
  const pictures = ["dds", "tga"].flatMap((extension) => workspace.find(`${name}.${extension}`) ?? []);
  return pictures.sort((a, b) => isStock(a) - isStock(b));
}

/** The grey TGAs that the game ships beside some PLTs do not count. This was seen only in the Enhanced Edition. */
function pictureInPlaceOf(workspace: Workspace, plt: Resource): Resource | undefined {
  if (workspace.game.id === "nwn") return undefined;
  return picturesNamed(workspace, stemOf(plt.name)).find(
    (picture) =>
      picture.name.endsWith(".dds") ||
      attempt(() => hasContent(picture) && workspace.parse(picture, isTrueColourTga)) === true,
  );
}

/** The first name of the chain that exists. */
export function reachedPlt(workspace: Workspace, lender: Body, piece: Piece, game?: GameId): string | undefined {
  return textureChain(workspace, lender, piece, game).find(({ name }) => workspace.has(name))?.name;
}
