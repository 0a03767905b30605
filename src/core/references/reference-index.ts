import { attempt, inFile, ModscryError } from "../errors.ts";
import { type Layer, locationOf, type Resource } from "../layer.ts";
import { cached } from "../maps.ts";
import { extensionOf } from "../paths.ts";
import type { Format, LinkContext, Spelling } from "../schema/format.ts";
import type { SchemaContext } from "../schema/schema.ts";
import type { Table } from "../tables/table.ts";
import type { Parser, Workspace } from "../workspace.ts";
import { pointsAt } from "./matching.ts";
import { type Mention, MentionPool } from "./mentions.ts";
import { type MayHold, nameSearch } from "./name-search.ts";
import { type Link, type Reference, referenceFrom, type Target } from "./reference.ts";
import type { ReferenceRules } from "./rules.ts";

/** A file that may hold a reference, and could not be read. */
export interface Unreadable {
  readonly resource: string;
  readonly file: string;
  readonly problem: string;
  readonly line?: number;
  /** In a record, the field. */
  readonly path?: string;
  /** Where the file may be sound and the disk refused it, as when another program has it open. */
  readonly remedy?: string;
}

export function unreadableOf(
  { name, file }: Resource,
  { code, problem, details: { remedy, line, path } }: ModscryError,
): Unreadable {
  return {
    resource: name,
    file,
    problem,
    ...(line && { line }),
    ...(path && { path }),
    ...(code === "disk" && remedy && { remedy }),
  };
}

/** The references that a search found, and what it could not see. */
export interface Found {
  readonly references: readonly Reference[];
  readonly unreadable: readonly Unreadable[];
  /** How many resources lie in BIFs that are absent, or are known only from an index file. */
  readonly unavailable: number;
}

export interface SearchOptions {
  /** Without it, every file is parsed, and so known to be readable. */
  readonly mayHold?: MayHold | undefined;
  /** Called for each file with such links, while its bytes and its parse are still kept. */
  onFound?(from: Resource, references: readonly Reference[]): void;
}

/** All that is kept of a resource. Whole links would take as much memory as the files do. */
interface Summary {
  readonly mentions: readonly Mention[];
  /** The other resources that its schema asked for, each with the copy that it got. */
  readonly asked: ReadonlyMap<string, Resource | undefined>;
  /** The number of the last index in which those were found to be the same. */
  heldIn: number;
}

/** Its value is undefined where there is no such resource, or it cannot be read. */
interface Shared {
  readonly resource: Resource | undefined;
  readonly value: unknown;
}

// A plan leaves the other resources the same objects, so their summaries serve the planned workspace too.
const summaries = new WeakMap<Resource, Summary>();
const indexes = new WeakMap<Workspace, ReferenceIndex>();
let indexesMade = 0;

export function referenceIndex(workspace: Workspace, rules: ReferenceRules): ReferenceIndex {
  return cached(indexes, workspace, () => new ReferenceIndex(workspace, rules));
}

/** What points at what. Each resource is read when a question first needs it. */
export class ReferenceIndex {
  readonly workspace: Workspace;
  readonly rules: ReferenceRules;
  readonly #number = ++indexesMade;
  readonly #formats = new Map<string, Format | undefined>();
  readonly #pool = new MentionPool();
  /** Tables and includes, which thousands of files ask for. */
  readonly #shared = new Map<Parser<unknown>, Map<string, Shared>>();
  readonly #winners = new Map<string, Resource | undefined>();
  /** A name that is joined anew must be hashed anew. */
  readonly #tableNames = new Map<string, string>();
  #own: readonly Resource[] | undefined;
  #last: { readonly resource: Resource; readonly links: readonly Link[] } | undefined;

  constructor(workspace: Workspace, rules: ReferenceRules) {
    this.workspace = workspace;
    this.rules = rules;
  }

