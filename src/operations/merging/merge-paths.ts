import { DESCRIPTION_FILE, readDescription, writeDescriptionFile } from "../../aurora/formats/erf/description.ts";
import { isErf } from "../../aurora/formats/erf/erf.ts";
import { isArchiveName, isGffName } from "../../aurora/formats/resource-types.ts";
import { erfLayer } from "../../aurora/open/archive.ts";
import { sameBytes } from "../../core/bytes.ts";
import { inFile, ModscryError } from "../../core/errors.ts";
import { Disk, type Files, folderTree } from "../../core/files.ts";
import type { Resource } from "../../core/layer.ts";
import type { Conflict, Move } from "../../core/merging/three-way.ts";
import { type Output, removedOutput } from "../../core/output.ts";
import { baseName, extensionOf, joinPath, normalizePath, parentOf } from "../../core/paths.ts";
import type { Progress } from "../../core/workspace.ts";
import { convertJson } from "../files/convert-json.ts";
import { entryName, fileNameOf } from "../files/entry-names.ts";
import { namedBytes, resourceNameOf } from "../files/file-kind.ts";
import type { Merge } from "../files/merge.ts";
import { pack } from "../files/pack.ts";
import { locateInput } from "../open.ts";
import type { MergeOptions } from "./draft.ts";
import { entriesOf, type FileTree, type TreeEntry } from "./entries.ts";
import type { TreeFile } from "./follow.ts";
import { type Outcome, TreeMerge } from "./tree-merge.ts";

export interface PathMergeOptions extends Omit<MergeOptions, "name" | "keepMissing"> {
  /** Makes a warning of each number that cannot be followed, where it would be a conflict. */
  readonly leaveReferences?: boolean | undefined;
  readonly onProgress?: Progress | undefined;
}

/** What there is to say of one file of a merged tree. */
export interface MergedFile extends Pick<Merge, "followed" | "warnings"> {
  readonly path: string;
  /** Whether several sides changed it. */
  readonly isMerged: boolean;
  readonly conflicts: readonly Conflict[];
  readonly settled: readonly Conflict[];
  readonly moves: readonly Move[];
}

export interface PathMerge {
  /** Null while a conflict is left. */
  readonly outputs: readonly Output[] | null;
  /** How many files the result has. */
  readonly count: number;
  /** Those that several sides changed, or that have anything to report. */
  readonly files: readonly MergedFile[];
}

/**
 * Merges folders, projects or archives that grew from one base, into a folder or an archive. Every row, faction and
 * string that gets another number is followed by the files of its side.
 *
 * @example
 * const { outputs } = mergePaths(diskFiles, "base.mod", ["ours.mod", "theirs.mod"], "merged.mod");
 */
export function mergePaths(
  files: Files,
  base: string,
  sides: readonly string[],
  output: string,
  options: PathMergeOptions = {},
): PathMerge {
  const disk = new Disk(files);
  const trees = [base, ...sides].map((path) => treeAt(disk, locateInput(disk, path)));
  const entries = entriesOf(trees, (done, total) => options.onProgress?.("Comparing", done, total));
  const merge = new TreeMerge(trees, entries, options).settle();
  const reports: MergedFile[] = [];
  const results = merge.entries.map((entry, done) => {
    options.onProgress?.("Merging", done + 1, entries.length);
    const outcome = merge.outcomeOf(entry);
    const report = reportOf(entry, outcome, merge.wrongReferences(entry, outcome), options.leaveReferences);
    if (report.isMerged || Object.values(report).some((each) => Array.isArray(each) && each.length > 0))
      reports.push(report);
    return { entry, file: outcome.file };
  });
  const isClean = reports.every(({ conflicts }) => conflicts.length === 0);
  return {
    outputs: isClean ? outputsOf(disk, results, trees[1] as FileTree, normalizePath(output), options) : null,
    count: results.filter(({ file }) => file).length,
    files: reports.sort((a, b) => (a.path < b.path ? -1 : 1)),
  };
}

export function reportOf(
  { path, changers }: TreeEntry,
  { clashes, copies }: Outcome,
  wrong: readonly Conflict[],
  leaveReferences = false,
): MergedFile {
  const sides = changers.flatMap((tree) => copies[tree] ?? []);
  return {
    path,
    isMerged: changers.length > 1,
    conflicts: [...clashes.left, ...(leaveReferences ? [] : wrong)],
    settled: clashes.settled,
    moves: clashes.moves,
    followed: sides.flatMap(({ name, details }) => (details.length > 0 ? { file: name, details } : [])),
    warnings: [
      ...clashes.warnings,
      ...(leaveReferences ? wrong.map(({ message }) => message) : []),
      ...sides.flatMap(({ doubtful }) => doubtful),
      ...(extensionOf(path) === "nss" && sides.some(({ details }) => details.length > 0)
        ? ["Compile this script again."]
        : []),
    ],
  };
}

