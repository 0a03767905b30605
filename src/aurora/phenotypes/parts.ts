import { ModscryError } from "../../core/errors.ts";
import { numberIn, textIn } from "../../core/schema/tree.ts";
import type { Workspace } from "../../core/workspace.ts";
import { displayText } from "../formats/gff/gff.ts";
import type { LoadedPart, Parts } from "./answers.ts";
import { describePart } from "./describe-part.ts";
import { absenceDoubt, DIAMOND_DOUBT, lacksHaks, unreadDoubt } from "./doubts.ts";
import { findCreature } from "./find-creature.ts";
import { loadHelmet, lookUp } from "./look-up.ts";
import { meantName } from "./misnamed.ts";
import { type Body, describeBody, modelName, PARTS, partOf, partsNamed, pieceName, readModelName } from "./names.ts";
import { appearanceTable, coloursOf, outfitOf } from "./outfit.ts";
import { hasContent } from "./outline.ts";
import { FALLBACK_COLUMN, phenotypeProblem, phenotypeTable } from "./rows.ts";

/** What to change before the look-up. */
export interface PartsOptions {
  /** Another phenotype than its own, as `SetPhenoType` would give it. */
  readonly phenotype?: number | undefined;
}

/**
 * The models and textures that the engine loads for a part's name, a blueprint, a character file or `AREA/TAG`.
 *
 * @example
 * parts(workspace, "pfo5_chest002").parts[0].model // "pfo2_chest002.mdl"
 */
export function parts(workspace: Workspace, name: string, options: PartsOptions = {}): Parts {
  workspace.requireEngine("aurora", "A body part");
  const stem = name.toLowerCase().replace(/\.(mdl|plt|dds|tga)$/, "");
  const named = readModelName(stem);
  const isCreature = stem === name.toLowerCase() && ["utc", "bic"].some((each) => workspace.has(`${stem}.${each}`));
  if (isCreature) return creatureParts(workspace, name, options);
  const helmet = /^helm_(\d{3})$/.exec(stem)?.[1];
  if (helmet !== undefined) {
    const loading = loadHelmet(workspace, Number(helmet));
    const part = describePart(workspace, { part: "helmet", number: Number(helmet) }, loading);
    return { ...aboutBody(workspace, undefined, [part]), name: stem, creature: null, hidden: [] };
  }
  if (!named || (named.piece.number === null && named.body.race.length > 1)) {
    refuseMistypedPart(stem);
    return creatureParts(workspace, name, options);
  }
  const body = { ...named.body, phenotype: options.phenotype ?? named.body.phenotype };
  const part = describePart(workspace, named.piece, lookUp(workspace, body, named.piece));
  return { ...aboutBody(workspace, body, [part]), name: modelName(body, named.piece), creature: null, hidden: [] };
}

function refuseMistypedPart(name: string): void {
  const [, start, phenotype, word = "", number] =
    /^(?:(p[mf][a-z])(\d{1,5})?[ _-]+)?([a-z]+)[ _-]*(\d*)$/.exec(name) ?? [];
  const isPart = phenotype !== undefined || (number && PARTS.includes(partOf(word)));
  let meant = meantName(name);
  if (meant === undefined && isPart) {
    const [part = ""] = partsNamed(word);
    meant = `${start ?? "pmh"}${Number(phenotype ?? 0)}_${pieceName({ part, number: Number(number?.slice(-3) || 1) })}`;
  }
  if (meant !== undefined)
    throw new ModscryError("usage", `The engine never asks for a part named ${name}.`, {
      remedy: `Did you mean ${meant}?`,
    });
}

function creatureParts(workspace: Workspace, typed: string, options: PartsOptions): Parts {
  const { name, resource, struct, doubts } = findCreature(workspace, typed);
  const outfit = outfitOf(workspace, struct, options.phenotype);
  const loaded = outfit.worn.map(({ piece, loading, chosenBy, item }) => ({
    ...describePart(workspace, piece, loading),
    chosenBy,
    colours: coloursOf(struct, item),
  }));
  const about = aboutBody(workspace, outfit.body, loaded);
  const appearances = workspace.remember(appearanceTable);
  const names = ["FirstName", "LastName"].map((label) => displayText(struct, label, workspace));
  const wears = Object.entries(outfit.items).map(([slot, item]) => [
    slot,
    displayText(item, "LocalizedName", workspace) ||
      textIn(item, "TemplateResRef") ||
      textIn(item, "Tag") ||
      "an unnamed item",
  ]);
  return {
    ...about,
    name,
    creature: {
      name: names.filter(Boolean).join(" ").trim() || null,
      appearance: outfit.appearance,
      appearanceLabel: appearances?.table.cell(outfit.appearance, "LABEL") ?? null,
      phenotype: numberIn(struct, "Phenotype") ?? 0,
      wears: Object.fromEntries(wears),
      unseen: outfit.unseen,
    },
    hidden: outfit.hidden,
    problems: [...about.problems, ...outfit.problems],
    doubts: [...doubts, ...outfit.doubts, ...about.doubts],
    sources: [resource, appearances?.resource]
      .flatMap((each) => (each ? workspace.source(each) : []))
      .concat(about.sources),
  };
}

function aboutBody(
  workspace: Workspace,
  body: Body | undefined,
  loaded: readonly LoadedPart[],
): Omit<Parts, "name" | "creature" | "hidden"> {
  const found = body && workspace.remember(phenotypeTable);
  const problem = body && phenotypeProblem(workspace, body.phenotype);
  const unread = loaded.filter(({ model }) => model !== null && !hasContent(workspace.require(model))).length;
  const hasFallback = found?.table.columnIndex(FALLBACK_COLUMN) !== undefined && problem === undefined;
  const doubts = [
    loaded.some(({ tried }) => tried.some((each) => !each.found)) && absenceDoubt(workspace),
    body &&
      body.phenotype !== 0 &&
      !hasFallback &&
      `No ${FALLBACK_COLUMN} could be read for phenotype ${body.phenotype}, so it was taken to be 0.`,
    body && unread > 0 && unreadDoubt(unread),
    body && workspace.game.id === "nwn" && DIAMOND_DOUBT,
  ];
  const label = (body && found?.table.cell(body.phenotype, "Label")) ?? null;
  return {
    game: workspace.game.id,
    hasGameIndex: workspace.hasGameIndex,
    lacksHaks: lacksHaks(workspace),
    body: body ? { ...body, skeleton: modelName(body), description: describeBody(body), label } : null,
    parts: loaded,
    problems: problem ? [problem] : [],
    doubts: doubts.flatMap((doubt) => doubt || []),
    sources: found ? [workspace.source(found.resource)] : [],
  };
}
