// Which parts of an edited tree are which parts of the stored one. A poor pairing costs kept bytes, never meaning.
import { sameBytes } from "../../../core/bytes.ts";
import { cached, groupBy } from "../../../core/maps.ts";
import { align, byPosition, type Keys, type Pairs } from "../../../core/merging/align.ts";
import type { Field, Struct } from "../../../core/schema/tree.ts";

/** By label and type. */
export function pairFields({ fields: before }: Struct, { fields: after }: Struct): Pairs {
  const fits = (field: Field, at: number): boolean =>
    field.label === before[at]?.label && field.type === before[at].type;
  if (after.every(fits)) return byPosition(before.length, after.length);
  const keyOf = ({ type, label }: Field): string => `${type} ${label}`;
  const places = groupBy(before.keys(), (at) => keyOf(before[at] as Field));
  return after.map((field) => places.get(keyOf(field))?.shift());
}

/** Struct ids do not count, since many lists number their items anew after a removal. */
export function pairItems(before: readonly Struct[], after: readonly Struct[]): Pairs {
  const unlike = after.filter(({ fields }, at) => fields !== before[at]?.fields);
  if (before.length === after.length && unlike.length <= 1) return byPosition(before.length, after.length);
  const places = new Map(before.map(({ fields }, at) => [fields, at]));
  const known = after.map(({ fields }) => {
    const at = places.get(fields);
    places.delete(fields);
    return at;
  });
  if (known.every((from) => from !== undefined)) return known;
  const isInPlace = before.length === after.length && known.every((from, at) => from === undefined || from === at);
  if (isInPlace && (places.size < before.length || after.every((item, at) => isEditOf(before[at] as Struct, item))))
    return byPosition(before.length, after.length);
  const keys = (keyOf: (item: Struct) => number): Keys => ({ before: before.map(keyOf), after: after.map(keyOf) });
  return align(keys(contentHash), keys(nameHash));
}

/** An edit copies only the fields that it changes. */
function isEditOf(before: Struct, { fields }: Struct): boolean {
  return fields.filter((field, at) => field === before.fields[at]).length > fields.length * 0.75;
}

const hashes = new WeakMap<Struct, number>();

function contentHash(struct: Struct): number {
  return cached(hashes, struct, () => hashOfFields(struct.fields));
}

/** An object's tag, blueprint and place. */
function nameHash({ fields }: Struct): number {
  return hashOfFields(fields.filter(({ type, label }) => type === "float" || /Tag$|ResRef$|Res$/i.test(label)));
}

/** A sum, because the two forms order fields differently. */
function hashOfFields(fields: readonly Field[]): number {
  return fields.reduce((sum, field) => (sum + hashOfText(`${field.label} ${hashed(field)}`)) | 0, 0);
}

function hashed({ type, value }: Field): unknown {
  if (type === "list") return value.map(contentHash);
  if (type === "struct") return contentHash(value);
  return type === "cexolocstring" ? [value.strref, value.strings.map(({ text }) => text)] : value;
}

/** FNV-1a. */
function hashOfText(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

/** Whether two structs would be stored alike, with their fields in the same order. */
export function sameStruct(a: Struct, b: Struct): boolean {
  if (a === b) return true;
  const isSame = (field: Field, at: number): boolean => sameField(field, b.fields[at] as Field);
  return a.id === b.id && a.fields.length === b.fields.length && a.fields.every(isSame);
}

export function sameField(a: Field, b: Field): boolean {
  if (a.label !== b.label || a.type !== b.type) return false;
  if (Object.is(a.value, b.value)) return true;
  if (a.type === "float" && b.type === "float") return Object.is(Math.fround(a.value), Math.fround(b.value));
  if (a.type === "void" && b.type === "void") return sameBytes(a.value, b.value);
  if (a.type === "struct" && b.type === "struct") return sameStruct(a.value, b.value);
  if (a.type === "list" && b.type === "list")
    return a.value.length === b.value.length && a.value.every((item, at) => sameStruct(item, b.value[at] as Struct));
  if (a.type !== "cexolocstring" || b.type !== "cexolocstring") return false;
  const [ours, theirs] = [a.value.strings, b.value.strings];
  return (
    a.value.strref === b.value.strref &&
    ours.length === theirs.length &&
    ours.every(({ id, text }, at) => id === theirs[at]?.id && text === theirs[at].text)
  );
}
