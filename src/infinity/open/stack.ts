import type { GameId, LayersRequest, OpenedLayers, Talk } from "../../core/engine.ts";
import { inFile, ModscryError } from "../../core/errors.ts";
import type { Disk } from "../../core/files.ts";
import type { Layer } from "../../core/layer.ts";
import { archiveLayer, listedNames } from "../../core/layers/archive-layer.ts";
import { singleFileLayer } from "../../core/layers/file-layer.ts";
import { oneAtATime } from "../../core/one-at-a-time.ts";
import { baseName, extensionOf, parentOf } from "../../core/paths.ts";
import { optionalTalkFile, type TalkPlace } from "../../core/talk-file.ts";
import { WESTERN } from "../../core/text.ts";
import { NAMING } from "../formats/resource-types.ts";
import { parseSav } from "../formats/sav.ts";
import { parseInfinityTalk } from "../formats/tlk.ts";
import { installerLayer, refuseUnknownComponents } from "../weidu/mod-layer.ts";
import { isEnhanced } from "./game.ts";
import { type GameFolder, openDlc } from "./game-folder.ts";
import { openDlcsAlone, openInstall } from "./install.ts";
import { installersOf, modLayer } from "./mod-folder.ts";

/** From the top: mods and single files, then saves, then the install. Among equals the later input wins. */
export function stackInfinity(request: LayersRequest): OpenedLayers {
  const { disk } = request;
  // A mod is given by its TP2 until the layers below it are known.
  const [loose, saves, keys, dlcs]: [(Layer | string)[], Layer[], string[], GameFolder[]] = [[], [], [], []];
  let userFolder: string | undefined;
  let namedTalkFile: TalkPlace | undefined;

  for (const input of request.inputs.toReversed()) {
    const isFolder = disk.isFolder(input);
    const file = isFolder ? (disk.file(input, "chitin.key") ?? disk.filesIn(input).find(isSave)) : input;
    if (file === undefined) {
      if (disk.file(input, "baldur.lua")) userFolder ??= input;
      else loose.push(...modsIn(disk, notSaves(disk, input)));
    } else if (extensionOf(file) === "key") keys.push(file);
    else if (isSave(file)) saves.push(saveLayer(disk, file));
    else if (["zip", "mod"].includes(extensionOf(file))) dlcs.push(requireDlc(disk, file));
    else if (extensionOf(file) === "tp2") loose.push(file);
    else loose.push(singleFile(disk, file));
    if (file !== undefined && extensionOf(file) === "tlk") namedTalkFile ??= { disk, file };
  }

  if (keys.length > 1) request.notify(oneAtATime("install", keys.map(parentOf)));
  if (saves.length > 1)
    request.notify(
      oneAtATime(
        "save",
        saves.map(({ path }) => path),
      ),
    );
  const installs = keys.map((key) => openInstall(request, key, { userFolder, dlcs }));
  const [main = openDlcsAlone(request, dlcs), ...others] = installs;
  const index = installs.length === 0 ? request.index : undefined;
  const hasGameIndex = installs.length > 0 || index?.hasGameIndex === true;
  const layers = [...saves, ...[main, ...others, index].flatMap((each) => each?.layers ?? [])];
  for (const each of [...new Set(loose)].reverse())
    layers.unshift(
      typeof each === "string"
        ? installerLayer(request, each, { game: main.game, layers: [...layers], hasGameIndex })
        : each,
    );
  refuseUnknownComponents(request.components ?? [], layers);
  return {
    game: main.game,
    layers,
    talk:
      (!namedTalkFile && index?.talk("dialog.tlk")) || talkOf(request, namedTalkFile ?? main.talkFile, main.game.id),
    hasGameIndex,
  };
}

/** The Enhanced Editions use UTF-8. A classic game's code page depends on a language that its files do not name. */
export function talkEncoding(game: GameId, named: string | undefined): string {
  return named ?? (isEnhanced(game) ? "utf-8" : WESTERN);
}

function talkOf({ encoding, notify }: LayersRequest, place: TalkPlace | undefined, game: GameId): Talk {
  return optionalTalkFile(
    place,
    (source) => parseInfinityTalk(source, talkEncoding(game, encoding)),
    { kind: "missing-talk-table", message: "There is no dialog.tlk, so things go by their file names." },
    notify,
  );
}

function modsIn(disk: Disk, folder: string): (Layer | string)[] {
  const installers = installersOf(disk, folder);
  return installers.length > 0 ? installers.reverse() : [modLayer(disk, folder)];
}

function isSave(file: string): boolean {
  return extensionOf(file) === "sav";
}

/** The folder that holds all the saves is an easy one to name by mistake. */
function notSaves(disk: Disk, folder: string): string {
  const slots = disk.foldersIn(folder);
  if (!/^(mp)?save$/i.test(baseName(folder)) || !slots.some((slot) => disk.filesIn(slot).some(isSave))) return folder;
  throw new ModscryError("usage", "This folder holds saved games, and is not one itself.", {
    file: folder,
    remedy: `Name one of them, such as ${slots.at(-1)}.`,
  });
}

function saveLayer(disk: Disk, file: string): Layer {
  const entries = inFile(file, () => parseSav(disk.open(file)));
  const names = listedNames(entries.map((entry) => entry.name));
  return archiveLayer({ name: baseName(file), role: "save", path: file }, names, {
    size: (position) => entries[position]?.size ?? null,
    read: (position) => entries[position]?.inflate() ?? new Uint8Array(),
  });
}

function requireDlc(disk: Disk, file: string): GameFolder {
  const dlc = openDlc(disk, file);
  if (dlc) return dlc;
  throw new ModscryError("unsupported", "This zip has no mod.key, so it is no DLC.", {
    file,
    remedy: "If it is a mod, unpack it and name the folder.",
  });
}

function singleFile(disk: Disk, file: string): Layer {
  if (!["bif", "cbf"].includes(extensionOf(file))) return singleFileLayer(disk, file, NAMING);
  throw new ModscryError("unsupported", "A BIF does not hold the names of its resources.", {
    file,
    remedy: "Name the game's folder, whose chitin.key does.",
  });
}
