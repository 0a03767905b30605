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
import { keptWork, type LastPack } from "./newer-sources.ts";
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
  lastPack: LastPack | undefined,
): Output[] {
  const notify: Notify = (notice) => options.onNotice?.(notice);
  if (options.removeDeleted && !options.target && !lastPack) requireOneTarget(project, archive);
  const target = project.targetFor(lastPack?.archive ?? archive, options.target ?? lastPack?.target, notify);
  const files = project.sources(target);
  const [unread] = unreadSources(files);
  if (unread) throw new ModscryError("refused", unread, { file: project.config });
  const sources = sourcesByEntry(files);
  const writer = new SourceWriter(disk, project, target, sources, options);
  const newFileFor = placer(project, target, sources, entries, options);

  const outputs: Output[] = [];
  const touched: string[] = [];
  const deleted: string[] = [];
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
      else if (lastPack?.hadSource(resource.name)) deleted.push(file);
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

  const timeOf = (file: string): number => disk.files.times?.(file)?.modified ?? 0;
  const saved = [...new Set(entries.map(({ file }) => file))].reduce((last, file) => Math.max(last, timeOf(file)), 0);
  const nasherRun = project.targetsMaking(archive).includes(target) ? project.lastRun(target) : undefined;
  const times = { saved, nasherRun, lastPack };
  const kept = keptWork(disk, archive, { touched, deleted }, times, options.newer, notify);
  return outputs.filter(({ file }) => !kept.has(file));
}

/** What one target leaves out of an archive would pass for deleted from another's. */
function requireOneTarget(project: NasherProject, archive: string): void {
  const makers = project.targetsMaking(archive);
  const names = (makers.length > 0 ? makers : project.targets).map(({ name }) => name);
  if (names.length > 1)
    throw new ModscryError("refused", `It is not known which target made ${archive}, and so what it ought to hold.`, {
      file: project.config,
      remedy: `Add --target with ${listed(names, { joiner: "or" })}.`,
    });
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
