import type { Roll } from "./distribution.ts";
import type { Workspace } from "./workspace.ts";

export type TableStatus = "used" | "unused" | "absent" | "unconfirmed";

/** One statement about a table, with whose word it rests on. */
export interface Claim {
  readonly text: string;
  readonly source: string;
}

/** A small table of results, ready to show. */
export interface Grid {
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

/** What the user's own copy of a table comes to. The terminal and the page draw every table from these parts. */
export interface TableMeaning extends Partial<Roll> {
  /** The point, first. */
  readonly sentences: readonly string[];
  /** What the values of `distribution` measure: `gold`. */
  readonly unit?: string;
  readonly grids?: readonly Grid[];
  /** Each colour is `#rrggbb`, or null where its cell holds none. */
  readonly swatches?: readonly { readonly label: string; readonly colours: readonly (string | null)[] }[];
  /** Things that hold other things, such as master areas with their sub-areas. A note says why members are unknown. */
  readonly groups?: readonly { readonly label: string; readonly members: readonly string[]; readonly note?: string }[];
  /** The same result as exact values, for scripts: what the table's own question in the library gives. */
  readonly data?: object;
}

/** A table that `explain` can put into words. */
export interface KnownTable {
  /** Without `.2da`. */
  readonly name: string;
  readonly aliases?: readonly string[];
  /** What it is for, in a few words. */
  readonly summary: string;
  readonly claims: readonly Claim[];
  /** What a key picks, where it takes one: `a class, such as MAGE`. */
  readonly key?: string;
  /** Asked only where the game has the table. Without it, the table counts as used. */
  status?(workspace: Workspace): Exclude<TableStatus, "absent">;
  /** Keys worth offering in a menu. */
  keys?(workspace: Workspace): readonly string[];
  meaning(workspace: Workspace, key: string | undefined): TableMeaning;
}
