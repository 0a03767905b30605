// What goes into an archive: which file or entry gives each name.
import {
  DESCRIPTION_FILE,
  type Description,
  parseDescriptionFile,
  readDescription,
} from "../../aurora/formats/erf/description.ts";
import { requireEntryName } from "../../aurora/formats/erf/write.ts";
import type { NasherTarget } from "../../aurora/formats/nasher-config.ts";
import { isArchiveName, isGffName, RESOURCE_TYPES } from "../../aurora/formats/resource-types.ts";
import { erfLayer } from "../../aurora/open/archive.ts";
import { type NasherProject, projectAt, unreadSources } from "../../aurora/open/nasher-project.ts";
import { sameBytes } from "../../core/bytes.ts";
import { inFile, ModscryError } from "../../core/errors.ts";
import type { Disk } from "../../core/files.ts";
import type { Notify, Resource } from "../../core/layer.ts";
import { baseName, extensionOf, stemOf } from "../../core/paths.ts";
import { counted, listed } from "../../core/words.ts";
import { infinity } from "../../infinity/engine.ts";
import { entryName } from "./entry-names.ts";
import { namedBytes, parsed } from "./file-kind.ts";

export interface PackSources {
  /** By entry name: a file's path, or an entry of an archive. */
  readonly entries: ReadonlyMap<string, string | Resource>;
  readonly description: Description | undefined;
  readonly projects: readonly string[];
  /** The entries that come from those projects' sources. */
  readonly sourced: readonly string[];
  /** The project that `module.ifo` comes from, with the names that its filter keeps out. */
  readonly module?: { readonly project: NasherProject; readonly target: NasherTarget; readonly filtered: string[] };
}

export function packSources(
  disk: Disk,
  inputs: readonly string[],
  archive: string,
  targetName: string | undefined,
  notify: Notify,
): PackSources {
  const warn = (message: string): void => notify({ kind: "left-out", message });
  const archives = inputs.filter((path) => isArchiveName(path) && !disk.isFolder(path));
  const files = new Set<string>();
  let module: PackSources["module"];
  const [projects, projectFiles] = [[] as string[], new Set<string>()];
  for (const path of inputs.filter((input) => !archives.includes(input))) {
    const project = projectAt(disk, path);
    if (!project) {
      for (const file of disk.isFolder(path) ? disk.walk(path) : [path]) files.add(file);
      continue;
    }
    projects.push(project.root);
    const target = project.targetFor(archive, targetName, notify);
    const sources = project.sources(target);
    const [unread] = unreadSources(sources);
    if (unread) throw new ModscryError("refused", unread, { file: project.config });
    const isFiltered = target.values("filter").length > 0 ? project.filterOf(target) : undefined;
    const filtered: string[] = [];
    for (const file of sources) {
      projectFiles.add(file);
      const name = isFiltered && (entryOf(file) ?? baseName(file));
      if (name && isFiltered(name)) filtered.push(name);
      else files.add(file);
    }
    if (sources.some((file) => /(^|\/)module\.ifo(\.json)?$/i.test(file))) module = { project, target, filtered };
  }
  if (targetName !== undefined && projects.length === 0)
    throw new ModscryError("usage", "--target is for a nasher project, and no input is one.");
  for (const file of [disk.locate(archive) ?? archive, ...archives]) files.delete(file);
  if (extensionOf(archive) === "sav") refuseInfinityFiles(disk, [...archives, ...files]);

  const [described, ...others] = [...files].filter((file) => baseName(file).toLowerCase() === DESCRIPTION_FILE);
  if (others.length > 0)
    warn(`An archive has one description, so ${described} is used, and not ${listed(others, { most: 5 })}.`);
  for (const file of [described, ...others]) files.delete(file ?? "");

  const loose = looseEntries([...files], archive, warn);
  const entries = new Map<string, string | Resource>([...archiveEntries(disk, archives, loose, notify), ...loose]);
  // An archive that is being updated keeps its own description.
  const donors = archives.toSorted((a, b) => Number(b === disk.locate(archive)) - Number(a === disk.locate(archive)));
  const description =
    described === undefined
      ? donors.map((file) => inFile(file, () => readDescription(disk.open(file)))).find(Boolean)
      : parsed({ name: described, bytes: disk.read(described) }, parseDescriptionFile);
  const sourced = [...loose].flatMap(([name, file]) => (projectFiles.has(file) ? name : []));
  return { entries, description, projects, sourced, ...(module && { module }) };
}

