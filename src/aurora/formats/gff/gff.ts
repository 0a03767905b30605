// GFF as plain values, whichever form it was stored in.
import { attempt, ModscryError } from "../../../core/errors.ts";
import { NO_STRREF } from "../../../core/talk-file.ts";
import { decodeText, encodeText, WESTERN } from "../../../core/text.ts";

/** In the order of their numbers in a binary file. */
// biome-ignore format: a table
export const FIELD_TYPES = [
  "byte", "char", "word", "short", "dword", "int", "dword64", "int64", "float", "double",
  "cexostring", "resref", "cexolocstring", "void", "struct", "list",
] as const;

export type FieldType = (typeof FIELD_TYPES)[number];

export const INTEGER_RANGES = {
  byte: [0, 0xff],
  char: [-0x80, 0x7f],
  word: [0, 0xffff],
  short: [-0x8000, 0x7fff],
  dword: [0, 0xffffffff],
  int: [-0x80000000, 0x7fffffff],
} as const;

export const ROOT_ID = 0xffffffff;
export const LONGEST_LABEL = 16;

export interface LocalizedString {
  /** 0xFFFFFFFF for none. */
  readonly strref: number;
  /** An id is the language times two, plus one for the feminine form. */
  readonly strings: readonly { readonly id: number; readonly text: string }[];
}

interface FieldOf<Type extends FieldType, Value> {
  readonly label: string;
  readonly type: Type;
  readonly value: Value;
}

export type GffField =
  | FieldOf<keyof typeof INTEGER_RANGES | "float" | "double", number>
  | FieldOf<"dword64" | "int64", bigint>
  | FieldOf<"cexostring" | "resref", string>
  | FieldOf<"cexolocstring", LocalizedString>
  | FieldOf<"void", Uint8Array>
  | FieldOf<"struct", GffStruct>
  | FieldOf<"list", readonly GffStruct[]>;

export interface GffStruct {
  /** Unsigned. */
  readonly id: number;
  /** In file order. A label can repeat, and then the first counts. */
  readonly fields: readonly GffField[];
}

/** All its text is decoded with one code page, as `nwn_gff` does. */
export interface Gff {
  /** Four characters: `"UTC "`. */
  readonly type: string;
  readonly root: GffStruct;
}

/** Labels and list positions from the root: `["Creature List", 3, "FactionID"]`. */
export type FieldPath = readonly (string | number)[];

/** `Creature List[3].FactionID`. */
export function describePath(path: FieldPath): string {
  return path.map((step, at) => (typeof step === "number" ? `[${step}]` : at > 0 ? `.${step}` : step)).join("");
}

export function fieldIn(struct: GffStruct, label: string): GffField | undefined {
  return struct.fields.find((field) => field.label === label);
}

export function numberIn(struct: GffStruct, label: string): number | undefined {
  const value = fieldIn(struct, label)?.value;
  return typeof value === "number" ? value : undefined;
}

export function textIn(struct: GffStruct, label: string): string | undefined {
  const value = fieldIn(struct, label)?.value;
  return typeof value === "string" ? value : undefined;
}

export function listIn(struct: GffStruct, label: string): readonly GffStruct[] {
  const field = fieldIn(struct, label);
  return field?.type === "list" ? field.value : [];
}

const LANGUAGE_ENCODINGS: Readonly<Record<number, string>> = {
  5: "windows-1250",
  128: "euc-kr",
  129: "big5",
  130: "gbk",
  131: "shift_jis",
};

export function languageEncoding(language: number): string {
  return LANGUAGE_ENCODINGS[language] ?? WESTERN;
}

/** A localized string for a person to read: in its own language's code page, unless the user named one. */
export function displayText(
  struct: GffStruct,
  label: string,
  context: { readonly encoding: string | undefined; readonly talk: { text(strref: number): string | undefined } },
): string | undefined {
  const field = fieldIn(struct, label);
  if (field?.type !== "cexolocstring") return undefined;
  const { strref, strings } = field.value;
  const [own] = strings.filter(({ text }) => text !== "").sort((a, b) => a.id - b.id);
  if (!own) return strref === NO_STRREF ? undefined : context.talk.text(strref);
  if (context.encoding !== undefined) return own.text;
  const bytes = attempt(() => encodeText(own.text, WESTERN));
  return bytes instanceof ModscryError ? own.text : decodeText(bytes, languageEncoding(own.id >> 1));
}

/** The paths of fields that an earlier field of the same label hides. */
export function repeatedLabels(struct: GffStruct, path: FieldPath = []): FieldPath[] {
  const seen = new Set<string>();
  const repeated: FieldPath[][] = [];
  for (const field of struct.fields) {
    if (seen.has(field.label)) repeated.push([[...path, field.label]]);
    seen.add(field.label);
    if (field.type === "struct") repeated.push(repeatedLabels(field.value, [...path, field.label]));
    if (field.type === "list")
      repeated.push(field.value.flatMap((item, at) => repeatedLabels(item, [...path, field.label, at])));
  }
  return repeated.flat();
}
