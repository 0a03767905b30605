// What every three-way merge shares: settling one value, ordering what the sides added, and reporting clashes.
import { listed } from "../words.ts";

export type Preference = "ours" | "theirs";

export interface MergeRules {
  /** Settles single values: `ours` takes the earliest side that changed one, and `theirs` the last. */
  readonly prefer?: Preference | undefined;
  /** Gives a free place to the later of two new rows or factions that claim one. */
  readonly moveConflicts?: boolean | undefined;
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
  /** `shift` is a row that one side moved and another changed; `id` is a number that two new factions claim. */
  readonly kind: "cell" | "row" | "shift" | "removal" | "column" | "default" | "faction" | "id";
  /** A row's position or a faction's id. */
  readonly row?: number;
  /** Set where two new rows are found by this label, so that moving one would not part them. */
  readonly label?: string;
  readonly column?: string;
  readonly versions: readonly Version<string | null>[];
  readonly message: string;
}

export interface Move {
  readonly side: string;
  readonly title: string;
  readonly from: number;
  readonly to: number;
}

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
