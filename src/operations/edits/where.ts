// Picking records, and the objects placed in them, by name and by field.
import picomatch from "picomatch/posix";
import { inFile, ModscryError } from "../../core/errors.ts";
import { locationOf, type Resource } from "../../core/layer.ts";
import { extensionOf, withoutJson } from "../../core/paths.ts";
import type { ReferenceIndex } from "../../core/references/reference-index.ts";
import type { RecordFormat } from "../../core/schema/format.ts";
import { StructPlace, walkFields } from "../../core/schema/record-format.ts";
import type { FieldSchema } from "../../core/schema/schema.ts";
import { meaningOf, ownEntry, type Schema, type SchemaContext } from "../../core/schema/schema.ts";
import { describePath, type Field, type Tree } from "../../core/schema/tree.ts";
import { pathOf } from "../files/record-editor.ts";

/** A whole record, or an object that is placed in one. */
export interface Subject {
  readonly resource: Resource;
  readonly tree: Tree;
  readonly place: StructPlace;
  readonly schema: Schema | undefined;
  readonly context: SchemaContext;
}

/** A field that a typed path leads to. `field` is undefined where its struct lacks it. */
export interface Slot {
  readonly owner: StructPlace;
  readonly label: string;
  readonly field: Field | undefined;
  readonly meaning: FieldSchema | undefined;
  /** The items of lists that it lies in, outermost first. */
  readonly items: readonly Item[];
}

interface Item {
  /** The labels that lead to its list. */
  readonly list: string;
  readonly path: string;
  /** Whether its position was typed. */
  readonly isNamed: boolean;
}

/** `FIELD=VALUE`, or `FIELD!=VALUE`. */
export interface Assignment {
  readonly path: string;
  readonly isNegated: boolean;
  readonly value: string;
}

export function assignmentOf(typed: string): Assignment {
  const [, path, not, value] = /^([^=!]+)(!?)=(.*)$/s.exec(typed) ?? [];
  if (path === undefined || value === undefined)
    throw new ModscryError("usage", `"${typed}" is not FIELD=VALUE.`, {
      remedy: 'Write it without spaces round the =, such as FactionID=Rats or "Tag=Old Tom".',
    });
  return { path: path.trim(), isNegated: not === "!", value };
}

/** Without a type, a pattern fits any. */
export function nameMatcher(glob: string): (name: string) => boolean {
  const pattern = withoutJson(glob) || "*";
  return picomatch(pattern.includes(".") ? pattern : `${pattern}.*`, { nocase: true, dot: true });
}

/** Whether a file has to be read for these subjects. Only an area's contents hold placed objects. */
export function mayHoldSubjects(
  index: ReferenceIndex,
  { name }: Resource,
  fits: (name: string) => boolean,
  placed: boolean,
): boolean {
  return index.formatOf(name)?.record !== undefined && (fits(name) || (placed && extensionOf(name) === "git"));
}

/** A placed object goes by the name of the blueprint that it was made from. */
export function subjectsIn(
  index: ReferenceIndex,
  resource: Resource,
  fits: (name: string) => boolean,
  placed: boolean,
): Subject[] {
  const format = index.formatOf(resource.name)?.record as RecordFormat;
  const tree = inFile(locationOf(resource), () => index.workspace.parse(resource, format.parse));
  const context = { ...index.schemaContext(), name: resource.name };
  const whole = { resource, tree, place: new StructPlace(tree.root), schema: format.schemaOf(tree), context };
  const subjects: Subject[] = fits(resource.name) ? [whole] : [];
  if (!placed || extensionOf(resource.name) !== "git") return subjects;
  const schemas = new Map<string, Schema | undefined>();
  walkFields(whole.place, whole.schema, context, ({ label, value }, meaning, place) => {
    if (meaning?.fields) schemas.set([...place.path, label].join(), meaning.fields);
    if (meaning?.points?.role === "copies" && fits(`${String(value).toLowerCase() || "_"}.${meaning.points.scope}`))
      subjects.push({ ...whole, place, schema: schemas.get(place.path.slice(0, -1).join()) });
    return meaning?.fields !== undefined;
  });
  return subjects;
}

/** Labels match in any letter case, and a list without a position stands for each of its items. */
export function slotsAt(
  { place, schema, context }: Pick<Subject, "place" | "schema" | "context">,
  typed: string,
): Slot[] {
  const steps = pathOf(typed.replace(/\[\*?\]/g, ""));
  const descend = (owner: StructPlace, fields: Schema | undefined, at: number, items: Slot["items"]): Slot[] => {
    const isIt = (label: string): boolean => label.toLowerCase() === String(steps[at]).toLowerCase();
    const field = owner.struct.fields.find(({ label }) => isIt(label));
    const label = field?.label ?? Object.keys(fields ?? {}).find(isIt) ?? String(steps[at]);
    const meaning = meaningOf(fields && ownEntry(fields, label), owner, context);
    if (at === steps.length - 1) return [{ owner, label, field, meaning, items }];
    if (field ? field.type !== "struct" && field.type !== "list" : !meaning?.fields)
      return [
        { owner, label: describePath([label, ...steps.slice(at + 1)]), field: undefined, meaning: undefined, items },
      ];
    const path = [...owner.path, label];
    if (field?.type === "struct")
      return descend(new StructPlace(field.value, owner, path), meaning?.fields, at + 1, items);
    const [position, list] = [steps[at + 1], path.filter((step) => typeof step === "string").join()];
    return (field?.type === "list" ? field.value : []).flatMap((item, each) =>
      typeof position === "number" && position !== each
        ? []
        : descend(
            new StructPlace(item, owner, [...path, each]),
            meaning?.fields,
            at + (typeof position === "number" ? 2 : 1),
            [...items, { list, path: [...path, each].join(), isNamed: typeof position === "number" }],
          ),
    );
  };
  return descend(place, schema, 0, []);
}

/** Those of `slots` that lie in the same item as one of `others`, in the innermost list that both lead through. */
export function inSameItems(slots: readonly Slot[], others: readonly Slot[]): readonly Slot[] {
  let depth = -1;
  for (const [at, ours] of (slots[0]?.items ?? []).entries()) {
    const theirs = others[0]?.items[at];
    if (theirs?.list !== ours.list || (ours.isNamed && theirs.isNamed && ours.path !== theirs.path)) break;
    depth = at;
  }
  if (depth < 0) return slots;
  const chosen = new Set(others.map(({ items }) => items[depth]?.path));
  return slots.filter(({ items }) => chosen.has(items[depth]?.path));
}
