import { ModscryError } from "../errors.ts";
import type { Disk } from "../files.ts";
import { type Layer, type LayerInfo, NO_COPIES, type Notice, type Resource } from "../layer.ts";
import { cached } from "../maps.ts";
import { baseName, extensionOf, parentOf, stemOf } from "../paths.ts";

/** How an engine reads file names. */
export interface Naming {
  readonly longestName: number;
  /** The resource that a file stands for, or undefined where the engine has no use for it. */
  resourceName(fileName: string): string | undefined;
}

/** The game opens these itself rather than as resources, so their names may be of any length. */
const LOADED_BY_FILE_NAME = /\.(erf|hak|mod|nwm|sav|tlk)$/;

/** A layer of loose files. Where several give one name, the first is used. */
export function fileLayer(
  disk: Disk,
  info: LayerInfo,
  paths: Iterable<string>,
  naming: Naming,
  isStub?: (resource: Resource) => boolean,
): Layer {
  // An override folder holds tens of thousands of files, and most questions are about a few.
  const files = new Map<string, string | string[]>();
  for (const file of paths) {
    const name = naming.resourceName(baseName(file));
    const earlier = name === undefined ? undefined : files.get(name);
    if (Array.isArray(earlier)) earlier.push(file);
    else if (name !== undefined) files.set(name, earlier === undefined ? file : [earlier, file]);
  }
  const byName = new Map<string, Resource[]>();
  const layer: Layer = {
    ...info,
    names: (extension) =>
      extension === undefined ? files.keys() : [...files.keys()].filter((name) => extensionOf(name) === extension),
    find(name) {
      const own = files.get(name);
      if (own === undefined) return NO_COPIES;
      return (
        byName.get(name) ??
        cached(byName, name, () => (Array.isArray(own) ? own : [own]).map((file) => resourceOf(name, file)))
      );
    },
    problems: () => [...files.keys()].flatMap((name) => namingProblems(layer.find(name), naming)),
  };
  const resourceOf = (name: string, file: string): Resource => {
    // Telling a stub takes a parse, and every look-up of the name asks.
    let stub: boolean | undefined;
    const resource: Resource = {
      name,
      layer,
      file,
      storage: extensionOf(file) === "json" && extensionOf(name) !== "json" ? "json" : "file",
      isStub: isStub && (() => (stub ??= isStub(resource))),
      size: () => disk.open(file).size,
      read: (limit) => disk.read(file, limit),
    };
    return resource;
  };
  renewers.set(layer, (old) =>
    byName.set(
      old.name,
      layer.find(old.name).map((copy) => (copy === old ? resourceOf(old.name, old.file) : copy)),
    ),
  );
  return layer;
}

const renewers = new WeakMap<Layer, (old: Resource) => void>();

/**
 * Gives a saved file a new `Resource` in its layer, since what was worked out from it is kept by that object.
 * False where it is no loose file.
 */
export function renewResource(old: Resource): boolean {
  renewers.get(old.layer)?.(old);
  return renewers.has(old.layer);
}

/** A flat folder, as the engines read `override`. */
export function folderLayer(disk: Disk, info: LayerInfo, naming: Naming): Layer {
  return fileLayer(disk, info, disk.filesIn(info.path), naming);
}

export function singleFileLayer(disk: Disk, path: string, naming: Naming): Layer {
  const layer = fileLayer(disk, { name: baseName(path), role: "loose", path }, [path], naming);
  if ([...layer.names()].length > 0) return layer;
  throw new ModscryError("unsupported", "This is no kind of file that the game loads.", {
    file: path,
    remedy: "Name a game file, an archive or a folder.",
  });
}

export function folderName(path: string): string {
  return path === "." ? "this folder" : baseName(path);
}

function namingProblems([used, ...others]: readonly Resource[], { longestName }: Naming): Notice[] {
  if (!used) return [];
  const { name, file, layer } = used;
  // A WeiDU mod keeps variants of one name in separate folders on purpose, and renames files as it installs them.
  const rivals = others.filter((other) => layer.role !== "mod" || parentOf(other.file) === parentOf(file));
  const problems: Notice[] = rivals.map((other) => ({
    kind: "repeated-name",
    file: other.file,
    resource: name,
    message: `This file and ${file} are both ${name}; the latter is used.`,
  }));
  if (layer.role !== "mod" && !LOADED_BY_FILE_NAME.test(name) && stemOf(name).length > longestName)
    problems.push({
      kind: "long-name",
      file,
      resource: name,
      message: `The name has ${stemOf(name).length} characters, over the limit of ${longestName}, so the game never loads it.`,
    });
  return problems;
}
