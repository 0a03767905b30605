import { DESCRIPTION_FILE, parseDescriptionFile } from "../../aurora/formats/erf/description.ts";
import { erfKey, writeErf } from "../../aurora/formats/erf/write.ts";
import { requireWholeGff } from "../../aurora/formats/gff/binary.ts";
import { isArchiveName, isGffName, RESOURCE_TYPES } from "../../aurora/formats/resource-types.ts";
import { inFile, ModscryError } from "../../core/errors.ts";
import { Disk, type Files } from "../../core/files.ts";
import type { Output } from "../../core/output.ts";
import { baseName, extensionOf, normalizePath, stemOf } from "../../core/paths.ts";
import { anyOfPaths, counted, listed } from "../../core/words.ts";
import type { Progress } from "../../core/workspace.ts";
import { infinity } from "../../infinity/engine.ts";
import { locateInput } from "../open.ts";
import { layersAt } from "./containers.ts";
import { convertJson } from "./convert-json.ts";
import { type FileOptions, parsed } from "./file-kind.ts";
import { entryName } from "./unpack.ts";

export interface PackOptions extends FileOptions {
  readonly onProgress?: Progress | undefined;
}

export interface Packed extends Output {
  /** The entries, sorted. */
  readonly names: readonly string[];
}

const MAY_BE_EMPTY = /\.(ini|nss|txi|txt|\d+)$/;

/**
 * An archive of files, of all that folders hold at any depth, or of a nasher project's sources. JSON sources become
 * binary; scripts are not compiled. Each is read only when its turn comes, so memory stays small.
 *
 * @example
 * writeFiles("Pack.", [pack(diskFiles, ["harbour"], "harbour.mod")]);
 */
export function pack(files: Files, inputs: readonly string[], archive: string, options: PackOptions = {}): Packed {
  if (!isArchiveName(archive))
    throw new ModscryError("usage", "An archive's name ends in .mod, .hak, .erf, .nwm or .sav.", { file: archive });
  const disk = new Disk(files);
  const warn = (message: string): void => options.onNotice?.({ kind: "left-out", message });
  const paths = new Set(inputs.flatMap((input) => sourcesAt(disk, locateInput(disk, input), archive, options)));
  paths.delete(disk.locate(archive) ?? normalizePath(archive));

  if (extensionOf(archive) === "sav") refuseInfinityFiles(disk, paths);
  const [described, ...others] = [...paths].filter((file) => baseName(file).toLowerCase() === DESCRIPTION_FILE);
  const description =
    described === undefined
      ? undefined
      : parsed({ name: described, bytes: disk.read(described) }, parseDescriptionFile);
  if (others.length > 0)
    warn(`An archive has one description, so ${described} is used, and not ${listed(others, { most: 5 })}.`);
  for (const file of [described, ...others]) paths.delete(file ?? "");

  const sources = new Map<string, string>();
  const skipped: string[] = [];
  for (const file of paths) {
    const name = entryOf(file);
    const rival = name && sources.get(name);
    if (rival) throw new ModscryError("refused", `${rival} and ${file} are both ${name}.`, { remedy: "Remove one." });
    if (name === undefined) skipped.push(file);
    else if (inFile(file, () => erfKey(name, 0))) sources.set(name, file);
  }
  if (sources.size === 0 && !description)
    throw new ModscryError("not-found", `There is no file that the game loads in ${anyOfPaths(inputs)}.`);
  if (skipped.length > 0)
    warn(`The game has no use for ${counted(skipped.length, "file")}, left out: ${listed(skipped, { most: 5 })}.`);
  const names = [...sources.keys()].sort();
  if (extensionOf(archive) === "mod" && !sources.has("module.ifo"))
    warn("There is no module.ifo, so the game will not load this module.");
  if (names.some((name) => name.endsWith(".nss")) && !names.some((name) => name.endsWith(".ncs")))
    warn("The scripts are packed as source only. Compile them, or the game will run none.");

  const entries = names.map((name, done) => ({
    name,
    read(): Uint8Array {
      options.onProgress?.("Packing", done + 1, names.length);
      const file = sources.get(name) ?? name;
      const bytes = inFile(file, () => disk.read(file));
      if (extensionOf(file) === "json") return convertJson({ name: file, bytes }, "binary", options);
      if (isGffName(name)) inFile(file, () => requireWholeGff(bytes));
      else if (bytes.length === 0 && !MAY_BE_EMPTY.test(name)) warn(`${file} is empty, and was packed so.`);
      return bytes;
    },
  }));
  return { file: archive, names, pieces: () => writeErf(archive, entries, new Date(), description) };
}

/** Both engines call a save `.sav`, and one in the wrong form would ruin a saved game. */
function refuseInfinityFiles(disk: Disk, paths: ReadonlySet<string>): void {
  const file = [...paths].find((path) => infinity.ownsFile(baseName(path), () => disk.open(path)));
  if (file !== undefined)
    throw new ModscryError(
      "unsupported",
      "This is an Infinity Engine file, and only Neverwinter Nights archives can be packed.",
      { file },
    );
}

function sourcesAt(disk: Disk, path: string, archive: string, options: FileOptions): string[] {
  if (!disk.isFolder(path)) return [path];
  const layers = disk.file(path, "nasher.cfg") ? layersAt(disk, path, options, archive) : undefined;
  if (!layers) return [...disk.walk(path)];
  return layers.flatMap((layer) => [...layer.names()].flatMap((name) => layer.find(name).map(({ file }) => file)));
}

/** A type that has no extension is unpacked under its number. */
function entryOf(file: string): string | undefined {
  const name = entryName(baseName(file).toLowerCase());
  if (extensionOf(name) === "json")
    return isGffName(stemOf(name)) || name.endsWith(".tlk.json") ? stemOf(name) : undefined;
  const extension = extensionOf(name);
  return RESOURCE_TYPES.has(extension) || (/^[1-9]\d+$/.test(extension) && Number(extension) < 0xffff)
    ? name
    : undefined;
}
