// Unpacks into a nasher project: each entry goes to its source, or where the project's rules say.
import type { NasherTarget } from "../../aurora/formats/nasher-config.ts";
import { isGffName, isKeptAsJson } from "../../aurora/formats/resource-types.ts";
import { matcherOf } from "../../aurora/open/nasher-globs.ts";
import { type NasherProject, unreadSources } from "../../aurora/open/nasher-project.ts";
import { attempt, inFile, ModscryError } from "../../core/errors.ts";
import type { Disk } from "../../core/files.ts";
import type { Notify, Resource } from "../../core/layer.ts";
import { type Output, outputOf, removedOutput } from "../../core/output.ts";
import { extensionOf, isAbsolutePath, joinPath, stemOf, withoutDots } from "../../core/paths.ts";
import { counted, listed } from "../../core/words.ts";
import { fileNameOf } from "./entry-names.ts";
import { namedBytes } from "./file-kind.ts";
import { sourcesByEntry } from "./pack-sources.ts";
import { SourceWriter } from "./project-sources.ts";
import type { UnpackOptions } from "./unpack.ts";

/** nasher's folder for what no rule places, and its word for "nowhere". */
const [UNPLACED, DISCARD] = ["unknown", "/dev/null"];

export function unpackIntoProject(
  disk: Disk,
  project: NasherProject,
  archive: string,
  entries: readonly Resource[],
  options: UnpackOptions,
): Output[] {
  const notify: Notify = (notice) => options.onNotice?.(notice);
  const target = project.targetFor(archive, options.target, notify);
  const files = project.sources(target);
  const [unread] = unreadSources(files);
  if (unread) throw new ModscryError("refused", unread, { file: project.config });
  const sources = sourcesByEntry(files);
  const writer = new SourceWriter(disk, project, target, sources, options);
  const newFileFor = placer(project, target, sources, entries, options);

  const outputs: Output[] = [];
  const touched: string[] = [];
  const [wasPacked, deleted] = [new Set(options.packedNames), [] as string[]];
  for (const [done, resource] of entries.entries()) {
    options.onProgress?.("Comparing", done + 1, entries.length);
    const source = sources.get(resource.name);
    const file = source ?? newFileFor(resource.name);
    if (file === undefined) continue;
    const bytes = attempt(() => {
      // The project has taken it out of this target, so it is not ours to replace.
      if (!source && disk.locate(file))
        throw new ModscryError(
          "refused",
          "The rules put a new source here, but this file is there, and is no source.",
          { file },
        );
      const entry = namedBytes(resource);
      return source ? writer.updated(source, entry) : writer.created(entry, extensionOf(file) === "json");
    });
    if (bytes instanceof ModscryError) notify({ kind: "unreadable", message: `${bytes.message} It was left out.` });
    else if (bytes) {
      outputs.push(outputOf(file, bytes));
      if (source) touched.push(source);
      else if (wasPacked.has(resource.name)) deleted.push(file);
    }
  }
  reportUnsourced(
    project,
    target,
    outputs.flatMap(({ file }) => (disk.locate(file) ? [] : file)),
    notify,
  );

  const [inArchive, isFiltered] = [new Set(entries.map(({ name }) => name)), project.filterOf(target)];
  const isGone = (name: string): boolean => !options.only?.length && !inArchive.has(name) && !isFiltered(name);
  const gone = [...sources].flatMap(([name, file]) => (isGone(name) ? file : []));
  if (options.removeDeleted) {
    if (sources.has("module.ifo") && isGone("module.ifo"))
      throw new ModscryError("refused", "It is no whole module, so what it lacks was not deleted from one.", {
        file: archive,
        remedy: "Leave out --remove-deleted.",
      });
    outputs.push(...gone.map(removedOutput));
    touched.push(...gone);
  } else if (gone.length > 0)
    notify({
      kind: "left-out",
      message: `${archive} lacks ${counted(gone.length, "source")}, which --remove-deleted would remove: ${listed(gone, { most: 40 })}.`,
    });

  const edited = newerSources(disk, entries, touched, project.lastRun(target), options);
  const kept = keptWork(archive, edited, deleted, options);
  return outputs.filter(({ file }) => !kept.has(file));
}