/** Files by the entry that each becomes. Those that become none are left out. */
export function sourcesByEntry(files: Iterable<string>): Map<string, string> {
  const entries = new Map<string, string>();
  for (const file of files) {
    const name = entryOf(file);
    const rival = name && entries.get(name);
    if (rival) throw new ModscryError("refused", `${rival} and ${file} are both ${name}.`, { remedy: "Remove one." });
    if (name !== undefined) entries.set(name, file);
  }
  return entries;
}

function looseEntries(files: readonly string[], archive: string, warn: (message: string) => void): Map<string, string> {
  // Only a saved game holds other archives.
  const nested = extensionOf(archive) === "sav" ? [] : files.filter(isArchiveName);
  const entries = sourcesByEntry(nested.length > 0 ? files.filter((file) => !isArchiveName(file)) : files);
  for (const [name, file] of entries) inFile(file, () => requireEntryName(name));
  const known = new Set([...entries.values(), ...nested]);
  const skipped = files.filter((file) => !known.has(file));
  if (skipped.length > 0)
    warn(`The game has no use for ${counted(skipped.length, "file")}, left out: ${listed(skipped, { most: 5 })}.`);
  if (nested.length > 0)
    warn(`Left out: ${listed(nested, { most: 5 })}. To add an archive's resources, name the archive itself.`);
  return entries;
}

function archiveEntries(
  disk: Disk,
  archives: readonly string[],
  loose: ReadonlyMap<string, string>,
  notify: Notify,
): Map<string, Resource> {
  const entries = new Map<string, Resource>();
  const clashes: string[] = [];
  for (const file of archives) {
    const layer = erfLayer(disk, file, "loose");
    for (const problem of layer.problems()) notify(problem);
    const replaced = [...layer.names()].flatMap((name) => loose.get(name) ?? []);
    if (replaced.length > 0) {
      const verb = replaced.length === 1 ? "replaces its namesake" : "replace their namesakes";
      notify({ kind: "left-out", message: `${listed(replaced, { most: 8 })} ${verb} in ${file}.` });
    }
    for (const name of layer.names()) {
      const [[resource], rival] = [layer.find(name), entries.get(name)];
      if (!resource || loose.has(name)) continue;
      if (!rival) entries.set(name, resource);
      else if (!sameBytes(namedBytes(rival).bytes, namedBytes(resource).bytes))
        clashes.push(`${name} (${rival.file}, ${file})`);
    }
  }
  if (clashes.length === 0) return entries;
  throw new ModscryError("refused", `The archives hold different copies of ${listed(clashes, { most: 5 })}.`, {
    remedy: "Unpack the copy that you want, or merge the tables, and name that file too. It then replaces both.",
  });
}

/** Both engines call a save `.sav`, and one in the wrong form would ruin a saved game. */
function refuseInfinityFiles(disk: Disk, paths: readonly string[]): void {
  const file = paths.find((path) => infinity.ownsFile(baseName(path), () => disk.open(path)));
  if (file !== undefined)
    throw new ModscryError(
      "unsupported",
      "This is an Infinity Engine file, and only Neverwinter Nights archives can be packed.",
      { file },
    );
}

/** The entry that a file becomes. A type that has no extension is unpacked under its number. */
function entryOf(file: string): string | undefined {
  const name = entryName(baseName(file).toLowerCase());
  if (extensionOf(name) === "json")
    return isGffName(stemOf(name)) || name.endsWith(".tlk.json") ? stemOf(name) : undefined;
  const extension = extensionOf(name);
  return RESOURCE_TYPES.has(extension) || (/^[1-9]\d+$/.test(extension) && Number(extension) < 0xffff)
    ? name
    : undefined;
}
