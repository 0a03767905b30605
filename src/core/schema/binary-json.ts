// A binary record as JSON, and back to the same bytes.
import { fromHex, toHex } from "@exodus/bytes/hex.js";
import { sameBytes } from "../bytes.ts";
import { latin1 } from "../text.ts";
import { didYouMean } from "../words.ts";
import type { FileLayouts, Layout, Part } from "./binary-layout.ts";
import { type Arrangement, arrangementOf, type Space } from "./binary-places.ts";
import { embeddedField, readFile, SIGNATURE, type StoredField } from "./binary-read.ts";
import { refusal, textBytes, versionOf } from "./binary-values.ts";
import { writeFile } from "./binary-write.ts";
import { type FieldPath, fieldIn, type Struct } from "./tree.ts";

type JsonObject = Readonly<Record<string, unknown>>;

/** `layout` is there only where the sections do not lie end to end in the usual order. */
export function fileToJson(file: FileLayouts, bytes: Uint8Array): JsonObject {
  const read = readFile(file, bytes);
  const { type, root } = read.tree;
  const isPlain = sameBytes(writeFile(file, read.tree), bytes);
  const fields = structToJson(root, versionOf(file, type));
  return { [SIGNATURE]: type, fields, ...(!isPlain && { layout: arrangementOf(read).map(spaceToJson) }) };
}

function structToJson(struct: Struct, layout: Layout | undefined): unknown {
  const entries = struct.fields.map((field) => [field.label, fieldToJson(field, layout?.parts.get(field.label))]);
  return fieldIn(struct, "0") ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}

function fieldToJson({ stored, ...field }: StoredField, part: Part | undefined): unknown {
  const section = part?.kind === "section" ? part : undefined;
  if (stored && section?.file) return fileToJson(section.file, stored);
  if (stored) return latin1(stored.subarray(0, stored.findLastIndex(Boolean) + 1));
  if (field.type === "void") return toHex(field.value);
  if (field.type === "list") return field.value.map((item) => structToJson(item, section?.layouts[0]));
  return field.type === "struct" ? structToJson(field.value, section?.layouts[0]) : field.value;
}

/** Each span is `start+length`, then `/count` where the stored count is another. */
function spaceToJson({ spans, gaps }: Space): JsonObject {
  const words = spans.map(
    ({ start, length, claimed }) => `${start}+${length}${claimed === undefined ? "" : `/${claimed}`}`,
  );
  const unowned = Object.fromEntries(gaps.map(({ start, data }) => [start, toHex(data)]));
  return { spans: words.join(" "), ...(gaps.length > 0 && { gaps: unowned }) };
}

export function fileFromJson(file: FileLayouts, json: unknown, path: FieldPath = []): Uint8Array {
  const { [SIGNATURE]: type, fields, layout = [] } = objectAt(json, path);
  const root = structFromJson(fields, [versionOf(file, String(type))], path);
  return writeFile(file, { type: String(type), root }, arrangementFromJson(layout, [...path, "layout"]));
}

function structFromJson(json: unknown, layouts: readonly Layout[], path: FieldPath): Struct {
  const isArray = Array.isArray(json) && layouts[0]?.parts.has("0");
  const fields = Object.entries(isArray ? json : objectAt(json, path)).map(([label, value]): StoredField => {
    const place = [...path, label];
    if (layouts.some(({ unknown }) => unknown.has(label))) return { label, type: "void", value: hexAt(value, place) };
    const part = layouts.map(({ parts }) => parts.get(label)).find(Boolean);
    if (part) return fieldFromJson(label, value, part, place);
    throw refusal(
      place,
      "There is no such field.",
      didYouMean(
        label,
        layouts.flatMap(({ parts }) => [...parts.keys()]),
      ),
    );
  });
  return { id: 0, fields };
}

/** Writing checks each number and name. */
function fieldFromJson(label: string, json: unknown, part: Part, path: FieldPath): StoredField {
  if (part.kind === "number") {
    if (typeof json !== "number") throw refusal(path, "This field holds a number.");
    return { label, type: part.type, value: json };
  }
  if (part.kind === "group") return { label, type: "struct", value: structFromJson(json, [part.layout], path) };
  if (part.kind === "text") {
    const data = textBytes(json, path);
    const [value = ""] = latin1(data).split("\0", 1);
    if (value.length === data.length || data.length > part.size) return { label, type: part.type, value };
    return { label, type: part.type, value, stored: Uint8Array.from({ length: part.size }, (_, at) => data[at] ?? 0) };
  }
  if (part.holds === "text") return { label, type: "cexostring", value: latin1(textBytes(json, path)) };
  if (part.file && typeof json !== "string") {
    const stored = fileFromJson(part.file, json, path);
    return embeddedField(label, readFile(part.file, stored).tree, stored);
  }
  if (part.layouts.length === 0) return { label, type: "void", value: hexAt(json, path) };
  if (part.holds === "struct") return { label, type: "struct", value: structFromJson(json, part.layouts, path) };
  if (!Array.isArray(json)) throw refusal(path, "This field holds a list.");
  return { label, type: "list", value: json.map((item, at) => structFromJson(item, part.layouts, [...path, at])) };
}

const SPAN = /^(\d{1,10})\+(\d{1,10})(?:\/(\d{1,10}))?$/;

function arrangementFromJson(json: unknown, path: FieldPath): Arrangement {
  const wrong = () => refusal(path, "The layout is damaged.", "Delete it, and the sections are laid out afresh.");
  if (!Array.isArray(json)) throw wrong();
  return json.map((space) => {
    const { spans, gaps = {} } = objectAt(space, path);
    if (typeof spans !== "string") throw wrong();
    return {
      spans: (spans.match(/\S+/g) ?? []).map((word) => {
        const [, start, length, claimed] = SPAN.exec(word) ?? [];
        if (!start) throw wrong();
        return { start: Number(start), length: Number(length), claimed: claimed ? Number(claimed) : undefined };
      }),
      gaps: Object.entries(objectAt(gaps, path)).map(([start, hex]) => {
        if (!/^\d{1,10}$/.test(start)) throw wrong();
        return { start: Number(start), data: hexAt(hex, path) };
      }),
    };
  });
}

export function objectAt(json: unknown, path: FieldPath): JsonObject {
  if (typeof json === "object" && json !== null && !Array.isArray(json)) return json as JsonObject;
  throw refusal(path, "There should be an object here, in { and }.");
}

function hexAt(json: unknown, path: FieldPath): Uint8Array {
  if (typeof json === "string" && json.length % 2 === 0 && !/[^\da-f]/i.test(json)) return fromHex(json);
  throw refusal(path, "This field holds bytes, each as two hexadecimal digits.");
}
