// What is wrong with the links of a resource, in either engine.
import type { Check, Fault, Rule, Severity } from "../finding.ts";
import type { Resource } from "../layer.ts";
import { cached } from "../maps.ts";
import { extensionOf } from "../paths.ts";
import { describePath } from "../schema/tree.ts";
import { counted, listed } from "../words.ts";
import type { Workspace } from "../workspace.ts";
import type { Mention } from "./mentions.ts";
import { nearNames } from "./near-names.ts";
import { outlineNamed, presenceOf, unreadTables } from "./presence.ts";
import { reachedIn } from "./reached.ts";
import { describeTarget, type Link, type Loss, namesOf, typesOf } from "./reference.ts";
import { referenceIndex } from "./reference-index.ts";
import type { ReferenceRules } from "./rules.ts";
import { cellOf } from "./shown.ts";

const MISSING: Rule = {
  id: "reference/missing-resource",
  severity: "warning",
  summary:
    "A file names a resource that does not exist. It is an error where the player is stopped, and a note in a file that nothing uses.",
  needsGameIndex: true,
  needsHaks: true,
};
const MISSING_ROW: Rule = {
  id: "reference/missing-row",
  severity: "warning",
  summary: "A file holds the number of a row that its table lacks, or that is blank there.",
  needsHaks: true,
};
const LONG_NAME: Rule = {
  id: "reference/long-name",
  severity: "warning",
  summary: "A file names a resource by more characters than a name can have.",
};
const BAD_STRREF: Rule = {
  id: "reference/bad-strref",
  severity: "warning",
  summary: "A record or a script names a string past the end of its talk table.",
};
const CELL_STRREF: Rule = {
  id: "table/bad-strref",
  severity: "warning",
  summary: "A cell names a string past the end of its talk table.",
};

/** `lossRules` are the rules that the engine's schemas name in their losses. */
export function referenceCheck(rules: ReferenceRules, lossRules: readonly Rule[] = []): Check {
  const types = new Set(rules.formats.flatMap(({ extensions }) => extensions));
  return {
    rules: [MISSING, MISSING_ROW, LONG_NAME, BAD_STRREF, CELL_STRREF, ...lossRules],
    reads: (name) => types.has(extensionOf(name)),
    *inspect(resource, workspace) {
      const index = referenceIndex(workspace, rules);
      const verdicts = workspace.remember(soundMentions);
      const isSound = (mention: Mention): boolean =>
        !mention.certain ||
        (verdicts.get(mention) ?? cached(verdicts, mention, () => !isSuspect(mention, workspace, rules)));
      if (index.mentionsOf(resource).every(isSound)) return;
      for (const link of index.linksOf(resource)) {
        if (link.loss === null || isSound(index.mentionOf(link))) continue;
        const fault = faultOf(link, resource, workspace, rules);
        if (!fault) continue;
        const severity = link.loss?.severity ?? fault.rule.severity;
        yield { ...fault, ...faultPlace(link), severity, rank: rankByUse(severity, resource, rules) };
      }
    },
    survey(workspace) {
      const tables = unreadTables(workspace);
      const message = `Row numbers were not checked against tables that cannot be read: ${listed(tables, { most: 5 })}.`;
      if (tables.length > 0) workspace.notify({ kind: "left-out", message });
      return [];
    },
  };
}

const soundMentions = (): Map<Mention, boolean> => new Map();

function isSuspect({ to, role }: Mention, workspace: Workspace, { longestName }: ReferenceRules): boolean {
  if (role === "copies") return false;
  const presence = presenceOf(workspace, to);
  return presence === "missing" || presence === "blank" || (to.kind === "resource" && to.key.length > longestName);
}

/** Where a link lies, and what it points at, as a finding gives them. */
export function faultPlace(link: Link): Pick<Fault, "line" | "path" | "column" | "range" | "target"> {
  const { line, path, range, to } = link;
  const cell = cellOf(link);
  return {
    ...(line !== undefined && { line }),
    ...(cell ? { column: cell.column } : path ? { path: describePath(path) } : range && { range }),
    target: describeTarget(to),
  };
}

/** A `Fault.rank`: a player meets only the faults of what the game loads. */
export function rankByUse(
  severity: Severity,
  { name, layer }: Resource,
  rules: ReferenceRules,
): (workspace: Workspace) => Severity {
  return (workspace) => {
    if (layer.role === "game") return severity;
    const { surely, perhaps, unreadable } = reachedIn(referenceIndex(workspace, rules));
    if (!surely.has(name) && !perhaps.has(name) && unreadable.length === 0) return "note";
    return severity === "error" && (!surely.has(name) || layer.role === "mod") ? "warning" : severity;
  };
}

function faultOf(link: Link, from: Resource, workspace: Workspace, rules: ReferenceRules): Fault | undefined {
  const { to, loss } = link;
  const presence = presenceOf(workspace, to);
  if (presence === "found") return undefined;
  if (to.kind === "resource" && to.key.length > rules.longestName) return longName(link, workspace, rules);
  if (presence === "unknown") return undefined;
  const [subject, effect] = [subjectOf(link), effectOf(loss)];
  const cause = describeTarget(to);
  if (to.kind === "resource") {
    const message = `${subject} names ${cause}, which does not exist${effect}.`;
    const hint = typesOf(to.scope).includes(extensionOf(to.key))
      ? "Write the name without its ending."
      : (nearNames(workspace, to) ?? "Add it, or correct or clear the name.");
    return { rule: loss?.rule ?? MISSING, message, hint, cause };
  }
  if (to.kind === "row") {
    const rows = counted(outlineNamed(workspace, to.scope)?.rowCount ?? 0, "row");
    const message = `${subject} is row ${to.key} of ${to.scope}.2da, which ${presence === "blank" ? "is blank" : `has ${rows}`}${effect}.`;
    return { rule: MISSING_ROW, message, hint: "Add the hak that has the row, or choose another.", cause };
  }
  const message = `${subject} is string ${to.key}, past the end of its talk table, so players see "Bad Strref" or the wrong text.`;
  const own = workspace.engine.id === "aurora" ? " The module's own strings start at 16777216." : "";
  const hint = `Add the string, or correct the number.${own}`;
  return cellOf(link)
    ? { rule: CELL_STRREF, message, hint, cause: `${from.name} ${to.key}` }
    : { rule: BAD_STRREF, message, hint, cause };
}

function longName(link: Link, workspace: Workspace, { longestName }: ReferenceRules): Fault | undefined {
  const { to } = link;
  const cut = { ...to, key: to.key.slice(0, longestName) };
  // The engine reads only as much of a name as fits, which may be all that it needs.
  const isCutFound = namesOf(cut).some((name) => workspace.has(name));
  const outcome = isCutFound ? `, so the game probably takes ${describeTarget(cut)}` : effectOf(link.loss);
  const message = `${subjectOf(link)} names ${describeTarget(to)}, but a name has at most ${longestName} characters${outcome}.`;
  const hint = isCutFound ? `Write ${cut.key}, if that is meant.` : "Shorten it here and in the resource's own name.";
  return { rule: LONG_NAME, message, hint, cause: describeTarget(to) };
}

function subjectOf(link: Link): string {
  const cell = cellOf(link);
  if (cell) return `${cell.column} of row ${cell.row}`;
  const field = link.path?.at(-1);
  return field === undefined ? "This line" : `${field}${link.owner ? ` of ${link.owner}` : ""}`;
}

function effectOf(loss: Loss | null | undefined): string {
  return loss ? `, so ${loss.effect}` : "";
}
