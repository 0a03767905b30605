// The changes to a dialogue, laid out as the toolset shows one: each line under the line that it answers.
import type { Talk } from "../../core/engine.ts";
import { groupBy } from "../../core/maps.ts";
import type { FieldChange, PlacedChange } from "../../core/schema/diff.ts";
import { type KeyedCopy, keyedCopies, type Node } from "../../core/schema/diff-indices.ts";
import { fieldText } from "../../core/schema/diff-values.ts";
import type { Schema, SchemaContext } from "../../core/schema/schema.ts";
import { describePath, type Field, fieldIn, numberIn, type Tree, textIn } from "../../core/schema/tree.ts";

export interface ConversationLine {
  /** 0 for a line that can open the conversation. */
  readonly depth: number;
  /** Null for a line that only leads to a change: the one before it, and the one that opens its conversation. */
  readonly change: "added" | "removed" | "changed" | null;
  /** `PC`, `NPC` or the speaker's tag. */
  readonly speaker: string;
  readonly text: string;
  /** Whether it is a link to a line that stands elsewhere. */
  readonly isLink: boolean;
  /** The fields that changed; for an added or removed line, its condition, script and the like. */
  readonly details: readonly Pick<FieldChange, "path" | "before" | "after">[];
}

type Link = Node["links"][number];

/** What every line has, or what the layout shows already. */
const PLAIN = /^(Text|Speaker|Index|IsChild|AnimLoop|__struct_id)$|^(Replies|Entries)List\[/;
const NO_DELAY = "4294967295";

/** `changes` are those that `diffTrees` found between the two. */
export function diffConversation(
  before: Tree,
  after: Tree,
  changes: readonly PlacedChange[],
  schema: Schema,
  context: SchemaContext,
  talk?: Talk,
): ConversationLine[] {
  const [earlier, later] = keyedCopies([before.root, after.root], schema, context).copies as [KeyedCopy, KeyedCopy];
  // A change belongs to a line, or to the link that leads to one.
  const byPlace = groupBy(changes, ({ steps, oldSteps }) => {
    const path = steps ?? oldSteps ?? [];
    const depth = /^(Replies|Entries)List$/.test(String(path[2])) && path.length > 3 ? 4 : 2;
    return `${path.length > depth || steps ? "new" : "old"} ${describePath(path.slice(0, depth))}`;
  });
  const lines: (ConversationLine & { isShown: boolean })[] = [];
  const seen = new Set<number | undefined>();
  const pending: { link: Link; path: string; depth: number; change: "added" | "removed" | null }[] = [];
  const follow = (key: number | undefined, depth: number): void => {
    const [old, node] = [earlier, later].map(({ nodes }) => nodes.get(key ?? 0));
    const linksOf = (own: Node | undefined, other: Node | undefined, change: "added" | "removed") => {
      const others = new Set(other?.links.map(({ to }) => to.key));
      const list = own?.list
        ? `${own.list}[${own.at}].${own.list === "EntryList" ? "RepliesList" : "EntriesList"}`
        : "StartingList";
      return (own?.links ?? []).map((link, at) => ({
        link,
        path: `${list}[${at}]`,
        depth,
        change: others.has(link.to.key) ? null : change,
      }));
    };
    pending.push(
      ...[...linksOf(old, node, "removed").filter(({ change }) => change), ...linksOf(node, old, "added")].reverse(),
    );
  };

  follow(0, 0);
  const trail: { isShown: boolean }[] = [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { link, path, depth } = next;
    const { to } = link;
    const isMovedAway = next.change === "removed" && later.nodes.has(to.key ?? 0);
    const isLink = !!numberIn(link.holder, "IsChild") || seen.has(to.key) || isMovedAway;
    const places = [path, ...(isLink ? [] : [`${to.list}[${to.at}]`])];
    const details = places
      .flatMap((place) =>
        (byPlace.get(`${next.change === "removed" ? "old" : "new"} ${place}`) ?? []).flatMap((each) =>
          detailsOf(each, place),
        ),
      )
      .filter(({ path, after, before }) => !next.change || (!PLAIN.test(path) && (after ?? before) !== NO_DELAY));
    const change = next.change ?? (details.length > 0 ? "changed" : null);
    const text = fieldIn(to.own, "Text");
    const speaker = to.list === "ReplyList" ? "PC" : textIn(to.own, "Speaker") || "NPC";
    const line = {
      depth,
      change,
      speaker,
      text: spoken(text, talk),
      isLink,
      details,
      isShown: !!change,
    } as const;
    lines.push(line);
    trail.splice(depth, Infinity, line);
    for (const above of change ? [trail[0], trail[depth - 1]] : []) if (above) above.isShown = true;
    if (isLink) continue;
    seen.add(to.key);
    follow(to.key, depth + 1);
  }
  return lines.filter(({ isShown }) => isShown).map(({ isShown: _, ...line }) => line);
}

function spoken(field: Field | undefined, talk: Talk | undefined): string {
  const stock = field?.type === "cexolocstring" && field.value.strings.length === 0 && talk?.text(field.value.strref);
  return stock ? JSON.stringify(stock) : field ? fieldText(field) : "no text";
}

function detailsOf(
  { before, after, contents, steps, oldSteps }: PlacedChange,
  place: string,
): ConversationLine["details"] {
  const own = steps ?? oldSteps ?? [];
  const below = describePath(own.slice(place.split(/[.[]/).length));
  if (below === "__struct_id") return [];
  if (!contents) return below || (before && after) ? [{ path: below || "order", before, after }] : [];
  const lead = own.length > place.split(/[.[]/).length && typeof own.at(-1) === "number" ? `${below}.` : "";
  return contents.map(({ path, value }) => ({ path: lead + path, before: before && value, after: after && value }));
}
