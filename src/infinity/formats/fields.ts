// The kinds of field that creatures, areas, items, stores and spells share.
import { Bytes, expectSignature, requireRange, sourceOf } from "../../core/bytes.ts";

export const RESREF_LENGTH = 8;
export const LABEL_LENGTH = 32;
const NO_TEXT = 0xffffffff;

/** A file of one of the given versions, with at least that version's whole header. */
export function openVersioned<Signature extends string, Layout extends { readonly size: number }>(
  data: Uint8Array,
  kind: string,
  versions: Readonly<Record<Signature, Layout>>,
): { bytes: Bytes; version: string; layout: Layout } {
  const signature = expectSignature(sourceOf(data), kind, Object.keys(versions) as Signature[]);
  requireRange("its header", 0, versions[signature].size, data.length);
  return { bytes: new Bytes(data), version: signature.slice(4).trim(), layout: versions[signature] };
}

/** A resource's name in lower case, without its extension. Empty where the field names none. */
export function resref(bytes: Bytes, offset: number): string {
  const name = bytes.text(offset, RESREF_LENGTH).toLowerCase();
  return name === "none" ? "" : name;
}

/** A place in the talk table. Null where the field names none. */
export function strref(bytes: Bytes, offset: number): number | null {
  const id = bytes.u32(offset);
  return id === NO_TEXT ? null : id;
}
