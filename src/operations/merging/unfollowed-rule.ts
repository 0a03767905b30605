import type { Check, Rule } from "../../core/finding.ts";

export const UNFOLLOWED_MERGE: Rule = {
  id: "git/unfollowed-merge",
  severity: "error",
  summary: "HEAD is a git merge that renumbered rows, factions or strings, and a file still holds the old number.",
};

/** Only the command can ask git, so it brings the findings itself. */
export const GIT_CHECK: Check = { rules: [UNFOLLOWED_MERGE] };
