import type { Check, Rule } from "../../../core/finding.ts";
import { describePath } from "../../../core/schema/tree.ts";
import { parseGff } from "../../formats/gff/read.ts";
import { knownFactions } from "../loaded.ts";
import { blueprintId } from "../members.ts";
import { isPalette, paletteEntries } from "../palettes.ts";

const STALE_PALETTE: Rule = {
  id: "factions/stale-palette",
  severity: "note",
  summary: "A creature palette shows no faction for a blueprint, or another than the blueprint has.",
};

export const paletteCheck: Check = {
  rules: [STALE_PALETTE],
  reads: isPalette,
  *inspect(resource, workspace) {
    for (const { path, blueprint, faction } of paletteEntries(workspace.parse(resource, parseGff))) {
      const factions = knownFactions(workspace);
      if (!factions) return;
      const id = blueprintId(workspace, resource.layer.find(blueprint)[0]);
      const isRight =
        id === undefined ? factions.idsNamed(faction).length > 0 : faction !== "" && faction === factions.name(id);
      if (isRight) continue;
      const truth = id === undefined ? "no faction has that name" : `it holds ${factions.label(id)}`;
      yield {
        rule: STALE_PALETTE,
        path: describePath(path),
        message: `The palette shows "${faction}" for ${blueprint}, but ${truth}. Only builders see this.`,
        hint: "Check the blueprint's faction, and refresh the palette in the toolset.",
        cause: blueprint,
      };
    }
  },
};
