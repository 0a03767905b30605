import { type FieldPath, fieldAt, type Struct, structAt, textIn } from "../../../core/schema/tree.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { copyIn } from "../copy.ts";
import { type OpenRecord, openRecord, type RecordPlace } from "./open-record.ts";
import { type Span, shownLink } from "./shown-link.ts";

/** A field of a struct, or an item of a list. */
export interface ShownField {
  /** The last step of its path. */
  readonly step: string | number;
  readonly value: readonly Span[];
  /** What the value stands for. */
  readonly words: string | undefined;
  /** How many fields or items it holds. Absent for a plain value. */
  readonly size?: number;
  /** How many of the links inside it lead to nothing. */
  readonly missing: number;
}

const WORDS_IN_A_TITLE = 3;

/** One level of a record, since an area holds tens of thousands of fields. */
export function fields(workspace: Workspace, name: string, file: string | undefined, path: FieldPath): ShownField[] {
  const record = openRecord(workspace, copyIn(workspace, workspace.require(name), file));
  if (!record) return [];
  const missing = missingByStep(record, path);
  const owner = record.at(path);
  if (owner)
    return owner.place.struct.fields.map(({ label, type, value }) => ({
      step: label,
      value: record.value(owner, label),
      words: type === "cexolocstring" ? undefined : record.words(owner, label),
      ...(type === "list" && { size: value.length }),
      ...(type === "struct" && { size: value.fields.length }),
      missing: missing.get(label) ?? 0,
    }));
  const [list, holder] = [fieldAt(record.root, path), record.at(path.slice(0, -1))];
  if (list?.type !== "list" || !holder) return [];
  const identity = record.meaning(holder, list.label)?.identity ?? [];
  return list.value.map((item, step) => ({
    step,
    value: [],
    words: titleOfItem(record, record.at([...path, step]) as RecordPlace, identity),
    size: item.fields.length,
    missing: missing.get(step) ?? 0,
  }));
}

function missingByStep({ workspace, links }: OpenRecord, path: FieldPath): Map<unknown, number> {
  const counts = new Map<unknown, number>();
  for (const link of links)
    if (path.every((step, at) => link.path?.[at] === step) && shownLink(workspace, link)?.state === "missing")
      counts.set(link.path?.[path.length], (counts.get(link.path?.[path.length]) ?? 0) + 1);
  return counts;
}

/** Its shown name and what tells it from the others, or else its first few values. */
function titleOfItem(record: OpenRecord, item: RecordPlace, identity: readonly string[]): string {
  const { struct } = item.place;
  const shownName = struct.fields.find(({ type, label }) => type === "cexolocstring" && /name|text/i.test(label));
  const telling = identity.filter(
    (label) => typeof fieldAt(struct, [label])?.value !== "number" || record.words(item, label),
  );
  const say = (label: string): string | [] => record.words(item, label) || textIn(struct, label) || [];
  const named = [...(shownName ? [shownName.label] : []), ...telling].flatMap(say);
  const words = named.length > 0 ? named : struct.fields.flatMap(({ label }) => say(label));
  const numbers = struct.fields.flatMap(({ label, value }) => (typeof value === "number" ? `${label} ${value}` : []));
  return [...new Set(words.length > 0 ? words : numbers)].slice(0, WORDS_IN_A_TITLE).join(" · ");
}

/** The longest start of a described path, such as `Door List[3].Tag`, that leads to something. */
export function pathIn(root: Struct, described: string): FieldPath {
  const steps = [...described.matchAll(/\[(\d+)\]|[^.[\]]+/g)].map(([label, position]) =>
    position ? Number(position) : label,
  );
  const leadsSomewhere = (path: FieldPath): boolean => (structAt(root, path) ?? fieldAt(root, path)) !== undefined;
  const lost = steps.findIndex((_, at) => !leadsSomewhere(steps.slice(0, at + 1)));
  return lost < 0 ? steps : steps.slice(0, lost);
}
