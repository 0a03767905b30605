// Which component last set each cell or field.
import { attempt, ModscryError } from "../../../core/errors.ts";
import { cached } from "../../../core/maps.ts";
import type { Workspace } from "../../../core/workspace.ts";
import type { Backups } from "./backups.ts";
import type { Stretch, Version } from "./history.ts";
import type { Component } from "./log.ts";
import type { Kind } from "./origins.ts";
import { replayed } from "./replay.ts";

/** The component that last set a cell or a field. */
export interface Setter {
  /** Null, with `component` and `name`, where nothing points to one of the `candidates`. */
  readonly tp2: string | null;
  readonly component: number | null;
  readonly name: string | null;
  /** False where WeiDU's backups do not prove it. Then it rests on what the installers say today. */
  readonly certain: boolean;
  /** Where it is not certain, each component that may have set it. */
  readonly candidates?: readonly Component[];
}

/** A row, or an item of a record's list, that a component took out. */
export interface Removal extends Setter {
  /** As it was just before: `row POOR`, `effects[2] (opcode 12)`. */
  readonly removed: string;
}

/** Each takes a reading of its installer. */
const MOST_REPLAYED = 12;

export interface Traced {
  /** By the key in today's version. A value that no component set is absent. */
  readonly setters: ReadonlyMap<string, Setter>;
  /** The latest first. */
  readonly removals: readonly Removal[];
  /** False where an earlier version could not be read, so that the rest were not traced. */
  readonly isComplete: boolean;
}

export function traceSetters<Parsed>(
  workspace: Workspace,
  backups: Backups,
  name: string,
  stretches: readonly Stretch[],
  kind: Kind<Parsed>,
  today: Parsed,
): Traced {
  const versions = new Map<Version, Parsed | null | undefined>([[stretches.at(-1)?.after, today]]);
  const parsed = (version: Version): Parsed | null | undefined =>
    cached(versions, version, () => {
      const result = version && attempt(() => kind.parse(version));
      return result instanceof ModscryError ? undefined : result;
    });
  const keptBetween = (before: Version, after: Version): Map<string, string> | undefined => {
    const [was, is] = [parsed(before), parsed(after)];
    return was === undefined || is === undefined ? undefined : was && is ? kind.kept(was, is) : new Map();
  };

  /** For each value at a stretch's end, the last candidate whose installer gives it that value. */
  const guesses = (candidates: readonly number[], { before, after }: Stretch): Map<string, number> => {
    const steps = [before];
    for (const position of candidates.length > MOST_REPLAYED ? [] : candidates)
      steps.push(replayed(workspace, backups, position, name, steps.at(-1)));
    const guessed = new Map<string, number>();
    const open = keptBetween(steps.at(-1), after) ?? new Map<string, string>();
    for (let at = steps.length - 2; at >= 0; at--)
      for (const key of stepBack(open, keptBetween(steps[at], steps[at + 1])))
        guessed.set(key, candidates[at] as number);
    return guessed;
  };

  const setters = new Map<string, Setter>();
  const removals: Removal[] = [];
  const open = new Map(kind.leaves(today).map(({ key }) => [key, key]));
  for (const stretch of stretches.toReversed()) {
    const candidates = [...stretch.touchers, ...stretch.lost].sort((a, b) => a - b);
    const components = candidates.map((position) => backups.log[position] as Component);
    const only = stretch.lost.length === 0 && candidates.length === 1 ? candidates[0] : undefined;
    const setterAt = (position: number | undefined): Setter => {
      const named = backups.log[position ?? -1] ?? { tp2: null, component: null, name: null };
      return stretch.certain ? { ...named, certain: true } : { ...named, certain: false, candidates: components };
    };
    const [was, is] = candidates.length > 0 ? [parsed(stretch.before), parsed(stretch.after)] : [];
    for (const removed of was && is ? kind.removed(was, is) : []) removals.push({ removed, ...setterAt(only) });
    if (open.size === 0 || candidates.length === 0 || stretch.before === stretch.after) {
      if (stretch.before === undefined && candidates.length > 0 && open.size > 0)
        return { setters, removals, isComplete: false };
      continue;
    }
    const [kept, keys] = [keptBetween(stretch.before, stretch.after), new Map(open)];
    if (!kept) return { setters, removals, isComplete: false };
    const set = stepBack(open, kept);
    const guessed = stretch.certain || set.length === 0 ? undefined : guesses(candidates, stretch);
    for (const key of set) setters.set(key, setterAt(only ?? guessed?.get(keys.get(key) ?? "")));
  }
  return { setters, removals, isComplete: true };
}

/** Moves the values that are still being traced to their keys one version earlier, and gives those that end here. */
function stepBack(open: Map<string, string>, kept: ReadonlyMap<string, string> | undefined): string[] {
  const ended: string[] = [];
  for (const [key, current] of open) {
    const earlier = kept?.get(current);
    if (earlier !== undefined) open.set(key, earlier);
    else if (open.delete(key) && kept) ended.push(key);
  }
  return ended;
}
