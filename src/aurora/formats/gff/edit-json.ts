// Splices changes into GFF-JSON. The text is held as one character for each byte, so nothing untouched is re-encoded.
import { ModscryError } from "../../../core/errors.ts";
import type { Field, LocalizedString, Struct } from "../../../core/schema/tree.ts";
import { NO_STRREF } from "../../../core/talk-file.ts";
import { encodeText, latin1 } from "../../../core/text.ts";
import { pairItems, sameField } from "./edit-pairs.ts";
import { type Gff, ROOT_ID } from "./gff.ts";
import { indentAt, type Member, membersOf, type Span } from "./json-spans.ts";
import { type JsonSpelling, quoted } from "./json-spelling.ts";
import { type JsonStyle, laidOut, spellingOf, styleOf } from "./json-style.ts";
import { parseJsonText, withRawBytesDecoded } from "./json-text.ts";
import { type JsonWriter, keyOrder, written } from "./json-write.ts";
import { writeBinaryGff } from "./write.ts";

/** `usual` is the style to follow where the file itself shows none. */
export function editJsonGff(
  bytes: Uint8Array,
  before: Gff,
  after: Gff,
  encoding: string,
  usual?: JsonStyle,
): Uint8Array {
  const text = latin1(bytes);
  // It has been read already, so only its encoding can be in the way.
  if (text.includes("\0"))
    throw new ModscryError("refused", "This JSON is saved as UTF-16, which nasher cannot read either.", {
      remedy: "Save it as UTF-8.",
    });
  const root = { start: text.indexOf("{"), end: text.lastIndexOf("}") + 1 };
  const patch = new Patch(text, encoding, usual);
  const retyped = before.type === after.type ? [] : [["__data_type", quoted(after.type)] as const];
  const edited = patch.struct(root, before.root, after.root, new Map(retyped));
  patch.requireStorable(after.type);
  return encodeText(text.slice(0, root.start) + edited + text.slice(root.end), "iso-8859-1");
}

/** What becomes of a key: a value as the writer gives it, an edit of the one that is there, or nothing. */
type Changes = Map<string, string | ((value: Span) => string) | undefined>;

/** A member of the edited object or array, with its old position unless it is new. */
interface Part {
  readonly from: number | undefined;
  readonly text: string;
}

/** Its methods give the new text of a span. */
class Patch {
  readonly #text: string;
  readonly #encoding: string;
  readonly #style: JsonStyle;
  readonly #spelling: JsonSpelling;
  readonly #newFields: Field[] = [];

  constructor(text: string, encoding: string, usual: JsonStyle | undefined) {
    this.#text = text;
    this.#encoding = encoding;
    this.#style = styleOf(text, usual);
    this.#spelling = spellingOf(this.#style, encoding, text);
  }

  struct(span: Span, before: Struct, after: Struct, changes: Changes = new Map()): string {
    if (before.id !== after.id) changes.set("__struct_id", after.id === ROOT_ID ? undefined : String(after.id | 0));
    const old = new Map(before.fields.map((field) => [field.label, field]));
    const seen = new Set<string>();
    for (const field of after.fields) {
      const was = old.get(field.label);
      if (seen.size === seen.add(field.label).size || (was && sameField(was, field))) continue;
      changes.set(
        field.label,
        was ? (value) => this.#field(value, was, field) : this.#json((to) => to.field(this.#noted(field))),
      );
    }
    for (const label of old.keys()) if (!seen.has(label)) changes.set(label, undefined);
    return this.#object(span, changes);
  }

