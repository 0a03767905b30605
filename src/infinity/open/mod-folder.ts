import { attempt, inFile, ModscryError } from "../../core/errors.ts";
import type { Disk } from "../../core/files.ts";
import type { Layer, Resource } from "../../core/layer.ts";
import { fileLayer, folderName } from "../../core/layers/file-layer.ts";
import { baseName, extensionOf, parentOf, stemOf } from "../../core/paths.ts";
import { isInstallerList } from "../../core/tables/text.ts";
import { NAMING } from "../formats/resource-types.ts";
import { parseInfinityTable } from "../formats/table.ts";

/**
 * A mod with all its sub-folders flattened. This only approximates an install, since WeiDU renames and patches files
 * as it goes. Of several copies of a name, the first by path is used.
 */
export function modLayer(disk: Disk, path: string): Layer {
  // WeiDU keeps the files that a mod replaced under backup; they are the game's, not the mod's.
  const files = disk.walk(path, (folder) => baseName(folder).toLowerCase() !== "backup");
  const role = baseName(path).toLowerCase() === "override" ? "override" : "mod";
  return inFile(path, () => fileLayer(disk, { name: folderName(path), role, path }, files, NAMING, isInstallerStub));
}

/** WeiDU keeps `setup-NAME.tp2` either in the folder NAME or beside it. */
export function modFolderOf(disk: Disk, tp2: string): string {
  const parent = parentOf(tp2);
  const beside = disk.folder(parent, stemOf(baseName(tp2)).replace(/^setup-/i, ""));
  if (beside !== undefined || !disk.file(parent, "chitin.key")) return beside ?? parent;
  throw new ModscryError("not-found", "No folder beside it has this mod's name.", {
    file: tp2,
    remedy: "Name the mod's folder.",
  });
}

/** Whether a tp2 of the folder's own name lies in it or beside it. */
export function hasOwnTp2(disk: Disk, folder: string): boolean {
  const names = [`setup-${baseName(folder)}.tp2`, `${baseName(folder)}.tp2`];
  return [folder, parentOf(folder)].some((place) => names.some((name) => disk.file(place, name)));
}

/** A header without rows, or rows without a header, is something for the installer to build on or to append. */
function isInstallerStub(resource: Resource): boolean {
  if (resource.layer.role !== "mod" || extensionOf(resource.name) !== "2da") return false;
  const table = attempt(() => parseInfinityTable(resource.read()));
  if (table instanceof ModscryError) return isInstallerList(resource);
  return table.rows.length === 0 || table.oddities.some(({ kind }) => kind === "no-signature");
}
