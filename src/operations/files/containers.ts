// What a folder, archive or project holds by itself, without the game or the haks that `--in` would add.
import { isErf } from "../../aurora/formats/erf/erf.ts";
import { isArchiveName } from "../../aurora/formats/resource-types.ts";
import { erfLayer } from "../../aurora/open/archive.ts";
import { projectAt } from "../../aurora/open/nasher-project.ts";
import type { Disk } from "../../core/files.ts";
import type { Layer } from "../../core/layer.ts";
import { baseName, extensionOf } from "../../core/paths.ts";
import { infinity } from "../../infinity/engine.ts";
import { openWorkspace } from "../open.ts";
import type { FileOptions } from "./file-kind.ts";

function isArchive(disk: Disk, file: string): boolean {
  return isArchiveName(file) || extensionOf(file) === "zip" || isErf(disk.open(file));
}

/**
 * The layers of an archive, a nasher project or an install. Undefined for a plain file or folder.
 * Where `packedAs` is an archive, a project gives the target that fits it.
 */
export function layersAt(
  disk: Disk,
  path: string,
  { game, onNotice }: FileOptions,
  packedAs?: string,
): readonly Layer[] | undefined {
  const project = projectAt(disk, path);
  if (project) {
    const isPacked = packedAs !== undefined && isArchiveName(packedAs);
    const target = isPacked
      ? project.targetFor(packedAs, undefined, (notice) => onNotice?.(notice))
      : project.targets[0];
    const isFiltered = project.filterOf(target);
    return [project.layer(target, onNotice, (name) => !isFiltered(name))];
  }
  if (!disk.isFolder(path)) {
    if (!isArchive(disk, path)) return undefined;
    if (!infinity.ownsFile(baseName(path), () => disk.open(path))) return [erfLayer(disk, path, "loose")];
  } else if (!["chitin.key", "data/nwn_base.key"].some((mark) => disk.file(path, mark))) return undefined;
  const { layers, notices } = openWorkspace(disk.files, [path], { game });
  for (const notice of notices) if (/^(left-out|unreadable|missing-bif)$/.test(notice.kind)) onNotice?.(notice);
  return layers;
}
