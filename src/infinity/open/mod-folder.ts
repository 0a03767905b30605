import { attempt, inFile, ModscryError } from "../../core/errors.ts";
import { fileLayer, folderName } from "../../core/file-layer.ts";
import type { Disk } from "../../core/files.ts";
import type { Layer, Resource } from "../../core/layer.ts";
import { baseName, extensionOf } from "../../core/paths.ts";
import { NAMING } from "../formats/resource-types.ts";
import { parseInfinityTable } from "../formats/table.ts";

/** A stub has a header and nothing else, so anything longer need not be read to know. */
const LONGEST_STUB = 4096;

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

function isInstallerStub(resource: Resource): boolean {
  if (resource.layer.role !== "mod" || extensionOf(resource.name) !== "2da") return false;
  const rows = attempt(() =>
    (resource.size() ?? 0) > LONGEST_STUB ? undefined : parseInfinityTable(resource.read()).rows,
  );
  return !(rows instanceof ModscryError) && rows?.length === 0;
}
