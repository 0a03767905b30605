// Brings the result of git's merge to what a merge of trees would have given, and keeps what was edited since.
import { sameBytes } from "../../core/bytes.ts";
import { attempt } from "../../core/errors.ts";
import { Clashes, type Renumbering } from "../../core/merging/three-way.ts";
import { latin1 } from "../../core/text.ts";
import { diffLeniently } from "../files/diff.ts";
import type { NamedBytes } from "../files/file-kind.ts";
import { markedConflicts } from "../files/merge.ts";
import { draftOf, type Numbering } from "./draft.ts";
import { entriesOf, type FileTree, type TreeEntry } from "./entries.ts";
import {
  type BytesOrConflicts,
  distance,
  type FileEdit,
  type FilesNow,
  fileNow,
  inFormOf,
  type Repairs,
  withChange,
} from "./later-changes.ts";
import { type MergedFile, reportOf } from "./merge-paths.ts";
import { copiesOf, type Drafted } from "./settle.ts";
import { bytesOf, type Outcome, TreeMerge, type TreeOptions } from "./tree-merge.ts";

const LEANS = ["ours", "theirs"] as const;

/** Of two new names, the user chooses one by removing the other's file. */
function withKeptNames(entry: TreeEntry, current: FilesNow): TreeEntry {
  const { files } = entry;
  if (!files[0] || files.every((file) => file?.resource === entry.resource)) return entry;
  const there = files.flatMap((file) => (file && current.has(current.locate(file.path)) ? file : []));
  const kept = [...new Map(there.map((file) => [file.resource, file])).values()];
  const [sole, second] = kept;
  const isOther = sole && !second && sole.resource !== entry.resource;
  return { ...entry, kept, ...(isOther && { path: sole.path, resource: sole.resource }) };
}

/** Made again on its own result, it finds nothing more to change. */
export class CatchUp implements Repairs {
  readonly edits = new Map<string, FileEdit>();
  readonly files: MergedFile[] = [];
  readonly #current: FilesNow;
  readonly #options: TreeOptions;
  readonly #wanted: TreeMerge;
  /** For each way in which a conflict can have been resolved: the merge as git made it, and with the numbers followed. */
  readonly #readings: readonly (readonly [alone: TreeMerge, followed: TreeMerge])[];

