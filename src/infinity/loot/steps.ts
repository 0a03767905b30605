// The treasure tables, in the order in which the Throne of Bhaal program tries them (TobEx).
import type { GameId } from "../../core/engine.ts";

export interface TreasureStep {
  readonly table: string;
  /** What its placeholders begin with. Empty for rndtres, whose row labels are themselves the placeholders. */
  readonly prefix: string;
  /** The stock table's columns are labelled from this up to `LAST_LABEL`. */
  readonly firstLabel: number;
  readonly games: readonly GameId[];
}

export const LAST_LABEL = 20;

const ENHANCED: readonly GameId[] = ["bgee", "bg2ee", "iwdee"];
const NUMBERED: readonly GameId[] = ["bg1", "bg2", ...ENHANCED];

export const NAMED_ROWS: TreasureStep = { table: "rndtres", prefix: "", firstLabel: 1, games: ["iwd", ...ENHANCED] };

export const STEPS: readonly TreasureStep[] = [
  NAMED_ROWS,
  { table: "rndequip", prefix: "rndequ", firstLabel: 1, games: NUMBERED },
  { table: "rndtreas", prefix: "rndtre", firstLabel: 2, games: NUMBERED },
  { table: "rndmagic", prefix: "rndmag", firstLabel: 2, games: NUMBERED },
  { table: "rndwep", prefix: "rndwep", firstLabel: 1, games: ["bg2", ...ENHANCED] },
  { table: "rndscrol", prefix: "rndscr", firstLabel: 1, games: NUMBERED },
];

/** Planescape and Icewind Dale II roll by other rules. */
export function hasKnownDice(game: GameId): boolean {
  return STEPS.some((step) => step.games.includes(game));
}

/** For a table's name, with or without `.2da`. */
export function stepOfTable(name: string): TreasureStep | undefined {
  return STEPS.find(({ table }) => name === table || name === `${table}.2da`);
}

/** The numbered table that a name in lower case begins like. */
export function stepCalledBy(name: string): TreasureStep | undefined {
  return STEPS.find(({ prefix }) => prefix && name.startsWith(prefix));
}

const ZERO = "0".charCodeAt(0);
/** Names are put in capitals first, so no character past this one is ever seen. */
const LAST_ROW_CHARACTER = "`".charCodeAt(0);

/** The row, from 1, that a placeholder such as `rndtre02` calls. With one digit, letters count on from `9` (IESDP). */
export function rowNumber(name: string, digits: 1 | 2): number {
  if (digits === 2) return Number.parseInt(name.slice(6, 8), 10) || 0;
  return name.length < 8 ? 0 : name.charAt(7).toUpperCase().charCodeAt(0) - ZERO;
}

/** The usual placeholder for a row, or undefined where none can reach it. */
export function placeholderFor({ prefix }: TreasureStep, row: number, digits: 1 | 2): string | undefined {
  if (digits === 2) return row < 100 ? prefix + String(row).padStart(2, "0") : undefined;
  return ZERO + row <= LAST_ROW_CHARACTER ? `${prefix}0${String.fromCharCode(ZERO + row).toLowerCase()}` : undefined;
}