  /** JSON can hold what the game's own form cannot: a number too large, or a letter that the code page lacks. */
  requireStorable(type: string): void {
    writeBinaryGff({ type, root: { id: ROOT_ID, fields: this.#newFields } }, this.#encoding);
  }

  #noted(field: Field): Field {
    this.#newFields.push(field);
    return field;
  }

  #field(span: Span, before: Field, after: Field): string {
    const changes: Changes = new Map();
    if (before.type === "list" && after.type === "list")
      changes.set("value", (value) => this.#list(value, before.value, after.value));
    else if (before.type === "struct" && after.type === "struct") {
      changes.set("value", (value) => this.struct(value, before.value, after.value));
      if (before.value.id !== after.value.id) changes.set("__struct_id", () => String(after.value.id | 0));
    } else if (before.type === "cexolocstring" && after.type === "cexolocstring") {
      this.#noted(after);
      return this.#localized(span, before.value, after.value);
    } else if (typeof before.value === "object" || typeof after.value === "object")
      return this.#fresh(
        this.#json((to) => to.field(this.#noted(after))),
        this.#indentAt(span.start),
      );
    else
      changes.set("type", quoted(after.type)).set(
        "value",
        this.#json((to) => to.value(this.#noted(after))),
      );
    return this.#object(span, changes);
  }

  #localized(span: Span, before: LocalizedString, after: LocalizedString): string {
    const [outer, inner]: [Changes, Changes] = [
      new Map(),
      new Map(before.strings.map(({ id }) => [`${id}`, undefined])),
    ];
    for (const { id, text } of after.strings.toReversed())
      if (before.strings.some((old) => old.id === id && old.text === text)) inner.delete(`${id}`);
      else
        inner.set(
          `${id}`,
          this.#json((to) => to.put(this.#spelling.text(text))),
        );
    if (before.strref !== after.strref) {
      const hasItBeside = membersOf(this.#text, span).some(({ key }) => key === '"id"');
      const isBeside = hasItBeside || (before.strref === NO_STRREF && this.#spelling.strrefBesideType);
      inner.set("id", undefined);
      (isBeside ? outer : inner).set("id", after.strref === NO_STRREF ? undefined : String(after.strref));
    }
    return this.#object(
      span,
      outer.set("value", (value) => this.#object(value, inner)),
    );
  }

  #list(span: Span, before: readonly Struct[], after: readonly Struct[]): string {
    const members = membersOf(this.#text, span);
    const lead = this.#leadIn(span, members);
    const parts = pairItems(before, after).map((from, at): Part => {
      const item = after[at] as Struct;
      if (from !== undefined) return { from, text: this.struct(members[from] as Member, before[from] as Struct, item) };
      this.#noted({ label: "", type: "struct", value: item });
      return {
        from,
        text: this.#fresh(
          this.#json((to) => to.struct(item)),
          lead,
        ),
      };
    });
    return this.#joined(span, members, parts);
  }

  /** A new key goes where `nwn_gff` would sort it, or last if the others are not sorted. */
  #object(span: Span, changes: Changes): string {
    const text = this.#text;
    if (changes.size === 0) return text.slice(span.start, span.end);
    const members = membersOf(text, span);
    const keys = members.map(({ key }) =>
      /[\\\x80-\xff]/.test(key) ? labelOf(key, this.#encoding) : key.slice(1, -1),
    );
    const lead = this.#leadIn(span, members);
    const parts: (Part & { readonly key: string })[] = [];
    members.forEach(({ start, end, value }, from) => {
      const key = keys[from] as string;
      const change = changes.get(key);
      // Of a repeated key, JSON.parse reads the last.
      if (change !== undefined && keys.lastIndexOf(key) === from) {
        const edited = typeof change === "string" ? this.#fresh(change, lead) : change(value);
        parts.push({ key, from, text: text.slice(start, value.start) + edited });
      } else if (change !== undefined || !changes.has(key)) parts.push({ key, from, text: text.slice(start, end) });
    });
    const added = [...changes].filter(([key, change]) => typeof change === "string" && !keys.includes(key));
    const isSorted =
      added.length > 0 && keys.every((key, at) => at === 0 || keyOrder(keys[at - 1] as string) <= keyOrder(key));
    const colon = members[0] ? text.slice(members[0].start + members[0].key.length, members[0].value.start) : ": ";
    for (const [key, change] of added) {
      const next = isSorted ? parts.findIndex((part) => keyOrder(part.key) > keyOrder(key)) : -1;
      const member =
        this.#fresh(
          this.#json((to) => to.put(quoted(key))),
          "",
        ) +
        colon +
        this.#fresh(change as string, lead);
      parts.splice(next < 0 ? parts.length : next, 0, { key, from: undefined, text: member });
    }
    return this.#joined(span, members, parts);
  }

  #joined({ start, end }: Span, members: readonly Member[], parts: readonly Part[]): string {
    const text = this.#text;
    if (parts.length === 0) return members.length === 0 ? text.slice(start, end) : text.charAt(start) + text[end - 1];
    const [first, last] = [members[0], members.at(-1)];
    const lineAt = (depth: string): string => this.#fresh(`\n${depth}`, this.#indentAt(start));
    const opening = first ? text.slice(start, first.start) : text[start] + lineAt("  ");
    const closing = last ? text.slice(last.end, end) : lineAt("") + text[end - 1];
    const commaBefore = (at: number): string =>
      members[at] ? text.slice(members[at - 1]?.end, members[at].start) : `,${opening.slice(1)}`;
    return (
      opening + parts.map((part, at) => (at > 0 ? commaBefore(part.from || 1) : "") + part.text).join("") + closing
    );
  }

  /** The indent of a container's members. */
  #leadIn(span: Span, [first]: readonly Member[]): string {
    return this.#indentAt((first ?? span).start) + (first ? "" : (this.#style.indent ?? ""));
  }

  /** In a file of one line, each search for a line's start would cover all that comes before. */
  #indentAt(offset: number): string {
    return this.#style.newline === "" ? "" : indentAt(this.#text, offset);
  }

  #json(write: (writer: JsonWriter) => void): string {
    return latin1(written(this.#spelling, write));
  }

  #fresh(json: string, lead: string): string {
    return laidOut(json, this.#style, lead);
  }
}

function labelOf(key: string, encoding: string): string {
  return withRawBytesDecoded(String(parseJsonText(encodeText(key, "iso-8859-1")).value), encoding);
}
