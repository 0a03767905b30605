import type { Check, Rule } from "../../core/finding.ts";
import { rankByUse } from "../../core/references/checks.ts";
import { referenceIndex } from "../../core/references/reference-index.ts";
import { AURORA_RULES } from "../schemas/index.ts";
import { parseScript } from "../schemas/nwscript/outline.ts";

const UNCLOSED: Rule = {
  id: "script/unclosed",
  severity: "warning",
  summary: "A script has a string that is never closed, or ends inside braces, as when it is cut short.",
};

/** A comment that is never closed is no fault: stock scripts end in them. */
export const scriptCheck: Check = {
  rules: [UNCLOSED],
  reads: (name) => name.endsWith(".nss"),
  inspect(resource, workspace) {
    const { unclosedStrings, isCutShort } = referenceIndex(workspace, AURORA_RULES).parse(resource, parseScript);
    const line = unclosedStrings[0]?.line;
    if (line === undefined && !isCutShort) return [];
    const fault = {
      rule: UNCLOSED,
      rank: rankByUse(UNCLOSED.severity, resource, AURORA_RULES),
      message: `${line ? "This string is never closed" : "It ends inside braces"}, so the script does not compile, and what it names may be missed.`,
      hint: "Close it, or restore the file if it was cut short.",
      cause: resource.name,
    };
    return [line ? { ...fault, line } : fault];
  },
};
