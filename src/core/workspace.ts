import { advice } from "./advice.ts";
import type { Engine, EngineId, Game, OpenedLayers, Talk } from "./engine.ts";
import { attempt, inFile, ModscryError } from "./errors.ts";
import type { Disk } from "./files.ts";
import { type Layer, layerNameOf, locationOf, type Notice, type Resource, readAsData, type Source } from "./layer.ts";
import { plannedLayers } from "./layers/planned-layers.ts";
import { cached } from "./maps.ts";
import { extensionOf, stemOf } from "./paths.ts";
import type { Plan } from "./plan.ts";
import type { Irregularity, Table } from "./tables/table.ts";
import { WESTERN } from "./text.ts";
import { anyOfPaths, didYouMean, listed } from "./words.ts";

/** Turns a resource's bytes into values. It need not know the file's name: the workspace adds that to errors. */
export type Parser<Value> = (bytes: Uint8Array, encoding: string) => Value;

/** Told how far a long scan has come. */
export type Progress = (task: string, done: number, total: number) => void;

export interface WorkspaceParts extends OpenedLayers {
  readonly engine: Engine;
  readonly disk: Disk;
  readonly inputs: readonly string[];
  readonly encoding: string | undefined;
  readonly notices: readonly Notice[];
  readonly notify: (notice: Notice) => void;
  readonly progress: Progress | undefined;
}

const MISREADINGS: Partial<Record<Irregularity["kind"], string>> = {
  "utf-16": "The game cannot read UTF-16. This answer holds once the table is saved as ANSI text.",
  "cr-line-ends": "The game cannot read bare CR line ends. This answer holds once the table is saved with CRLF.",
  "no-signature": "It has no 2DA signature, so its first three lines are taken for the header, as the game would.",
};

/** Parsed files are kept until they add up to this many bytes, so that scans run in bounded memory. */
const PARSED_BYTES_KEPT = 4 * 2 ** 20;

/** The resource that a scan has come to. What was read of it goes when the scan moves on, which spares the collector. */
interface Scanned {
  readonly resource: Resource;
  bytes: Uint8Array | undefined;
  readonly values: Map<Parser<unknown>, unknown>;
}

/**
 * A game's files as its engine sees them: a stack of layers in which the highest copy of a name wins.
 * It reads lazily and never writes. Names carry their extension and match in any letter case.
 */
export class Workspace {
  readonly engine: Engine;
  readonly game: Game;
  /** Highest priority first. */
  readonly layers: readonly Layer[];
  readonly talk: Talk;
  readonly hasGameIndex: boolean;
  /** The haks that the module lists but that are missing or unreadable. */
  readonly unopenedHaks: readonly string[];
  readonly disk: Disk;
  /** The paths that it was opened from. */
  readonly inputs: readonly string[];
  /** The code page that the user named, if any. */
  readonly encoding: string | undefined;
  /** The warnings so far, each once. */
  readonly notices: readonly Notice[];
  readonly notify: (notice: Notice) => void;
  readonly #parts: WorkspaceParts;
  readonly #remembered = new Map<unknown, unknown>();
  readonly #parsed = new Map<Resource, Map<Parser<unknown>, unknown>>();
  #parsedBytes = 0;
  #scanned: Scanned | undefined;

  constructor(parts: WorkspaceParts) {
    this.#parts = parts;
    this.engine = parts.engine;
    this.game = parts.game;
    this.layers = parts.layers;
    this.talk = parts.talk;
    this.hasGameIndex = parts.hasGameIndex;
    this.unopenedHaks = parts.unopenedHaks ?? [];
    this.disk = parts.disk;
    this.inputs = parts.inputs;
    this.encoding = parts.encoding;
    this.notices = parts.notices;
    this.notify = parts.notify;
  }

  /** Whether the name exists, even if its bytes cannot be read. */
  has(name: string): boolean {
    const wanted = name.toLowerCase();
    for (const layer of this.layers) if (layer.find(wanted).length > 0) return true;
    return false;
  }

