import { writeErf } from "../../aurora/formats/erf/write.ts";
import { requireWholeGff } from "../../aurora/formats/gff/binary.ts";
import { editGff } from "../../aurora/formats/gff/edit.ts";
import { parseGff } from "../../aurora/formats/gff/read.ts";
import { isArchiveName, isGffName, isTextName } from "../../aurora/formats/resource-types.ts";
import { packedModuleInfo } from "../../aurora/open/nasher-module.ts";
import { gitConflict, inFile, ModscryError } from "../../core/errors.ts";
import { Disk, type Files } from "../../core/files.ts";
import type { Notice, Notify, Resource } from "../../core/layer.ts";
import type { Output } from "../../core/output.ts";
import { extensionOf, normalizePath, stemOf } from "../../core/paths.ts";
import { conflictLine } from "../../core/source-text.ts";
import { decodeFile, WESTERN } from "../../core/text.ts";
import { anyOfPaths, listed } from "../../core/words.ts";
import type { Progress } from "../../core/workspace.ts";
import { convertJson } from "./convert-json.ts";
import { encodingOf, type FileOptions, type NamedBytes, namedBytes } from "./file-kind.ts";
import { type PackSources, packSources } from "./pack-sources.ts";
import { locateAll } from "./patterns.ts";

/** Gives a source's packed form: one from an earlier run, or else `convert(read())`. */
export interface PackCache {
  binaryOf(
    file: string,
    read: () => Uint8Array,
    convert: (source: Uint8Array) => { readonly bytes: Uint8Array; readonly hasWarnings: boolean },
  ): Uint8Array;
}

export interface PackOptions extends FileOptions {
  /** The name of a nasher project's target. Without it, the one that fits the archive's name. */
  readonly target?: string | undefined;
  readonly cache?: PackCache | undefined;
  /** Sees each entry as it is written. */
  readonly onEntry?: ((name: string, bytes: Uint8Array) => void) | undefined;
  readonly onProgress?: Progress | undefined;
}

export interface Packed extends Output {
  /** The entries, sorted. */
  readonly names: readonly string[];
  /** Those that come from a file in a nasher project. */
  readonly sourced: readonly string[];
  /** The top folders of the nasher projects among the inputs. */
  readonly projects: readonly string[];
}

const MAY_BE_EMPTY = /\.(ini|nss|txi|txt|\d+)$/;

/**
 * An archive of files, of all that folders hold at any depth, of a nasher project's sources, and of other archives'
 * entries. JSON sources become binary; scripts are not compiled. Each is read only when its turn comes, so memory stays
 * small.
 *
 * @example
 * writeFiles("Pack.", [pack(diskFiles, ["harbour"], "harbour.mod")]);
 */
export function pack(files: Files, inputs: readonly string[], archive: string, options: PackOptions = {}): Packed {
  if (!isArchiveName(archive))
    throw new ModscryError("usage", "An archive's name ends in .mod, .hak, .erf, .nwm or .sav.", { file: archive });
  const disk = new Disk(files);
  const notify: Notify = (notice) => options.onNotice?.(notice);
  const sources = packSources(disk, locateAll(disk, inputs), normalizePath(archive), options.target, notify);
  const { entries, description, projects, sourced } = sources;
  if (entries.size === 0 && !description)
    throw new ModscryError("not-found", `There is no file that the game loads in ${anyOfPaths(inputs)}.`);
  for (const message of packWarnings(sources, archive)) notify({ kind: "left-out", message });

  const names = [...entries.keys()].sort();
  const info = moduleInfo(disk, sources, options);
  const packed = names.map((name, done) => ({
    name,
    read(): Uint8Array {
      options.onProgress?.("Packing", done + 1, names.length);
      const bytes = (name === "module.ifo" && info) || entryBytes(disk, name, entries.get(name) ?? name, options);
      options.onEntry?.(name, bytes);
      return bytes;
    },
  }));
  return { file: archive, names, sourced, projects, pieces: () => writeErf(archive, packed, new Date(), description) };
}

function entryBytes(disk: Disk, name: string, source: string | Resource, options: PackOptions): Uint8Array {
  if (typeof source !== "string") return namedBytes(source).bytes;
  const read = (): Uint8Array => inFile(source, () => disk.read(source));
  const convert = (stored: Uint8Array): { bytes: Uint8Array; hasWarnings: boolean } => {
    const notices: Notice[] = [];
    const bytes = packedForm(
      name,
      { name: source, bytes: stored },
      { ...options, onNotice: (each) => notices.push(each) },
    );
    for (const notice of notices) options.onNotice?.(notice);
    return { bytes, hasWarnings: notices.length > 0 };
  };
  // Scripts are so many and so small that opening them is most of their cost.
  const cache = /\.(json|nss)$/i.test(source) ? options.cache : undefined;
  return cache?.binaryOf(source, read, convert) ?? convert(read()).bytes;
}

function packedForm(name: string, file: NamedBytes, options: FileOptions): Uint8Array {
  if (extensionOf(file.name) === "json") return convertJson(file, "binary", options);
  if (isTextName(name) || /\.(dwk|mdl|pwk|wok)$/.test(name)) requireResolved(file);
  if (isGffName(name)) inFile(file.name, () => requireWholeGff(file.bytes));
  else if (file.bytes.length === 0 && !MAY_BE_EMPTY.test(name))
    options.onNotice?.({ kind: "left-out", message: `${file.name} is empty, and was packed so.` });
  return file.bytes;
}

function requireResolved({ name, bytes }: NamedBytes): void {
  // A compiled model starts with zeros.
  const line = bytes[0] === 0 ? undefined : conflictLine(decodeFile(bytes, WESTERN));
  if (line !== undefined) throw gitConflict({ file: name, line });
}

/** A project's `module.ifo` as nasher would pack it. */
function moduleInfo(disk: Disk, { entries, module }: PackSources, options: PackOptions): Uint8Array | undefined {
  const file = entries.get("module.ifo");
  if (!module || typeof file !== "string") return undefined;
  const [bytes, encoding] = [entryBytes(disk, "module.ifo", file, options), encodingOf(options)];
  return inFile(file, () => {
    const stored = parseGff(bytes, encoding);
    const names = [...entries.keys(), ...module.filtered].sort();
    const { info, changes } = packedModuleInfo(module.project, module.target, stored, names);
    for (const message of changes) options.onNotice?.({ kind: "assumed", file, message });
    return editGff(bytes, stored, info, encoding);
  });
}

function packWarnings({ entries, module }: PackSources, archive: string): string[] {
  const names = [...entries.keys()];
  const hasScripts = [...names, ...(module?.filtered ?? [])].some((name) => name.endsWith(".nss"));
  const bareAreas = module ? names.filter((name) => name.endsWith(".are") && !entries.has(`${stemOf(name)}.git`)) : [];
  return [
    extensionOf(archive) === "mod" &&
      !entries.has("module.ifo") &&
      "There is no module.ifo, so the game will not load this module.",
    hasScripts &&
      !names.some((name) => name.endsWith(".ncs")) &&
      "No compiled script is among the sources. Compile them, or the game will run none.",
    bareAreas.length > 0 && `There is no .git for ${listed(bareAreas, { most: 5 })}, so the toolset cannot open that.`,
  ].filter((message) => message !== false);
}
