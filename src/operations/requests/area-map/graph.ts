import { attempt, ModscryError } from "../../../core/errors.ts";
import type { Resource } from "../../../core/layer.ts";
import type { Mention } from "../../../core/references/mentions.ts";
import type { ReferenceIndex } from "../../../core/references/reference-index.ts";
import { listed } from "../../../core/words.ts";

/** A door, trigger or travel region. */
export interface Way {
  readonly from: string;
  /** Null for a dead link. */
  readonly to: string | null;
  readonly name: string;
  /** Why it is dead, or may go elsewhere. */
  readonly problem?: string;
  readonly resource: string;
  readonly path: string;
}

/** What one engine's files say of its areas. */
export interface AreaGraph {
  readonly areas: readonly string[];
  readonly ways: readonly Way[];
  /** Those that players come to without a way, each with the reason. */
  readonly starts: ReadonlyMap<string, string>;
  /** Those that a script or the like may send players to, each with one reason. */
  readonly namedBy: ReadonlyMap<string, string>;
  /** What is missing from the map itself. */
  readonly gaps: readonly string[];
  readonly notes: readonly string[];
}

/** Shows `visit` each use of a name in these files, and gives a note on those that cannot be read. */
export function visitUses(
  index: ReferenceIndex,
  resources: readonly Resource[],
  visit: (mention: Mention, from: Resource) => void,
): string[] {
  const unread: string[] = [];
  const readable = resources.filter(({ name }) => index.formatOf(name));
  index.workspace.scan("Reading references", readable, (from) => {
    const mentions = attempt(() => index.mentionsOf(from));
    if (mentions instanceof ModscryError) unread.push(from.name);
    else for (const mention of mentions) if (!mention.role) visit(mention, from);
  });
  return unread.length > 0 ? [`${listed(unread, { most: 5 })} cannot be read, and may lead to more.`] : [];
}