export function isTreeAt(disk: Disk, path: string): boolean {
  return disk.isFolder(path) || isArchiveName(path) || isErf(disk.open(path));
}

function treeAt(disk: Disk, root: string): FileTree {
  if (disk.isFolder(root)) {
    const fileOf = (name: string): TreeFile => ({
      name,
      path: name.slice(joinPath(root, "").length),
      resource: /\.csv$/i.test(name) ? baseName(name).toLowerCase() : entryName(resourceNameOf(name)),
      read: () => inFile(name, () => disk.read(name)),
    });
    return { name: root, files: [...disk.walk(root)].map(fileOf) };
  }
  if (!isErf(disk.open(root)))
    throw new ModscryError("usage", "This is neither a folder nor a Neverwinter Nights archive.", {
      file: root,
      remedy: "Merge files with files, and folders or archives with folders or archives.",
    });
  const layer = erfLayer(disk, root, "loose");
  const fileOf = (resource: string, read: () => Uint8Array): TreeFile => ({
    name: `${root}/${resource}`,
    path: fileNameOf(resource),
    resource,
    read,
  });
  const files = [...layer.names()].map((name) => fileOf(name, () => namedBytes(layer.find(name)[0] as Resource).bytes));
  const description = inFile(root, () => readDescription(disk.open(root)));
  if (description) files.push(fileOf(DESCRIPTION_FILE, () => writeDescriptionFile(description)));
  return { name: root, files, isArchive: true };
}

function outputsOf(
  disk: Disk,
  results: readonly { entry: TreeEntry; file: Outcome["file"] }[],
  ours: FileTree,
  output: string,
  options: PathMergeOptions,
): Output[] {
  const usesJson = ours.files.some(({ path, resource }) => extensionOf(path) === "json" && isGffName(resource));
  const contents = new Map<string, { name: string; read(): Uint8Array }>();
  for (const { entry, file } of results) {
    if (!file) continue;
    // A file that comes from an archive takes the form that our sources have.
    const isBare =
      !entry.files[1] &&
      usesJson &&
      isGffName(entry.path) &&
      entry.files.some((each) => each?.path === entry.path && isArchiveName(parentOf(each.name)));
    const path = isBare ? `${entry.path}.json` : entry.path;
    const read = (): Uint8Array => {
      const [bytes, wantsJson] = [file.read(), extensionOf(path) === "json"];
      if ((extensionOf(file.name) === "json") === wantsJson) return bytes;
      return convertJson({ name: file.name, bytes }, wantsJson ? "json" : "binary", options);
    };
    contents.set(path, { name: file.name, read });
  }
  if (isArchiveName(output)) return [pack(filesOf(contents), ["."], output, options)];

  const oldPaths = results.flatMap(({ entry }) => entry.files.flatMap((file) => file?.path ?? []));
  const stale = disk.isFolder(output) ? [...new Set(oldPaths)].filter((path) => !contents.has(path)) : [];
  const isInPlace = (path: string, { name, read }: { name: string; read(): Uint8Array }): boolean =>
    name === joinPath(output, path) && sameBytes(read(), disk.read(name));
  return [
    ...[...contents].flatMap(([path, file]) =>
      isInPlace(path, file) ? [] : { file: joinPath(output, path), pieces: () => [file.read()] },
    ),
    ...stale
      .map((path) => joinPath(output, path))
      .filter((path) => disk.files.size(path) !== undefined)
      .map(removedOutput),
  ];
}

/** The merged files as a folder that `pack` can read. It asks for each file's size and then for its bytes. */
function filesOf(contents: ReadonlyMap<string, { read(): Uint8Array }>): Files {
  let last: { path: string; bytes: Uint8Array | undefined } | undefined;
  const bytesAt = (path: string): Uint8Array | undefined => {
    if (last?.path !== path) last = { path, bytes: contents.get(path)?.read() };
    return last.bytes;
  };
  return {
    list: folderTree(contents.keys()),
    size: (path) => bytesAt(path)?.length,
    read: (path, offset, length) => bytesAt(path)?.subarray(offset, offset + length) ?? new Uint8Array(),
  };
}
