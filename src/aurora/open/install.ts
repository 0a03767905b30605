// The layers of an install and of a user folder, with the engine's priorities (nwn.wiki, Moonglow, xoreos).
import type { LayersRequest } from "../../core/engine.ts";
import { inFile, ModscryError } from "../../core/errors.ts";
import type { Disk } from "../../core/files.ts";
import { iniSection } from "../../core/ini.ts";
import type { Layer, LayerRole } from "../../core/layer.ts";
import { folderLayer } from "../../core/layers/file-layer.ts";
import { keyLayer } from "../../core/layers/key-layer.ts";
import { baseName, extensionOf, isAbsolutePath, joinPath, parentOf } from "../../core/paths.ts";
import { listed } from "../../core/words.ts";
import { parseBif, parseKey } from "../formats/key.ts";
import { NAMING } from "../formats/resource-types.ts";
import { erfLayer } from "./archive.ts";

/** The engine's own numbers, in millions. `named` is ours: what the user adds lies on top. */
// biome-ignore format: a table
export const PRIORITY = {
  named: 100, userPortraits: 91, gamePortraits: 90, userVault: 81, gameVault: 80, development: 71,
  userHak: 31, gameHak: 30, save: 22, module: 20, patchHak: 13, override: 12, workshop: 11, sounds: 9,
  texturePack: 3, shippedOverride: 2, key: 1,
} as const;

export interface Ranked {
  readonly priority: number;
  readonly layer: Layer;
}

export interface Install {
  readonly root: string;
  readonly game: "nwn" | "nwnee";
}

const KEYS = {
  nwnee: ["nwn_retail_loc", "nwn_retail", "nwn_base_loc", "nwn_base"],
  nwn: ["xp3patch", "xp3", "xp2patch", "xp2", "xp1patch", "xp1", "patch", "chitin"],
} as const;

export function installAt(disk: Disk, root: string): Install | undefined {
  if (disk.file(root, "data/nwn_base.key")) return { root, game: "nwnee" };
  return disk.file(root, "chitin.key") ? { root, game: "nwn" } : undefined;
}

/** The folders that keys and `dialog.tlk` are looked for in, the language's own first. */
export function dataFolders({ disk, language }: LayersRequest, { root, game }: Install): string[] {
  if (game === "nwn") return [root];
  const languages = disk.folder(root, "lang");
  const installed = languages ? disk.foldersIn(languages).map((folder) => baseName(folder).toLowerCase()) : [];
  const wanted = language?.toLowerCase().slice(0, 2);
  if (wanted !== undefined && installed.length > 0 && !installed.includes(wanted))
    throw new ModscryError("not-found", `This game has no language "${language}".`, {
      file: languages,
      remedy: `Choose ${listed(installed, { joiner: "or" })}.`,
    });
  const chosen = wanted ?? (installed.includes("en") ? "en" : installed[0]);
  return [`lang/${chosen}/data`, "data"].flatMap((name) => disk.folder(root, name) ?? []);
}

export function installLayers(request: LayersRequest, install: Install): Ranked[] {
  const { disk, notify } = request;
  const { root, game } = install;
  const folders = dataFolders(request, install);
  const localized = (name: string): string | undefined => folders.map((each) => disk.file(each, name)).find(Boolean);
  const findBif = (name: string): string | undefined =>
    (game === "nwnee" ? localized(baseName(name)) : undefined) ?? disk.file(root, name);

  const keys = KEYS[game].flatMap((name): Ranked[] => {
    const path = localized(`${name}.key`);
    if (path === undefined) return [];
    const key = inFile(path, () => parseKey(disk.open(path)));
    const access = { find: findBif, open: (file: string) => disk.open(file), parse: parseBif };
    return [
      { priority: PRIORITY.key, layer: keyLayer({ name: `${name}.key`, role: "game", path }, key, access, notify) },
    ];
  });
  const shipped = (name: string, priority: number): Ranked[] =>
    folder(disk, disk.folder(root, name), name, "game", priority);
  if (game === "nwn") return [...texturePacks(disk, root), ...keys];
  const ownLanguage = folders.length > 1 ? folders[0] : undefined;
  return [
    ...shipped("data/prt", PRIORITY.gamePortraits),
    ...shipped("data/lcv", PRIORITY.gameVault),
    ...workshopFolders(disk, install, "override").flatMap((path) =>
      folder(disk, path, `workshop ${baseName(parentOf(path))}`, "override", PRIORITY.workshop),
    ),
    ...shipped("data/amb", PRIORITY.sounds - 1),
    ...shipped("data/mus", PRIORITY.sounds - 1),
    ...(ownLanguage ? shipped(`lang/${baseName(parentOf(ownLanguage))}/data/ovr`, PRIORITY.shippedOverride) : []),
    ...shipped("ovr", PRIORITY.shippedOverride),
    ...keys,
  ];
}

