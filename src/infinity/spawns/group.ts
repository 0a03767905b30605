import Fraction from "fraction.js";
import { exact, sum } from "../../core/distribution.ts";
import { listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import type { LootTotals } from "../loot/answers.ts";
import { MOD_DOUBT } from "../loot/provenance.ts";
import { hasKnownDice } from "../loot/steps.ts";
import { creaturesTotals } from "../loot/summaries.ts";
import { parseArea } from "../schemas/are.ts";
import type { GroupMember, GroupSpawns, GroupUse, SpawnCreature } from "./answers.ts";
import { budgetOf } from "./area.ts";
import { type EntryUse, entryUses } from "./areas.ts";
import { creatureFile, encountersOf, groupEntry, type PlacedEncounter } from "./entries.ts";
import { type Group, MOST_MEMBERS, misreadCost, whyUncallable } from "./groups.ts";

export function groupSpawns(workspace: Workspace, group: Group, partyLevels: number | null): GroupSpawns {
  const { name, label, cost } = group;
  const { members, creatures, xp } = groupEntry(workspace, group);
  const kinds = [...new Map(members.map((member) => [member.creature, member])).values()];
  const totals = totalsOf(
    workspace,
    members.filter(({ missing }) => !missing),
  );
  const unread = kinds.filter((each) => !each.missing && each.xp === null).map(({ creature }) => creature);
  const uncallable = whyUncallable(label);
  const resource = workspace.require("spawngrp.2da");
  const notes = [
    uncallable && `${label} ${uncallable}, so the engine will not treat it as a group.`,
    ...misreadCost(workspace.tableOf(resource), group),
    group.surplus.length > 0 && `Only its first ${MOST_MEMBERS} members are counted.`,
    unread.length > 0 && `${listed(unread)} cannot be read, so XP and loot are not known in full.`,
    totals?.lost.some(({ reason }) => reason === "unknown") &&
      "A treasure table cannot be read, so the loot leaves out what is rolled on it.",
    totals?.drops.some(({ price }) => price === null) && "Items that cannot be read add nothing to the worth.",
    resource.layer.role === "mod" && MOD_DOUBT,
    ...workspace.remember(entryUses).notes,
  ];
  return {
    kind: "group",
    game: workspace.game.id,
    group: name,
    callable: !uncallable,
    partyLevels,
    reading: "gemrb",
    cost,
    members: kinds.map((kind): GroupMember => {
      const count = members.filter(({ creature }) => creature === kind.creature).length;
      return { ...kind, count, ...means(totalsOf(workspace, [kind])) };
    }),
    creatures,
    xp,
    ...means(totals),
    uses: (workspace.remember(entryUses).uses.get(name) ?? []).map((use) => useOf(workspace, name, use, partyLevels)),
    sources: [workspace.source(resource)],
    notes: notes.filter((note) => typeof note === "string"),
  };
}

function totalsOf(workspace: Workspace, members: readonly SpawnCreature[]): LootTotals | undefined {
  const files = members.flatMap(({ creature }) => creatureFile(workspace, creature) ?? []);
  return files.length === members.length && hasKnownDice(workspace.game.id)
    ? creaturesTotals(workspace, files)
    : undefined;
}

function means(totals: LootTotals | undefined): Pick<GroupMember, "meanGold" | "meanWorth"> {
  return { meanGold: totals?.meanGold ?? null, meanWorth: totals?.meanWorth ?? null };
}

function useOf(workspace: Workspace, group: string, { area, at }: EntryUse, partyLevels: number | null): GroupUse {
  const encounters = encountersOf(workspace.parse(workspace.require(`${area}.are`), parseArea));
  const { kind, encounter } = encounters[at] as PlacedEncounter;
  const use = { area, kind, name: encounter.name, enabled: encounter.enabled, chance: null };
  if (partyLevels === null) return use;
  const outcomes = budgetOf(workspace, kind, encounter).budget.outcomesAt(partyLevels);
  const chances = outcomes.filter(({ entries }) => entries.includes(group)).map(({ chance }) => new Fraction(chance));
  return { ...use, chance: exact(sum(chances)) };
}