  /** Every copy of a name, the one that the engine loads first. */
  copies(name: string): Resource[] {
    const wanted = name.toLowerCase();
    const copies: Resource[] = [];
    for (const layer of this.layers) for (const copy of layer.find(wanted)) copies.push(copy);
    const used = copies.length > 1 ? copies.find((copy) => !copy.isStub?.()) : undefined;
    return used && used !== copies[0] ? [used, ...copies.filter((copy) => copy !== used)] : copies;
  }

  /** The copy that the engine loads. */
  find(name: string): Resource | undefined {
    const wanted = name.toLowerCase();
    for (const layer of this.layers) {
      const copy = layer.find(wanted)[0];
      if (copy) return copy.isStub ? this.copies(name)[0] : copy;
    }
    return undefined;
  }

  /** As `find`, but an unknown name is an error with near matches. */
  require(name: string): Resource {
    const resource = this.find(name);
    if (resource) return resource;
    throw this.unknownName(name, [extensionOf(name)]);
  }

  /** The resource that a person means by a name typed with or without its extension, of the first type that fits. */
  resolve(typed: string, extensions: readonly string[]): Resource {
    const names = extensions.includes(extensionOf(typed)) ? [typed] : extensions.map((each) => `${typed}.${each}`);
    const name = names.find((each) => this.has(each));
    if (name === undefined) throw this.unknownName(typed, extensions);
    return this.require(name);
  }

  unknownName(typed: string, extensions: readonly string[]): ModscryError {
    const names = extensions.flatMap((extension) => this.names(extension));
    const near = extensions.includes(extensionOf(typed)) ? names : names.map(stemOf);
    const otherwise = this.hasGameIndex
      ? advice("See what there is with", "modscry ls")
      : advice("Add the game's folder with", "--in");
    return new ModscryError("not-found", `There is no ${typed} in ${anyOfPaths(this.inputs)}.`, {
      remedy: didYouMean(typed, near) ?? otherwise,
    });
  }

  /** Each name once, sorted. */
  names(extension?: string): string[] {
    const names = new Set<string>();
    for (const layer of this.layers) for (const name of layer.names(extension)) names.add(name);
    return [...names].sort();
  }

  /** A resource's bytes as stored. */
  read(resource: Resource): Uint8Array {
    const scanned = this.#scanned?.resource === resource ? this.#scanned : undefined;
    return scanned?.bytes ?? inFile(locationOf(resource), () => resource.read());
  }

  /** Likewise, for parsing or searching. One too large for that is refused unread. */
  readAsData(resource: Resource): Uint8Array {
    const scanned = this.#scanned?.resource === resource ? this.#scanned : undefined;
    const bytes = scanned?.bytes ?? inFile(locationOf(resource), () => readAsData(resource));
    if (scanned) scanned.bytes = bytes;
    return bytes;
  }

  /** A resource as values. The result is shared between callers, so it must not be changed. */
  parse<Value>(resource: Resource, parser: Parser<Value>): Value {
    const kept =
      this.#parsed.get(resource) ?? (this.#scanned?.resource === resource ? this.#scanned.values : undefined);
    if (kept?.has(parser)) return kept.get(parser) as Value;
    return inFile(locationOf(resource), () => {
      const bytes = this.readAsData(resource);
      const value = parser(bytes, this.encoding ?? WESTERN);
      if (kept) kept.set(parser, value);
      else this.#keep(resource, bytes.length, new Map([[parser, value]]));
      return value;
    });
  }

  /** What the scan in hand has made of these very bytes. A parse that was kept from earlier may be of older ones. */
  parsedFrom<Value>(bytes: Uint8Array, parser: Parser<Value>): Value | undefined {
    return this.#scanned?.bytes === bytes ? (this.#scanned.values.get(parser) as Value | undefined) : undefined;
  }

