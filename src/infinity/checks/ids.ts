import { UNREADABLE } from "../../core/checks/run-checks.ts";
import type { Check, Rule } from "../../core/finding.ts";
import { extensionOf } from "../../core/paths.ts";
import { beforeInstalling, isVariable } from "../references.ts";
import { parseIds } from "../schemas/ids.ts";

const BAD_LINE: Rule = {
  id: "ids/bad-line",
  severity: "warning",
  summary: "A line of an IDS file is not a number and a name, or its brackets do not close.",
};

const count = (text: string, character: string): number => text.split(character).length;

export const idsLines: Check = {
  rules: [UNREADABLE, BAD_LINE],
  reads: (name) => extensionOf(name) === "ids",
  *inspect(resource, workspace) {
    // An installer may park a marker in the file and take it out again.
    if (resource.built) return;
    const { entries, badLines } = workspace.parse(resource, parseIds);
    const fault = (line: number, text: string, problem: string, hint: string) => {
      const shown = text.length > 60 ? `${text.slice(0, 60)}…` : text;
      return {
        rule: BAD_LINE,
        ...beforeInstalling(resource),
        line,
        message: `"${shown}" ${problem}`,
        hint,
        cause: `${resource.name} ${shown}`,
      };
    };
    for (const { line, text } of badLines.filter(({ text }) => !isVariable(text)))
      yield fault(
        line,
        text,
        "is not a number and a name, so it names nothing.",
        "Write the number, a space and the name.",
      );
    for (const { line, name } of entries.filter(({ name }) => count(name, "(") > count(name, ")")))
      yield fault(
        line,
        name,
        "has a bracket that does not close, so scripts that use it will not compile.",
        "Complete the line.",
      );
  },
};
