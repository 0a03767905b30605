// A dialogue's links between its own lines, and the journal entries that dialogues and scripts give.
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Check, Fault, Rule } from "../../core/finding.ts";
import { extensionOf } from "../../core/paths.ts";
import { faultPlace, rankByUse } from "../../core/references/checks.ts";
import { describeTarget } from "../../core/references/reference.ts";
import { referenceIndex } from "../../core/references/reference-index.ts";
import { StructPlace, walkFields } from "../../core/schema/record-format.ts";
import { describePath, listIn } from "../../core/schema/tree.ts";
import { counted, didYouMean } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { parseGff } from "../formats/gff/read.ts";
import { dialogue } from "../schemas/gff/dialogue.ts";
import { AURORA_RULES } from "../schemas/index.ts";

const BAD_LINK: Rule = {
  id: "dialogue/bad-link",
  severity: "error",
  summary: "A dialogue leads to a line past the end of its list.",
};
const NO_ENTRY: Rule = {
  id: "reference/missing-journal-entry",
  severity: "warning",
  summary: "A dialogue or a script gives a quest, or an entry of one, that the module's journal lacks.",
  needsHaks: true,
};

export const dialogueCheck: Check = {
  rules: [BAD_LINK],
  reads: (name) => extensionOf(name) === "dlg",
  inspect(resource, workspace) {
    const { root } = workspace.parse(resource, parseGff);
    const context = referenceIndex(workspace, AURORA_RULES).schemaContext();
    const faults: Fault[] = [];
    walkFields(new StructPlace(root), dialogue, context, ({ label, value }, meaning, { path }) => {
      const list = meaning?.indexInto;
      if (list === undefined || typeof value !== "number" || value in listIn(root, list)) return;
      faults.push({
        rule: BAD_LINK,
        rank: rankByUse(BAD_LINK.severity, resource, AURORA_RULES),
        path: describePath([...path, label]),
        message: `This leads to line ${value} of ${list}, which has ${counted(listIn(root, list).length, "line")}, so the conversation cannot go on there.`,
        hint: "Restore the dialogue, or correct the link. A line merge in git often does this.",
        cause: `${resource.name} ${list}`,
      });
    });
    return faults;
  },
};

export const journalCheck: Check = {
  rules: [NO_ENTRY],
  reads: (name) => /^(dlg|nss)$/.test(extensionOf(name)),
  *inspect(resource, workspace) {
    const index = referenceIndex(workspace, AURORA_RULES);
    if (!index.mentionsOf(resource).some(({ to }) => to.kind === "journal")) return;
    for (const link of index.linksOf(resource)) {
      const { to, certain, loss } = link;
      if (to.kind !== "journal" || !certain || loss === null) continue;
      const quests = workspace.remember(journalOf);
      const entries = quests?.get(to.scope.toLowerCase());
      if (!quests || entries?.has(to.key)) continue;
      yield {
        rule: NO_ENTRY,
        rank: rankByUse(NO_ENTRY.severity, resource, AURORA_RULES),
        ...faultPlace(link),
        message: `The journal has no ${entries ? `entry ${to.key} in the ` : ""}quest ${to.scope}, so it is not updated.`,
        hint: (!entries && didYouMean(to.scope, quests.keys())) || "Add it in the toolset's journal editor.",
        cause: describeTarget(entries ? to : { ...to, key: "" }).toLowerCase(),
      };
    }
  },
};

/** The entries of each quest, by its tag in lower case. Undefined where they cannot be known. */
function journalOf(workspace: Workspace): Map<string, Set<string>> | undefined {
  const journal = workspace.find("module.jrl");
  if (!journal && !workspace.has("module.ifo")) return undefined;
  const mentions = journal ? attempt(() => referenceIndex(workspace, AURORA_RULES).mentionsOf(journal)) : [];
  if (mentions instanceof ModscryError) return undefined;
  const quests = new Map<string, Set<string>>();
  for (const { to } of mentions.filter(({ to }) => to.kind === "journal"))
    quests.set(to.scope.toLowerCase(), (quests.get(to.scope.toLowerCase()) ?? new Set<string>()).add(to.key));
  return quests;
}
