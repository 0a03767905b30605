// The bodies and parts that a game has, from the names of its models alone.
import { cached } from "../../core/maps.ts";
import { stemOf } from "../../core/paths.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type Body, modelName, PARTS, type Piece, pieceName, readModelName } from "./names.ts";
import { phenotypeTable } from "./rows.ts";

export type People = Omit<Body, "phenotype">;

export interface Inventory {
  /** Each gender and race that has a skeleton; where there are no skeletons, each that has a part. */
  readonly peoples: readonly People[];
  /** The skeleton first, then by slot and number, each with the bodies that have a model of it. */
  readonly pieces: ReadonlyMap<string, { readonly piece: Piece; readonly bodies: readonly Body[] }>;
  /** The phenotypes that have any model of their own. */
  readonly modelled: ReadonlySet<number>;
}

export function inventory(workspace: Workspace): Inventory {
  const named = workspace.names("mdl").flatMap((name) => readModelName(stemOf(name)) ?? []);
  // Any word that starts with "pm" and ends in a digit looks like the skeleton of a race with a long name.
  const withParts = new Set(named.filter(({ piece }) => piece.number !== null).map(({ body }) => body.race));
  const models = named.filter(({ body: { race } }) => race.length === 1 || withParts.has(race));

  const pieces = new Map<string, { piece: Piece; bodies: Body[] }>();
  for (const { body, piece } of models)
    cached(pieces, pieceName(piece), () => ({ piece, bodies: [] })).bodies.push(body);
  const bodies = pieces.get("skeleton")?.bodies ?? models.map(({ body }) => body);
  const peoples = new Map(bodies.map(({ gender, race }) => [`${race} ${gender}`, { gender, race }]));
  return {
    peoples: [...peoples].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, people]) => people),
    pieces: new Map([...pieces].sort(([, a], [, b]) => inSlotOrder(a.piece, b.piece))),
    modelled: new Set(models.map(({ body }) => body.phenotype)),
  };
}

export function inSlotOrder(a: Piece, b: Piece): number {
  return PARTS.indexOf(a.part) - PARTS.indexOf(b.part) || (a.number ?? 0) - (b.number ?? 0);
}

/** The peoples that have a skeleton of their own in a phenotype. */
export function withSkeleton(workspace: Workspace, phenotype: number): People[] {
  return workspace
    .remember(inventory)
    .peoples.filter((people) => workspace.has(`${modelName({ ...people, phenotype })}.mdl`));
}

/** The rows that have a name, or skeletons for most peoples. Without the table, the phenotypes that have models. */
export function phenotypesInPlay(workspace: Workspace): number[] {
  const table = workspace.remember(phenotypeTable)?.table;
  const { peoples, modelled } = workspace.remember(inventory);
  if (!table) return [...modelled].sort((a, b) => a - b);
  // The game ships one stray skeleton for its unfinished row 1.
  const isFinished = (row: number): boolean =>
    modelled.has(row) && withSkeleton(workspace, row).length * 2 > peoples.length;
  return table.rows.map(({ index }) => index).filter((row) => table.cell(row, "Name") !== null || isFinished(row));
}
