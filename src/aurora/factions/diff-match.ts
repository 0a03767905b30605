// Which factions of two copies of a faction file are the same ones.
import type { Pairs } from "../../core/merging/align.ts";
import type { Factions } from "./loaded.ts";
import { isStandard, PC, STANDARD_NAMES } from "./table.ts";

/**
 * By name. A new name is an old faction, renamed, only on evidence: it stands where that one stood, and has its
 * parent, its flag and its feelings.
 */
export function matchFactions(before: Factions, after: Factions): Pairs {
  const olds = namesakes(before, after);
  const known = olds.flatMap((old, id) => (old === undefined ? [] : { old, id }));
  const kept = new Set(olds);
  for (let start = 0, end = 0; start < after.count; start = ++end) {
    while (end < after.count && olds[end] === undefined) end++;
    const [from, to] = [(olds[start - 1] ?? -1) + 1, olds[end] ?? before.count];
    const gone = range(from, to).filter((old) => !kept.has(old));
    const fresh = range(start, end);
    for (const [at, id] of fresh.entries()) {
      const fits = (old: number, id: number): boolean => isRenamed(before, after, { old, id }, known, olds, kept);
      const fitting = gone.filter((old) => !kept.has(old) && fits(old, id));
      // Where several fit, only an unchanged count of factions says which is which.
      const isOnly = fitting.length === 1 && !fresh.some((other) => other > id && fits(fitting[0] ?? -1, other));
      const old = isOnly ? fitting[0] : fitting.find((each) => gone.length === fresh.length && each === gone[at]);
      olds[id] = old;
      kept.add(old);
    }
  }
  return olds;
}

/** Each faction's namesake, unless the name has been passed on: it is under another id, on what looks like another faction. */
function namesakes(before: Factions, after: Factions): (number | undefined)[] {
  const olds = after.table.factions.map(({ name }, id) => before.idsNamed(name)[after.idsNamed(name).indexOf(id)]);
  const [was, is] = [looksOf(before), looksOf(after)];
  const explained = new Set(olds.filter((old, id) => was[old ?? -1] === is[id]));
  return olds.map((old, id) => {
    if (old === undefined || old === id) return old;
    // No tool reorders factions, so a name that has overtaken another was given anew.
    const hasOvertaken = olds.some((other, at) => other !== undefined && at !== id && at < id !== other < old);
    if (was[old] === is[id]) return hasOvertaken && was[id] === is[id] ? undefined : old;
    return was.some((looks, other) => looks === is[id] && !explained.has(other)) ? undefined : old;
  });
}

/** What can be said of each faction without knowing which the others are. */
function looksOf({ table, feelings, count }: Factions): string[] {
  const standard = range(0, Math.min(count, STANDARD_NAMES.length));
  return table.factions.map(({ parent, global }, id) =>
    [
      global,
      parent === null || isStandard(parent) ? parent : "own",
      ...standard.map((subject) => feelings.value({ perceiver: id, subject })),
      ...standard.slice(PC + 1).map((perceiver) => feelings.value({ perceiver, subject: id })),
    ].join(),
  );
}

/** How many of its feelings may change along with a faction's name. */
const MOST_CHANGED = 2;

interface Match {
  readonly old: number;
  readonly id: number;
}

function range(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from) }, (_, at) => from + at);
}

/** A new faction starts with its parent's feelings, so only feelings of its own make up for some that changed. */
function isRenamed(
  before: Factions,
  after: Factions,
  { old, id }: Match,
  known: readonly Match[],
  olds: Pairs,
  kept: ReadonlySet<number | undefined>,
): boolean {
  if (isStandard(old) || isStandard(id)) return old === id;
  const [was, is] = [before.table.factions[old], after.table.factions[id]];
  if (!was || !is || was.global !== is.global) return false;
  const parent = is.parent === null ? null : (olds[is.parent] ?? is.parent);
  const hasLostParent = was.parent !== null && !kept.has(was.parent);
  if (parent !== was.parent && !hasLostParent) return false;
  let [changed, own] = [0, 0];
  for (const other of known)
    for (const isOwnView of other.old === PC ? [true] : [true, false]) {
      const feeling = ({ feelings }: Factions, self: number, them: number): number =>
        feelings.value(isOwnView ? { perceiver: self, subject: them } : { perceiver: them, subject: self });
      const value = feeling(before, old, other.old);
      if (value !== feeling(after, id, other.id)) changed++;
      else if (was.parent !== null && value !== feeling(before, was.parent, other.old)) own++;
      if (changed > MOST_CHANGED) return false;
    }
  return changed === 0 || own > changed;
}
