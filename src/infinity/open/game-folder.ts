// A folder with a KEY at its top: the install itself, or the inside of a DLC zip.
import { attempt, inFile, ModscryError } from "../../core/errors.ts";
import { Disk, folderTree } from "../../core/files.ts";
import { iniSection } from "../../core/ini.ts";
import type { Layer, LayerRole, Notify } from "../../core/layer.ts";
import { folderLayer } from "../../core/layers/file-layer.ts";
import { keyLayer } from "../../core/layers/key-layer.ts";
import { baseName, extensionOf, stemOf } from "../../core/paths.ts";
import { parseBif } from "../formats/bif.ts";
import { parseKey } from "../formats/key.ts";
import { NAMING } from "../formats/resource-types.ts";
import { parseZip } from "../formats/zip.ts";

export interface GameFolder {
  readonly disk: Disk;
  readonly path: string;
  /** What its layers' names start with: nothing for the install, `sod-dlc.zip/` for a DLC. */
  readonly prefix: string;
  readonly isDlc?: boolean;
}

const INI_FILES = ["baldur.ini", "icewind.ini", "icewind2.ini", "torment.ini"];
const DISC_FOLDERS = ["cache", "cd1", "cd2", "cd3", "cd4", "cd5", "cd6", "cd7", "cdall", "data"];

export function keyOf({ disk, path }: GameFolder): string | undefined {
  return disk.file(path, "mod.key") ?? disk.file(path, "chitin.key");
}

export function indexLayer(folder: GameFolder, keyFile: string, notify: Notify): Layer {
  const { disk, prefix } = folder;
  const key = inFile(keyFile, () => parseKey(disk.open(keyFile)));
  const roots = bifRoots(folder);
  const find = (name: string): string | undefined =>
    roots.map((root) => disk.file(root, name) ?? disk.file(root, `${stemOf(name)}.cbf`)).find(Boolean);
  const info = { name: prefix + baseName(keyFile).toLowerCase(), role: "game", path: keyFile } as const;
  return keyLayer(info, key, { find, open: (file) => disk.open(file), parse: parseBif }, notify);
}

/** The sub-folders that exist, as layers. Only `override` folders are where mods go. */
export function subFolderLayers({ disk, path, prefix, isDlc }: GameFolder, names: readonly string[]): Layer[] {
  return names.flatMap((name) => {
    const folder = disk.folder(path, name);
    const role: LayerRole = name.endsWith("override") && !isDlc ? "override" : "game";
    return folder ? [folderLayer(disk, { name: prefix + name, role, path: folder }, NAMING)] : [];
  });
}

/** Where a BIF may lie (Near Infinity, WeiDU). The INI's aliases are often stale paths from another computer. */
function bifRoots({ disk, path }: GameFolder): string[] {
  const aliases = INI_FILES.flatMap((name) => {
    const file = disk.file(path, name);
    return file ? [...iniSection(disk.read(file), "Alias").values()].flatMap((value) => value.split(";")) : [];
  });
  return [
    path,
    ...aliases.map((alias) => disk.folder(path, alias.replace(/^\.[\\/]/, "")) ?? (alias && disk.locate(alias))),
    ...DISC_FOLDERS.map((name) => disk.folder(path, name)),
  ].filter((root): root is string => Boolean(root));
}

/** The inside of a zip, or undefined where it has no KEY and so is no DLC. */
export function openDlc(disk: Disk, zip: string): GameFolder | undefined {
  const entries = inFile(zip, () => parseZip(disk.open(zip)));
  const list = folderTree(entries.keys());
  const inside = (path: string): string => (path === zip ? "." : path.slice(zip.length + 1));
  const contents = new Disk({
    list: (folder) => (folder.startsWith(zip) ? list(inside(folder)) : undefined),
    size: (file) => entries.get(inside(file))?.size,
    read: (file, offset, length) => entries.get(inside(file))?.read(offset, length) ?? new Uint8Array(),
  });
  const folder = { disk: contents, path: zip, prefix: `${baseName(zip)}/`, isDlc: true };
  return keyOf(folder) ? folder : undefined;
}

/** An install's DLCs, highest priority first (Near Infinity). */
export function findDlcs(disk: Disk, root: string, userFolder: string | undefined, notify: Notify): GameFolder[] {
  const places = [
    [disk.folder(root, "workshop"), "mod"],
    [disk.folder(root, "dlc"), "zip"],
    [root, "zip"],
    [userFolder, "zip"],
  ] as const;
  return places
    .flatMap(([folder, extension]) =>
      folder
        ? disk
            .filesIn(folder)
            .filter((file) => extensionOf(file) === extension)
            .reverse()
        : [],
    )
    .flatMap((file) => {
      const dlc = attempt(() => openDlc(disk, file));
      if (!(dlc instanceof ModscryError)) return dlc ?? [];
      notify({ kind: "unreadable", file, message: `${dlc.problem} It was left out.` });
      return [];
    });
}
