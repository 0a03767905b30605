// The folder or hak that a new phenotype goes into.

import { ModscryError } from "../../core/errors.ts";
import type { Layer } from "../../core/layer.ts";
import { folderLayer, folderName } from "../../core/layers/file-layer.ts";
import { extensionOf, joinPath, normalizePath } from "../../core/paths.ts";
import { type Change, changeOf } from "../../core/plan.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isArchiveName, NAMING, RESOURCE_TYPES } from "../formats/resource-types.ts";
import { erfLayer } from "../open/archive.ts";
import { isProject } from "../open/nasher-project.ts";

export interface Destination {
  /** With whatever the folder or hak holds already laid on top. */
  readonly workspace: Workspace;
  readonly layer: Layer | undefined;
  /** Adds a resource, or replaces the destination's own copy. */
  put(name: string, bytes: Uint8Array, details: readonly string[]): Change;
}

export function destinationAt(workspace: Workspace, typed: string): Destination {
  const { disk } = workspace;
  const existing = disk.locate(typed);
  const path = existing ?? normalizePath(typed);
  const isFolder =
    existing === undefined
      ? !RESOURCE_TYPES.has(extensionOf(path)) && !/\.(zip|7z|rar)$/i.test(path)
      : disk.isFolder(path);
  if (path === "" || (!isFolder && !isArchiveName(path)))
    throw new ModscryError("usage", "A phenotype is many files, so it needs a folder or a hak.", {
      file: path || undefined,
    });
  if (existing === undefined && /\.(mod|nwm|sav)$/i.test(path))
    throw new ModscryError("not-found", "There is no such file.", {
      file: path,
      remedy: "Only a folder or a hak can be made afresh.",
    });
  const open = workspace.layers.find((each) => each.path === existing);
  if (
    open?.role === "game" ||
    (isFolder && existing && ["chitin.key", "nwn_base.key", "data/nwn_base.key"].some((key) => disk.file(path, key)))
  )
    throw new ModscryError("refused", "This is one of the game's own folders, which modscry never changes.", {
      file: path,
      remedy: "Write to a hak or a folder of your own.",
    });
  if (isFolder && existing && isProject(disk, path))
    throw new ModscryError("usage", "Files at the top of a nasher project are seldom among its sources.", {
      file: path,
      remedy: "Name the folder in it that holds a hak's files.",
    });

  const name = folderName(path);
  const fresh = (): Layer =>
    isFolder ? folderLayer(disk, { name, role: "loose", path }, NAMING) : erfLayer(disk, path, "hak");
  const layer = existing === undefined ? undefined : (open ?? fresh());
  return {
    workspace: layer ? workspace.withLayers([layer, ...workspace.layers.filter((each) => each !== layer)]) : workspace,
    layer,
    put(resource, bytes, details) {
      const [old] = layer?.find(resource) ?? [];
      if (old) return changeOf(old, workspace.read(old), bytes, details);
      const file = isFolder ? joinPath(path, resource) : path;
      return { resource, layer: name, file, inArchive: !isFolder, before: null, bytes, details };
    },
  };
}
