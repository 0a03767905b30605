import type { GameId } from "../../core/engine.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Workspace } from "../../core/workspace.ts";

/** In the order of CLASS.IDS, which counts from 1. */
// biome-ignore format: a table
export const CLASSES = [
  "MAGE", "FIGHTER", "CLERIC", "THIEF", "BARD", "PALADIN", "FIGHTER_MAGE", "FIGHTER_CLERIC", "FIGHTER_THIEF",
  "FIGHTER_MAGE_THIEF", "DRUID", "RANGER", "MAGE_THIEF", "CLERIC_MAGE", "CLERIC_THIEF", "FIGHTER_DRUID",
  "FIGHTER_MAGE_CLERIC", "CLERIC_RANGER", "SORCERER", "MONK", "SHAMAN",
];

/** The classes that every version of a game lets a new character take. */
export function classesOf(game: GameId): readonly string[] {
  if (game === "iwd2" || game === "pst" || game === "pstee") return [];
  return CLASSES.slice(0, CLASSES.indexOf(game === "bg1" || game === "iwd" ? "SORCERER" : "SHAMAN"));
}

/** As the tables spell it: `fighter/mage` is FIGHTER_MAGE. */
export function asLabel(typed: string): string {
  return typed.trim().toUpperCase().replace(/[ /]+/g, "_");
}

/** Undefined where kitlist is not loaded, or has no such kit. */
export function classOfKit(workspace: Workspace, kit: string): string | undefined {
  const kits = attempt(() => workspace.findTable("kitlist"));
  if (!kits || kits instanceof ModscryError) return undefined;
  const row = kits.rows.find((each) => kits.cell(each, "ROWNAME")?.toUpperCase() === kit);
  return row && CLASSES[(kits.integer(row, "CLASS") ?? 0) - 1];
}
