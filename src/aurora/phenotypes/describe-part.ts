// A look-up put into words.
import { attempt, ModscryError } from "../../core/errors.ts";
import { stemOf } from "../../core/paths.ts";
import { listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { pltFault } from "../formats/plt.ts";
import type { LoadedPart, Tried } from "./answers.ts";
import { inventory } from "./inventory.ts";
import { isUntextured, type Loading, type Lookup, secondStep } from "./look-up.ts";
import { misnamedFiles } from "./misnamed.ts";
import { LONGEST_NAME, modelName, type Piece, pieceName, SLOTS } from "./names.ts";
import { hasContent } from "./outline.ts";
import { type Candidate, materialTexture, reachedPlt } from "./texture-chain.ts";

export interface Trouble {
  readonly kind: "long-name" | "no-model" | "second-step" | "skinmesh" | "no-texture" | "damaged";
  readonly message: string;
}

export function describePart(workspace: Workspace, piece: Piece, loading: Loading | Lookup): LoadedPart {
  const { model, texture, outline } = loading;
  return {
    ...piece,
    chosenBy: null,
    node: SLOTS.find(({ part }) => part === (piece.part === "helmet" ? "head" : piece.part))?.node ?? null,
    state: loading.state,
    model: model?.name ?? null,
    texture: texture?.name ?? null,
    modelSource: model ? workspace.source(model) : null,
    textureSource: texture ? workspace.source(texture) : null,
    isSkinmesh: model !== undefined && loading.isSkinmesh,
    isRead: outline !== undefined,
    tried: [...tried(workspace, loading.models), ...tried(workspace, loading.textures), ...triedLast(loading)],
    problems: [
      ...troublesOf(workspace, piece, loading).map(({ message }) => message),
      ...pltDamage(workspace, loading),
    ],
    notes: [
      ...misnamedNotes(workspace, loading),
      "lender" in loading && otherBodiesNote(workspace, loading),
      textureNote(workspace, loading),
      "lender" in loading && editionNote(workspace, loading),
    ].flatMap((note) => note || []),
    colours: {},
  };
}

function tried(workspace: Workspace, candidates: readonly Candidate[]): Tried[] {
  const all = candidates.map(({ name, step }) => ({ name, found: workspace.has(name), step }));
  return all.slice(0, all.findIndex(({ found }) => found) + 1 || undefined);
}

const LAST_STEPS = { picture: "in place of the PLT", material: "the mesh's material", bitmap: "the mesh's bitmap" };

function triedLast({ texture, texturedBy }: Loading): Tried[] {
  if (!texture || !texturedBy || texturedBy === "plt") return [];
  return [{ name: texture.name, found: true, step: LAST_STEPS[texturedBy] }];
}

export function troublesOf(workspace: Workspace, { part }: Piece, loading: Loading | Lookup): Trouble[] {
  const { model, models, outline, damage, textures } = loading;
  const wanted = models[0]?.name ?? "";
  const either = (candidates: readonly Candidate[]): string =>
    listed(
      candidates.map(({ name }) => name),
      { joiner: "or" },
    );
  const further = "lender" in loading && secondStep(workspace, loading);
  const bitmaps = bitmapsOf(loading);
  const [none, unless] = workspace.hasGameIndex
    ? ["There is no", ""]
    : ["These files have no", ", unless the game has one,"];
  const messages: Record<Trouble["kind"], string | false | undefined> = {
    "long-name":
      stemOf(wanted).length > LONGEST_NAME &&
      `${stemOf(wanted)} is longer than the ${LONGEST_NAME} characters that a name may have.`,
    "no-model":
      !model &&
      `${none} ${either(models)}, so${unless} the ${/^(skeleton|model)$/.test(part) ? "creature" : part} is invisible.`,
    "second-step": further && `A second fallback step would find ${further}, but the engine takes only one.`,
    skinmesh:
      loading.state === "skinmesh" &&
      `${model?.name} is ${outline ? "" : "presumably "}a skinmesh, which does not inherit: it will be missing or bend wrongly until ${wanted} exists.`,
    "no-texture":
      isUntextured(loading) &&
      (outline
        ? `${none} ${either(textures)}${bitmaps.length > 0 ? `, and no texture for the bitmap ${listed(bitmaps)}` : ""}, so${unless} the ${part} is untextured.`
        : `${none} ${either(textures)}, so the ${part} is untextured unless its mesh names a bitmap that exists.`),
    damaged: damage?.message,
  };
  return (Object.keys(messages) as Trouble["kind"][]).flatMap((kind) =>
    messages[kind] ? { kind, message: messages[kind] } : [],
  );
}

function pltDamage(workspace: Workspace, { plt, texturedBy }: Loading): string[] {
  const fault = plt && texturedBy === "plt" && attempt(() => hasContent(plt) && workspace.parse(plt, pltFault));
  if (!fault) return [];
  return [fault instanceof ModscryError ? fault.message : `${plt.name}: ${fault.message}`];
}

function misnamedNotes(workspace: Workspace, loading: Loading): string[] {
  const wanted = !loading.model ? loading.models : isUntextured(loading) ? loading.textures : [];
  return wanted.flatMap(({ name }) => {
    const misnamed = workspace.remember(misnamedFiles).get(name);
    return misnamed ? `There is a ${misnamed}, which the engine never asks for. Rename it to ${name}.` : [];
  });
}

function otherBodiesNote(workspace: Workspace, { model, body, piece }: Lookup): string | false {
  if (model || piece.number === null || piece.part === "head") return false;
  const owners = workspace.remember(inventory).pieces.get(pieceName(piece))?.bodies ?? [];
  const kin = owners.filter(({ gender, race }) => gender === body.gender && race === body.race);
  const names = (kin.length > 0 ? kin : owners).map((owner) => modelName(owner));
  const rule = kin.length > 0 ? "a phenotype other than the fallback" : "another race or gender";
  return (
    names.length > 0 &&
    `${pieceName(piece)} exists for ${listed(names, { most: 4 })}, but a model never comes from ${rule}.`
  );
}

function bitmapsOf({ outline }: Loading): string[] {
  return [...new Set(outline?.surfaces.flatMap(({ bitmap }) => bitmap ?? []))];
}

/** The bitmaps that a PLT is drawn in place of. */
export function overruledBitmaps(loading: Loading): string[] {
  const { plt, model, texturedBy } = loading;
  if (!plt || !model || texturedBy === "material") return [];
  return bitmapsOf(loading).filter((bitmap) => bitmap !== stemOf(plt.name));
}

function textureNote(workspace: Workspace, loading: Loading): string | false {
  const { plt, texture, texturedBy, outline } = loading;
  if (!plt) return false;
  if (texturedBy === "picture") return `${texture?.name} is drawn in place of ${plt.name}, so colours have no effect.`;
  const own = outline?.surfaces.map(({ material }) => materialTexture(workspace, material)).find(Boolean);
  if (own) return `Meshes whose material sets ${own.name} keep it; ${plt.name} does not go on them.`;
  const bitmaps = overruledBitmaps(loading);
  return bitmaps.length > 0 && `${plt.name} overrules the mesh's bitmap ${listed(bitmaps, { most: 3 })}.`;
}

function editionNote(workspace: Workspace, { lender, piece, model, plt }: Lookup): string | false {
  if (!model || piece.part === "cloak") return false;
  const [game, title] =
    workspace.game.id === "nwn" ? (["nwnee", "The Enhanced Edition"] as const) : (["nwn", "Diamond"] as const);
  const other = reachedPlt(workspace, lender, piece, game);
  return other !== plt?.name && `${title} would ${game === "nwn" ? "probably " : ""}load ${other ?? "no PLT"} instead.`;
}
