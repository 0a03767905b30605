// Storing single values, and refusing those that do not fit.
import { ModscryError } from "../errors.ts";
import { latin1 } from "../text.ts";
import { listed } from "../words.ts";
import {
  type Cursor,
  type FileLayouts,
  INTEGER_SIZES,
  type Layout,
  type NumberPart,
  numberAt,
  type TextPart,
} from "./binary-layout.ts";
import type { StoredField } from "./binary-read.ts";
import { ownEntry } from "./schema.ts";
import { describePath, type FieldPath, INTEGER_RANGES } from "./tree.ts";

export function refusal(path: FieldPath, problem: string, remedy = "Correct it."): ModscryError {
  return new ModscryError("usage", problem, { path: describePath(path) || undefined, remedy });
}

export function versionOf({ kind, versions }: FileLayouts, type: string): Layout {
  const layout = ownEntry(versions, type);
  if (layout) return layout;
  throw refusal(
    [],
    `"${type}" is no version of ${kind}.`,
    `Choose ${listed(Object.keys(versions), { joiner: "or" })}.`,
  );
}

export function putNumber(record: Cursor, part: NumberPart, value: unknown, path: FieldPath): void {
  const { bit } = part;
  if (bit !== undefined) {
    const whole = { ...part, bit: undefined };
    const others = numberAt(record, whole) & ~(1 << bit);
    putNumber(record, whole, (others | (Number(value) << bit)) >>> 0, path);
    return;
  }
  const [least, most] = INTEGER_RANGES[part.type];
  if (typeof value !== "number") throw refusal(path, "This field holds a number.");
  if (!Number.isInteger(value) || value < least || value > most)
    throw refusal(path, `${value} does not fit: this field holds a whole number from ${least} to ${most}.`);
  for (let byte = 0; byte < INTEGER_SIZES[part.type]; byte++)
    record.bytes.data[record.at + part.at + byte] = value >> (8 * byte);
}

export function putText({ bytes, at }: Cursor, part: TextPart, field: StoredField, path: FieldPath): void {
  const data = textBytes(field.value, path);
  if (data.length > part.size || data.includes(0))
    throw refusal(path, `"${field.value}" does not fit: this field holds up to ${part.size} characters.`);
  const { stored } = field;
  const isUnchanged = stored?.length === part.size && latin1(stored).startsWith(`${field.value}\0`);
  bytes.data.set(isUnchanged ? stored : data, at + part.at);
}

/** One byte for each character. */
export function textBytes(text: unknown, path: FieldPath): Uint8Array {
  if (typeof text !== "string") throw refusal(path, "This field holds text.");
  const [foreign] = /[^\0-\xff]/u.exec(text) ?? [];
  if (foreign) throw refusal(path, `This field cannot hold the character "${foreign}".`);
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}
