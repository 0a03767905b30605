import picomatch from "picomatch/posix";
import { DESCRIPTION_FILE, readDescription, writeDescriptionFile } from "../../aurora/formats/erf/description.ts";
import { isErf } from "../../aurora/formats/erf/erf.ts";
import { isKeptAsJson } from "../../aurora/formats/resource-types.ts";
import { attempt, inFile, ModscryError } from "../../core/errors.ts";
import { Disk, type Files } from "../../core/files.ts";
import type { Resource } from "../../core/layer.ts";
import { type Output, outputOf } from "../../core/output.ts";
import { joinPath } from "../../core/paths.ts";
import { didYouMean } from "../../core/words.ts";
import type { Progress } from "../../core/workspace.ts";
import { locateInput } from "../open.ts";
import { layersAt } from "./containers.ts";
import { convertJson } from "./convert-json.ts";
import { fileNameOf } from "./entry-names.ts";
import { encodingOf, type FileOptions, namedBytes } from "./file-kind.ts";
import { Rehearsal } from "./rehearsal.ts";

export { fileNameOf };

export interface UnpackOptions extends FileOptions {
  /** `json` writes each GFF as `nwn_gff -p` would. */
  readonly as?: "json" | undefined;
  /** Names or patterns, such as `*.2da`. Without any, every entry. */
  readonly only?: readonly string[] | undefined;
  readonly onProgress?: Progress | undefined;
}

/**
 * The files that an archive unpacks to. A GFF that JSON cannot hold whole stays binary. An entry that cannot be read
 * is left out, with an `unreadable` notice.
 *
 * @example
 * writeFiles("Unpack.", unpack(diskFiles, "harbour.mod", "harbour", { as: "json" }));
 */
export function unpack(files: Files, archive: string, folder: string, options: UnpackOptions = {}): Output[] {
  const disk = new Disk(files);
  const encoding = encodingOf(options);
  const file = locateInput(disk, archive);
  const layers = disk.isFolder(file) ? undefined : layersAt(disk, file, options);
  if (!layers)
    throw new ModscryError("unsupported", "This is no archive.", {
      file,
      remedy: "Name a .mod, .hak, .erf, .nwm or .sav.",
    });
  const warn = (message: string): void => options.onNotice?.({ kind: "left-out", file, message });
  for (const layer of layers) for (const problem of layer.problems()) options.onNotice?.(problem);
  const isAurora = isErf(disk.open(file)) && layers[0]?.indexBytes !== undefined;

  const names = chosen([...new Set(layers.flatMap((layer) => [...layer.names()]))].sort(), options.only ?? [], file);
  const rehearsal = new Rehearsal();
  const unreadable = ({ message }: ModscryError): [] => {
    options.onNotice?.({ kind: "unreadable", message: `${message} It was left out.` });
    return [];
  };
  const outputs = names
    .flatMap((name) => layers.flatMap((layer) => layer.find(name)).slice(0, 1))
    .flatMap((resource, done) => {
      options.onProgress?.("Reading", done + 1, names.length);
      const safe = fileNameOf(resource.name);
      if (safe !== resource.name) warn(`"${resource.name}" is not safe as a file's name, so it is written as ${safe}.`);
      const path = joinPath(folder, safe);
      const asJson = isAurora && options.as === "json" && isKeptAsJson(resource.name);
      const json = asJson ? rehearsal.output(`${path}.json`, () => losslessJson(resource, encoding)) : undefined;
      if (json && !(json instanceof ModscryError)) return json;
      const plain = rehearsal.output(path, () => namedBytes(resource).bytes);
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
