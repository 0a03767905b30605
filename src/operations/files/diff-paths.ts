import { DESCRIPTION_FILE, parseDescriptionFile, readDescription } from "../../aurora/formats/erf/description.ts";
import { isErf } from "../../aurora/formats/erf/erf.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import { Disk, type Files } from "../../core/files.ts";
import { type Layer, layerNameOf, type Resource } from "../../core/layer.ts";
import { baseName, joinPath, parentOf } from "../../core/paths.ts";
import type { Progress, Workspace } from "../../core/workspace.ts";
import { locateInput } from "../open.ts";
import { resourceNamed } from "../resource-named.ts";
import { layersAt } from "./containers.ts";
import { type Difference, type DiffOptions, diffFiles, diffLeniently } from "./diff.ts";
import { type NamedBytes, namedBytes, namedFile, parsed, resourceNameOf } from "./file-kind.ts";

export interface Comparison {
  readonly before: string;
  readonly after: string;
  readonly same: boolean;
  readonly added: readonly string[];
  readonly removed: readonly string[];
  readonly changed: readonly { readonly name: string; readonly difference: Difference }[];
  /** How many are in both and mean the same. */
  readonly unchanged: number;
  /** In both, but not compared, because a BIF that holds it is absent. */
  readonly unavailable: readonly string[];
  /** Set where both are archives, or folders unpacked from one, and describe themselves differently. */
  readonly description: { readonly before: string; readonly after: string } | null;
}

type Contents = ReadonlyMap<string, () => NamedBytes>;

/**
 * Compares two files, or two folders, archives, projects or installs. A file given with one of those is compared with
 * its namesake there.
 *
 * @example
 * diffPaths(diskFiles, "harbour.mod", "harbour-project").changed.map(({ name }) => name) // ["quay.git"]
 */
export function diffPaths(
  files: Files,
  before: string,
  after: string,
  options: DiffOptions & {
    readonly onProgress?: Progress | undefined;
    /** Given the two copies of each file that differs. */
    onChanged?(before: NamedBytes, after: NamedBytes): void;
  } = {},
): Comparison {
  const disk = new Disk(files);
  const paths = [locateInput(disk, before), locateInput(disk, after)] as const;
  const layers = paths.map((path, at) => layersAt(disk, path, options, paths[1 - at]));
  const single = paths.find((path, at) => !layers[at] && !disk.isFolder(path));
  const isFlat = single !== undefined || layers.some(Boolean);
  const [earlier, later] = paths.map((path, at): Contents => {
    if (layers[at]) return layerContents(layers[at]);
    if (disk.isFolder(path)) return folderContents(disk, path, isFlat);
    return new Map([[resourceNameOf(single ?? path), () => namedFile(disk, path)]]);
  }) as [Contents, Contents];

  const names = single ? [resourceNameOf(single)] : [...new Set([...earlier.keys(), ...later.keys()])].sort();
  const shared = names.filter((name) => earlier.has(name) && later.has(name));
  if (single && shared.length === 0)
    throw new ModscryError("not-found", `There is no ${names[0]} in ${paths.find((path) => path !== single)}.`);
  const unavailable: string[] = [];
  const changed = shared.flatMap((name, done) => {
    options.onProgress?.("Comparing", done, shared.length);
    const copies = attempt(() => [earlier, later].flatMap((side) => side.get(name)?.() ?? []));
    if (copies instanceof ModscryError) {
      if (single || copies.code !== "unavailable") throw copies;
      unavailable.push(name);
      return [];
    }
    const difference = (single ? diffFiles : diffLeniently)(...(copies as [NamedBytes, NamedBytes]), options);
    if (difference) options.onChanged?.(...(copies as [NamedBytes, NamedBytes]));
    return difference ? { name, difference } : [];
  });
  options.onProgress?.("Comparing", shared.length, shared.length);
  const [added, removed] = [names.filter((name) => !earlier.has(name)), names.filter((name) => !later.has(name))];
  const [was, is] = single ? [] : paths.map((path) => descriptionAt(disk, path));
  const description = was === undefined || is === undefined || was === is ? null : { before: was, after: is };
  const same = added.length + removed.length + changed.length === 0 && !description;
  const unchanged = shared.length - changed.length - unavailable.length;
  return { before: paths[0], after: paths[1], same, added, removed, changed, unchanged, unavailable, description };
}

/** Undefined for what keeps no description, or one that cannot be read. */
function descriptionAt(disk: Disk, path: string): string | undefined {
  const description = attempt(() => {
    if (!disk.isFolder(path)) return isErf(disk.open(path)) ? (readDescription(disk.open(path)) ?? {}) : undefined;
    const name = disk.file(path, DESCRIPTION_FILE);
    return name === undefined ? name : parsed({ name, bytes: disk.read(name) }, parseDescriptionFile);
  });
  return description instanceof ModscryError ? undefined : description && Object.values(description).join("\n");
}

function layerContents(layers: readonly Layer[]): Contents {
  const contents = new Map<string, () => NamedBytes>();
  for (const layer of layers.toReversed())
    for (const name of layer.names()) contents.set(name, () => namedBytes(layer.find(name)[0] as Resource));
  return contents;
}

/** Against an archive only a file's name counts. Where two files come to one name, the later keeps its whole path. */
function folderContents(disk: Disk, folder: string, isFlat: boolean): Contents {
  const contents = new Map<string, () => NamedBytes>();
  for (const file of disk.walk(folder)) {
    if (file === joinPath(folder, DESCRIPTION_FILE)) continue;
    const below = file.slice(joinPath(folder, "").length);
    const own = /\.csv$/i.test(file) ? baseName(file).toLowerCase() : resourceNameOf(file);
    const name = isFlat ? own : joinPath(parentOf(below).toLowerCase(), own);
    contents.set(contents.has(name) ? `./${below}` : name, () => ({ name: file, bytes: disk.read(file) }));
  }
  return contents;
}

export interface HiddenCopyDiff {
  readonly layer: string;
  readonly file: string;
  /** From the hidden copy to the winner; null where they mean the same, or the hidden one cannot be had. */
  readonly difference: Difference | null;
  readonly problem?: string;
}

/**
 * What the winning copy of a resource changes in, or drops from, each copy that it hides.
 *
 * @example
 * diffHidden(workspace, "donarumr.2da")[0].difference // { kind: "table", cells: [{ before: "3", after: "5", … }], … }
 */
export function diffHidden(
  workspace: Workspace,
  name: string,
  options: Pick<DiffOptions, "exact"> = {},
): HiddenCopyDiff[] {
  const winner = resourceNamed(workspace, name);
  const rules = { ...options, game: workspace.game.id, encoding: workspace.encoding };
  return workspace
    .copies(winner.name)
    .slice(1)
    .map((copy) => {
      const place = { layer: layerNameOf(copy), file: copy.file };
      const difference = attempt(() => diffLeniently(namedBytes(copy), namedBytes(winner), rules));
      return difference instanceof ModscryError
        ? { ...place, difference: null, problem: difference.message }
        : { ...place, difference };
    });
}