  /** The base is the first tree. */
  constructor(trees: readonly FileTree[], current: FilesNow, options: TreeOptions) {
    [this.#current, this.#options] = [current, options];
    const entries = entriesOf(trees).map((entry) => withKeptNames(entry, current));
    // Where git's result holds both of two rival rows, one of them has moved already.
    const isAsked = entries.some((entry) => /\.(2da|tlk)$/.test(entry.resource) && this.#isOpen(entry));
    const rules = { ...options, moveConflicts: options.moveConflicts || !isAsked };
    this.#wanted = new TreeMerge(trees, entries, rules).settle((...all) => this.#asResolved(...all));
    this.#readings = LEANS.map((lean) => [
      new TreeMerge(trees, entries, { ...rules, lean }),
      this.#wanted.leaning(lean),
    ]);
    // Comments come last, since they go by their areas.
    const isComments = ({ resource }: TreeEntry): number => Number(resource.endsWith(".gic"));
    for (const entry of this.#wanted.entries.toSorted((a, b) => isComments(a) - isComments(b)))
      if (entry.changers.length > 0) this.#visit(entry);
  }

  #now({ path }: TreeEntry): NamedBytes | undefined {
    const file = fileNow(this.#current, path);
    return file && { ...file, bytes: this.edits.get(file.name)?.bytes ?? file.bytes };
  }

  /** Whether a file in conflict is still as git left it: with markers, or in a binary one's case as the driver made it. */
  #isOpen(entry: TreeEntry): boolean {
    const bytes = this.#current.unmerged.has(entry.path) ? this.#current.read(entry.path) : undefined;
    const copies = bytes && copiesOf(entry.files.map((each) => each && bytesOf(each)));
    if (!bytes || !copies || copies.sides.length < 2) return false;
    if (!bytes.includes(0)) return [/^<{3,} /m, /^={3,}\r?$/m].every((marker) => marker.test(latin1(bytes)));
    const rules = { encoding: this.#options.encoding, name: entry.resource };
    const left = [false, true].map((isFollowed) =>
      attempt(() => markedConflicts(copies.base, copies.sides, { ...rules, isFollowed })),
    );
    return [copies.sides[0].bytes, ...left].some((each) => each instanceof Uint8Array && sameBytes(each, bytes));
  }

  /** The numbers of a file that may have been resolved by hand: from each copy to our merge, and from there to it. */
  #asResolved(numbering: Numbering, { draft, clashes }: Drafted, entry: TreeEntry): Numbering | undefined {
    if (this.#isOpen(entry)) return clashes.left.length > 0 ? undefined : numbering;
    const file = this.#now(entry);
    if (!file || sameBytes(file.bytes, draft.bytes())) return numbering;
    const rules = { ...this.#options, name: entry.resource, prefer: "ours" } as const;
    const resolution = draftOf({ base: { ...file, bytes: draft.bytes() }, sides: [file] }, rules, new Clashes(rules));
    const onward: Renumbering = resolution.numbering?.copies[0] ?? new Map();
    const next = (number: number | null): number | null =>
      number !== null && onward.has(number) ? (onward.get(number) ?? null) : number;
    const chained = (first: Renumbering): Renumbering => {
      const steps = new Map([...onward, ...[...first].map(([from, to]) => [from, next(to)] as const)]);
      return new Map([...steps].filter(([from, to]) => from !== to));
    };
    return { ...numbering, copies: numbering.copies.map(chained) };
  }

  #visit(entry: TreeEntry): void {
    const wanted = this.#wanted;
    const [areaEntry, isOpen] = [wanted.sharedArea(entry), this.#isOpen(entry)];
    if (!areaEntry && !isOpen && !wanted.holdsChangedNumber(entry)) return;
    const [file, area] = [this.#now(entry), areaEntry && this.#now(areaEntry)];
    if (areaEntry && !this.edits.has(areaEntry.path) && this.#isOpen(areaEntry)) return;
    const outcome = wanted.outcomeOf(entry, { area });
    if (!file || !outcome.file) return;
    const merged = bytesOf(outcome.file);
    const { left, moves } = outcome.clashes;
    const takes = (): BytesOrConflicts => (left.length > 0 ? left : inFormOf(file, merged));
    const step = isOpen
      ? takes()
      : area
        ? this.#isStale(entry, file, merged)
          ? takes()
          : file.bytes
        : this.#followed(entry, file);

    const bytes = step instanceof Uint8Array ? step : file.bytes;
    const details = [
      ...(isOpen ? ["merged", ...moves.map(({ title, from, to }) => `${title}: ${from} → ${to}`)] : []),
      ...(area ? ["comments put in step with the area's objects"] : []),
      ...new Set(entry.changers.flatMap((tree) => outcome.copies[tree]?.details ?? [])),
    ];
    if (bytes === step && (isOpen || !sameBytes(bytes, file.bytes)))
      this.edits.set(file.name, { path: file.name, before: file.bytes, bytes, details });
    // A file that was edited by hand since is no longer ours to judge.
    const wrong = this.#distance({ ...file, bytes }, merged) === 0 ? wanted.wrongReferences(entry, outcome) : [];
    const report = reportOf(entry, { ...outcome, clashes: new Clashes({}) }, wrong, this.#options.leaveReferences);
    const conflicts = [...(step instanceof Uint8Array ? [] : step), ...report.conflicts];
    if (conflicts.length + report.warnings.length > 0) this.files.push({ ...report, conflicts, followed: [] });
  }

  #distance(one: NamedBytes, other: NamedBytes): number {
    return distance(one, other, this.#options);
  }

  /** Whether a GIC is still as git merged it, and should be otherwise. */
  #isStale(entry: TreeEntry, file: NamedBytes, wanted: NamedBytes): boolean {
    const isAsMerged = ([alone]: readonly [TreeMerge, TreeMerge]): boolean => {
      const own = alone.outcomeOf(entry).file;
      return !!own && this.#distance(file, bytesOf(own)) === 0;
    };
    const difference = diffLeniently(file, wanted, this.#options);
    const balance =
      difference?.kind === "gff"
        ? difference.fields.reduce((sum, { before, after }) => sum + Number(!before) - Number(!after), 0)
        : 0;
    const isOutOfStep = balance !== 0;
    return difference !== null && (isOutOfStep || this.#readings.some(isAsMerged));
  }

  /** Applies to a file what following the numbers changes in its merge, by the reading that is nearest to the file. */
  #followed(entry: TreeEntry, file: NamedBytes): BytesOrConflicts {
    const readings: { from: NamedBytes; to: NamedBytes; distance: number; outcomes: Outcome[] }[] = [];
    for (const merges of this.#readings) {
      const outcomes = merges.map((merge) => merge.outcomeOf(entry));
      const [from, to] = outcomes.map((outcome) => outcome.file && bytesOf(outcome.file));
      if (from && to)
        readings.push({ from, to, outcomes, distance: Math.min(this.#distance(file, from), this.#distance(file, to)) });
      if (outcomes.every(({ clashes }) => clashes.left.length === 0)) break;
    }
    const [nearest] = readings.sort((a, b) => a.distance - b.distance);
    if (!nearest) return file.bytes;
    const { from, to, outcomes } = nearest;
    // Git merged without a word what is a conflict once each side has the merged numbers.
    const [alone, followed] = outcomes.map(({ clashes }) => clashes.left);
    if (alone?.length === 0 && followed?.length) return this.#distance(file, from) === 0 ? followed : file.bytes;
    return this.#distance(file, to) === 0 ? file.bytes : withChange(file, from, to, this.#options);
  }
}