/** The player's own files: a folder apart in the Enhanced Edition, and the install itself in Diamond. */
export class UserFolder {
  readonly path: string;
  readonly #disk: Disk;
  readonly #encoding: string | undefined;
  readonly #aliases: ReadonlyMap<string, string>;

  constructor(disk: Disk, path: string, encoding: string | undefined) {
    const ini = disk.file(path, "nwn.ini");
    this.path = path;
    this.#disk = disk;
    this.#encoding = encoding;
    this.#aliases = ini ? iniSection(disk.read(ini), "Alias", encoding) : new Map();
  }

  /** `nwn.ini` can move each sub-folder. An alias that leads nowhere is taken for one from another computer. */
  folder(name: string): string | undefined {
    const alias = this.#aliases.get(name)?.replace(/^\.[\\/]/, "");
    const moved = alias && this.#disk.locate(isAbsolutePath(alias) ? alias : joinPath(this.path, alias));
    return moved || this.#disk.folder(this.path, name);
  }

  layers(game: Install["game"]): Ranked[] {
    const own = (name: string, priority: number): Ranked[] =>
      folder(this.#disk, this.folder(name), name, "override", priority);
    if (game === "nwn") return own("override", PRIORITY.override);
    return [
      ...own("portraits", PRIORITY.userPortraits),
      ...own("localvault", PRIORITY.userVault),
      ...own("dmvault", PRIORITY.userVault),
      ...own("development", PRIORITY.development),
      ...own("override", PRIORITY.override),
      ...own("ambient", PRIORITY.sounds),
      ...own("music", PRIORITY.sounds),
    ];
  }

  /** The haks that the patch list names, without `.hak`, the highest number first. */
  patchHaks(game: Install["game"]): string[] {
    const ini = this.#disk.file(this.path, game === "nwn" ? "nwnpatch.ini" : "userpatch.ini");
    const lines = ini ? [...iniSection(this.#disk.read(ini), "Patch", this.#encoding)] : [];
    const numberOf = (key: string): number => Number(/^patchfile(\d+)$/.exec(key)?.[1]);
    return lines
      .filter(([key, name]) => numberOf(key) >= 0 && name !== "")
      .sort(([a], [b]) => numberOf(b) - numberOf(a))
      .map(([, name]) => name.replace(/\.hak$/i, ""));
  }
}

function folder(disk: Disk, path: string | undefined, name: string, role: LayerRole, priority: number): Ranked[] {
  return path === undefined ? [] : [{ priority, layer: folderLayer(disk, { name, role, path }, NAMING) }];
}

function texturePacks(disk: Disk, root: string): Ranked[] {
  const packs = disk.folder(root, "texturepacks");
  return (packs ? disk.filesIn(packs) : [])
    .filter((file) => extensionOf(file) === "erf")
    .map((file) => ({ priority: PRIORITY.texturePack, layer: erfLayer(disk, file, "game") }));
}

/** The folders of this name in the Steam Workshop's items, which lie in the same Steam library as the install. */
export function workshopFolders(disk: Disk, install: Install | undefined, name: string): string[] {
  const items = install?.game === "nwnee" && disk.folder(parentOf(parentOf(install.root)), "workshop/content/704450");
  return (items ? disk.foldersIn(items) : []).flatMap((item) => disk.folder(item, name) ?? []);
}
