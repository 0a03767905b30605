import { displayText } from "../../../aurora/formats/gff/gff.ts";
import type { Resource } from "../../../core/layer.ts";
import { groupBy } from "../../../core/maps.ts";
import type { Link } from "../../../core/references/reference.ts";
import { StructPlace } from "../../../core/schema/record-format.ts";
import { type FieldSchema, meaningOf, ownEntry, type Schema, type SchemaContext } from "../../../core/schema/schema.ts";
import { describePath, type Field, type FieldPath, fieldIn, type Struct, structAt } from "../../../core/schema/tree.ts";
import { counted } from "../../../core/words.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { indexOf } from "../../references/rules.ts";
import { type Span, shownLink, titleOf } from "./shown-link.ts";
import { linkedLines } from "./source-text.ts";

/** A struct, with the schema that holds there. */
export interface RecordPlace {
  readonly place: StructPlace;
  readonly schema: Schema | undefined;
}

const BYTES_SHOWN = 16;

/** One copy of a record, read by its schema. Undefined for a format that is no tree of fields. */
export function openRecord(workspace: Workspace, resource: Resource): OpenRecord | undefined {
  const format = indexOf(workspace).formatOf(resource.name)?.record;
  const tree = format && workspace.parse(resource, format.parse);
  return tree && new OpenRecord(workspace, resource, tree.root, format.schemaOf(tree));
}

export class OpenRecord {
  readonly workspace: Workspace;
  readonly root: Struct;
  readonly links: readonly Link[];
  readonly #schema: Schema;
  readonly #context: SchemaContext;
  readonly #linksByPath: ReadonlyMap<string, readonly Link[]>;

  constructor(workspace: Workspace, resource: Resource, root: Struct, schema: Schema) {
    const index = indexOf(workspace);
    [this.workspace, this.root, this.#schema] = [workspace, root, schema];
    this.#context = { ...index.schemaContext(), name: resource.name };
    this.links = index.linksOf(resource);
    this.#linksByPath = groupBy(this.links, ({ path = [] }) => describePath(path));
  }

  /** Undefined where the path leads to no struct. */
  at(path: FieldPath): RecordPlace | undefined {
    if (path.length === 0) return { place: new StructPlace(this.root), schema: this.#schema };
    const labelAt = path.length - (typeof path.at(-1) === "number" ? 2 : 1);
    const [struct, owner] = [structAt(this.root, path), this.at(path.slice(0, labelAt))];
    if (!struct || !owner) return undefined;
    return {
      place: new StructPlace(struct, owner.place, path),
      schema: this.meaning(owner, String(path[labelAt]))?.fields,
    };
  }

  meaning({ place, schema }: RecordPlace, label: string): FieldSchema | undefined {
    return meaningOf(schema && ownEntry(schema, label), place, this.#context);
  }

  /** What is stored in a field, with its names as links. */
  value({ place }: RecordPlace, label: string): Span[] {
    const field = fieldIn(place.struct, label);
    if (!field) return [];
    const [text, links] = [this.#plain(place.struct, field), this.#linksAt(place, label)];
    if (links.some(({ range }) => range))
      return linkedLines(this.workspace, text, links).flatMap((line, at) =>
        at > 0 ? [{ text: "\n" }, ...line] : line,
      );
    const [first, ...others] = links
      .flatMap((link) => shownLink(this.workspace, link) ?? [])
      .filter(({ state }, at) => at === 0 || state !== "absent");
    if (!first) return [{ text }];
    const extra = (link: typeof first): Span[] => [{ text: " " }, { text: link.target, link }];
    return field.type === "cexolocstring"
      ? [{ text }, ...extra(first)]
      : [{ text, link: first }, ...others.flatMap(extra)];
  }

  /** What a field's number stands for, or its text in words. */
  words(owner: RecordPlace, label: string): string | undefined {
    const field = fieldIn(owner.place.struct, label);
    if (field?.type === "cexolocstring") return displayText(owner.place.struct, label, this.workspace);
    if (typeof field?.value !== "number") return undefined;
    const { value } = field;
    const meaning = this.meaning(owner, label);
    const names = meaning?.names?.(this.#context);
    if (names && meaning?.isFlags)
      return [...names].flatMap(([bit, name]) => ((value & bit) !== 0 ? name : [])).join(", ") || undefined;
    const [link] = this.#linksAt(owner.place, label);
    return names?.get(value) ?? (link && titleOf(this.workspace, link.to));
  }

  #linksAt({ path }: StructPlace, label: string): readonly Link[] {
    return this.#linksByPath.get(describePath([...path, label])) ?? [];
  }

  #plain(struct: Struct, { label, type, value }: Field): string {
    if (type === "cexolocstring") return displayText(struct, label, this.workspace) ?? "";
    if (type === "list") return counted(value.length, "entry", "entries");
    if (type === "struct") return "";
    // The shortest decimals that a float of 32 bits would take for the same number.
    if (type === "float")
      return String(
        [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits))).find((each) => Math.fround(each) === value) ??
          value,
      );
    if (type !== "void") return String(value);
    const shown = Array.from(value.subarray(0, BYTES_SHOWN), (byte) => byte.toString(16).padStart(2, "0")).join(" ");
    return value.length > BYTES_SHOWN ? `${shown} … (${counted(value.length, "byte")})` : shown;
  }
}
