import type { Rule, Severity } from "../finding.ts";
import type { Resource } from "../layer.ts";
import { cached } from "../maps.ts";
import type { FieldPath } from "../schema/tree.ts";

/**
 * What can be pointed at.
 *
 * | Kind | Scope | Key |
 * |---|---|---|
 * | `resource` | its types, such as `nss/ncs`; empty for any | its name in lower case, without a type |
 * | `row` | the table, without `.2da` | its number |
 * | `strref` | | its number |
 * | `tag` | the kind of object; empty for any | the tag as it is spelled |
 * | `faction` | | its id |
 * | `journal` | the quest's tag | the entry's number; empty for the quest itself |
 * | `name` | | a string that may be any resource's name, or a tag |
 */
export interface Target {
  readonly kind: "resource" | "row" | "strref" | "tag" | "faction" | "journal" | "name";
  readonly scope: string;
  /** In a doubtful link, `*` stands for the part of a name that is built as the game runs. */
  readonly key: string;
}

/**
 * What a link is, where it is not a use.
 *
 * - `defines`: an object's own tag, or a blueprint's own name.
 * - `lists`: a palette's entry, which only the toolset reads.
 * - `loads`: an entry of a list that the game loads whole, such as a module's areas.
 * - `copies`: the blueprint that a placed object was made from. The object works without it.
 */
export type Role = "defines" | "lists" | "loads" | "copies";

/** What the player meets where a link's target is missing. */
export interface Loss {
  readonly severity: Severity;
  /** Completes "…, so": `the door leads nowhere`. */
  readonly effect: string;
  /** Where a missing resource has a rule of its own. */
  readonly rule?: Rule;
}

/** Offsets in the stored bytes (in UTF-16 text, its units), the end not included. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** A place in a resource that points at something. */
export interface Link {
  readonly to: Target;
  /** False where a string merely equals a name, or the name is built as the game runs. */
  readonly certain: boolean;
  readonly role?: Role | undefined;
  /** Null where the engine does without the target, so that its absence is no fault. */
  readonly loss?: Loss | null | undefined;
  /** True where the name is not stored as it is, as when the engine adds to it. Such a link cannot be rewritten. */
  readonly isDerived?: boolean | undefined;
  /** True where only a name of the same length can take its place. */
  readonly keepsLength?: boolean | undefined;
  /** In a record, the field. In a table, the row's position and the column. */
  readonly path?: FieldPath | undefined;
  /** From 1. */
  readonly line?: number | undefined;
  /** In text, exactly the characters to replace: a name without its quotes. */
  readonly range?: Range | undefined;
  /** For a script's constant from an include: where the name is spelled. The link is derived, and changes with that. */
  readonly spelledIn?: { readonly resource: string; readonly range: Range } | undefined;
  /** What holds the link, for people: a placed object's tag, or a script's function. */
  readonly owner?: string | undefined;
}

/** Where a link lies. */
export type LinkPlace = Pick<Link, "path" | "line" | "range" | "owner" | "spelledIn">;

/** Scans make links by the hundred thousand, and read them fastest where all have one shape. */
export function newLink(
  to: Target,
  { certain, role, loss, isDerived }: Pick<Link, "certain" | "role" | "loss" | "isDerived">,
  { path, line, range, owner, spelledIn }: LinkPlace,
): Link {
  return { to, certain, role, loss, isDerived, path, line, range, owner, spelledIn };
}

/** A link with the copy of the resource that holds it. */
export interface Reference extends Link {
  readonly from: Resource;
}

export function referenceFrom(from: Resource, link: Link): Reference {
  const { to, certain, role, loss, isDerived, keepsLength, path, line, range, owner, spelledIn } = link;
  return { to, certain, role, loss, isDerived, keepsLength, path, line, range, owner, spelledIn, from };
}

const typesByScope = new Map<string, readonly string[]>([["", []]]);

/** Those of a resource target's scope. */
export function typesOf(scope: string): readonly string[] {
  return typesByScope.get(scope) ?? cached(typesByScope, scope, () => scope.split("/"));
}

/** The names that would satisfy a resource target: `open.nss` and `open.ncs`. */
export function namesOf({ scope, key }: Target): string[] {
  return typesOf(scope).map((type) => `${key}.${type}`);
}

/** A target as people type it: `guard.utc`, `appearance.2da:12`, `tag:WP_INN`. */
export function describeTarget(target: Target): string {
  const { kind, scope, key } = target;
  if (kind === "resource" || kind === "name") return namesOf(target)[0] ?? key;
  if (kind === "row") return `${scope}.2da:${key}`;
  return kind === "journal" ? `journal:${scope}${key && `:${key}`}` : `${kind}:${key}`;
}

/** Tells the places where a constant is spelled that a certain one of `references` reads from another file. */
export function constantsReadBy(references: readonly Reference[]): (reference: Reference) => boolean {
  const places = new Set(
    references.flatMap(({ certain, spelledIn }) =>
      certain && spelledIn ? `${spelledIn.resource}:${spelledIn.range.start}` : [],
    ),
  );
  return ({ from, range }) => places.has(`${from.name}:${range?.start}`);
}
