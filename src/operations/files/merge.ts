import { sameBytes } from "../../core/bytes.ts";
import { ModscryError } from "../../core/errors.ts";
import { withConflictMarkers } from "../../core/merging/conflict-markers.ts";
import { Clashes, type Conflict, type Move, type Preference } from "../../core/merging/three-way.ts";
import { isEncrypted } from "../../infinity/formats/table.ts";
import {
  type Copies,
  type Draft,
  type DraftOptions,
  draftOf,
  type MergeOptions,
  namesOf,
  type Sides,
} from "../merging/draft.ts";
import { isText } from "../merging/draft-text.ts";
import { Follower, type TreeFile } from "../merging/follow.ts";
import { copiesOf, type Drafted, settleNumbers } from "../merging/settle.ts";
import { type RowUser, unfollowable, usersOf } from "../merging/users.ts";
import { kindOf, type NamedBytes } from "./file-kind.ts";

export type { MergeOptions };

const HUNKS_PER_CONFLICT = 3;

export interface Merge {
  readonly kind: Draft["kind"];
  /** In the form and layout of ours. Null while a conflict is left. */
  readonly bytes: Uint8Array | null;
  readonly conflicts: readonly (Conflict & Used)[];
  /** The conflicts that `prefer` settled. */
  readonly settled: readonly Conflict[];
  readonly moves: readonly (Move & Used)[];
  /** The cells of the table itself that were changed to follow a moved row, by side. */
  readonly followed: readonly { readonly file: string; readonly details: readonly string[] }[];
  readonly warnings: readonly string[];
  /** Set where a `workspace` would let the objects that hold a moved or contested number be listed. */
  readonly needsWorkspace?: true;
}

export interface Used {
  /** What else holds the number, and was not changed. Absent where it was not looked for. */
  readonly users?: readonly RowUser[];
}

/**
 * Merges copies of one file that grew from one base: a table, a faction file, a talk table, a record or text. Without a
 * base, all that they hold is new.
 *
 * @example
 * const { bytes, conflicts, moves } = merge(base, [ours, theirs], { moveConflicts: true });
 */
export function merge(base: NamedBytes | undefined, sides: Sides, options: MergeOptions = {}): Merge {
  const names = namesOf({ base, sides }, options);
  const drafted = followedWithin({ base, sides }, options);
  const { draft, clashes } = drafted;
  // A side that changed nothing has made no use of the numbers that another side moved.
  const isMoved = ({ bytes }: NamedBytes, at: number): boolean =>
    [...(draft.numbering?.copies[at + 1]?.values() ?? [])].some((to) => to !== null) &&
    !(base && sameBytes(base.bytes, bytes));
  const needsNote = clashes.moves.length > 0 || (draft.kind === "table" && sides.some(isMoved));
  if (needsNote && draft.engine === "aurora" && !clashes.rules.isFollowed)
    clashes.warnings.push(
      "Blueprints, areas, scripts and other tables that hold a changed number keep the old one, since only this file is merged. To have them follow, merge the whole folders, modules or haks.",
    );
  return reportOn(drafted, names, options);
}

/** The outcome of one file's merge, with the users of its moved and contested numbers that `isLeft` picks. */
export function reportOn(
  { draft, clashes, copies }: Drafted,
  names: readonly string[],
  options: MergeOptions,
  isLeft?: Parameters<typeof usersOf>[4],
): Merge {
  const { left, settled, moves } = clashes;
  const isContested = ({ kind }: Conflict): boolean => kind === "id" || kind === "row";
  const numbers = new Set([
    ...moves.map(({ from }) => from),
    ...left.filter(isContested).flatMap(({ row }) => row ?? []),
  ]);
  const { workspace } = options;
  const { numbering, engine } = draft;
  const canLook = numbers.size > 0 && numbering && workspace?.engine.id === engine;
  const users = canLook && workspace ? usersOf(workspace, numbering, numbers, names, isLeft) : undefined;
  const used = (row: number | undefined): Used => (users ? { users: users.get(row) ?? [] } : {});
  return {
    kind: draft.kind,
    bytes: left.length > 0 ? null : draft.bytes(),
    conflicts: left.map((conflict) => (isContested(conflict) ? { ...conflict, ...used(conflict.row) } : conflict)),
    settled,
    moves: moves.map((move) => ({ ...move, ...used(move.from) })),
    followed: copies
      .slice(1)
      .flatMap((copy) => (copy?.details.length ? { file: copy.name, details: copy.details } : [])),
    warnings: [
      ...clashes.warnings,
      ...(left.length > 0 ? [] : unfollowable(names, moves)),
      ...copies.flatMap((copy) => copy?.stuck ?? []),
    ],
    ...(numbers.size > 0 && engine === "aurora" && !workspace && { needsWorkspace: true }),
  };
}

/** A table's rows can point at each other, so a row that moves is followed within it. */
function followedWithin(copies: Copies, options: DraftOptions): Drafted {
  const clashes = new Clashes(options);
  const draft = draftOf(copies, options, clashes);
  const files = [copies.base, ...copies.sides];
  const plain = {
    draft,
    clashes,
    copies: files.map((file) => file && { ...file, details: [], stuck: [], doubtful: [], lost: [] }),
  };
  if (draft.kind !== "table" || !draft.numbering?.copies.some(({ size }) => size > 0)) return plain;

  const follower = new Follower([], options);
  follower.engine = draft.engine ?? follower.engine;
  const called = (resource: string, { name, bytes }: NamedBytes): TreeFile => ({
    name,
    path: name,
    resource,
    read: () => bytes,
  });
  const resource = namesOf(copies, options).find((name) =>
    copies.sides.some((side) => follower.hasLinks(0, called(name, side))),
  );
  if (resource === undefined) return plain;
  const [result] = settleNumbers(
    [{ resource, files: files.map((file) => file && called(resource, file)) }],
    follower,
    () => options,
  ).values();
  if (result instanceof ModscryError) throw result;
  return result ?? plain;
}

/** For a merge with conflicts: the rest merged, with git's markers round them. A binary file has ours at each. */
export function markedConflicts(
  base: NamedBytes | undefined,
  sides: Sides,
  options: DraftOptions,
  markerSize?: number,
): Uint8Array {
  const drafted = followedWithin({ base, sides }, options);
  const [copies, most] = [
    copiesOf(drafted.copies) as Copies,
    HUNKS_PER_CONFLICT * Math.max(1, drafted.clashes.left.length),
  ];
  const leaning = (lean: Preference): Uint8Array =>
    draftOf(copies, { ...options, lean }, new Clashes({ ...options, lean })).bytes();
  const ours = leaning("ours");
  if (isEncrypted(ours) || !(isText({ bytes: ours }) || kindOf(sides[0]) === "2da")) return ours;
  const theirs = leaning("theirs");
  // Some conflicts have no rival lines, so the two copies are shown as they are.
  return sameBytes(ours, theirs)
    ? withConflictMarkers(sides[0].bytes, (sides.at(-1) ?? sides[0]).bytes, markerSize, most)
    : withConflictMarkers(ours, theirs, markerSize, most);
}
