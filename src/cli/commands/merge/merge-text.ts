import type { RowUser } from "../../../aurora/tables/row-users.ts";
import type { Conflict } from "../../../core/merging/three-way.ts";
import { counted, listed } from "../../../core/words.ts";
import type { Merge } from "../../../operations/files/merge.ts";
import { folded, ledBy } from "../../answer-text.ts";
import { columns, dim, type Lines, red, wrapped, yellow } from "../../text.ts";
import { SHOWN } from "../diff/difference-text.ts";

export type MergeReport = Omit<Merge, "bytes">;

export function reportOf({ bytes: _, ...report }: Merge): MergeReport {
  return report;
}

/** Every conflict and move is listed; only the objects that use a number fold away. */
export function mergeText({ kind, conflicts, settled, moves, warnings }: MergeReport, all: boolean): Lines {
  const [row, verb] = kind === "table" ? ["row", "use"] : ["id", "hold"];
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
    folded(settled, SHOWN, all, (shown) => shown.map(({ message }) => entry("settled", dim, message))),
    warnings.map((warning) => entry("warning", yellow, warning)),
  ];
}

function isMovable({ kind, label }: Conflict): boolean {
  return kind === "id" || (kind === "row" && label === undefined);
}

function isSingleValue({ kind }: Conflict): boolean {
  return ["cell", "default", "column", "faction"].includes(kind);
}

/** What the user can do next. */
export function adviceOn(reports: readonly MergeReport[]): Lines {
  const conflicts = reports.flatMap((report) => report.conflicts);
  const has = (wanted: Conflict["kind"]): boolean => conflicts.some(({ kind }) => kind === wanted);
  const advice = [
    conflicts.some(isMovable) && "--move-conflicts gives the later one a free number.",
    conflicts.some(({ label }) => label !== undefined) &&
      "Give one of those rows another label first. If the game reads this table by position, add --by-position instead.",
    conflicts.some(isSingleValue) && "--prefer ours or --prefer theirs settles single values.",
    has("shift") && "Undo the insertion or removal in that copy first: rows may only be appended.",
    has("removal") &&
      "What one side removed and another changed is settled by --prefer for a row, and by hand for a faction.",
    reports.some(({ needsWorkspace }) => needsWorkspace) &&
      "Name a module with --in to list the objects that hold these numbers.",
  ].filter((line) => line !== false);
  return advice.length > 0 && ["", wrapped(advice.join(" ")).map(dim)];
}

/** Git starts the driver, so an option can reach it only through git. */
export function gitAdviceOn({ conflicts }: MergeReport): Lines {
  const options = [conflicts.some(isMovable) && "--move-conflicts", conflicts.some(isSingleValue) && "--prefer ours"]
    .filter(Boolean)
    .join(" ");
  return (
    options !== "" && [
      dim("To give the driver an option, run git merge --abort, and merge again like this:"),
      `  git -c merge.modscry.driver="modscry merge --git ${options} -- %O %A %B %P" merge BRANCH`,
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
