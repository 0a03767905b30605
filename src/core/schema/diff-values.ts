// When two fields hold the same, and how a field reads in a list of changes.
import { toHex } from "@exodus/bytes/hex.js";
import { sameBytes } from "../bytes.ts";
import { cached } from "../maps.ts";
import { NO_STRREF } from "../talk-file.ts";
import { counted } from "../words.ts";
import type { Field, Struct } from "./tree.ts";

/** nasher rounds to four decimals, and each save by the toolset can move a float by a step or two. */
const NOISE = { absolute: 1e-4, relative: 3e-7 } as const;
const ANGLE = /^(Bearing|Orientation)$/;

/** Of a repeated label, the first counts. */
export function fieldsByLabel({ fields }: Struct): Map<string, Field> {
  const byLabel = new Map<string, Field>();
  for (const field of fields) if (!byLabel.has(field.label)) byLabel.set(field.label, field);
  return byLabel;
}

export function isNoise(before: Field, { value }: Field): boolean {
  if ((before.type !== "float" && before.type !== "double") || typeof value !== "number") return false;
  const distance = Math.abs(before.value - value);
  const least = ANGLE.test(before.label) ? Math.min(distance, Math.abs(distance - 2 * Math.PI)) : distance;
  const steps = before.type === "float" ? Math.abs(value) * NOISE.relative : 0;
  return Number.isFinite(least) && least <= NOISE.absolute + steps;
}

/** Float noise, the order of fields and ids that only count along a list are no difference. */
export function sameField(a: Field | undefined, b: Field | undefined): boolean {
  if (!a || !b || a.type !== b.type) return a === b;
  if (Object.is(a.value, b.value)) return true;
  if (a.type === "struct" && b.type === "struct") return a.value.id === b.value.id && sameFields(a.value, b.value);
  if (a.type === "list" && b.type === "list")
    return (
      a.value.length === b.value.length &&
      a.value.every((item, at) => item.id === b.value[at]?.id && sameFields(item, b.value[at]))
    );
  if (a.type === "void" && b.type === "void") return sameBytes(a.value, b.value);
  return a.type === "cexolocstring" ? fieldText(a) === fieldText(b) : isNoise(a, b);
}

/** Whatever their own ids. */
export function sameFields(a: Struct, b: Struct): boolean {
  const [ours, theirs] = [a.fields, b.fields];
  if (ours === theirs) return true;
  if (ours.length === theirs.length && ours.every(({ label }, at) => label === theirs[at]?.label))
    return ours.every((field, at) => sameField(field, theirs[at]));
  return differingLabels(a, b).length === 0;
}

export function differingLabels(a: Struct, b: Struct): string[] {
  const [ours, theirs] = [fieldsByLabel(a), fieldsByLabel(b)];
  return [...new Set([...ours.keys(), ...theirs.keys()])].filter(
    (label) => !sameField(ours.get(label), theirs.get(label)),
  );
}

const hashes = new WeakMap<Struct, number>();

/** Only a hint for pairing. A sum, so that field order does not count. */
export function hashOfStruct(struct: Struct): number {
  return cached(hashes, struct, () =>
    struct.fields.reduce((sum, field) => (sum + hashOfText(`${field.label} ${roughValue(field)}`)) | 0, 0),
  );
}

/** The same for nearly all values that differ by noise alone. */
export function roughValue(field: Field): string | number {
  if (field.type === "list") return field.value.map(hashOfStruct).join();
  if (field.type === "struct") return hashOfStruct(field.value);
  if (typeof field.value !== "number") return fieldText(field);
  return Math.round((ANGLE.test(field.label) ? Math.cos(field.value) : field.value) * 100);
}

function hashOfText(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ text.charCodeAt(at), 0x5bd1e995);
  return hash;
}

export function fieldText(field: Field): string {
  switch (field.type) {
    case "list":
      return `[${counted(field.value.length, "item")}]`;
    case "struct":
      return `{${counted(field.value.fields.length, "field")}}`;
    case "void":
      return `0x${toHex(field.value)}`;
    case "cexostring":
    case "resref":
      return JSON.stringify(field.value);
    case "cexolocstring": {
      const { strref, strings } = field.value;
      const texts = strings
        .toSorted((a, b) => a.id - b.id)
        .map(({ id, text }) => `${id ? `${id}: ` : ""}${JSON.stringify(text)}`);
      return [...(strref === NO_STRREF ? [] : [`strref ${strref}`]), ...texts].join(", ") || "no text";
    }
    default:
      return Object.is(field.value, -0) ? "-0" : field.type === "float" ? shortFloat(field.value) : String(field.value);
  }
}

/** Whether `fieldText` has given 0, or no text. */
export function isEmptyText(text: string): boolean {
  return /^(0|""|no text|0x0*)$/.test(text);
}

/** The fewest digits that give the same 32-bit float. */
function shortFloat(value: number): string {
  const candidates = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  return String(candidates.find((each) => Math.fround(each) === value) ?? value);
}
