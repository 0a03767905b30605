import { detached } from "../detached.ts";
import { attempt, inFile, ModscryError } from "../errors.ts";
import { type Layer, locationOf, type Resource } from "../layer.ts";
import { append, cached } from "../maps.ts";
import { extensionOf } from "../paths.ts";
import type { Format, LinkContext, Spelling } from "../schema/format.ts";
import type { SchemaContext } from "../schema/schema.ts";
import { latin1 } from "../text.ts";
import type { Parser, Workspace } from "../workspace.ts";
import { pointsAt } from "./matching.ts";
import type { Link, Reference, Target } from "./reference.ts";
import type { ReferenceRules } from "./rules.ts";

/** That a resource points at something, without where. */
export type Mention = Pick<Link, "to" | "certain" | "role">;

/** A file that may hold a reference, and could not be read. */
export interface Unreadable {
  readonly resource: string;
  readonly file: string;
  readonly problem: string;
  /** Where the file may be sound and the disk refused it, as when another program has it open. */
  readonly remedy?: string;
}

export function unreadableOf(
  { name, file }: Resource,
  { code, problem, details: { remedy } }: ModscryError,
): Unreadable {
  return { resource: name, file, problem, ...(code === "disk" && remedy && { remedy }) };
}

/** The references that a search found, and what it could not see. */
export interface Found {
  readonly references: readonly Reference[];
  readonly unreadable: readonly Unreadable[];
  /** How many resources lie in BIFs that are absent, or are known only from an index file. */
  readonly unavailable: number;
}

/** All that is kept of a resource. Whole links would take as much memory as the files do. */
interface Summary {
  readonly mentions: readonly Mention[];
  /** The other resources that its schema asked for, each with the copy that it got. */
  readonly asked: ReadonlyMap<string, Resource | undefined>;
}

// A plan leaves the other resources the same objects, so their summaries serve the planned workspace too.
const summaries = new WeakMap<Resource, Summary>();
const indexes = new WeakMap<Workspace, ReferenceIndex>();

export function referenceIndex(workspace: Workspace, rules: ReferenceRules): ReferenceIndex {
  return cached(indexes, workspace, () => new ReferenceIndex(workspace, rules));
}

/** What points at what. Each resource is read when a question first needs it. */
export class ReferenceIndex {
  readonly workspace: Workspace;
  readonly rules: ReferenceRules;
  readonly #formats = new Map<string, Format | undefined>();
  readonly #mentions = new Map<string, Mention[]>();
  /** Tables and includes, which thousands of files ask for. */
  readonly #shared = new Map<Parser<unknown>, Map<string, unknown>>();
  readonly #winners = new Map<string, Resource | undefined>();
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
      summaries.set(resource, { mentions: [...new Set(links.map((link) => this.#mention(link)))], asked });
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
    return this.search(candidates, (link) => pointsAt(link, target), nameSearch(target, this.schemaContext()));
  }

  /** The links that `isWanted` picks. Without `mayHold`, every file is parsed, and so known to be readable. */
  search(
    resources: readonly Resource[],
    isWanted: (link: Mention) => boolean,
    mayHold: (resource: Resource, format: Format) => boolean = () => true,
  ): Found {
    const [references, unreadable]: [Reference[], Unreadable[]] = [[], []];
    let unavailable = 0;
    const readable = resources.filter(({ name }) => this.formatOf(name));
    this.workspace.scan("Reading references", readable, (from) => {
      const failure = attempt(() => {
        // Far quicker than an error for each file of an absent BIF.
        if (from.storage === "entry" && !from.excerpt && !from.outline && from.size() === null)
          return void unavailable++;
        if (!this.#summaryOf(from) && !mayHold(from, this.formatOf(from.name) as Format)) return;
        if (!this.mentionsOf(from).some(isWanted)) return;
        for (const link of this.linksOf(from)) if (isWanted(link)) references.push({ ...link, from });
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
      const resource = this.#winner(name);
      asked?.set(name, resource);
      const values = cached(this.#shared, parser, () => new Map());
      return cached(values, name, () => {
        const value =
          resource &&
          attempt(() => (resource.excerpt ? parser(resource.excerpt, "utf-8") : workspace.parse(resource, parser)));
        return value instanceof ModscryError ? undefined : value;
      }) as Value | undefined;
    };
    return { game: workspace.game, parse, table: (name) => parse(`${name}.2da`, workspace.engine.parseTable) };
  }

  #linkContext(resource: Resource, asked?: Map<string, Resource | undefined>): LinkContext {
    return {
      ...this.schemaContext(asked),
      name: resource.name,
      own: (parser) => this.workspace.parse(resource, parser),
    };
  }

  #winner(name: string): Resource | undefined {
    return cached(this.#winners, name, () => this.workspace.find(name));
  }

  #summaryOf(resource: Resource): Summary | undefined {
    const summary = summaries.get(resource);
    for (const [name, copy] of summary?.asked ?? []) if (this.#winner(name) !== copy) return undefined;
    return summary;
  }

  #mention({ to: { kind, scope, key }, certain, role }: Link): Mention {
    const alike = this.#mentions.get(key);
    for (const known of alike ?? [])
      if (known.to.scope === scope && known.to.kind === kind && known.certain === certain && known.role === role)
        return known;
    const mention = { to: { kind, scope: detached(scope), key: detached(key) }, certain, role };
    append(this.#mentions, mention.to.key, mention);
    return mention;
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

/** Whether a file's bytes can hold a name. Numbers, and letters that code pages spell differently, can be anywhere. */
function nameSearch(target: Target, context: SchemaContext): (resource: Resource, format: Format) => boolean {
  const { kind, key } = target;
  if ((kind !== "resource" && kind !== "tag") || !/^[\w#!-]+$/.test(key)) return () => true;
  const patterns = new Map<string, RegExp>();
  return (resource, format) => {
    const { hidesNames } = format;
    if (hidesNames === true) return true;
    const bytes = inFile(locationOf(resource), () => resource.read());
    // Empty, or UTF-16.
    if ((bytes[0] ?? 0xff) >= 0xfe) return true;
    const text = latin1(bytes);
    const holds = (part: string): boolean =>
      cached(patterns, part, () => new RegExp(part.replace(/\W/g, "\\$&"), "i")).test(text);
    return holds(key) || (hidesNames ? hidesNames(bytes, target, holds, { text, context }) : false);
  };
}
