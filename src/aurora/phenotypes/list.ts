import type { Caveats } from "../../core/caveats.ts";
import type { GameId } from "../../core/engine.ts";
import type { Source } from "../../core/layer.ts";
import type { Workspace } from "../../core/workspace.ts";
import { absenceDoubt } from "./doubts.ts";
import { inventory, withSkeleton } from "./inventory.ts";
import { describeBody } from "./names.ts";
import { chargenSetting, FALLBACK_COLUMN, fallbackOf, hasBit, isInUse } from "./rows.ts";

/** One row of phenotype.2da. */
export interface PhenotypeRow {
  /** The row's position, which is what creatures store. */
  readonly id: number;
  readonly label: string | null;
  readonly strref: number | null;
  /** The text of `strref`, where a talk table has it. */
  readonly name: string | null;
  readonly fallback: number;
  /** Whether character creation offers it; null where ruleset.2da is not loaded. */
  readonly chargen: boolean | null;
  /** The bodies with a skeleton of their own, by how their models start: `pfo`. */
  readonly skeletons: readonly string[];
  /** False for a row of padding. */
  readonly isInUse: boolean;
}

/** Every row of phenotype.2da, and the bodies of the game. */
export interface Phenotypes extends Pick<Caveats, "doubts"> {
  readonly game: GameId;
  /** Each gender and race of the game. */
  readonly bodies: readonly { readonly prefix: string; readonly description: string }[];
  readonly phenotypes: readonly PhenotypeRow[];
  readonly sources: readonly Source[];
}

/** Normal and large, as bits. */
const DIAMOND_CHARGEN = 0b101;

/**
 * Each row of phenotype.2da, with its fallback, its skeletons and whether a new character can have it.
 *
 * @example
 * phenotypes(workspace).phenotypes[5].fallback // 2
 */
export function phenotypes(workspace: Workspace): Phenotypes {
  workspace.requireEngine("aurora", "A phenotype");
  return workspace.remember(listPhenotypes);
}

function listPhenotypes(workspace: Workspace): Phenotypes {
  const resource = workspace.require("phenotype.2da");
  const table = workspace.tableOf(resource);
  const isDiamond = workspace.game.id === "nwn";
  const setting = isDiamond ? undefined : chargenSetting(workspace);
  const mask = isDiamond ? DIAMOND_CHARGEN : setting?.mask;
  const prefixOf = ({ gender, race }: { gender: string; race: string }): string => `p${gender}${race}`;
  const rows = table.rows.map(({ index: id }): PhenotypeRow => {
    const strref = table.integer(id, "Name") ?? null;
    return {
      id,
      label: table.cell(id, "Label"),
      strref,
      name: (strref !== null && workspace.talk.text(strref)) || null,
      fallback: fallbackOf(workspace, id),
      chargen: strref === null ? false : mask === undefined ? null : hasBit(mask, id),
      skeletons: withSkeleton(workspace, id).map(prefixOf),
      isInUse: isInUse(table, id),
    };
  });
  const doubts = [
    table.columnIndex(FALLBACK_COLUMN) === undefined &&
      `The table has no ${FALLBACK_COLUMN} column, so every fallback reads as 0.`,
    isDiamond && "Diamond has no setting for character creation, and was taken to offer rows 0 and 2.",
    mask === undefined && "ruleset.2da and its CHARGEN_ENABLED_PHENOTYPES are not loaded.",
    absenceDoubt(workspace),
  ];
  return {
    game: workspace.game.id,
    bodies: workspace
      .remember(inventory)
      .peoples.map((people) => ({ prefix: prefixOf(people), description: describeBody(people) })),
    phenotypes: rows,
    doubts: doubts.flatMap((doubt) => doubt || []),
    sources: [resource, setting?.resource].flatMap((each) => (each ? workspace.source(each) : [])),
  };
}
