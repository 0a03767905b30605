// Numbers that changed between one state of a tree and a later one.
import { sameBytes } from "../../core/bytes.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import { Clashes, type Conflict } from "../../core/merging/three-way.ts";
import { encodeText, latin1 } from "../../core/text.ts";
import { diffLeniently } from "../files/diff.ts";
import type { NamedBytes } from "../files/file-kind.ts";
import { draftOf, type Numbering } from "./draft.ts";
import type { FileTree } from "./entries.ts";
import { Follower, type TreeFile } from "./follow.ts";
import type { MergedFile } from "./merge-paths.ts";
import { bytesOf, type TreeOptions } from "./tree-merge.ts";

/** A tree's files as they stand now. */
export interface FilesNow {
  /** Undefined where there is no such file. */
  read(path: string): Uint8Array | undefined;
  has(path: string): boolean;
  /** Where a file lies that was put in another folder or renamed. */
  locate(path: string): string;
  /** The paths that git holds to be in conflict. */
  readonly unmerged: ReadonlySet<string>;
}

export interface FileEdit {
  readonly path: string;
  readonly before: Uint8Array;
  readonly bytes: Uint8Array;
  readonly details: readonly string[];
}

export interface Repairs {
  readonly edits: ReadonlyMap<string, FileEdit>;
  /** What stands in the way, and what the user should know. */
  readonly files: readonly MergedFile[];
}

/** A file's new bytes, or why it cannot have them. */
export type BytesOrConflicts = Uint8Array | readonly Conflict[];

/** Git may have given the checked-out file other line ends than it stores. */
export function inFormOf(file: NamedBytes, { bytes }: NamedBytes): Uint8Array {
  if (bytes.includes(0) || bytes.includes(0x0d) || !file.bytes.includes(0x0d)) return bytes;
  return encodeText(latin1(bytes).replaceAll("\n", "\r\n"), "iso-8859-1");
}

/** 0 where two files mean the same. */
export function distance(one: NamedBytes, other: NamedBytes, options: TreeOptions): number {
  const difference = diffLeniently(one, { ...other, bytes: inFormOf(one, other) }, options);
  return difference ? JSON.stringify(difference).length : 0;
}

/** Makes in a file the change that leads from one version to another. What was edited since stays, unless `isStrict`. */
export function withChange(
  file: NamedBytes,
  from: NamedBytes,
  to: NamedBytes,
  options: TreeOptions,
  isStrict = false,
): BytesOrConflicts {
  if (sameBytes(from.bytes, file.bytes)) return to.bytes;
  if (sameBytes(from.bytes, to.bytes) || sameBytes(to.bytes, file.bytes)) return file.bytes;
  const rules = { ...options, name: file.name, prefer: isStrict ? undefined : ("ours" as const) };
  const clashes = new Clashes(rules);
  const bytes = attempt(() => draftOf({ base: from, sides: [file, to] }, rules, clashes).bytes());
  if (bytes instanceof ModscryError) return [{ kind: "file", versions: [], message: bytes.message }];
  return clashes.left.length > 0 ? clashes.left : bytes;
}

export class RepairList implements Repairs {
  readonly edits = new Map<string, FileEdit>();
  readonly files: MergedFile[] = [];

  add({ name: path, bytes: before }: NamedBytes, step: BytesOrConflicts, details: readonly string[]): void {
    if (!(step instanceof Uint8Array))
      this.files.push({ path, isMerged: false, conflicts: step, settled: [], moves: [], followed: [], warnings: [] });
    else if (!sameBytes(step, before)) this.edits.set(path, { path, before, bytes: step, details });
  }

  warn({ name: path }: NamedBytes, warning: string): void {
    this.files.push({
      path,
      isMerged: false,
      conflicts: [],
      settled: [],
      moves: [],
      followed: [],
      warnings: [warning],
    });
  }
}

export function fileNow(now: FilesNow, path: string): NamedBytes | undefined {
  const name = now.locate(path);
  const bytes = now.read(name);
  return bytes && { name, bytes };
}

/** Brings files of `then` to the numbers of now. `numbered` are its tables and factions that may have changed. */
export function followerTo(
  now: FilesNow,
  then: FileTree,
  numbered: readonly TreeFile[],
  options: TreeOptions,
): Follower {
  const follower = new Follower([then.files], options);
  follower.numberings = numbered.flatMap((old): Numbering | [] => {
    const [file, rules] = [fileNow(now, old.path), { ...options, name: old.resource, prefer: "ours" } as const];
    const draft = file && attempt(() => draftOf({ base: bytesOf(old), sides: [file] }, rules, new Clashes(rules)));
    return draft && !(draft instanceof ModscryError) && draft.engine === "aurora" && draft.numbering?.copies[0]?.size
      ? draft.numbering
      : [];
  });
  return follower;
}

/** Repairs that an earlier state needed, made in the files as they are now. `changed` are the paths that differ. */
export function carriedOn(
  { edits, files }: Repairs,
  then: FileTree,
  changed: ReadonlySet<string>,
  now: FilesNow,
  options: TreeOptions,
): Repairs {
  const repairs = new RepairList();
  // A file that was edited since is no longer ours to judge.
  repairs.files.push(...files.filter(({ path }) => !changed.has(path)));
  if (edits.size === 0) return repairs;
  const numbered = then.files.filter(({ path, resource }) => changed.has(path) && /\.(2da|fac|tlk)$/.test(resource));
  const follower = followerTo(now, then, numbered, options);
  for (const old of then.files) {
    const edit = edits.get(old.path);
    const file = edit && fileNow(now, old.path);
    if (!edit || !file) continue;
    const [from, to] = [edit.before, edit.bytes].map((bytes) => follower.follow(0, { ...old, read: () => bytes }));
    if (!from || !to) continue;
    // The toolset writes a GIC anew with each save.
    if (old.resource.endsWith(".gic"))
      repairs.add(file, changed.has(old.path) ? file.bytes : inFormOf(file, to), edit.details);
    else {
      // A wrong number that has since been removed was replaced without anybody's knowing that it was wrong.
      const step = withChange(file, from, to, options, from.lost.length > 0 && !options.leaveReferences);
      const lost = to.lost.filter((target) => !from.lost.includes(target));
      const message = `It should have held ${lost.join(", ")}, which has been removed since.`;
      if (lost.length > 0 && !options.leaveReferences)
        repairs.add(file, [{ kind: "reference", versions: [], message }], []);
      else
        repairs.add(
          file,
          step,
          step instanceof Uint8Array && from.details.length + to.details.length > 0
            ? detailsOf(file, step, options)
            : edit.details,
        );
    }
  }
  return repairs;
}

export function detailsOf(file: NamedBytes, bytes: Uint8Array, options: TreeOptions): string[] {
  const difference = diffLeniently(file, { ...file, bytes }, options);
  return difference?.kind === "gff"
    ? difference.fields.map(({ path, before, after }) => `${path}: ${before} → ${after}`)
    : ["follows the new numbers"];
}
