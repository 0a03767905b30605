import picomatch from "picomatch/posix";
import { DESCRIPTION_FILE, readDescription, writeDescriptionFile } from "../../aurora/formats/erf/description.ts";
import { isErf } from "../../aurora/formats/erf/erf.ts";
import { isKeptAsJson, NAMING } from "../../aurora/formats/resource-types.ts";
import { isModuleFolder } from "../../aurora/open/inputs.ts";
import { projectAt } from "../../aurora/open/nasher-project.ts";
import { attempt, inFile, ModscryError } from "../../core/errors.ts";
import { Disk, type Files } from "../../core/files.ts";
import type { Resource } from "../../core/layer.ts";
import { folderLayer } from "../../core/layers/file-layer.ts";
import { type Output, outputOf } from "../../core/output.ts";
import { joinPath } from "../../core/paths.ts";
import { didYouMean } from "../../core/words.ts";
import type { Progress } from "../../core/workspace.ts";
import { locateInput } from "../open.ts";
import { layersAt } from "./containers.ts";
import { convertJson } from "./convert-json.ts";
import { fileNameOf } from "./entry-names.ts";
import { encodingOf, type FileOptions, namedBytes } from "./file-kind.ts";
import type { LastPack } from "./newer-sources.ts";
import { PreparedOutputs } from "./prepared-outputs.ts";
import { unpackIntoProject } from "./unpack-project.ts";

export interface UnpackOptions extends FileOptions {
  /** `json` writes each GFF as `nwn_gff -p` would. */
  readonly as?: "json" | undefined;
  /** Names or patterns, such as `*.2da`. Without any, every entry. */
  readonly only?: readonly string[] | undefined;
  /** For a nasher project: its target's name. Without it, the one that fits the archive's name. */
  readonly target?: string | undefined;
  /** For a nasher project: remove the sources that the archive lacks, rather than only list them. */
  readonly removeDeleted?: boolean | undefined;
  /** What to do with a source that was or may have been edited after the archive was made. Without it, that is an error. */
  readonly newer?: "keep" | "replace" | undefined;
  /** Finds the pack that an archive of these entries comes from. */
  readonly lastPack?: ((entries: readonly Resource[]) => LastPack | undefined) | undefined;
  readonly onProgress?: Progress | undefined;
}

/**
 * The files that an archive unpacks to. A GFF that JSON cannot hold whole stays binary. An entry that cannot be read
 * is left out, with an `unreadable` notice. Into a nasher project, only the sources whose meaning changed are given.
 *
 * @example
 * writeFiles("Unpack.", unpack(diskFiles, "harbour.mod", "harbour", { as: "json" }));
 */
export function unpack(files: Files, archive: string, folder: string, options: UnpackOptions = {}): Output[] {
  const disk = new Disk(files);
  const encoding = encodingOf(options);
  const file = locateInput(disk, archive);
  const project = projectAt(disk, disk.locate(folder) ?? folder);
  // The Enhanced Edition's toolset can keep a module as a folder.
  const moduleFolder = project &&
    isModuleFolder(disk, file) && [folderLayer(disk, { name: file, role: "module", path: file }, NAMING)];
  const layers = disk.isFolder(file) ? moduleFolder : layersAt(disk, file, options);
  if (!layers)
    throw new ModscryError("unsupported", "This is no archive.", {
      file,
      remedy: "Name a .mod, .hak, .erf, .nwm or .sav.",
    });
  const warn = (message: string): void => options.onNotice?.({ kind: "left-out", file, message });
  for (const layer of layers) for (const problem of layer.problems()) options.onNotice?.(problem);
  const isAurora = disk.isFolder(file) || (isErf(disk.open(file)) && layers[0]?.indexBytes !== undefined);

  const all = [...new Set(layers.flatMap((layer) => [...layer.names()]))].sort();
  const entryOf = (name: string): Resource[] => layers.flatMap((layer) => layer.find(name)).slice(0, 1);
  const names = chosen(all, options.only ?? [], file);
  const entries = names.flatMap(entryOf);
  if (project && isAurora)
    return unpackIntoProject(disk, project, file, entries, options, options.lastPack?.(all.flatMap(entryOf)));
  if (options.target || options.removeDeleted || options.newer)
    throw new ModscryError(
      "usage",
      "--target, --remove-deleted and --newer are for a nasher project, and this is none.",
      {
        file: folder,
        remedy: "Give -o the folder that holds nasher.cfg.",
      },
    );

  const prepared = new PreparedOutputs();
  const unreadable = ({ message }: ModscryError): [] => {
    options.onNotice?.({ kind: "unreadable", message: `${message} It was left out.` });
    return [];
  };
  const outputs = entries.flatMap((resource, done) => {
    options.onProgress?.("Reading", done + 1, names.length);
    const safe = fileNameOf(resource.name);
    if (safe !== resource.name) warn(`"${resource.name}" is not safe as a file's name, so it is written as ${safe}.`);
    const path = joinPath(folder, safe);
    const asJson = isAurora && options.as === "json" && isKeptAsJson(resource.name);
    const json = asJson ? prepared.output(`${path}.json`, () => losslessJson(resource, encoding)) : undefined;
    if (json && !(json instanceof ModscryError)) return json;
    const plain = prepared.output(path, () => namedBytes(resource).bytes);
    if (plain instanceof ModscryError) return unreadable(plain);
    if (json) warn(`${safe} is written as it is, not as JSON. ${json.problem}`);
    return plain;
  });
  const description =
    isAurora && !options.only?.length && attempt(() => inFile(file, () => readDescription(disk.open(file))));
  if (description instanceof ModscryError) unreadable(description);
  else if (description) outputs.push(outputOf(joinPath(folder, DESCRIPTION_FILE), writeDescriptionFile(description)));
  return outputs;
}

function losslessJson(resource: Resource, encoding: string): Uint8Array {
  return convertJson(namedBytes(resource), "json", {
    encoding,
    onNotice({ message }) {
      throw new ModscryError("refused", message);
    },
  });
}

function chosen(names: readonly string[], patterns: readonly string[], file: string): readonly string[] {
  const tests = patterns.map((pattern) => {
    const matches = picomatch(pattern || "/", { nocase: true, dot: true });
    if (names.some((name) => matches(name))) return matches;
    throw new ModscryError("not-found", `It holds no ${pattern}.`, { file, remedy: didYouMean(pattern, names) });
  });
  return tests.length === 0 ? names : names.filter((name) => tests.some((matches) => matches(name)));
}
