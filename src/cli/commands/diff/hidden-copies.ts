// What `which --diff` needs, apart so that plain `which` does not load it.
import type { HiddenCopyDiff } from "../../../operations/files/diff-paths.ts";
import { bold, type Lines } from "../../text.ts";
import { differenceText, summaryOf } from "./difference-text.ts";

export { diffHidden } from "../../../operations/files/diff-paths.ts";

export function hiddenCopyText({ layer, difference, problem }: HiddenCopyDiff, all: boolean): Lines {
  const outcome = problem ?? (difference ? `${summaryOf(difference)}.` : "it means the same.");
  return ["", `Against the copy in ${bold(layer)}: ${outcome}`, difference !== null && differenceText(difference, all)];
}
