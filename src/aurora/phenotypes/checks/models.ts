import { advice } from "../../../core/advice.ts";
import type { Check, Fault, Rule } from "../../../core/finding.ts";
import type { Resource } from "../../../core/layer.ts";
import { stemOf } from "../../../core/paths.ts";
import { listed } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { overruledBitmaps, troublesOf } from "../describe-part.ts";
import { phenotypesInPlay } from "../inventory.ts";
import { lookUp } from "../look-up.ts";
import { type Body, modelName, type Piece, pieceName, readModelName } from "../names.ts";
import { hasContent, parseOutline } from "../outline.ts";
import { NO_TEXTURE, SKINMESH, unlessInAbsentHak } from "./shared.ts";

const MODEL_NAME: Rule = {
  id: "phenotype/model-name",
  severity: "warning",
  summary: "A part or skeleton has another name inside than its file has, as when a copy was only renamed.",
};
const NO_SUPERMODEL: Rule = {
  id: "phenotype/no-supermodel",
  severity: "warning",
  summary: "The supermodel of a part or skeleton does not exist, so it has no animations.",
  needsGameIndex: true,
};
const OVERRULED: Rule = {
  id: "phenotype/overruled-bitmap",
  severity: "note",
  summary: "A part's mesh names a bitmap, but a PLT in its chain is drawn instead.",
};

export const modelCheck: Check = {
  rules: [MODEL_NAME, NO_SUPERMODEL, OVERRULED, NO_TEXTURE, SKINMESH],
  reads: (name) => name.endsWith(".mdl") && readModelName(stemOf(name)) !== undefined,
  *inspect(resource, workspace) {
    const stem = stemOf(resource.name);
    const named = readModelName(stem);
    if (!named || !hasContent(resource)) return;
    const { name, supermodel } = workspace.parse(resource, parseOutline);
    if (name !== stem)
      yield {
        rule: MODEL_NAME,
        message: `Inside, it is named ${name}. The game may confuse it with that model, or not show it.`,
        hint: `Rename the model and its root node to ${stem}.`,
        cause: name,
      };
    if (supermodel !== null && !workspace.has(`${supermodel}.mdl`))
      yield unlessInAbsentHak(workspace, {
        rule: NO_SUPERMODEL,
        message: `Its supermodel ${supermodel}.mdl does not exist, so it will not move.`,
        hint: "Add that model, or name another in setsupermodel.",
        cause: supermodel,
      });
    yield* loadingFaults(workspace, resource, named.body, named.piece);
  },
};

function* loadingFaults(workspace: Workspace, resource: Resource, body: Body, piece: Piece): Generator<Fault> {
  const lookup = lookUp(workspace, body, piece);
  if (lookup.model?.file !== resource.file || piece.number === null) return;
  const cause = pieceName(piece);
  const bare = troublesOf(workspace, piece, lookup).find(({ kind }) => kind === "no-texture");
  if (bare)
    yield unlessInAbsentHak(workspace, { rule: NO_TEXTURE, message: bare.message, hint: "Supply one of them.", cause });

  // Most parts name themselves, or some other step of the chain, and are meant to take the PLT.
  const bitmaps = overruledBitmaps(lookup).filter((bitmap) => piece.part !== "cloak" && !bitmap.endsWith(cause));
  if (bitmaps.length > 0)
    yield {
      rule: OVERRULED,
      message: `${lookup.plt?.name} is drawn on every mesh, in place of the bitmap ${listed(bitmaps, { most: 3 })}.`,
      hint: "To keep a mesh's own texture, give it a material (MTR) that sets texture0.",
      cause,
    };

  if (!lookup.isSkinmesh || !workspace.hasGameIndex) return;
  const borrowers = workspace
    .remember(phenotypesInPlay)
    .map((phenotype) => lookUp(workspace, { ...body, phenotype }, piece))
    .filter(({ state, model }) => state === "skinmesh" && model?.name === resource.name);
  if (borrowers.length > 0)
    yield unlessInAbsentHak(workspace, {
      rule: SKINMESH,
      message: `A skinmesh does not inherit, so it will be missing or bend wrongly on ${listed(
        borrowers.map((each) => modelName(each.body)),
        { most: 6 },
      )}.`,
      hint: advice("Supply the copies that this lists:", `modscry phenotypes gaps --part ${cause}`, ""),
      cause,
    });
}
