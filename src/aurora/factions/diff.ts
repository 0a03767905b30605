import { type Pairs, unpaired } from "../../core/merging/align.ts";
import { matchFactions } from "./diff-match.ts";
import type { Factions } from "./loaded.ts";
import { ATTITUDE_WORDS, attitudeOf, type Pair, requiredPairs } from "./table.ts";

export interface FactionChange {
  readonly kind: "added" | "removed" | "renamed" | "moved" | "parent" | "global";
  readonly faction: string;
  readonly message: string;
}

export interface FeelingChange {
  readonly perceiver: string;
  readonly subject: string;
  /** Null where one of the two is new. */
  readonly before: number | null;
  readonly after: number;
  /** `Wolf now attacks Deer (50 → 0).` */
  readonly message: string;
}

export interface FactionDiff {
  readonly kind: "factions";
  readonly factions: readonly FactionChange[];
  /** A new faction's feelings are here only where they are hostile. */
  readonly feelings: readonly FeelingChange[];
}

export function diffFactions(before: Factions, after: Factions): FactionDiff | undefined {
  const olds = matchFactions(before, after);
  const removed = unpaired(olds, before.count).map((id): FactionChange => {
    const faction = before.label(id);
    return { kind: "removed", faction, message: `${faction} is gone (it was id ${id}).` };
  });
  const factions = [...removed, ...olds.flatMap((_, id) => changesOf(before, after, olds, id))];
  const feelings: FeelingChange[] = [];
  for (const pair of requiredPairs(after.count)) {
    const [perceiver, subject] = [olds[pair.perceiver], olds[pair.subject]];
    const old = perceiver === undefined || subject === undefined ? null : before.feelings.value({ perceiver, subject });
    if (old === null ? after.feelings.isHostile(pair) : old !== after.feelings.value(pair))
      feelings.push(feelingChange(after, pair, old));
  }
  return factions.length + feelings.length > 0 ? { kind: "factions", factions, feelings } : undefined;
}

function changesOf(before: Factions, after: Factions, olds: Pairs, id: number): FactionChange[] {
  const [faction, oldId] = [after.label(id), olds[id] ?? -1];
  const [was, is] = [before.table.factions[oldId], after.table.factions[id]];
  if (!was || !is) return [{ kind: "added", faction, message: `${faction} is new (id ${id}).` }];
  const parent = is.parent === null ? null : (olds[is.parent] ?? is.parent);
  const messages = {
    renamed:
      was.name !== is.name &&
      `${before.label(oldId)} is now called ${faction}, going by its place, parent, flag and feelings.`,
    moved: oldId !== id && `${faction} went from id ${oldId} to ${id}, so its members must follow.`,
    parent:
      parent !== was.parent &&
      `${faction} now has ${is.parent === null ? "no parent" : `the parent ${after.label(is.parent)}`}.`,
    global: was.global !== is.global && `${faction} is ${is.global ? "now" : "no longer"} global.`,
  };
  return Object.entries(messages).flatMap(([kind, message]) =>
    message ? { kind: kind as keyof typeof messages, faction, message } : [],
  );
}

function feelingChange(factions: Factions, pair: Pair, before: number | null): FeelingChange {
  const [perceiver, subject, after] = [
    factions.label(pair.perceiver),
    factions.label(pair.subject),
    factions.feelings.value(pair),
  ];
  const when = before === null ? "" : attitudeOf(before) === attitudeOf(after) ? "still " : "now ";
  const verb = `${when}${ATTITUDE_WORDS[attitudeOf(after)]}`.replace(/^(\w+) is /, "is $1 ");
  const message = `${perceiver} ${verb} ${subject} (${before === null ? "" : `${before} → `}${after}).`;
  return { perceiver, subject, before, after, message };
}
