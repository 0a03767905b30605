import type { ByteSource } from "./bytes.ts";
import { ModscryError } from "./errors.ts";
import type { Disk } from "./files.ts";
import type { OpenedIndex } from "./index-file/open.ts";
import type { Layer, Notify, TableOutline } from "./layer.ts";
import type { Table } from "./tables/table.ts";
import { listed } from "./words.ts";

export type EngineId = "infinity" | "aurora";

export const GAMES = {
  bg1: { engine: "infinity", title: "Baldur's Gate" },
  bg2: { engine: "infinity", title: "Baldur's Gate II" },
  bgee: { engine: "infinity", title: "Baldur's Gate: Enhanced Edition" },
  bg2ee: { engine: "infinity", title: "Baldur's Gate II: Enhanced Edition" },
  iwd: { engine: "infinity", title: "Icewind Dale" },
  iwdee: { engine: "infinity", title: "Icewind Dale: Enhanced Edition" },
  iwd2: { engine: "infinity", title: "Icewind Dale II" },
  pst: { engine: "infinity", title: "Planescape: Torment" },
  pstee: { engine: "infinity", title: "Planescape: Torment: Enhanced Edition" },
  nwn: { engine: "aurora", title: "Neverwinter Nights Diamond" },
  nwnee: { engine: "aurora", title: "Neverwinter Nights: Enhanced Edition" },
} as const satisfies Record<string, { engine: EngineId; title: string }>;

export type GameId = keyof typeof GAMES;

export interface Game {
  readonly id: GameId;
  /** With the expansions found: `Baldur's Gate II + Throne of Bhaal`. */
  readonly title: string;
  /** `assumed` where the files show only the engine. */
  readonly basis: "detected" | "given" | "assumed";
}

/** The game's text, by string reference. */
export interface Talk {
  /** Undefined where there is no such text, or no talk table. */
  text(strref: number): string | undefined;
  /** True only where the table that should hold it is open and too short. */
  isPastEnd(strref: number): boolean;
  /** The talk tables themselves, which lie in no layer. */
  readonly places?: readonly { readonly disk: Disk; readonly file: string }[];
}

/** What only the platform knows: where games keep their files on this computer. */
export interface Host {
  /** Folders that may hold a game's user folder, such as Documents. */
  readonly documentFolders: readonly string[];
  /** Folders that may be a Neverwinter Nights install. */
  nwnInstalls(): readonly string[];
  variable(name: string): string | undefined;
}

export interface LayersRequest {
  readonly disk: Disk;
  /** Paths that exist, in the order given. */
  readonly inputs: readonly string[];
  readonly game: GameId | undefined;
  readonly language: string | undefined;
  readonly encoding: string | undefined;
  /** The WeiDU components to read a mod with. */
  readonly components?: readonly number[] | undefined;
  /** An index file that was named. It stands in for the game and the haks that were not. */
  readonly index?: OpenedIndex | undefined;
  readonly host: Host | undefined;
  readonly notify: Notify;
}

export interface OpenedLayers {
  readonly game: Game;
  /** Highest priority first. */
  readonly layers: readonly Layer[];
  readonly talk: Talk;
  /** Whether the game's own index is among the layers, so that a name found nowhere is truly missing. */
  readonly hasGameIndex: boolean;
  /** The haks that the module lists but that are missing or unreadable, such as `cep2_top.hak`. */
  readonly unopenedHaks?: readonly string[];
}

/** What `core` knows of a family of games. */
export interface Engine {
  readonly id: EngineId;
  readonly title: string;
  /** Whether a file can only be this engine's. `open` is called only where the name does not tell. */
  ownsFile(name: string, open: () => ByteSource): boolean;
  /** Whether a folder is the top of an install, a module or a project of this engine. */
  ownsFolder(disk: Disk, folder: string): boolean;
  stack(request: LayersRequest): OpenedLayers;
  parseTable(bytes: Uint8Array, encoding: string): Table;
  /** Where that is quicker than reading all of the table. */
  parseOutline?(bytes: Uint8Array, encoding: string): TableOutline;
}

/** The game that a person typed, in any letter case. */
export function gameNamed(typed: string): GameId {
  const ids = Object.keys(GAMES) as GameId[];
  const id = ids.find((each) => each === typed.toLowerCase());
  if (id) return id;
  throw new ModscryError("usage", `"${typed}" is not a game.`, { remedy: `Choose ${listed(ids, { joiner: "or" })}.` });
}

export function gameOf(id: GameId, basis: Game["basis"]): Game {
  return { id, title: GAMES[id].title, basis };
}
