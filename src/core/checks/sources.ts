import { GIT_CONFLICT } from "../errors.ts";
import type { Check, Rule } from "../finding.ts";
import { conflictLine, sourceText } from "../source-text.ts";
import { UNREADABLE } from "./run-checks.ts";

const CONFLICTED: Rule = {
  id: "script/git-conflict",
  severity: "error",
  summary: "A script's source holds the markers of a git conflict, which no compiler takes.",
};

export function sourcesCheck(names: RegExp): Check {
  return {
    rules: [UNREADABLE, CONFLICTED],
    reads: (name) => names.test(name),
    inspect(resource, workspace) {
      const line = conflictLine(workspace.parse(resource, sourceText).units);
      return line === undefined ? [] : [{ rule: CONFLICTED, line, ...GIT_CONFLICT, cause: resource.name }];
    },
  };
}
