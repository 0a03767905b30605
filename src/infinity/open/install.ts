// The look-up order of an install (IESDP; Near Infinity for DLCs and language folders).
import { type Game, gameOf, type LayersRequest } from "../../core/engine.ts";
import { ModscryError } from "../../core/errors.ts";
import type { Disk } from "../../core/files.ts";
import type { Layer } from "../../core/layer.ts";
import { baseName, parentOf } from "../../core/paths.ts";
import type { TalkPlace } from "../../core/talk-file.ts";
import { decodeFile } from "../../core/text.ts";
import { listed } from "../../core/words.ts";
import { detectGame, isEnhanced } from "./game.ts";
import { findDlcs, type GameFolder, indexLayer, keyOf, subFolderLayers } from "./game-folder.ts";

const CLASSIC_FOLDERS = ["characters", "portraits", "sounds", "scripts", "override"];
const USER_FOLDERS = ["movies", ...CLASSIC_FOLDERS];

const USER_FOLDER_NAMES: Readonly<Record<string, string>> = {
  bgee: "Baldur's Gate - Enhanced Edition",
  bg2ee: "Baldur's Gate II - Enhanced Edition",
  iwdee: "Icewind Dale - Enhanced Edition",
  pstee: "Planescape Torment - Enhanced Edition",
};

function enhancedFolders(language: string): string[] {
  const local = `lang/${language}`;
  return [
    ...[`${local}/movies`, "movies", "characters", "portraits"],
    ...[`${local}/sounds`, "sounds", "scripts", `${local}/override`, "override"],
  ];
}

export interface Install {
  readonly game: Game;
  readonly layers: readonly Layer[];
  readonly talkFile: TalkPlace | undefined;
}

export interface InstallExtras {
  readonly userFolder: string | undefined;
  readonly dlcs: readonly GameFolder[];
}

export function openInstall(request: LayersRequest, keyFile: string, named: InstallExtras): Install {
  const { disk, notify } = request;
  const root: GameFolder = { disk, path: parentOf(keyFile), prefix: "" };
  const index = indexLayer(root, keyFile, notify);
  const gameIn = (layers: readonly Layer[]): Game => {
    const has = (name: string): boolean => layers.some((layer) => layer.find(name).length > 0);
    const detected = detectGame(has, disk.file(root.path, "override/eet.flag") !== undefined);
    if (request.game && request.game !== detected?.id) return gameOf(request.game, "given");
    return detected ?? gameOf("bg2ee", "assumed");
  };

  const classic = [...subFolderLayers(root, CLASSIC_FOLDERS), index];
  const game = gameIn(classic);
  if (!isEnhanced(game.id)) return { game, layers: classic, talkFile: talkFileIn([root], ["dialog.tlk"]) };

  const userFolder = named.userFolder ?? findUserFolder(request, root.path, game);
  const dlcs = [...named.dlcs, ...findDlcs(disk, root.path, userFolder, notify)];
  const language = chooseLanguage(request, root.path, userFolder);
  const layers = [
    ...(userFolder ? subFolderLayers({ disk, path: userFolder, prefix: "user " }, USER_FOLDERS) : []),
    ...[...dlcs, root].flatMap((folder) => subFolderLayers(folder, enhancedFolders(language))),
    ...dlcs.flatMap((dlc) => dlcIndex(dlc, request)),
    index,
  ];
  const talkFile = talkFileIn([...dlcs, root], [`lang/${language}/dialog.tlk`, "dialog.tlk"]);
  return { game: gameIn(layers), layers, talkFile };
}

/** DLCs without the game that they belong to. */
export function openDlcsAlone(request: LayersRequest, dlcs: readonly GameFolder[]): Install {
  const language = request.language ?? "en_us";
  return {
    game: gameOf(request.game ?? "bg2ee", request.game ? "given" : "assumed"),
    layers: dlcs.flatMap((dlc) => [...subFolderLayers(dlc, enhancedFolders(language)), ...dlcIndex(dlc, request)]),
    talkFile: talkFileIn(dlcs, [`lang/${language}/dialog.tlk`]),
  };
}

function dlcIndex(dlc: GameFolder, { notify }: LayersRequest): Layer[] {
  const key = keyOf(dlc);
  return key ? [indexLayer(dlc, key, notify)] : [];
}

function talkFileIn(folders: readonly GameFolder[], names: readonly string[]): TalkPlace | undefined {
  for (const { disk, path } of folders)
    for (const name of names) {
      const file = disk.file(path, name);
      if (file) return { disk, file };
    }
  return undefined;
}

function setting(disk: Disk, folder: string | undefined, name: string, pattern: RegExp): string | undefined {
  const file = folder && disk.file(folder, name);
  return file ? pattern.exec(decodeFile(disk.read(file), "utf-8"))?.[1] : undefined;
}

function findUserFolder({ disk, host, notify }: LayersRequest, root: string, game: Game): string | undefined {
  const stockName = game.basis === "assumed" ? undefined : USER_FOLDER_NAMES[game.id];
  const name = setting(disk, root, "engine.lua", /engine_name\s*=\s*"([^"]+)"/) ?? stockName;
  const folder = name && host?.documentFolders.map((documents) => disk.folder(documents, name)).find(Boolean);
  if (folder) notify({ kind: "found", message: `Using the user folder ${folder}.` });
  return folder;
}

function chooseLanguage({ disk, language }: LayersRequest, root: string, userFolder: string | undefined): string {
  const languages = disk.folder(root, "lang");
  const installed = languages ? disk.foldersIn(languages).map((folder) => baseName(folder).toLowerCase()) : [];
  const match = (wanted: string | undefined): string | undefined =>
    installed.find((each) => each === wanted?.toLowerCase() || each.startsWith(`${wanted?.toLowerCase()}_`));
  if (language !== undefined && installed.length > 0 && !match(language))
    throw new ModscryError("not-found", `This game has no language "${language}".`, {
      file: languages,
      remedy: `Choose ${listed(installed, { joiner: "or" })}.`,
    });
  const inGameSetting = /'Language'.*'([^']*)'/;
  return (
    match(language) ??
    match(setting(disk, root, "weidu.conf", /lang_dir\s*=\s*(\w+)/i)) ??
    match(setting(disk, userFolder, "baldur.lua", inGameSetting)) ??
    match(setting(disk, userFolder, "baldur.ini", inGameSetting)) ??
    match("en_us") ??
    installed[0] ??
    "en_us"
  );
}
