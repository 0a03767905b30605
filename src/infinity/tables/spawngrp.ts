import { ModscryError } from "../../core/errors.ts";
import type { KnownTable } from "../../core/known-table.ts";
import { counted, didYouMean } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isMissing } from "../references.ts";
import { type Group, groupsIn, misreadCost, whyUncallable } from "../spawns/groups.ts";
import { sinceBg2, THREAD } from "./shared.ts";

function membersInBrief(workspace: Workspace, { members }: Group): string {
  const names = members.map(({ creature }) => creature);
  const brief = (name: string): string => {
    const times = names.filter((each) => each === name).length;
    return `${times > 1 ? `${times} × ` : ""}${name}${isMissing(workspace, `${name}.cre`) ? " (missing)" : ""}`;
  };
  return [...new Set(names)].map(brief).join(", ") || "nobody";
}

export const table: KnownTable = {
  name: "spawngrp",
  summary: "groups of creatures that spawn together",
  key: "a group, such as RDGnoll",
  claims: [
    {
      text: "Each column is a group: a difficulty, then up to eight creatures, who all appear together.",
      source: `${THREAD}, GemRB`,
    },
    {
      text: "A spawn point or rest ambush names the label in place of a creature. It must be RD and at most six more characters.",
      source: `IESDP, ${THREAD}`,
    },
    {
      text: "The difficulty is no minimum level. It is a cost, paid from a budget that grows with the sum of the party's levels.",
      source: "GemRB",
    },
  ],
  status: sinceBg2,
  keys: (workspace) => workspace.table("spawngrp").columns,
  meaning(workspace, key) {
    const all = groupsIn(workspace.table("spawngrp"));
    const groups = all.filter(({ name }) => key === undefined || name === key.toLowerCase());
    if (key !== undefined && groups.length === 0)
      throw new ModscryError("not-found", `There is no group "${key}".`, {
        remedy: didYouMean(
          key,
          all.map(({ label }) => label),
        ),
      });
    const uncallable = groups.flatMap(({ label }) => {
      const why = whyUncallable(label);
      return why ? `${label} ${why}, so the engine will not treat it as a group.` : [];
    });
    const rows = groups.map((group) => [group.label, `${group.cost}`, membersInBrief(workspace, group)]);
    return {
      sentences: [
        `The table has ${counted(all.length, "group")}. For one's XP, loot and areas, run modscry spawns with its name.`,
        ...uncallable,
        ...groups.flatMap((group) => misreadCost(workspace.table("spawngrp"), group)),
      ],
      grids: [{ title: "Groups", columns: ["Name", "Cost", "Members"], rows }],
    };
  },
};
