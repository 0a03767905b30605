import type { Check, Rule } from "../../../core/finding.ts";
import type { Resource } from "../../../core/layer.ts";
import { cached } from "../../../core/maps.ts";
import { didYouMean, listed } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { beforeInstalling, isMissing, missingName } from "../../references.ts";
import { parseArea } from "../../schemas/are.ts";
import { findArea, leadsSomewhere } from "../areas.ts";

const RULES = {
  area: {
    id: "travel/missing-area",
    severity: "error",
    summary: "A travel region leads to an area that does not exist.",
    needsGameIndex: true,
  },
  entrance: {
    id: "travel/missing-entrance",
    severity: "error",
    summary: "A travel region names an entrance that its destination lacks.",
  },
} as const satisfies Record<string, Rule>;

export const travelCheck: Check = {
  rules: Object.values(RULES),
  reads: (name) => name.endsWith(".are"),
  *inspect(holder, workspace) {
    for (const [at, region] of workspace.parse(holder, parseArea).regions.entries()) {
      if (!leadsSomewhere(region)) continue;
      const { name, destination, entrance } = region;
      const path = `regions[${at}]`;
      if (isMissing(workspace, `${destination}.are`)) {
        const message = `The exit "${name}" leads to ${destination}.are, which does not exist, so the party cannot go that way.`;
        yield { rule: RULES.area, path, message, ...missingName({ workspace, holder }, destination, "are") };
      }
      const entrances = entrancesOf(workspace, holder, `${destination}.are`);
      if (!entrances || entrance === "") continue;
      if (entrances.some((each) => each.toLowerCase() === entrance.toLowerCase())) continue;
      const choice = entrances.length > 0 ? `, or name ${listed(entrances, { most: 4, joiner: "or" })}` : "";
      yield {
        rule: RULES.entrance,
        path,
        ...beforeInstalling(holder),
        message: `The exit "${name}" leads to the entrance "${entrance}", which ${destination}.are lacks, so the party will not arrive there.`,
        hint: didYouMean(entrance, entrances) ?? `Add that entrance${choice}.`,
        cause: `${destination} ${entrance.toLowerCase()}`,
      };
    }
  },
};

/**
 * A mod may ship one copy of an area for each game that it installs on, so any of them will do.
 * Undefined where none can be read, which is reported on its own account.
 */
function entrancesOf(workspace: Workspace, holder: Resource, name: string): string[] | undefined {
  const copies = workspace.copies(name);
  const candidates = name === holder.name ? [holder] : copies.filter(({ layer }) => layer === copies[0]?.layer);
  const seen = workspace.remember(entrancesSeen);
  const namesIn = (copy: Resource) => findArea(workspace, copy)?.entrances.map((entrance) => entrance.name);
  const lists = candidates.map((copy) => cached(seen, copy, () => namesIn(copy))).filter((list) => list !== undefined);
  return lists.length > 0 ? [...new Set(lists.flat())] : undefined;
}

const entrancesSeen = (): Map<Resource, string[] | undefined> => new Map();
