import { attempt, inFile, ModscryError } from "../../core/errors.ts";
import type { Disk } from "../../core/files.ts";
import type { Layer, Resource } from "../../core/layer.ts";
import { fileLayer, folderName } from "../../core/layers/file-layer.ts";
import { baseName, extensionOf, parentOf } from "../../core/paths.ts";
import { isInstallerList } from "../../core/tables/text.ts";
import { NAMING } from "../formats/resource-types.ts";
import { parseInfinityTable } from "../formats/table.ts";

/**
 * A folder that has no installer, with all its sub-folders flattened. It may be part of a mod, whose installer would
 * rename and patch files. Of several copies of a name, the first by path is used.
 */
export function modLayer(disk: Disk, path: string): Layer {
  // WeiDU keeps the files that a mod replaced under backup; they are the game's, not the mod's.
  const files = disk.walk(path, (folder) => baseName(folder).toLowerCase() !== "backup");
  const role = baseName(path).toLowerCase() === "override" ? "override" : "mod";
  return inFile(path, () => fileLayer(disk, { name: folderName(path), role, path }, files, NAMING, isInstallerStub));
}

/** The TP2 of a folder's own name, which WeiDU looks for in the folder and beside it. */
export function ownTp2(disk: Disk, folder: string): string | undefined {
  const names = [`setup-${baseName(folder)}.tp2`, `${baseName(folder)}.tp2`];
  return [folder, parentOf(folder)].flatMap((place) => names.map((name) => disk.file(place, name))).find(Boolean);
}

export function hasOwnTp2(disk: Disk, folder: string): boolean {
  return ownTp2(disk, folder) !== undefined;
}

/** The installers of a mod's folder, or of the download or repository that holds that folder. */
export function installersOf(disk: Disk, folder: string): string[] {
  const own = ownTp2(disk, folder);
  if (own !== undefined) return [own];
  const files = disk.filesIn(folder);
  const inside = files.filter((file) => extensionOf(file) === "tp2");
  if (inside.length > 0 && baseName(folder).toLowerCase() !== "override") return inside;
  const holdsResources = files.some((file) => /\.(2da|are|cre|itm|spl|sto)$/i.test(file));
  return holdsResources ? [] : disk.foldersIn(folder).flatMap((each) => ownTp2(disk, each) ?? []);
}

/** A header without rows, or rows without a header, is something for the installer to build on or to append. */
function isInstallerStub(resource: Resource): boolean {
  if (resource.layer.role !== "mod" || extensionOf(resource.name) !== "2da") return false;
  const table = attempt(() => parseInfinityTable(resource.read()));
  if (table instanceof ModscryError) return isInstallerList(resource);
  return table.rows.length === 0 || table.irregularities.some(({ kind }) => kind === "no-signature");
}
