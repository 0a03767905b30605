import { advice } from "../core/advice.ts";
import { type Engine, type EngineId, GAMES, type GameId, gameNamed, type Host } from "../core/engine.ts";
import { inFile, ModscryError } from "../core/errors.ts";
import { Disk, type Files } from "../core/files.ts";
import { isIndexFile } from "../core/index-file/format.ts";
import { type OpenedIndex, openIndexFile } from "../core/index-file/open.ts";
import type { Notice } from "../core/layer.ts";
import { baseName, normalizePath, parentOf } from "../core/paths.ts";
import { encodingNamed } from "../core/text.ts";
import { didYouMean, listed } from "../core/words.ts";
import { type Progress, Workspace } from "../core/workspace.ts";
import { chooseEngine, ENGINES, evidenceIn } from "./choose-engine.ts";

export interface OpenOptions {
  /** Overrules detection. */
  readonly game?: GameId | undefined;
  /** The engine to assume where the files do not tell. */
  readonly engine?: EngineId | undefined;
  /** A folder under the game's `lang`: `de_DE`, `fr`. */
  readonly language?: string | undefined;
  /** The code page of text in game files: `windows-1251`. */
  readonly encoding?: string | undefined;
  /** The numbers of the WeiDU components to read a mod with. */
  readonly components?: readonly number[] | undefined;
  /** Where to look for an install or a user folder that was not named. Without it, nowhere. */
  readonly host?: Host | undefined;
  /** Told of each warning once, as it arises. They also gather in `workspace.notices`. */
  readonly onNotice?: ((notice: Notice) => void) | undefined;
  readonly onProgress?: Progress | undefined;
}

/**
 * Opens installs, mods, modules, archives, saves and single files as one stack, in the engine's own order. Other
 * folders and single files lie on top, and among equals the later path wins. Only indexes are read.
 *
 * @example
 * openWorkspace(memoryFiles({ "mod/rndtreas.2da": bytes }), ["mod"], { game: "bg2" });
 */
export function openWorkspace(files: Files, paths: readonly string[], options: OpenOptions = {}): Workspace {
  const disk = new Disk(files);
  const named = paths.map((path) => locateInput(disk, path));
  const indexFiles = [...new Set(named)].filter((path) => !disk.isFolder(path) && isIndexFile(disk.open(path)));
  const located = named.filter((path) => !indexFiles.includes(path));
  if (indexFiles.length > 1)
    throw new ModscryError("usage", "Only one index file can be open.", {
      file: listed(indexFiles),
      remedy: "Make one for all.",
    });
  const index = indexFiles[0] === undefined ? undefined : openIndexFile(disk, indexFiles[0]);
  const game = options.game ? gameNamed(options.game) : index?.game.id;
  const engine = game ? ENGINES[GAMES[game].engine] : chooseEngine(disk, located, options.engine);
  if (index) requireSameEngine(disk, located, index, engine, indexFiles[0]);
  const encoding = options.encoding === undefined ? undefined : encodingNamed(options.encoding);

  const [notices, said]: [Notice[], Set<string>] = [[], new Set()];
  const notify = (notice: Notice): void => {
    const text = `${notice.file}\0${notice.message}`;
    if (said.has(text)) return;
    said.add(text);
    notices.push(notice);
    options.onNotice?.(notice);
  };

  const isForeign = (path: string): boolean => {
    const evidence = evidenceIn(disk, path);
    return evidence.size > 0 && !evidence.has(engine);
  };
  const foreign = game && located.length > 1 ? located.filter(isForeign) : [];
  if (game) refuseOtherEngine(disk, located, engine);
  for (const file of foreign)
    notify({ kind: "left-out", file, message: `It is not from ${engine.title}, so it was left out.` });
  const inputs = located.filter((path, at) => !foreign.includes(path) && located.lastIndexOf(path) === at);

  const { language, components } = options;
  // With an index the answers are the same on every computer, whatever is installed there.
  const host = index ? undefined : options.host;
  const request = { disk, inputs, game, encoding, language, components, index, host, notify };
  const stack = inFile(listed(inputs), () => engine.stack(request));
  return new Workspace({
    ...stack,
    engine,
    disk,
    inputs: [...inputs, ...indexFiles],
    encoding,
    notices,
    notify,
    progress: options.onProgress,
  });
}

function requireSameEngine(
  disk: Disk,
  paths: readonly string[],
  index: OpenedIndex,
  engine: Engine,
  file?: string,
): void {
  const own = ENGINES[GAMES[index.game.id].engine];
  const isOthers = (path: string): boolean =>
    [...evidenceIn(disk, path).keys()].some((each, _, all) => all.length === 1 && each !== own);
  if (own !== engine || paths.some(isOthers))
    throw new ModscryError("usage", `This is an index of ${index.game.title}, and the rest is from another engine.`, {
      file,
    });
}

/** Read as the wrong engine's, a sound install would seem damaged and a module empty. */
function refuseOtherEngine(disk: Disk, paths: readonly string[], engine: Engine): void {
  const other = engine.id === "aurora" ? ENGINES.infinity : ENGINES.aurora;
  const isOthers = (path: string): boolean =>
    disk.isFolder(path) && !engine.ownsFolder(disk, path) && other.ownsFolder(disk, path);
  if (paths.length > 0 && paths.every(isOthers))
    throw new ModscryError("usage", `It is from ${other.title}, but the chosen game is of ${engine.title}.`, {
      file: listed(paths),
      remedy: advice("Choose none with", "--game", ", or name other files."),
    });
}

export function locateInput(disk: Disk, typed: string): string {
  // Windows takes the end of "C:\Games\BG2\" for an escaped quote, and passes the quote on.
  const path = disk.locate(typed) ?? disk.locate(typed.replace(/"$/, ""));
  if (path !== undefined) return path;
  const wanted = normalizePath(typed);
  const neighbours = disk.list(parentOf(wanted)).map((entry) => entry.name);
  throw new ModscryError("not-found", "There is no such file or folder.", {
    file: typed,
    remedy:
      didYouMean(baseName(wanted), neighbours) ?? "Check the path. If it was cut off at a space, put quotes round it.",
  });
}
