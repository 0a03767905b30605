import type { Conflict } from "../../../core/merging/three-way.ts";
import { counted, listed } from "../../../core/words.ts";
import type { Merge } from "../../../operations/files/merge.ts";
import type { RowUser } from "../../../operations/merging/users.ts";
import { folded, ledBy } from "../../answer-text.ts";
import { columns, dim, joinLines, type Lines, red, wrapped, yellow } from "../../text.ts";
import { SHOWN } from "../diff/difference-text.ts";

export type MergeReport = Omit<Merge, "bytes">;

export function reportOf({ bytes: _, ...report }: Merge): MergeReport {
  return report;
}

export function reportText(headline: string, report: MergeReport, all = false): Lines {
  const body = joinLines(mergeText(report, all)).trimEnd();
  return [headline, body !== "" && ["", body], adviceOn([report])];
}

/** Every conflict and move is listed; only the objects that use a number fold away. */
export function mergeText({ kind, conflicts, settled, moves, followed, warnings }: MergeReport, all: boolean): Lines {
  const [row, verb] = kind === "table" ? ["row", "use"] : [kind === "talk" ? "string" : "id", "hold"];
  const entry = (label: string, colour: (text: string) => string, text: string): Lines =>
    ledBy(`  ${colour(label.padEnd(10))}`, text, 12);
  const usersText = (number: number | undefined, users: readonly RowUser[] | undefined): Lines =>
    users && [
      entry(
        "",
        dim,
        users.length === 0
          ? `Nothing under --in was found to ${verb} ${row} ${number}.`
          : `These ${verb} ${row} ${number}, and were not changed:`,
      ),
      folded(users, SHOWN, all, (shown) =>
        columns(
          shown.map(({ resource, path, tag }) => [resource, path, dim(tag)]),
          { indent: 14 },
        ),
      ),
    ];
  return [
    conflicts.map((conflict) => [entry("conflict", red, conflict.message), usersText(conflict.row, conflict.users)]),
    moves.map(({ side, title, from, to, users }) => [
      entry("moved", yellow, `${title} of ${side} went from ${row} ${from} to ${row} ${to}.`),
      usersText(from, users),
    ]),
    folded(
      followed.flatMap(({ file, details }) => details.map((detail) => `${file}, ${detail}`)),
      SHOWN,
      all,
      (shown) => shown.map((line) => entry("followed", dim, line)),
    ),
    folded(settled, SHOWN, all || settled.some(({ kind }) => kind === "lower"), (shown) =>
      shown.map(({ message }) => entry("settled", dim, message)),
    ),
    warnings.map((warning) => entry("warning", yellow, warning)),
  ];
}

function isMovable({ kind, label }: Conflict): boolean {
  return kind === "id" || (kind === "row" && label === undefined);
}

function isSingleValue({ kind }: Conflict): boolean {
  return ["cell", "default", "column", "faction", "field", "lines", "file", "removal"].includes(kind);
}

/** What the user can do next. */
export function adviceOn(reports: readonly MergeReport[]): Lines {
  const conflicts = reports.flatMap((report) => report.conflicts);
  const has = (wanted: Conflict["kind"]): boolean => conflicts.some(({ kind }) => kind === wanted);
  const advice = [
    conflicts.some(isMovable) &&
      "--move-conflicts gives the later one a free number. Other files follow it only where whole modules or haks are merged.",
    conflicts.some(({ label }) => label !== undefined) &&
      "Give one of those rows another label first. If the game reads this table by position, add --by-position instead.",
    conflicts.some(isSingleValue) && "--prefer ours or --prefer theirs takes that side's version.",
    has("shift") && "Put the rows of that copy back in their places first: rows may only be appended.",
    has("position") &&
      "If the game reads this table by label, add --by-label. Otherwise --move-conflicts lets a new row move.",
    // An id that an ordinary commit kept has no side, and brings its own advice.
    conflicts.some(({ kind, row }) => kind === "reference" && row === undefined) &&
      "Change that reference on its own side first, or leave it as it is with --leave-references.",
    has("lower") &&
      "A lower hak's cell may be its author's change, or only an older game's value. Choose with --lower-cells take or --lower-cells skip.",
    reports.some(({ needsWorkspace }) => needsWorkspace) &&
      "Name a module with --in to list the objects that hold these numbers.",
  ].filter((line) => line !== false);
  return advice.length > 0 && ["", wrapped(advice.join(" ")).map(dim)];
}

/** Git starts the driver, so an option can reach it only through git. This works in a rebase as in a merge. */
export function gitAdviceOn({ conflicts }: MergeReport, path: string, isFollowed = false): Lines {
  const options = [
    conflicts.some(isMovable) && "--move-conflicts",
    conflicts.some(isSingleValue) && "--prefer ours",
    conflicts.some(({ kind }) => kind === "position") && "--by-label",
  ].filter(Boolean);
  if (isFollowed && options.length > 0)
    return [
      conflicts.some(({ kind }) => kind === "field") &&
        dim("If the sides only renumbered it, modscry git follow --write settles this. Try that first."),
      dim("To settle every such file, and follow what moves:"),
      `  modscry git follow ${options.join(" ")} --write`,
    ];
  const file = /^[\w./-]+$/.test(path) ? path : /^[\w./ -]+$/.test(path) ? `"${path}"` : "FILE";
  return (
    options.length > 0 && [
      dim("To merge this file again with an option, and then git add it:"),
      `  git -c merge.modscry.driver="modscry merge --git ${options.join(" ")} -- %O %A %B %P %L" checkout --merge -- ${file}`,
    ]
  );
}

/** `1 conflict`, or `2 moves and 1 conflict settled`. */
export function outcomeOf({ conflicts, moves, settled }: MergeReport): string {
  if (conflicts.length > 0) return counted(conflicts.length, "conflict");
  const parts = [
    moves.length > 0 && counted(moves.length, "move"),
    settled.length > 0 && `${counted(settled.length, "conflict")} settled`,
  ];
  return listed(parts.filter((part) => part !== false)) || "no conflict";
}
