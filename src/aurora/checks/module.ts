// A module's list of areas against the areas that it has.
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Check, Fault, Rule } from "../../core/finding.ts";
import type { Layer, Resource, ResourcePlace } from "../../core/layer.ts";
import { stemOf } from "../../core/paths.ts";
import { faultPlace } from "../../core/references/checks.ts";
import { didYouMean } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type ModuleAreas, moduleAreas } from "../areas/module-areas.ts";

const NO_INFO: Rule = {
  id: "module/no-info",
  severity: "error",
  summary: "A module has no module.ifo, so neither the game nor the toolset can open it.",
};
const NO_ENTRY: Rule = {
  id: "module/missing-entry-area",
  severity: "error",
  summary: "The area where players start is not set, is absent, or is not in the module's list.",
  needsHaks: true,
};
const ABSENT_AREA: Rule = {
  id: "module/missing-area",
  severity: "error",
  summary:
    "module.ifo lists an area that is absent. Only a note in a nasher project, where packing makes the list anew.",
  needsHaks: true,
};
const NO_CONTENTS: Rule = {
  id: "module/missing-git",
  severity: "error",
  summary: "An area lacks its .git file, which holds everything that is placed in it.",
  needsHaks: true,
};
const IN_HAK: Rule = {
  id: "module/area-in-hak",
  severity: "warning",
  summary: "A hak of the module holds an area. Loading a saved game is then reported to crash the Enhanced Edition.",
};

type Placed = Fault & { readonly resource: ResourcePlace };

export const moduleCheck: Check = {
  rules: [NO_INFO, NO_ENTRY, ABSENT_AREA, NO_CONTENTS, IN_HAK],
  *survey(workspace) {
    for (const layer of workspace.layers) if (lacksInfo(layer, workspace)) yield noInfo(layer);
    // An unreadable module.ifo is a finding already.
    const areas = attempt(() => moduleAreas(workspace));
    if (!areas || areas instanceof ModscryError) return;
    yield* listFaults(workspace, areas);
    for (const name of workspace.names("are")) {
      const area = workspace.require(name);
      if (area.layer.role === "hak") yield inHak(area);
      if (areas.loaded.has(stemOf(name)) && !workspace.has(`${stemOf(name)}.git`)) yield noContents(area);
    }
  },
};

/** A folder is known for a module's by its module.ifo, so one that has lost it is known by the rest. */
function lacksInfo(layer: Layer, workspace: Workspace): boolean {
  if (layer.role === "module") return layer.find("module.ifo").length === 0;
  if (layer.role !== "loose" || !workspace.disk.isFolder(layer.path) || workspace.has("module.ifo")) return false;
  return layer.find("repute.fac").length > 0 && [...layer.names("are")].length > 0;
}

function noInfo(layer: Layer): Placed {
  return {
    rule: NO_INFO,
    resource: { name: "module.ifo", file: layer.path, layer },
    message: "There is no module.ifo, so neither the game nor the toolset can open the module.",
    hint: "Restore it from a backup.",
    cause: "module.ifo",
  };
}

function* listFaults(workspace: Workspace, { info, entry, listed, loaded, isRebuilt }: ModuleAreas): Generator<Placed> {
  const near = (name: string): string | undefined => didYouMean(name, workspace.names("are").map(stemOf));
  if (!entry || !loaded.has(entry.to.key)) {
    const isUnlisted = entry && workspace.has(`${entry.to.key}.are`);
    const state = entry
      ? `${entry.to.key}, which ${isUnlisted ? "is not in its list of areas" : "is absent"}`
      : "no area";
    yield {
      rule: NO_ENTRY,
      resource: info,
      ...(entry && faultPlace(entry)),
      message: `The module starts in ${state}, so nobody can enter it.`,
      hint: (entry && !isUnlisted && near(entry.to.key)) || "Paint the start location in the toolset.",
      cause: entry?.to.key ?? "none",
    };
  }
  for (const link of listed) {
    if (workspace.has(`${link.to.key}.are`)) continue;
    const effect = isRebuilt ? "Packing drops it from the list." : "The module may fail to load.";
    yield {
      rule: ABSENT_AREA,
      ...(isRebuilt && { severity: "note" }),
      resource: info,
      ...faultPlace(link),
      message: `The area ${link.to.key} is listed, but ${link.to.key}.are is absent. ${effect}`,
      hint: near(link.to.key) ?? "Put the area back, or take it out of the list.",
      cause: link.to.key,
    };
  }
}

function noContents(area: Resource): Placed {
  const contents = `${stemOf(area.name)}.git`;
  const message = `There is no ${contents}, so everything that was placed in this area is gone.`;
  return {
    rule: NO_CONTENTS,
    resource: area,
    message,
    hint: "Restore it from a backup.",
    target: contents,
    cause: contents,
  };
}

function inHak(area: Resource): Placed {
  const message = "This area lies in a hak. Loading a saved game is then reported to crash (Beamdog's tracker, 340).";
  return { rule: IN_HAK, resource: area, message, hint: "Move the area into the module.", cause: area.layer.name };
}
