import type { MergedFile } from "../../../operations/merging/merge-paths.ts";
import { folded } from "../../answer-text.ts";
import { bold, joinLines, type Lines } from "../../text.ts";
import { SHOWN } from "../diff/difference-text.ts";
import { adviceOn, type MergeReport, mergeText } from "./merge-text.ts";

/** Every file with a conflict, a move or a warning is listed. Those that only followed a number fold away. */
export function filesText(files: readonly MergedFile[], all: boolean): Lines {
  const reports = files.map((file): MergeReport & MergedFile => ({
    ...file,
    kind: /\.2da$/i.test(file.path) ? "table" : /\.tlk\b/i.test(file.path) ? "talk" : "factions",
  }));
  const text = (shown: readonly (MergeReport & MergedFile)[]): Lines =>
    shown.map((report) => ["", bold(report.path), joinLines(mergeText(report, all)).trimEnd()]);
  const isNotable = ({ conflicts, moves, settled, warnings }: MergedFile): boolean =>
    [conflicts, moves, settled, warnings].some(({ length }) => length > 0);
  const hasConflict = files.some(({ conflicts }) => conflicts.length > 0);
  const followers = hasConflict ? [] : reports.filter((report) => !isNotable(report) && report.followed.length > 0);
  return [text(reports.filter(isNotable)), folded(followers, SHOWN, all, text), adviceOn(reports)];
}
