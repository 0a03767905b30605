import { advice } from "../../../core/advice.ts";
import { attempt, ModscryError } from "../../../core/errors.ts";
import type { Check, Fault, Rule } from "../../../core/finding.ts";
import { cached } from "../../../core/maps.ts";
import { extensionOf, stemOf } from "../../../core/paths.ts";
import { describePath, type FieldPath, listIn, numberIn, type Struct, textIn } from "../../../core/schema/tree.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { parseGff } from "../../formats/gff/read.ts";
import { type Trouble, troublesOf } from "../describe-part.ts";
import { PLACED_CREATURES } from "../find-creature.ts";
import type { Loading } from "../look-up.ts";
import { appearanceOf, outfitOf, twinOf } from "../outfit.ts";
import { HIGHEST, phenotypeProblem } from "../rows.ts";
import { NO_TEXTURE, SECOND_STEP, SKINMESH, unlessInAbsentHak } from "./shared.ts";

const NO_ROW: Rule = {
  id: "phenotype/no-row",
  severity: "error",
  summary: "A creature that is made of parts has a phenotype that phenotype.2da lacks, or one above 255.",
};
const NO_SKELETON: Rule = {
  id: "phenotype/no-skeleton",
  severity: "error",
  summary: "A creature's body has no skeleton, even by fallback, so the whole creature is invisible.",
  needsGameIndex: true,
};
const NO_MODEL: Rule = {
  id: "phenotype/no-model",
  severity: "error",
  summary: "A part that a creature or its armour uses has no model for its body, so it is invisible.",
  needsGameIndex: true,
};
const LONG_NAME: Rule = {
  id: "phenotype/long-name",
  severity: "error",
  summary: "The name of a part that a creature uses comes to more than 16 characters, so no file can have it.",
  needsGameIndex: true,
};
const TWINS: Rule = {
  id: "phenotype/twin-fields",
  severity: "warning",
  summary: "A part's number and its wide x field disagree below 256, so an edit of the old field has no effect.",
};

const RULE_OF: Readonly<Partial<Record<Trouble["kind"], Rule>>> = {
  "long-name": LONG_NAME,
  "no-model": NO_MODEL,
  "second-step": SECOND_STEP,
  skinmesh: SKINMESH,
  "no-texture": NO_TEXTURE,
};

export const creatureCheck: Check = {
  rules: [NO_ROW, NO_SKELETON, NO_MODEL, LONG_NAME, TWINS, SECOND_STEP, SKINMESH, NO_TEXTURE],
  reads: (name) => /\.(utc|bic|git|uti)$/.test(name),
  *inspect(resource, workspace) {
    const { root } = workspace.parse(resource, parseGff);
    const kind = extensionOf(resource.name);
    if (kind === "uti") yield* twinFaults(workspace, root, []);
    else if (kind !== "git") yield* creatureFaults(workspace, root, [], resource.name);
    else
      for (const [at, creature] of listIn(root, PLACED_CREATURES).entries())
        yield* creatureFaults(workspace, creature, [PLACED_CREATURES, at], `${stemOf(resource.name)}/${at}`);
  },
};

const troubles = (): WeakMap<Loading, Trouble[]> => new WeakMap();

function* creatureFaults(workspace: Workspace, creature: Struct, path: FieldPath, name: string): Generator<Fault> {
  const row = numberIn(creature, "Appearance_Type");
  const appearance = row !== undefined && attempt(() => appearanceOf(workspace, row));
  if (!appearance || appearance instanceof ModscryError || !appearance.hasParts) return;
  yield* twinFaults(workspace, creature, path);
  for (const [at, item] of listIn(creature, "Equip_ItemList").entries())
    yield* twinFaults(workspace, item, [...path, "Equip_ItemList", at]);

  const who = path.length > 0 ? `${textIn(creature, "Tag") ?? name}: ` : "";
  const phenotype = numberIn(creature, "Phenotype") ?? 0;
  const problem = phenotypeProblem(workspace, phenotype);
  if (problem) {
    const fault = {
      rule: NO_ROW,
      path: describePath([...path, "Phenotype"]),
      message: who + problem,
      hint: "Choose one of the rows that modscry phenotypes lists.",
      cause: String(phenotype),
    };
    yield phenotype > HIGHEST.phenotype ? fault : unlessInAbsentHak(workspace, fault);
  }
  if (problem || !workspace.hasGameIndex) return;

  const outfit = outfitOf(workspace, creature);
  const [skeleton] = outfit.worn;
  const known = workspace.remember(troubles);
  for (const { piece, loading } of skeleton && !skeleton.loading.model ? [skeleton] : outfit.worn)
    for (const { kind, message } of cached(known, loading, () => troublesOf(workspace, piece, loading))) {
      const rule = kind === "no-model" && piece.number === null ? NO_SKELETON : RULE_OF[kind];
      if (!rule || (kind === "no-texture" && !loading.outline)) continue;
      yield unlessInAbsentHak(workspace, {
        rule,
        ...(path.length > 0 && { path: describePath(path) }),
        message: who + message,
        hint: advice("Choose another part, or supply the file. See", `modscry parts ${name}`, ""),
        cause: loading.models[0]?.name ?? "",
      });
    }
}

function* twinFaults(workspace: Workspace, struct: Struct, path: FieldPath): Generator<Fault> {
  if (workspace.game.id === "nwn" || !struct.fields.some(({ label }) => label[0] === "x")) return;
  for (const { label, value } of struct.fields) {
    const wide = /^(BodyPart_|ArmorPart_|ModelPart|Appearance_Head)/.test(label)
      ? numberIn(struct, twinOf(label))
      : undefined;
    if (wide === undefined || wide > 255 || wide === value) continue;
    yield {
      rule: TWINS,
      path: describePath([...path, label]),
      message: `${label} is ${value}, but ${twinOf(label)} is ${wide}. Recent game versions show part ${wide}, and older ones ${value}.`,
      hint: "Give both fields the same number.",
      cause: label,
    };
  }
}
