import { advice } from "../../../core/advice.ts";
import type { Check, Rule } from "../../../core/finding.ts";
import { counted, listed } from "../../../core/words.ts";
import { inventory, phenotypesInPlay } from "../inventory.ts";
import { hasModel } from "../look-up.ts";
import { modelName, partsNamed, pieceName, SKELETON } from "../names.ts";

const OFFERED: Rule = {
  id: "phenotype/offered-part",
  severity: "note",
  summary: "A parts table offers a part to builders, but some bodies have no model for it.",
  needsGameIndex: true,
};

const TABLE = /^parts_(belt|bicep|chest|foot|forearm|hand|legs|neck|pelvis|robe|shin|shoulder)\.2da$/;

export const offeredCheck: Check = {
  rules: [OFFERED],
  reads: (name) => TABLE.test(name),
  *inspect(resource, workspace) {
    if (!workspace.hasGameIndex) return;
    const table = workspace.tableOf(resource);
    const slot = TABLE.exec(resource.name)?.[1] ?? "";
    const { peoples } = workspace.remember(inventory);
    const bodies = workspace
      .remember(phenotypesInPlay)
      .flatMap((phenotype) => peoples.map((people) => ({ ...people, phenotype })))
      // Without a skeleton nothing shows at all, which is another rule's finding.
      .filter((body) => hasModel(workspace, body, SKELETON));
    // The toolset offers the rows that have an ACBONUS (BioWare). Row 0 is no part at all.
    for (const { index: number, line } of table.rows.slice(1).filter((row) => table.cell(row, "ACBONUS") !== null))
      for (const part of partsNamed(slot)) {
        const lacking = bodies
          .filter((body) => !hasModel(workspace, body, { part, number }))
          .map((body) => modelName(body));
        const cause = pieceName({ part, number });
        if (lacking.length > 0)
          yield {
            rule: OFFERED,
            line,
            message: `The toolset offers ${cause}, which is invisible on ${counted(lacking.length, "body", "bodies")}: ${listed(lacking, { most: 4 })}.`,
            hint: advice("See the files to supply:", `modscry phenotypes gaps --part ${cause}`, ""),
            cause,
          };
      }
  },
};
