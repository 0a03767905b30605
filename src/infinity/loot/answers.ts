// What the loot questions answer, as plain data.
import type { Caveats } from "../../core/caveats.ts";
import type { Exact } from "../../core/distribution.ts";
import type { GameId } from "../../core/engine.ts";
import type { Source } from "../../core/layer.ts";
import type { ReadingId } from "./readings.ts";

export interface LootOptions {
  /** Whose account of the dice to follow. */
  readonly reading?: ReadingId | undefined;
}

/** What every loot answer rests on. */
export interface Provenance extends Pick<Caveats, "doubts"> {
  readonly game: GameId;
  readonly reading: ReadingId;
  /** The reading in words. */
  readonly dice: string;
  readonly sources: readonly Source[];
  /** For each source that installed mods have changed, their components, in order. */
  readonly mods: readonly { readonly resource: string; readonly components: readonly string[] }[];
  /** A sentence for each file that it rests on, and that a mod's installer changes in a way that was not followed. */
  readonly unknown: readonly string[];
}

/** A line of a treasure table. */
export interface TableLine {
  readonly file: string;
  readonly line: number;
}

/** One way for a placeholder to end. */
export interface Outcome {
  /** Tells it from the placeholder's other outcomes, and names its node in the flow. */
  readonly id: string;
  /** `broken` names no row. `unrolled` is a placeholder that the engine leaves as it is. */
  readonly kind: "gold" | "item" | "nothing" | "broken" | "unrolled";
  readonly chance: Exact;
  readonly amount?: number;
  /** For `broken` and `unrolled`, the name at fault. */
  readonly item?: string;
  /** From the talk table. */
  readonly name?: string;
  /** Only where the cell is `ITEM*N`. */
  readonly count?: number;
  /** The game lacks the item, so nothing drops. */
  readonly missing?: true;
  readonly undroppable?: true;
  /** Why it is broken or unrolled, or why the amount is not what the cell says. */
  readonly problem?: string;
  /** The cell at fault, for a broken or unrolled name or a missing item. */
  readonly place?: TableLine;
  /** The rows on the likeliest way here, by the names that call them. */
  readonly path: readonly string[];
  /** Whether other paths lead here too. */
  readonly otherPaths: boolean;
}

/** How chance runs from a placeholder through the rows of the tables to its outcomes. */
export interface Flow {
  /** The rows, first the placeholder's own. */
  readonly nodes: readonly FlowNode[];
  /** `from` is a node's id; `to` is a node's or an outcome's. */
  readonly edges: readonly FlowEdge[];
}

export interface FlowNode extends TableLine {
  readonly id: string;
  /** The name that calls the row. */
  readonly name: string;
  readonly table: string;
  readonly label: string;
  /** `2d10`. */
  readonly die: string;
  /** The fewest rolls that come before it. */
  readonly depth: number;
  /** Of being rolled on. Where the tables loop, the mean number of times. */
  readonly chance: Exact;
  /** For each column of its table, that one roll on this row picks it. */
  readonly chances: readonly Exact[];
}

export interface FlowEdge {
  readonly from: string;
  readonly to: string;
  /** Out of all drops. Where the tables loop, the mean number of times. */
  readonly chance: Exact;
}

export interface ItemOdds {
  readonly atLeastOne: Exact;
  /** Pieces, not stacks. Where the item's file cannot be read, charges count as pieces. */
  readonly meanCount: Exact;
  /** The likeliest path of rolls. Empty where it is simply carried. */
  readonly path: readonly string[];
  readonly otherPaths: boolean;
}

export interface Drop extends ItemOdds {
  readonly item: string;
  readonly name?: string;
  /** Null where the item's file cannot be read. */
  readonly price: number | null;
}

/** `unknown` is a placeholder whose table cannot be read. */
export type LossReason = "no-slot" | "undroppable" | "missing" | "broken" | "unrolled" | "unknown";

/** Something listed or rolled that the player does not get. */
export interface Loss extends Omit<Drop, "price"> {
  readonly reason: LossReason;
  readonly problem?: string;
  readonly place?: TableLine;
}

export interface LootTotals {
  /** Coins alone. */
  readonly meanGold: Exact;
  /** The part of `meanGold` that no roll decides. */
  readonly fixedGold: number;
  /** Coins, and the items that have a price. */
  readonly meanWorth: Exact;
  /** The chance of at least one item other than coins. */
  readonly anyItem: Exact;
  /** The placeholders that are rolled, each as often as it is. */
  readonly placeholders: readonly string[];
  /** Best chance first. */
  readonly drops: readonly Drop[];
  readonly lost: readonly Loss[];
}

export interface PlaceholderLoot extends LootTotals, Provenance {
  readonly kind: "placeholder";
  readonly subject: string;
  /** Of any amount of gold. */
  readonly goldChance: Exact;
  /** Best chance first. The chances sum to 1. */
  readonly outcomes: readonly Outcome[];
  readonly flow: Flow;
}

export interface CreatureLoot extends LootTotals, Provenance {
  readonly kind: "creature";
  /** `kobold.cre`. */
  readonly subject: string;
  readonly name?: string;
  /** It is dead from the start, so nobody can kill it for these drops. */
  readonly dead?: true;
}

/** A container or an actor of an area. */
export interface Holder {
  readonly kind: "container" | "actor";
  /** Its label in the area's file. */
  readonly label: string;
  /** What to ask `loot` about, for this one alone: `ar0100.are/Chest 1`, or `ar0100.are/pile#2` where labels repeat. */
  readonly subject: string;
  readonly x: number;
  readonly y: number;
  /** An actor's name from the talk table. */
  readonly name?: string;
  readonly creature?: string;
  /** `chest`, `locked`, `trapped`, `disabled`, `embedded`, `dead`. */
  readonly traits: readonly string[];
  /** Why its loot is not known, or not in full. */
  readonly problem?: string;
}

/** Its totals leave out the dead, unless only they were asked about. */
export interface AreaLoot extends LootTotals, Provenance {
  readonly kind: "area";
  /** `ar0100.are`, or `ar0100.are/chest` for the holders of one label. */
  readonly subject: string;
  readonly containers: readonly (Holder & LootTotals)[];
  readonly actors: readonly (Holder & LootTotals)[];
}

export type Loot = PlaceholderLoot | CreatureLoot | AreaLoot;
