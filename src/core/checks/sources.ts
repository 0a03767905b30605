import { attempt, ModscryError } from "../errors.ts";
import type { Check, Rule } from "../finding.ts";
import { requireNoConflict, sourceText } from "../source-text.ts";
import { UNREADABLE } from "./run-checks.ts";

const GIT_CONFLICT: Rule = {
  id: "script/git-conflict",
  severity: "error",
  summary: "A script's source holds the markers of a git conflict, which no compiler takes.",
};

export function sourcesCheck(names: RegExp): Check {
  return {
    rules: [UNREADABLE, GIT_CONFLICT],
    reads: (name) => names.test(name),
    inspect(resource, workspace) {
      const { units } = workspace.parse(resource, sourceText);
      const conflict = attempt(() => requireNoConflict(units));
      if (!(conflict instanceof ModscryError)) return [];
      const { line = 1, remedy: hint = "" } = conflict.details;
      return [{ rule: GIT_CONFLICT, line, message: conflict.problem, hint, cause: resource.name }];
    },
  };
}
