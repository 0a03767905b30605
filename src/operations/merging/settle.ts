// The first step of a merge of trees: the tables, factions and strings, whose numbers all other files hold.
import { attempt, ModscryError } from "../../core/errors.ts";
import { Clashes, type Renumbering } from "../../core/merging/three-way.ts";
import type { NamedBytes } from "../files/file-kind.ts";
import { type Copies, type Draft, type DraftOptions, draftOf, type Numbering } from "./draft.ts";
import type { Followed, Follower, TreeFile } from "./follow.ts";

/** One file, as each tree has it or lacks it: the base's first. */
export interface Entry {
  readonly resource: string;
  readonly files: readonly (TreeFile | undefined)[];
}

export interface Drafted {
  readonly draft: Draft;
  readonly clashes: Clashes;
  /** For each tree, its copy with the merged numbers. */
  readonly copies: readonly (Followed | undefined)[];
}

/** Following a number can part two rows that looked alike, and so move another. Real tables settle in two rounds. */
const MOST_ROUNDS = 8;

export function definesNumbers({ resource }: Entry): boolean {
  return /\.(2da|fac|tlk)$/.test(resource);
}

/** Trees that lack the file take no part. Undefined where every side does. */
export function copiesOf([base, ...sides]: readonly (NamedBytes | undefined)[]): Copies | undefined {
  const [ours, ...others] = sides.filter((side) => side !== undefined);
  return ours && { base, sides: [ours, ...others] };
}

/**
 * Merges the entries, each with the numbers that all of them settle on, and leaves those numbers in `follower`.
 * `amend` may change what an entry's numbers become.
 */
export function settleNumbers<Own extends Entry>(
  entries: readonly Own[],
  follower: Follower,
  options: (entry: Entry) => DraftOptions,
  amend: (numbering: Numbering, drafted: Drafted, entry: Own) => Numbering | undefined = (numbering) => numbering,
): Map<Entry, Drafted | ModscryError> {
  const results = new Map<Entry, Drafted | ModscryError>();
  const [inputs, numberings] = [new Map<Entry, string>(), new Map<Entry, Numbering | undefined>()];
  const textOf = (all: readonly Numbering[]): string =>
    JSON.stringify(all.map(({ scope, copies }) => [scope, copies.map((copy) => [...copy])]));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    for (const entry of entries) {
      const result = attempt((): Drafted | undefined => {
        const copies = entry.files.map((file, tree) => file && follower.follow(tree, file));
        const input = JSON.stringify(copies.map((copy) => [copy?.details, copy?.stuck, copy?.lost].flat()));
        if (inputs.get(entry) === input) return undefined;
        inputs.set(entry, input);
        const rules = { ...options(entry), name: entry.resource };
        const clashes = new Clashes(rules);
        return { draft: draftOf(copiesOf(copies) as Copies, rules, clashes), clashes, copies };
      });
      if (!result) continue;
      results.set(entry, result);
      const own = result instanceof ModscryError ? undefined : result.draft.numbering;
      if (result instanceof ModscryError || !own) continue;
      const byTree = ([base, ...left]: readonly Renumbering[]): Renumbering[] =>
        entry.files.map((file, tree) => (tree > 0 && file ? left.shift() : base) ?? new Map());
      const copies = byTree(own.copies);
      numberings.set(entry, amend({ ...own, copies, aliases: byTree(own.aliases ?? []) }, result, entry));
      if (copies.some(({ size }) => size > 0)) follower.engine = result.draft.engine ?? follower.engine;
    }
    const settled = [...numberings.values()].flatMap((each) => (each?.copies.some(({ size }) => size > 0) ? each : []));
    if (textOf(settled) === textOf(follower.numberings)) return results;
    follower.numberings = settled;
  }
  throw new ModscryError("refused", "The moved rows point at each other in a way that cannot be settled.", {
    remedy: "Give one side's new rows free numbers by hand, and merge again.",
  });
}
