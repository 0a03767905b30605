// The faults of repute.fac itself.

import { advice } from "../../../core/advice.ts";
import type { Check, Fault, Rule } from "../../../core/finding.ts";
import { groupBy } from "../../../core/maps.ts";
import { extensionOf } from "../../../core/paths.ts";
import { describePath } from "../../../core/schema/tree.ts";
import { counted, listed } from "../../../core/words.ts";
import { parseGff } from "../../formats/gff/read.ts";
import { type Damage, type DamageKind, damageIn } from "../damage.ts";
import { Factions } from "../loaded.ts";
import { oneWayHostilities } from "../overview.ts";
import { isStandard, PC, standardTable } from "../table.ts";
import { FACTION_LIST, REP_LIST, readFactionTable } from "../table-gff.ts";
import { argumentFor } from "./command.ts";

const rule = (name: string, severity: Rule["severity"], summary: string): Rule => ({
  id: `factions/${name}`,
  severity,
  summary,
});

const OUT_OF_RANGE = rule(
  "out-of-range",
  "error",
  "A reputation entry or a parent names a faction that does not exist.",
);
const DAMAGE: Readonly<Record<DamageKind, readonly [Rule, effect: string] | undefined>> = {
  "too-few": [
    rule(
      "too-few",
      "error",
      "There are fewer than the five standard factions, which the game and its scripts count on.",
    ),
    "Stock creatures and scripts that use it have no faction.",
  ],
  "bad-parent": [OUT_OF_RANGE, "The file was damaged or edited by hand."],
  "bad-entry": [OUT_OF_RANGE, "What the game does with such an entry is untested."],
  missing: [
    rule("missing-pair", "error", "The file does not say how one faction feels about another."),
    "The toolset takes that as 100, friendly; the game is untested.",
  ],
  "too-high": [rule("above-100", "error", "A feeling is above 100."), "It probably counts as 100."],
  conflict: [
    rule("conflicting-pair", "error", "One pair has two entries with different values."),
    "The later probably counts.",
  ],
  "wrong-type": [
    rule("wrong-type", "warning", "A field is missing or has another type than the toolset gives it."),
    "The game may read it as 0.",
  ],
  unsorted: [
    rule("unsorted", "note", "The entries are not in the toolset's order."),
    "Its next save will reorder them.",
  ],
  repeat: undefined,
};
const BAD_NAME = rule(
  "bad-name",
  "warning",
  "A faction has no name, or the name of another, so the two are easily mixed up.",
);
const NO_PARENT = rule("no-parent", "warning", "A custom faction has no parent, which the toolset never allows.");
const PARENT_CYCLE = rule("parent-cycle", "warning", "A faction is its own ancestor.");
const SELF_HOSTILE = rule(
  "self-hostile",
  "warning",
  "A faction is hostile to itself, so its members attack each other.",
);
const ONE_WAY = rule("one-way", "note", "A faction attacks another that does not attack it.");
const STANDARD_CHANGED = rule("standard-changed", "note", "The standard factions do not feel as in the stock game.");

/** Past this many faults of a kind, one finding speaks for the rest. */
const MOST_NAMED = 20;

export const factionFileCheck: Check = {
  rules: [
    ...new Set(Object.values(DAMAGE).flatMap((each) => each?.[0] ?? [])),
    ...[BAD_NAME, NO_PARENT, PARENT_CYCLE, SELF_HOSTILE, ONE_WAY, STANDARD_CHANGED],
  ],
  reads: (name) => extensionOf(name) === "fac",
  *inspect(resource, workspace) {
    const gff = workspace.parse(resource, parseGff);
    const factions = new Factions(readFactionTable(gff));
    yield* damageFaults(damageIn(gff, factions));
    for (let id = 0; id < factions.count; id++) yield* factionFaults(factions, id);
    yield* oneWayFaults(factions);
    yield* standardFaults(factions);
  },
};

function* damageFaults(damage: readonly Damage[]): Generator<Fault> {
  const hint = advice("Run", "modscry factions repair");
  for (const [kind, report] of Object.entries(DAMAGE)) {
    if (!report) continue;
    const [[rule, effect], found] = [report, damage.filter((each) => each.kind === kind)];
    for (const { path, about, problem } of found.slice(0, MOST_NAMED))
      yield { rule, path, message: `${about}: ${problem}. ${effect}`, hint, cause: about };
    if (found.length > MOST_NAMED)
      yield {
        rule,
        message: `There are ${counted(found.length - MOST_NAMED, "more fault")} of this kind.`,
        hint,
        cause: "more",
      };
  }
}

function* factionFaults(factions: Factions, id: number): Generator<Fault> {
  const [label, name, argument] = [factions.label(id), factions.name(id).trim(), argumentFor(factions, id)];
  const fault = (rule: Rule, message: string, hint: Fault["hint"]): Fault => {
    return { rule, path: describePath([FACTION_LIST, id]), message, hint, cause: name };
  };
  const [first] = factions.idsNamed(name);
  const rename = advice("Run", `modscry factions rename ${id} NAME`);
  if (name === "") yield fault(BAD_NAME, `Faction ${id} has no name, so the toolset shows a blank.`, rename);
  else if (first !== id)
    yield fault(
      BAD_NAME,
      `Factions ${first} and ${id} are both called ${name}, so a builder can pick the wrong one.`,
      rename,
    );
  const harmless = "Play is not affected. Set FactionParentID to a standard faction, 1 to 4.";
  if (!isStandard(id) && factions.table.factions[id]?.parent === null)
    yield fault(NO_PARENT, `${label} has no parent, which the toolset never writes.`, harmless);
  if (isOwnAncestor(factions, id)) yield fault(PARENT_CYCLE, `${label} is its own ancestor.`, harmless);
  if (id !== PC && factions.feelings.isHostile({ perceiver: id, subject: id }))
    yield fault(
      SELF_HOSTILE,
      `${label} is hostile to itself, so its members attack each other on sight.`,
      `If that is not meant, run modscry factions set ${argument} ${argument} 100.`,
    );
}

function isOwnAncestor({ table: { factions } }: Factions, id: number): boolean {
  let ancestor = factions[id]?.parent ?? null;
  for (let left = factions.length; left > 0 && ancestor !== null && ancestor !== id; left--)
    ancestor = factions[ancestor]?.parent ?? null;
  return ancestor === id;
}

function* oneWayFaults(factions: Factions): Generator<Fault> {
  for (const [id, pairs] of groupBy(oneWayHostilities(factions), ({ perceiver }) => perceiver)) {
    const labels = pairs.map(({ subject }) => factions.label(subject));
    yield {
      rule: ONE_WAY,
      path: REP_LIST,
      message: `${factions.label(id)} attacks ${listed(labels, { most: 5 })}, who will only fight back once struck.`,
      hint: advice("See both directions with", `modscry factions show ${argumentFor(factions, id)}`),
      cause: factions.name(id),
    };
  }
}

function* standardFaults(factions: Factions): Generator<Fault> {
  const changed = standardTable().reputations.flatMap((stock) => {
    const value =
      Math.max(stock.perceiver, stock.subject) < factions.count ? factions.feelings.entry(stock)?.value : undefined;
    return value === undefined || value === stock.value
      ? []
      : [`${factions.pairLabel(stock)} is ${value}, not ${stock.value}`];
  });
  if (changed.length > 0)
    yield {
      rule: STANDARD_CHANGED,
      path: REP_LIST,
      message: `Stock creatures will not behave as in other modules: ${listed(changed, { most: 3 })}.`,
      hint: advice("Nothing, if that is meant. Otherwise use", "modscry factions set"),
      cause: "standard factions",
    };
}
