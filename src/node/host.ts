// Where the games' installers and launchers put things.
import { homedir } from "node:os";
import { parseJsonText } from "../aurora/formats/gff/json-text.ts";
import type { Host } from "../core/engine.ts";
import { attempt } from "../core/errors.ts";
import { Disk } from "../core/files.ts";
import { normalizePath } from "../core/paths.ts";
import { decodeFile } from "../core/text.ts";
import { diskFiles, libraryPath } from "./disk-files.ts";

const GOG_FOLDER = "Neverwinter Nights Enhanced Edition";

export function thisComputer(): Host {
  const home = homedir();
  const { OneDrive, XDG_DATA_HOME } = process.env;
  const documents = [`${home}/Documents`, OneDrive && `${OneDrive}/Documents`, XDG_DATA_HOME, `${home}/.local/share`];
  let listed: string[] | undefined;
  return {
    // Most commands never ask, and Documents can be large or in the cloud.
    get documentFolders() {
      listed ??= readable(documents);
      return listed;
    },
    nwnInstalls: () => readable(nwnInstalls(home)),
    variable: (name) => process.env[name],
  };
}

function nwnInstalls(home: string): (string | undefined)[] {
  const { NWN_ROOT, SystemDrive, "ProgramFiles(x86)": programs } = process.env;
  const steam = [
    programs && `${programs}/Steam`,
    `${home}/.local/share/Steam`,
    `${home}/.steam/steam`,
    `${home}/Library/Application Support/Steam`,
  ];
  const libraries = readable(steam).flatMap((folder) => [folder, ...steamLibraries(folder)]);
  const gog = [
    programs && `${programs}/GOG Galaxy/Games`,
    SystemDrive && `${SystemDrive}/GOG Games`,
    `${home}/GOG Games`,
  ];
  return [
    NWN_ROOT,
    ...libraries.map((library) => `${library}/steamapps/common/Neverwinter Nights`),
    ...beamdogInstalls(home),
    ...gog.flatMap((games) => (games ? [`${games}/${GOG_FOLDER}`, `${games}/${GOG_FOLDER}/game`] : [])),
    SystemDrive && `${SystemDrive}/NeverwinterNights/NWN`,
  ];
}

/** The Beamdog Client names its folders by release: the development one, then the stable one, as nasher tries them. */
function beamdogInstalls(home: string): string[] {
  const { APPDATA, XDG_CONFIG_HOME } = process.env;
  const homes = [
    APPDATA,
    XDG_CONFIG_HOME,
    `${home}/AppData/Roaming`,
    `${home}/.config`,
    `${home}/Library/Application Support`,
  ];
  const folders = homes.flatMap((folder): unknown => {
    const settings =
      folder && attempt(() => parseJsonText(new Disk(diskFiles).read(`${folder}/Beamdog Client/settings.json`)).value);
    return Object(settings).folders ?? [];
  });
  return ["00829", "00785"].flatMap((release) => folders.map((folder) => `${folder}/${release}`));
}

function steamLibraries(steam: string): string[] {
  const disk = new Disk(diskFiles);
  const file = disk.file(steam, "steamapps/libraryfolders.vdf");
  const text = file ? decodeFile(disk.read(file), "utf-8") : "";
  return [...text.matchAll(/"path"\s+"([^"]+)"/g)].map(([, path = ""]) => normalizePath(path.replaceAll("\\\\", "/")));
}

/** A guess that leads to a folder we may not read is no reason to stop. */
function readable(folders: readonly (string | undefined)[]): string[] {
  return folders.flatMap((folder) =>
    folder && Array.isArray(attempt(() => diskFiles.list(folder))) ? libraryPath(folder) : [],
  );
}
