import type { Check, Fault, Rule } from "../../../core/finding.ts";
import type { Resource } from "../../../core/layer.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { isMissing, isVariable, missingName, outsideComments } from "../../references.ts";
import { NOT_A_NUMBER, numberFaults } from "../../tables/shared.ts";
import { entryUses } from "../areas.ts";
import { type Group, groupsIn, MOST_MEMBERS, whyUncallable } from "../groups.ts";

const RULES = {
  missing: {
    id: "spawngrp/missing-creature",
    severity: "error",
    summary: "A group's member does not exist.",
    needsGameIndex: true,
  },
  label: {
    id: "spawngrp/bad-label",
    severity: "error",
    summary: "A label lacks the RD prefix or is over 8 characters, so no area can call it.",
  },
  difficulty: {
    id: "spawngrp/bad-difficulty",
    severity: "error",
    summary: "A group's difficulty is not a number, so the group costs nothing.",
  },
  empty: { id: "spawngrp/empty-group", severity: "warning", summary: "A group has no members." },
  surplus: {
    id: "spawngrp/too-many-members",
    severity: "warning",
    summary: "A group has more than the 8 members that are known to work.",
  },
  hides: {
    id: "spawngrp/hides-creature",
    severity: "warning",
    summary: "A group has a creature's name, so areas that name it get the group.",
  },
  unused: {
    id: "spawngrp/unused-group",
    severity: "note",
    summary: "No area's spawn point or rest ambush names a group.",
    needsGameIndex: true,
  },
} as const satisfies Record<string, Rule>;

export const groupCheck: Check = {
  rules: [...Object.values(RULES), NOT_A_NUMBER],
  reads: (name) => name === "spawngrp.2da",
  *inspect(resource, workspace) {
    const table = workspace.tableOf(resource);
    const faults = groupsIn(table).flatMap((group) => [...groupFaults(workspace, resource, group)]);
    yield* outsideComments(table, faults);
  },
  *survey(workspace, { includesGame }) {
    const resource = workspace.find("spawngrp.2da");
    if (!resource?.size() || (resource.layer.role === "game" && !includesGame)) return;
    const table = workspace.tableOf(resource);
    const { uses, notes } = workspace.remember(entryUses);
    if (notes.length > 0) return;
    for (const { name, label } of groupsIn(table)) {
      if (whyUncallable(name) || uses.has(name)) continue;
      const message = `No spawn point or rest ambush names ${label}.`;
      const hint = "Name it in an area, unless a script uses it.";
      yield { resource, rule: RULES.unused, line: table.headerLine, column: label, message, hint, cause: name };
    }
  },
};

function* groupFaults(workspace: Workspace, holder: Resource, group: Group): Iterable<Fault> {
  const { name, label, column, members, surplus } = group;
  const table = workspace.tableOf(holder);
  const fault = (rule: Rule, message: string, hint: string, line = table.headerLine): Fault => ({
    rule,
    line,
    column: label,
    message,
    hint,
    cause: name,
  });

  const uncallable = whyUncallable(label);
  if (uncallable && !isVariable(label))
    yield fault(
      RULES.label,
      `${label} ${uncallable}, so no area can spawn it as a group.`,
      "Give it a label of RD and up to six more characters, here and in its areas.",
    );
  if (!uncallable && workspace.has(`${name}.cre`))
    yield fault(
      RULES.hides,
      `${label} is also a creature, but areas that name it get this group.`,
      "Rename the group or the creature.",
    );
  const difficulty = table.cell(0, column) ?? "";
  if (table.integer(0, column) === undefined && !isVariable(difficulty))
    yield fault(
      RULES.difficulty,
      `${label}'s difficulty, "${difficulty}", is read as 0, so it spawns up to the maximum for any party.`,
      "Put a number in the first row. The stock groups have 15 to 250.",
      table.rows[0]?.line,
    );
  else if (table.rows[0]) yield* numberFaults(table, table.rows[0], [column]);
  if (members.length === 0)
    yield fault(
      RULES.empty,
      `${label} has no members, so nothing appears when it is drawn.`,
      "Name a creature in its column.",
    );
  if (surplus.length > 0)
    yield fault(
      RULES.surplus,
      `${label} has ${members.length + surplus.length} members, and those past ${MOST_MEMBERS} may never appear.`,
      "Split it into two groups.",
      surplus[0],
    );
  for (const { creature, line } of members) {
    if (!isMissing(workspace, `${creature}.cre`)) continue;
    const message = `There is no ${creature}.cre, so ${label} comes without it.`;
    const isGroup = table.columns.some((each) => each.toLowerCase() === creature);
    yield {
      rule: RULES.missing,
      line,
      column: label,
      message,
      ...missingName({ workspace, holder }, creature, "cre"),
      ...(isGroup && { hint: "A group cannot hold another. Name that group's creatures instead." }),
    };
  }
}