/** Gives the file for an entry that has no source, or undefined where it is to have none. */
function placer(
  project: NasherProject,
  target: NasherTarget,
  sources: ReadonlyMap<string, string>,
  entries: readonly Resource[],
  { as }: UnpackOptions,
): (name: string) => string | undefined {
  const rules = inFile(project.config, () => target.rules()).map((rule) => ({
    ...rule,
    fits: matcherOf([rule.pattern]),
  }));
  const names = new Set([...sources.keys(), ...entries.map(({ name }) => name)]);
  const gffs = [...sources].filter(([name]) => isGffName(name));
  const usesJson = as === "json" || gffs.length === 0 || gffs.some(([, file]) => extensionOf(file) === "json");
  return (name) => {
    // A compiled script is made again from its source. One without a source is all that there is of it.
    if (/\.(ncs|ndb)$/.test(name) && names.has(`${stemOf(name)}.nss`)) return undefined;
    const rule = rules.find(({ fits }) => fits(name))?.folder ?? UNPLACED;
    if (rule === DISCARD) return undefined;
    const folder = withoutDots(rule.replaceAll("$ext", fileNameOf(extensionOf(name))));
    const asJson = usesJson && (isKeptAsJson(name) || extensionOf(name) === "tlk");
    const file = joinPath(folder, fileNameOf(name) + (asJson ? ".json" : ""));
    return isAbsolutePath(file) ? file : joinPath(project.root, file);
  };
}

function reportUnsourced(
  project: NasherProject,
  target: NasherTarget,
  created: readonly string[],
  notify: Notify,
): void {
  const strays = created.length > 0 ? project.notIncluded(target, created) : [];
  if (strays.length > 0)
    notify({
      kind: "left-out",
      file: project.config,
      message: `The target does not include ${counted(strays.length, "new file")}, so the next pack would lack that: ${listed(strays, { most: 5 })}.`,
    });
}

/** Those that were edited after the archive was made. */
function newerSources(
  disk: Disk,
  entries: readonly Resource[],
  touched: readonly string[],
  nasherRun: number | undefined,
  { agreedAt, unchangedSince }: UnpackOptions,
): string[] {
  const timeOf = (file: string): number => disk.files.times?.(file)?.modified ?? 0;
  const saved = [...new Set(entries.map(({ file }) => file))].reduce((last, file) => Math.max(last, timeOf(file)), 0);
  return touched.filter((file) => {
    const since = unchangedSince?.(file);
    if (since !== undefined && since <= saved) return false;
    const { modified = 0, changed = 0 } = disk.files.times?.(file) ?? {};
    const own = agreedAt?.(file) ?? 0;
    const agreed = Math.max(own, nasherRun ?? 0);
    // A file that is moved or copied keeps its date. Only of a pack in this very folder is it known that they were all there.
    if (own > 0 && Math.floor(changed) > agreed) return true;
    // Either time may be unknown, as that of an archive from a stream.
    return [saved, agreed].some((time) => time > 0 && modified > time);
  });
}

/** The files to leave as they are. Unless told what to do, it refuses. */
function keptWork(
  archive: string,
  edited: readonly string[],
  deleted: readonly string[],
  { newer, onNotice }: UnpackOptions,
): ReadonlySet<string> {
  const files = [...edited, ...deleted];
  if (files.length === 0) return new Set();
  const names = [...edited, ...deleted.map((file) => `${file} (deleted)`)];
  const problem = `${listed(names, { most: 20 })} changed after ${archive} was packed.`;
  if (!newer)
    throw new ModscryError("refused", `${problem} Unpacking would lose that work, so nothing was written.`, {
      remedy: "Add --newer keep to unpack only the rest, or --newer replace to take the archive's copies.",
    });
  onNotice?.({
    kind: "left-out",
    message: `${problem} ${newer === "keep" ? "That work is kept" : "The archive wins"}.`,
  });
  return new Set(newer === "keep" ? files : []);
}