  formatOf(name: string): Format | undefined {
    const type = extensionOf(name);
    return cached(this.#formats, type, () => this.rules.formats.find(({ extensions }) => extensions.includes(type)));
  }

  /** Every copy outside the game's own files. */
  ownResources(): readonly Resource[] {
    this.#own ??= copiesIn(this.workspace.layers.filter(({ role }) => role !== "game"));
    return this.#own;
  }

  /** The game's own copies that it loads, of the types that can point at others. */
  gameResources(): Resource[] {
    const types = new Set(this.rules.formats.flatMap(({ extensions }) => extensions));
    const copies = [...types].flatMap((type) => this.workspace.names(type).map((name) => this.workspace.require(name)));
    return copies.filter(({ layer }) => layer.role === "game");
  }

  /** It throws where the resource cannot be read. */
  linksOf(resource: Resource): readonly Link[] {
    if (this.#last?.resource === resource) return this.#last.links;
    const asked = new Map<string, Resource | undefined>();
    const context = this.#linkContext(resource, asked);
    const links = inFile(locationOf(resource), () => this.formatOf(resource.name)?.links(context) ?? []);
    if (!this.#summaryOf(resource))
      summaries.set(resource, { mentions: this.#pool.ofAll(links), asked, heldIn: this.#number });
    this.#last = { resource, links };
    return links;
  }

  /** Each target once. It throws where the resource cannot be read. */
  mentionsOf(resource: Resource): readonly Mention[] {
    if (!this.#summaryOf(resource)) this.linksOf(resource);
    return summaries.get(resource)?.mentions ?? [];
  }

  /** None where it cannot be read, for a caller that reports that in another way. */
  readableMentionsOf(resource: Resource): readonly Mention[] {
    const mentions = attempt(() => this.mentionsOf(resource));
    return mentions instanceof ModscryError ? [] : mentions;
  }

  /** As `Workspace.parse`, but an include that was read for another script is not read again. */
  parse<Value>(resource: Resource, parser: Parser<Value>): Value {
    const shared = this.#shared.get(parser)?.get(resource.name);
    const value = shared?.resource === resource && !resource.excerpt ? shared.value : undefined;
    return (value as Value | undefined) ?? this.workspace.parse(resource, parser);
  }

  /** See `Format.readersOf`. */
  readersIn(resource: Resource, spellings: readonly Spelling[]): Link[] {
    const read = (): Link[] => this.formatOf(resource.name)?.readersOf?.(this.#linkContext(resource), spellings) ?? [];
    return inFile(locationOf(resource), read);
  }

  /** The other resources that the links of one that has been read depend on. */
  askedBy(resource: Resource): string[] {
    return [...(this.#summaryOf(resource)?.asked.keys() ?? [])];
  }

  /** The links to a target, parsing only the files that can hold one. */
  find(target: Target, resources: readonly Resource[] = this.ownResources()): Found {
    const candidates = resources.filter(({ name }) => {
      const format = this.formatOf(name);
      return format?.canHold?.(target) ?? (target.kind !== "faction" || format?.record !== undefined);
    });
    const mayHold = nameSearch(this.workspace, [target], this.schemaContext());
    return this.search(candidates, (link) => pointsAt(link, target), { mayHold });
  }

  /** A `mayHold` for an edit, which must know of every unreadable file, whatever names it seems to hold. */
  readableSearch(targets: readonly Target[]): MayHold {
    const mayHold = nameSearch(this.workspace, targets, this.schemaContext());
    return (resource, format) => {
      if (mayHold(resource, format)) return true;
      (format.requireReadable ?? format.links)(this.#linkContext(resource));
      return false;
    };
  }

  /** Whether its mentions are known without reading it. */
  hasRead(resource: Resource): boolean {
    return this.#summaryOf(resource) !== undefined;
  }

  /** The links that `isWanted` picks. */
  search(
    resources: readonly Resource[],
    isWanted: (link: Mention) => boolean,
    { mayHold = () => true, onFound }: SearchOptions = {},
  ): Found {
    const [references, unreadable]: [Reference[], Unreadable[]] = [[], []];
    let unavailable = 0;
    const readable = resources.filter(({ name }) => this.formatOf(name));
    this.workspace.scan("Reading references", readable, (from) => {
      const failure = attempt(() => {
        // Far quicker than an error for each file of an absent BIF.
        if (from.storage === "entry" && !from.excerpt && !from.outline && from.size() === null)
          return void unavailable++;
        if (!this.hasRead(from) && !mayHold(from, this.formatOf(from.name) as Format)) return;
        if (!this.mentionsOf(from).some(isWanted)) return;
        const first = references.length;
        for (const link of this.linksOf(from)) if (isWanted(link)) references.push(referenceFrom(from, link));
        onFound?.(from, references.slice(first));
      });
      if (!(failure instanceof ModscryError)) return;
      if (failure.code === "unavailable") unavailable++;
      else unreadable.push(unreadableOf(from, failure));
    });
    return { references, unreadable, unavailable };
  }

  /** For reading a record by its schema. `asked` is told of each file that the schema wants. */
  schemaContext(asked?: Map<string, Resource | undefined>): SchemaContext {
    const { workspace } = this;
    const parse = <Value>(name: string, parser: Parser<Value>): Value | undefined => {
      const { resource, value } = this.#shared.get(parser)?.get(name) ?? this.#share(name, parser);
      asked?.set(name, resource);
      return value as Value | undefined;
    };
    const table = (name: string): Table | undefined =>
      parse(
        this.#tableNames.get(name) ?? cached(this.#tableNames, name, () => `${name}.2da`),
        workspace.engine.parseTable,
      );
    return { game: workspace.game, parse, table };
  }

  #share(name: string, parser: Parser<unknown>): Shared {
    const resource = this.#winner(name);
    const value =
      resource &&
      attempt(() => (resource.excerpt ? parser(resource.excerpt, "utf-8") : this.workspace.parse(resource, parser)));
    const shared = { resource, value: value instanceof ModscryError ? undefined : value };
    cached(this.#shared, parser, () => new Map()).set(name, shared);
    return shared;
  }

  #linkContext(resource: Resource, asked?: Map<string, Resource | undefined>): LinkContext {
    const { game, parse, table } = this.schemaContext(asked);
    return {
      game,
      parse,
      table,
      name: resource.name,
      own: (parser) => this.parse(resource, parser),
    };
  }

  #winner(name: string): Resource | undefined {
    return cached(this.#winners, name, () => this.workspace.find(name));
  }

  #summaryOf(resource: Resource): Summary | undefined {
    const summary = summaries.get(resource);
    if (!summary || summary.heldIn === this.#number) return summary;
    for (const [name, copy] of summary.asked) if (this.#winner(name) !== copy) return undefined;
    summary.heldIn = this.#number;
    return summary;
  }

  mentionOf(link: Link): Mention {
    return this.#pool.of(link);
  }
}

/** Each file once. Hidden copies too, since they may be used one day; but an archive's repeated entry never is. */
export function copiesIn(layers: readonly Layer[]): Resource[] {
  const copies = new Map<string, Resource>();
  for (const layer of layers)
    for (const name of [...layer.names()].sort())
      for (const copy of layer.find(name)) cached(copies, `${copy.file}\0${name}`, () => copy);
  return [...copies.values()];
}
