import type { Caveats } from "../../core/caveats.ts";
import type { GameId } from "../../core/engine.ts";
import { ModscryError } from "../../core/errors.ts";
import type { Layer, Source } from "../../core/layer.ts";
import { append } from "../../core/maps.ts";
import { stemOf } from "../../core/paths.ts";
import { didYouMean, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { absenceDoubt, DIAMOND_DOUBT, unreadDoubt } from "./doubts.ts";
import { inSlotOrder, inventory, phenotypesInPlay } from "./inventory.ts";
import { isUsuallySkinmesh, type Lookup, lookUp, type PartState } from "./look-up.ts";
import { misnamedAmong } from "./misnamed.ts";
import {
  type Body,
  describeBody,
  modelName,
  type Piece,
  partsNamed,
  pieceName,
  readModelName,
  SKELETON,
} from "./names.ts";
import { fallbackOf, phenotypeProblem, phenotypeTable } from "./rows.ts";
import { textureChain } from "./texture-chain.ts";

/** Ways to narrow the grid. */
export interface GapOptions {
  readonly phenotype?: number | undefined;
  /** A slot or one numbered part: `robe`, `bicep` for both arms, `chest017`. */
  readonly part?: string | undefined;
  /** Only the parts that this layer has a model or PLT of. Its path or its name. */
  readonly only?: string | undefined;
}

/** How many cells of the grid are in each state. */
export type StateCounts = Readonly<Record<PartState, number>>;

/** A file that closes gaps. */
export interface WantedFile {
  readonly file: string;
  /** `chest017`. */
  readonly part: string;
  /** The bodies that it serves, by their skeletons. */
  readonly bodies: readonly string[];
}

/** A grid of bodies against parts. */
export interface Gaps extends Pick<Caveats, "doubts"> {
  readonly game: GameId;
  readonly bodies: readonly (Body & {
    readonly skeleton: string;
    readonly description: string;
    readonly counts: StateCounts;
  })[];
  /** `states` follows `bodies`. It is null where a people has no head of that number, as each has its own heads. */
  readonly parts: readonly (Piece & { readonly name: string; readonly states: readonly (PartState | null)[] })[];
  readonly counts: StateCounts;
  /** With these files, no gap is left. Where one file serves several bodies through fallbacks, only it is listed. */
  readonly supply: readonly WantedFile[];
  readonly sources: readonly Source[];
}

/**
 * Which bodies lack which parts, and the files that would supply them.
 *
 * @example
 * phenotypeGaps(workspace, { part: "robe" }).supply.map(({ file }) => file) // ["pmh3_robe003.mdl", "pfo5_robe003.mdl"]
 */
export function phenotypeGaps(workspace: Workspace, options: GapOptions = {}): Gaps {
  workspace.requireEngine("aurora", "A phenotype");
  const problem = options.phenotype !== undefined && phenotypeProblem(workspace, options.phenotype);
  if (problem) throw new ModscryError("not-found", problem, { remedy: "See the rows with modscry phenotypes." });
  const { peoples } = workspace.remember(inventory);
  const rows = options.phenotype === undefined ? phenotypesInPlay(workspace) : [options.phenotype];
  const bodies = rows.flatMap((phenotype) => peoples.map((people) => ({ ...people, phenotype })));
  const files = options.only === undefined ? undefined : filesIn(layersAt(workspace, options.only));
  const pieces = chosenPieces(workspace, options.part, files);

  const supply: WantedFile[] = [];
  const [unread, damaged] = [new Set<string>(), new Set<string>()];
  const parts = pieces.map((piece, done) => {
    workspace.progress("Looking up parts", done + 1, pieces.length);
    const lookups = lookUpForAll(workspace, bodies, piece);
    const made = lookups.flatMap((lookup) => lookup ?? []);
    for (const { model, outline, damage } of made) {
      if (model && damage) workspace.leaveOut(model, damage);
      if (model && !outline) (damage ? damaged : unread).add(model.name);
    }
    supply.push(...wantedFiles(workspace, piece, made));
    return { name: pieceName(piece), ...piece, states: lookups.map((lookup) => lookup?.state ?? null) };
  });

  const found = workspace.remember(phenotypeTable);
  const misnamed = [...misnamedAmong(files ?? [])].map(([meant, name]) => `${name} (for ${meant})`);
  const doubts = [
    misnamed.length > 0 && `Not counted, as the engine never asks for such a name: ${listed(misnamed, { most: 5 })}.`,
    damaged.size > 0 && `Counted as present, but damaged: ${listed([...damaged], { most: 5 })}.`,
    absenceDoubt(workspace),
    !found && "phenotype.2da is not loaded, so every phenotype was taken to fall back to 0.",
    unread.size > 0 && unreadDoubt(unread.size),
    workspace.game.id === "nwn" && DIAMOND_DOUBT,
  ];
  return {
    game: workspace.game.id,
    bodies: bodies.map((body, at) => ({
      ...body,
      skeleton: modelName(body),
      description: describeBody(body),
      counts: countsOf(parts.map(({ states }) => states[at])),
    })),
    parts,
    counts: countsOf(parts.flatMap(({ states }) => states)),
    supply,
    doubts: doubts.flatMap((doubt) => doubt || []),
    sources: found ? [workspace.source(found.resource)] : [],
  };
}

export function isGap(state: PartState | null | undefined): boolean {
  return state === "skinmesh" || state === "no-model" || state === "no-texture";
}

function lookUpForAll(workspace: Workspace, bodies: readonly Body[], piece: Piece): (Lookup | undefined)[] {
  const owners = workspace.remember(inventory).pieces.get(pieceName(piece))?.bodies ?? [];
  const applies = ({ gender, race }: Body): boolean =>
    piece.part !== "head" ||
    owners.length === 0 ||
    owners.some((owner) => owner.gender === gender && owner.race === race);
  return bodies.map((body) => (applies(body) ? lookUp(workspace, body, piece) : undefined));
}

function countsOf(states: readonly (PartState | null | undefined)[]): StateCounts {
  const counts = { own: 0, inherited: 0, skinmesh: 0, "no-model": 0, "no-texture": 0 };
  for (const state of states) if (state) counts[state]++;
  return counts;
}

function wantedFiles(workspace: Workspace, piece: Piece, lookups: readonly Lookup[]): WantedFile[] {
  const existing = lookups.filter(({ model }) => model);
  const isSkinmesh = existing.length > 0 ? existing.some((each) => each.isSkinmesh) : isUsuallySkinmesh(piece.part);
  const needsPlt = !existing.some(({ texturedBy }) => texturedBy === "bitmap" || texturedBy === "material");
  const served = new Map<string, string[]>();
  for (const { body, state, lender } of lookups.filter((lookup) => isGap(lookup.state))) {
    const want = (file: string): void => append(served, file, modelName(body));
    const inheritable = { ...body, phenotype: fallbackOf(workspace, body.phenotype) };
    const maker = state === "no-texture" ? lender : isSkinmesh ? body : inheritable;
    if (state !== "no-texture") want(`${modelName(maker, piece)}.mdl`);
    // The chain's last name serves the most bodies.
    const chain = textureChain(workspace, maker, piece).map(({ name }) => name);
    const last = chain.at(-1);
    if (last && (needsPlt || state === "no-texture") && !chain.some((name) => workspace.has(name))) want(last);
  }
  return [...served].map(([file, bodies]) => ({ file, part: pieceName(piece), bodies }));
}

function chosenPieces(workspace: Workspace, part: string | undefined, files: readonly string[] | undefined): Piece[] {
  const all = files ? piecesIn(files) : [...workspace.remember(inventory).pieces.values()].map(({ piece }) => piece);
  if (part === undefined) return all;
  if (part.toLowerCase() === SKELETON.part) return [SKELETON];
  const [, slot = part, digits] = /^(?:p[mf][a-z]+\d+_)?([a-z]+)_?(\d{1,3})?(?:\.mdl|\.plt)?$/i.exec(part) ?? [];
  const slots = partsNamed(slot);
  if (digits !== undefined) return slots.map((each) => ({ part: each, number: Number(digits) }));
  return all.filter((piece) => slots.includes(piece.part));
}

function layersAt(workspace: Workspace, typed: string): Layer[] {
  const path = workspace.disk.locate(typed);
  const isIt = ({ name, path: own }: Layer): boolean =>
    own === path ||
    [name, stemOf(name)].some((each) => path === undefined && each.toLowerCase() === typed.toLowerCase());
  const layers = workspace.layers.filter(isIt);
  if (layers.length > 0) return layers;
  throw new ModscryError("not-found", `${typed} is not one of the haks or folders that are open.`, {
    remedy:
      didYouMean(
        typed,
        workspace.layers.map(({ name }) => name),
      ) ?? "Give the path of a hak, or of a folder of models.",
  });
}

function filesIn(layers: readonly Layer[]): string[] {
  return layers.flatMap((layer) => [...layer.names("mdl"), ...layer.names("plt")]);
}

function piecesIn(names: readonly string[]): Piece[] {
  const pieces = names.flatMap((name) => readModelName(stemOf(name))?.piece ?? []);
  return [...new Map(pieces.map((piece) => [pieceName(piece), piece])).values()].sort(inSlotOrder);
}