  /** Answers for each resource in turn. One that cannot be read becomes a warning, and the rest go on. */
  scan<Value>(task: string, resources: readonly Resource[], answer: (resource: Resource) => Value): Value[] {
    const answers: Value[] = [];
    const outer = this.#scanned;
    for (const [done, resource] of resources.entries()) {
      this.progress(task, done, resources.length);
      this.#scanned = { resource, bytes: undefined, values: new Map() };
      const result = attempt(() => inFile(locationOf(resource), () => answer(resource)));
      this.#scanned = outer;
      if (result instanceof ModscryError) this.leaveOut(resource, result);
      else answers.push(result);
    }
    this.progress(task, resources.length, resources.length);
    return answers;
  }

  /** Warns that an answer lacks a resource. An absent BIF has its own single warning already. */
  leaveOut(resource: Resource, error: ModscryError): void {
    if (error.code === "unavailable") return;
    const file = error.details.file ?? locationOf(resource);
    this.notify({ kind: "unreadable", file, resource: resource.name, message: `${error.problem} It was left out.` });
  }

  progress(task: string, done: number, total: number): void {
    this.#parts.progress?.(task, done, total);
  }

  /** The table of this name, given without `.2da`. */
  table(name: string): Table {
    return this.tableOf(this.require(`${name}.2da`));
  }

  /** Undefined where there is no such table. One that exists but cannot be read is still an error. */
  findTable(name: string): Table | undefined {
    const resource = this.find(`${name}.2da`);
    return resource && this.tableOf(resource);
  }

  tableOf(resource: Resource): Table {
    const table = this.parse(resource, this.engine.parseTable);
    // Irregularities of the whole file come first.
    for (const { kind } of table.irregularities.slice(0, 3)) {
      const message = MISREADINGS[kind];
      if (message) this.notify({ kind: "misread", file: locationOf(resource), resource: resource.name, message });
    }
    return table;
  }

  /** Where a resource lies, for an answer to name its sources. */
  source(resource: Resource): Source {
    const others = this.copies(resource.name).filter((copy) => copy !== resource);
    const twins = others.filter((copy) => copy.layer === resource.layer && !copy.isStub?.()).map((copy) => copy.file);
    const notes = [
      ...(twins.length > 0 ? [`${resource.name} is also in ${listed(twins, { most: 5 })}; the first was used.`] : []),
      ...others
        .filter((copy) => copy.isStub?.())
        .map((copy) => `${copy.file} lacks rows or a header, so it was passed over as the installer's.`),
    ];
    const source = { resource: resource.name, layer: layerNameOf(resource), file: resource.file };
    return notes.length > 0 ? { ...source, notes } : source;
  }

  /** Works something out once for this workspace. The function itself is the key. */
  remember<Value>(compute: (workspace: Workspace) => Value): Value {
    return (this.#remembered.get(compute) ?? cached(this.#remembered, compute, () => compute(this))) as Value;
  }

  /** Refuses a question that belongs to the other engine. `topic` completes "… belongs to", such as "Loot". */
  requireEngine(engine: EngineId, topic: string): void {
    if (this.engine.id === engine) return;
    const owner = engine === "aurora" ? "Neverwinter Nights" : "the Infinity Engine games";
    throw new ModscryError("usage", `${topic} belongs to ${owner}, but these files are from ${this.engine.title}.`, {
      remedy: advice("Name the right folder with", "--in"),
    });
  }

  /** The workspace as it would be after a plan, with nothing written. */
  with(plan: Plan): Workspace {
    return this.withLayers(plannedLayers(this.layers, plan.changes));
  }

  /** The same game over other layers. */
  withLayers(layers: readonly Layer[]): Workspace {
    return new Workspace({ ...this.#parts, layers });
  }

  #keep(resource: Resource, size: number, values: Map<Parser<unknown>, unknown>): void {
    if (this.#parsedBytes > PARSED_BYTES_KEPT) {
      this.#parsed.clear();
      this.#parsedBytes = 0;
    }
    this.#parsed.set(resource, values);
    this.#parsedBytes += size;
  }
}
