// Merges copies of a record of any format, field by field.
import { type Clashes, describeVersions, mergeOrder, type Side, type Version } from "../merging/three-way.ts";
import { listed } from "../words.ts";
import { asNodeList, type KeyedCopy, keyedCopies, type Node } from "./diff-indices.ts";
import { FIRST_KEY, nameOfItem } from "./diff-items.ts";
import { fieldsByLabel, fieldText, sameField } from "./diff-values.ts";
import { type ListPlace, mergeLists } from "./merge-lists.ts";
import { settleRemovedNodes, withPositions } from "./merge-nodes.ts";
import { StructPlace } from "./record-format.ts";
import { type FieldSchema, meaningOf, ownEntry, type Schema, type SchemaContext } from "./schema.ts";
import { describePath, type Field, type LocalizedString, type Struct, type Tree } from "./tree.ts";

export interface RecordTraits {
  /** The labels of lists whose positions other files hold, so that no item of them may move. */
  readonly numbered?: readonly string[];
  /** For a record that only lists other files, as a palette does. Its folders exist for what is in them. */
  readonly isCatalogue?: boolean;
}

/**
 * The first side is ours, and whatever the others left alone is its very own objects. Without a base, all is new.
 */
export function mergeTrees(
  base: Tree | undefined,
  sides: readonly [Side<Tree>, ...Side<Tree>[]],
  schema: Schema,
  context: SchemaContext,
  clashes: Clashes,
  { numbered = [], isCatalogue = false }: RecordTraits = {},
): Tree {
  const roots = [
    base?.root ?? { id: sides[0].content.root.id, fields: [] },
    ...sides.map(({ content }) => content.root),
  ];
  const { lists, fixed, copies } = keyedCopies(roots, schema, context, numbered);
  const [original, ...keyed] = copies as [KeyedCopy, ...KeyedCopy[]];
  const named = keyed.map((content, at) => ({ name: sides[at]?.name ?? "", content }));
  const merge = new RecordMerge(
    context,
    clashes,
    { nodes: lists, fixed, isCatalogue, nodeAt: (key) => copies.map(({ nodes }) => nodes.get(key)).find(Boolean) },
    settleRemovedNodes(original, named, clashes),
  );
  const versions = named.map(({ name, content }) => ({ side: name, value: content.root }));
  const root = merge.structs(original.root, versions, schema, undefined, []);
  const placed = lists.size > 0 ? withPositions(root, lists, schema, context, clashes) : root;
  return { ...sides[0].content, root: placed };
}

interface ListKinds {
  nodeAt(key: number): Node | undefined;
  readonly isCatalogue: boolean;
  readonly nodes: ReadonlySet<string>;
  readonly fixed: ReadonlySet<string>;
}

class RecordMerge {
  readonly #context: SchemaContext;
  readonly #clashes: Clashes;
  readonly #lists: ListKinds;
  readonly #fates: ListPlace["fates"];

