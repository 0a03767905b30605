import { detached } from "../detached.ts";
import type { Link } from "./reference.ts";

/** That a resource points at something, without where. */
export type Mention = Pick<Link, "to" | "certain" | "role">;

interface Pooled extends Mention {
  /** Another with the same scope and key. */
  readonly other: Pooled | undefined;
  /** The number of the last list that it went into. */
  lastList: number;
}

/** Keeps one mention for all the links that are alike, in however many files. */
export class MentionPool {
  readonly #scopes = new Map<string, { readonly scope: string; readonly byKey: Map<string, Pooled> }>();
  #lists = 0;

  /** Each once. */
  ofAll(links: readonly Link[]): Mention[] {
    const list = ++this.#lists;
    const mentions: Mention[] = [];
    for (const link of links) {
      const mention = this.#pooled(link);
      if (mention.lastList !== list) mentions.push(mention);
      mention.lastList = list;
    }
    return mentions;
  }

  of(link: Link): Mention {
    return this.#pooled(link);
  }

  #pooled({ to, certain, role }: Link): Pooled {
    const { scope, byKey } = this.#scopes.get(to.scope) ?? this.#newScope(detached(to.scope));
    const other = byKey.get(to.key);
    for (let known = other; known; known = known.other)
      if (known.to.kind === to.kind && known.certain === certain && known.role === role) return known;
    const mention = { to: { kind: to.kind, scope, key: detached(to.key) }, certain, role, other, lastList: 0 };
    byKey.set(mention.to.key, mention);
    return mention;
  }

  #newScope(scope: string): { readonly scope: string; readonly byKey: Map<string, Pooled> } {
    const kept = { scope, byKey: new Map() };
    this.#scopes.set(scope, kept);
    return kept;
  }
}
