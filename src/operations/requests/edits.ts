import {
  addFaction,
  reassignFaction,
  removeFaction,
  renameFaction,
  repairFactions,
  setFactionGlobal,
  setStandings,
} from "../../aurora/factions/api.ts";
import { ModscryError } from "../../core/errors.ts";
import type { Plan } from "../../core/plan.ts";
import type { Workspace } from "../../core/workspace.ts";
import { rename } from "../edits/api.ts";
import { setCell, wantOdds } from "./treasure-edits.ts";

const TREASURE_EDITS = { setCell, wantOdds };

/** Factions go by label here, never by id, so that an edit means the same when it is made afresh on changed files. */
const EDITS = {
  addFaction,
  reassignFaction,
  removeFaction,
  renameFaction,
  repairFactions,
  setFactionGlobal,
  setStandings,
  rename,
  ...TREASURE_EDITS,
};

type Given<Call> = Call extends (workspace: Workspace, ...given: infer Rest) => Plan ? Rest : never;

/** An edit as the page asks for it. */
export type Edit = {
  [Kind in keyof typeof EDITS]: { kind: Kind; given: Given<(typeof EDITS)[Kind]> };
}[keyof typeof EDITS];

/** These may change the game's own tables, which are only ever downloaded. */
export function isTreasureEdit({ kind }: Edit): boolean {
  return Object.hasOwn(TREASURE_EDITS, kind);
}

export function planEdit(workspace: Workspace, { kind, given }: Edit): Plan {
  if (!Object.hasOwn(EDITS, kind)) throw new ModscryError("usage", `There is no edit "${kind}".`);
  return Reflect.apply(EDITS[kind], undefined, [workspace, ...given]);
}

/** For an edit that sets one value: which value that is. */
export function valueSetBy({ kind, given }: Edit): string | undefined {
  if (kind === "setStandings") return JSON.stringify(given[0].map(({ perceiver, subject }) => [perceiver, subject]));
  return kind === "setCell" || kind === "setFactionGlobal" ? JSON.stringify([kind, given.slice(0, -1)]) : undefined;
}