  constructor(context: SchemaContext, clashes: Clashes, lists: ListKinds, fates: ListPlace["fates"]) {
    [this.#context, this.#clashes, this.#lists, this.#fates] = [context, clashes, lists, fates];
  }

  structs(
    base: Struct | undefined,
    versions: readonly Version<Struct>[],
    schema: Schema | undefined,
    parent: StructPlace | undefined,
    steps: readonly (string | number)[],
  ): Struct {
    const ours = versions[0]?.value as Struct;
    const place = new StructPlace(ours, parent, [...(parent?.path ?? []), ...steps]);
    const olds = base ? fieldsByLabel(base) : new Map<string, Field>();
    const copies = versions.map(({ side, value }) => ({ side, fields: fieldsByLabel(value) }));
    const labels = mergeOrder(
      [],
      copies.map(({ fields }) => [...fields.keys()]),
    );
    const fields = labels.flatMap((label) => {
      const isNodes = !parent && this.#lists.nodes.has(label);
      const meaning = meaningOf(schema && ownEntry(schema, label), place, this.#context);
      const own = copies.map(({ side, fields }) => ({ side, value: fields.get(label) }));
      const told = isNodes
        ? asNodeList(meaning)
        : this.#lists.fixed.has(label)
          ? { fields: meaning?.fields ?? {} }
          : meaning;
      return this.#field(olds.get(label), own, told, place, label) ?? [];
    });
    // The game reads only the first of a repeated label. Ours keeps the others.
    fields.push(
      ...ours.fields.filter(
        (field) => copies[0]?.fields.get(field.label) !== field && fields.some(({ label }) => label === field.label),
      ),
    );
    const id = versions.find(({ value }) => value.id !== base?.id)?.value.id ?? ours.id;
    const isOurs =
      id === ours.id && fields.length === ours.fields.length && fields.every((each) => ours.fields.includes(each));
    return isOurs ? ours : { ...ours, id, fields };
  }

  #field(
    base: Field | undefined,
    versions: readonly Version<Field | undefined>[],
    meaning: FieldSchema | undefined,
    place: StructPlace,
    label: string,
  ): Field | undefined {
    const changed = versions.filter(({ value }) => !sameField(base, value));
    const [first] = changed;
    const isOursAlone =
      !first || (first === versions[0] && changed.every(({ value }) => sameField(first.value, value)));
    const present = versions.flatMap(({ side, value }) => (value ? { side, value } : []));
    const model = present[0]?.value;
    if (!model || (isOursAlone && (model.type !== "list" || this.#fates.size === 0))) return versions[0]?.value;

    const hasOneType = [base ?? model, ...present.map(({ value }) => value)].every(({ type }) => type === model.type);
    const isInAll = present.length === versions.length;
    const contents = <Value>() => present.map(({ side, value }) => ({ side, value: value.value as Value }));
    if (hasOneType && model.type === "list") {
      const lists = versions.map(({ side, value }) => ({ side, value: (value?.value ?? []) as readonly Struct[] }));
      const items = mergeLists((base?.value ?? []) as readonly Struct[], lists, {
        meaning,
        clashes: this.#clashes,
        fates: this.#fates,
        isCatalogue: this.#lists.isCatalogue,
        path: [...place.path, label],
        mergeItem: (old, items, at) => this.structs(old, items, meaning?.fields, place, [label, at]),
      });
      if (items.length === 0 && base && !isInAll) return undefined;
      const isOurs = items.length === model.value.length && items.every((item, at) => item === model.value[at]);
      return isOurs ? model : { ...model, value: items };
    }
    if (changed.every(({ value }) => sameField(first?.value, value)) && !(isInAll && model.type === "struct"))
      return first?.value;
    if (hasOneType && model.type === "struct" && (isInAll || !base))
      return {
        ...model,
        value: this.structs(base?.value as Struct | undefined, contents(), meaning?.fields, place, [label]),
      };
    if (hasOneType && isInAll && meaning?.isCounter && typeof base?.value === "number") {
      const old = base.value;
      const total = contents<number>().reduce((sum, { value }) => sum + value - old, old);
      return { ...model, value: Math.max(0, total) } as Field;
    }
    const text = hasOneType && isInAll && base?.type === "cexolocstring" && mergeTexts(base.value, contents());
    if (text) return { ...model, value: text } as Field;
    return this.#clash(changed, place, label);
  }

  #text(field: Field): string {
    const node =
      typeof field.value === "number" && field.value >= FIRST_KEY ? this.#lists.nodeAt(field.value) : undefined;
    const name = node?.own.fields.find(({ value }) => value && typeof value === "string")?.value;
    return node ? String(name ?? describePath([node.list, node.at])) : fieldText(field).replace(/^"(.*)"$/, "$1");
  }

  #clash(changed: readonly Version<Field | undefined>[], place: StructPlace, label: string): Field | undefined {
    const path = describePath([...place.path, label]);
    const owner = place.parent && nameOfItem(place.struct);
    const what = owner ? `${path} (${owner})` : path;
    const versions = changed.map(({ side, value }) => ({ side, value: value ? this.#text(value) : null }));
    const names = (isGone: boolean): string =>
      listed(versions.flatMap(({ side, value }) => ((value === null) === isGone ? side : [])));
    const message = names(true)
      ? `${what} was removed by ${names(true)}, but changed by ${names(false)}.`
      : `${what} is ${describeVersions(versions)}.`;
    return this.#clashes.choose(changed, { kind: "field", path, versions, message }, true)?.value;
  }
}

/** By language. Undefined where two sides changed the same one, or the strref, differently. */
function mergeTexts(base: LocalizedString, versions: readonly Version<LocalizedString>[]): LocalizedString | undefined {
  const all = [base, ...versions.map(({ value }) => value)];
  const outcomes = <Value>(read: (text: LocalizedString) => Value): Value[] => {
    const [old, ...changes] = new Set(all.map(read));
    return changes.length > 0 ? changes : [old as Value];
  };
  const ids = [...new Set(all.flatMap(({ strings }) => strings.map(({ id }) => id)))];
  const texts = ids.map((id) => outcomes(({ strings }) => strings.find((each) => each.id === id)?.text));
  const [strref = base.strref, ...rivals] = outcomes(({ strref }) => strref);
  if (rivals.length > 0 || texts.some(({ length }) => length > 1)) return undefined;
  return { strref, strings: ids.flatMap((id, at) => (texts[at]?.[0] === undefined ? [] : { id, text: texts[at][0] })) };
}
