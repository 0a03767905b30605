// Sorts the paths that the user named by what they are to the engine.
import type { LayersRequest } from "../../core/engine.ts";
import { ModscryError } from "../../core/errors.ts";
import type { Disk } from "../../core/files.ts";
import type { Layer, LayerRole } from "../../core/layer.ts";
import { folderLayer, folderName, singleFileLayer } from "../../core/layers/file-layer.ts";
import { extensionOf, parentOf } from "../../core/paths.ts";
import { isArchiveName, isGffName, NAMING } from "../formats/resource-types.ts";
import { erfLayer } from "./archive.ts";
import { type Install, installAt } from "./install.ts";
import { type NasherProject, projectAt } from "./nasher-project.ts";

/** Each list has the later input first. */
export interface Inputs {
  readonly layers: Layer[];
  readonly projects: NasherProject[];
  readonly installs: Install[];
  readonly userFolders: string[];
  readonly talkFiles: string[];
  /** Plain folders, in which the module's haks and talk table are looked for too. */
  readonly folders: string[];
}

const ARCHIVE_ROLES: Readonly<Record<string, LayerRole>> = { mod: "module", nwm: "module", hak: "hak", sav: "save" };

export function sortInputs(request: LayersRequest): Inputs {
  const inputs: Inputs = { layers: [], projects: [], installs: [], userFolders: [], talkFiles: [], folders: [] };
  for (const path of request.inputs.toReversed()) {
    const project = projectAt(request.disk, path);
    if (project) inputs.projects.push(project);
    if (project) inputs.layers.push(project.layer(project.targets[0], request.notify));
    else (request.disk.isFolder(path) ? addFolder : addFile)(request, path, inputs);
  }
  return inputs;
}

export function isModuleFolder(disk: Disk, folder: string): boolean {
  return (disk.file(folder, "module.ifo") ?? disk.file(folder, "module.ifo.json")) !== undefined;
}

/** One telling sub-folder is enough where the user named the folder; a guess needs more. */
export function isUserFolder(disk: Disk, folder: string, signsNeeded = 2): boolean {
  if (disk.file(folder, "nwn.ini") ?? disk.file(folder, "userpatch.ini")) return true;
  const holdsResources = disk.filesIn(folder).some((file) => isGffName(file) || /\.(2da|mdl)$/i.test(file));
  const has = (name: string): boolean => disk.folder(folder, name) !== undefined;
  const signs = ["hak", "modules", "development", "override"].filter(has);
  return !holdsResources && signs.length >= signsNeeded;
}

function addFolder(request: LayersRequest, path: string, inputs: Inputs): void {
  const { disk, notify } = request;
  const install = installAt(disk, disk.file(path, "nwn_base.key") ? parentOf(path) : path);
  const save = disk.filesIn(path).find((file) => extensionOf(file) === "sav");
  if (install) inputs.installs.push(install);
  else if (isModuleFolder(disk, path))
    inputs.layers.push(folderLayer(disk, { name: folderName(path), role: "module", path }, NAMING));
  else if (isUserFolder(disk, path, 1)) inputs.userFolders.push(path);
  else {
    const layer = folderLayer(disk, { name: folderName(path), role: "loose", path }, NAMING);
    inputs.folders.push(path);
    inputs.layers.push(layer, ...(save ? [erfLayer(disk, save, "save")] : []));
    if ([...layer.names()].length === 0 && disk.foldersIn(path).length > 0)
      notify({ kind: "left-out", file: path, message: "The game does not look in sub-folders. Name each with --in." });
  }
}

function addFile(request: LayersRequest, path: string, inputs: Inputs): void {
  const { disk } = request;
  const extension = extensionOf(path);
  if (isArchiveName(path)) inputs.layers.push(erfLayer(disk, path, ARCHIVE_ROLES[extension] ?? "loose"));
  else if (extension === "key" || extension === "bif") {
    const install = installAt(disk, parentOf(path)) ?? installAt(disk, parentOf(parentOf(path)));
    if (!install || extension === "bif")
      throw new ModscryError("unsupported", "This is only a piece of an install.", {
        file: path,
        remedy: "Name the game's folder.",
      });
    inputs.installs.push(install);
  } else inputs.layers.push(singleFileLayer(disk, path, NAMING));
  if (/\.tlk(\.json)?$/i.test(path)) inputs.talkFiles.push(path);
}
