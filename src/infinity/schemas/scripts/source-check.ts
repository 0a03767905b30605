// Typos on which WeiDU fails to compile a source. This is no compiler: it reports only what is sure.
import { attempt, ModscryError } from "../../../core/errors.ts";
import type { Check, Fault, Rule } from "../../../core/finding.ts";
import { whyUnknown } from "../../../core/layer.ts";
import { extensionOf } from "../../../core/paths.ts";
import { storedText } from "../../../core/stored-text.ts";
import { didYouMean } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { parseIds } from "../ids.ts";
import { type Token, tokensOf } from "./tokens.ts";

const NO_END: Rule = { id: "script/no-end", severity: "error", summary: "The last block of a BAF source has no END." };
const UNKNOWN_CALL: Rule = {
  id: "script/unknown-call",
  severity: "error",
  summary:
    "A BAF source calls something that neither action.ids nor trigger.ids has. Checked only where both are loaded.",
};
const UNKNOWN_LABEL: Rule = {
  id: "script/unknown-label",
  severity: "error",
  summary: "A reply in a D source goes to a label that none of the mod's D sources has.",
};

const parseTokens = (bytes: Uint8Array, encoding: string): Token[] => tokensOf(storedText(bytes, encoding).units);

export const sourceCheck: Check = {
  rules: [NO_END, UNKNOWN_CALL, UNKNOWN_LABEL],
  reads: (name) => ["baf", "d"].includes(extensionOf(name)),
  inspect(resource, workspace) {
    const tokens = workspace.parse(resource, parseTokens);
    return extensionOf(resource.name) === "d" ? labelFaults(tokens, workspace) : scriptFaults(tokens, workspace);
  },
};

function* scriptFaults(tokens: readonly Token[], workspace: Workspace): Generator<Fault> {
  const known = workspace.remember(callsKnown);
  let depth = 0;
  for (const [at, { type, value }] of tokens.entries()) {
    if (type !== "other") continue;
    if (value === ")") depth--;
    const call = value === "(" && depth++ === 0 ? tokens[at - 1] : undefined;
    if (!known || call?.type !== "word" || call.value.includes("%") || known.has(call.value.toLowerCase())) continue;
    const message = `${call.value} is no action or trigger of this game, so WeiDU cannot compile it.`;
    const hint = didYouMean(call.value, known.values()) ?? "Correct it, or have the installer add it to its IDS file.";
    yield { rule: UNKNOWN_CALL, line: call.line, message, hint, cause: call.value.toLowerCase() };
  }
  const last = tokens.at(-1);
  if (last?.type === "other" && last.value === ")") {
    const message = "The last block has no END, so WeiDU cannot compile this.";
    yield { rule: NO_END, line: last.line, message, hint: "Add END.", cause: "END" };
  }
}

/** By their names in lower case. Undefined where the lists are not known in full. */
function callsKnown(workspace: Workspace): Map<string, string> | undefined {
  // WeiDU has this one built in.
  const names = ["TriggerOverride"];
  for (const file of ["action.ids", "trigger.ids"]) {
    const resource = whyUnknown(workspace.layers, file) ? undefined : workspace.find(file);
    const ids = resource && attempt(() => workspace.parse(resource, parseIds));
    if (!ids || ids instanceof ModscryError) return undefined;
    for (const { name } of ids.entries) names.push(name.replace(/\(.*/s, "").trim());
  }
  return new Map(names.map((name) => [name.toLowerCase(), name]));
}

/** A number is a state of the dialogue as it is already, and text after a plus may be a trigger or a reply. */
function isJump(tokens: readonly Token[], at: number): boolean {
  const [before, token] = [tokens[at - 1], tokens[at]];
  const follows =
    before?.type !== "text" && (before?.value === "GOTO" || (before?.value === "+" && token?.type === "word"));
  return follows && /^(?!\d+$)\w[^%]*$/.test(token?.value ?? "");
}

function* labelFaults(tokens: readonly Token[], workspace: Workspace): Generator<Fault> {
  const words = workspace.remember(wordsOfDialogues);
  for (const [at, { value, line }] of tokens.entries()) {
    if (!words || !isJump(tokens, at) || words.has(value.toLowerCase())) continue;
    const message = `No state has the label ${value}, so WeiDU cannot compile this.`;
    yield {
      rule: UNKNOWN_LABEL,
      line,
      message,
      hint: "Correct the label, or add the state.",
      cause: value.toLowerCase(),
    };
  }
}

/** Sources that are compiled together share their labels, so any word of any of them may be one. */
function wordsOfDialogues(workspace: Workspace): Set<string> | undefined {
  const words = new Set<string>();
  for (const resource of workspace.names("d").flatMap((name) => workspace.copies(name))) {
    const tokens = attempt(() => workspace.parse(resource, parseTokens));
    if (tokens instanceof ModscryError) return undefined;
    for (const [at, { value }] of tokens.entries()) if (!isJump(tokens, at)) words.add(value.toLowerCase());
  }
  return words;
}
