import picomatch from "picomatch/posix";
import { ERF_HEADER, isErf, parseErf } from "../aurora/formats/erf.ts";
import { isGffName } from "../aurora/formats/resource-types.ts";
import { ModscryError } from "../core/errors.ts";
import { Disk, type Files } from "../core/files.ts";
import type { Output } from "../core/output.ts";
import { extensionOf, joinPath } from "../core/paths.ts";
import { didYouMean } from "../core/words.ts";
import { layersAt } from "./containers.ts";
import { convert } from "./convert.ts";
import { namedBytes } from "./diff-paths.ts";
import type { FileOptions } from "./file-kind.ts";
import { locateInput } from "./open.ts";

export interface UnpackOptions extends FileOptions {
  /** `json` writes each GFF as `nwn_gff -p` would. */
  readonly as?: "json" | undefined;
  /** Names or patterns, such as `*.2da`. Without any, every entry. */
  readonly only?: readonly string[] | undefined;
}

/** What some system would take for a path, a hidden file or a device, and the escape's own sign. */
const UNSAFE = /[\p{Cc}"%*/:<>?\\|]|^\.|^(?=(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *\.)./giu;

/**
 * The files that an archive unpacks to. Each entry is read only when its file is written, so memory stays small.
 *
 * @example
 * writeFiles("Unpack.", unpack(diskFiles, "harbour.mod", "harbour", { as: "json" }));
 */
export function unpack(files: Files, archive: string, folder: string, options: UnpackOptions = {}): Output[] {
  const disk = new Disk(files);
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
  // A module's description is also in its module.ifo.
  if (isAurora && !/^(mod|nwm)$/.test(extensionOf(file)) && hasDescription(disk, file))
    warn("The archive's description has no place in a folder, and is left out.");

  const names = chosen([...new Set(layers.flatMap((layer) => [...layer.names()]))].sort(), options.only ?? [], file);
  return names
    .flatMap((name) => layers.flatMap((layer) => layer.find(name)).slice(0, 1))
    .map((resource) => {
      const safe = fileNameOf(resource.name);
      if (safe !== resource.name) warn(`"${resource.name}" is not safe as a file's name, so it is written as ${safe}.`);
      const asJson = isAurora && options.as === "json" && isGffName(resource.name);
      return {
        file: joinPath(folder, asJson ? `${safe}.json` : safe),
        pieces() {
          const entry = namedBytes(resource);
          return [asJson ? convert(entry, { ...options, to: "json" }) : entry.bytes];
        },
      };
    });
}

/** An entry's name as that of a file, which can lead nowhere but into its folder. */
export function fileNameOf(entry: string): string {
  return entry.replace(UNSAFE, (sign) => `%${sign.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/** The reverse of `fileNameOf`. */
export function entryName(fileName: string): string {
  return fileName.replace(/%([\da-f]{2})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** Its language and its length take eight bytes, and a few more hold no words. */
function hasDescription(disk: Disk, file: string): boolean {
  return parseErf(disk.open(file)).header.u32(ERF_HEADER.descriptionBytes) > 12;
}

function chosen(names: readonly string[], patterns: readonly string[], file: string): readonly string[] {
  const tests = patterns.map((pattern) => {
    const matches = picomatch(pattern || "/", { nocase: true, dot: true });
    if (names.some((name) => matches(name))) return matches;
    throw new ModscryError("not-found", `It holds no ${pattern}.`, { file, remedy: didYouMean(pattern, names) });
  });
  return tests.length === 0 ? names : names.filter((name) => tests.some((matches) => matches(name)));
}
