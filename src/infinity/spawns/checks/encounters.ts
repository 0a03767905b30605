import type { Check, Fault, Rule } from "../../../core/finding.ts";
import type { Resource } from "../../../core/layer.ts";
import { listed } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { isMissing, missingName } from "../../references.ts";
import { parseArea } from "../../schemas/are.ts";
import { ENTRY_SLOTS, type SpawnPoint } from "../../schemas/are-encounters.ts";
import { hoursOf } from "../area.ts";
import { encountersOf, entriesInUse, type PlacedEncounter } from "../entries.ts";
import { calledGroup, groupsByName } from "../groups.ts";

const RULES = {
  missing: {
    id: "spawn/missing-entry",
    severity: "error",
    summary: "A spawn point or rest ambush names something that is neither a creature nor a group.",
    needsGameIndex: true,
  },
  count: {
    id: "spawn/too-many-entries",
    severity: "error",
    summary: "A spawn point or rest ambush claims more than its 10 entries.",
  },
  empty: { id: "spawn/empty-entry", severity: "warning", summary: "An entry that is in use is empty." },
  uncounted: {
    id: "spawn/uncounted-entry",
    severity: "warning",
    summary: "An entry lies past the count of those in use, so it is never drawn.",
  },
  none: { id: "spawn/no-entries", severity: "warning", summary: "An enabled spawn point has nothing to spawn." },
  maximum: {
    id: "spawn/zero-maximum",
    severity: "warning",
    summary: "An enabled spawn point or rest ambush has a maximum of 0.",
  },
  schedule: {
    id: "spawn/empty-schedule",
    severity: "warning",
    summary: "An enabled spawn point has no hour in its schedule.",
  },
  chance: {
    id: "spawn/odd-chance",
    severity: "warning",
    summary: "A chance is over 100, or a spawn point's is 0, which may be read as 100.",
  },
} as const satisfies Record<string, Rule>;

export const encounterCheck: Check = {
  rules: Object.values(RULES),
  reads: (name) => name.endsWith(".are"),
  *inspect(resource, workspace) {
    const area = workspace.parse(resource, parseArea);
    for (const [at, placed] of encountersOf(area).entries()) {
      yield* missingEntries(workspace, resource, placed);
      for (const [rule, problem, hint] of oddSettings(placed, area.spawnPoints[at]))
        yield { rule, path: placed.path, message: `${subjectOf(placed)} ${problem}.`, hint, cause: subjectOf(placed) };
    }
  },
};

function subjectOf({ kind, encounter }: PlacedEncounter): string {
  return kind === "rest" ? "The rest ambush" : `The spawn point "${encounter.name}"`;
}

function* missingEntries(workspace: Workspace, holder: Resource, placed: PlacedEncounter): Iterable<Fault> {
  for (const [at, entry] of entriesInUse(placed.encounter).entries()) {
    if (entry === "" || !isMissing(workspace, `${entry}.cre`) || calledGroup(workspace, entry)) continue;
    const looksLikeGroup = entry.startsWith("rd");
    const groups = looksLikeGroup ? workspace.remember(groupsByName).keys() : [];
    yield {
      rule: RULES.missing,
      path: `${placed.path}.entries.${at}`,
      message: `${subjectOf(placed)} names ${entry}, which is neither a creature nor a column of spawngrp, so nothing appears for it.`,
      ...missingName({ workspace, holder }, entry, "cre", groups),
    };
  }
}

type Oddness = readonly [Rule, problem: string, hint: string];

function* oddSettings({ encounter }: PlacedEncounter, point: SpawnPoint | undefined): Iterable<Oddness> {
  const { entries, entriesInUse: count, enabled, maximum, dayChance, nightChance } = encounter;
  const uncounted = entries.slice(count).filter((entry) => entry !== "");
  if (count > ENTRY_SLOTS)
    yield [
      RULES.count,
      `claims ${count} entries, so the engine reads names from past its ${ENTRY_SLOTS}`,
      "Set the count to the entries that are filled.",
    ];
  else if (entriesInUse(encounter).includes(""))
    yield [RULES.empty, "counts an empty entry, so it sometimes brings nothing", "Fill the entry, or lower the count."];
  if (uncounted.length > 0)
    yield [
      RULES.uncounted,
      `has a count of ${count}, so it never draws ${listed(uncounted)}`,
      "Raise the count, or clear those entries.",
    ];
  if (!enabled) return;

  // Most areas have an enabled rest record with no entries: that is how they say "no ambush".
  if (count === 0) {
    if (point && uncounted.length === 0)
      yield [RULES.none, "is enabled but has no entries", "Give it a creature, or disable it."];
    return;
  }
  if (maximum === 0)
    yield [RULES.maximum, "has a maximum of 0, so nothing appears", "Raise the maximum, or disable it."];
  if (Math.max(dayChance, nightChance) > 100)
    yield [
      RULES.chance,
      `has a chance of ${Math.max(dayChance, nightChance)}%, so it always fires`,
      "Give a chance from 1 to 100.",
    ];
  if (!point) return;
  if (Math.min(dayChance, nightChance) === 0)
    yield [
      RULES.chance,
      "has a chance of 0, which at least one engine turns into 100%",
      "To keep it quiet in some hours, clear them from its schedule.",
    ];
  if (hoursOf(point).length === 0)
    yield [RULES.schedule, "has no hour in its schedule, so it never fires", "Tick some hours, or disable it."];
}
