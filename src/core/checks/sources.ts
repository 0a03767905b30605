import type { Check } from "../finding.ts";
import { requireNoConflict, sourceText } from "../source-text.ts";
import { UNREADABLE } from "./run-checks.ts";

/** No compiler takes a script with the markers of a git conflict. */
export function sourcesCheck(names: RegExp): Check {
  return {
    rules: [UNREADABLE],
    reads: (name) => names.test(name),
    inspect(resource, workspace) {
      requireNoConflict(workspace.parse(resource, sourceText));
      return [];
    },
  };
}
