import type { EngineId, GameId } from "../core/engine.ts";
import { attempt, ModscryError } from "../core/errors.ts";
import { Disk } from "../core/files.ts";
import { type Notice, whyUnknown } from "../core/layer.ts";
import { baseName, parentOf } from "../core/paths.ts";
import type { Workspace } from "../core/workspace.ts";
import { holdersOf } from "../node/default-inputs.ts";
import { diskFiles, libraryPath } from "../node/disk-files.ts";
import { open } from "../node/open.ts";
import { ENGINES, evidenceIn } from "../operations/choose-engine.ts";
import { locateInput } from "../operations/open.ts";
import { resourceNamed } from "../operations/resource-named.ts";
import type { Terminal } from "./terminal.ts";
import { joinLines, type Lines, printable, printableCopy, printableJson } from "./text.ts";

/** The options that every command takes. */
export interface CommonOptions {
  readonly in?: readonly string[];
  readonly game?: GameId;
  readonly language?: string;
  readonly encoding?: string;
  readonly component?: readonly string[];
  readonly json?: boolean;
}

/** What a question is about, for a command that belongs to one engine. */
export interface Topic {
  readonly engine: EngineId;
  /** Completes "… belongs to Neverwinter Nights". */
  readonly name: string;
  /** True where the answer differs between that engine's games, so that an assumed game is worth a word. */
  readonly dependsOnGame?: boolean;
}

/** One run of a command: its options, its workspace and its output. */
export class Session {
  readonly terminal: Terminal;
  /** 1 where the command found what it looks for: errors, differences or conflicts. */
  exitCode: 0 | 1 = 0;
  /** A command may open several workspaces over the same files. */
  readonly #said = new Set<string>();
  /** Whether anything that the command reads may be half old and half new. */
  readsInterruptedWrite = false;
  readonly #options: () => CommonOptions;

  constructor(terminal: Terminal, options: () => CommonOptions) {
    this.terminal = terminal;
    this.#options = options;
  }

  get options(): CommonOptions {
    return this.#options();
  }

  /** Opens `--in`, or the given paths in its place. */
  open(topic?: Topic, paths: readonly string[] = this.options.in ?? []): Workspace {
    const { game, language, encoding } = this.options;
    const onNotice = (notice: Notice): void => this.notice(notice);
    const onProgress = this.terminal.progress;
    const components = this.options.component?.flatMap(componentNumbers);
    const workspace = open(paths, {
      game,
      language,
      encoding,
      components,
      engine: topic?.engine,
      onNotice,
      onProgress,
    });
    if (topic) workspace.requireEngine(topic.engine, topic.name);
    if (topic?.dependsOnGame && workspace.game.basis === "assumed") {
      const message = `The files do not say which game this is, so the rules of ${workspace.game.id} were used. Choose with --game.`;
      workspace.notify({ kind: "assumed", message });
    }
    return workspace;
  }

  /** Opens `--in` for an argument that is a resource's name or a file's path. A file is laid on top. */
  openFor(argument: string, topic?: Topic): { workspace: Workspace; name: string } {
    const disk = new Disk(diskFiles);
    const named = this.options.in ?? [];
    // No resource's name has both a slash and an ending; a placed object's AREA/TAG has only the slash.
    const isPath = /[\\/].*\.\w{3,4}$/.test(argument);
    const file = isPath ? locateInput(disk, libraryPath(argument)) : disk.locate(libraryPath(argument));
    const isFile = file !== undefined && !disk.isFolder(file);
    if (!isFile) return this.#openForName(argument, topic);

    if (named.length > 0 && !/[\\/]/.test(argument)) {
      const workspace = this.open(topic);
      if (workspace.has(argument)) return { workspace, name: argument };
    }
    const context = named.length > 0 ? named : contextOf(disk, file, topic);
    return { workspace: this.open(topic, [...context, file]), name: baseName(file).replace(/\.json$/i, "") };
  }

  /** A file that a mod ships, but does not install under that name, can still be asked about. */
  #openForName(name: string, topic: Topic | undefined): { workspace: Workspace; name: string } {
    const workspace = this.open(topic);
    const [shipped] = workspace.has(name)
      ? []
      : workspace.layers.flatMap((layer) => layer.shipped?.find(name.toLowerCase()) ?? []);
    const meant = workspace.layers.some(({ shipped }) => shipped) && attempt(() => resourceNamed(workspace, name));
    const unknown = meant && !(meant instanceof ModscryError) ? whyUnknown(workspace.layers, meant.name) : undefined;
    if (unknown !== undefined)
      this.notice({ kind: "left-out", message: `${unknown} The game may differ from this answer.` });
    if (!shipped) return { workspace, name };
    this.notice({
      kind: "assumed",
      file: shipped.file,
      message: "The mod does not install it under this name here, so it was read as it is shipped.",
    });
    return { workspace: workspace.withLayers([...workspace.layers, shipped.layer]), name };
  }

  /** Prints an answer as JSON, or through `render`, which gets a copy whose strings are safe for a terminal. */
  answer<Answer>(answer: Answer, render: (answer: Answer) => Lines): void {
    if (this.options.json) this.terminal.out(`${printableJson(JSON.stringify(answer, undefined, 2))}\n`);
    else this.terminal.out(joinLines(render(printableCopy(answer))));
  }

  notice({ kind, file, message }: Notice): void {
    if (kind === "interrupted-write") this.readsInterruptedWrite = true;
    const level = kind === "assumed" || kind === "found" ? "note" : "warning";
    const line = `${level}: ${printable(file === undefined ? message : `${file}: ${message}`)}\n`;
    if (!this.#said.has(line)) this.terminal.err(line);
    this.#said.add(line);
  }
}

/** `10`, or several as `0,10` or as WeiDU's log spells them, `#0 #10`. */
function componentNumbers(typed: string): number[] {
  if (/^[\s,#]*\d[\d\s,#]*$/.test(typed)) return (typed.match(/\d+/g) ?? []).map(Number);
  throw new ModscryError("usage", `"${typed}" is not a component's number.`, {
    remedy: "Give the number after DESIGNATED, or else the component's position in the TP2, from 0.",
  });
}

/** What a file named by its path is read with, where there is no `--in`. To show it, nothing else is needed. */
function contextOf(disk: Disk, file: string, topic: Topic | undefined): string[] {
  const holders = holdersOf(parentOf(file), disk);
  const [fileEngine] = evidenceIn(disk, file).keys();
  const engine = fileEngine ?? (topic && ENGINES[topic.engine]);
  // A mod that lies outside its game still needs the game that the command is run from.
  const isComplete = !topic || holders.some((path) => engine?.ownsFolder(disk, path));
  const candidates = isComplete
    ? holders
    : [...holdersOf(".", disk), ...(holders.length > 0 ? holders : [parentOf(file)])];
  return candidates.filter((path) => {
    const evidence = evidenceIn(disk, path);
    return evidence.size === 1 && (!engine || evidence.has(engine));
  });
}
