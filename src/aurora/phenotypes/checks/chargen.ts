import type { Check, Rule } from "../../../core/finding.ts";
import { listed } from "../../../core/words.ts";
import { inventory, withSkeleton } from "../inventory.ts";
import { hasModel } from "../look-up.ts";
import { modelName, SKELETON } from "../names.ts";
import { CHARGEN_SETTING, chargenSetting, HIGHEST, hasBit, phenotypeProblem } from "../rows.ts";
import { unlessInAbsentHak } from "./shared.ts";

const CHARGEN: Rule = {
  id: "phenotype/chargen",
  severity: "error",
  summary: "Character creation offers a phenotype without a row or skeletons. One that borrows them all is a warning.",
  needsGameIndex: true,
};

export const chargenCheck: Check = {
  rules: [CHARGEN],
  reads: (name) => name === "ruleset.2da",
  *inspect(resource, workspace) {
    const setting = chargenSetting(workspace, { resource, table: workspace.tableOf(resource) });
    if (!setting || workspace.game.id === "nwn") return;
    for (let phenotype = 0; phenotype <= HIGHEST.chargen; phenotype++) {
      if (!hasBit(setting.mask, phenotype)) continue;
      const bodies = workspace.remember(inventory).peoples.map((people) => ({ ...people, phenotype }));
      const lacking = bodies
        .filter((body) => !hasModel(workspace, body, SKELETON))
        .map((body) => `${modelName(body)}.mdl`);
      const broken =
        phenotypeProblem(workspace, phenotype) ??
        (lacking.length > 0 &&
          `There is no ${listed(lacking, { most: 3, joiner: "or" })}, even by fallback, so such a character is invisible.`);
      if (!broken && (bodies.length === 0 || withSkeleton(workspace, phenotype).length > 0)) continue;
      yield unlessInAbsentHak(workspace, {
        rule: CHARGEN,
        severity: broken ? "error" : "warning",
        line: setting.row.line,
        message: `Character creation offers phenotype ${phenotype}. ${broken || "It has no skeleton of its own, so it has the build of its fallback."}`,
        hint: `Take ${2 ** phenotype} from ${CHARGEN_SETTING}, or make the phenotype with modscry phenotypes add.`,
        cause: String(phenotype),
      });
    }
  },
};
