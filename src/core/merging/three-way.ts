// What every three-way merge shares: settling one value, ordering what the sides added, and reporting clashes.
import { listed } from "../words.ts";

export type Preference = "ours" | "theirs";

export interface MergeRules {
  /** Settles single values: `ours` takes the earliest side that changed one, and `theirs` the last. */
  readonly prefer?: Preference | undefined;
  /** Gives a free place to the later of two new rows or factions that claim one. */
  readonly moveConflicts?: boolean | undefined;
  /** Set where every file that holds a faction's id will be brought in line, so that ids may change unasked. */
  readonly isFollowed?: boolean | undefined;
  /** Of the sides that claim one number, the one that keeps it. Otherwise the first does. */
  readonly keeper?: ((number: number, sides: readonly string[]) => string | undefined) | undefined;
  /** Whose version stands in the draft where a conflict is left. */
  readonly lean?: Preference | undefined;
}

export interface Side<Content> {
  readonly name: string;
  readonly content: Content;
}

export interface Version<Value> {
  readonly side: string;
  readonly value: Value;
}

export interface Conflict {
  /**
   * - `shift`: a row that one side moved and another changed.
   * - `position`: a row that a merge by label would put where no author did.
   * - `lower`: a cell of the game's that a lower hak would replace.
   * - `id`: a number that two new factions or strings claim.
   * - `field`: a field of a record, or a string of a talk table.
   * - `lines`, `file`: text that both sides changed in one place, and a file that cannot be merged at all.
   * - `reference`: a number that was removed while another side came to use it, or that cannot be followed.
   */
  // biome-ignore format: a list
  readonly kind:
    | "cell" | "row" | "shift" | "position" | "lower" | "removal" | "column" | "default" | "faction" | "id"
    | "field" | "lines" | "file" | "reference";
  /** A row's position or a faction's id. */
  readonly row?: number;
  /** Set where two new rows are found by this label, so that moving one would not part them. */
  readonly label?: string;
  readonly column?: string;
  /** In a record: `Placeable List[3].HP`. */
  readonly path?: string;
  readonly versions: readonly Version<string | null>[];
  readonly message: string;
}

export interface Move {
  readonly side: string;
  readonly title: string;
  readonly from: number;
  readonly to: number;
}

/** For one copy of a table or list: the numbers that differ in the result. Null stands for what is gone. */
export type Renumbering = ReadonlyMap<number, number | null>;

/** Gathers the clashes of one merge. */
export class Clashes {
  readonly left: Conflict[] = [];
  readonly settled: Conflict[] = [];
  readonly moves: Move[] = [];
  readonly warnings: string[] = [];
  readonly rules: MergeRules;

  constructor(rules: MergeRules) {
    this.rules = rules;
  }

  /** The one value that was changed, or else `base`. `place` is asked only where the sides disagree. */
  value<Value extends string | number | boolean | null>(
    base: Value,
    versions: readonly Version<Value>[],
    place: () => Pick<Conflict, "kind" | "row" | "column"> & { readonly what: string },
  ): Value {
    const changed = versions.filter(({ value }) => value !== base);
    const [first] = changed;
    if (!first) return base;
    if (changed.every(({ value }) => value === first.value)) return first.value;
    const { what, ...where } = place();
    const shown = changed.map(({ side, value }) => ({ side, value: value === null ? null : String(value) }));
    const message = `${what} is ${describeVersions(shown)}.`;
    return (this.choose(changed, { ...where, versions: shown, message }, true) ?? first).value;
  }

  /** Records a conflict, and gives the rival that stands. */
  choose<Rival>(rivals: readonly Rival[], conflict: Conflict, canPrefer: boolean): Rival | undefined {
    const preferred = canPrefer ? this.rules.prefer : undefined;
    (preferred ? this.settled : this.left).push(conflict);
    return rivals.at((preferred ?? this.rules.lean) === "theirs" ? -1 : 0);
  }
}

export function describeVersions(versions: readonly Version<string | null>[]): string {
  return listed(versions.map(({ side, value }) => `${value === null ? "empty" : `"${value}"`} in ${side}`));
}

/**
 * Every key of any side, once. The order is that of the first side that rearranged the base's keys, or else ours.
 * What another side put in the middle stays ahead of its neighbour, and what it appended goes last.
 */
export function mergeOrder(base: readonly string[], sides: readonly (readonly string[])[]): string[] {
  const ranks = new Map(base.map((key, at) => [key, at]));
  const isRearranged = (keys: readonly string[]): boolean =>
    keys.flatMap((key) => ranks.get(key) ?? []).some((rank, at, all) => rank < (all[at - 1] ?? 0));
  let order = [...(sides.find(isRearranged) ?? sides[0] ?? [])];
  for (const keys of sides) {
    const known = new Set(order);
    const ahead = new Map<string, string[]>();
    let waiting: string[] = [];
    for (const key of keys) {
      if (!known.has(key)) waiting.push(key);
      else if (waiting.length > 0) {
        ahead.set(key, waiting);
        waiting = [];
      }
    }
    order = [...order.flatMap((key) => [...(ahead.get(key) ?? []), key]), ...waiting];
  }
  return order;
}
